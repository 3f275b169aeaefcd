"""Amounts that Sous chooses itself, rounded to what a cook would measure."""

from fractions import Fraction
from typing import Literal

from tools.recipe.foods import Food
from tools.recipe.ingredient import Ingredient
from tools.recipe.numbers import exact, nearest
from tools.recipe.quantity import Quantity, are_comparable
from tools.recipe.recipe import Recipe
from tools.recipe.timing import temperatures_in
from tools.recipe.units import UNITS

System = Literal["metric", "us"]
_CUP = UNITS["cup"].size


def system_of(recipe: Recipe) -> System:
    systems = [
        item.quantity.unit.system for item in recipe.ingredients if item.quantity and item.quantity.unit
    ]
    scales = (
        [found.scale for step in recipe.steps for found in temperatures_in(str(step))]
        if "us" not in systems and "metric" not in systems
        else []
    )
    is_us = systems.count("us") + scales.count("F") > systems.count("metric") + scales.count("C")
    return "us" if is_us else "metric"


def times_as_much(item: Ingredient, other: Ingredient) -> Fraction | None:
    """By their amounts, or by weight where those are of different kinds."""
    if item.quantity and other.quantity and are_comparable(item.quantity, other.quantity):
        return item.quantity.size / other.quantity.size
    return exact(item.grams / other.grams) if item.grams and other.grams else None


def grams(weight: float | Fraction) -> Quantity:
    return Quantity(exact(weight), unit=UNITS["g"])


def as_volume(weight: Quantity, food: Food | None) -> Quantity:
    """Unchanged where the table has no density."""
    if not (food and food.grams_per_cup):
        return weight
    return Quantity(weight.size / exact(food.grams_per_cup) * _CUP, unit=UNITS["ml"])


def kitchen_amount(quantity: Quantity, food: Food | None, system: System) -> Quantity:
    """Near the amount, in the recipe's units. A range becomes its middle."""
    size = quantity.size
    if quantity.unit is None:
        is_halved = size < (2 if food and (food.grams_each or 0) > 50 else 0.75)
        return Quantity(nearest(size, (4,) if size < 0.4 else (2,) if is_halved else ()) or Fraction(1, 4))
    if quantity.unit.kind == "mass":
        return _metric(size, "g") if system == "metric" else _in_steps(size, "oz", _ounce_step(size))
    if quantity.unit.kind == "length":
        return quantity
    if size < 13:
        return _in_steps(size, "tsp", Fraction(1, 8 if size < 1 else 4 if size < 7 else 2))
    if size < 54 or (size < 95 and (system == "metric" or size > 86)):
        return _in_steps(size, "tbsp", Fraction(1, 2 if size < 42 else 1))
    if system == "us":
        cups = nearest(size / _CUP, (3, 4) if size < 2 * _CUP else (4,))
        return Quantity(cups, unit=UNITS["cup"])
    if food and food.grams_per_cup and "liquid" not in food.traits:
        return _metric(size / _CUP * exact(food.grams_per_cup), "g")
    return _metric(size, "ml")


def _ounce_step(size: Fraction) -> Fraction:
    return Fraction(1, 4) if size < 28 else Fraction(1, 2) if size < 85 else Fraction(1 if size < 430 else 4)


def _metric(size: Fraction, unit: str) -> Quantity:
    return _in_steps(size, unit, Fraction(1 if size < 12 else 5 if size < 100 else 10 if size < 400 else 50))


def _in_steps(size: Fraction, unit: str, step: Fraction) -> Quantity:
    return Quantity(max(1, round(size / UNITS[unit].size / step)) * step, unit=UNITS[unit])
