"""What every program needs in order to run. `bundle.py` copies it into each, with Sous' own rounding."""

import argparse
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypedDict

from tools.recipe.numbers import exact, nearest
from tools.recipe.quantity import Quantity
from tools.recipe.units import unit_named


@dataclass(frozen=True)
class Food:
    """An ingredient, something made from ingredients, or a pan or an oven that is ready."""

    name: str


class How(TypedDict, total=False):
    text: str
    tool: str
    temperature: str
    heat: str
    speed: str
    time: str
    how: str
    into: str
    until: str
    when: str
    purpose: str
    makes: str


class DryRun:
    """Prints what a cook would do."""

    def __init__(self, scale: Fraction) -> None:
        self.scale = scale

    def heading(self, text: str) -> None:
        print(scaled(text, self.scale))

    def ingredient(self, name: str, line: str) -> Food:
        print(f"  - {scaled(line, self.scale)}")
        return Food(name)

    def unlisted(self, name: str) -> Food:
        print(f"  - {name} (named only in the steps)")
        return Food(name)

    def step(self, number: int, text: str) -> None:
        print(f"\n{number}. {scaled(text, self.scale)}")

    def part(self, portion: str, food: Food) -> Food:
        return Food(f"{food.name} [{scaled(portion, self.scale)}]")

    def do(self, operation: str, foods: tuple[Food, ...], how: How) -> Food:
        made = how.pop("makes", "")
        details = "; ".join(f"{key}: {scaled(str(value), self.scale)}" for key, value in how.items())
        parts = (
            operation,
            ", ".join(food.name for food in foods),
            details and f"({details})",
            made and f"-> {made}",
        )
        print(textwrap.indent(" ".join(filter(None, parts)), "     "))
        return Food(made)


# {2 tbsp} and {1–2} follow the scale, {egg|eggs} follows the amount before it, and {{ is a brace.
FIELD = re.compile(
    r"\{\{|\}\}|\{(?P<one>[^{}|]+)\|(?P<many>[^{}]+)\}"
    r"|\{(?P<said>(?P<low>[\d ./]*\d)(?:–(?P<high>[\d ./]*\d))?(?P<gap>[ -]?)(?P<unit>[^{}:]*))(?::(?P<rule>\w+))?\}"
)


def scaled(text: str, scale: Fraction) -> str:
    is_many = False

    def fill(field: re.Match[str]) -> str:
        nonlocal is_many
        if not field["low"]:
            return field["many" if is_many else "one"] or field[0][0]
        low, high = (
            sum(map(Fraction, field[end].split()), Fraction()) * scale if field[end] else None
            for end in ("low", "high")
        )
        assert low is not None
        if field["rule"] == "whole" or (field["rule"] == "least_one" and low < 1):
            low, high = max(Fraction(1), nearest(low, ())), high and max(Fraction(1), nearest(high, ()))
        amount = Quantity(low, high, unit_named(field["unit"]) if field["unit"] else None)
        is_many = amount.most > Fraction(17, 16)
        return (
            field["said"] if scale == 1 and not field["rule"] else amount.written(field["unit"], field["gap"])
        )

    return FIELD.sub(fill, text)


def run(make: Callable[[Fraction], object], usual: Fraction, meaning: str) -> None:
    def servings(text: str) -> Fraction:
        if (
            not re.fullmatch(r"\d{1,6}(\.\d{1,6}|/[1-9]\d?)?", text)
            or not usual / 1000 <= exact(text) <= usual * 1000
        ):
            raise argparse.ArgumentTypeError(
                f"give a number from {float(usual / 1000):g} to {float(usual * 1000):g}"
            )
        return exact(text)

    parser = argparse.ArgumentParser(description="Print a dry run of the cooking.")
    parser.add_argument("number", nargs="?", type=servings, default=usual, help=meaning)
    parser.add_argument("--servings", type=servings, help="the same number, by name")
    given = parser.parse_args()
    make(given.servings or given.number)
