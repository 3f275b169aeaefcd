"""Less time: shortening what can be shortened, and saying so when that is not enough."""

import re
from typing import Any, NamedTuple

from tools.base.data import load_toml
from tools.base.errors import Declined
from tools.customize.method.actions import WORDS, Action, actions_in, minutes_in
from tools.customize.method.draft import Draft, Proposal, worded
from tools.customize.method.finishing import cook_pasta_fully, finishing_bake
from tools.customize.method.rephrase import doneness, sharpened, with_doneness, with_heat, with_time
from tools.customize.method.shortcuts import (
    can_go_hotter,
    hotter_oven,
    line_edits,
    offers,
    side_by_side,
    with_canned_pulses,
)
from tools.customize.method.wishes import WISHES, actions_named
from tools.measure.minutes import written_time
from tools.measure.pans import pan_of, pans_in
from tools.measure.refit import refit
from tools.measure.scale_wish import with_digits
from tools.recipe.editing import apply_edits
from tools.recipe.edits import Edit
from tools.recipe.recipe import Recipe
from tools.recipe.timing import durations_in

_DAY_BEFORE = re.compile(r"(?:The|A) (?:day|night|evening) (?:before|ahead), ")
_DATA = load_toml(__file__, "quicker.toml")
_SAVINGS = [
    rule
    for kind in ("waiting", "stewing", "hob", "oven")
    for rule in load_toml(__file__, f"savings/{kind}.toml")["savings"]
]


class _Saving(NamedTuple):
    action: Action
    rule: dict[str, Any]
    minutes: float
    """The new time."""
    lines: list[Edit]


def quicker(recipe: Recipe, wish: str) -> Proposal | None:
    limit = _limit(wish) or _between_clock_times(wish)
    skipped = WISHES.find("no_wait", wish)
    if not (limit or skipped or WISHES.find("faster", wish)):
        return None
    before = _total(recipe)
    if limit and before <= limit and not skipped:
        return [], [f"It already takes about {written_time(before)}, so it fits as it is."]
    takes_cans = WISHES.find("has_cans", wish) or (limit and limit < _DATA["canned"]["under"])
    first_edits, remarks = with_canned_pulses(recipe) if takes_cans else ([], [])
    draft = Draft(apply_edits(recipe, first_edits))
    savings = sorted(_savings(draft, limit), key=lambda saving: saving.minutes - saving.action.minutes)
    only_waits = skipped and not limit and not WISHES.find("faster", wish)
    if only_waits:
        savings = [saving for saving in savings if saving.action.place == "waiting"]
        named = [
            action for action in actions_named(recipe, wish) if action.place == "waiting" and action.time
        ]
        savings = [saving for saving in savings if saving.action in named] if named else savings[:1]
    lines, total = list[Edit](), before - sum(minutes_in(recipe)) + sum(minutes_in(draft.recipe))
    if (bake := finishing_bake(draft)) and bake.minutes > 12 and not only_waits:
        remarks.append(_broil_instead(draft, bake))
        total -= bake.minutes - 8
    if limit and total - sum(each.action.minutes - each.minutes for each in savings) > limit:
        savings = [
            each._replace(minutes=min(each.minutes, each.rule.get("rushed", each.minutes)))
            for each in savings
        ]
    hotter = 0
    for saving in savings:
        if limit and total <= limit and draft and saving.action.minutes < _DATA["always_cut"]:
            break
        hotter = max(hotter, saving.rule.get("hotter", 0))
        _shorten(draft, saving)
        remarks.append(saving.rule["remark"])
        lines += saving.lines
        total -= saving.action.minutes - saving.minutes
    edits = [*first_edits, *draft.edits(), *dict.fromkeys(lines)]
    edits += hotter_oven(apply_edits(recipe, edits), hotter)
    if not only_waits and (not limit or total > limit):
        for shortcut in (_as_muffins, side_by_side):
            more_edits, more_remarks = shortcut(apply_edits(recipe, edits))
            edits, remarks = edits + more_edits, remarks + more_remarks
    after = apply_edits(recipe, edits)
    total = before - sum(minutes_in(recipe)) + sum(minutes_in(after))
    if not edits:
        stays = f"I left it at about {written_time(before)}."
        raise Declined(" ".join(filter(None, (stays, _obstacle(after), *offers(after, minor=True)))))
    now, was = written_time(total), written_time(before)
    verdict = f"It now takes about {now}, down from {was}." if now != was else "That saves a little time."
    if limit and total > limit * 1.1:
        remarks += [
            f"I can't get it down to {written_time(limit)}. {_obstacle(after)}".strip(),
            *offers(after),
        ]
    elif not limit and not only_waits and total > 45:
        remarks += offers(after)[:1]
    return edits, [verdict, *dict.fromkeys(remarks)]


