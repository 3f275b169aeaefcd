"""Mending what can be mended honestly: no step is deleted, and no amount is made up."""

import re

from tools.recipe.checks import check
from tools.recipe.edits import Add, Edit, Remove
from tools.recipe.ingredient_edits import amounts_of
from tools.recipe.links import unlisted_foods
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import sentence_at


def list_missing_foods(recipe: Recipe) -> list[Edit]:
    """A line for each food that only the steps name."""
    edits: list[Edit] = []
    for link in unlisted_foods(recipe):
        step = str(recipe.steps[link.step])
        name = step[link.start : link.end].lower()
        sentence = step[slice(*sentence_at(step, link.start))]
        if amounts := amounts_of(recipe, link):
            line = f"{amounts[0].quantity} {name}"
        elif link.is_verb or re.search(r"\b(?:dust|greas|brush)", sentence, re.I):
            line = f"{name}, as needed"
        elif re.search(r"\b(?:serv|garnish|top with|if desired|accompan)", sentence, re.I):
            line = f"{name}, to serve"
        else:
            line = f"{name} (amount not given)"
        edits.append(Add(line, link.step + 1))
    return edits


def drop_unused_foods(recipe: Recipe) -> list[Edit]:
    unused = {fault.subject for fault in check(recipe) if fault.kind == "unused"}
    return [Remove(str(item)) for item in recipe.ingredients if item.name in unused]
