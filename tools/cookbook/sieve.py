"""Which recipes of one shelf meet a search's conditions. The index narrows them down, and `admits` decides."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tools.cookbook.conditions import Query
from tools.cookbook.search import Mask, content_words
from tools.cookbook.shelf import Shelf
from tools.cookbook.store import Row
from tools.cookbook.trait_index import TraitIndex
from tools.cookbook.traits import (
    COURSES,
    CUISINES,
    KNOWLEDGE,
    LONGEST,
    counted,
    is_dish,
    is_timed,
    longest_wait,
)
from tools.recipe.foods import Food, food_named, food_table
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, suits

Estimate = Callable[[Recipe], float | None]
"""A recipe's minutes by its steps; None where they do not tell."""


@lru_cache(64)
def _ruled_out(restriction: Restriction) -> list[str]:
    """The traits that are enough to rule a recipe out."""
    foods = (name for name in food_table() if restriction.rules_out(Ingredient(name)))
    return [
        *(f"contains {tag}" for tag in restriction.tags),
        *(f"plain {name}" for name in foods if restriction.tags.isdisjoint(food_table()[name].contains)),
        *(["unknown"] if restriction.reason != "dislike" else []),
    ]


def _of_kinds(kinds: Iterable[str], *, or_alike: bool = True) -> list[str]:
    traits: list[str] = []
    for kind in kinds:
        courses = (kind, *COURSES[kind].get("takes", ()) * or_alike) if kind in COURSES else ()
        traits += (
            *(f"course {each}" for each in courses),
            *(f"cuisine {each}" for each in CUISINES.get(kind, ())),
        )
    return traits


def _of_foods(foods: Iterable[Food]) -> list[str]:
    return [
        f"has {name}" for food in foods for name in (food.name, *KNOWLEDGE["also_means"].get(food.name, ()))
    ]


class Sieve:
    def __init__(
        self,
        shelf: Shelf,
        index: TraitIndex,
        hidden: Iterable[int],
        query: Query,
        household: Sequence[Restriction],
        estimate: Estimate,
    ) -> None:
        self.shelf, self._index, self._query, self._estimate = shelf, index, query, estimate
        self._avoid = (*household, *query.conditions.avoid)
        self._is_updated = False
        self.mask = shelf.store.current()
        self.mask &= ~self._mask_of(hidden)
        self._narrow()

    @property
    def index(self) -> TraitIndex:
        """A search without conditions never needs it."""
        if not self._is_updated:
            self._index.update()
            self._is_updated = True
        return self._index

    def having(self, traits: Iterable[str]) -> Mask:
        return self.index.any_of(traits, len(self.mask))

    def numbers(self, name: str) -> NDArray[np.intp]:
        return self.index.numbers(name, len(self.mask))

    def _mask_of(self, ids: Iterable[int]) -> Mask:
        return np.isin(np.arange(len(self.mask)), list(ids))

    def titled(self, words: Sequence[str]) -> Mask:
        return self._mask_of(self.shelf.store.keywords.with_all(words, "names"))

    def with_words(self, words: Sequence[str]) -> Mask:
        """Each in the title, tags or description, or as a food: chicken stock does not count for chicken."""
        is_sweet = len(words) == 1 and words[0] in KNOWLEDGE["sweet"]["dishes"]
        mask = self.mask & self.having(["course dessert"]) if is_sweet else self.mask.copy()
        for word in words:
            food = food_named(word)
            found = self._mask_of(
                self.shelf.store.keywords.with_all([word], "names tags" + " foods" * (not food))
            )
            mask &= found | self.having(_of_foods([food])) if food and not is_dish(food) else found
        return mask

    def _narrow(self) -> None:
        asked, mask = self._query.conditions, self.mask
        titled = self.titled(content_words(self._query.name))
        for traits in (*map(_of_kinds, asked.kinds), *map(_of_foods, asked.foods)):
            mask &= self.having(traits) | titled
        for method in asked.uses:
            mask &= self.having([f"method {method}"])
        unwanted = [trait for each in self._avoid for trait in _ruled_out(each)]
        unwanted += (*_of_kinds(asked.not_kinds, or_alike=False), *(f"method {each}" for each in asked.lacks))
        if unwanted:
            mask &= ~self.having(unwanted)
        for each in asked.avoid:
            # "No curry" is about the dish, where "no eggs" allows an Egg-Free Cake.
            if not (each.is_diet or each.tags) and (
                (food := food_named(each.what)) is None or food.group == "prepared"
            ):
                mask &= ~self.titled(content_words(each.what))
        if asked.ingredients is not None:
            mask &= self.numbers("lines") <= asked.ingredients
        if asked.minutes is not None:
            mask &= np.maximum(self.numbers("least"), self.numbers("estimate")) <= min(
                asked.minutes, LONGEST - 1
            )

    def minutes(self, recipe: Recipe) -> int | None:
        """As stated if that is all of it, or else as estimated."""
        wait = longest_wait(recipe)
        if is_timed(recipe, wait):
            return recipe.times.total
        estimate = self._estimate(recipe)
        return None if estimate is None else math.ceil(max(estimate, wait, recipe.times.total or 0))

    def admits(self, row: Row) -> bool:
        """Of a recipe in `mask`."""
        asked, recipe = self._query.conditions, row.recipe
        # What a recipe does not say meets no condition on it.
        if not recipe.ingredients and (self._avoid or asked.ingredients is not None):
            return False
        if not recipe.steps and (asked.lacks or (asked.minutes is not None and not recipe.times.total)):
            return False
        if not suits(recipe, self._avoid):
            return False
        if (most := asked.minutes) is None:
            return True
        minutes = self.minutes(recipe)
        if minutes is None or minutes > most:
            self.index.note(row, counted("estimate", LONGEST if minutes is None else minutes))
            return False
        return True
