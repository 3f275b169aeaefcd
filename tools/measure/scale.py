"""Scaling a recipe by a factor, to a number of servings, to a pan, or to what there is."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from tools.base.data import load_toml
from tools.base.errors import BadInput, Unclear
from tools.base.text import short_request
from tools.measure.pans import pan_of
from tools.measure.refit import refit, wanted_pan
from tools.measure.scale_advice import cooking_advice, measuring_advice
from tools.measure.scale_wish import (
    WORDS,
    Count,
    read_count,
    read_each,
    read_factor,
    read_kept,
    stated_yield,
    with_digits,
    with_full_names,
)
from tools.measure.stock_wish import read_stock
from tools.measure.wishes import plain
from tools.recipe.amounts import amounts_in_line
from tools.recipe.change import Change, make_change
from tools.recipe.editing import apply_edits
from tools.recipe.edits import Edit, Reword, Scale, SetAmount, SetYield
from tools.recipe.ingredient import Ingredient
from tools.recipe.ingredient_names import ingredients_named
from tools.recipe.numbers import exact, parse_number
from tools.recipe.quantity import Quantity
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction
from tools.recipe.words import blanked, singular, stems

_HOW_MANY_NOW = "This recipe does not say how many it serves. How many does it serve as written?"
_HOW_MUCH = (
    'How much do you want to make? Give a number of servings, a factor such as "double", a pan, '
    'or what you have, such as "only 2 eggs".'
)


class YieldUnknown(Unclear):
    """The recipe's own yield is needed; the wish may then end in "it serves 4"."""


def scale(recipe: Recipe, wish: str, restrictions: Iterable[Restriction] = ()) -> Change:
    wish, now, verb = stated_yield(with_full_names(recipe, with_digits(plain(short_request(wish)))))
    if (pan := wanted_pan(wish)) and not WORDS.find("outright", wish):
        return make_change(recipe, *refit(recipe, pan, keep_amounts=False), restrictions)
    factor = read_factor(wish)
    stocks = read_stock(recipe, wish) if factor is None else []
    count = _own_pieces(recipe, wish) or read_count(blanked(wish, (stock.span for stock in stocks), ";"))
    if now is None and count and not recipe.makes:
        now, verb = count.now, "Serves" if count.of_people else "Makes"
    if factor is None:
        factor = _by_measure(recipe, wish)
    if factor is None and count and (count.of_people or not stocks):
        factor = _by_count(recipe, count, now) * (2 if WORDS.find("and_once_more", wish) else 1)
    remarks, last = [], list[Edit]()
    if least := min(stocks, key=lambda stock: stock.factor, default=None):
        if factor is None:
            factor = least.factor
            remarks.append(f"That uses up your {least.item.name}.")
            last += _one_larger_joint(least.item, factor, wish[slice(*least.span)])
        elif least.factor < factor:
            needed = replace(least.item, factor=least.item.factor * factor)
            remarks.append(f'You are short of {least.item.name}: this needs "{needed}".')
    stated: list[Edit] = [SetYield(f"{verb} {now}")] if now else []
    if factor is not None:
        for item in (recipe.ingredients[line] for line in read_kept(recipe, wish) if factor > 0):
            if item.quantity:
                last.append(SetAmount(str(replace(item, factor=item.factor * factor)), str(item.quantity)))
                remarks.append(f"The amount of {item.name} stays.")
        return _scaled(recipe, factor, restrictions, [] if recipe.makes else stated, remarks, last)
    if not stated:
        raise Unclear(_HOW_MUCH)
    return make_change(recipe, stated, ["The amounts are unchanged."], restrictions)


def scale_to(
    recipe: Recipe,
    *,
    factor: float | Fraction | None = None,
    servings: float | None = None,
    restrictions: Iterable[Restriction] = (),
) -> Change:
    """`servings` is the new number after "Serves" or "Makes"."""
    number = servings if factor is None else factor
    if number is None or not (factor is None or servings is None):
        raise BadInput("Give either a factor or a number of servings.")
    if not math.isfinite(number):
        raise BadInput(f"A recipe cannot be scaled to {number}.")
    return _scaled(
        recipe,
        exact(number) if servings is None else _by_count(recipe, Count(exact(number)), None),
        restrictions,
    )


def _own_pieces(recipe: Recipe, wish: str) -> Count | None:
    """ "5 of us, so 18 pancakes": where the recipe counts pancakes, the people do not matter."""
    if not (recipe.makes and recipe.makes.verb == "Makes"):
        return _whole_bakes(recipe, wish)
    if (each := read_each(wish)) or not WORDS.find("people", wish):
        return each
    for found in WORDS["(?P<n>{n}) (?P<noun>[a-z]+)(?! each| per| a head| apiece)"].finditer(wish):
        if singular(found["noun"]) in stems(recipe.title)[-1:]:
            return Count(parse_number(found["n"]), noun=found["noun"])
    return None


