"""For each trait, the recipes of a store that have it, so that a search reads only those that may match.

Like the vector index it is a file of its own, which is rebuilt if it is lost, damaged or out of date.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tools.base.data import data_path
from tools.base.database import Database
from tools.base.errors import StoreError
from tools.base.job import Progress, report
from tools.cookbook import traits
from tools.cookbook.search import Mask
from tools.cookbook.store import Row, Store
from tools.cookbook.vectors import digest
from tools.recipe import foods
from tools.recipe.recipe import Recipe

_TABLES = [
    # A row holds the ids of one batch, which ends at `through`.
    "CREATE TABLE traits (trait TEXT, through INTEGER, ids BLOB, PRIMARY KEY (trait, through)) WITHOUT ROWID",
    "CREATE TABLE stamp (through INTEGER, made_from TEXT)",
]
_BATCH = 500
_ID = np.dtype("<u4")


@cache
def _edition() -> str:
    """Of the rules and the food table that traits come from."""
    recipe_data = data_path(foods.__file__, "")
    files = [Path(traits.__file__), *data_path(__file__, "").glob("*.toml"), *recipe_data.glob("foods/*.psv")]
    files += (recipe_data / name for name in ("labels.toml", "descriptors.txt", "note_words.txt"))
    return digest(b"".join(path.read_bytes() for path in sorted(files)))


class TraitIndex:
    def __init__(self, store: Store, fame: Callable[[Recipe], int]) -> None:
        self._store, self._fame = store, fame
        self._database = Database(store.database.path.with_name("traits.db"), [_TABLES])

    def update(self) -> None:
        try:
            self._catch_up()
        except StoreError:
            self._start_again()

    def _start_again(self) -> None:
        self.close()
        for suffix in ("", "-wal", "-shm"):
            try:
                Path(f"{self._database.path}{suffix}").unlink(missing_ok=True)
            except OSError as error:
                raise StoreError(f"Cannot rebuild {self._database.path}: {error.strerror}.") from error
        self._catch_up()

    def _made_from(self, through: int) -> str:
        """With the last recipe itself, as a store put back from a backup uses its ids again."""
        last = self._store.database.rows("SELECT body FROM recipes WHERE id = ?", through)
        return digest(repr((_edition(), self._store.identity, last)))

    def _through(self) -> int:
        stamp = self._database.rows("SELECT through, made_from FROM stamp")
        return int(stamp[0][0]) if stamp and stamp[0][1] == self._made_from(stamp[0][0]) else 0

    def _catch_up(self) -> None:
        while rows := self._store.rows_after(through := self._through(), _BATCH):
            if len(rows) == _BATCH:
                report(Progress("Noting what each recipe needs", through, self._store.last_id))
            having = defaultdict(list)
            for row in rows:
                for trait in (*traits.traits_of(row.recipe), traits.counted("fame", self._fame(row.recipe))):
                    having[trait].append(row.id)
            last = rows[-1].id
            with self._database.transaction() as connection:
                if self._through() != through:
                    continue  # Another process was quicker.
                connection.execute("DELETE FROM stamp")
                if not through:
                    connection.execute("DELETE FROM traits")
                values = ((trait, last, np.array(ids, _ID).tobytes()) for trait, ids in having.items())
                connection.executemany("INSERT INTO traits VALUES (?, ?, ?)", values)
                connection.execute("INSERT INTO stamp VALUES (?, ?)", (last, self._made_from(last)))

    def note(self, row: Row, trait: str) -> None:
        """A trait that is too slow to work out for every recipe."""
        values = trait, row.id, np.array([row.id], _ID).tobytes()
        self._database.rows("INSERT OR REPLACE INTO traits VALUES (?, ?, ?)", *values)

    def _read(self, condition: str, *values: str) -> list[tuple[str, bytes]]:
        sql = f"SELECT trait, ids FROM traits WHERE {condition}"
        try:
            return self._database.rows(sql, *values)
        except StoreError:
            self._start_again()
            return self._database.rows(sql, *values)

    def counts(self, labels: Iterable[str], size: int) -> NDArray[np.intp]:
        """For each id below `size`, how many of the traits it has."""
        found = self._read("trait IN (SELECT value FROM json_each(?))", json.dumps(list(labels)))
        return np.bincount(np.frombuffer(b"".join(ids for _, ids in found), _ID), minlength=size)[:size]

    def any_of(self, labels: Iterable[str], size: int) -> Mask:
        return self.counts(labels, size) > 0

    def numbers(self, name: str, size: int) -> NDArray[np.intp]:
        """For each id below `size`, the number in its counted trait; 0 without one."""
        blobs = defaultdict(list)
        for trait, ids in self._read(
            "trait BETWEEN ? AND ?", *(traits.counted(name, n) for n in (0, traits.LONGEST))
        ):
            blobs[trait].append(ids)
        numbers = np.zeros(size, np.intp)
        for trait, parts in blobs.items():
            having = np.frombuffer(b"".join(parts), _ID)
            numbers[having[having < size]] = int(trait.removeprefix(name))
        return numbers

    def close(self) -> None:
        self._database.close()
