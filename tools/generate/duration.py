"""How long a recipe takes that does not say, erring on the long side."""

from tools.code.schedule import schedule_of
from tools.recipe.flow.building import flow_of
from tools.recipe.flow.lexicon import OPERATIONS
from tools.recipe.recipe import Recipe

# The schedule leaves out fetching, measuring and waiting for a pan, which a stated time includes.
_MARGIN, _EXTRA_MINUTES = 1.25, 3
# Untimed, these may take minutes or hours.
_OPEN_ENDED = frozenset(
    ("bake", "roast", "braise", "simmer", "smoke", "rise", "marinate", "soak", "freeze", "thaw", "churn")
)


def estimated_minutes(recipe: Recipe) -> float | None:
    """None where the steps leave it open, as "simmer until tender" does."""
    flow = flow_of(recipe)
    is_timed = any(triple.minutes for triple in flow.triples)
    timed_steps = {triple.step for triple in flow.triples if triple.minutes}
    for triple in flow.triples:
        is_vague = bool(OPERATIONS[triple.operation].heat) or triple.is_manual
        if triple.output and (
            (triple.operation in _OPEN_ENDED and triple.step not in timed_steps)
            or (is_vague and not is_timed)
        ):
            return None
    return _MARGIN * schedule_of(flow).minutes + _EXTRA_MINUTES if flow.dish else None
