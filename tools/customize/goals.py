"""Wishes about taste and nutrition: hotter, less sweet, lighter."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from tools.base.errors import Declined, Unclear
from tools.customize.adding import add_line, line_to_add
from tools.customize.amounts import multiply
from tools.customize.draft import Draft
from tools.customize.method.detail import advised
from tools.customize.reading import GOALS
from tools.customize.swapping import replace_or_drop, use_substitute
from tools.customize.targets import lines_in_part, lines_of_part
from tools.customize.unfrying import bake_instead
from tools.nutrition import nutrition
from tools.nutrition.nutrients import NUTRIENTS
from tools.recipe.edits import Reword
from tools.recipe.ingredient import Ingredient
from tools.recipe.measures import system_of
from tools.recipe.recipe import Recipe
from tools.recipe.restating import labelled, restated
from tools.recipe.restrictions import Restriction
from tools.recipe.roles import applies, dish_roles, is_among, roles_of
from tools.recipe.substitutes import Substitute, free_from, substitutes_for

# How far a move goes for "much more" and for "a bit more", as a power of its usual factor.
_POWERS = {2: 1.55, 0.5: 1.3, 1.25: 0.7, 0.75: 0.7}


def pursue(draft: Draft, name: str, factor: float, where: str, before: Recipe, kept: set[str]) -> None:
    """`factor` is above 1 for more. A line that is no longer as it was in `before` is not changed twice.

    Nor are the `kept` lines changed.
    """
    way = "more" if factor > 1 else "less"
    plan = GOALS[name].get(way, {})
    moves = [
        *plan.get("moves", ()),
        *(move for like in plan.get("like", ()) for move in GOALS[like][way]["moves"]),
    ]
    untouched = {str(item) for item in before.ingredients}
    is_served = any(
        str(item) not in untouched and _first_move(draft.recipe, n, moves)
        for n, item in enumerate(draft.recipe.ingredients)
    )
    if plan.get("unfried"):
        is_served |= bake_instead(draft)
    count = len(draft.edits)
    for is_fallback in (False, True):
        if len(draft.edits) == count and not (is_fallback and is_served):
            usable = [move for move in moves if move.get("fallback", False) <= is_fallback]
            for index in draft.each(lines_in_part(draft.recipe, where)):
                if str(draft.recipe.ingredients[index]) in untouched - kept and (
                    move := _first_move(draft.recipe, index, usable)
                ):
                    _make_move(draft, index, move, _POWERS.get(factor, 1))
    if (len(draft.edits) == count and not is_served) or plan.get("always_add") in dish_roles(draft.recipe):
        # Where no step can take it, a tip may still serve.
        with suppress(Unclear), draft.all_or_nothing():
            _add_one(draft, plan.get("adds", ()), where)
    if (len(draft.edits) == count and not is_served) or plan.get("always_tip"):
        draft.apply(*advised(draft.recipe, plan.get("tips", ())))
    if len(draft.edits) == count and not is_served:
        raise Declined(
            plan.get(
                "none", "I found nothing in this recipe to change for that. Name a food to add, swap or cut."
            )
        )
    draft.remark(plan.get("remark", ""))


def _first_move(recipe: Recipe, index: int, moves: Iterable[dict[str, Any]]) -> dict[str, Any] | None:
    food = recipe.ingredients[index].food
    for move in moves:
        is_kind = is_among(food, move.get("foods", ())) or (
            food and food.traits & set(move.get("traits", ()))
        )
        if is_kind and (not ("is" in move or "not" in move) or applies(move, roles_of(recipe, index))):
            return move
    return None


def _is_allowed(draft: Draft, line: str) -> bool:
    item = Ingredient(line)
    return not any(each.rules_out(item) for each in draft.restrictions)


def _make_move(draft: Draft, index: int, move: dict[str, Any], power: float) -> None:
    item = draft.recipe.ingredients[index]
    if "use" in move:
        line, new = restated(item, move["use"], system_of(draft.recipe)), Ingredient(move["use"])
        if _is_allowed(draft, line) and new.food is not item.food and new.contains <= item.contains:
            use_substitute(draft, index, Substitute((free_from(line, draft.restrictions),)))
    elif "label" in move:
        if move["label"] not in item.text and "-free" not in item.text:
            draft.apply(Reword(draft.line(index), labelled(item, move["label"])))
    elif "note" in move:
        if move["note"].split()[0] not in item.text:
            draft.apply(Reword(draft.line(index), f"{item}, {move['note']}"))
    elif "avoid" in move:
        restrictions = [*draft.restrictions, Restriction(move["avoid"])]
        if "else_times" in move and not substitutes_for(draft.recipe, index, restrictions):
            multiply(draft, index, move["else_times"])
        elif restrictions[-1].rules_out(item):
            replace_or_drop(draft, index, restrictions, prefer_dropping=False)
    elif move["times"] == 0:
        replace_or_drop(draft, index, draft.restrictions, prefer_dropping=True)
    elif move["times"] != 1 and not multiply(draft, index, move["times"] ** power) and move["times"] > 1:
        multiply(draft, index, 1.5)  # The slight increase was lost in rounding.


def _add_one(draft: Draft, adds: Sequence[dict[str, Any]], where: str) -> None:
    recipe = draft.recipe
    tags = {tag for item in recipe.ingredients for tag in item.contains}
    for add in adds:
        item = Ingredient(add["use"])
        is_new = not any(
            item.food in each.foods and "topping" not in roles_of(recipe, n)
            for n, each in enumerate(recipe.ingredients)
        )
        if (
            applies(add, dish_roles(recipe))
            and is_new
            and _is_allowed(draft, add["use"])
            and ("needs" not in add or add["needs"] in tags)
        ):
            add_line(
                draft, line_to_add(recipe, add["use"], times=add.get("times", 1)), *_part(recipe, item, where)
            )
            _add_one(draft, add.get("then", ()), where)
            return
        if len(adds) == 1 and "then" in add and applies(add, dish_roles(recipe)):
            _add_one(draft, add["then"], where)
            return
    listed = {item.food: index for index, item in enumerate(recipe.ingredients)}
    if same := [
        listed[food]
        for add in adds
        if (food := Ingredient(add["use"]).food) in listed and applies(add, dish_roles(recipe))
    ]:
        multiply(draft, same[0], 1.5)


def _part(recipe: Recipe, item: Ingredient, where: str) -> tuple[str, list[int]]:
    """A seasoning goes into the part that was named; anything else has its own moment."""
    if not is_among(item.food, ["spice", "herb", "garlic"]):
        return "", []
    return where, lines_of_part(recipe, where)


def nutrition_remark(before: Recipe, after: Recipe, goals: Iterable[str]) -> str:
    """The estimate before and after, for the nutrients that the goals are about."""
    keys = dict.fromkeys(GOALS[goal]["nutrient"] for goal in goals if "nutrient" in GOALS[goal])
    if not keys:
        return ""
    old, new = nutrition(before), nutrition(after)
    figures = [
        (NUTRIENTS[key].written(old.amount(key)), NUTRIENTS[key].written(new.amount(key))) for key in keys
    ]
    changes = "; ".join(f"{now}, from {was}" for was, now in figures if was != now)
    return f"Roughly, {new.basis}: {changes}." if changes and len(new.uncounted) <= len(old.uncounted) else ""


def shortfall_remark(recipe: Recipe, request: str) -> str:
    """Says so where "under 500 calories" was asked for and not reached."""
    if not (limit := re.search(r"\b([1-9]\d+) ?calorie", request)):
        return ""
    share = int(limit[1]) / max(nutrition(recipe).amount("kcal"), 1)
    if share >= 1:
        return ""
    return f"That is still over {limit[1]} calories; a portion {1 - share:.0%} smaller would meet it."
