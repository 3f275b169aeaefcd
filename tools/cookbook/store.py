"""Recipes, their photos and their keywords in SQLite. Everything else can be rebuilt from this."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from tools.base.database import Database
from tools.cookbook.keywords import Keywords
from tools.cookbook.vectors import digest
from tools.models.photos import jpeg_of
from tools.recipe.recipe import Recipe


@dataclass(frozen=True)
class NewRecipe:
    recipe: Recipe
    origin: str = ""
    """Where it was read; a later recipe from the same place replaces it."""
    photo: bytes | None = None


@dataclass(frozen=True)
class Row:
    id: int
    recipe: Recipe
    photo: str | None
    """The digest of its photo."""
    summary: str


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
        """Ids have no gaps, as recipes are retired and never deleted."""
        sql = "SELECT coalesce(max(id), 0) - (SELECT count(*) FROM recipes WHERE NOT current) FROM recipes"
        return int(self.database.rows(sql)[0][0])

    @property
    def identity(self) -> str:
        return str(self.database.rows("SELECT value FROM facts WHERE name = 'store'")[0][0])

    @property
    def last_id(self) -> int:
        return int(self.database.rows("SELECT coalesce(max(id), 0) FROM recipes")[0][0])

    def add(self, batch: Iterable[NewRecipe]) -> int:
        """How many were new or changed."""
        with self.database.transaction():
            return sum(map(self._add, batch))

    def _add(self, new: NewRecipe) -> bool:
        run, recipe = self.database.rows, replace(new.recipe, origin=None)
        key, photo = digest(recipe.to_text()), new.photo and digest(new.photo)
        same = run("SELECT photo FROM recipes WHERE current AND digest = ?", key)
        if same and photo in (None, same[0][0]):
            return False
        older = run("SELECT id, photo FROM recipes WHERE current AND digest = ?", key)
        older += (
            run("SELECT id, photo FROM recipes WHERE current AND origin = ?", new.origin)
            if new.origin
            else []
        )
        for number, old_photo in older:
            photo = photo or old_photo
            run("UPDATE recipes SET current = 0 WHERE id = ?", number)
            self.keywords.remove(number)
        if new.photo:
            run("INSERT OR IGNORE INTO photos VALUES (?, ?)", photo, new.photo)
        insert = """INSERT INTO recipes (digest, origin, body, photo, summary) VALUES (?, ?, ?, ?, ?)
            RETURNING id"""
        ((number,),) = run(insert, key, new.origin, to_json(recipe), photo, summary_of(recipe))
        self.keywords.add(number, recipe)
        return True

    def rows(self, ids: Iterable[int]) -> list[Row]:
        return self._select("id IN (SELECT value FROM json_each(?))", json.dumps(list(ids)))

    def rows_after(self, number: int, limit: int) -> list[Row]:
        return self._select("id > ? ORDER BY id LIMIT ?", number, limit)

    def _select(self, condition: str, *values: object) -> list[Row]:
        found = self.database.rows(
            f"SELECT id, body, photo, summary FROM recipes WHERE current AND {condition}", *values
        )
        return [
            Row(number, from_json(body), photo, summary or summary_of(from_json(body)))
            for number, body, photo, summary in found
        ]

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

    def matching(self, words: Sequence[str], limit: int) -> list[int]:
        """The best by BM25 of those that have any of the words."""
        return self.keywords.best(words, self.last_id, limit)

    def words_starting(self, prefix: str) -> list[str]:
        return self.keywords.starting(prefix)
