"""Baking pans, as a step or a wish describes them."""

import math
import re
from dataclasses import dataclass
from typing import Any

from tools.base.data import load_toml
from tools.measure.lengths import BY, LENGTH, Length, lengths_in, written_length
from tools.recipe.numbers import DIGITS, parse_number
from tools.recipe.recipe import Recipe
from tools.recipe.units import UNITS, unit_named
from tools.recipe.words import any_of, plural, singular

PANS = load_toml(__file__, "pans.toml")
_SHAPE_OF = {word: name for name, shape in PANS["shapes"].items() for word in shape["words"]}
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_HOLDS = rf"(?P<holds>{DIGITS})[ -]?(?P<unit>quarts?|qt|lit(?:re|er)s?|l|lbs?|pounds?|kg|g)\b\.?"
_SIZE = (
    rf"(?:{LENGTH}(?: ?\({LENGTH}\)|/{LENGTH})?|{DIGITS}(?:{BY}{DIGITS}){{1,2}}|{_HOLDS}|(?P<holes>\d+)[ "
    r"-](?:hole|cup))"
)
_DESCRIBES = any_of([*_SHAPE_OF, *PANS["describing"]])
_PAN = re.compile(
    rf"(?<![\w.])(?:(?P<count>{any_of(_COUNTS)}|[1-4](?= (?:x \d\d ?cm|\(?\d(?!/)|{_DESCRIBES})))(?: x)? |"
    rf"(?:an?|the|my|your|each) )?(?:{_DESCRIBES},? )*"
    rf"(?:\(?(?P<size>{_SIZE})\)?)?(?:[ -]?{_DESCRIBES}\b,?)*(?: "
    rf"?\b(?P<noun>{any_of(form for noun in PANS['nouns'] for form in (noun, plural(noun)))})\b)?",
    re.I,
)


@dataclass(frozen=True)
class Pan:
    shape: str
    """A heading under `shapes` in pans.toml."""
    name: str
    """With its size and without an article: "20 cm round tin"."""
    area: float
    """Of one, in square centimetres."""
    depth: float
    count: int = 1
    is_sized: bool = True
    start: int = 0
    end: int = 0

    @property
    def volume(self) -> float:
        return self.area * self.depth * self.count

    @property
    def facts(self) -> dict[str, Any]:
        return dict(PANS["shapes"][self.shape])

    def __str__(self) -> str:
        if self.count == 1:
            return f"{'an' if re.match(r'8|1[18](?![0-9])|[aeiou]', self.name) else 'a'} {self.name}"
        first, _, noun = self.name.rpartition(" ")
        return (
            f"{_COUNTS[self.count - 1] if self.count <= len(_COUNTS) else self.count} {first} {plural(noun)}"
        )


def _sides(size: str) -> Length | None:
    if lengths := lengths_in(size):
        return lengths[0]
    if not re.search(BY, size):
        return None
    # "9x13" is in inches and "20x30" in centimetres.
    largest = max(parse_number(number) for number in re.findall(DIGITS, size))
    return next(iter(lengths_in(f"{size} {'inch' if largest <= 18 else 'cm'}")), None)


def _pan(found: re.Match[str]) -> Pan | None:
    said, sides = found[0].lower(), _sides(found["size"] or "")
    words = re.findall(rf"\b{any_of(_SHAPE_OF)}\b", said)
    shapes = {_SHAPE_OF[word.replace("-", " ")] for word in words}
    shape = next((name for name in PANS["shapes"] if name in shapes), "")
    is_oblong = bool(sides and len(sides.millimetres) > 1 and not sides.is_range)
    is_vessel = found["noun"] or (sides and (shape or is_oblong))
    if (
        not is_vessel
        or not (shape or found["size"])
        or (found["unit"] in ("g", "kg", "lb") and shape != "loaf")
    ):
        return None
    shape = shape or ("oblong" if is_oblong or found["holds"] else "muffin" if found["holes"] else "round")
    facts = PANS["shapes"][shape]
    area, depth = facts["area"], facts["depth"]
    if sides:
        centimetres = sorted((float(side) / 10 for side in sides.millimetres), reverse=True)
        is_round = facts.get("round") and (len(centimetres) == 1 or centimetres[1] < 9 or sides.is_range)
        second = centimetres[1] if is_oblong else centimetres[0] * facts.get("aspect", 1)
        area = math.pi * centimetres[0] ** 2 / 4 if is_round else centimetres[0] * second
    elif found["holds"]:
        unit = unit_named(found["unit"])
        holds = float(parse_number(found["holds"]) * unit.size)
        area = (
            holds if unit.kind == "volume" else holds / float(UNITS["lb"].size) * PANS["ml_per_loaf_pound"]
        ) / depth
    elif found["holes"] and "muffin" in shape:
        area *= int(found["holes"]) / facts["holes"]
    size = (
        written_length(sides, sides.ruler) if sides else re.sub(r"(?<=\d)(?=[a-z])", " ", found["size"] or "")
    )
    rest = (
        said[found.end("size") - found.start() :] if found["size"] else " ".join((*words[:1], found["noun"]))
    )
    kinds = [word for word in words if word not in rest]
    name = " ".join(filter(None, (size, *kinds, rest.strip(") -"), "" if found["noun"] else "pan")))
    first, _, noun = name.rpartition(" ")
    said_count = (found["count"] or "1").lower()
    count = _COUNTS.index(said_count) + 1 if said_count in _COUNTS else int(said_count)
    return (
        Pan(shape, f"{first} {singular(noun)}", area, depth, count, bool(found["size"]), *found.span())
        if area
        else None
    )


def pans_in(text: str, *, named: bool = False) -> list[Pan]:
    """`named` leaves out a size without a word such as "pan", which in a step is usually the dough's."""
    matches = (found for found in _PAN.finditer(text) if found["noun"] or (found["size"] and not named))
    return [pan for found in matches if (pan := _pan(found))]


def _is_on_the_stove(step: str) -> bool:
    return bool(re.search(r"\b(?:simmer|boil|fry|sear|saut[eé])\b", step, re.I)) and not re.search(
        r"\b(?:oven|bak\w+|tin|dish|grease|line|roast\w*)\b", step, re.I
    )


def pan_of(recipe: Recipe) -> Pan | None:
    """The pan that the recipe is baked or set in."""
    pans = [
        pan
        for step in map(str, recipe.steps)
        for pan in pans_in(step, named=True)
        if not re.search(
            r"\bover\b[^.]* heat|\bheat\b(?![^.]*oven)", step[max(0, pan.start - 30) : pan.end + 20], re.I
        )
        and (pan.is_sized or pan.shape != "sheet")
        and not _is_on_the_stove(step)
    ]
    return next((pan for pan in pans if pan.is_sized), next(iter(pans), None))
