"""Cook mode's cards and the shopping list, on published recipes. No model is loaded.

python -m benchmarks.kitchen RECIPES.jsonl.gz [COUNT] [SEED]
"""

import gzip
import json
import random
import sys
import time
from collections import Counter

from tools.base.errors import BadInput
from tools.cook.cards import cards_of
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.shopping.basket import Basket


def sample(path, count, seed):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for row in map(json.loads, random.Random(seed).sample(file.readlines(), count)):
            try:
                yield Recipe.from_lines(row["title"], row["ingredients"], row["steps"])
            except BadInput:
                continue


def divided(recipe):
    """For each line marked "divided": whether the cards' amounts of it, read afresh, add up to the line."""
    foods = Counter(item.food for item in recipe.ingredients)
    for item in recipe.ingredients:
        if "divided" not in item.text or not item.grams or not item.food or foods[item.food] > 1:
            continue
        lines = (Ingredient(line.removeprefix("then ")) for card in cards_of(recipe) for line in card.amounts)
        parts = [each for each in lines if each.food is item.food and not each.text.startswith("more ")]
        if any(each.text.startswith(("part of", "the rest")) for each in parts):
            yield "left open", item, parts
        elif abs(sum(each.grams or 0 for each in parts) / item.grams - 1) > 0.07:
            yield "does not add up", item, parts
        else:
            yield ("split, adds up" if len(parts) > 1 else "whole, in one step"), item, parts


def lists(recipes, size):
    counts = Counter()
    for start in range(0, len(recipes) - size + 1, size):
        basket = Basket()
        for recipe in recipes[start : start + size]:
            basket.add_recipe(recipe)
        items = basket.shown(()).items
        lines = [item for entry in basket.entries for item in entry.recipe.ingredients]
        counts.update(
            {
                "lines": len(lines),
                "names as written": len({item.name.lower() for item in lines}),
                "items": len(items),
                "with amounts kept apart": sum(" + " in item.amount for item in items),
                "in no aisle": sum(item.aisle == "Other" for item in items),
            }
        )
    return dict(counts)


def main(path, count=1000, seed=7):
    recipes = [each for each in sample(path, int(count), int(seed)) if each.ingredients]
    start = time.process_time()
    timers = sum(len(card.timers) for recipe in recipes for card in cards_of(recipe))
    print(
        f"cards: {(time.process_time() - start) / len(recipes) * 1000:.1f} ms CPU a recipe, {timers} timers"
    )
    for factor in (1, 2):
        print(
            f"divided, ×{factor}:",
            dict(Counter(row[0] for each in recipes for row in divided(each.scaled(factor)))),
        )
    for size in (200, 7):
        start = time.process_time()
        counts = lists(recipes, size)
        each = (time.process_time() - start) / max(1, len(recipes) // size) * 1000
        print(f"lists of {size}: {each:.0f} ms CPU each,", counts)


if __name__ == "__main__":
    main(*sys.argv[1:])
