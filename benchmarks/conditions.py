"""Searches by conditions, beside reading recipes until enough of them match. No model is used.

python benchmarks/conditions.py RECIPES.jsonl HOME
"""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice

from assistant import Assistant, Recipe
from tools.cookbook.files import read_recipes
from tools.cookbook.search import still_needed
from tools.cookbook.starter_shelf import starter_texts
from tools.cookbook.store import NewRecipe
from tools.cookbook.traits import longest_wait, traits_of
from tools.generate.duration import estimated_minutes
from tools.generate.query import read_query
from tools.recipe.restrictions import suits
from tools.recipe.timing import Times

REQUESTS = (
    "vegetarian, under 30 minutes, no mushrooms",
    "vegan, gluten free, with tofu, 5 ingredients or fewer",
    "keto, with lamb, no oven, under 20 minutes",
    "what can I make with eggs, spinach and feta?",
)
LIMIT = 5


def is_within(recipe: Recipe, minutes: int) -> bool:
    return longest_wait(recipe) <= minutes and (estimated_minutes(recipe) or minutes + 1) <= minutes


def by_reading(sous: Assistant, request: str) -> list[Recipe]:
    """The cheapest checks first. It ranks only by what is missing, and otherwise stops as soon as it can."""
    query = read_query(request)
    asked = query.conditions
    if query.at_hand:
        return sorted(sous.cookbook, key=lambda recipe: len(still_needed(recipe, query.at_hand)))[:LIMIT]

    def matches(recipe: Recipe) -> bool:
        foods = (food for item in recipe.ingredients for food in item.foods)
        return (
            len(recipe.ingredients) <= (asked.ingredients or len(recipe.ingredients))
            and (not asked.foods or any(food.is_a(asked.foods[0][0].name) for food in foods))
            and suits(recipe, asked.avoid)
            and not any(f"method {method}" in traits_of(recipe) for method in asked.lacks)
            and (not asked.minutes or is_within(recipe, asked.minutes))
        )

    return list(islice(filter(matches, sous.cookbook), LIMIT))


def timed(work: Callable[[], list[Recipe]]) -> str:
    start = time.process_time()
    count = len(work())
    return f"{1000 * (time.process_time() - start):,.0f} ms ({count})"


def main(recipes: str, home: str) -> None:
    with Assistant(home=home, starter_cookbook=False) as sous:
        cookbook = sous._kitchen.cookbook
        if not len(cookbook):
            cookbook.stores[0].add(each for each in read_recipes(recipes) if isinstance(each, NewRecipe))
        start = time.process_time()
        cookbook.traits_on(cookbook.shelves[0]).update()
        print(f"{len(cookbook):,} recipes; traits noted in {time.process_time() - start:.1f} s")
        print("CPU time (recipes found): first search | again | by reading")
        for request in REQUESTS:
            search = partial(sous.search, request, LIMIT)
            print(request, *map(timed, (search, search, partial(by_reading, sous, request))), sep=" | ")
    starter = list(map(Recipe.from_text, starter_texts()))
    passed = [each.times.total or 0 for each in starter if is_within(replace(each, times=Times()), 30)]
    short = sum((each.times.total or 0) <= 30 for each in starter)
    print(
        f"With their times hidden, {len(passed)} starter recipes pass for 30 minutes, of {short} that state so."
    )
    print(f"Those that state more: {sorted(minutes for minutes in passed if minutes > 30)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
