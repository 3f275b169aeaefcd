"""The nutrients that Sous counts, and how much of each is in a food."""

import csv
from dataclasses import dataclass
from functools import cache

from tools.base.data import data_path, load_toml
from tools.recipe.foods import Food

FIGURES_PATH = data_path(__file__, "usda.csv")


@dataclass(frozen=True)
class Nutrient:
    key: str
    label: str
    unit: str
    column: int
    asked: str
    main: bool = False

    def written(self, amount: float) -> str:
        """As in "12 g protein", with no more digits than an estimate deserves."""
        rounded = round(amount, 1 if amount < 10 else 0 if amount < 1000 else -1)
        return f"{rounded:.10g} {self.unit}" + ("" if self.key == "kcal" else f" {self.label}")


NUTRIENTS = {key: Nutrient(key, **row) for key, row in load_toml(__file__, "nutrients.toml").items()}
MAIN = tuple(nutrient for nutrient in NUTRIENTS.values() if nutrient.main)


@cache
def _figures() -> dict[str, dict[str, float]]:
    rows = csv.DictReader(FIGURES_PATH.read_text("utf-8").splitlines())
    return {row["usda"]: {key: float(row[key]) for key in NUTRIENTS if row[key]} for row in rows}


def per_100_grams(food: Food) -> dict[str, float]:
    """A nutrient that was not measured is absent, and a food without figures has none."""
    return _figures().get(food.usda, {})
