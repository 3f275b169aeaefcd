"""Lengths such as "2-inch" and "23 x 33 cm", and writing them in the other system."""

import re
from fractions import Fraction
from typing import Literal, NamedTuple

from tools.base.data import load_toml
from tools.recipe.amounts import splice
from tools.recipe.numbers import DIGITS, as_decimal, as_fraction, nearest, parse_number
from tools.recipe.units import UNITS

Ruler = Literal["cm", "inch"]
_USUAL = [(Fraction(inch), Fraction(mm)) for inch, mm in load_toml(__file__, "measures.toml")["lengths"]]
_UNIT = (
    r"""(?:inch(?:es)?\b|in\.(?= ?[a-z)x×])|(?<=\d)in\b|in(?= (?:round|square|pan|tin|cake|dish|loaf)\b)|["”″]|"""
    r"""[cm]m\b|(?:centi|milli)met(?:er|re)s?\b)"""
)
BY = r"-? ?(?:[x×*]|by)[ -]?"
LENGTH = rf"(?<![\w.,/]){DIGITS}(?:(?:[ -]?{_UNIT})?(?:{BY}| ?[-–] ?|-? to ){DIGITS}){{0,2}}[ -]?{_UNIT}"
_STANDS_ALONE = re.compile(
    r"[.,;)]|$| (?:thick|long|wide|deep|high|tall|apart|across|of|from|up|in|on|at|and|or|to|between|"
    r"above|below|over|around|"
    r"beyond|by|with|larger|bigger|smaller|short|away|each|all|under|per)\b"
)


class Length(NamedTuple):
    millimetres: tuple[Fraction, ...]
    ruler: Ruler
    is_range: bool
    start: int
    end: int


def lengths_in(text: str) -> list[Length]:
    lengths = []
    for found in re.finditer(LENGTH, text, re.I):
        said = found[0].lower()
        # A closing quotation mark is no inch.
        if said[-1] in '"”' and re.search(r'(?:^|\s)["“][^"”]*$', text[: found.start()]):
            continue
        numbers = list(re.finditer(DIGITS, said))
        sizes = []
        for number in numbers:
            unit = re.findall(_UNIT, said[number.start() :]) or ["in"]
            name = {"c": "cm", "m": "mm"}.get(unit[0][0], "inch")
            sizes.append(parse_number(number[0], thousands=False) * UNITS[name].size)
        is_range = len(numbers) > 1 and not re.search(r"[x×*]|by", said)
        if all(sizes):
            lengths.append(Length(tuple(sizes), "inch" if name == "inch" else "cm", is_range, *found.span()))
    return lengths


def _inches(millimetres: Fraction) -> Fraction:
    if usual := next((inch for inch, mm in _USUAL if mm == millimetres), None):
        return usual
    inches = millimetres / UNITS["inch"].size
    if inches > 4 and abs(round(inches) - inches) < Fraction(3, 10):
        return Fraction(round(inches))
    return nearest(inches, (8,) if inches < 1 else (4,) if inches < 2 else (2,)) or Fraction(1, 16)


def _millimetres(true: Fraction) -> Fraction:
    if usual := next((mm for inch, mm in _USUAL if inch * UNITS["inch"].size == true), None):
        return usual
    step = 1 if true < 20 else 5 if true < 70 else 10
    return Fraction(max(1, step * round(true / step)))


def written_length(length: Length, ruler: Ruler, *, before_noun: bool = True) -> str:
    same = ruler == length.ruler
    if ruler == "inch":
        inches = [size / UNITS["inch"].size if same else _inches(size) for size in length.millimetres]
        unit = "-inch" if before_noun else " inches" if max(inches) > 1 else " inch"
        return ("–" if length.is_range else "x").join(map(as_fraction, inches)) + unit
    sizes = [size if same else _millimetres(size) for size in length.millimetres]
    per, unit = (10, " cm") if max(sizes) >= 10 else (1, " mm")
    return ("–" if length.is_range else " × ").join(as_decimal(size / per) for size in sizes) + unit


def with_lengths(text: str, ruler: Ruler) -> str:
    changes, lengths = [], lengths_in(text)
    while lengths:
        length = lengths.pop(0)
        twin = lengths[0] if lengths and lengths[0].ruler != length.ruler else None
        if twin and (between := re.fullmatch(r" ?([(/]) ?(?:about )?", text[length.end : twin.start])):
            lengths.pop(0)
            if twin.ruler == ruler:
                closing = between[1] == "(" and text.startswith(")", twin.end)
                rest = " (" * (between[1] == "(" and not closing)
                changes.append((length.start, twin.end + closing, text[twin.start : twin.end] + rest))
        elif length.ruler != ruler:
            has_article = bool(re.search(r"\ban? $", text[: length.start]))
            before_noun = has_article or not _STANDS_ALONE.match(text, length.end)
            new = written_length(length, ruler, before_noun=before_noun)
            changes.append((length.start, length.end, beside_count(text, length.start, new)))
    return with_articles(splice(text, changes)) if changes else text


def beside_count(text: str, start: int, size: str) -> str:
    """ "1 800 g can" would read as one number."""
    return f"({size})" if re.search(r"[\d¼-¾] $", text[:start]) else size


def with_articles(text: str) -> str:
    """ "An 8-inch pan", but "a 20 cm pan"."""
    return re.sub(
        r"\b([Aa])n? (?=(8|1[18](?!\d))|[\d¼-¾⅐-⅞])", lambda found: f"{found[1]}{'n' * bool(found[2])} ", text
    )
