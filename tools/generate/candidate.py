"""A recipe put up for the vote, and the check that it must pass first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tools.base.errors import Declined, Unclear
from tools.base.text import joined
from tools.customize.customize import fit
from tools.recipe.checks import check
from tools.recipe.editing import apply_edits
from tools.recipe.recipe import Recipe
from tools.recipe.repair import drop_unused_foods, list_missing_foods, list_seasonings, spell_out_names
from tools.recipe.restrictions import Restriction, conflicts

# A recipe with more gaps than this is not worth mending.
_MOST_REPAIRS = 3


@dataclass(frozen=True)
class Candidate:
    recipe: Recipe
    source: Recipe
    weight: float
    written: bool = False
    """A model wrote it, rather than edited its source."""
    remarks: tuple[str, ...] = ()


def checked(candidate: Candidate, restrictions: Sequence[Restriction]) -> Candidate | None:
    """Repaired and fitted to the restrictions; None if a fault remains."""
    recipe, remarks = candidate.recipe, list(candidate.remarks)
    # The checker has little to hold against lines that name no food.
    if candidate.written and 2 * sum(bool(item.food) for item in recipe.ingredients) <= len(
        recipe.ingredients
    ):
        return None
    # A stored recipe's line that seems unused is more often one that the checker misread.
    repairs = [*list_missing_foods(recipe), *(drop_unused_foods(recipe) if candidate.written else ())]
    if len(repairs) > _MOST_REPAIRS:
        return None
    recipe = apply_edits(recipe, repairs)
    recipe = apply_edits(recipe, [*spell_out_names(recipe), *list_seasonings(recipe)])
    if broken := [found.restriction for found in conflicts(recipe, restrictions) if found.certain]:
        try:
            change = fit(recipe, restrictions)
        except (Declined, Unclear):
            return None
        recipe = change.recipe
        remarks.append(
            f"Changed for {joined(dict.fromkeys(map(str, broken)))}: {change.difference.in_brief}."
        )
    if check(recipe, restrictions):
        return None
    return replace(candidate, recipe=recipe, remarks=tuple(remarks))
