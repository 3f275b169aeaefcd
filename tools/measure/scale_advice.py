"""What a cook needs to know about a scaled recipe: pans, batches, times and awkward amounts."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from tools.base.data import load_toml
from tools.measure.pans import PANS, Pan, pan_of, pans_in
from tools.measure.remeasure import Measured, in_measure
from tools.measure.rounding import written
from tools.measure.wishes import Patterns
from tools.recipe.amounts import amounts_in_line
from tools.recipe.ingredient import Ingredient
from tools.recipe.numbers import exact
from tools.recipe.quantity import Quantity
from tools.recipe.recipe import Recipe
from tools.recipe.units import CONTAINERS
from tools.recipe.words import any_form_of

_DATA = load_toml(__file__, "scale_advice.toml")
_WORDS = Patterns({})


def cooking_advice(recipe: Recipe, factor: Fraction) -> Iterator[str]:
    """`recipe` is the one before scaling."""
    if Fraction(9, 10) <= factor <= Fraction(11, 10):
        return
    if pan := pan_of(recipe):
        yield _pan_advice(pan, factor, " ".join(map(str, recipe.steps)))
        return
    text = " ".join(map(str, (recipe.title, *recipe.ingredients, *recipe.steps)))
    for rule in _DATA["advice"]:
        matters = max(factor, 1 / factor) >= rule.get("from_times", 1)
        if matters and all(_WORDS[pattern].search(text) for pattern in rule["when"]):
            yield rule["more" if factor > 1 else "less"]
            return


def _pan_advice(pan: Pan, factor: Fraction, steps: str) -> str:
    total = factor * pan.count
    if holes := pan.facts.get("holes"):
        return f"Fill each hole as before and keep the time; {math.ceil(total * holes)} holes or so will do."
    if total.denominator == 1:
        turn = " Swap their places two thirds of the way through." if total > 1 and "oven" in steps else ""
        return f"Use {replace(pan, count=int(total))}, so that the depth and the time stay the same.{turn}"
    sizes = [pans_in(name)[0] for name in PANS["usual"]["cm" if " cm" in steps else "inch"]]
    options = [
        replace(size, count=count)
        for size in sizes
        for count in range(1, math.ceil(total) + 2)
        if (size.shape == "loaf") == (pan.shape == "loaf")
    ]
    needed = pan.area * float(total)

    def misfit(option: Pan) -> float:
        is_other_shape = option.facts.get("round") != pan.facts.get("round")
        return abs(math.log(option.area * option.count / needed)) + 0.06 * (is_other_shape + option.count - 1)

    best = min(options, key=misfit)
    if not pan.is_sized or abs(math.log(best.area * best.count / needed)) > 0.25:
        use = f"a pan with about {float(factor):.0%} of the area"
    else:
        use = str(best)
    check = "start checking a quarter earlier" if factor < 1 else "allow up to a quarter longer"
    return f"For the same depth, use {use} in place of {pan}. Keep the temperature, and {check}."


def measuring_advice(scaled: Recipe) -> Iterator[str]:
    is_whole = bool(_WORDS[_DATA["whole_eggs"]].search(" ".join(map(str, scaled.steps))))
    for item in scaled.ingredients:
        count = item.quantity
        if not count or count.unit or count.high or count.low.denominator == 1:
            continue
        if item.food and item.food.name in _DATA["egg_grams"]:
            yield from _part_of_an_egg(item, count.low, _DATA["egg_grams"][item.food.name], is_whole=is_whole)
        elif count.low.denominator > 2 and (
            container := re.search(rf"\b{any_form_of(CONTAINERS)}\b", item.text, re.I)
        ):
            size = next((each for each in amounts_in_line(item.text) if not each.scales), None)
            if size and (unit := size.quantity.unit) and unit.kind != "length":
                measures = ("g", "ml") if unit.system == "metric" else ("oz", "fl oz")
                total = in_measure(size.quantity * count.low, measures[unit.kind == "volume"], Measured())
                name = item.name.removeprefix(f"{container[0]} ")
                yield f"You need about {total} of {name} in all."


def _part_of_an_egg(item: Ingredient, count: Fraction, grams: int, *, is_whole: bool) -> Iterator[str]:
    part = count % 1
    if Fraction(1, 8) < part < Fraction(7, 8) or count < 1:
        weight = exact(float(part * grams))
        spoons = written(weight, weight, "cup", before_noun=False)
        name = item.food.name if item.food else item.name
        yield (
            "Round the eggs to a whole number."
            if is_whole
            else f"For {Quantity(part)} of an {name}, beat one and use {round(weight)} g (about {spoons})."
        )
