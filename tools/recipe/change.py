"""Edits that have been applied and have passed the checker."""

from collections.abc import Iterable
from dataclasses import dataclass

from tools.base.errors import Declined
from tools.recipe.checks import new_faults
from tools.recipe.difference import Difference, difference
from tools.recipe.editing import apply_edits
from tools.recipe.edits import Edit, Scale
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, warnings_for


@dataclass(frozen=True)
class Change:
    before: Recipe
    recipe: Recipe
    edits: tuple[Edit, ...] = ()
    remarks: tuple[str, ...] = ()
    """What it does to the dish, and advice."""
    warnings: tuple[str, ...] = ()
    """What still goes against a restriction, labels to read, and what could not be checked."""

    @property
    def difference(self) -> Difference:
        return difference(self.before, self.recipe)

    @property
    def summary(self) -> str:
        """The difference and the remarks. Scaling changes every line, so those are not listed."""
        only_scaled = self.edits and all(isinstance(edit, Scale) for edit in self.edits)
        return "\n".join(filter(None, ("" if only_scaled else str(self.difference), *self.remarks)))


def make_change(
    recipe: Recipe,
    edits: Iterable[Edit],
    remarks: Iterable[str] = (),
    restrictions: Iterable[Restriction] = (),
) -> Change:
    """Raises Declined, with the reason, where the edits add a fault."""
    edits, restrictions = tuple(edits), tuple(restrictions)
    after = apply_edits(recipe, edits)
    if faults := new_faults(recipe, after, restrictions):
        raise Declined(f"I left the recipe as it was. {' '.join(map(str, faults[:3]))}")
    return Change(
        recipe, after, edits, tuple(dict.fromkeys(remarks)), tuple(warnings_for(after, restrictions))
    )
