"""Kitchen units."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from tools.base.data import load_toml
from tools.recipe.words import any_of

_DATA = load_toml(__file__, "units.toml")


@dataclass(frozen=True)
class Unit:
    name: str
    kind: Literal["mass", "volume", "length"]
    system: Literal["metric", "us", "spoon"]
    size: Fraction
    """In grams, millilitres or millimetres."""
    denominators: tuple[int, ...]
    spellings: tuple[str, ...]

    def spelled(self, *, many: bool, like: str = "") -> str:
        """In the writer's own spelling `like`, or at least written out where that is."""
        if like and _spelled(like) is self:
            forms = next((s for s in self.spellings if "/" in s and like.lower() in s.split("/")), like)
        elif like.lower() in _WRITTEN_OUT and self.system != "metric":
            forms = next(s for s in self.spellings if "/" in s)
        else:
            forms = self.spellings[0]
        return forms.split("/")[-1 if many else 0]


UNITS = {
    name: Unit(
        name,
        row["kind"],
        row["system"],
        Fraction(row["size"]),
        tuple(row.get("step", ())),
        tuple(row["spellings"]),
    )
    for name, row in _DATA["units"].items()
}
LADDERS = [[(UNITS[name], Fraction(least)) for name, least in rungs] for rungs in _DATA["ladders"].values()]
CONTAINERS = frozenset(_DATA["words"]["containers"])
PIECES = CONTAINERS | frozenset(_DATA["words"]["pieces"])
PORTIONS = frozenset(_DATA["words"]["portions"])
PIECE_GRAMS: dict[str, float] = _DATA["piece_grams"]

_BY_SPELLING = {
    form: unit for unit in UNITS.values() for forms in unit.spellings for form in forms.split("/")
}
# "Cup" has no short form in common use, so it says nothing about the writer's style.
_WRITTEN_OUT = frozenset(
    form for unit in UNITS.values() for forms in unit.spellings if "/" in forms for form in forms.split("/")
) - {"cup", "cups"}
UNIT_WORDS = frozenset(form.lower() for form in _BY_SPELLING)
# "T-bone" and "t-rex" start with a spelling of a spoon.
UNIT = rf"(?a:{any_of(_BY_SPELLING)})(?![^\W\d_]|['’]\w|(?<=\b\w)-[^\W\d_])"


def _spelled(spelling: str) -> Unit | None:
    """Case matters only between T and t."""
    return _BY_SPELLING.get(spelling) or _BY_SPELLING.get(
        " ".join(spelling.casefold().replace("-", " ").split())
    )


def unit_named(spelling: str) -> Unit:
    if unit := _spelled(spelling):
        return unit
    raise KeyError(spelling)
