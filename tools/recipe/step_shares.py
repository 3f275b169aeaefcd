"""The share of an ingredient that a step takes, and how it reads once the line has changed."""

import re
from fractions import Fraction

from tools.recipe.amounts import Amount, amounts_in_step
from tools.recipe.ingredient import Ingredient
from tools.recipe.links import Link
from tools.recipe.measures import kitchen_amount, system_of
from tools.recipe.quantity import Quantity, are_comparable
from tools.recipe.recipe import Recipe
from tools.recipe.renaming import Splice
from tools.recipe.rewording import phrase_around

_SHARES = {
    Fraction(1): "the",
    Fraction(1, 2): "half of the",
    Fraction(1, 3): "a third of the",
    Fraction(2, 3): "two thirds of the",
    Fraction(1, 4): "a quarter of the",
    Fraction(3, 4): "three quarters of the",
}


def amounts_of(recipe: Recipe, link: Link) -> list[Amount]:
    """The part of an ingredient that a step takes: the "½ cup" of "½ cup of the pecans"."""
    step = str(recipe.steps[link.step])
    start, end = phrase_around(step, (link.start, link.end))
    return [amount for amount in amounts_in_step(step) if amount.scales and start <= amount.start < end]


def share_of(part: Amount, whole: Ingredient) -> Fraction | None:
    total = whole.quantity
    return part.quantity.size / total.size if total and are_comparable(total, part.quantity) else None


def amount_changes(
    recipe: Recipe, link: Link, old: Ingredient, new: Ingredient, *, in_words: bool = False
) -> list[Splice]:
    """The step takes the same share of the new line as it took of the old. A mixture's is `in_words`."""
    amounts, step = amounts_of(recipe, link), str(recipe.steps[link.step])
    if not amounts or not new.quantity or (old.quantity == new.quantity and not in_words):
        return []
    if (share := next(filter(None, (share_of(amount, old) for amount in amounts)), None)) is None:
        return []
    start, end = amounts[0].start, amounts[-1].end
    end += step.startswith(")", end) and len(amounts) > 1
    if in_words and end <= link.start:
        end += len(found[0]) if (found := re.match(r" of the| of", step[end:])) else 0
        if re.search(r"\b(?:the|remaining|last|other) $", step[:start], re.I):
            return [(start, end + 1, "")]
        return [(start, end, _SHARES.get(share, "some of the"))]
    part = _measurable(recipe, new, new.quantity * share) if share != 1 else new.quantity
    if share < 1 and re.search(r"\b(?:remaining|other|last) $", step[:start], re.I):
        # What the earlier steps took was rounded, and the parts must still add up.
        taken = _measurable(recipe, new, new.quantity * (1 - share))
        if taken.unit and part.unit and taken.unit.kind == part.unit.kind and taken.size < new.quantity.size:
            part = _measurable(recipe, new, new.quantity * (1 - taken.size / new.quantity.size))
    return [(start, end, str(part))]


def _measurable(recipe: Recipe, item: Ingredient, part: Quantity) -> Quantity:
    is_odd = part.unit and part.unit.system == "metric" and part.size.denominator > 1
    if is_odd or re.search(r"plus|\d[⅛⅜⅝⅞]|[⅜⅝⅞] tsp", str(part)):
        return kitchen_amount(part, item.food, system_of(recipe))
    return part


def count_changes(recipe: Recipe, link: Link, old: Ingredient, new: Ingredient) -> list[Splice]:
    """The "6 wells" that are made for 6 eggs."""
    if not (old.quantity and new.quantity) or old.quantity.unit or new.quantity.unit or new.quantity.size < 2:
        return []
    return [
        (amount.start, amount.end, str(new.quantity))
        for amount in amounts_in_step(str(recipe.steps[link.step]))
        if amount.scales and amount.quantity == old.quantity
    ]
