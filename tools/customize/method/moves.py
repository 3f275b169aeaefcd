"""Doing the same cooking with other equipment. The rules are in data/moves.toml and data/targets.toml."""

import re
from collections.abc import Iterator
from typing import Any

from tools.base.data import load_toml
from tools.base.errors import Declined
from tools.base.text import joined
from tools.customize.method.actions import WORDS, Action
from tools.customize.method.draft import Draft, Proposal, degrees, worded
from tools.customize.method.finishing import cook_pasta_fully, drop_preheating, finishing_bake
from tools.customize.method.recooking import oven_setting, recook
from tools.recipe.editing import apply_edits
from tools.recipe.edits import Edit, Reword, SetTitle
from tools.recipe.links import first_uses, links_of
from tools.recipe.recipe import Recipe

_DATA = load_toml(__file__, "moves.toml")
_TARGETS = load_toml(__file__, "targets.toml")


def move(recipe: Recipe, name: str, only: tuple[str, ...] = ()) -> Proposal:
    """`name` is a heading under `moves`. `only` limits it to actions with those foods or verbs, if any."""
    plan, draft = _DATA["moves"][name], Draft(recipe)
    target = _TARGETS[plan["to"]]
    if "batter" in target and (batter := _batter_otherwise(draft, target)):
        return batter
    actions = _chosen(draft, plan, only)
    if not actions:
        if "impossible" in plan and any(action.heats for action in draft.actions):
            raise Declined(plan["impossible"])
        for action in draft.actions:
            if action.place == "preheat" and WORDS[plan.get("unheated", "(?!)")].search(action.text):
                draft.drop(action)
        return draft.edits(), [plan["already"]]
    remarks = [target["remark"]]
    finishing, begun, kept = finishing_bake(draft), set[str](), list[Action]()
    for action in actions:
        if action.matches(_DATA["only_moved"]):
            continue
        rule = next(
            rule
            for rule in target["rules"]
            if action.matches(rule) and (action is finishing or not rule.get("finishing"))
        )
        if "decline" in rule:
            raise Declined(rule["decline"])
        if rule.get("keep"):
            kept.append(action)
        else:
            recook(draft, action, rule, target)
            _oil_without_a_pan(draft, action, actions)
        first = worded(recipe, rule.get("first", ""), oven=degrees(recipe, oven_setting(draft, action)))
        if first and first not in begun:
            begun.add(first)
            _begin_with(draft, action, first)
        remarks += [rule["remark"]] if "remark" in rule else []
        if rule.get("finishing") and plan["to"] == "hob":
            _finish_on_the_hob(draft)
    oil = list(_less_oil(draft, actions))
    edits = [*_tidied(draft, [each for each in actions if each not in kept], plan, target), *oil]
    if (title := _title(recipe.title, target)) != recipe.title:
        edits.append(SetTitle(title))
    return edits, remarks


def can_move(recipe: Recipe, name: str) -> bool:
    return bool(_chosen(Draft(recipe), _DATA["moves"][name], ()))


def _batter_otherwise(draft: Draft, target: dict[str, Any]) -> Proposal | None:
    rule, recipe = target["batter"], draft.recipe
    frying = [action for action in draft.actions if action.matches(_DATA["thick_pancakes"])]
    steps = [
        action.step
        for action in frying
        if WORDS["griddle|skillet|pan|flip|turn|bubbles"].search(draft.text(action.step))
    ]
    if not steps:
        return None
    links = [link for link in links_of(recipe) if steps[0] <= link.step <= steps[-1] and link.ingredients]
    items = dict.fromkeys(recipe.ingredients[link.ingredients[0]] for link in links)
    fats = [
        item.name for item in items if item.food and (item.food.group == "fat" or item.food.is_a("butter"))
    ]
    firsts = first_uses(recipe)
    extras = [
        item.name
        for item in items
        if item.name not in fats and firsts[recipe.ingredients.index(item)] >= steps[0] and not item.optional
    ]
    fat = (
        f" and brush it with the {'rest of the ' * ('divided' in ' '.join(map(str, items)))}{fats[0]}"
        if fats
        else ""
    )
    prepare = worded(
        recipe, rule["prepare"], fat=fat, toppings=f" and scatter with the {joined(extras)}" if extras else ""
    )
    draft.put(steps[0], 0, len(draft.text(steps[0])), f"{prepare} {rule['cook']}")
    for step in range(steps[0] + 1, steps[-1] + 1):
        draft.put(step, 0, len(draft.text(step)), "")
    if "oven" in prepare:
        drop_preheating(draft)
    title = _title(recipe.title, target)
    return [*draft.edits(), *[SetTitle(title)] * (title != recipe.title)], [rule["remark"]]


