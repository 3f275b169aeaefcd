"""An exact amount, and the way to write it that a cook can measure."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from tools.recipe.numbers import as_decimal, as_fraction, nearest
from tools.recipe.units import LADDERS, UNITS, Unit

# How far a written amount may be from the exact one before a second, smaller unit is added.
_CLOSE = Fraction(2, 100)
# And how far before finer marks are used, or the word "scant".
_NEAR = Fraction(5, 100)
# "23 tbsp" is exact, and no way to measure.
_MOST_OF_A_SMALLER_UNIT = {"tbsp": 8, "tsp": 5, "oz": 32}


@dataclass(frozen=True)
class Quantity:
    """A number or a range, of a unit or of pieces."""

    low: Fraction
    high: Fraction | None = None
    unit: Unit | None = None

    def __mul__(self, factor: Fraction) -> "Quantity":
        return replace(self, low=self.low * factor, high=self.high and self.high * factor)

    @property
    def most(self) -> Fraction:
        return self.high or self.low

    @property
    def size(self) -> Fraction:
        """The middle of the range, in grams, millilitres, millimetres or pieces."""
        return (self.low + self.most) / 2 * (self.unit.size if self.unit else 1)

    def to(self, unit: Unit) -> "Quantity":
        """The same amount in another unit of the same kind."""
        return replace(self * ((self.unit or unit).size / unit.size), unit=unit)

    def __str__(self) -> str:
        return self.written()

    def written(self, like: str = "", gap: str = " ") -> str:
        """`like` and `gap` keep the writer's spelling of the unit and the space before it."""
        if self.unit is None:
            ends = (as_fraction(_countable(end)) for end in (self.low, self.most))
            return "–".join(dict.fromkeys(ends))
        lows, highs = _measures(self.low, self.unit), _measures(self.most, self.unit)
        if lows == highs:
            word = " " if self.unit.kind == "mass" else " plus "
            return _hedge(lows, self.size) + word.join(part.written(like, gap) for part in lows)
        if len(lows) == len(highs) == 1 and lows[0].unit != highs[0].unit:
            return f"{lows[0].written(like, gap)}–{highs[0].written(like, gap)}"
        # A range is no place for "plus": both ends take the one unit that suits the lower.
        unit = lows[0].unit if _single(self.low * self.unit.size, lows[0].unit).is_near else lows[-1].unit
        low, high = (_single(end * self.unit.size, unit) for end in (self.low, self.most))
        return f"{low.number}–" * (low.value != high.value) + high.written(like, gap)


def are_comparable(one: Quantity, other: Quantity) -> bool:
    """Both are counts, or both measure the same kind of thing."""
    return (one.unit and one.unit.kind) == (other.unit and other.unit.kind)


class _Measure(NamedTuple):
    value: Fraction
    unit: Unit
    is_near: bool = True

    @property
    def number(self) -> str:
        return as_decimal(self.value) if self.unit.system == "metric" else as_fraction(self.value)

    def written(self, like: str, gap: str) -> str:
        spelled = self.unit.spelled(many=self.value > 1 and gap != "-", like=like)
        keeps_gap = self.unit.system == "metric" or gap.strip(" -") or spelled[:2].lower() == like[:2].lower()
        return self.number + (gap if keeps_gap else " ") + spelled


def _hedge(parts: list[_Measure], size: Fraction) -> str:
    """No spoon measures a sixth of a teaspoon, so say on which side of an eighth it lies."""
    if parts[0].is_near or parts[0].unit.kind != "volume":
        return ""
    return "scant " if parts[0].value * parts[0].unit.size > size else "generous "


def _countable(value: Fraction) -> Fraction:
    if 0 < value < Fraction(1, 6):
        return Fraction(1, round(1 / value))
    count = nearest(value, (2, 3, 4) if value < 12 else ())
    return count if value >= 1 and _is_within(_NEAR, count, value) else nearest(value, (2, 3, 4, 6, 8))


def _is_within(share: Fraction, written: Fraction, true: Fraction) -> bool:
    return abs(written - true) <= true * share


def _single(size: Fraction, unit: Unit) -> _Measure:
    """The amount in one unit, on its usual marks or, where those are too coarse, on finer ones."""
    value = size / unit.size
    if unit.system == "metric":
        return _Measure(_metric(value, unit), unit)
    count = nearest(value, unit.denominators)
    if 0 < value < Fraction(1, 8):
        count = Fraction(1, 2 ** round(-math.log2(value)))
    elif not _is_within(_NEAR, count, value):
        count = nearest(value, (*unit.denominators, 3, 4, 8, 6 if unit.kind == "mass" and value < 1 else 1))
    return _Measure(count, unit, _is_within(_NEAR, count, value))


def _metric(value: Fraction, unit: Unit) -> Fraction:
    if value.denominator == 1 or (value < 10 and (value * 100).denominator == 1):
        return value
    if value >= 100:
        return Fraction(5 * round(value / 5))
    if value >= 10:
        return nearest(value, (2,) if value.denominator == 2 and value < 50 else ())
    if value >= 1:
        return nearest(value, (100 if unit.size >= 100 else 10,))
    return nearest(value, (100 if value >= Fraction(1, 10) else 10_000,))


def _measures(value: Fraction, unit: Unit) -> list[_Measure]:
    """One measure, or a large one and a small one, that add up to the amount."""
    size = value * unit.size
    ladder = next((rungs for rungs in LADDERS if unit in dict(rungs)), None)
    if ladder is None:
        # Pints and decilitres stay while they come out even.
        marks = (4, 10) if unit.system == "metric" else unit.denominators
        if unit.kind != "volume" or nearest(value, marks) == value or (unit.name == "fl oz" and value >= 1):
            return [_single(size, unit)]
        base = UNITS["ml" if unit.system == "metric" else "cup"]
        return _measures(size / base.size, base)
    # An amount moves up to a larger unit only from one whole of it; "½ lb" needs no ounces.
    usable = [
        rung
        for rung, least in ladder
        if size >= rung.size * (1 if rung.size > unit.size else 0 if rung == unit == UNITS["lb"] else least)
    ]
    if unit.system == "metric":
        neat = (rung for rung in usable if rung == unit or (size / rung.size * 100).denominator == 1)
        return [_single(size, next(neat, usable[-1]))]
    return _customary(size, unit, usable)


def _customary(size: Fraction, unit: Unit, usable: list[Unit]) -> list[_Measure]:
    for rung in usable:
        count = size / rung.size
        fits = nearest(count, rung.denominators)
        is_even = fits == count or (rung.size <= unit.size and _is_within(_CLOSE, fits, count))
        if is_even and (rung == usable[0] or count <= _MOST_OF_A_SMALLER_UNIT.get(rung.name, 0)):
            return [_Measure(fits, rung)]
    if len(usable) == 1 or (size < usable[0].size and usable[0].kind == "mass"):
        return [_single(size, usable[-1])]
    large, small = usable[:2]
    step = Fraction(1, 4) if large.name == "cup" else Fraction(1)
    whole = size / large.size // step * step
    rest = nearest((size - whole * large.size) / small.size, () if whole >= 4 else small.denominators)
    if rest * small.size == step * large.size:
        return [_Measure(whole + step, large)]
    return [_Measure(count, rung) for count, rung in ((whole, large), (rest, small)) if count]
