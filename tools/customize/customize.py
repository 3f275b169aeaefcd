"""Changing a recipe on request."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tools.base.errors import Declined, Unclear
from tools.recipe.change import Change, make_change
from tools.recipe.edits import Add, Edit, Remove, Replace
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, avoidables_in
from tools.recipe.substitutes import substitutes_for

if TYPE_CHECKING:
    from tools.models.interfaces import ChatModel


def customize(
    recipe: Recipe, wish: str, restrictions: Sequence[Restriction] = (), model: "ChatModel | None" = None
) -> Change:
    named = [Restriction(found.what) for found in avoidables_in(wish)]
    if not (diets := [each for each in named if each.is_diet]):
        raise Unclear("Which diet should it fit?")
    return fit(recipe, [*restrictions, *diets])


def fit(recipe: Recipe, restrictions: Sequence[Restriction]) -> Change:
    edits: list[Edit] = []
    for index, item in enumerate(recipe.ingredients):
        if any(restriction.rules_out(item) for restriction in restrictions):
            if not (options := substitutes_for(recipe, index, restrictions)):
                raise Declined(f"I know nothing to use in place of the {item.name}.")
            lines = options[0].lines
            edits += [Replace(str(item), lines[0]) if lines else Remove(str(item)), *map(Add, lines[1:])]
    return make_change(recipe, edits, (), restrictions)