def _chosen(draft: Draft, plan: dict[str, Any], only: tuple[str, ...]) -> list[Action]:
    """Those that meet the first of the plan's conditions that any action meets."""
    for condition in plan["from"]:
        if any(action.matches(condition) for action in draft.actions):
            conditions = (condition, *plan.get("also", ()))
            actions = [action for action in draft.actions if any(map(action.matches, conditions))]
            if any(action.place == "deep" for action in actions):
                actions = [action for action in actions if not action.matches(_DATA["hot_oil"])]
            named = [action for action in actions if action.verb in only or action.is_about(*only)]
            return named or actions
    return []


def _oil_without_a_pan(draft: Draft, action: Action, moved: list[Action]) -> None:
    """The fat that was heated for it is brushed on instead."""
    rule, place = _DATA["pan_fat"], draft.actions.index(action)
    before = draft.actions[place - 1]
    is_for_it = place and before.step == action.step and before not in moved and action.matches(rule["fried"])
    if is_for_it and (found := WORDS[rule["words"]].match(before.text)):
        draft.rewrite(before, found.expand(rule["new"]))


def _begin_with(draft: Draft, action: Action, sentence: str) -> None:
    """Heating up takes the place of the recipe's own, or else opens the step."""
    if not re.match("Heat|Get|Light", sentence):
        draft.precede(action, sentence)
    elif old := next(
        (
            each
            for each in draft.actions
            if each.place == "preheat" and WORDS["{flame}"].search(each.text) and each.step <= action.step
        ),
        None,
    ):
        draft.rewrite(old, sentence.removesuffix("."))
    else:
        draft.put(action.step, 0, 0, f"{sentence} ")


def _finish_on_the_hob(draft: Draft) -> None:
    cook_pasta_fully(draft)
    for action in draft.actions:
        if action.names_food and action.matches(_DATA["crumbs"]):
            comma = "," * draft.text(action.step).startswith(" ", action.end)
            draft.rewrite(action, f"{action.text}, {_DATA['crumbs']['say']}{comma}")
            return


def _less_oil(draft: Draft, actions: list[Action]) -> Iterator[Edit]:
    if not any(action.place == "deep" for action in actions):
        return
    for action in draft.actions:
        if action.matches(_DATA["hot_oil"]):
            draft.drop(action)
    oils = [item for item in draft.recipe.ingredients if item.food and item.food.group == "fat"]
    if deepest := max(
        (item for item in oils if (item.grams or 0) > 100), key=lambda item: item.grams or 0, default=None
    ):
        yield Reword(str(deepest), f"{_DATA['hot_oil']['amount']} {deepest.name}")


def _tidied(draft: Draft, moved: list[Action], plan: dict[str, Any], target: dict[str, Any]) -> list[Edit]:
    """Without the preheating, the trays and the settings of what is no longer used."""
    places = {action.place for action in moved}
    still_used = {action.place for action in draft.actions if action not in moved}
    for action in draft.actions:
        heated = "broiler|barbecue" if WORDS["{flame}"].search(action.text) else "oven"
        is_spare = not any(WORDS[heated].fullmatch(place) for place in still_used)
        is_left = any(WORDS[heated].fullmatch(place) for place in places) or WORDS[
            plan.get("unheated", "(?!)")
        ].search(action.text)
        if (
            action.place == "preheat"
            and is_spare
            and is_left
            and not (plan["to"] == "oven" and heated == "oven")
        ) or (places & {"oven", "broiler"} and "drop" in target and action.matches(target["drop"])):
            draft.drop(action)
    edits = draft.edits()
    second = Draft(apply_edits(draft.recipe, edits))
    oven = (
        [(_DATA["only_moved"]["words"], target["there"])]
        if "there" in target and "oven" not in still_used
        else []
    )
    for pattern, new in (*target.get("words", ()), *oven):
        second.substitute(re.compile(rf"(?:\b|(?=\W))(?:{pattern})(?!\w)", re.I), new)
    return edits + second.edits()


def _title(title: str, target: dict[str, Any]) -> str:
    pattern, new = target.get("title", ("(?!)", ""))
    return " ".join(WORDS[pattern].sub(new, title, count=1).split())
