"""How much a recipe makes."""

import re
from dataclasses import dataclass
from fractions import Fraction

from tools.recipe.amounts import amounts_in_line, scale_text

_LABELLED = re.compile(
    r"(?P<label>serves|servings?|portions?|feeds|for|makes|yields?)\b\W{0,3}(?P<rest>.{1,60}?)\.?"
    r"|(?P<count>\d+(?: ?(?:-|–|to) ?\d+)?) (?:servings?|portions?|people|persons?)\.?",
    re.I,
)
_PEOPLE = re.compile(r" ?\b(?:servings?|portions?|people|persons?)$", re.I)


@dataclass(frozen=True)
class Yield:
    verb: str
    """`Serves` or `Makes`."""
    text: str
    """The number and what follows it: "4–6", "24 cookies"."""
    factor: Fraction = Fraction(1)

    @classmethod
    def read(cls, statement: str) -> "Yield | None":
        """From "Serves 4", "Servings: 4-6", "4 portions" or "Makes 24 cookies"."""
        if not (found := _LABELLED.fullmatch(statement.strip())):
            return None
        text, label = found["count"] or found["rest"], (found["label"] or "").lower()
        if re.match(r"(?:makes|serves) ", text, re.I):
            return cls.read(text)
        if label == "for" and not re.fullmatch(r"\d+", _PEOPLE.sub("", text)):
            return None
        counted = label.startswith(("make", "yield")) and not _PEOPLE.search(text)
        made = cls("Makes" if counted else "Serves", _PEOPLE.sub("", text))
        has_count = any(amount.scales for amount in amounts_in_line(made.text))
        return made if has_count and made.count > 0 else None

    @property
    def count(self) -> Fraction:
        return (
            next(amount.quantity.low for amount in amounts_in_line(self.text) if amount.scales) * self.factor
        )

    @property
    def is_counted(self) -> bool:
        """False for "Makes 500 ml", whose number is no number of portions."""
        return not any(amount.quantity.unit for amount in amounts_in_line(self.text)[:1])

    def __str__(self) -> str:
        return f"{self.verb} {scale_text(self.text, amounts_in_line(self.text), self.factor)}"
