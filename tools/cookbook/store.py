"""Recipes, their photos and their keywords in SQLite. Everything else can be rebuilt from this."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from tools.base.database import Database
from tools.cookbook.vectors import digest
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems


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


def to_json(recipe: Recipe) -> str:
    return json.dumps(recipe.to_dict(), ensure_ascii=False)


@lru_cache(4096)
def from_json(body: str) -> Recipe:
    return Recipe.from_dict(json.loads(body))


def _keywords(recipe: Recipe) -> list[str]:
    foods = (
        f"{item.name} {' '.join(item.food.lineage[:3]) if item.food else ''}" for item in recipe.ingredients
    )
    columns = ((recipe.title, *recipe.aliases), (*recipe.tags, recipe.description), foods)
    return [" ".join(stems(" ".join(column))) for column in columns]


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database

    def __len__(self) -> int:
        return int(self.database.rows("SELECT count(*) FROM recipes WHERE current")[0][0])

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
            run("DELETE FROM keywords WHERE rowid = ?", number)
        if new.photo:
            run("INSERT OR IGNORE INTO photos VALUES (?, ?)", photo, new.photo)
        insert = "INSERT INTO recipes (digest, origin, body, photo) VALUES (?, ?, ?, ?) RETURNING id"
        ((number,),) = run(insert, key, new.origin, to_json(recipe), photo)
        run(
            "INSERT INTO keywords (rowid, names, tags, foods) VALUES (?, ?, ?, ?)", number, *_keywords(recipe)
        )
        return True

    def rows(self, ids: Iterable[int]) -> list[Row]:
        return self._select("id IN (SELECT value FROM json_each(?))", json.dumps(list(ids)))

    def rows_after(self, number: int, limit: int) -> list[Row]:
        return self._select("id > ? ORDER BY id LIMIT ?", number, limit)

    def _select(self, condition: str, *values: object) -> list[Row]:
        found = self.database.rows(
            f"SELECT id, body, photo FROM recipes WHERE current AND {condition}", *values
        )
        return [Row(number, from_json(body), photo) for number, body, photo in found]

    def photo(self, key: str) -> bytes:
        return bytes(self.database.rows("SELECT jpeg FROM photos WHERE digest = ?", key)[0][0])

    def matching(self, words: Sequence[str], limit: int) -> list[int]:
        """The best by BM25 of those that have any of the words."""
        if not words:
            return []
        # Quoted, a word is never FTS5 syntax.
        query = " OR ".join('"{}"'.format(word.replace('"', "")) for word in words)
        sql = "SELECT rowid FROM keywords WHERE keywords MATCH ? ORDER BY bm25(keywords, 8, 2, 1) LIMIT ?"
        return [number for (number,) in self.database.rows(sql, query, limit)]

    def words_starting(self, prefix: str) -> list[str]:
        sql = "SELECT term FROM vocabulary WHERE term >= ? AND term < ?"
        return [word for (word,) in self.database.rows(sql, prefix, f"{prefix}\U0010ffff")]
