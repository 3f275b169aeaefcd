"""Less time: shortening what can be shortened, and saying so when that is not enough."""

import re
from typing import Any, NamedTuple

from tools.base.data import load_toml
from tools.base.errors import Declined
from tools.customize.method.actions import WORDS, Action, minutes_in
from tools.customize.method.draft import Draft, Proposal, worded
from tools.customize.method.finishing import cook_pasta_fully, finishing_bake
from tools.customize.method.rephrase import with_heat, with_time
from tools.customize.method.wishes import WISHES
from tools.measure.minutes import written_time
from tools.measure.pans import pan_of, pans_in
from tools.measure.refit import refit
from tools.recipe.editing import apply_edits
from tools.recipe.edits import Edit
from tools.recipe.recipe import Recipe
from tools.recipe.timing import durations_in

_DATA = load_toml(__file__, "quicker.toml")


class _Saving(NamedTuple):
    action: Action
    rule: dict[str, Any]
    minutes: float
    """The new time."""


def quicker(recipe: Recipe, wish: str) -> Proposal | None:
    limit = _limit(wish)
    skipped = WISHES.find("no_wait", wish)
    if not (limit or skipped or WISHES.find("faster", wish)):
        return None
    before = _total(recipe)
    if limit and before <= limit and not skipped:
        return [], [f"It already takes about {written_time(before)}, so it fits as it is."]
    draft = Draft(recipe)
    savings = sorted(_savings(draft), key=lambda saving: saving.minutes - saving.action.minutes)
    if skipped and not limit and not WISHES.find("faster", wish):
        savings = [saving for saving in savings if saving.action.place == "waiting"]
    remarks, total = [], before
    if (bake := finishing_bake(draft)) and bake.minutes > 12 and not (skipped and not limit):
        remarks.append(_broil_instead(draft, bake))
        total -= bake.minutes - 8
    for saving in savings:
        if limit and total <= limit and draft:
            break
        _shorten(draft, saving)
        remarks.append(saving.rule["remark"])
        total -= saving.action.minutes - saving.minutes
    edits = draft.edits()
    if not skipped and (not limit or total > limit):
        more_edits, more_remarks = _as_muffins(apply_edits(recipe, edits))
        edits, remarks = edits + more_edits, remarks + more_remarks
    after = apply_edits(recipe, edits)
    total = before - sum(minutes_in(recipe)) + sum(minutes_in(after))
    if not edits:
        raise Declined(f"I can't make this any quicker than about {written_time(before)}. {_obstacle(after)}")
    verdict = f"It now takes about {written_time(total)}, down from {written_time(before)}."
    if limit and total > limit * 1.1:
        verdict += f" I can't get it down to {written_time(limit)}. {_obstacle(after)}"
    elif not limit and total > before * 0.75 and total > 45:
        verdict += f" {_obstacle(after)}"
    return edits, [verdict, *remarks]


def _limit(wish: str) -> float | None:
    wish = re.sub(
        r"\ban hour and a half\b", "90 minutes", re.sub(r"\bhalf (?:an )?hour\b", "30 minutes", wish)
    )
    wish = re.sub(r"\b((?:eat|ready|done|table) in [1-9]\d)(?=\W*$|,)", r"\1 minutes", wish)
    for time in durations_in(wish):
        before, after = wish[: time.start], wish[time.end + 1 :]
        is_alone = not re.search(r"\w", before + after.replace("please", ""))
        is_limit = (
            WISHES["{limit_before} $"].search(before) or WISHES["{limit_after}"].match(after) or is_alone
        )
        if is_limit and 0 < time.most <= 12 * 60 and not WISHES["{cooking_verb}[^,.;]* $"].search(before):
            return time.most
    return None


def _total(recipe: Recipe) -> float:
    """With an allowance for preparation where the recipe states no time."""
    return recipe.times.total or sum(minutes_in(recipe)) + _DATA["minutes_to_prepare_a_line"] * len(
        recipe.ingredients
    )


def _savings(draft: Draft) -> list[_Saving]:
    savings = []
    for action in draft.actions:
        rule = next((rule for rule in _DATA["savings"] if action.time and action.matches(rule)), None)
        if rule and action.time and "remark" in rule:
            minutes = max(rule.get("minutes", 0), action.time.most * rule.get("share", 0))
            if minutes + _DATA["least_saving"] <= action.time.most:
                savings.append(_Saving(action, rule, minutes))
    return savings


def _shorten(draft: Draft, saving: _Saving) -> None:
    action, rule = saving.action, saving.rule
    text = with_time(action, written_time(saving.minutes))
    if "heat" in rule:
        # The heat may have been set in the clause before.
        earlier = draft.text(action.step)[: action.start]
        if not WORDS["{heat_level}"].search(text) and (level := WORDS["{heat_level}"].search(earlier)):
            if "high" not in level[0]:
                draft.put(action.step, *level.span(), rule["heat"])
        else:
            text = with_heat(text, rule["heat"])
    for pattern, new in rule.get("words", ()):
        text = re.sub(pattern, new, text, count=1, flags=re.I)
    if "cue" in rule and "until" not in text:
        text += f", {rule['cue']}"
    draft.rewrite(
        action, text + "," * ("cue" in rule and draft.text(action.step).startswith(" ", action.end))
    )
    if "then" in rule:
        draft.follow(action, worded(draft.recipe, rule["then"]))


def _broil_instead(draft: Draft, bake: Action) -> str:
    rule = _DATA["broil"]
    for action in draft.actions:
        if action.place == "preheat" and (found := re.search(r"oven to .*", action.text)):
            draft.rewrite(action, action.text[: found.start()] + rule["preheat"])
    draft.rewrite(bake, rule["text"])
    cook_pasta_fully(draft)
    return str(rule["remark"])


def _as_muffins(recipe: Recipe) -> Proposal:
    """A deep cake cannot be hurried, but its batter bakes sooner in small portions."""
    pan = pan_of(recipe)
    is_slow = any(action.matches(_DATA["muffins"]) for action in Draft(recipe).actions)
    if not (pan and is_slow and pan.count == 1 and pan.shape in ("loaf", "round", "square", "ring")):
        return [], []
    edits: list[Edit] = refit(recipe, pans_in("a muffin pan")[0], keep_amounts=True)[0]
    return edits, [_DATA["muffins"]["remark"]]


def _obstacle(recipe: Recipe) -> str:
    timed = [action for action in Draft(recipe).actions if action.place not in ("storage", "")]
    longest = max(timed, key=lambda action: action.minutes, default=None)
    if not longest or longest.minutes < 15:
        return str(_DATA["nothing_long"])
    reason = next(rule["reason"] for rule in _DATA["obstacles"] if longest.matches(rule))
    return f"Step {longest.step + 1} takes {written_time(longest.minutes)}: {reason}"
