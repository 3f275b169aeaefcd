"""Writing a converted amount so that it can be measured."""

from collections.abc import Iterator
from fractions import Fraction

from tools.recipe.numbers import as_decimal, as_fraction, nearest
from tools.recipe.units import UNITS, Unit

Parts = tuple[tuple[Fraction, Unit], ...]
_METRIC_STEPS = [Fraction(step) for step in ("100", "50", "25", "10", "5", "1", "0.5", "0.1", "0.01")]
_METRIC_TOLERANCE = Fraction(25, 1000)
_US_TOLERANCE = Fraction(65, 1000)
# Up to here, in grams or millilitres, close rounding gives amounts such as 6½ tsp.
_FEW_SPOONS = 35


def written(
    low: Fraction, high: Fraction, measure: str, *, before_noun: bool = False, closely: bool = False
) -> str:
    """A range of grams or millilitres in `measure`: g, ml, oz, fl oz, cup or quart."""
    tolerance = _METRIC_TOLERANCE if closely and high > _FEW_SPOONS else _US_TOLERANCE
    lows, highs = (_parts(end, measure, tolerance, single=low != high) for end in (low, high))
    if lows == highs:
        return (" " if measure == "oz" else " plus ").join(_part(*part, before_noun) for part in lows)
    first, last = _part(*lows[0], before_noun), _part(*highs[0], before_noun)
    return f"{_number(*lows[0])}–{last}" if lows[0][1] == highs[0][1] else f"{first} to {last}"


def _number(count: Fraction, unit: Unit) -> str:
    return as_decimal(count) if unit.system == "metric" else as_fraction(count)


def _part(count: Fraction, unit: Unit, before_noun: bool) -> str:
    name = unit.spelled(many=count > 1 and not before_noun, like="litre" if unit.name == "l" else "")
    return f"{_number(count, unit)}{'-' if before_noun and len(name) > 2 and ' ' not in name else ' '}{name}"


def _parts(size: Fraction, measure: str, us_tolerance: Fraction, *, single: bool) -> Parts:
    if measure in ("g", "ml"):
        rounded = (step * round(size / step) for step in _METRIC_STEPS)
        size = next((each for each in rounded if abs(each - size) <= size * _METRIC_TOLERANCE), size)
        unit = UNITS[measure if size < 1000 else {"g": "kg", "ml": "l"}[measure]]
        return ((size / unit.size, unit),)

    def error(parts: Parts) -> Fraction:
        return abs(sum(count * unit.size for count, unit in parts) - size) / size

    options = [
        parts
        for parts in _us_options(size, measure)
        if all(count for count, _ in parts) and not (single and len(parts) > 1)
    ]
    smallest = UNITS["oz" if measure == "oz" else "tsp"]
    options = options or [((Fraction(1, round(smallest.size / size)), smallest),)]
    return next((parts for parts in options if error(parts) <= us_tolerance), min(options, key=error))


def _us_options(size: Fraction, measure: str) -> Iterator[Parts]:
    """Ways to write it, the easiest to measure first."""

    def count(amount: Fraction, name: str, *denominators: int) -> tuple[Fraction, Unit]:
        return nearest(amount / UNITS[name].size, denominators), UNITS[name]

    pound, cup, spoon = (UNITS[name].size for name in ("lb", "cup", "tbsp"))
    if measure == "oz":
        if size > pound * Fraction(31, 32):
            yield (count(size, "lb", 4),)
            yield (Fraction(size // pound), UNITS["lb"]), count(size % pound, "oz")
        yield from ((count(size, "oz", denominator),) for denominator in (1, 2, 4))
        if size < pound / 10:
            yield (count(size, "oz", 8),)
        return
    if measure != "cup":
        yield from ((count(size, measure, denominator),) for denominator in (1, 2, 4))
    if size > cup * Fraction(23, 100):
        yield (count(size, "cup", *((2, 3, 4) if size < 6 * cup else (2,))),)
        if size > cup / 2:
            yield (Fraction(size // (cup / 4), 4), UNITS["cup"]), count(size % (cup / 4), "tbsp")
    if size > spoon * Fraction(9, 10):
        yield (count(size, "tbsp", 2),)
    if size < 3 * spoon:
        yield from ((count(size, "tsp", denominator),) for denominator in (2, 4, 8))
