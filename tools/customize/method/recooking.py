"""One action, reworded for other equipment by a rule of data/targets.toml."""

import re
from typing import Any

from tools.customize.method.actions import WORDS, Action
from tools.customize.method.draft import Draft, worded
from tools.customize.method.rephrase import (
    detail_for,
    doneness,
    sharpened,
    split_cue,
    with_doneness,
    with_verb,
    without_place,
)
from tools.measure.minutes import written_time
from tools.measure.temperatures import is_setting
from tools.recipe.foods import find_foods
from tools.recipe.timing import durations_in, temperatures_in

_USUAL_OVEN = 190
_PAN_FAT = re.compile(r" in ((?:the|half|\d)[^,.]{0,30}?\boil)\b")
_ASIDES = re.compile(
    r",? (?:partly |partially )?(?:un)?covered\b,?|, (?:turn|stirr|bast|spoon|flipp|shak|skimm|toss|scrap|"
    r"press|whisk|check)ing\b.*| ?,? *$"
)


def recook(draft: Draft, action: Action, rule: dict[str, Any], target: dict[str, Any]) -> None:
    recipe, step = draft.recipe, draft.text(action.step)
    if rule.get("drop"):
        draft.drop(action)
        return
    head, cue = split_cue(sharpened(recipe, action, action.text))
    rest = ""
    if action.time and action.time.start - action.start < len(head):
        # What follows the time is about the old method, unless it brings in another food.
        rest = head[action.time.end - action.start :]
        rest = rest if any(found.food.group != "fat" for found in find_foods(rest)) else ""
        head = re.sub(
            r",? ?(?:for |\bin )?(?:about |around |another |a further |a full |at least )?$",
            "",
            head[: action.time.start - action.start],
        )
    cue = re.sub(r",? (?:for )?(?:about |around )?[\d¼-¾].{0,14}(?:minutes?|hours?|seconds).*", "", cue)
    fat = _PAN_FAT.search(head) if action.place == "hob" and "oiled" in target else None
    head = WORDS[target.get("strip", "(?!)")].sub("", head.replace(fat[0], "") if fat else head)
    head = without_place(head) if action.heats and not target.get("by_hand") else head
    head = _ASIDES.sub("", " ".join(head.split()))
    head = with_verb(head, action.verb, rule["say"]) if action.verb and "say" in rule else head
    head += target["oiled"].format(fat[1]) if fat else ""
    where = rule.get("where", "")
    if (
        re.search(r"\b(?:un)?cover(?: \w+){0,3} and $", step[: action.start], re.I)
        or "uncovered" in action.text
    ):
        where = where.removesuffix(", covered,")
    cooler = min(200, max(140, oven_setting(draft, action) - 20))
    where = worded(recipe, where.replace("{cooler}", f"{{{cooler}C}}"))
    time = _time(action, rule)
    cue = "" if WORDS[rule.get("unless_cue", "(?!)")].search(cue) else cue
    cue = worded(recipe, rule.get("new_cue", "")) or cue or rule.get("cue", "")
    text = " ".join(filter(None, (head, where, time and f"for {time}"))) + rest
    others = " ".join(
        each.text for each in draft.actions if each is not action and abs(each.step - action.step) < 2
    )
    is_turned = "turning" in rule.get("while", "") and re.search(
        r"\b(?:turn|flip) (?:them|it|over|onto|and)", others, re.I
    )
    text = ", ".join(filter(None, (text.rstrip(","), "" if is_turned else rule.get("while"), cue)))
    if action.heats and not rule.get("tenderizes") and _decides_doneness(draft, action, rule):
        text = with_doneness(text, doneness(recipe, action, whole_pot=not action.has_raw_meat))
    text = rule.get("instead", text)
    draft.rewrite(
        action, text + "," * (("until" in text or ", " in text) and step.startswith(" and", action.end))
    )
    if "then" in rule:
        draft.follow(action, worded(recipe, rule["then"]))


def oven_setting(draft: Draft, action: Action) -> int:
    text = " ".join([*map(draft.text, range(action.step)), draft.text(action.step)[: action.end]])
    settings = [
        found.celsius
        for found in temperatures_in(text)
        if is_setting(text, found) and not re.match(" ?fan", text[found.end :])
    ]
    return 10 * round(settings[-1] / 10) if settings else _USUAL_OVEN


def _time(action: Action, rule: dict[str, Any]) -> str:
    """An untimed bake is taken to last as long as such bakes usually do."""
    usual = durations_in(detail_for(action).get("time", "")) if action.place in ("oven", "deep") else []
    old = action.time or next(iter(usual), None)
    if not old or "share" not in rule:
        return str(rule.get("time", ""))
    sides = action.minutes / old.most or 1
    least, most = (max(rule.get("minutes", 0), end * sides * rule["share"]) for end in old[:2])
    return written_time(least, max(most, least * 1.2))


def _decides_doneness(draft: Draft, action: Action, rule: dict[str, Any]) -> bool:
    """Not where the meat has been braised already, or where a later step checks it."""
    place = draft.actions.index(action)
    earlier, later = draft.actions[:place], [each for each in draft.actions[place + 1 :] if each.heats]
    if any(each.heats and each.minutes >= 45 for each in earlier) or any("°" in each.cue for each in later):
        return False
    return not later or bool(
        action.has_raw_meat and rule.get("cooks_through") and not any(each.has_raw_meat for each in later)
    )
