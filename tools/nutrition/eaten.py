"""How much of each ingredient line is eaten: not the bones, the brine or the pan of frying oil."""

import re
from typing import Any, NamedTuple

from tools.base.data import load_toml
from tools.nutrition.nutrients import per_100_grams
from tools.recipe.foods import Food, find_foods
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe

_DATA = load_toml(__file__, "eaten.toml")
_FOR_FRYING = re.compile(r"\b(?:for|to) (?:the )?(?:\w+[ -])?fry", re.I)
_FRYING = re.compile(r"(?<!stir-)(?<!stir )\bfry(?:ing|er)?\b(?! pan)", re.I)
_DEEP = re.compile(r"deep[- ](?:fat[- ])?fry|\b(?:oil|fat|lard)\b[^.]* (?:to|reaches|registers) \d{3}", re.I)
_DISCARDED = re.compile(
    r"\bdiscard(?:ing)? ((?:(?!\b(?:then|from|before|that|but|reserv\w+)\b)[^.;])*)", re.I
)
_SALT_LOST = re.compile(r"\b(?:brine|rinse|salt crust|(?:pasta|cooking|boiling) water|for boiling)\b", re.I)
_WEIGHT = re.compile(r"[\d¼-¾][ -]?(?:k?g|grams?|kilos?|oz|ounces?|lbs?|pounds?)\b|\b(?:can|tin)s?\b", re.I)


class Eaten(NamedTuple):
    grams: float | None
    assumption: str = ""


def eaten(recipe: Recipe, item: Ingredient, food: Food) -> Eaten:
    if _is_frying_bath(recipe, item, food):
        grams = min(_DATA["frying"]["absorbed"] * _fried_grams(recipe, item), item.grams or float("inf"))
        if grams:
            return Eaten(grams, f"frying soaks up about {grams:.0f} g of the {item.name}")
    if item.grams is None:
        return Eaten(None)
    if _is_discarded(recipe, food):
        return Eaten(0, f"{item.name}: discarded, not eaten")
    if _is_for_stock(recipe, item):
        return Eaten(
            item.grams * _DATA["stock"]["kept"], f"{item.name}: strained out, leaving some fat and gelatin"
        )
    if (
        food.is_a("salt")
        and item.grams / item.factor >= _DATA["salting"]["heavy_grams"]
        and _is_lost(recipe, item)
    ):
        return Eaten(
            item.grams * _DATA["salting"]["kept"], f"most of the {item.name} is drained or rinsed away"
        )
    if rule := next((rule for rule in _DATA["rules"] if _fits(rule, item, food)), None):
        grams = item.grams * rule["share"]
        return Eaten(grams, f"{item.name}: about {grams:.0f} g {rule['because']}")
    return Eaten(item.grams)


def eaten_figures(item: Ingredient, food: Food) -> tuple[dict[str, float], str]:
    """For 100 g, less any salt that is lost or left out, and what that assumes."""
    figures = per_100_grams(food)
    rule = next((rule for rule in _DATA["desalted"] if _fits(rule, item, food)), None)
    if not rule or figures.get("sodium", 0) < _DATA["salting"]["salty_mg"]:
        return figures, ""
    assumption = f"{item.name}: {rule['because']}"
    return figures | {"sodium": figures["sodium"] * rule["share"]}, assumption


def _fits(rule: dict[str, Any], item: Ingredient, food: Food) -> bool:
    least, most = rule.get("kcal", (0, 1000))
    return bool(
        (food.is_a(*rule.get("foods", ())) or food.group in rule.get("groups", ()))
        and least <= per_100_grams(food)["kcal"] <= most
        and re.search(rule.get("when", ""), item.text, re.I)
        and not ("unless" in rule and re.search(rule["unless"], item.text, re.I))
        and (not rule.get("weighed") or _WEIGHT.search(item.text))
    )


def _is_frying_bath(recipe: Recipe, item: Ingredient, food: Food) -> bool:
    if food.group != "fat":
        return False
    deep = any(_DEEP.search(text) for text in (item.text, *(step.text for step in recipe.steps)))
    if item.grams is None:
        return deep and bool(_FOR_FRYING.search(item.text))
    # The amount as written decides, so that scaling does not change what a serving holds.
    written = item.grams / item.factor
    if _FOR_FRYING.search(item.text):
        return bool(written >= _DATA["frying"]["bath_grams"])
    fats = [each for each in recipe.ingredients if each.food and each.food.group == "fat"]
    is_most = item is max(
        fats, key=lambda each: float("inf") if _FOR_FRYING.search(each.text) else each.grams or 0
    )
    return deep and is_most and written >= 2 * _DATA["frying"]["bath_grams"]


def _fried_grams(recipe: Recipe, oil: Ingredient) -> float:
    """What the steps have named by the last frying, or failing that everything."""
    last = max((index for index, step in enumerate(recipe.steps) if _FRYING.search(step.text)), default=-1)
    named = {found.food.name for step in recipe.steps[: last + 1] for found in find_foods(step.text)}
    solids = [
        (item.grams, bool(named.intersection(item.food.lineage)))
        for item in recipe.ingredients
        if item is not oil and item.food and item.grams
        # A little liquid is batter or dough; a lot is for soaking, boiling or a soup.
        if "liquid" not in item.food.traits or item.grams / item.factor < 400
    ]
    return sum(grams for grams, fried in solids if fried) or sum(grams for grams, _ in solids)


def _is_discarded(recipe: Recipe, food: Food) -> bool:
    """Only flavourings: "discard the chicken skin" and "discard any open mussels" keep the food."""
    if food.group not in ("herb", "spice", "vegetable", "drink"):
        return False
    for step in recipe.steps:
        for what in _DISCARDED.findall(step.text):
            for found in find_foods(what):
                is_whole = re.match(r"\s*(?:,|and\b|$)", what[found.end :])
                if found.food is food and is_whole and not re.search(r"\b(?:any|of)\b", what[: found.start]):
                    return True
    return False


def _is_for_stock(recipe: Recipe, item: Ingredient) -> bool:
    stock = _DATA["stock"]
    is_strained = any(re.search(stock["step"], step.text, re.I) for step in recipe.steps)
    return is_strained and bool(re.search(stock["parts"], item.name, re.I))


def _is_lost(recipe: Recipe, salt: Ingredient) -> bool:
    if _SALT_LOST.search(f"{salt.section} {salt.text}"):
        return True
    salted = next((step.text for step in recipe.steps if re.search(r"\bsalt\b", step.text)), "")
    return bool(re.search(r"\bsalt\b.*\b(?:rinse|drain|brine)\b", salted, re.I))
