"""The edits that would make a recipe look more like a photo."""

import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from tools.base.data import load_toml
from tools.base.errors import Declined
from tools.customize.adding import finish_with
from tools.customize.customize import customize
from tools.recipe.change import Change
from tools.recipe.foods import find_foods
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.roles import applies, dish_roles, is_among, portions, roles_of
from tools.recognize.vocabulary import everyday, foods_of

Chances = Mapping[str, float]
"""How likely each food is to be in the photographed dish, by its everyday name."""
Editor = Callable[[Recipe], Change]

_TOPPINGS = load_toml(__file__, "toppings.toml")
_LOOK_ALIKES = load_toml(__file__, "look_alikes.toml")
_MIXED_IN = load_toml(__file__, "mixed_in.toml")["ways"]
_EDITABLE = set(_TOPPINGS).union(*_LOOK_ALIKES["families"].values(), *(way["foods"] for way in _MIXED_IN))
# A swap needs less certainty than an addition, as it also takes out a food that is probably wrong.
LEAST_SWAPPED, _TIMES_LIKELIER = 0.3, 2
LEAST_ADDED = 0.4
# A topping grows with each two servings, and no further than for eight.
_MOST_PAIRS = 4


def likely_foods(chances: Chances) -> list[str]:
    """Those that could become an edit, likeliest first."""
    return sorted(
        (name for name in _EDITABLE if chances.get(name, 0) >= LEAST_SWAPPED),
        key=lambda name: (-chances[name], name),
    )


def ways_to_show(recipe: Recipe, name: str, chances: Chances) -> Iterator[Editor]:
    """Best first: in place of a far less likely look-alike, in the dish, on top of it."""
    own = {food.name for food in foods_of(recipe)}
    roles = dish_roles(recipe)
    if name in own or chances[name] < LEAST_SWAPPED or roles & {"drink", "for_a_diet"}:
        return
    kin = {
        old: family[name] for family in _LOOK_ALIKES["families"].values() if name in family for old in family
    }
    for index, item in enumerate(recipe.ingredients):
        old = _name_of(item)
        if (
            old in kin
            and chances[name] >= _TIMES_LIKELIER * chances.get(old, 0)
            and _is_swappable(recipe, index)
        ):
            yield partial(_swapped, item=item, new=kin[old])
    if chances[name] < LEAST_ADDED or roles & {"condiment", "bread"}:
        return
    for way in _MIXED_IN:
        if name in way["foods"] and applies(way, roles) and own.isdisjoint(kin):
            yield partial(customize, wish=way["wish"].format(way["foods"][name]))
    if (topping := _TOPPINGS.get(name)) and applies(topping, roles):
        foods = (food for item in recipe.ingredients for food in item.foods)
        if not any(is_among(food, topping.get("looks_like", ())) for food in foods):
            yield partial(_topped, topping=topping)


def _name_of(item: Ingredient) -> str:
    return everyday(item.food).name if item.food else ""


def _is_swappable(recipe: Recipe, index: int) -> bool:
    item, roles = recipe.ingredients[index], roles_of(recipe, index)
    is_defining = "in_title" in roles and is_among(item.food, _LOOK_ALIKES["defining"])
    return not (is_defining or "joint" in roles or re.search(_LOOK_ALIKES["not_as_seen"], item.text, re.I))


def _swapped(recipe: Recipe, item: Ingredient, new: str) -> Change:
    change = customize(recipe, f"use {new} instead of the {item.name}")
    if any(everyday(found.food).name == _name_of(item) for found in find_foods(change.recipe.title)):
        raise Declined(f"The title would still name the {item.name}.")
    return change


def _topped(recipe: Recipe, topping: Mapping[str, Any]) -> Change:
    pairs = min(max(1, round(portions(recipe) / 2)), _MOST_PAIRS)
    return finish_with(
        recipe, str(Ingredient(topping["line"], factor=Fraction(pairs, 2))), topping["sentence"]
    )
