"""Mending what can be mended honestly: no step is deleted, and no amount is made up."""

import re

from tools.base.text import capitalized
from tools.recipe.amounts import splice
from tools.recipe.checks import check
from tools.recipe.edits import Add, Edit, Remove, RewriteStep
from tools.recipe.line_names import distinct_kind
from tools.recipe.links import Link, is_alternative, is_staple, links_of, unlisted_foods
from tools.recipe.recipe import Recipe
from tools.recipe.step_shares import amounts_of
from tools.recipe.step_words import sentence_at
from tools.recipe.words import stems

# What a sentence that gives no amount says about the food instead; the first that fits is used.
_PURPOSES = {
    "optional": r"\b(?:if (?:desired|using|you like)|optional)",
    "as needed": r"\b(?:dust|greas|brush)",
    "to serve": r"\b(?:serve|serving suggestion|garnish|accompan)",
}


def list_missing_foods(recipe: Recipe) -> list[Edit]:
    """A line for each food that only the steps name."""
    return [Add(_line_for(recipe, link), link.step + 1) for link in unlisted_foods(recipe)]


def list_seasonings(recipe: Recipe) -> list[Edit]:
    """A line for the salt, pepper, oil or measured water that the steps use, so that the list is whole."""
    first: dict[str, Link] = {}
    listed = {
        name for item in recipe.ingredients for each in item.reading.named for name in each.food.lineage
    }
    for link in links_of(recipe):
        if link.ingredients or not link.food or not is_staple(link.food) or link.food.name in listed:
            continue
        if not link.food.is_a("water", "ice") or amounts_of(recipe, link):
            first.setdefault(link.food.name, link)
    return [
        Add(_line_for(recipe, link) if amounts_of(recipe, link) else f"{name}, as needed", link.step + 1)
        for name, link in first.items()
    ]


def spell_out_names(recipe: Recipe) -> list[Edit]:
    """Where a step says "the sugar" or "the milk" of brown sugar or coconut milk, it is made to say which."""
    changes: dict[int, list[tuple[int, int, str]]] = {}
    for link in links_of(recipe):
        if name := _full_name(recipe, link):
            changes.setdefault(link.step, []).append((link.start, link.end, name))
    return [RewriteStep(step + 1, splice(str(recipe.steps[step]), spans)) for step, spans in changes.items()]


def _full_name(recipe: Recipe, link: Link) -> str | None:
    items = [recipe.ingredients[index] for index in link.ingredients]
    kinds = {distinct_kind(item.food) if item.food else None for item in items}
    if len(kinds) != 1 or None in kinds or not link.food or link.is_verb or distinct_kind(link.food):
        return None
    step, name = str(recipe.steps[link.step]), items[0].name.lower().split()[-2:]
    said = step[link.start : link.end]
    if len(name) < 2 or stems(said) != stems(name[1]) or stems(step[: link.start])[-1:] == stems(name[0]):
        return None
    return f"{capitalized(name[0]) if said[0].isupper() else name[0]} {said.lower()}"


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
