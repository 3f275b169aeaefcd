"""Adding up the needs for one thing. What cannot be turned into the same measure is kept apart."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tools.recipe.numbers import exact
from tools.recipe.quantity import Quantity
from tools.recipe.units import UNITS, Unit
from tools.recipe.words import plural
from tools.shopping.goods import WORDS, Good
from tools.shopping.needs import MASS, VOLUME, WHOLE, Measure, Need, own_pieces

# Lighter things, such as olives and cherries, are not counted out.
_LEAST_GRAMS_COUNTED = 40
_SMALL_BUT_COUNTED = ("garlic", "scallion", "shallot", "chile")
# An estimate of 2.05 onions is two.
_SLACK = Fraction(1, 10)
_CRUMB = Fraction(1, 100)


@dataclass(frozen=True)
class Total:
    measure: Measure
    amount: Fraction
    """In grams, millilitres, millimetres or pieces."""
    unit: Unit | None = None
    is_rough: bool = False
    """A weight from the food table went into it."""
    detail: str = ""

    @property
    def pieces(self) -> int:
        return max(1, math.ceil(self.amount - (_SLACK if self.is_rough else 0)))


def totals_of(good: Good, uses: Sequence[Sequence[Need]]) -> list[Total]:
    """`uses` holds each recipe's needs."""
    needs = [need for each in uses for need in _sharing_parts(each) if need.is_measured]
    target = _common_measure(good, needs)
    groups: dict[Measure, list[tuple[Need, Fraction]]] = defaultdict(list)
    for need in needs:
        amount = converted(need, target) if target else None
        groups[target if target and amount else need.measure].append((need, amount or need.amount))
    return [_total(measure, group) for measure, group in groups.items()]


def _sharing_parts(needs: Sequence[Need]) -> list[Need]:
    """Within a recipe, one lemon gives both the zest and the juice."""
    parts: dict[str, list[Need]] = defaultdict(list)
    for need in needs:
        is_shared = need.measure == WHOLE and need.part not in ("", "wedges")
        parts[need.part if is_shared else ""].append(need)
    own = parts.pop("", [])
    return [*own, *max(parts.values(), key=lambda each: sum(need.amount for need in each), default=[])]


def _common_measure(good: Good, needs: Sequence[Need]) -> Measure | None:
    """The one in which it is sold, of those that the lines use."""
    measures, food = {need.measure for need in needs}, good.food
    if not (food and good.is_plain):
        return None
    is_liquid = "liquid" in food.traits
    if MASS in measures and not (VOLUME in measures and is_liquid):
        return WHOLE if food.group == "egg" and not is_liquid and WHOLE in measures else MASS
    is_loose = food.group in ("vegetable", "fruit") and good.aisle == "Fruit and vegetables" and not is_liquid
    is_large = (food.grams_each or 0) >= _LEAST_GRAMS_COUNTED or food.is_a(*_SMALL_BUT_COUNTED)
    if (is_loose and is_large and not food.vague) or (food.name == "egg"):
        return WHOLE
    return VOLUME if VOLUME in measures and is_liquid else None


def converted(need: Need, measure: Measure) -> Fraction | None:
    """None where neither the line nor the food table says how."""
    if need.measure == measure:
        return need.amount
    # A can of beans is much water, and beans by weight may be dry.
    if need.measure.piece in WORDS["tins"] and need.good.food and need.good.food.group == "legume":
        return None
    own, other = _grams_in(need.measure, need.good), _grams_in(measure, need.good)
    if need.weight and need.weight.unit:
        grams: Fraction | None = need.weight.most * need.weight.unit.size
    elif need.measure.kind == "count" and (need.measure.each or need.size) and (own or need.measure.each):
        grams = exact(need.line.grams) if need.line.grams and measure != WHOLE else None
    else:
        grams = own and own * need.amount
    return grams / other if grams and other else None


def _grams_in(measure: Measure, good: Good) -> Fraction | None:
    if measure == MASS:
        return Fraction(1)
    if not (good.food and good.is_plain):
        return None
    if measure == VOLUME and good.food.grams_per_cup:
        return exact(good.food.grams_per_cup) / UNITS["cup"].size
    return exact(good.food.grams_each) if measure == WHOLE and good.food.grams_each else None


