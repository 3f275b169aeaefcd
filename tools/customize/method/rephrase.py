"""Changing one part of an action's words: its time, its heat, its place or its sign of doneness."""

import re
from itertools import chain
from typing import Any

from tools.base.data import load_toml
from tools.customize.method.actions import WORDS, Action, is_raw_meat
from tools.customize.method.draft import worded
from tools.measure.temperatures import readings, span_of
from tools.recipe.amounts import splice
from tools.recipe.recipe import Recipe
from tools.recipe.timing import durations_in

_BEFORE_TIME = re.compile(
    r"(?:(?:at least|about|around|approximately|roughly|up to|another|a further|an additional) )*$", re.I
)
_AFTER_TIME = re.compile(
    r"(?: to \d\S* hours)?(?:,? (?:or|and) (?:up to |preferably |ideally )?(?:overnight|longer|\d+ (?:hours|days)))*"
    r"(?:,? (?:preferably|ideally) overnight)?",
    re.I,
)
_PLACES = re.compile(
    r",? (?:(?:in|into|on|under) (?:the|an?) (?:[\w-]+,? ){0,3}?(?:oven|grill|broiler|barbecue|rack|grate|"
    r"stone|skillet|pan|pot|saucepan|wok|griddle)|"
    r"in (?:the )?preheated \w+|on the \w+ (?:rack|shelf)|(?:over|on) (?:the )?(?:\w+ )?(?:coals|flame))\b",
    re.I,
)


def with_time(action: Action, time: str) -> str:
    """The clause with another time, or with one where it had none."""
    text = action.text
    if not action.time:
        head, cue = split_cue(text)
        return f"{head} for {time}{', ' + cue if cue else ''}"
    start, end = action.time.start - action.start, action.time.end - action.start
    before, after = _BEFORE_TIME.search(text, 0, start), _AFTER_TIME.match(text, end)
    is_night = text[start:end].lower() == "overnight"
    return splice(
        text, [(before.start() if before else start, after.end() if after else end, "for " * is_night + time)]
    )


def split_cue(text: str) -> tuple[str, str]:
    found = re.search(r",? (?:or )?(?:just )?(?=until )", text)
    return (text[: found.start()], text[found.end() :]) if found else (text, "")


def with_heat(text: str, heat: str) -> str:
    """`heat` is such as "over medium heat" or "in the air fryer"."""
    if old := WORDS["{heat_level}"].search(text):
        return splice(text, [(*old.span(), heat)])
    place = re.search(r" for (?:about |another )?[\d¼-¾]|,? until |, \w+ing\b|,? about \d|$", text)
    at = place.start() if place else len(text)
    return f"{text[:at]} {heat}{text[at:]}"


def without_place(text: str) -> str:
    """Without the pan, the oven, and how hot they are."""
    head, cue = split_cue(text)
    settings = [span_of(head, group) for group in readings(head) if group[0].celsius > 90]
    head = splice(head, [(start, end, "\0") for start, end in settings])
    head = re.sub(r" (?:at|to) \0", "", _PLACES.sub("", head))
    head = " ".join(WORDS["{heat_level}"].sub("", head).replace("\0", "").split()).replace(" ,", ",")
    return head + text[len(split_cue(text)[0]) :] if cue else head


def with_verb(text: str, old: str, new: str) -> str:
    return re.sub(rf"\b{old.replace('saute', 'saut[eé]')}(?!\w)", new, text, count=1, flags=re.I)


def detail_for(action: Action) -> dict[str, Any]:
    """Its entry in the data. A step far quicker or slower than an entry expects is doing something else."""
    entries = (load_toml(__file__, name)["actions"] for name in ("techniques.toml", "detail.toml"))
    for rule in filter(action.matches, chain(*entries)):
        usual = durations_in(rule.get("time", ""))
        if not (usual and action.time) or usual[0].least / 3 <= action.time.most <= usual[0].most * 3:
            return dict(rule)
    return {}


def sharpened(recipe: Recipe, action: Action, text: str) -> str:
    """With a real sign in place of "until done", since a new time is only an estimate."""
    cue = detail_for(action).get("cue")
    return WORDS["{vague}(?! through)"].sub(f"until {worded(recipe, cue)}", text) if cue else text


def doneness(recipe: Recipe, action: Action, *, whole_pot: bool = False) -> str:
    """How to tell that its raw meat or fish is cooked; nothing if there is none."""
    foods = [food for food in (action.in_use if whole_pot else action.foods) if is_raw_meat(food)]
    for rule in load_toml(__file__, "doneness.toml")["meat"]:
        if any(food.group in rule.get("groups", ()) or food.is_a(*rule.get("kinds", ())) for food in foods):
            return worded(recipe, rule["cue"])
    return ""


def with_doneness(text: str, cue: str) -> str:
    """An estimated time must not be all that says meat is cooked."""
    if not cue or re.search(
        r"until .*(?:°|degrees|falls? apart|falling|shreds?|opaque|cooked through|flakes)", text
    ):
        return text
    return f"{text} and {cue}" if "until " in text else f"{text}, until {cue}"
