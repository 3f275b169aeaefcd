"""Temperatures in another scale: ovens by their usual marks, everything else exactly."""

import math
import re
from typing import Literal

from tools.base.data import load_toml
from tools.recipe.amounts import splice
from tools.recipe.step_words import sentence_at
from tools.recipe.timing import Temperature, temperatures_in

Dial = Literal["C", "F", "fan", "gas"]
_DATA = load_toml(__file__, "temperatures.toml")
_FAN_DROP = {"C": 20, "F": 25}
_PAIRED = re.compile(r"\.? ?(?:[(/]|, |or ) ?")
_PROBED = re.compile(
    r"\b(?:reach\w*|reads?|regist\w+|internal|thermometer|past|at least|inside|stage|syrup|caramel)\b", re.I
)
_OVEN = re.compile(r"\b(?:oven|bake|baking|roast|roasting|preheat)\b", re.I)
_GAS = re.compile(r"\bgas(?: mark)? ?(\d)\b", re.I)


def converted_degrees(degrees: int, scale: str, *, exactly: bool) -> int:
    """From `scale` to the other one."""
    own, other = (0, 1) if scale == "C" else (1, 0)
    true = degrees * 1.8 + 32 if scale == "C" else (degrees - 32) / 1.8
    for row in _DATA["doneness" if exactly else "marks"]:
        if row[own] == degrees:
            return int(row[other])
    if not exactly:
        return 5 * round(true / 5)
    # Rounding down could take meat below the figure that the writer chose.
    is_doneness = 50 <= (degrees if scale == "C" else true) < 90
    return math.ceil(round(true, 6)) if is_doneness else round(true)


def gas_mark(celsius: float) -> str:
    return str(min(_DATA["marks"], key=lambda row: abs(row[0] - celsius))[2])


def is_setting(text: str, found: Temperature) -> bool:
    """Whether it is set on a dial, and not read from a thermometer in the food."""
    before = text[sentence_at(text, found.start)[0] : found.start]
    if re.match(r"\.? oven", text[found.end :]):
        return True
    if found.celsius < 100:
        return bool(re.search(r"\boven (?:\w+ )?(?:to|at) $|\bbake at $", before, re.I))
    return found.celsius > 155 or bool(_OVEN.search(before) and not _PROBED.search(before[-30:]))


def readings(text: str) -> list[list[Temperature]]:
    """The temperatures, with "180°C (350°F)" as one."""
    groups: list[list[Temperature]] = []
    for found in temperatures_in(text):
        last = groups[-1][-1] if groups else None
        if (
            last
            and last.scale != found.scale
            and abs(last.celsius - found.celsius) < 12
            and _PAIRED.fullmatch(text, last.end, found.start)
        ):
            groups[-1].append(found)
        else:
            groups.append([found])
    return groups


def span_of(text: str, group: list[Temperature]) -> tuple[int, int]:
    start, end = group[0].start, group[-1].end
    if re.match(r"\. [a-z]", text[end:]):
        return start, end + 1
    return start, end + ("(" in text[start:end] and text.startswith(")", end))


def _written(low: int, high: int, scale: str) -> str:
    return f"{'–'.join(map(str, dict.fromkeys((low, high))))}°{scale}"


def in_scale(text: str, group: list[Temperature], scale: str) -> str:
    """The writer's own figure, unless it would cook the food less: "165°F (70°C)"."""
    found, exactly = group[0], not is_setting(text, group[0])
    low, high = (converted_degrees(end, found.scale, exactly=exactly) for end in (found.low, found.high))
    own = next((each for each in group if each.scale == scale), None)
    if own and not (exactly and found.celsius < 75 and own.low < low):
        return _written(own.low, own.high, scale)
    return _written(low, high, scale)


def with_temperatures(text: str, dial: Dial) -> str:
    groups = readings(text)
    if dial == "C" or dial == "F":
        if not groups:
            return _GAS.sub(lambda mark: _from_gas(mark, dial), text)
        changes = [(*span_of(text, g), in_scale(text, g, dial)) for g in groups if g[0].scale != dial]
        return splice(text, changes)
    if re.search(r"\bgas\b" if dial == "gas" else r"\b(?:fan|convection)\b", text, re.I):
        return text
    changes = []
    for group in groups:
        (start, end), found = span_of(text, group), group[0]
        sentence = text[slice(*sentence_at(text, start))]
        is_oven = _OVEN.search(re.sub(r"(?i)dutch oven", "", sentence)) and is_setting(text, found)
        if not is_oven or re.match(r" ?(?:fan|convection)", text[end:]):
            continue
        drop = _FAN_DROP[found.scale]
        fan = f"{_written(found.low - drop, found.high - drop, found.scale)} fan"
        setting = fan if dial == "fan" else f"gas mark {gas_mark(found.celsius)}"
        if text.startswith(" (", end):
            changes.append((end + 2, end + 2, f"{setting}, "))
        elif text[end - 1] == ")":
            changes.append((end - 1, end - 1, f", {setting}"))
        else:
            changes.append((end, end, f" ({setting})"))
    return splice(text, changes)


def _from_gas(mark: re.Match[str], scale: str) -> str:
    row = next((row for row in _DATA["marks"] if row[2] == mark[1]), None)
    return f"{row[scale == 'F']}°{scale} ({mark[0]})" if row else mark[0]
