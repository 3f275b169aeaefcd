"""Which recipes a request about the shopping list means."""

import re
from typing import NamedTuple

from graphs.turn import Turn
from tools.base.errors import Declined
from tools.cookbook.search import content_words
from tools.recipe.foods import find_foods
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.shopping.requests import PATTERNS, things_in

_MOST_VERSIONS = 300


class Dish(NamedTuple):
    recipe: Recipe
    number: int | None = None
    """Its first version in this conversation."""


def open_dish(turn: Turn) -> Dish | None:
    return Dish(turn.recipe, turn.version.original or turn.dialogue.version) if turn.version else None


def pointed_at(turn: Turn, what: str) -> list[Dish]:
    """By "this" or "both recipes"."""
    if PATTERNS["all_recipes"].fullmatch(what):
        counted = re.search(r"\b(both|two|2)\b|\b(three|3)\b", what, re.I)
        return _so_far(turn)[-(2 if counted[1] else 3) if counted else 0 :]
    return [dish] if PATTERNS["the_recipe"].fullmatch(what) and (dish := open_dish(turn)) else []


def title_in(what: str) -> str:
    found = PATTERNS["a_recipe"].fullmatch(what)
    return PATTERNS["before_a_thing"].sub("", found["title"] or found["also"] if found else what, 1)


def dishes_and_things(turn: Turn, what: str, *, only_dishes: bool) -> tuple[list[Dish], list[str]]:
    """ "Pizza" is a thing, unless it was open in this conversation or its ingredients are asked for."""
    if (dishes := pointed_at(turn, what)) or not what or PATTERNS["the_recipe"].fullmatch(what):
        return dishes, []
    is_asked = bool(PATTERNS["a_recipe"].fullmatch(what))
    if dish := _titled(turn, title_in(what), is_dish=is_asked or only_dishes):
        return [dish], []
    things = []
    for thing in things_in(title_in(what)):
        dish = _titled(turn, title_in(thing), is_dish=is_asked or only_dishes)
        if found := pointed_at(turn, thing) or ([dish] if dish else []):
            dishes += found
        # "A list for the supermarket" names no dish.
        elif is_asked or (only_dishes and find_foods(thing)):
            raise Declined(f'I have no recipe called "{thing}". Open it, then say "add this to the list".')
        elif not only_dishes:
            things.append(thing)
    return dishes, things


def _titled(turn: Turn, title: str, *, is_dish: bool) -> Dish | None:
    """ "The carbonara" is short for a title; "chicken" is not, unless a dish is plainly meant."""
    line = Ingredient(title)
    if not (words := content_words(title)) or line.quantity:
        return None

    def is_it(recipe: Recipe, *, may_be_short: bool) -> bool:
        names = map(content_words, (recipe.title, *recipe.aliases))
        return any((name[-len(words) :] if may_be_short else name) == words for name in names)

    is_open_to_it = is_dish or not line.known
    own = (dish for dish in reversed(_so_far(turn)) if is_it(dish.recipe, may_be_short=is_open_to_it))
    if (dish := next(own, None)) or not is_open_to_it:
        return dish
    found = [each for each in turn.kitchen.cookbook.named(words) if is_it(each, may_be_short=is_dish)]
    return (
        Dish(min(found, key=lambda each: (not is_it(each, may_be_short=False), len(each.title))))
        if found
        else None
    )


def _so_far(turn: Turn) -> list[Dish]:
    """The conversation's dishes, each as it was left, the earliest first."""
    dishes: dict[int, Dish] = {}
    number = turn.dialogue.version
    for _ in range(_MOST_VERSIONS):
        if not number:
            break
        version = turn.dialogues.version(number)
        dishes.setdefault(version.original or number, Dish(version.recipe, version.original or number))
        number = version.parent
    return list(dishes.values())[::-1]
