"""Times and temperatures in recipe text. Neither is ever multiplied."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from tools.recipe.numbers import DIGITS, NUMBER, parse_number

_MINUTES_IN = {"s": 1 / 60, "m": 1, "h": 60, "d": 24 * 60, "w": 7 * 24 * 60}
_DURATION = re.compile(
    rf"(?<![\w.,/])(?P<low>{NUMBER})(?:(?: ?[-–—] ?| (?:to|or) )(?P<high>{NUMBER}))?[ -]?(?:more )?"
    r"(?P<unit>sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|(?<![a-z])[hm]|days?|weeks?)(?![a-z])"
    rf"(?:(?<=[hrs]),? ?(?:and )?(?P<extra>{DIGITS}) ?m(?:in(?:ute)?s?)?\b)?",
    re.I,
)
_TEMPERATURE = re.compile(
    r"(?<![\w.])(?P<low>\d{2,4})(?:(?: ?[-–] ?| to )(?P<high>\d{2,3}))?"
    r"(?: ?(?:[°º˚]|degrees?) ?(?P<scale>C(?:elsius)?|F(?:ahrenheit)?)?(?![a-z])"
    r"|(?<=\d{3}) ?(?P<bare>(?-i:[CF]))\b)",
    re.I,
)


@dataclass(frozen=True)
class Times:
    """Minutes, where stated."""

    prep: int | None = None
    cook: int | None = None
    wait: int | None = None
    stated_total: int | None = None

    @property
    def total(self) -> int | None:
        return self.stated_total or sum(part or 0 for part in (self.prep, self.cook, self.wait)) or None


class Duration(NamedTuple):
    least: float
    most: float
    """Both in minutes."""
    start: int
    end: int


class Temperature(NamedTuple):
    low: int
    high: int
    scale: str
    """C or F."""
    start: int
    end: int

    @property
    def celsius(self) -> float:
        return self.high if self.scale == "C" else (self.high - 32) / 1.8


def durations_in(text: str) -> list[Duration]:
    durations = []
    for found in _DURATION.finditer(text):
        if found["low"].lower() == "a" and found["unit"].lower() == "second":
            continue
        per_unit = _MINUTES_IN[found["unit"][0].lower()]
        extra = float(parse_number(found["extra"])) if found["extra"] else 0
        least, most = (
            float(parse_number(number)) * per_unit + extra
            for number in (found["low"], found["high"] or found["low"])
        )
        durations.append(Duration(least, most, *found.span()))
    return durations


def temperatures_in(text: str) -> list[Temperature]:
    temperatures = []
    for found in _TEMPERATURE.finditer(text):
        low, high = int(found["low"]), int(found["high"] or found["low"])
        # No oven reaches 275°C and few recipes bake below 275°F; a lower bare number may be an angle.
        scale = (found["scale"] or found["bare"] or ("F" if high >= 275 else ""))[:1].upper()
        if scale:
            temperatures.append(Temperature(low, high, scale, *found.span()))
    return temperatures


def written_minutes(minutes: float) -> str:
    days, rest = divmod(round(minutes), 24 * 60)
    if days > 1 and not rest:
        return f"{days} days"
    hours, rest = divmod(round(minutes), 60)
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (rest, "min")) if count) or "0 min"
