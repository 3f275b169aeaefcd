"""Recipes, their photos and their keywords in SQLite. Everything else can be rebuilt from this."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tools.base.database import Database
from tools.base.job import Progress, report
from tools.cookbook.keywords import Keywords
from tools.cookbook.sameness import fingerprint, is_revision, merged
from tools.cookbook.vectors import digest
from tools.models.photos import jpeg_of
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems

_EDIT_OF = "edit of "
# Names in `facts`, for a recipe that more than one place holds.
_SOURCE, _COPY = "source ", "copy of "


@dataclass(frozen=True)
class NewRecipe:
    recipe: Recipe
    origin: str = ""
    """Where it was read; a later version from the same place replaces it."""
    photo: bytes | None = None


@dataclass(frozen=True)
class Row:
    id: int
    recipe: Recipe
    photo: str | None
    """The digest of its photo."""
    summary: str
    origin: str = ""

    @property
    def line(self) -> str:
        """The origin that its edits have."""
        return self.origin if self.origin.startswith(_EDIT_OF) else _EDIT_OF + fingerprint(self.recipe)


def to_json(recipe: Recipe) -> str:
    return json.dumps(recipe.to_dict(), ensure_ascii=False)


@lru_cache(4096)
def from_json(body: str) -> Recipe:
    return Recipe.from_dict(json.loads(body))


def summary_of(recipe: Recipe) -> str:
    """What words are compared with."""
    names = ", ".join((recipe.title, *recipe.aliases))
    looks = recipe.description[:200] or ", ".join(item.name for item in recipe.ingredients[:8])
    return f"{names}. {' '.join(recipe.tags)}. {looks}"


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.keywords = Keywords(database)

    def __len__(self) -> int:
        """Ids have no gaps, as recipes are retired and never erased."""
        sql = "SELECT coalesce(max(id), 0) - (SELECT count(*) FROM recipes WHERE NOT current) FROM recipes"
        return int(self.database.rows(sql)[0][0])

    @property
    def identity(self) -> str:
        return str(self.database.rows("SELECT value FROM facts WHERE name = 'store'")[0][0])

    @property
    def last_id(self) -> int:
        """Of the newest recipe that is not retired."""
        found = self.database.rows("SELECT id FROM recipes WHERE current ORDER BY id DESC LIMIT 1")
        return int(found[0][0]) if found else 0

    def current(self) -> NDArray[np.bool_]:
        """For each id, whether it is a recipe that is not retired."""
        mask = np.ones(self.last_id + 1, np.bool_)
        retired = self.keywords.retired()
        mask[0] = mask[retired[retired < len(mask)]] = False
        return mask

    def add(self, batch: Iterable[NewRecipe]) -> int:
        """How many were new or changed."""
        with self.database.transaction():
            return sum(map(self._add, batch))

    def _add(self, new: NewRecipe) -> bool:
        recipe, key = replace(new.recipe, origin=None), fingerprint(new.recipe)
        photo = digest(new.photo) if new.photo else None
        if new.photo:
            self.database.rows("INSERT OR IGNORE INTO photos VALUES (?, ?)", photo, new.photo)
        same = self.same_as(recipe)
        if new.origin and not same and self._select("origin = ?", _EDIT_OF + key):
            return False  # The file is as it was, and the cook's edit of it stands.
        older = self._make_way(new.origin, recipe, key) if new.origin else None
        if not same:
            self.insert(recipe, new.origin, photo or older)
            return True
        if new.origin and new.origin != same.origin and not same.origin.startswith(_EDIT_OF):
            self._note_source(key, new.origin)
        if not new.origin:
            recipe = merged(recipe, same.recipe)
        elif new.origin != same.origin or self._other_sources(key):
            recipe = merged(same.recipe, recipe)
            photo = same.photo or photo if new.origin != same.origin else photo
        if recipe.to_text() == same.recipe.to_text() and photo in (None, same.photo):
            return False
        self.retire(same)
        self.insert(recipe, same.origin, photo or same.photo)
        return True

    def _make_way(self, origin: str, recipe: Recipe, key: str) -> str | None:
        """Retires what was read from this place before and gives its photo.

        It stays if another file has it too, or if the place now holds a different recipe.
        """
        run, photo = self.database.rows, None
        run("DELETE FROM facts WHERE name = ? AND value != ?", _SOURCE + origin, key)
        for old in self._select("origin = ? AND digest != ?", origin, key):
            heir = next(iter(self._other_sources(fingerprint(old.recipe))), "")
            run("DELETE FROM facts WHERE name = ?", _SOURCE + heir)
            if heir or not is_revision(recipe, old.recipe):
                run("UPDATE recipes SET origin = ? WHERE id = ?", heir, old.id)
            else:
                self.retire(old)
                photo = old.photo
        return photo

    def _note_source(self, key: str, origin: str) -> None:
        """Both ways round, as `facts` is found by name only."""
        insert = "INSERT OR REPLACE INTO facts VALUES (?, ?), (?, ?)"
        self.database.rows(insert, _SOURCE + origin, key, f"{_COPY}{key} {origin}", _SOURCE + origin)

    def _other_sources(self, key: str) -> list[str]:
        """The places besides its origin that held this recipe when they were last read."""
        sql = """SELECT source.name FROM facts AS copy JOIN facts AS source ON source.name = copy.value
            WHERE copy.name > ?1 || ?2 AND copy.name < ?1 || ?2 || '!' AND source.value = ?2"""
        return [name.removeprefix(_SOURCE) for (name,) in self.database.rows(sql, _COPY, key)]

    def _fingerprint_old_rows(self) -> None:
        """Once, in a store whose digests are of a recipe's whole text."""
        run, after = self.database.rows, 0
        if run("SELECT 1 FROM facts WHERE name = 'digests'"):
            return
        with self.database.transaction():
            while rows := self.rows_after(after, 1000):
                report(Progress("Updating the cookbook", after, self.last_id))
                for row in rows:
                    run("UPDATE recipes SET digest = ? WHERE id = ?", fingerprint(row.recipe), row.id)
                after = rows[-1].id
            run("INSERT OR REPLACE INTO facts VALUES ('digests', 'fingerprints')")

    def same_as(self, recipe: Recipe) -> Row | None:
        self._fingerprint_old_rows()
        return next(iter(self._select("digest = ?", fingerprint(recipe))), None)

    def insert(self, recipe: Recipe, origin: str, photo: str | None) -> Row:
        recipe = replace(recipe, origin=None)
        insert = """INSERT INTO recipes (digest, origin, body, photo, summary) VALUES (?, ?, ?, ?, ?)
            RETURNING id"""
        summary = summary_of(recipe)
        ((number,),) = self.database.rows(
            insert, fingerprint(recipe), origin, to_json(recipe), photo, summary
        )
        self.keywords.add(number, recipe)
        return Row(number, recipe, photo, summary, origin)

    def retire(self, row: Row) -> None:
        self.database.rows("UPDATE recipes SET current = 0 WHERE id = ?", row.id)
        self.keywords.remove(row.id)

    def versions_of(self, row: Row) -> list[Row]:
        """The current recipes that are edits of the same one as this, or are that one."""
        line = row.line
        return [*self._select("origin = ?", line), *self._select("digest = ?", line.removeprefix(_EDIT_OF))]

    def rows(self, ids: Iterable[int], *, retired: bool = False) -> list[Row]:
        """In the order of their ids."""
        return self._select("id IN (SELECT value FROM json_each(?))", json.dumps(list(ids)), retired=retired)

    def rows_after(self, number: int, limit: int) -> list[Row]:
        return self._select("id > ? ORDER BY id LIMIT ?", number, limit)

    def _select(self, condition: str, *values: object, retired: bool = False) -> list[Row]:
        state = "NOT current" if retired else "current"
        found = self.database.rows(
            f"SELECT id, body, photo, summary, origin FROM recipes WHERE {state} AND {condition}", *values
        )
        return [
            Row(number, from_json(body), photo, summary or summary_of(from_json(body)), origin)
            for number, body, photo, summary, origin in found
        ]

    def titled(self, title: str) -> list[Row]:
        """Whatever its case."""
        titles = self.titles(self.keywords.with_all(stems(title), "names"))
        return self.rows(number for number, each in titles.items() if each.casefold() == title.casefold())

    def titles(self, ids: Iterable[int]) -> dict[int, str]:
        sql = """SELECT id, json_extract(body, '$.title') FROM recipes
            WHERE current AND id IN (SELECT value FROM json_each(?))"""
        return {number: title or "" for number, title in self.database.rows(sql, json.dumps(list(ids)))}

    def photo(self, key: str) -> bytes:
        return bytes(self.database.rows("SELECT jpeg FROM photos WHERE digest = ?", key)[0][0])

    def jpeg_of(self, file: Path) -> bytes:
        """As `photos.jpeg_of`, but a file that has not changed since the last time is not read again."""
        try:
            status = file.stat()
        except (OSError, ValueError):
            return jpeg_of(file)  # Says what is wrong.
        stamp = digest(repr((file.resolve(), status.st_size, status.st_mtime_ns, status.st_ctime_ns)))
        if known := self.database.rows("SELECT photo FROM photo_files WHERE stamp = ?", stamp):
            return self.photo(known[0][0])
        jpeg = jpeg_of(file)
        with self.database.transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO photos VALUES (?, ?)", (digest(jpeg), jpeg))
            connection.execute("INSERT OR REPLACE INTO photo_files VALUES (?, ?)", (stamp, digest(jpeg)))
        return jpeg

    def matching(self, words: Sequence[str], limit: int, among: NDArray[np.bool_] | None = None) -> list[int]:
        """The best by BM25 of those that have any of the words."""
        return self.keywords.best(words, self.last_id, limit, among)

    def words_starting(self, prefix: str) -> list[str]:
        return self.keywords.starting(prefix)
