"""The lines of a recipe. Each keeps its text as written and a factor, so scaling loses nothing."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache

from tools.recipe.amounts import Amount, amounts_in_line, amounts_in_step, counted_noun, scale_text
from tools.recipe.foods import Food
from tools.recipe.line_foods import LineFoods, read_foods
from tools.recipe.quantity import Quantity
from tools.recipe.units import CONTAINERS, PIECE_GRAMS, PIECES, UNITS
from tools.recipe.words import singular

# Stored recipes are read again every turn, and most of their lines have not changed.
_foods_of = lru_cache(4096)(read_foods)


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
        name = re.sub(r"\([^)]*\)", " ", self.text[start : self.reading.name_end])
        return " ".join(name.split(",")[0].split()).strip(" .").removeprefix("of ") or self.text

    @property
    def optional(self) -> bool:
        """Served beside the dish or left to the cook, so the steps need not mention it."""
        pattern = r"optional|garnish|accompan|equipment|if desired|to taste|(?:to|for) (?:serv|decor|dust|greas|sprinkl|top)"
        return bool(re.search(pattern, f"{self.section} {self.text}", re.I))

    @cached_property
    def quantity(self) -> Quantity | None:
        """The line's main amount, exact and scaled."""
        return next((amount.quantity * self.factor for amount in self._amounts if amount.scales), None)

    @cached_property
    def grams(self) -> float | None:
        """The weight of the whole line, where the line or the food table gives it."""
        main = next((amount for amount in self._amounts if amount.scales), None)
        if main is None:
            return None
        count = float(main.quantity.size * self.factor)
        if main.quantity.unit:
            # "1 cup (120 g)" knows better than the table.
            others = [a for a in self._amounts if a.scales and 0 < a.start - main.end < 10]
            stated = next((a for a in others if a.quantity.unit and a.quantity.unit.kind == "mass"), main)
            return self._weight(stated.quantity * self.factor)
        for amount in self._amounts:
            if amount is not main and (weight := self._weight(amount.quantity)):
                is_extra = re.search(r"\b(?:plus|or|and)\b|\+", self.text[main.end : amount.start])
                if not is_extra:
                    return weight * (float(self.factor) if amount.scales else count)
        each = self._piece_weight(main)
        return each and count * each

    def _weight(self, quantity: Quantity) -> float | None:
        kind = quantity.unit and quantity.unit.kind
        if kind == "volume" and self.food and self.food.grams_per_cup:
            return float(quantity.size / UNITS["cup"].size) * self.food.grams_per_cup
        return float(quantity.size) if kind == "mass" else None

    def _piece_weight(self, count: Amount) -> float | None:
        if not self.food:
            return None
        noun = counted_noun(self.text, count.end)
        piece = singular(self.text[noun[0] : noun[1]].lower()) if noun else ""
        if piece in PIECES:
            keys = (*(f"{piece} {name}" for name in self.food.lineage), piece)
            weight = next((PIECE_GRAMS[key] for key in keys if key in PIECE_GRAMS), None)
            if weight or piece in CONTAINERS:
                return weight
        return self.food.grams_each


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
