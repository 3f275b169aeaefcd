"""The strategy for small models: the model answers yes or no, and code edits a retrieved recipe."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction

from PIL.Image import Image

from prompts import render
from tools.base.data import load_toml
from tools.base.errors import BadInput, Declined, Unclear
from tools.customize.customize import customize
from tools.generate.candidate import Candidate
from tools.generate.leads import Lead, has_food
from tools.models.interfaces import ChatModel
from tools.recipe.change import Change, make_change
from tools.recipe.edits import Add
from tools.recipe.foods import Food, food_named
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems

_TOPPINGS = load_toml(__file__, "toppings.toml")
_PROTEINS = ("meat", "poultry", "fish", "shellfish")
_DISHES = ("prepared", "sweet", "bread", "pasta", "drink", "sauce", "stock", "dairy", "grain")
_MOST_FOODS_ASKED = 4
# A food is believed only when it stands out to the encoder and the model says yes too.
_STANDS_OUT = 0.1
_YES = 0.7
_NO = 0.3
# Beside the best candidate's weight.
_LIKELY = 0.3


@dataclass(frozen=True)
class Look:
    """What the model made of the photo. Each figure is the probability of yes."""

    foods: Mapping[Food, float] = field(default_factory=dict)
    seen: tuple[Food, ...] = ()


def main_protein(recipe: Recipe) -> Ingredient | None:
    items = [
        item
        for item in recipe.ingredients
        if item.food and item.food.group in _PROTEINS and not item.optional
    ]
    return max(items, key=lambda item: item.grams or 0, default=None)


def foods_to_ask(leads: Sequence[Lead], standing_out: Mapping[str, float]) -> list[Food]:
    """Those that stand out in the photo, could become an edit, and are missing from a likely candidate."""
    likely = [lead.recipe for lead in leads if lead.weight >= _LIKELY * leads[0].weight]
    foods = [
        food for name, share in standing_out.items() if share >= _STANDS_OUT and (food := food_named(name))
    ]
    editable = (food for food in foods if food.name in _TOPPINGS or _is_a_main(food))
    return [food for food in editable if not all(_has(recipe, food) for recipe in likely)][:_MOST_FOODS_ASKED]


def look_at(model: ChatModel, photo: Image, leads: Sequence[Lead], foods: Sequence[Food]) -> Look:
    """One forward pass answers every question."""
    rivals = []
    if any(food.group in _PROTEINS for food in foods):
        rivals = [_animal(item.food) for lead in leads if (item := main_protein(lead.recipe)) and item.food]
    asked = list(dict.fromkeys((*foods, *rivals)))
    answers = model.confirm(photo, [render("is_food", food=food.name) for food in asked])
    opinions = dict(zip(asked, answers, strict=True))
    return Look(opinions, tuple(food for food in foods if opinions[food] >= _YES))


def _is_a_main(food: Food) -> bool:
    """Bacon or ham in a photo is no sign that the dish has no other meat."""
    return food.group in _PROTEINS and not food.is_a("bacon", "ham", "sausage")


def _has(recipe: Recipe, food: Food) -> bool:
    named = (found.food for item in recipe.ingredients for found in item.reading.named)
    return has_food(recipe, food) or any(each.is_a(food.name) for each in named)


def _animal(food: Food) -> Food:
    return [kind for kind in map(food_named, food.lineage) if kind and (kind is food or not kind.vague)][-1]


def adapt_candidates(leads: Sequence[Lead], look: Look, named: Sequence[Food]) -> list[Candidate]:
    """`named` are foods that the cook says are in the dish."""
    candidates = []
    for lead in leads:
        candidate = Candidate(lead.recipe, lead.recipe, lead.weight)
        for food in (food for food in named if _is_an_ingredient(food, lead.recipe)):
            candidate = _with(candidate, food, "You said", swaps=True)
        for food in look.seen:
            main = main_protein(candidate.recipe)
            is_absent = bool(main and main.food and look.foods.get(_animal(main.food), 1) <= _NO)
            said_otherwise = any(each.group in _PROTEINS for each in named)
            if food.name in _TOPPINGS or (is_absent and not said_otherwise):
                candidate = _with(candidate, food, "I see", swaps=is_absent)
        candidates.append(candidate)
    return candidates


def _is_an_ingredient(food: Food, recipe: Recipe) -> bool:
    """Rather than the name of the dish: in "lamb burger" the lamb is one and the burger is not."""
    in_its_name = set(stems(food.name)) <= set(stems(" ".join((recipe.title, *recipe.aliases))))
    return not (in_its_name or food.vague) and (food.group not in _DISHES or food.is_a("chocolate"))


def _with(candidate: Candidate, food: Food, because: str, *, swaps: bool) -> Candidate:
    """Unchanged where the food is there already, or the change would spoil the recipe."""
    recipe = candidate.recipe
    if _has(recipe, food):
        return candidate
    with suppress(Declined, Unclear, BadInput):
        main = main_protein(recipe)
        if swaps and main and (food.group in _PROTEINS or food.is_a("tofu", "paneer", "tempeh")):
            change = customize(recipe, f"use {food.name} instead of the {main.name}")
        elif because == "I see":
            change = _topped(recipe, food)
        else:
            change = customize(recipe, f"add {food.name}")
        if change.edits:
            remark = f"{because} {food.name}, so: {change.difference.in_brief}."
            return replace(candidate, recipe=change.recipe, remarks=(*candidate.remarks, remark))
    return candidate


def _topped(recipe: Recipe, food: Food) -> Change:
    topping = _TOPPINGS[food.name]
    if any(own.is_a(*topping.get("looks_like", ())) for item in recipe.ingredients for own in item.foods):
        return make_change(recipe, ())
    if topping["on"] not in ("any", "sweet" if _is_sweet(recipe) else "savoury") or {
        "drink",
        "sauce",
        "bread",
    } & set(recipe.tags):
        return make_change(recipe, ())
    servings = recipe.servings if recipe.makes and recipe.makes.verb == "Serves" else None
    line = Ingredient(topping["line"], factor=Fraction(max(1, round((servings or 4) / 2)), 2))
    return make_change(recipe, [Add(str(line), sentence=topping["sentence"])])


def _is_sweet(recipe: Recipe) -> bool:
    groups = {item.food.group for item in recipe.ingredients if item.food}
    return "dessert" in recipe.tags or bool(
        groups & {"sweetener", "sweet"} and not groups & {*_PROTEINS, "vegetable", "vinegar"}
    )