def _between_clock_times(wish: str) -> float | None:
    """ "I get home at 6 and we eat at 6:45"."""
    clocks = [
        60 * int(found["hour"]) + int(found["minute"] or 0) for found in WISHES["{clock}"].finditer(wish)
    ]
    if len(clocks) != 2 or not WISHES.find("now", wish):
        return None
    half_a_day = 12 * 60
    return min((clocks[0] - clocks[1]) % half_a_day, (clocks[1] - clocks[0]) % half_a_day)


def _limit(wish: str) -> float | None:
    wish = re.sub(r"\b(within|inside|in under) the hour\b", r"\1 60 minutes", wish)
    wish = with_digits(re.sub(r"\bhalf (?:an )?hour\b", "30 minutes", wish))
    wish = re.sub(r"\b((?:in|got|have|under) [1-9][05])(?=\W*$|[,.]| tops| max)", r"\1 minutes", wish)
    for time in durations_in(wish):
        before, after = wish[: time.start], wish[time.end + 1 :]
        is_alone = (
            re.search(r"(?:^|[,.!;])\W*$", before)
            and re.match(r"\s*(?:please)?\s*(?:$|[,.!;])", wish[time.end :])
            and not WISHES["{cooking_verb}|cook|for"].search(wish)
        )
        is_limit = (
            WISHES["{limit_before} $"].search(before) or WISHES["{limit_after}"].match(after) or is_alone
        )
        is_other = WISHES[
            "(?:{cooking_verb}(?:(?! (?:and|but|so) (?:i|we)\\b)[^,.;])*|{no_time_for}) $"
        ].search(before)
        if is_limit and 0 < time.most <= 12 * 60 and not is_other:
            return time.most
    return None


def _total(recipe: Recipe) -> float:
    """With an allowance for preparation and untimed cooking where the recipe states no time."""
    untimed = {action.step for action in actions_in(recipe) if action.heats}
    untimed -= {action.step for action in actions_in(recipe) if action.time}
    allowance = _DATA["minutes_to_prepare_a_line"] * len(recipe.ingredients)
    allowance += _DATA["minutes_for_an_untimed_step"] * len(untimed)
    return float(recipe.times.total or sum(minutes_in(recipe)) + allowance)


def _savings(draft: Draft, limit: float | None) -> list[_Saving]:
    return [saving for action in draft.actions if (saving := _saving(draft.recipe, action, limit))]


def _saving(recipe: Recipe, action: Action, limit: float | None) -> _Saving | None:
    for rule in _SAVINGS:
        if "under" in rule and not (limit and limit < rule["under"]):
            continue
        if "in_oven" in rule and action.place == "oven":
            rule = {**rule, "minutes": rule["in_oven"], "rushed": rule["in_oven"]}
        if "hotter" in rule and not can_go_hotter(recipe, rule["hotter"]):
            continue
        if action.time and action.matches(rule) and (lines := line_edits(recipe, action, rule)) is not None:
            minutes = max(rule.get("minutes", 0), action.time.most * rule.get("share", 0))
            minutes = min(5 * round(minutes / 5) if minutes > 15 else minutes, rule.get("at_most", minutes))
            is_worth_it = "remark" in rule and minutes + _DATA["least_saving"] <= action.time.most
            return _Saving(action, rule, minutes, lines) if is_worth_it else None
    return None


def _shorten(draft: Draft, saving: _Saving) -> None:
    action, rule = saving.action, saving.rule
    text = sharpened(draft.recipe, action, with_time(action, written_time(saving.minutes)))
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
    later = draft.actions[draft.actions.index(action) + 1 :]
    is_last = not (action.place == "oven" and any(each.place == "oven" and each.time for each in later))
    if "cue" in rule and "until" not in text and is_last:
        text += f", {rule['cue']}"
    sign = doneness(draft.recipe, action, whole_pot=True) if rule.get("cooks_through") and is_last else ""
    text = with_doneness(text, sign or worded(draft.recipe, rule.get("doneness", "")))
    draft.rewrite(
        action, text + "," * ("cue" in rule and draft.text(action.step).startswith(" ", action.end))
    )
    if action.minutes >= 8 * 60 and (lead := _DAY_BEFORE.match(draft.text(action.step))):
        draft.put(action.step, 0, lead.end(), "First ")
    if "first" in rule:
        draft.precede(action, rule["first"])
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
    if not (
        pan and is_slow and pan.count == 1 and pan.shape in ("loaf", "round", "square", "oblong", "ring")
    ):
        return [], []
    edits: list[Edit] = refit(recipe, pans_in("a muffin pan")[0], keep_amounts=True)[0]
    return edits, [_DATA["muffins"]["remark"]]


def _obstacle(recipe: Recipe) -> str:
    timed = [action for action in Draft(recipe).actions if action.place not in ("storage", "")]
    longest = max(timed, key=lambda action: action.minutes, default=None)
    if not longest or longest.minutes < 15:
        return ""
    reason = next(rule["reason"] for rule in _DATA["obstacles"] if longest.matches(rule))
    return f"Step {longest.step + 1} takes {written_time(longest.minutes)}: {reason}"
