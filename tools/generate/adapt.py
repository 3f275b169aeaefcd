"""The strategy for small models: code edits a retrieved recipe to match the photo and the cook's words."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PIL.Image import Image

from prompts import render
from tools.base.errors import BadInput, Declined, Unclear
from tools.cookbook.search import ANIMALS
from tools.customize.customize import customize
from tools.generate.candidate import Candidate
from tools.generate.leads import Lead, has_food
from tools.generate.matching import LEAST_ADDED, Chances, Editor, likely_foods, ways_to_show
from tools.models.interfaces import ChatModel
from tools.recipe.change import Change
from tools.recipe.foods import Food
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, conflicts
from tools.recipe.words import stems
from tools.recognize.vocabulary import everyday, foods_of

_DISHES = ("prepared", "sweet", "bread", "pasta", "drink", "sauce", "stock", "dairy", "grain")
_MOST_EDITS = 3
_MOST_FOODS_ASKED = 4
# Above this the recogniser is right three times in four, and needs no second opinion.
_BEYOND_DOUBT = 0.6
_YES, _NO = 0.7, 0.3


def foods_to_ask(best: Recipe, chances: Chances) -> list[str]:
    """Those that the recipe lacks, and that the photo may or may not show."""
    own = {food.name for food in foods_of(best)}
    doubtful = [name for name in likely_foods(chances) if chances[name] < _BEYOND_DOUBT and name not in own]
    return doubtful[:_MOST_FOODS_ASKED]


def look_at(model: ChatModel, photo: Image, names: Sequence[str], chances: Chances) -> Chances:
    """A clear yes or no settles each. One forward pass answers every question."""
    answers = model.confirm(photo, [render("is_food", food=name) for name in names])
    settled = {
        name: max(chances[name], LEAST_ADDED) if yes >= _YES else 0
        for name, yes in zip(names, answers, strict=True)
        if not _NO < yes < _YES
    }
    return {**chances, **settled}


def adapt_candidates(
    leads: Sequence[Lead], chances: Chances, named: Sequence[Food], restrictions: Sequence[Restriction]
) -> list[Candidate]:
    """`named` are foods that the cook says are in the dish, and the photo never overrules them."""
    seen, chances = likely_foods(chances), {**chances, **{everyday(food).name: 1 for food in named}}
    candidates = []
    for lead in leads:
        candidate = Candidate(lead.recipe, lead.recipe, lead.weight)
        for food in (food for food in named if _is_an_ingredient(food, lead.recipe)):
            if not _has(candidate.recipe, food):
                candidate = _edited(candidate, f"You said {food.name}", [partial(_put_in, food=food)], ())
        for name in seen:
            if len(candidate.remarks) < _MOST_EDITS:
                ways = ways_to_show(candidate.recipe, name, chances)
                candidate = _edited(candidate, f"I think I see {name}", ways, restrictions)
        candidates.append(candidate)
    return candidates


def _edited(
    candidate: Candidate, because: str, ways: Iterable[Editor], restrictions: Sequence[Restriction]
) -> Candidate:
    """By the first way that does not spoil the recipe, or bring in what may go against a restriction."""
    for edit in ways:
        with suppress(Declined, Unclear, BadInput):
            change = edit(candidate.recipe)
            added = replace(
                change.recipe, ingredients=tuple(map(Ingredient, change.difference.added)), steps=()
            )
            if change.edits and not (any(conflicts(added, restrictions)) or _belies_its_title(change)):
                remark = f"{because}, so: {change.difference.in_brief}."
                return replace(candidate, recipe=change.recipe, remarks=(*candidate.remarks, remark))
    return candidate


def _belies_its_title(change: Change) -> bool:
    title, listed = set(stems(change.recipe.title)), set(stems(" ".join(map(str, change.recipe.ingredients))))
    names = (set(stems(item.name)) for item in change.before.ingredients)
    return any(name <= title and not name <= listed for name in names)


def _has(recipe: Recipe, food: Food) -> bool:
    named = (found.food for item in recipe.ingredients for found in item.reading.named)
    return has_food(recipe, food) or any(each.is_a(food.name) for each in named)


def _is_an_ingredient(food: Food, recipe: Recipe) -> bool:
    """Rather than the name of the dish: in "lamb burger" the lamb is one and the burger is not."""
    in_its_name = set(stems(food.name)) <= set(stems(" ".join((recipe.title, *recipe.aliases))))
    return not (in_its_name or food.vague) and (food.group not in _DISHES or food.is_a("chocolate"))


def _put_in(recipe: Recipe, food: Food) -> Change:
    """One meat takes the place of another."""
    main = _main_protein(recipe)
    if main and (food.group in ANIMALS or food.is_a("tofu", "paneer", "tempeh")):
        return customize(recipe, f"use {food.name} instead of the {main.name}")
    return customize(recipe, f"add {food.name}")


def _main_protein(recipe: Recipe) -> Ingredient | None:
    items = [
        item for item in recipe.ingredients if item.food and item.food.group in ANIMALS and not item.optional
    ]
    return max(items, key=lambda item: item.grams or 0, default=None)
