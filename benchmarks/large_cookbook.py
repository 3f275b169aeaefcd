"""Homes of any size, made from a file of recipes and encoded by the stand-ins."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from stand_in import stand_ins

from tools.cookbook.cookbook import Cookbook
from tools.cookbook.schema import open_store
from tools.cookbook.store import NewRecipe, Store
from tools.recipe.recipe import Recipe

# Variants borrow only from this many neighbours, whose lines are then read once.
_BLOCK = 250
_NEW_NAMES = 0.1


def _variant(recipe: Recipe, others: Sequence[Recipe], chance: random.Random) -> Recipe:
    """Another word in the title, now and then one that no recipe has, and other lines for half of its own."""
    words = recipe.title.split()
    word = chance.choice(chance.choice(others).title.split())
    if chance.random() < _NEW_NAMES:
        word = "".join(chance.choice("bcdfghklmnprstv") + chance.choice("aeiou") for _ in range(3)).title()
    place = chance.randrange(len(words))
    words[place : place + (len(words) > 2)] = [word]
    lines = (
        chance.choice(chance.choice(others).ingredients) if chance.random() < 0.5 else item
        for item in recipe.ingredients
    )
    return replace(recipe, title=" ".join(words), ingredients=tuple(lines))


def _with_variants(recipes: Sequence[Recipe], times: int) -> Iterator[NewRecipe]:
    chance = random.Random(0)
    for start in range(0, len(recipes), _BLOCK):
        block = recipes[start : start + _BLOCK]
        yield from map(NewRecipe, block)
        yield from (NewRecipe(_variant(each, block, chance)) for _ in range(times - 1) for each in block)


def build(home: Path, recipes: Sequence[Recipe], times: int) -> None:
    """Each recipe and `times - 1` variants of it. A stopped build resumes."""
    database, stored = open_store(home), home / "stored"
    if not stored.exists():
        store = Store(database)
        wanted = islice(_with_variants(recipes, times), store.last_id, None)
        while batch := list(islice(wanted, 1000)):
            store.add(batch)
        stored.touch()
    cookbook = Cookbook(database, stand_ins(), None)
    cookbook.warm_up()
    cookbook.close()
