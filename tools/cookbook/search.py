"""Ranking a shelf's recipes by a photo, by words, or by the foods at hand."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tools.base.spelling import closest
from tools.cookbook.shelf import Shelf
from tools.cookbook.store import Store
from tools.models.interfaces import Vectors
from tools.recipe.foods import Food
from tools.recipe.ingredient import Ingredient
from tools.recipe.links import is_staple
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems

_SMALL_WORDS = frozenset(
    ("a", "an", "the", "and", "with", "of", "in", "on", "for", "or", "to", "au", "al", "alla", "de")
)
# SigLIP's cosines are far higher between two photos than between a photo and a caption. A recipe's photo
# adds to its caption's score what it has above the likeness of two unrelated dishes.
_UNRELATED_PHOTOS = 0.72
_PHOTO_WEIGHT = 0.2
# A cosine says how well a caption fits, not how likely the dish is. Each level of fame is three times as
# common as the one below, and this is log 3 on SigLIP's scale.
_FAME_STEP = 0.01
ANIMALS = ("meat", "poultry", "fish", "shellfish")


@dataclass(frozen=True)
class Hit:
    recipe: Recipe
    score: float
    """Comparable only within one kind of search."""
    fit: float
    """For a photo, its cosine with the captions; for words or foods, the share that the recipe has."""
    id: int = 0
    """On its shelf."""


def content_words(text: str) -> list[str]:
    return [word for word in dict.fromkeys(stems(text)) if word not in _SMALL_WORDS]


def name_match(words: Sequence[str], recipe: Recipe) -> tuple[float, float]:
    """For the recipe's closest name: the share of the words that it has, and of its words that were said."""
    best = (0.0, 0.0)
    for name in (recipe.title, *recipe.aliases):
        own = content_words(name)
        shared = len(set(own) & set(words))
        if "".join(own) == "".join(words):
            return 1, 1
        best = max(best, (shared / max(len(words), 1), shared / max(len(own), 1)), key=sum)
    return best


def corrected(words: Sequence[str], stores: Sequence[Store]) -> list[str]:
    """A word that no recipe has becomes the closest that one has, if any is very close."""

    def correct(word: str) -> str:
        known = [each for store in stores for each in store.words_starting(word[0])]
        return next(iter(closest(word, known, 0.82)), word) if len(word) > 3 and word not in known else word

    return list(map(correct, words))


def by_photo(shelf: Shelf, photo: Vectors, limit: int, words: Sequence[str] = ()) -> list[Hit]:
    ids = {*shelf.nearest("captions", photo, limit), *shelf.nearest("photos", photo, limit)}
    if not (rows := shelf.store.rows(ids.union(shelf.store.matching(words, limit)))):
        return []
    fits = shelf.caption_vectors(rows) @ photo
    scores = fits + _FAME_STEP * np.array([shelf.fame(row.recipe) for row in rows])
    if pictured := [index for index, row in enumerate(rows) if row.photo]:
        scores[pictured] += _PHOTO_WEIGHT * np.maximum(
            shelf.photo_vectors(rows) @ photo - _UNRELATED_PHOTOS, 0
        )
    return [
        Hit(row.recipe, float(score), float(fit), row.id)
        for row, score, fit in zip(rows, scores, fits, strict=True)
    ]


def by_words(shelf: Shelf, words: Sequence[str], meaning: Vectors, limit: int) -> list[Hit]:
    if not (
        rows := shelf.store.rows(
            {*shelf.nearest("summaries", meaning, limit), *shelf.store.matching(words, limit)}
        )
    ):
        return []
    hits = []
    for row, cosine in zip(rows, shelf.summary_vectors(rows) @ meaning, strict=True):
        recipe = row.recipe
        said, named = name_match(words, recipe)
        elsewhere = " ".join(
            (recipe.title, *recipe.aliases, *recipe.tags, *(item.text for item in recipe.ingredients))
        )
        found = len(set(words) & set(stems(elsewhere))) / max(len(words), 1)
        score = (
            float(cosine)
            + 0.4 * said
            + 0.3 * said * named
            + 0.3 * found
            + 3 * _FAME_STEP * shelf.fame(recipe)
        )
        hits.append(Hit(recipe, score, max(said, (named == 1) * (1 + found) / 2), row.id))
    return hits


def provides(food: Food, item: Ingredient) -> bool:
    """Whether someone who has the food can cook the line: chicken thighs for chicken, a lemon for its juice."""
    return any(own.is_a(food.name) or (food.is_a(own.name) and not own.vague) for own in item.foods)


def still_needed(recipe: Recipe, foods: Sequence[Food]) -> list[Ingredient]:
    return [
        item
        for item in recipe.ingredients
        if not (item.optional or is_staple(item.food) or any(provides(food, item) for food in foods))
        and not (item.food and item.food.is_a("oil"))
    ]


def by_foods(shelf: Shelf, foods: Sequence[Food], limit: int) -> list[Hit]:
    words = content_words(" ".join(name for food in foods for name in food.lineage[:2]))
    hits = []
    for row in shelf.store.rows(shelf.store.matching(words, 3 * limit)):
        recipe = row.recipe
        weights = [2.0 if food.group in ANIMALS else 1.0 for food in foods]
        used = sum(weight * _use(food, recipe) for food, weight in zip(foods, weights, strict=True)) / sum(
            weights
        )
        groups = [item.food.group if item.food else "" for item in still_needed(recipe, foods)]
        lacking = sum(6 if group in ANIMALS else 0.4 if group in ("spice", "herb") else 1 for group in groups)
        is_meal = not {"sauce", "drink"} & set(recipe.tags)
        hours = min((recipe.times.total or 45) / 60, 3)
        appeal = 0.1 * is_meal + 2 * _FAME_STEP * shelf.fame(recipe) - 0.08 * hours
        hits.append(Hit(recipe, used - 0.04 * lacking + appeal, used, row.id))
    return [hit for hit in hits if hit.fit]


def _use(food: Food, recipe: Recipe) -> float:
    """A food that the title names is used best, and another cut of the same animal will nearly do."""
    if any(provides(food, item) and not item.optional for item in recipe.ingredients):
        return 1 if set(stems(" ".join(food.lineage[:2]))) & set(stems(recipe.title)) else 0.92
    is_cut = food.group in ANIMALS
    return 0.4 * any(
        is_cut and item.food and item.food.kind_of == food.kind_of for item in recipe.ingredients
    )
