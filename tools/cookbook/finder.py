"""A search under conditions: the best of the recipes that meet them, however few those are."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from tools.base.job import check_cancelled
from tools.cookbook import search
from tools.cookbook.conditions import Query
from tools.cookbook.cookbook import Cookbook
from tools.cookbook.keeper import Entry, entry_of
from tools.cookbook.search import Hit, Mask, content_words, covers, still_needed
from tools.cookbook.shelf import Shelf
from tools.cookbook.sieve import Estimate, Sieve
from tools.cookbook.store import Row
from tools.models.interfaces import Vectors
from tools.recipe.foods import Food, food_table
from tools.recipe.links import is_staple
from tools.recipe.restrictions import Restriction

_FIRST_ROUND = 50
# The index counts what is missing only roughly, so this many more are counted line by line.
_RECOUNTED = 30

Ranking = Iterator[tuple[float, Row]]


@dataclass(frozen=True)
class Found:
    entry: Entry
    minutes: int | None
    """Worked out only where the search limits the time; otherwise as stated."""
    missing: tuple[str, ...] | None = None
    """In a search by the foods at hand, what else it needs, staples aside."""


class Finder:
    def __init__(
        self, cookbook: Cookbook, query: Query, household: Sequence[Restriction], estimate: Estimate
    ) -> None:
        self._cookbook, self._query = cookbook, query
        self._sieves = [
            Sieve(shelf, cookbook.traits_on(shelf), cookbook.hidden_on(shelf), query, household, estimate)
            for shelf in cookbook.shelves[: 1 if query.conditions.own else None]
        ]

    def keep_to(self, words: Sequence[str]) -> bool:
        """From now on only recipes that have all the words, unless there are none."""
        masks = [sieve.with_words(words) for sieve in self._sieves]
        if found := any(mask.any() for mask in masks):
            for sieve, mask in zip(self._sieves, masks, strict=True):
                sieve.mask = mask
        return found

    def by_photo(self, photo: Vectors, limit: int) -> list[Found]:
        def find(shelf: Shelf, count: int, among: Mask) -> list[Hit]:
            return search.by_photo(shelf, photo, count, among=among)

        return self._best(partial(_in_rounds, find, -np.inf, limit), limit)

    def by_words(self, text: str, limit: int, least: float) -> list[Found]:
        words, meaning = self._cookbook.understood(text)

        def find(shelf: Shelf, count: int, among: Mask) -> list[Hit]:
            return search.by_words(shelf, words, meaning, count, among)

        return self._best(partial(_in_rounds, find, least, limit), limit)

    def browsing(self, limit: int) -> list[Found]:
        """With nothing to rank by: meals before sauces, your own before the starter's, the well known first."""
        return self._best(lambda sieve: _in_order(sieve, sieve.mask, self._appeal(sieve)), limit)

    def _appeal(self, sieve: Sieve) -> NDArray[np.float64]:
        """From 0 to below 1."""
        asked = self._query.conditions
        named = sum(sieve.titled(content_words(food.name)) * 1.0 for group in asked.foods for food in group)
        courses = [kind for group in asked.kinds for kind in group] or ["main"]
        appeal: NDArray[np.float64] = (
            8 * np.minimum(named, 2)
            + 4 * sieve.having(f"course {course}" for course in courses)
            + 4 * ~sieve.having(["course sauce", "course drink"])
            + 2 * (sieve is self._sieves[0])
            + sieve.numbers("fame") / 2
            + sieve.having(["timed"]) / 4
        )
        return appeal / 30

    def by_foods(self, also: Sequence[Food], limit: int) -> list[Found]:
        """The fewest missing first, then those that use the most. `also` is at home, but need not be used.

        A recipe that uses only one of several foods counts if it lacks nothing, or if there is no other.
        """
        named = [food for food in self._query.at_hand or also if not is_staple(food)]
        foods = (*self._query.at_hand, *also)

        def ranking(fewest: int, sieve: Sieve) -> Ranking:
            size = len(sieve.mask)
            used = sum((sieve.having(_covered("uses", [food])) for food in named), np.zeros(size, np.intp))
            missing = sieve.numbers("needed") - sieve.index.counts(_covered("needs", foods), size)
            mask = sieve.mask & (used >= np.where(missing, fewest, 1))
            return _in_order(sieve, mask, (used + self._appeal(sieve)) / (len(named) + 1) - missing)

        found = self._best(partial(ranking, min(len(named), 2) or 1), limit + _RECOUNTED, foods)
        if len(found) < limit:
            found = self._best(partial(ranking, 1), limit + _RECOUNTED, foods)
        return sorted(found, key=lambda each: len(each.missing or ()))[:limit]

    def _best(
        self, rank: Callable[[Sieve], Ranking], limit: int, at_hand: Sequence[Food] = ()
    ) -> list[Found]:
        def ranked(sieve: Sieve) -> Iterator[tuple[float, Row, Sieve]]:
            return ((score, row, sieve) for score, row in rank(sieve))

        merged = heapq.merge(*map(ranked, self._sieves), key=lambda each: -each[0])
        admitted = ((row, sieve) for _, row, sieve in merged if self._shows(row, sieve))
        return [self._found(row, sieve, at_hand) for row, sieve in islice(admitted, limit)]

    def _shows(self, row: Row, sieve: Sieve) -> bool:
        """Your own recipe hides the starter cookbook's of the same title, if it meets the conditions too."""
        check_cancelled()
        own, title = self._sieves[0], row.recipe.title
        if not sieve.admits(row):
            return False
        twins = () if sieve is own else own.shelf.store.titled(title)
        return not any(twin.id < len(own.mask) and own.mask[twin.id] and own.admits(twin) for twin in twins)

    def _found(self, row: Row, sieve: Sieve, at_hand: Sequence[Food]) -> Found:
        recipe = row.recipe
        needed = {item.food or item.name: item.name for item in still_needed(recipe, at_hand)}
        return Found(
            entry_of(row, own=sieve is self._sieves[0]),
            recipe.times.total if self._query.conditions.minutes is None else sieve.minutes(recipe),
            tuple(needed.values()) if at_hand else None,
        )


def _covered(trait: str, foods: Iterable[Food]) -> set[str]:
    table = food_table().values()
    return {f"{trait} {each.name}" for food in foods for each in table if covers(food, each)}


def _in_order(sieve: Sieve, mask: Mask, scores: NDArray[np.float64]) -> Ranking:
    """Of equals, the newest first."""
    ids = np.flatnonzero(mask)[::-1]
    ids = ids[np.argsort(-scores[ids], kind="stable")]
    for number in ids:
        yield from ((scores[number], row) for row in sieve.shelf.store.rows([int(number)]))


def _in_rounds(
    find: Callable[[Shelf, int, Mask], list[Hit]], least: float, limit: int, sieve: Sieve
) -> Ranking:
    """The best of the sieve's recipes, then the best of the rest, for as long as they score the `least`."""
    rest, count = sieve.mask.copy(), max(limit, _FIRST_ROUND)
    while rest.any():
        hits = sorted(find(sieve.shelf, count, rest), key=lambda hit: (-hit.score, hit.recipe.title))
        for hit in hits:
            if hit.score < least:
                return
            rest[hit.id] = False
            yield from ((hit.score, row) for row in sieve.shelf.store.rows([hit.id]))
        if not hits:
            return
        count *= 2
