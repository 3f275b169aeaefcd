"""Ranking a shelf's recipes by a photo, by words, or by the foods at hand."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tools.base.data import load_toml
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
_UNRELATED_PHOTOS = 0.66
_PHOTO_WEIGHT = 0.3
# A cosine says how well a caption fits, not how likely the dish is. Each level of fame is three times as
# common as the one below, and this is log 3 on SigLIP's scale.
_FAME_STEP = 0.01
ANIMALS = ("meat", "poultry", "fish", "shellfish")
# Up to this many recipes, scoring each costs less than asking the index for enough neighbours.
_FEW = 1000
_MOST_NEIGHBOURS = 20_000
_BOUGHT_APART = frozenset(load_toml(__file__, "traits.toml")["bought_apart"].split())

Mask = NDArray[np.bool_]
"""For each id of a store, whether that recipe is in."""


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


def _nearest(shelf: Shelf, collection: str, vector: Vectors, limit: int, among: Mask | None) -> list[int]:
    """The index knows of no conditions, so it is asked for more until enough of them are `among`."""
    if among is None:
        return shelf.nearest(collection, vector, limit)
    ids = np.flatnonzero(among)
    count = limit * (len(among) - 1) // max(len(ids), 1)
    if count < 2 * limit or len(ids) > _FEW:
        while count <= _MOST_NEIGHBOURS:
            found = shelf.nearest(collection, vector, count)
            kept = [number for number in found if number < len(among) and among[number]]
            if 2 * len(kept) >= limit or len(found) < count:
                return kept[:limit]
            count *= 4
    rows = [row for row in shelf.store.rows(ids.tolist()) if row.photo or collection != "photos"]
    vectors = {
        "captions": shelf.caption_vectors,
        "summaries": shelf.summary_vectors,
        "photos": shelf.photo_vectors,
    }
    return (
        [rows[place].id for place in np.argsort(-vectors[collection](rows) @ vector)[:limit]] if rows else []
    )


def by_photo(
    shelf: Shelf, photo: Vectors, limit: int, words: Sequence[str] = (), among: Mask | None = None
) -> list[Hit]:
    ids = {number for name in ("captions", "photos") for number in _nearest(shelf, name, photo, limit, among)}
    if not (rows := shelf.store.rows(ids.union(shelf.store.matching(words, limit, among)))):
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


def by_words(
    shelf: Shelf, words: Sequence[str], meaning: Vectors, limit: int, among: Mask | None = None
) -> list[Hit]:
    ids = {*_nearest(shelf, "summaries", meaning, limit, among), *shelf.store.matching(words, limit, among)}
    if not (rows := shelf.store.rows(ids)):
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


def covers(food: Food, needed: Food) -> bool:
    """Whether someone who has the food need not buy the other."""
    if not (needed.is_a(food.name) or (food.is_a(needed.name) and not needed.vague)):
        return False
    kinds = {*food.lineage} ^ {*needed.lineage}
    return _BOUGHT_APART.isdisjoint(" ".join(kinds).split())


def still_needed(recipe: Recipe, foods: Sequence[Food]) -> list[Ingredient]:
    def is_at_home(needed: Food) -> bool:
        return is_staple(needed) or needed.is_a("oil") or any(covers(food, needed) for food in foods)

    def is_covered(item: Ingredient) -> bool:
        enough = any if re.search(r"\bor\b|/", item.text) else all
        return bool(item.foods) and enough(map(is_at_home, item.foods))

    return [item for item in recipe.ingredients if not (item.optional or is_covered(item))]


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
