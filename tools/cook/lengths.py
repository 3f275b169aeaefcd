"""Lengths of time as steps and cooks word them."""

import re
from collections.abc import Iterator

from tools.cook.lexicon import WORDS
from tools.recipe.numbers import NUMBER, parse_number
from tools.recipe.timing import Duration, durations_in

_OVERNIGHT = re.compile(r"\bover[ -]?night\b", re.I)
_PART_OF_AN_HOUR = re.compile(
    r"\b(?:(?P<three>three[ -])|an? )?(?:(?P<half>half)|quarters?)(?: of)?(?: an)?[ -]hour\b", re.I
)
_AND_A_HALF = re.compile(rf"\b(?P<whole>{NUMBER}) (?P<unit>hour|minute)s? and a half\b", re.I)
_FURTHER = re.compile(
    rf"(?<![\w.,/])(?P<number>{NUMBER}(?:(?: ?[-–] ?| to | or ){NUMBER})?) (?:additional|further|extra) "
    r"(?P<unit>seconds?|minutes?|hours?)\b",
    re.I,
)
_BETWEEN = re.compile(rf"\bbetween ({NUMBER}) and ({NUMBER} (?:second|minute|hour)s)\b", re.I)
_ADDED = re.compile(r",? ?(?:and )?")


def lengths_in(text: str) -> list[Duration]:
    """In order. "2 minutes 30 seconds" is one."""
    worded = list(_worded(text))
    plain = [
        each
        for each in durations_in(text)
        if all(each.end <= other.start or other.end <= each.start for other in worded)
    ]
    lengths: list[Duration] = []
    for each in sorted((*worded, *plain), key=lambda each: each.start):
        last = lengths[-1] if lengths else None
        if last and each.most < 1 <= last.least and _ADDED.fullmatch(text, last.end, each.start):
            lengths[-1] = Duration(last.least + each.least, last.most + each.most, last.start, each.end)
        else:
            lengths.append(each)
    return lengths


def _worded(text: str) -> Iterator[Duration]:
    def lasting(minutes: float, found: re.Match[str]) -> Duration:
        return Duration(minutes, minutes, *found.span())

    for found in _OVERNIGHT.finditer(text):
        yield lasting(WORDS["overnight_hours"] * 60, found)
    for found in _PART_OF_AN_HOUR.finditer(text):
        if not text.endswith(("and ", "and a "), 0, found.start()):
            yield lasting(30 if found["half"] else 45 if found["three"] else 15, found)
    for found in _AND_A_HALF.finditer(text):
        per_unit = 60 if found["unit"].lower() == "hour" else 1
        yield lasting((float(parse_number(found["whole"])) + 0.5) * per_unit, found)
    for found in _FURTHER.finditer(text):
        for each in durations_in(f"{found['number']} {found['unit']}"):
            yield each._replace(start=found.start(), end=found.end())
    for found in _BETWEEN.finditer(text):
        for each in durations_in(f"{found[1]} to {found[2]}"):
            yield each._replace(start=found.start(), end=found.end())
