"""The amounts of one line or step in other units."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from tools.base.data import load_toml
from tools.measure.lengths import beside_count, with_articles
from tools.measure.rounding import written
from tools.measure.units_wish import Wanted
from tools.recipe.amounts import Amount, splice
from tools.recipe.foods import Food
from tools.recipe.ingredient import Ingredient
from tools.recipe.numbers import exact
from tools.recipe.quantity import Quantity
from tools.recipe.units import CONTAINERS, UNITS
from tools.recipe.words import any_form_of

_DATA = load_toml(__file__, "measures.toml")
_CUPS = _DATA["in_cups"]
_STICK = re.compile(r" sticks?\b(?=\)|[^.,;]{0,30}(?:butter|margarine|shortening)|$)", re.I)
_BEFORE_TWIN = re.compile(
    r"\.?(?: ?/ ?|(?P<words>[^;()\d]*?) ?\((?:about |approx\.? |approximately |roughly )?)"
)
_SIZE_OF = re.compile(rf"\.?\)? (?:\w+ ){{0,2}}?{any_form_of([*CONTAINERS, *_DATA['vessels']])}\b", re.I)
_HOLES = re.compile(r" (?:[\w-]+[ -])?(?:muffin|cupcake|popover)", re.I)


@dataclass(frozen=True)
class Measured:
    """What an amount is an amount of."""

    food: Food | None = None
    item: Ingredient | None = None
    """Its line in the recipe, where it has one."""

    @property
    def density(self) -> Fraction | None:
        """Grams in a millilitre. A line that gives both knows better than the table."""
        total = self.item and self.item.food is self.food and self.item.quantity
        if self.item and total and total.unit and total.unit.kind == "volume" and self.item.grams:
            return exact(self.item.grams) / total.size
        per_cup = self.food and self.food.grams_per_cup
        return exact(per_cup) / UNITS["cup"].size if per_cup else None

    @property
    def pours(self) -> bool:
        food = self.food
        is_sticky = food and (food.group in _DATA["sticky_groups"] or food.is_a(*_DATA["sticky_kinds"]))
        return bool(food and "liquid" in food.traits and not is_sticky)

    @property
    def is_sold_by_volume(self) -> bool:
        return bool(self.pours and self.food and self.food.group in _DATA["fluid_groups"])

    def suits_cups(self, *, no_scales: bool) -> bool:
        food = self.food
        if not (food and self.density):
            return False
        if food.is_a(*_CUPS["kinds"]) or (
            food.group in _CUPS["groups"] and not food.is_a(*_CUPS["except_kinds"])
        ):
            return True
        is_cut = bool(self.item and re.search(_CUPS["cut_small"], self.item.text, re.I))
        is_small = is_cut or (food.group != "cheese" and (food.grams_each or 0) <= _CUPS["small_grams"])
        return (is_cut and food.group == "cheese") or (
            no_scales and is_small and food.group in _CUPS["when_small"]
        )


def _is_small_spoon(quantity: Quantity, of: Measured) -> bool:
    """A step's part of an ingredient follows its line, so that the parts can be added up."""
    total = (of.item and of.item.quantity) or quantity
    size = max(quantity.size, total.size if total.unit and total.unit.kind == "volume" else 0)
    is_block = of.food and of.food.is_a(*_DATA["cut_from_a_block"])
    spoon = UNITS["tbsp"].size
    return bool(size < spoon * (1 if is_block else _DATA["most_spoons"]) or quantity.size < spoon)


def _measure_for(quantity: Quantity, of: Measured, wanted: Wanted, *, is_size: bool) -> str:
    """The unit to write it in; nothing if it stays."""
    unit = quantity.unit
    if unit is None or unit.kind == "length" or (wanted.sources and unit.name not in wanted.sources):
        return ""
    is_volume = unit.kind == "volume"
    measure = wanted.liquids if of.pours or (is_volume and not of.food) else wanted.solids
    is_metric = measure in ("g", "ml")
    if not measure or (unit.system == "spoon" and not (is_metric or measure == "oz")):
        return ""
    if unit.system == "spoon" and not wanted.spoons and _is_small_spoon(quantity, of):
        return ""
    by_weight, by_volume = ("g", "ml") if is_metric else ("oz", "fl oz" if "oz" in measure else "cup")
    if is_size or not of.density:
        measure = by_volume if is_volume or (unit.name == "oz" and of.is_sold_by_volume) else by_weight
    elif measure in ("us", "cup"):
        may_change = unit.system == "metric" or wanted.solids == "cup"
        suits = of.pours or of.suits_cups(no_scales=measure == "cup")
        measure = "cup" if is_volume or (may_change and suits) else "oz"
    elif not is_volume and measure in ("ml", "fl oz") and (unit.system == "metric") == is_metric:
        return ""
    if measure == "oz" and not is_size and quantity.size < _DATA["least_grams_in_ounces"] and not is_volume:
        measure = "cup" if of.density and unit.system == "metric" else ""
    if not measure:
        return ""
    is_there = (unit.system == "metric") == is_metric and unit.kind == UNITS[measure].kind
    return "" if is_there and unit.system != "spoon" else measure


