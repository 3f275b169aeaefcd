"""The lines of a recipe. Each keeps its text as written and a factor, so scaling loses nothing."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache

from tools.recipe.amounts import Amount, amounts_in_line, amounts_in_step, scale_text
from tools.recipe.foods import Food
from tools.recipe.line_foods import LineFoods, read_foods
from tools.recipe.quantity import Quantity
from tools.recipe.weights import line_grams
from tools.recipe.words import without_brackets

# Stored recipes are read again every turn, and most of their lines have not changed.
_foods_of = lru_cache(4096)(read_foods)
_OPTIONAL = re.compile(
    r"optional|garnish|accompan|equipment|if desired|to taste"
    r"|(?:to|for) (?:serv|decor|dust|greas|sprinkl|top)",
    re.I,
)


@dataclass(frozen=True)
class Ingredient:
    text: str
    section: str = ""
    factor: Fraction = field(default=Fraction(1), repr=False)

    def __str__(self) -> str:
        return self._shown

    @cached_property
    def _shown(self) -> str:
        return self.text if self.factor == 1 else scale_text(self.text, self._amounts, self.factor)

    @cached_property
    def _amounts(self) -> list[Amount]:
        return amounts_in_line(self.text)

    @property
    def reading(self) -> LineFoods:
        """Positions in it refer to `text`."""
        return _foods_of(self.text)

    @property
    def foods(self) -> tuple[Food, ...]:
        return tuple(mention.food for mention in self.reading.heads)

    @property
    def food(self) -> Food | None:
        return next(iter(self.foods), None)

    @property
    def known(self) -> bool:
        """False where the name is not wholly in the food table, so the tags may be incomplete."""
        return bool(self.reading.heads) and not self.reading.strange_words

    @property
    def contains(self) -> frozenset[str]:
        return self.reading.contains

    @property
    def may_contain(self) -> frozenset[str]:
        return self.reading.may_contain

    @cached_property
    def name(self) -> str:
        """What the line calls its food, without amount or preparation."""
        if heads := self.reading.heads:
            name = self.text[heads[0].start : heads[0].end]
            if self.known:
                return name
        start = self._amounts[0].end if self._amounts and self._amounts[0].start == 0 else 0
        name = without_brackets(self.text[start : self.reading.name_end])
        return " ".join(name.split(",")[0].split()).strip(" .").removeprefix("of ") or self.text

    @property
    def optional(self) -> bool:
        """Served beside the dish or left to the cook, so the steps need not mention it."""
        return bool(_OPTIONAL.search(f"{self.section} {self.text}"))

    @cached_property
    def quantity(self) -> Quantity | None:
        """The line's main amount, exact and scaled."""
        return next((amount.quantity * self.factor for amount in self._amounts if amount.scales), None)

    @cached_property
    def grams(self) -> float | None:
        """The weight of the whole line, where the line or the food table gives it."""
        grams = line_grams(self.text, self._amounts, self.food)
        return grams and grams * float(self.factor)


@dataclass(frozen=True)
class Step:
    text: str
    factor: Fraction = field(default=Fraction(1), repr=False)

    def __str__(self) -> str:
        return self._shown

    @cached_property
    def _shown(self) -> str:
        return (
            self.text if self.factor == 1 else scale_text(self.text, amounts_in_step(self.text), self.factor)
        )
