"""Messages worth sending next. Each is plain text that the chat understands."""

import re
from collections.abc import Collection, Iterator

from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, suits

_OPENINGS = ("shakshuka", "chicken, rice, a lemon", "find a quick soup")
_METRIC = re.compile(r"\d ?(?:g|kg|ml|l)\b")
_US = re.compile(r"\b(?:cups?|oz|ounces?|lbs?|pounds?)\b")
_MOST = 6


def suggestions(
    recipe: Recipe | None, said: Collection[str], *, is_changed: bool = False, is_cooking: bool = False
) -> list[str]:
    """What was `said` lately is not offered again."""
    if not recipe:
        return [each for each in _OPENINGS if each not in said]
    fresh = (each for each in _about(recipe, is_cooking=is_cooking) if each not in said)
    return [*["undo"] * is_changed, *fresh][:_MOST]


def _about(recipe: Recipe, *, is_cooking: bool) -> Iterator[str]:
    yield "next step" if is_cooking else "let's cook"
    yield "double it"
    yield "add to my shopping list"
    diets = (diet for diet in ("vegetarian", "vegan") if not suits(recipe, [Restriction(diet, "diet")]))
    if diet := next(diets, None):
        yield f"make it {diet}"
    listed = "\n".join(map(str, recipe.ingredients))
    if _US.search(listed) or _METRIC.search(listed):
        yield "in metric" if _US.search(listed) else "in cups"
    yield from ("how many calories?", "can I freeze it?", "save it")
