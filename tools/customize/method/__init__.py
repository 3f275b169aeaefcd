"""Changes to how a dish is made: its time, its detail, its equipment and its steps."""

from collections.abc import Callable

from tools.base.text import one_line
from tools.customize.method.ahead import make_ahead
from tools.customize.method.detail import asks_only_for_detail, more_detail, without_quotes
from tools.customize.method.dictated import renamed, step_added, step_removed, step_rewritten
from tools.customize.method.draft import Proposal, with_times
from tools.customize.method.equipment import other_heat, other_pan, other_tool
from tools.customize.method.portions import other_dish
from tools.customize.method.quicker import quicker
from tools.customize.method.safety import unsafe_reason
from tools.customize.method.settings import heat_set, temperature_set, time_set
from tools.customize.method.simpler import one_pot, regrouped, simpler
from tools.customize.method.stand_ins import owned_instead
from tools.measure.wishes import plain
from tools.recipe.editing import apply_edits
from tools.recipe.edits import Edit
from tools.recipe.recipe import Recipe

__all__ = ["asks_only_for_detail", "propose_method", "unsafe_reason"]

_Proposer = Callable[[Recipe, str], Proposal | None]
# A wish may draw on every group, but on only one in each: an air fryer is itself the way to be quicker.
_GROUPS: tuple[tuple[_Proposer, ...], ...] = (
    (temperature_set, heat_set),
    (owned_instead, other_dish, other_heat, other_pan, time_set, quicker),
    (other_tool,),
    (one_pot, simpler),
    (regrouped, more_detail),
    (make_ahead,),
)


def propose_method(recipe: Recipe, wish: str) -> Proposal | None:
    """The edits and remarks, or None where the wish is not about the method."""
    typed = one_line(wish)
    proposal = _dictated(recipe, typed) or _understood(recipe, plain(typed))
    return (with_times(recipe, proposal[0]), proposal[1]) if proposal else None


def _dictated(recipe: Recipe, typed: str) -> Proposal | None:
    """A dictated step or name may hold any words, so it is not searched for other wishes."""
    proposers = (step_added, step_rewritten, step_removed, renamed)
    return next(filter(None, (propose(recipe, typed) for propose in proposers)), None)


def _understood(recipe: Recipe, wish: str) -> Proposal | None:
    edits: list[Edit] = []
    remarks: list[str] = []
    for group in _GROUPS:
        current = apply_edits(recipe, edits)
        said = wish if more_detail in group else without_quotes(recipe, wish)
        if proposal := next(filter(None, (propose(current, said) for propose in group)), None):
            edits += proposal[0]
            remarks += proposal[1]
    return (edits, remarks) if edits or remarks else None
