"""The user's recipes and the starter cookbook, searched as one."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

from tools.base.database import Database
from tools.base.errors import BadInput
from tools.base.job import Progress, report
from tools.base.text import number_of
from tools.cookbook import search
from tools.cookbook.files import Problem, read_recipes
from tools.cookbook.keeper import Keeper
from tools.cookbook.search import Hit
from tools.cookbook.shelf import Encoders, Shelf
from tools.cookbook.starter_shelf import open_starter
from tools.cookbook.store import NewRecipe, Store
from tools.cookbook.trait_index import TraitIndex
from tools.models.interfaces import Vectors
from tools.recipe.foods import Food
from tools.recipe.recipe import Recipe

_BATCH = 200
_MOST_WORDS = 40
# A dish that someone keeps a recipe for is a common one in their kitchen.
_OWN_FAME = 2


@dataclass
class ImportReport:
    added: int = 0
    unchanged: int = 0
    problems: list[Problem] = field(default_factory=list)
    replaced: int = 0
    """How many of those added took the place of an earlier version, which can be restored."""

    def __add__(self, other: "ImportReport") -> "ImportReport":
        return ImportReport(
            self.added + other.added,
            self.unchanged + other.unchanged,
            self.problems + other.problems,
            self.replaced + other.replaced,
        )

    def __str__(self) -> str:
        skipped = sum(problem.skipped for problem in self.problems)
        counts = [f"Imported {number_of(self.added, 'recipe')}"]
        others = {
            "in place of an earlier version": self.replaced,
            "already there": self.unchanged,
            "skipped": skipped,
        }
        counts += [f"{count:,} {what}" for what, count in others.items() if count]
        lines = (f"{'Skipped' if problem.skipped else 'No photo for'} {problem}" for problem in self.problems)
        return "\n".join((", ".join(counts) + ".", *lines))


@dataclass(frozen=True)
class Example:
    """A recipe as the photo encoder sees it."""

    recipe: Recipe
    caption: Vectors
    photo: Vectors | None
    jpeg: Callable[[], bytes] | None = None


class Cookbook:
    def __init__(
        self,
        database: Database,
        encoders: Encoders,
        starter_cache: Path | None,
        chroma_url: str | None = None,
    ) -> None:
        """Without `starter_cache` there is no starter cookbook."""
        self._encoders = encoders
        self._starter_cache = starter_cache
        self._own = Shelf(database, encoders, lambda _: _OWN_FAME, chroma_url)
        self._starter: Shelf | None = None
        self._opening = threading.Lock()
        self._traits: dict[Shelf, TraitIndex] = {}
        self.keeper = Keeper(self._own.store, lambda: next(iter(self.stores[1:]), None))
        self.after_import: Callable[[], object] = lambda: None

    @property
    def shelves(self) -> list[Shelf]:
        """The user's own, then the starter cookbook if it is used."""
        with self._opening:
            if self._starter_cache and not self._starter:
                self._starter = open_starter(self._starter_cache, self._encoders)
        return [self._own, self._starter] if self._starter else [self._own]

    def __len__(self) -> int:
        return sum(len(shelf.store) for shelf in self.shelves) - len(self.keeper.hidden())

    def __iter__(self) -> Iterator[Recipe]:
        for shelf in self.shelves:
            after, hidden = 0, self.hidden_on(shelf)
            while rows := shelf.store.rows_after(after, _BATCH):
                yield from (row.recipe for row in rows if row.id not in hidden)
                after = rows[-1].id

    def hidden_on(self, shelf: Shelf) -> set[int]:
        return set() if shelf is self._own else self.keeper.hidden()

    def traits_on(self, shelf: Shelf) -> TraitIndex:
        return self._traits.setdefault(shelf, TraitIndex(shelf.store, shelf.fame))

    def add(self, source: str | Path | Recipe, *, index: bool = True) -> ImportReport:
        """A recipe, a file or a folder. Recipes are stored first and indexed after, so a stop loses nothing."""
        if isinstance(source, Recipe) and (earlier := self.keeper.revised_by(source)):
            self.keeper.replace(earlier, source)
            return ImportReport(added=1, replaced=1)
        found = (
            iter([NewRecipe(source)])
            if isinstance(source, Recipe)
            else read_recipes(source, self._own.store.jpeg_of)
        )
        result = ImportReport()
        while batch := list(islice(found, _BATCH)):
            recipes = [each for each in batch if isinstance(each, NewRecipe)]
            added = self._own.store.add(recipes)
            result.added += added
            result.unchanged += len(recipes) - added
            result.problems += (each for each in batch if isinstance(each, Problem))
            report(Progress("Reading recipes", result.added + result.unchanged))
        if not (result.added or result.unchanged):
            first, *others = result.problems or [Problem(str(source), "There are no recipes in it.")]
            message = first.reason if first.place in first.reason else str(first)
            raise BadInput(f"{message} ({len(others)} more could not be read.)" if others else message)
        if not index:
            return result
        self.traits_on(self._own).update()
        self._own.update_index()
        if result.added > 1:
            self.after_import()
        return result

    def examples(self, most: int, *, own: bool = True) -> list[Example]:
        """The starter cookbook's, and an even sample of the user's own up to `most` in all."""
        examples: list[Example] = []
        for shelf in reversed(self.shelves if own else self.shelves[1:]):
            last = shelf.store.last_id
            count = min(last, most - len(examples))
            rows = shelf.store.rows(1 + place * last // count for place in range(count))
            photos = iter(shelf.photo_vectors(rows))
            examples += (
                Example(row.recipe, caption, next(photos), partial(shelf.store.photo, row.photo))
                if row.photo
                else Example(row.recipe, caption, None)
                for row, caption in zip(rows, shelf.caption_vectors(rows), strict=True)
            )
        return examples

    @property
    def photo_count(self) -> int:
        return int(self._own.store.database.rows("SELECT count(*) FROM photos")[0][0])

    @property
    def stores(self) -> list[Store]:
        """The user's own, then the starter cookbook's if it is used."""
        return [shelf.store for shelf in self.shelves]

    def by_photo(self, photo: Vectors, limit: int, words: Sequence[str] = ()) -> list[Hit]:
        """Recipes that have the `words` are scored too, however unlike the photo."""
        hits = self._merged(lambda shelf: search.by_photo(shelf, photo, limit, words))
        return [
            hit for place, hit in enumerate(hits) if place < limit or search.name_match(words, hit.recipe)[0]
        ]

    def by_words(self, text: str, limit: int) -> list[Hit]:
        words, meaning = self.understood(text)
        return self._merged(lambda shelf: search.by_words(shelf, words, meaning, limit))[:limit]

    def by_foods(self, foods: Sequence[Food], limit: int) -> list[Hit]:
        return self._merged(lambda shelf: search.by_foods(shelf, foods, limit))[:limit]

    def named(self, words: Sequence[str]) -> list[Recipe]:
        """The few that keywords alone find, with no model."""
        words = words[:_MOST_WORDS]
        return [
            row.recipe
            for shelf in self.shelves
            for row in shelf.store.rows(set(shelf.store.matching(words, 5)) - self.hidden_on(shelf))
        ]

    def understood(self, text: str) -> tuple[list[str], Vectors]:
        """Its words, spelled right, and its meaning."""
        words = self.spelled(text)
        return words, self._encoders.text.encode(
            [text if words == search.content_words(text) else " ".join(words)]
        )[0]

    def spelled(self, text: str) -> list[str]:
        """The words that count, as the cookbook spells them."""
        return search.corrected(search.content_words(text)[:_MOST_WORDS], self.stores)

    def _merged(self, find: Callable[[Shelf], list[Hit]]) -> list[Hit]:
        """Whole recipes, best first. The user's own hides the starter cookbook's of the same title."""
        own, *starter = map(find, self.shelves)
        own = [hit for hit in own if hit.recipe.ingredients and hit.recipe.steps]
        titles = {hit.recipe.title.casefold() for hit in own}
        hidden = self.keeper.hidden()
        others = (
            hit
            for hits in starter
            for hit in hits
            if hit.id not in hidden and hit.recipe.title.casefold() not in titles
        )
        return sorted((*own, *others), key=lambda hit: (-hit.score, hit.recipe.title))

    def warm_up(self) -> None:
        for shelf in self.shelves:
            shelf.update_index()
            self.traits_on(shelf).update()

    def close(self) -> None:
        for shelf in filter(None, (self._own, self._starter)):
            self.traits_on(shelf).close()
            shelf.close()