def _whole_bakes(recipe: Recipe, wish: str) -> Count | None:
    """ "Two of them" are two cakes, and not two slices."""
    found = WORDS["(?P<n>{n}) of (?:them|these|those)"].search(wish)
    is_whole = found and not WORDS["{people}|{company}"].search(wish) and pan_of(recipe)
    return Count(parse_number(found["n"]), noun="cakes") if found and is_whole else None


def _one_larger_joint(item: Ingredient, factor: Fraction, said: str) -> list[Edit]:
    """A bird of 2.4 kg is one bird, and not 1⅓ of the recipe's."""
    scaled, weight = str(replace(item, factor=item.factor * factor)), re.compile(r"\([^()]*\d[^()]*\)")
    is_one = item.quantity and not item.quantity.unit and item.quantity.most == 1
    is_meat = item.food and item.food.group in ("meat", "poultry")
    new = weight.search(scaled)
    if not (is_one and is_meat and new and WORDS["{n} ?{unit}"].search(said)) or new[0] in str(item):
        return []
    return [Reword(scaled, weight.sub(new[0], str(item), count=1))]


def _by_measure(recipe: Recipe, wish: str) -> Fraction | None:
    """ "Make a litre" of a recipe that makes 500 ml."""
    if not recipe.makes or recipe.makes.is_counted:
        return None
    makes = amounts_in_line(recipe.makes.text)[0].quantity * recipe.makes.factor
    said = WORDS["(?:make|need|want|to|^) ?((?:{n}|an?) ?{unit})(?! of)"].search(wish)
    wanted = next((amount.quantity for amount in amounts_in_line(said[1] if said else "")), None)
    return (
        wanted.size / makes.size
        if wanted and wanted.unit and makes.unit and wanted.unit.kind == makes.unit.kind
        else None
    )


def _by_count(recipe: Recipe, count: Count, stated: Fraction | None) -> Fraction:
    # In "not 8, 3" the number to reach matters more than the cook's memory of the old one.
    makes = recipe.makes
    counts_the_same = makes and (not count.noun if makes.verb == "Serves" else not count.of_people)
    now = (
        stated
        or (None if counts_the_same else count.now)
        or _present(recipe, count._replace(noun="") if count.now else count)
    )
    return (count.wanted + now * count.is_extra) / now


def _present(recipe: Recipe, count: Count) -> Fraction:
    """How many of the things counted the recipe makes now."""
    makes, noun = recipe.makes, singular(count.noun)
    is_own = makes and (noun in stems(makes.text) or (makes.verb == "Makes" and noun in stems(recipe.title)))
    if WORDS["{batches}"].fullmatch(noun) and not is_own:
        pan = pan_of(recipe)
        return Fraction(pan.count if pan and noun in ("pan", "tin", "loaf") else 1)
    if makes and makes.verb == "Makes":
        if count.of_people or not makes.is_counted:
            raise YieldUnknown(f"This recipe {str(makes).lower()}. How many people does that serve?")
    elif noun == "piece" and (pieces := _pieces_of_meat(recipe)):
        return pieces
    elif noun and not WORDS["{pieces}"].fullmatch(noun):
        holder = load_toml(__file__, "scale_wishes.toml")["one_each"].get(noun)
        for index in ingredients_named(recipe, holder) if holder else ():
            if (quantity := recipe.ingredients[index].quantity) and not quantity.unit:
                return quantity.low
        if noun in stems(recipe.title) or not makes:
            raise YieldUnknown(
                f"This recipe does not say how many {count.noun} it makes. How many does it make as written?"
            )
        raise Unclear(_HOW_MUCH)
    if not makes:
        raise YieldUnknown(_HOW_MANY_NOW)
    return makes.count


def _pieces_of_meat(recipe: Recipe) -> Fraction | None:
    """The 8 of "8 chicken thighs"."""
    for item in recipe.ingredients:
        if (
            item.food
            and item.food.group in ("meat", "poultry", "fish")
            and item.quantity
            and not item.quantity.unit
        ):
            return item.quantity.low if item.quantity.low > 1 else None
    return None


def _scaled(
    recipe: Recipe,
    factor: Fraction,
    restrictions: Iterable[Restriction],
    first: Iterable[Edit] = (),
    remarks: Iterable[str] = (),
    last: Iterable[Edit] = (),
) -> Change:
    if factor <= 0:
        raise BadInput("That would leave nothing to cook: the amount must be more than zero.")
    if factor == 1:
        return make_change(recipe, first, ["The recipe already makes that much.", *remarks], restrictions)
    edits = [*first, Scale(float(factor)), *last]
    after = apply_edits(recipe, edits)
    size = (
        f"{Quantity(factor)} times" if factor.denominator <= 4 and factor > 1 else f"{float(factor):.0%} of"
    )
    now = f"Now {str(after.makes).lower()}: " if after.makes else "Now "
    size = "twice" if factor == 2 else "half" if factor == Fraction(1, 2) else size
    headline = f"{now}{size} the amounts."
    advice = [*cooking_advice(recipe, factor), *measuring_advice(after)]
    return make_change(recipe, edits, [headline, *remarks, *advice], restrictions)
