"""What every program needs in order to run. `bundle.py` copies it into each, with Sous' own rounding."""

import argparse
import re
import unicodedata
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
        print("    ", *filter(None, parts))
        return Food(made)


# {2 tbsp} and {1–2} follow the scale, {egg|eggs} follows the amount before it, and {{ is a brace.
NUMERAL = r"[\d¼-¾⅐-⅞](?:[\d ./]*[\d¼-¾⅐-⅞])?"
FIELD = re.compile(
    r"\{\{|\}\}|\{(?P<one>[^{}|]+)\|(?P<many>[^{}]+)\}"
    rf"|\{{(?P<said>(?P<low>{NUMERAL})(?:–(?P<high>{NUMERAL}))?"
    r"(?P<gap>(?: (?:of an?|heap[a-z]+|level|rounded|scant|generous|packed|good))?[ -]?)"
    r"(?P<unit>[^{}:]*))(?::(?P<rule>\w+))?\}"
)


def value_of(numeral: str) -> Fraction:
    parts = (unicodedata.normalize("NFKC", part) for part in re.findall(r"[\d./]+|\S", numeral))
    return sum((Fraction(part.replace("⁄", "/")) for part in parts), Fraction())


def scaled(text: str, scale: Fraction) -> str:
    is_many = False

    def fill(field: re.Match[str]) -> str:
        nonlocal is_many
        if not field["low"]:
            return field["many" if is_many else "one"] or field[0][0]
        low, high = (value_of(field[end] or "") * scale for end in ("low", "high"))
        if field["rule"] == "whole" or (field["rule"] == "least_one" and low < 1):
            low, high = (end and max(Fraction(1), nearest(end, ())) for end in (low, high))
        amount = Quantity(low, high or None, unit_named(field["unit"]) if field["unit"] else None)
        is_many = amount.most > Fraction(17, 16)
        if scale == 1 and not field["rule"]:
            return field["said"]
        written = amount.written(field["unit"], field["gap"])
        return re.sub("^scant |^generous ", "", written) if field["rule"] == "rough" else written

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
