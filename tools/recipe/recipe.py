"""The Recipe type."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from fractions import Fraction
from itertools import groupby, pairwise
from typing import Any

from tools.base.errors import BadInput
from tools.base.text import one_line
from tools.recipe.ingredient import Ingredient, Step
from tools.recipe.numbers import exact
from tools.recipe.timing import Times
from tools.recipe.yields import Yield

MAX_LINES = 300
MAX_LINE_LENGTH = 5000
MAX_LENGTH = 50_000
MAX_FACTOR = 1000


def is_label(line: str) -> bool:
    """As "For the sauce:" is, and "2 eggs:" is not."""
    return line.endswith(":") and not line[0].isnumeric()


@dataclass(frozen=True)
class Origin:
    """How Sous came by a recipe that it made."""

    strategy: str
    """`write`, `adapt`, `video`, or `cookbook` for a stored recipe as it stands."""
    model: str = ""
    sources: tuple[str, ...] = ()
    confidence: float = 1.0
    """From 0 to 1: how likely this is the dish that was asked for."""
    candidates: int = 1
    agreeing: int = 1
    """How many of the candidates are much the same dish as this one, itself included."""
    agreement: float = 1.0
    """The paper's score: mean similarity to the other candidates."""
    alternatives: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    """What was changed, and what Sous is unsure of."""


@dataclass(frozen=True)
class Recipe:
    title: str
    ingredients: tuple[Ingredient, ...]
    steps: tuple[Step, ...]
    makes: Yield | None = None
    times: Times = field(default_factory=Times)
    description: str = ""
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    origin: Origin | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        lines: tuple[Ingredient | Step, ...] = (*self.ingredients, *self.steps)
        if len(lines) > MAX_LINES:
            raise BadInput(
                f"A recipe can have at most {MAX_LINES} ingredients and steps; this has {len(lines)}."
            )
        if any(len(text) > MAX_LINE_LENGTH for text in (self.title, *(line.text for line in lines))):
            raise BadInput(f"A line of a recipe can have at most {MAX_LINE_LENGTH:,} characters.")
        if sum(len(line.text) for line in lines) > MAX_LENGTH:
            raise BadInput(f"A recipe's ingredients and steps can have at most {MAX_LENGTH:,} characters.")

    @classmethod
    def from_lines(
        cls, title: str, ingredients: Iterable[str], steps: Iterable[str], **details: Any
    ) -> "Recipe":
        """An ingredient line such as "For the sauce:" starts a section."""
        lines = list(filter(None, map(one_line, ingredients)))
        section, items = "", []
        for line, following in pairwise([*lines, ":"]):
            # With nothing under it, it is no heading, and must not be lost.
            if is_label(line) and not is_label(following):
                section = line.rstrip(": ")
            else:
                items.append(Ingredient(line, section))
        return cls(
            one_line(title), tuple(items), tuple(map(Step, filter(None, map(one_line, steps)))), **details
        )

    @classmethod
    def from_text(cls, text: str, *, title: str = "") -> "Recipe":
        """Read Markdown or plain text. `title` is used where the text has none."""
        from tools.recipe.markdown import read_markdown

        return read_markdown(text, title)

    def to_text(self) -> str:
        from tools.recipe.markdown import write_markdown

        return write_markdown(self)

    def __str__(self) -> str:
        return self.to_text()

    def sections(self) -> list[tuple[str, list[Ingredient]]]:
        return [(name, list(items)) for name, items in groupby(self.ingredients, lambda item: item.section)]

    @property
    def servings(self) -> int | float | None:
        """The number after "Serves" or "Makes"; the lower one of a range."""
        if self.makes is None:
            return None
        count = self.makes.count
        return int(count) if count.denominator == 1 else float(count)

    @property
    def sources(self) -> tuple[str, ...]:
        return self.origin.sources if self.origin else ()

    @property
    def confidence(self) -> float | None:
        return self.origin.confidence if self.origin else None

    def scaled(self, factor: float | Fraction) -> "Recipe":
        """Amounts follow, in the steps too. Times, temperatures and the sizes of cans and pans do not."""
        if not (math.isfinite(factor) and Fraction(1, MAX_FACTOR) <= factor <= MAX_FACTOR):
            raise BadInput(
                f"A recipe can be scaled by 1/{MAX_FACTOR} to {MAX_FACTOR}, not by {float(factor):g}."
            )
        by = exact(factor)
        return replace(
            self,
            ingredients=tuple(replace(item, factor=item.factor * by) for item in self.ingredients),
            steps=tuple(replace(step, factor=step.factor * by) for step in self.steps),
            makes=self.makes and replace(self.makes, factor=self.makes.factor * by),
        )

    def to_dict(self) -> dict[str, Any]:
        """Plain and exact. This is the stored form, so a change to it needs a migration."""

        def plain(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            kept = ((k, v) for k, v in pairs if v not in (None, "", ()) and (k, v) != ("factor", 1))
            return {key: str(value) if isinstance(value, Fraction) else value for key, value in kept}

        return asdict(self, dict_factory=plain)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Recipe":
        def typed(row: Mapping[str, Any]) -> dict[str, Any]:
            return {
                key: Fraction(value)
                if key == "factor"
                else tuple(value)
                if isinstance(value, list)
                else value
                for key, value in row.items()
            }

        parts = {
            "ingredients": tuple(Ingredient(**typed(row)) for row in data.get("ingredients", ())),
            "steps": tuple(Step(**typed(row)) for row in data.get("steps", ())),
            "makes": Yield(**typed(data["makes"])) if "makes" in data else None,
            "times": Times(**data.get("times", {})),
            "origin": Origin(**typed(data["origin"])) if "origin" in data else None,
        }
        return cls(**{"title": "", **typed(data), **parts})
