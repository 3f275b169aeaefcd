"""Finding every number and measure in a text, and the words around each."""

import re
from bisect import bisect_left
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from tools.recipe.foods import Mention, find_foods
from tools.recipe.line_words import LINKS, descriptors
from tools.recipe.numbers import NUMBER, parse_number
from tools.recipe.quantity import Quantity
from tools.recipe.units import CONTAINERS, PIECES, UNIT, unit_named
from tools.recipe.words import any_form_of, blanked, stems

CONTAINER, PIECE = any_form_of(CONTAINERS), any_form_of(PIECES)
# Rules look no further than this from an amount, which keeps long texts linear.
REACH = 120

_HEAPED = r"(?:heap(?:ed|ing)|level|rounded|scant|generous|packed|good)"
_AMOUNT = re.compile(
    r"(?:(?<![\w.,/⁄#'’])|(?<=\dx)|(?<=\bx)|(?<=[a-z][/,])|(?<=[a-z]\./))"
    # "1 200 g" has a thousands space, unless a can or a piece follows.
    rf"(?P<low>\d \d{{3}}(?= (?:g|ml)\b(?!.{{0,40}}\b{PIECE}\b))|{NUMBER})"
    rf"(?:(?: ?[-–—] ?|-? (?:to|or) |-to-|(?<=between \d) and )(?P<high>{NUMBER}))?(?P<dozen>[ -]dozen\b)?"
    rf"(?:(?P<gap> ?-? ?|(?: of an?| {_HEAPED}) )(?P<unit>{UNIT})"
    r"|(?<=[¼-¾⅐-⅞]|[2-8])(?: of)? an?(?= )(?! time))?",
    re.I,
)
_NOT_A_COUNT = re.compile(
    r" ?[%°º˚℃℉/⁄]|-[^\W\d]|\d|[.,]\d|(?:st|nd|rd|th)\b| ?[x×] ?\d[^ ]* ?(?:(?<![a-z])in|cm|[\"”])"
    r"| ?(?:more |additional )?(?:percent|degrees?|[cf]\b|days?|hours?|hrs?|h\b|mins?\b|minute|secs?\b|second"
    r"|weeks?|months?|years?|proof|count|ct\b|in\b|times|calories|kcal)",
    re.I,
)
# "8 × 20 cm tortillas" opens with a count; "9 x 13-inch pan" does not.
_TIMES_A_SIZE = re.compile(r" × \d| x \d(?!.*(?:\d x \d|\b(?:pan|dish|tin|tray|sheet)\b))", re.I)


@dataclass(frozen=True)
class Amount:
    """A quantity at a place in a text. A count of one that goes unsaid has no length."""

    quantity: Quantity
    start: int
    end: int
    spelling: str = ""
    gap: str = " "
    scales: bool = False
    """False for the size of a can, a pan or one piece."""
    whole: bool = False
    """A number of bowls or patties, which has no fractions."""

    def written(self, quantity: Quantity) -> str:
        """Another quantity in this one's style."""
        if self.start == self.end:
            return f"{quantity} × " if self.gap else f"{quantity} "
        return quantity.written(self.spelling, self.gap)


class Scan:
    """A text with its foods and its amounts, none of them yet marked as scaling."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.foods = find_foods(text)

    @cached_property
    def amounts(self) -> list[Amount]:
        # "Five-spice powder" and "half and half" are names.
        names = blanked(self.text, (food[1:] for food in self.foods), "_")
        amounts: list[Amount] = []
        for found in _AMOUNT.finditer(self.text):
            if names[found.start()] == "_" or not (amount := _amount(found)):
                continue
            is_count_of_sizes = amount.start == 0 and _TIMES_A_SIZE.match(self.after(amount))
            if not (amount.quantity.unit or is_count_of_sizes) and _NOT_A_COUNT.match(self.after(amount)):
                continue
            if amounts and (both := _joined(amounts[-1], amount, self.between(amounts[-1], amount))):
                amounts[-1] = both
            else:
                amounts.append(amount)
        return amounts

    def before(self, amount: Amount) -> str:
        return self.text[max(0, amount.start - REACH) : amount.start]

    def after(self, amount: Amount) -> str:
        return self.text[amount.end : amount.end + REACH]

    def between(self, first: Amount, second: Amount) -> str:
        return self.text[first.end : min(second.start, first.end + REACH)]

    def words_of(self, amount: Amount) -> str:
        return self.text[amount.start : amount.end].lower()

    def food_after(self, amount: Amount) -> Mention | None:
        index = bisect_left(self.foods, amount.end, key=lambda food: food.start)
        return self.foods[index] if index < len(self.foods) else None

    def counts_food(self, amount: Amount) -> bool:
        """Whether a food follows, with at most a few words that describe it."""
        food = self.food_after(amount)
        if not food or not re.fullmatch(
            r"[\w -]{0,40}", between := self.text[amount.end : food.start][:REACH]
        ):
            return False
        words = set(stems(between.replace(" of the ", " "))) - {"of"}
        return len(words) < 4 and all(word in descriptors() and word not in LINKS for word in words)


def _amount(found: re.Match[str]) -> Amount | None:
    if found["unit"] and not found["gap"] and (found["high"] or found["low"])[-1].isalpha():
        return None
    unit = unit_named(found["unit"]) if found["unit"] else None
    low, high = (
        parse_number(number, thousands=not unit or unit.size <= 1) * (12 if found["dozen"] else 1)
        if number
        else None
        for number in (found["low"], found["high"])
    )
    # "40 C" is a temperature, not cups.
    if not low or (found["unit"] in ("C", "c") and (high or low) > 24):
        return None
    # The article in "½ a lemon" goes with the half; the one in "step 2 a" does not.
    end = found.end() if unit or low < 1 else max(found.end(group) for group in ("low", "high", "dozen"))
    gap = found["gap"] if unit and "of" not in found["gap"] else " "
    return Amount(Quantity(low, high, unit), found.start(), end, found["unit"] or "", gap)


def _joined(left: Amount, right: Amount, between: str) -> Amount | None:
    """One amount from two measures: "1 lb 4 oz", "1 cup plus 2 tbsp", "750 g–1 kg"."""
    first, second = left.quantity, right.quantity
    if not (first.unit and second.unit and first.unit.kind == second.unit.kind) or first.high or second.high:
        return None
    joiner = re.fullmatch(r"\.?,? ?(plus|\+|and|minus|less|to|[-–—]|) ?", between)
    if not joiner or (first.unit.system == "metric") != (second.unit.system == "metric"):
        return None
    other = second.to(first.unit).low
    if joiner[1] in ("to", "-", "–", "—"):
        total = replace(first, high=other) if other > first.low else None
    elif second.unit.size < first.unit.size and other < first.low:
        total = replace(first, low=first.low + other * Fraction(-1 if joiner[1] in ("minus", "less") else 1))
    else:
        total = None
    return replace(left, quantity=total, end=right.end) if total else None