def _total(measure: Measure, group: list[tuple[Need, Fraction]]) -> Total:
    needs = [need for need, _ in group]
    is_stated = measure == MASS and all(
        each.weight or each.measure.each or each.measure == MASS for each in needs
    )
    is_rough = any(need.is_rough or (need.measure != measure and not is_stated) for need in needs)
    amount = sum((amount for _, amount in group), Fraction(0))
    if measure.kind != "count":
        # A spoon belongs to both systems, so the largest of the other amounts decides.
        units = [
            (need.amount, need.quantity.unit) for need in needs if need.measure == measure and need.quantity
        ]
        _, unit = max(units, key=lambda each: (each[1] is not None and each[1].system != "spoon", each[0]))
        return Total(measure, amount, unit, is_rough)
    weights = [need.weight for need in needs if need.weight and need.weight.unit]
    if len(weights) == len(needs) and (unit := weights[0].unit):
        detail = f"{Quantity(sum((each.to(unit).most for each in weights), Fraction(0)), unit=unit)}"
        detail += " in all" * (amount > 1)
    else:
        sizes = {need.size for need in needs}
        large = sum(
            need.amount
            for need in needs
            if need.size in ("large", "big", "jumbo") and need.measure == measure
        )
        hardly_varies = needs[0].good.food and needs[0].good.food.is_a("egg", "garlic")
        detail = (
            sizes.pop()
            if len(sizes) == 1
            else f"{math.ceil(large)} large"
            if large and not hardly_varies
            else ""
        )
    return Total(measure, amount, None, is_rough, "" if detail == "medium" else detail)


def less(totals: Sequence[Total], stock: Need) -> tuple[list[Total], Fraction]:
    """What is still to buy, and the share of the stock that went into it."""
    left, used = [], Fraction(0)
    for total in totals:
        # "2 cans" at home are taken to be of the size that is needed.
        is_alike = stock.measure == total.measure._replace(each="") and bool(stock.measure.piece)
        held = stock.amount if is_alike else converted(stock, total.measure)
        taken = min(total.amount, held * (1 - used)) if held else Fraction(0)
        used += taken / held if held else 0
        if not taken:
            left.append(total)
        elif total.amount - taken > (_SLACK if total.is_rough and not total.unit else total.amount * _CRUMB):
            is_rough = total.is_rough or not (is_alike or stock.measure == total.measure)
            left.append(replace(total, amount=total.amount - taken, is_rough=is_rough, detail=""))
    return left, used


def written(total: Total, good: Good) -> str:
    if unit := total.unit:
        return "about " * total.is_rough + str(_quantity(total, unit))
    piece = total.measure.piece or own_pieces(good)[0]
    words = [str(total.pieces), piece and (plural(piece) if total.pieces > 1 else piece)]
    each = total.measure.each and f"{total.measure.each}{' each' * (total.pieces > 1)}"
    if total.detail in ("small", "large", "big", "jumbo"):
        words.insert(1, total.detail)
    elif total.detail and not each:
        each = total.detail
    return " ".join(filter(None, (*words, each and f"({each})")))


def _quantity(total: Total, unit: Unit) -> Quantity:
    """An estimate is rounded up to a figure that looks like one."""
    value = total.amount / unit.size
    if unit.system == "metric" and unit.kind != "length":
        base = UNITS["g" if unit.kind == "mass" else "ml"]
        step = (10 if total.amount > 100 else 5) if total.is_rough and total.amount > 20 else 1
        is_neat = not total.is_rough and total.amount < 20
        return Quantity(
            total.amount if is_neat else Fraction(math.ceil(total.amount / step) * step), unit=base
        )
    if unit.kind == "mass" and (total.is_rough or (value * 16).denominator > 4):
        ounces = total.amount / UNITS["oz"].size
        return Quantity(
            Fraction(math.ceil(ounces * 2), 2) if ounces < 8 else Fraction(math.ceil(ounces - _SLACK)),
            unit=UNITS["oz"],
        )
    return Quantity(value, unit=unit)
