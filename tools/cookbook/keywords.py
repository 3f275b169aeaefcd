"""Finding recipes by their words, with SQLite's FTS5.

FTS5 scores every recipe that has a word, which for "salt" is most of the cookbook. BM25 is a sum over the
words, so each common word's scores are kept as arrays, and adding those up gives the same ranking.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tools.base.database import Database
from tools.base.job import Progress, report
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems

_SCORED = np.dtype([("id", "<u4"), ("score", "<f4")])
# A word is common when more recipes than this have it.
_COMMON = 500
# Recipes added since the scores were kept are scored as they are asked for, until there are this many times more.
_GROWTH = 1.1


def _columns(recipe: Recipe) -> list[str]:
    foods = (
        f"{item.name} {' '.join(item.food.lineage[:3]) if item.food else ''}" for item in recipe.ingredients
    )
    columns = ((recipe.title, *recipe.aliases), (*recipe.tags, recipe.description), foods)
    return [" ".join(stems(" ".join(column))) for column in columns]


def _quoted(word: str) -> str:
    """Quoted, a word is never FTS5 syntax."""
    return '"{}"'.format(word.replace('"', ""))


class Keywords:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._retired = lru_cache(1)(self._retired_now)

    def add(self, number: int, recipe: Recipe) -> None:
        columns = _columns(recipe)
        with self._database.transaction() as connection:
            insert = "INSERT INTO keywords (rowid, names, tags, foods) VALUES (?, ?, ?, ?)"
            connection.execute(insert, (number, *columns))
            words = set(" ".join(columns).split())
            connection.executemany("INSERT OR IGNORE INTO words VALUES (?)", zip(words))

    def remove(self, number: int) -> None:
        run = self._database.rows
        removed = run("SELECT names, tags, foods FROM keywords WHERE rowid = ?", number)
        run("DELETE FROM keywords WHERE rowid = ?", number)
        for word in {word for row in removed for column in row for word in column.split()}:
            if not run("SELECT 1 FROM keywords WHERE keywords MATCH ? LIMIT 1", _quoted(word)):
                run("DELETE FROM words WHERE word = ?", word)

    def starting(self, prefix: str) -> list[str]:
        sql = "SELECT word FROM words WHERE word >= ? AND word < ?"
        return [word for (word,) in self._database.rows(sql, prefix, f"{prefix}\U0010ffff")]

    def with_all(
        self, words: Sequence[str], columns: str = "names tags foods", *, begun: bool = False
    ) -> list[int]:
        """Oldest first. With `begun`, a word also finds the longer ones that begin with it."""
        query = " ".join(_quoted(word) + "*" * begun for word in words)
        sql = "SELECT rowid FROM keywords WHERE keywords MATCH ?"
        return (
            [number for (number,) in self._database.rows(sql, f"{{{columns}}}: ({query})")] if words else []
        )

    def retired(self) -> NDArray[np.intp]:
        return self._retired(self._database.rows("SELECT count(*) FROM recipes WHERE NOT current")[0][0])

    def best(
        self, words: Sequence[str], last: int, limit: int, among: NDArray[np.bool_] | None = None
    ) -> list[int]:
        """By BM25, of those that have any of the words. Of equals, the older comes first. `last` is the newest id."""
        if not words:
            return []
        scored = np.concatenate([part for word in words for part in self._scored(word, last)])
        totals = np.bincount(scored["id"], scored["score"])
        retired = self.retired()
        totals[retired[retired < len(totals)]] = 0
        ids = np.flatnonzero(totals > 0)
        if among is not None:
            ids = np.intersect1d(ids, np.flatnonzero(among), assume_unique=True)
        if len(ids) > limit:
            ids = ids[totals[ids] >= np.partition(totals[ids], -limit)[-limit]]
        best: list[int] = ids[np.argsort(-totals[ids], kind="stable")[:limit]].tolist()
        return best

    def keep_common_scores(self, last: int) -> None:
        """Does nothing unless the cookbook has grown. A stopped run leaves every word usable."""
        run = self._database.rows
        ((kept,),) = run("SELECT coalesce(max(value), 0) FROM facts WHERE name = 'scored'")
        if last <= max(_COMMON, _GROWTH * int(kept)):
            return
        common = run("SELECT term FROM vocabulary WHERE doc > ?", _COMMON)
        for done, (word,) in enumerate(common):
            report(Progress("Indexing the cookbook's words", done, len(common)))
            scores = self._scored_now(word, 0, last).tobytes()
            run("INSERT OR REPLACE INTO common_words VALUES (?, ?, ?)", word, last, scores)
        run("INSERT OR REPLACE INTO facts VALUES ('scored', ?)", last)

    def _retired_now(self, count: int) -> NDArray[np.intp]:
        """A retired id never returns, so this holds for as long as their count does."""
        return np.array(self._database.rows("SELECT id FROM recipes WHERE NOT current"), np.intp).ravel()

    def _scored(self, word: str, last: int) -> list[NDArray[np.void]]:
        found = self._database.rows("SELECT through, scores FROM common_words WHERE word = ?", word)
        through, scores = found[0] if found else (0, b"")
        newer = [self._scored_now(word, through, last)] if through < last else []
        return [np.frombuffer(scores, _SCORED), *newer]

    def _scored_now(self, word: str, after: int, through: int) -> NDArray[np.void]:
        sql = """SELECT rowid, -bm25(keywords, 8, 2, 1) FROM keywords
            WHERE keywords MATCH ? AND rowid > ? AND rowid <= ?"""
        return np.array(self._database.rows(sql, _quoted(word), after, through), _SCORED)
