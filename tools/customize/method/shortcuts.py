"""Time saved without hurrying a step: smaller pieces, a quicker food, and steps done side by side."""

import math
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Any

from tools.base.data import load_toml
from tools.base.text import joined
from tools.customize.method.actions import WORDS, Action, kinds_of
from tools.customize.method.draft import Draft, Proposal
from tools.customize.method.rephrase import with_time
from tools.measure.minutes import written_time
from tools.measure.rounding import written
from tools.measure.temperatures import is_setting
from tools.recipe.edits import Edit, Replace, Reword
from tools.recipe.ingredient import Ingredient
from tools.recipe.links import first_uses, links_of
from tools.recipe.recipe import Recipe
from tools.recipe.timing import Temperature, temperatures_in

_DATA = load_toml(__file__, "quicker.toml")


def line_edits(recipe: Recipe, action: Action, rule: Mapping[str, Any]) -> list[Edit] | None:
    """What a saving needs changed in the list; None where a food cannot be cut small enough for it."""
    if "swap" in rule:
        old, new = WORDS[rule["swap"][0]], rule["swap"][1]
        items = [item for item in recipe.ingredients if old.search(str(item))]
        return [Replace(str(item), old.sub(new, str(item))) for item in items] or None
    if "cut" not in rule:
        return []
    cuts = _DATA["cuts"]
    edits: list[Edit] = []
    for item in _in_use(recipe, action, rule["cut"]):
        if WORDS[cuts["quick"]].search(str(item)):
            continue
        if WORDS[cuts["small"]].search(str(item)):
            if item.food and item.food.group != "vegetable":
                return None  # Its time was already written for small pieces.
        elif WORDS[cuts["large"]].search(str(item)) and not WORDS[cuts["whole"]].search(str(item)):
            size = cuts["metric" if _is_metric(recipe) else "us"]
            edits.append(Reword(str(item), WORDS[cuts["large"]].sub(size, str(item), count=1)))
        elif _is_joint_to_cut(item, action):
            edits.append(Reword(str(item), f"{item}, {cuts['metric' if _is_metric(recipe) else 'us']}"))
        else:
            return None
    return edits if edits or action.place == "hob" else None


def _is_joint_to_cut(item: Ingredient, action: Action) -> bool:
    cuts = _DATA["cuts"]
    is_kept_whole = WORDS[cuts["carved"]].search(action.method) or WORDS[cuts["whole"]].search(str(item))
    return bool(item.food and item.food.group == "meat" and not is_kept_whole)


def _in_use(recipe: Recipe, action: Action, kinds: str) -> Iterator[Ingredient]:
    for line, step in first_uses(recipe).items():
        item = recipe.ingredients[line]
        if step <= action.step and WORDS[kinds].search(kinds_of(tuple(item.foods))):
            yield item


def with_canned_pulses(recipe: Recipe) -> Proposal:
    draft, rule = Draft(recipe), _DATA["canned"]
    cooking = [action for action in draft.actions if action.matches(rule["cook"])]
    dried = [
        item
        for item in recipe.ingredients
        if item.grams and WORDS["{dried_pulses}"].search(kinds_of(tuple(item.foods)))
    ]
    if not (cooking and dried) or any(action.matches(rule["unsuited"]) for action in draft.actions):
        return [], []
    for action in draft.actions:
        if action.matches(rule["soak"]):
            draft.rewrite(action, f"rinse the {joined(_undried(item) for item in dried)}")
        elif action.matches(rule["hard_boil"]):
            draft.rewrite(action, "cover with fresh water")
        elif action in cooking:
            minutes = rule["minutes_alone" if action.matches(rule["alone"]) else "minutes"]
            draft.rewrite(action, with_time(action, written_time(minutes)))
    swaps: list[Edit] = []
    for item in dried:
        grams = Fraction(round((item.grams or 0) * rule["weight"]))
        amount = written(grams, grams, "g" if _is_metric(recipe) else "oz")
        swaps.append(Replace(str(item), f"{amount} canned {_undried(item)}, drained"))
    return [*draft.edits(), *swaps], [rule["remark"]]


def _undried(item: Ingredient) -> str:
    return WORDS[_DATA["canned"]["dried"]].sub("", item.name).strip()


def _is_metric(recipe: Recipe) -> bool:
    units = (item.quantity.unit for item in recipe.ingredients if item.quantity)
    return any(unit and unit.system == "metric" for unit in units)


def _oven_settings(draft: Draft) -> list[tuple[Action, Temperature]]:
    return [
        (action, found)
        for action in draft.actions
        if action.place in ("preheat", "oven")
        for found in temperatures_in(action.text)
        if is_setting(action.text, found)
    ]


def can_go_hotter(recipe: Recipe, celsius: int) -> bool:
    """Only where it states one moderate setting, in degrees alone."""
    settings = _oven_settings(Draft(recipe))
    return (
        len({action for action, _ in settings}) == 1
        and not WORDS["gas"].search(settings[0][0].text)
        and settings[0][1].celsius + celsius <= _DATA["hottest_oven"]
    )


def _raised(degrees: int, scale: str, celsius: int) -> int:
    """A Fahrenheit dial is marked every 25 degrees."""
    return degrees + celsius if scale == "C" else 25 * math.ceil((degrees + celsius * 1.8) / 25)


def hotter_oven(recipe: Recipe, celsius: int) -> list[Edit]:
    draft = Draft(recipe)
    for action, found in _oven_settings(draft) if celsius else ():
        for number in re.finditer(r"\d+", action.text[found.start : found.end]):
            start = action.start + found.start
            draft.put(
                action.step,
                start + number.start(),
                start + number.end(),
                str(_raised(int(number[0]), found.scale, celsius)),
            )
    return draft.edits()


def side_by_side(recipe: Recipe) -> Proposal:
    """A step that starts afresh with its own foods can be done while the one before looks after itself."""
    draft, rule, firsts = Draft(recipe), _DATA["side_by_side"], first_uses(recipe)
    for before, first in pairwise(draft.actions):
        if before.step == first.step or not (first.matches(rule["start"]) and first.names_food):
            continue
        hosts = [each for each in draft.actions if each.step == before.step and each.time]
        own = [each for each in draft.actions if each.step == first.step]
        lines = [line for link in links_of(recipe) if link.step == first.step for line in link.ingredients]
        is_fresh = all(
            firsts.get(line) == first.step or WORDS[rule["shared"]].search(recipe.ingredients[line].name)
            for line in lines
        )
        if (
            hosts
            and any(map(hosts[-1].matches, rule["unattended"]))
            and is_fresh
            and 0 < sum(each.minutes for each in own) <= hosts[-1].minutes + rule["minutes_over"]
            and not any(each.place == "oven" for each in own)
            and not WORDS[rule["depends"]].search(draft.text(first.step))
            and not WORDS.find("meanwhile", draft.text(before.step))
            and not re.match(r"\w+(?: \w+ly)? (?:with|in|for)\b", first.text)
        ):
            draft.put(first.step, 0, 1, f"Meanwhile, {draft.text(first.step)[0].lower()}")
    return draft.edits(), [rule["remark"]] * bool(draft)


def offers(recipe: Recipe, *, minor: bool = False) -> list[str]:
    """Savings that are the cook's to choose, since they take other shopping or equipment."""
    actions = Draft(recipe).actions
    rules = (rule for rule in _DATA["offers"] if minor or not rule.get("minor"))
    fitting = (rule["say"] for rule in rules if any(action.matches(rule) for action in actions))
    return list(fitting)[: _DATA["most_offers"]]