def in_measure(quantity: Quantity, measure: str, of: Measured, *, before_noun: bool = False) -> str:
    unit, per = quantity.unit or UNITS[measure], Fraction(1)
    if unit.name == "oz" and of.is_sold_by_volume:
        unit = UNITS["fl oz"] if UNITS[measure].kind == "volume" else unit
    if unit.kind != UNITS[measure].kind and of.density:
        per = of.density if unit.kind == "volume" else 1 / of.density
    low, high = (end * unit.size * per for end in (quantity.low, quantity.most))
    if before_noun and measure == "cup":
        measure = "quart" if low > 900 else "fl oz"
    # What is left of a divided ingredient takes the rounding of both the whole and the part.
    closely = bool(of.item and "divided" in of.item.text)
    text = written(low, high, measure, before_noun=before_noun, closely=closely)
    # A stick of butter is marked in tablespoons.
    is_butter = of.item and of.item.food and of.item.food.is_a("butter")
    if is_butter and " plus " in text and high < UNITS["cup"].size:
        return written(low, high, "tbsp", before_noun=before_noun, closely=closely)
    return text


def with_sticks(text: str, amounts: list[Amount]) -> Iterator[Amount]:
    """A stick of butter is half a cup."""
    for amount in amounts:
        stick = None if amount.quantity.unit else _STICK.match(text, amount.end)
        if stick and re.search("butter|margarine|shortening", text, re.I):
            yield replace(
                amount, quantity=replace(amount.quantity * Fraction(1, 2), unit=UNITS["cup"]), end=stick.end()
            )
        elif amount.quantity.unit and amount.quantity.unit.kind != "length":
            yield amount


def _twin_span(text: str, first: Amount, second: Amount) -> tuple[int, int] | None:
    """Where `second` stands with its brackets, if it says the same as `first`: "1 cup flour (120 g)"."""
    between = _BEFORE_TWIN.fullmatch(text, first.end, second.start)
    if not between or first.scales != second.scales:
        return None
    if between["words"] is None:
        return first.end, second.end
    closing = re.match(r"\.?(?: total)?\)", text[second.end :])
    if not closing or re.search(r"\b(?:plus|or|and|from)\b", between["words"]):
        return None
    return between.end("words"), second.end + closing.end()


def _counts_holes(text: str, amount: Amount) -> bool:
    """ "A 12-cup muffin tin" and "divide among the 12 cups" are not volumes."""
    if "-" in amount.gap:
        return bool(_HOLES.match(text, amount.end))
    is_filled = re.search(r"\b(?:among|between|fill|line|grease) (?:the |all )?$", text[: amount.start], re.I)
    return bool(is_filled and re.match(r"cups(?:[.,;]| and | with |$)", text[amount.end - len("cups") :]))


def remeasured(
    text: str, amounts: list[Amount], wanted: Wanted, of: Callable[[Amount], Measured | None]
) -> str:
    """`of` gives None for an amount that must stay."""
    changes, waiting = [], list(with_sticks(text, amounts))
    while waiting:
        amount = source = waiting.pop(0)
        twins: list[tuple[Amount, tuple[int, int]]] = []
        while waiting and (span := _twin_span(text, twins[-1][0] if twins else amount, waiting[0])):
            twins.append((waiting.pop(0), span))
        if (measured := of(amount)) is None or _counts_holes(text, amount):
            continue
        before_noun = not amount.scales and bool(_SIZE_OF.match(text, amount.end) or "-" in amount.gap)
        is_size = not amount.scales or bool(
            _SIZE_OF.match(text, amount.end) and measured.item and not measured.item.quantity
        )
        if not (measure := _measure_for(amount.quantity, measured, wanted, is_size=is_size)):
            continue
        new = ""
        for twin, _ in twins:
            twin_measure = _measure_for(twin.quantity, measured, wanted, is_size=is_size)
            if not twin_measure and twin.quantity.unit and twin.quantity.unit.system != "spoon":
                new = text[twin.start : twin.end]
            elif twin.quantity.unit and twin_measure and twin.quantity.unit.kind == UNITS[twin_measure].kind:
                source, measure = twin, twin_measure
        new = new or in_measure(source.quantity, measure, measured, before_noun=before_noun)
        new = beside_count(text, amount.start, new)
        # "8 oz. cheese" loses the full stop of its abbreviation.
        stop = not twins and bool(re.match(r"\.(?:\)| [a-z(])", text[amount.end :]))
        changes += [(amount.start, amount.end + stop, new), *((*span, "") for _, span in twins)]
    return with_articles(splice(text, changes)) if changes else text
