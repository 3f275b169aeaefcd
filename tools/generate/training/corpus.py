"""The recipes to learn from, and for each the others that its photo retrieves."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from tools.base.database import Database
from tools.base.disk import exclusively
from tools.base.errors import BadInput
from tools.base.job import Progress, report
from tools.base.text import folded
from tools.cookbook.cookbook import Cookbook
from tools.cookbook.files import Problem
from tools.cookbook.schema import open_store
from tools.cookbook.shelf import Encoders, Shelf
from tools.cookbook.store import Row, Store
from tools.cookbook.vectors import digest
from tools.generate.agreement import rouge_l
from tools.generate.leads import RETRIEVED
from tools.generate.training.sources import read_source
from tools.recipe.recipe import Recipe

_BATCH = 200
# Above this ROUGE-L, two methods are one text, lightly edited.
_SAME_METHOD = 0.8
# At most one title in this many is held out.
_HELD_OUT_OF = 5


def is_duplicate(recipe: Recipe, other: Recipe) -> bool:
    def lines(each: Recipe) -> set[str]:
        return {folded(item.text) for item in each.ingredients}

    return (
        folded(recipe.title) == folded(other.title)
        or lines(recipe) == lines(other)
        or rouge_l(recipe, other) >= _SAME_METHOD
    )


@dataclass(frozen=True)
class Split:
    """Of row numbers. Recipes of one title are all on one side."""

    training: list[int]
    held_out: list[int]
    hidden_titles: frozenset[str]
    """No prompt may show these, as they are held out."""
    left_out: int
    fingerprint: str


class Corpus:
    """The cookbook's own recipes with photos are the examples; any of its recipes can be retrieved."""

    def __init__(self, cookbook: Cookbook, database: Database, encoders: Encoders) -> None:
        self._cookbook = cookbook
        self._shelf = Shelf(database, encoders, lambda _: 0)

    def row(self, number: int) -> Row:
        return self._shelf.store.rows([number])[0]

    def photo(self, row: Row) -> bytes:
        return self._shelf.store.photo(row.photo or "")

    def split(self, suits: Callable[[Recipe], bool], held_out: int, most: int | None) -> Split:
        """By a hash of the title, so that the held-out recipes stay the same when `most` or the seed changes."""
        usable, left_out, after = [], 0, 0
        while rows := self._shelf.store.rows_after(after, _BATCH):
            report(Progress("Choosing examples", after, self._shelf.store.last_id))
            found = [row for row in rows if row.photo and suits(row.recipe)]
            usable += [(digest(folded(row.recipe.title)), row.id) for row in found]
            left_out, after = left_out + len(rows) - len(found), rows[-1].id
        if not usable:
            raise BadInput(
                f"None of your {left_out:,} recipes has a photo and is short enough to train on."
                if left_out
                else "Training needs recipes with photos, and the starter cookbook has none: import or name some."
            )
        usable.sort()
        first_of = dict(reversed(usable))
        hidden = sorted(first_of)[: min(held_out, len(first_of) // _HELD_OUT_OF)]
        titles = frozenset(hidden)
        training = [number for title, number in usable if title not in titles][:most]
        fingerprint = digest(f"{self._shelf.store.identity} {training}")
        return Split(training, [first_of[title] for title in hidden], titles, left_out, fingerprint)

    def neighbours(self, row: Row, split: Split) -> list[Recipe]:
        """The 50 that its photo retrieves, less itself, its duplicates and all that is held out."""
        vector, limit = self._shelf.photo_vectors([row])[0], RETRIEVED + 10
        while True:
            hits = self._cookbook.by_photo(vector, limit)
            others = (
                hit.recipe
                for hit in hits
                if digest(folded(hit.recipe.title)) not in split.hidden_titles
                and not is_duplicate(row.recipe, hit.recipe)
            )
            found = list(islice(others, RETRIEVED))
            if len(found) == RETRIEVED or len(hits) < limit:
                break
            limit *= 2
        if not found:
            raise BadInput(f"There is no other recipe to retrieve for {row.recipe.title}; add more recipes.")
        return found


@contextmanager
def corpus_from(source: Path, folder: Path, encoders: Encoders, problems: list[Problem]) -> Iterator[Corpus]:
    """Keeps the source as a cookbook of its own in `folder`, so that any size fits and a stopped run resumes."""
    database, note = open_store(folder), folder / "source.txt"
    with closing(Cookbook(database, encoders, None)) as cookbook:
        # Of several processes, the first does the work.
        with exclusively(folder / "source.lock", "Waiting for another process to read the recipes"):
            if not note.exists():
                recipes, store, count = read_source(source, "train", problems), Store(database), 0
                while batch := list(islice(recipes, _BATCH)):
                    store.add(batch)
                    report(Progress("Reading recipes", count := count + len(batch)))
                note.write_text(_version_of(source), "utf-8")
            elif note.read_text("utf-8") != _version_of(source):
                raise BadInput(
                    f"{folder.parent} holds a run on other data, or {source} changed; use another folder."
                )
            cookbook.warm_up()
        yield Corpus(cookbook, database, encoders)


def _version_of(source: Path) -> str:
    """A folder's time is left out: it changes when the run's own folder is made inside it."""
    return f"{source.resolve().as_uri()} {source.stat().st_mtime_ns if source.is_file() else ''}"
