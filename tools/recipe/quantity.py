"""An exact amount, and the way to write it that a cook can measure."""

from dataclasses import dataclass, replace
from fractions import Fraction

from tools.recipe.numbers import as_decimal, as_fraction, nearest
from tools.recipe.units import LADDERS, UNITS, Unit

# How far a written amount may be from the exact one before a second, smaller unit is added.
_TOLERANCE = Fraction(2, 100)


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
            return word.join(_number(*part) + _unit(*part, like, gap) for part in lows)
        unit = lows[0][1] if len(lows) == len(highs) == 1 else lows[-1][1]
        if highs[0][1] != unit and len(highs) == 1 and unit.system != "metric":
            return "–".join(_number(*part) + _unit(*part, like, gap) for part in (lows[0], highs[0]))
        low, high = (_rounded(end * self.unit.size / unit.size, unit) for end in (self.low, self.most))
        return f"{_number(low, unit)}–{_number(high, unit)}{_unit(high, unit, like, gap)}"


def _number(value: Fraction, unit: Unit) -> str:
    return as_decimal(value) if unit.system == "metric" else as_fraction(value)


def _unit(value: Fraction, unit: Unit, like: str, gap: str) -> str:
    spelled = unit.spelled(many=value > 1 and gap != "-", like=like)
    return (gap if unit.system == "metric" or spelled.startswith(like.lower()[:2]) else " ") + spelled


def _countable(value: Fraction) -> Fraction:
    denominators = (2, 3, 4, 8) if value < 1 else (2, 3, 4) if value < 4 else (2,) if value < 12 else ()
    return nearest(value, denominators) or Fraction(1, round(1 / value) if value else 1) * bool(value)


def _rounded(value: Fraction, unit: Unit) -> Fraction:
    if unit.system != "metric":
        return nearest(value, (*unit.denominators, 8) if value < 1 else unit.denominators) or _countable(
            value
        )
    if value.denominator == 1 or (value < 10 and (value * 100).denominator == 1):
        return value
    if value >= 100:
        return Fraction(5 * round(value / 5))
    if value >= 10:
        return nearest(value, (2,) if value.denominator == 2 and value < 50 else ())
    return nearest(value, (10 if value >= 1 and unit.size <= 1 else 100,)) or nearest(value, (10_000,))


def _measures(value: Fraction, unit: Unit) -> list[tuple[Fraction, Unit]]:
    """One measure, or a large one and a small one, that add up to the amount."""
    size = value * unit.size
    rungs = next((rungs for rungs in LADDERS if unit in dict(rungs)), None)
    if rungs is None:
        if unit.kind != "volume" or unit.system == "metric" or _is_close(_rounded(value, unit), value):
            return [(_rounded(value, unit), unit)]
        return _measures(size / UNITS["cup"].size, UNITS["cup"])
    # An amount moves up to a larger unit only from one whole of it, and down only when it is awkward.
    usable = [
        rung
        for rung, least in rungs
        if size >= rung.size * (1 if rung.size > unit.size else 0 if rung == unit == UNITS["lb"] else least)
    ]
    if unit.system == "metric":
        neat = [rung for rung in usable if rung == unit or (size / rung.size * 100).denominator == 1]
        rung = (neat or usable)[0 if neat else -1]
        return [(_rounded(size / rung.size, rung), rung)]
    for rung in usable:
        count = size / rung.size
        fits = nearest(count, rung.denominators)
        # "23 tbsp" is exact, and no way to measure.
        countable = rung == usable[0] or rung.kind == "mass" or count <= (8 if rung.name == "tbsp" else 5)
        if countable and (fits == count or (rung.size <= unit.size and _is_close(fits, count))):
            return [(fits, rung)]
    large = usable[0]
    if len(usable) == 1 or unit == rungs[-1][0] == UNITS["oz"] or size < large.size / 4:
        return [(_rounded(size / usable[-1].size, usable[-1]), usable[-1])]
    small, count = usable[1], size / large.size
    whole = Fraction(int(count * 4), 4) if large.name == "cup" else Fraction(int(count))
    rest = nearest((count - whole) * large.size / small.size, small.denominators)
    if rest * small.size == large.size * (Fraction(1, 4) if large.name == "cup" else 1):
        return [(whole + rest * small.size / large.size, large)]
    return [part for part in ((whole, large), (rest, small)) if part[0]]


def _is_close(written: Fraction, true: Fraction) -> bool:
    return abs(written - true) <= true * _TOLERANCE
