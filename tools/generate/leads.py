"""The retrieved recipes that candidates are made from, each with how likely it is to be the dish."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tools.base.errors import NoRecipe, NotFood
from tools.cookbook.cookbook import Cookbook
from tools.cookbook.search import Hit, name_match, provides
from tools.generate.candidate import Candidate
from tools.generate.wish import Wish
from tools.models.interfaces import Vectors
from tools.recipe.foods import Food
from tools.recipe.recipe import Recipe
from tools.recognize.odds import softmax
from tools.recognize.reading import Reading

RETRIEVED = 50

# Each turns one kind of search's scores into logits.
_PHOTO_SHARPNESS = 110
_NAME_SHARPNESS = 25
_FOODS_SHARPNESS = 60
# In reranking: the logits for having the dish's very foods and method, and the share kept of the first ranking's.
_FOODS, _METHOD, _FIRST_RANKING = 42, 100, 0.11
# What the cook says outweighs what the photo seems to show; these are logits too.
_NAMED_DISH = 30
_HINTED_DISH = 6
_NAMED_FOOD = 2.5
LEAST_RELATED = 0.4


@dataclass(frozen=True)
class Lead:
    recipe: Recipe
    weight: float
    """The weights of all leads add up to 1."""
    fit: float
    chance: float = 1
    """That it is the very dish. Until the leads are reranked, this is its weight."""


@dataclass(frozen=True)
class Leads:
    by: Literal["photo", "name", "foods"]
    ranked: tuple[Lead, ...]

    def source_of(self, candidate: Candidate) -> Lead:
        return next(lead for lead in self.ranked if lead.recipe is candidate.source)


def has_food(recipe: Recipe, food: Food) -> bool:
    return any(provides(food, item) for item in recipe.ingredients)


def _ranked(hits: Sequence[Hit], logits: Sequence[float]) -> tuple[Lead, ...]:
    if not hits:
        raise NoRecipe("The cookbook has no recipe to start from; add some with `sous import`.")
    weights = softmax(logits).tolist()
    return _best_first(Lead(hit.recipe, each, hit.fit, each) for hit, each in zip(hits, weights, strict=True))


def _best_first(leads: Iterable[Lead]) -> tuple[Lead, ...]:
    return tuple(sorted(leads, key=lambda lead: -lead.weight)[:RETRIEVED])


def reranked(leads: Leads, reading: Reading) -> Leads:
    """Among recipes that look alike, the best bet has the foods and the method that the dish most likely has."""
    logits = [_promise(lead.recipe, lead.chance, reading) for lead in leads.ranked]
    pairs = zip(leads.ranked, softmax(logits).tolist(), strict=True)
    return replace(leads, ranked=_best_first(replace(lead, weight=weight) for lead, weight in pairs))


def reweighed(candidates: Sequence[Candidate], leads: Leads, reading: Reading) -> list[Candidate]:
    """Their weight is shared out anew, by what each has become since it was retrieved."""
    logits = [_promise(each.recipe, leads.source_of(each).chance, reading) for each in candidates]
    weights = softmax(logits) * sum(each.weight for each in candidates)
    return [replace(each, weight=weight) for each, weight in zip(candidates, weights.tolist(), strict=True)]


def _promise(recipe: Recipe, chance: float, reading: Reading) -> float:
    return (
        _FIRST_RANKING * math.log(max(chance, 1e-30))
        + _FOODS * reading.foods_match(recipe)
        + _METHOD * reading.method_match(recipe)
    )


def photo_hits(cookbook: Cookbook, photo: Vectors, wish: Wish) -> list[Hit]:
    return cookbook.by_photo(photo, RETRIEVED, cookbook.spelled(wish.name))


def for_photo(cookbook: Cookbook, hits: Sequence[Hit], wish: Wish) -> Leads:
    words = cookbook.spelled(wish.name)
    # "It's lamb" names a food, and says nothing for the dish called Roast Lamb.
    is_only_food = len(wish.foods) == len(words) and all(
        food.group not in ("prepared", "sweet", "bread") for food in wish.foods
    )

    def logit(hit: Hit) -> float:
        said, named = name_match(words, hit.recipe)
        foods = sum(has_food(hit.recipe, food) for food in wish.foods)
        by_name = 0 if is_only_food else _NAMED_DISH * said if named == 1 else _HINTED_DISH * said
        return _PHOTO_SHARPNESS * hit.score + by_name + _NAMED_FOOD * foods

    return Leads("photo", _ranked(hits, list(map(logit, hits))))


def for_foods(cookbook: Cookbook, foods: Sequence[Food]) -> Leads | None:
    hits = cookbook.by_foods(foods, RETRIEVED)
    return Leads("foods", _ranked(hits, [_FOODS_SHARPNESS * hit.score for hit in hits])) if hits else None


def for_words(cookbook: Cookbook, wish: Wish) -> Leads:
    words = wish.name or " ".join(each.what for each in wish.unwanted if each.is_diet)
    if not words:
        raise NotFood("Tell me a dish or what you have, or show me a photo.")
    hits = cookbook.by_words(words if wish.name else f"{words} vegetable main dish", RETRIEVED)
    # "Chicken, leek and mushroom pie" is a list and a name; the name wins.
    spelled = cookbook.spelled(wish.name)
    is_name = any(name_match(spelled, hit.recipe) == (1, 1) for hit in hits)
    if (
        wish.lists_foods
        and (not is_name or len(wish.foods) == 1)
        and (leads := for_foods(cookbook, wish.foods))
    ):
        return leads
    if hits and hits[0].score < LEAST_RELATED and not wish.foods:
        raise NotFood(
            f'I know of no dish or food like "{wish.name[:60]}"; try another name, its main ingredients or a photo.'
        )
    return Leads("name", _ranked(hits, [_NAME_SHARPNESS * hit.score for hit in hits]))
