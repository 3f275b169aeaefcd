"""The time at which the cook wants to eat."""

import re
from datetime import time
from typing import NamedTuple

from tools.base.errors import BadInput

_HOURS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_PAST = {"half past": 30, "half": 30, "quarter past": 15, "quarter after": 15, "quarter to": -15}
_MINUTES = {"thirty": 30, "fifteen": 15, "forty five": 45}
_NAMED_HOURS = {
    **{word: hour for hour, word in enumerate(_HOURS, 1)},
    "noon": 12,
    "midday": 12,
    "midnight": 0,
}
_CLOCK = re.compile(
    r"(?:\b(?P<lead>at|by|around|before) |(?P<sign>@) ?)?(?:about |a )?"
    rf"(?:(?P<past>{'|'.join(_PAST)}) )?(?<![\w.:/-])(?P<hour>\d\d?|{'|'.join(_NAMED_HOURS)})"
    rf"(?:[:.h](?P<minute>\d\d)|[ -](?P<words>{'|'.join(_MINUTES)}))?"
    r"(?: ?(?P<half>[ap])\.?m\b\.?|(?P<mark> o.?clock|-?ish)\b|\b)"
    r"(?![:./]\d| ?(?:°|degrees|%|-?(?:min|hour|hr|h\b|day|week|month|year|step|g\b|kg|cup)"
    r"| ?(?:people|person|guest|serving|portion|of us|adult|kid|part(?:y|ies)|times|different)))"
)
_MORNING = re.compile(r"\b(?:breakfast|brunch|morning)\b")
_EVENING = re.compile(r"\b(?:dinner|supper|tonight|evening|afternoon)\b")
_DAY = 24 * 60


class Serving(NamedTuple):
    at: time
    is_12_hour: bool = False

    def earlier(self, minutes: int) -> tuple[str, str]:
        """The time on the clock, and the day where it is not the same."""
        days, minute = divmod(self.at.hour * 60 + self.at.minute - minutes, _DAY)
        hour, minute = divmod(minute, 60)
        shown = (
            f"{(hour - 1) % 12 + 1}:{minute:02} {'ap'[hour >= 12]}m"
            if self.is_12_hour
            else f"{hour:02}:{minute:02}"
        )
        return shown, "" if not days else "the day before" if days == -1 else f"{-days} days before"


def serving_in(text: str) -> Serving | None:
    """ "Dinner at 7" is in the evening and "breakfast at 7" is not; "dinner for 7" is no time at all."""
    text = text.strip().lower()
    for found in reversed(list(_CLOCK.finditer(text))):
        word = found["hour"]
        is_clock = any(found[name] for name in ("lead", "sign", "past", "minute", "words", "half", "mark"))
        hour = int(word) if word.isdigit() else _NAMED_HOURS[word]
        minute = int(found["minute"] or 0) + _MINUTES.get(found["words"], 0)
        if (
            not (is_clock or found[0] == text or word.startswith(("noon", "mid")))
            or hour > (12 if found["half"] else 24)
            or minute > 59
        ):
            continue
        is_12_hour = bool(found["half"]) or not (hour > 12 or word.startswith("0"))
        if found["half"]:
            hour = hour % 12 + 12 * (found["half"] == "p")
        elif (
            is_12_hour
            and 0 < hour < 12
            and not _MORNING.search(text)
            and (hour < 11 or _EVENING.search(text))
        ):
            hour += 12
        minute += hour * 60 + _PAST.get(found["past"], 0)
        return Serving(time(*divmod(minute % _DAY, 60)), is_12_hour)
    return None


def as_serving(at: str | time) -> Serving:
    if serving := Serving(at) if isinstance(at, time) else serving_in(at):
        return serving
    raise BadInput('That is not a time of day; give one such as "19:00", "7pm" or "dinner at 7".')
