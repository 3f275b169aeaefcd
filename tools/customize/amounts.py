"""More or less of one ingredient."""

import re
from fractions import Fraction

from tools.customize.draft import Draft
from tools.recipe.amounts import amounts_in_line, splice
from tools.recipe.edits import Reword, SetAmount
from tools.recipe.ingredient import Ingredient
from tools.recipe.links import Link
from tools.recipe.measures import kitchen_amount, system_of, times_as_much
from tools.recipe.numbers import exact
from tools.recipe.quantity import Quantity, are_comparable
from tools.recipe.recipe import Recipe
from tools.recipe.step_shares import amounts_of


def multiply(draft: Draft, index: int, factor: float, *, exactly: bool = False) -> bool:
    """False where the line has no amount, or no measurable one would differ from it."""
    item = draft.recipe.ingredients[index]
    if not (old := item.quantity):
        return False
    new = old * exact(factor)
    if not exactly:
        own = old.unit and old.unit.system
        new = kitchen_amount(new, item.food, own if own in ("metric", "us") else system_of(draft.recipe))
        if item.food and item.food.group == "egg" and not new.unit:
            new = Quantity(Fraction(max(1, round(new.size))))
    if are_comparable(new, old) and (new.size == old.size or (new.size > old.size) != (factor > 1)):
        return False
    draft.apply(SetAmount(draft.line(index), str(new)))
    return True


def take_share(draft: Draft, index: int, recipe: Recipe, link: Link) -> None:
    """Lessen a line by the amount that one mention in `recipe` took of it."""
    item, taken = draft.recipe.ingredients[index], amounts_of(recipe, link)
    if item.quantity and taken and (left := 1 - taken[0].quantity.size / item.quantity.size) > 0:
        amount = amounts_in_line(str(item))[0]
        rest = splice(str(item), [(amount.start, amount.end, str(item.quantity * left))])
        draft.apply(Reword(draft.line(index), rest.replace(", divided", "")))


def top_up(draft: Draft, index: int, extra: Ingredient, sign: float = 1) -> bool:
    """Add another line's amount to this one, or take it off. False where that gives no amount."""
    item = draft.recipe.ingredients[index]
    if not (item.quantity and extra.quantity) or (share := times_as_much(extra, item)) is None:
        return False
    if (factor := float(1 + sign * share)) <= 0:
        return False
    is_measurable = not re.search(r"\.|^\S+$", str(item.quantity * exact(factor)))
    return multiply(draft, index, factor, exactly=is_measurable) or multiply(
        draft, index, factor, exactly=True
    )
