"""Making a dish ahead: where it can pause, how it keeps and how it is finished."""

from tools.base.data import load_toml
from tools.customize.method.actions import actions_in
from tools.customize.method.draft import Proposal, worded
from tools.customize.method.wishes import WISHES
from tools.recipe.edits import InsertStep
from tools.recipe.recipe import Recipe

_PLANS = load_toml(__file__, "ahead.toml")["plans"]


def make_ahead(recipe: Recipe, wish: str) -> Proposal | None:
    actions = actions_in(recipe)
    if not WISHES.find("ahead", wish) or not actions:
        return None
    plan, action = next(
        (plan, action)
        for plan in _PLANS
        for action in reversed(actions)
        if action.matches(plan) and (action.step or "{before}" not in plan["chill"])
    )
    freezes = WISHES.find("freeze", wish)
    if freezes and "freeze" not in plan:
        text, remarks = (
            f"To make ahead: {plan['chill']}",
            ["It does not freeze well, so here is how to get ahead with the fridge."],
        )
    else:
        text, remarks = f"To freeze: {plan['freeze']}" if freezes else f"To make ahead: {plan['chill']}", []
    text = worded(recipe, text, before=str(action.step), step=str(action.step + 1))
    if text in map(str, recipe.steps):
        return [], [text]
    return [InsertStep(len(recipe.steps), text)], [*remarks, text]
