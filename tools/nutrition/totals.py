"""Adding up a recipe's nutrients."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from tools.base.text import capitalized, joined
from tools.nutrition.eaten import eaten, eaten_figures
from tools.nutrition.nutrients import MAIN, NUTRIENTS, Nutrient, per_100_grams
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe

SALT_GRAMS_PER_MG_SODIUM = 2.5 / 1000
# A line lighter than this share of the dish is not worth a warning that one of its figures is missing.
_NOTABLE_WEIGHT = 0.03


@dataclass(frozen=True)
class Counted:
    line: str
    name: str
    grams: float
    amounts: Mapping[str, float]
    """Like `grams`, for one portion. A nutrient that the USDA did not measure is absent."""
    share: float
    """Of the calories, from 0 to 1."""


@dataclass(frozen=True)
class Uncounted:
    line: str
    reason: str


@dataclass(frozen=True)
class Nutrition:
    """An estimate for one portion. Sodium is in milligrams, and the rest but `kcal` in grams."""

    basis: str
    """What a portion is: "per serving (1 of 4)", or "for the whole recipe"."""
    servings: float | None
    """None where the figures are for the whole recipe."""
    kcal: float
    protein: float
    fat: float
    saturated_fat: float
    carbohydrate: float
    sugar: float
    fibre: float
    sodium: float
    lines: tuple[Counted, ...]
    uncounted: tuple[Uncounted, ...]
    assumptions: tuple[str, ...]
    left_out: tuple[str, ...]

    def amount(self, nutrient: str) -> float:
        """Of any nutrient in `NUTRIENTS`, minerals and vitamins too."""
        return sum(line.amounts.get(nutrient, 0) for line in self.lines)

    def unmeasured(self, nutrient: str) -> list[str]:
        """The foods that are a real part of the dish and have no figure for it."""
        least = _NOTABLE_WEIGHT * sum(line.grams for line in self.lines)
        return [line.name for line in self.lines if nutrient not in line.amounts and line.grams > least]

    def __str__(self) -> str:
        return self.written()

    def written(self, asked: Sequence[Nutrient] = ()) -> str:
        """The nutrients asked for come first."""
        uncounted = "; ".join(f"{each.line} ({each.reason})" for each in self.uncounted)
        if not self.lines:
            return f"I could not count any of it: {uncounted}." if uncounted else "There is nothing to count."
        first = list(asked) or [NUTRIENTS["kcal"]]
        rest = [nutrient for nutrient in MAIN if nutrient not in first]
        without = f", without {joined(self.left_out)}" if self.left_out else ""
        gaps = [
            f"{nutrient.label} in {joined(names)}"
            for nutrient in (*first, *rest)
            if (names := self.unmeasured(nutrient.key))
        ]
        remarks = {
            f"{capitalized(first[0].label)} mostly from": self._largest(first[0]),
            "Not counted": uncounted,
            "No USDA figure, so counted as none": "; ".join(gaps),
            "Assumed": "; ".join(self.assumptions),
        }
        return "\n".join(
            [
                f"About {joined(map(self._written, first))} {self.basis}{without}.",
                " · ".join(map(self._written, rest)),
                *(f"{label}: {text}." for label, text in remarks.items() if text),
                "An estimate from USDA figures for the raw ingredients; brands differ.",
            ]
        )

    def _written(self, nutrient: Nutrient) -> str:
        salt = f" ({self.sodium * SALT_GRAMS_PER_MG_SODIUM:.1f} g salt)" if nutrient.key == "sodium" else ""
        return nutrient.written(self.amount(nutrient.key)) + salt

    def _largest(self, nutrient: Nutrient) -> str:
        total, shares = self.amount(nutrient.key), dict[str, float]()
        for line in self.lines if total else ():
            shares[line.name] = shares.get(line.name, 0) + line.amounts.get(nutrient.key, 0) / total
        largest = sorted(shares, key=lambda name: -shares[name])[:3]
        return ", ".join(f"{name} {shares[name]:.0%}" for name in largest if shares[name] >= 0.05)

    def to_dict(self) -> dict[str, Any]:
        def rounded(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: rounded(each) for key, each in value.items()}
            if isinstance(value, tuple):
                return list(map(rounded, value))
            return round(value, 2) if isinstance(value, float) else value

        return dict(rounded(asdict(self)))


def nutrition(recipe: Recipe, *, without: Collection[Ingredient] = ()) -> Nutrition:
    """Per serving, or for the whole recipe where it does not say how many it serves."""
    if recipe.makes is None or not recipe.makes.is_counted:
        return nutrition_of_portion(recipe, None, "for the whole recipe (servings are not stated)", without)
    count = float(recipe.makes.count)
    each = "serving" if recipe.makes.verb == "Serves" else "piece"
    return nutrition_of_portion(recipe, count, f"per {each} (1 of {count:.3g})", without)


def nutrition_of_portion(
    recipe: Recipe, servings: float | None, basis: str, without: Collection[Ingredient] = ()
) -> Nutrition:
    weighed: list[tuple[Ingredient, float, dict[str, float]]] = []
    uncounted, assumptions = [], []
    for item in recipe.ingredients:
        food = item.food
        if item in without or (food and food.group == "other"):
            continue
        if food is None or (food.vague and not item.known):
            uncounted.append(Uncounted(str(item), "not in the food table"))
        elif "kcal" not in per_100_grams(food):
            uncounted.append(Uncounted(str(item), "no USDA figures"))
        elif (portion := eaten(recipe, item, food)).grams is not None:
            grams = portion.grams / (servings or 1)
            figures, desalted = eaten_figures(item, food)
            weighed.append((item, grams, {key: value * grams / 100 for key, value in figures.items()}))
            assumptions += [portion.assumption, desalted, *_guesses(item)]
        elif not food.is_a("water", "ice"):
            uncounted.append(Uncounted(str(item), "weight unknown" if item.quantity else "no amount"))
    totals = {each.key: sum(amounts.get(each.key, 0.0) for *_, amounts in weighed) for each in MAIN}
    return Nutrition(
        basis=basis,
        servings=servings,
        **totals,
        lines=tuple(
            Counted(str(item), item.name, grams, amounts, amounts["kcal"] / (totals["kcal"] or 1))
            for item, grams, amounts in weighed
        ),
        uncounted=tuple(uncounted),
        assumptions=tuple(dict.fromkeys(filter(None, assumptions))),
        left_out=tuple(dict.fromkeys(item.name for item in recipe.ingredients if item in without)),
    )


def _guesses(item: Ingredient) -> list[str]:
    """Said where a line is counted as something that it is not quite."""
    is_exact = item.known and len(item.foods) == 1
    return [] if is_exact or not item.food else [f"“{item}” is all {item.food.name}"]
