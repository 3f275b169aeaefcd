"""A dish that goes into the oven already cooked, only to melt and brown, can do without most of that."""

import re

from tools.customize.method.actions import WORDS, Action
from tools.customize.method.draft import Draft
from tools.customize.method.rephrase import split_cue, with_time
from tools.measure.minutes import written_time
from tools.recipe.links import first_uses

_EATEN_COOKED = ("egg", "flour", "pasta", "grain", "vegetable", "mushroom", "fruit", "baking", "prepared")
_COOKED_BY_A_HOT_SAUCE = ("pea", "corn", "spinach", "scallion", "tomato", "olive", "roasted red pepper")
_PASTA_MINUTES_MORE = 3


def finishing_bake(draft: Draft) -> Action | None:
    bakes = [action for action in draft.actions if action.place == "oven" and action.time]
    if len(bakes) != 1 or WORDS["{baked_good}(?<!ge pie)(?<!s pie)|{custard}"].search(draft.recipe.title):
        return None
    bake = bakes[0]
    earlier = draft.actions[: draft.actions.index(bake)]
    if bake.minutes > 45 or any(
        action.place == "waiting" and action.verb != "drain" and action.time for action in earlier
    ):
        return None
    heated = {action.step for action in earlier if action.place == "hob"}
    used = [
        (draft.recipe.ingredients[line], step)
        for line, step in first_uses(draft.recipe).items()
        if step <= bake.step
    ]
    for item, step in used:
        food = item.food
        needs_heat = not food or food.group in _EATEN_COOKED or "raw" in food.traits
        if (
            needs_heat
            and not (food and food.is_a(*_COOKED_BY_A_HOT_SAUCE))
            and (step not in heated or (food and (food.group in ("egg", "poultry") or food.is_a("pastry"))))
        ):
            return None
    has_topping = WORDS["shepherd.?s|cottage"].search(draft.recipe.title) or any(
        item.food and (item.food.group == "cheese" or item.food.is_a("breadcrumb", "cracker"))
        for item, _ in used
    )
    is_parcooked = any(
        WORDS["half[ -]cooked|parboil|par-cook|almost tender|barely tender"].search(action.text)
        for action in earlier
    )
    return bake if heated and has_topping and not is_parcooked else None


def cook_pasta_fully(draft: Draft) -> None:
    """Pasta for a bake is left firm, since the oven would finish it."""
    for action in draft.actions:
        if action.time and action.matches({"verb": "boil|cook", "about": "pasta_group", "lasting": (1, 8)}):
            time = written_time(
                action.time.least + _PASTA_MINUTES_MORE - 1, action.time.most + _PASTA_MINUTES_MORE
            )
            head = re.sub(r",? (?:so|leaving) .*", "", split_cue(with_time(action, time))[0])
            is_last = draft.text(action.step).startswith((".", ","), action.end)
            draft.rewrite(action, f"{head}, until tender{'' if is_last else ','}")
            return


def drop_preheating(draft: Draft, appliance: str = "oven") -> None:
    for action in draft.actions:
        if action.place == "preheat" and WORDS[appliance].search(action.text):
            draft.drop(action)
