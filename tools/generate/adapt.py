"""The strategy for small models: the model answers yes or no, and code edits a retrieved recipe."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial

from PIL.Image import Image

from prompts import render
from tools.base.data import load_toml
from tools.base.errors import BadInput, Declined, Unclear
from tools.cookbook.search import ANIMALS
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
from tools.recognize.vocabulary import everyday

_TOPPINGS = load_toml(__file__, "toppings.toml")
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
        item for item in recipe.ingredients if item.food and item.food.group in ANIMALS and not item.optional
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
    if any(food.group in ANIMALS for food in foods):
        rivals = [everyday(item.food) for lead in leads if (item := main_protein(lead.recipe)) and item.food]
    asked = list(dict.fromkeys((*foods, *rivals)))
    answers = model.confirm(photo, [render("is_food", food=food.name) for food in asked])
    opinions = dict(zip(asked, answers, strict=True))
    return Look(opinions, tuple(food for food in foods if opinions[food] >= _YES))


def _is_a_main(food: Food) -> bool:
    """Bacon or ham in a photo is no sign that the dish has no other meat."""
    return food.group in ANIMALS and not food.is_a("bacon", "ham", "sausage")


def _has(recipe: Recipe, food: Food) -> bool:
    named = (found.food for item in recipe.ingredients for found in item.reading.named)
    return has_food(recipe, food) or any(each.is_a(food.name) for each in named)


def adapt_candidates(leads: Sequence[Lead], look: Look, named: Sequence[Food]) -> list[Candidate]:
    """`named` are foods that the cook says are in the dish."""
    candidates = []
    for lead in leads:
        candidate = Candidate(lead.recipe, lead.recipe, lead.weight)
        for food in (food for food in named if _is_an_ingredient(food, lead.recipe)):
            if not _has(candidate.recipe, food):
                candidate = _edited(candidate, f"You said {food.name}", partial(_put_in, food=food))
        for food in (food for food in look.seen if not _has(candidate.recipe, food)):
            main = main_protein(candidate.recipe)
            is_absent = main and main.food and look.foods.get(everyday(main.food), 1) <= _NO
            if food.name in _TOPPINGS:
                candidate = _edited(candidate, f"I see {food.name}", partial(_topped, food=food))
            elif is_absent and not any(each.group in ANIMALS for each in named):
                candidate = _edited(candidate, f"I see {food.name}", partial(_put_in, food=food))
        candidates.append(candidate)
    return candidates


def _is_an_ingredient(food: Food, recipe: Recipe) -> bool:
    """Rather than the name of the dish: in "lamb burger" the lamb is one and the burger is not."""
    in_its_name = set(stems(food.name)) <= set(stems(" ".join((recipe.title, *recipe.aliases))))
    return not (in_its_name or food.vague) and (food.group not in _DISHES or food.is_a("chocolate"))


def _edited(candidate: Candidate, because: str, edit: Callable[[Recipe], Change]) -> Candidate:
    """Unchanged where the change would spoil the recipe."""
    with suppress(Declined, Unclear, BadInput):
        if (change := edit(candidate.recipe)).edits:
            remark = f"{because}, so: {change.difference.in_brief}."
            return replace(candidate, recipe=change.recipe, remarks=(*candidate.remarks, remark))
    return candidate


def _put_in(recipe: Recipe, food: Food) -> Change:
    """One meat takes the place of another."""
    main = main_protein(recipe)
    if main and (food.group in ANIMALS or food.is_a("tofu", "paneer", "tempeh")):
        return customize(recipe, f"use {food.name} instead of the {main.name}")
    return customize(recipe, f"add {food.name}")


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
        groups & {"sweetener", "sweet"} and not groups & {*ANIMALS, "vegetable", "vinegar"}
    )
