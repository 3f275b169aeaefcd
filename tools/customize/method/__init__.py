"""Changes to how a dish is made: its time, its detail, its equipment and its steps."""

from collections.abc import Iterable

from tools.customize.method.detail import more_detail
from tools.customize.method.draft import Proposal, with_times
from tools.customize.method.quicker import quicker
from tools.customize.method.safety import unsafe_reason
from tools.measure.wishes import plain
from tools.recipe.editing import apply_edits
from tools.recipe.edits import Edit
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction

__all__ = ["propose_method", "unsafe_reason"]


def propose_method(recipe: Recipe, wish: str, restrictions: Iterable[Restriction] = ()) -> Proposal | None:
    """The edits and remarks, or None where the wish is not about the method."""
    said = plain(wish)
    edits: list[Edit] = []
    remarks: list[str] = []
    for propose in (quicker, more_detail):
        if proposal := propose(apply_edits(recipe, edits), said):
            edits += proposal[0]
            remarks += proposal[1]
    return (with_times(recipe, edits), remarks) if edits or remarks else None
