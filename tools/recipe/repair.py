"""Mending what can be mended honestly: no step is deleted, and no amount is made up."""

import re

from tools.recipe.checks import check
from tools.recipe.edits import Add, Edit, Remove
from tools.recipe.ingredient_edits import amounts_of
from tools.recipe.links import Link, is_alternative, unlisted_foods
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import sentence_at

# What a sentence that gives no amount says about the food instead; the first that fits is used.
_PURPOSES = {
    "optional": r"\b(?:if (?:desired|using|you like)|optional)",
    "as needed": r"\b(?:dust|greas|brush)",
    "to serve": r"\b(?:serve|serving suggestion|garnish|accompan)",
}


def list_missing_foods(recipe: Recipe) -> list[Edit]:
    """A line for each food that only the steps name."""
    return [Add(_line_for(recipe, link), link.step + 1) for link in unlisted_foods(recipe)]


def _line_for(recipe: Recipe, link: Link) -> str:
    step = str(recipe.steps[link.step])
    name = step[link.start : link.end].lower()
    if is_alternative(recipe, link):
        return f"{name}, optional"
    if amounts := amounts_of(recipe, link):
        # The step's own words keep what the amount counts: "2 cloves garlic", "1 (15 ounce) can beans".
        return step[amounts[0].start : link.start] + name
    if link.is_verb:
        return f"{name}, as needed"
    start, end = sentence_at(step, link.start)
    for purpose, pattern in _PURPOSES.items():
        # "Stir in the cream and serve" does not make the cream a side.
        if re.search(pattern, step[start : end if purpose == "optional" else link.start], re.I):
            return f"{name}, {purpose}"
    return f"{name} (amount not given)"


def drop_unused_foods(recipe: Recipe) -> list[Edit]:
    unused = {fault.subject for fault in check(recipe) if fault.kind == "unused"}
    return [Remove(str(item)) for item in recipe.ingredients if item.name in unused]
