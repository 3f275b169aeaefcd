"""One store with its index: the user's own recipes, or the starter cookbook."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tools.base.database import Database
from tools.base.errors import StoreError
from tools.base.job import Progress, report
from tools.cookbook.embedded_index import index_at
from tools.cookbook.index import COLLECTIONS, SEARCH_WIDTH, Batch, DamagedIndex, Index, Source
from tools.cookbook.server_index import ServerIndex
from tools.cookbook.store import Row, Store, summary_of
from tools.cookbook.vectors import VectorCache, digest
from tools.models.interfaces import PhotoEncoder, TextEncoder, Vectors
from tools.models.photos import open_photo
from tools.recipe.recipe import Recipe

__all__ = ["Encoders", "Shelf", "summary_of"]

T = TypeVar("T")

_ENCODED_AT_ONCE = 32
_INDEXED_AT_ONCE = 512
_MARKED_RECIPES = 64
_MOST_SETBACKS = 5
_MOST_ASKED = 8000
_WIDENS_AFTER = 150_000


@dataclass(frozen=True)
class Encoders:
    photo: PhotoEncoder
    text: TextEncoder


class Shelf:
    def __init__(
        self,
        database: Database,
        encoders: Encoders,
        fame: Callable[[Recipe], int],
        chroma_url: str | None = None,
    ) -> None:
        """`fame` is how common a dish is, from 0 to 3."""
        self.fame = fame
        self.store = Store(database)
        self._vectors = VectorCache(database)
        self._index: Index = (
            ServerIndex(chroma_url) if chroma_url else index_at(database.path.resolve().parent / "index")
        )
        self._encoders = encoders

    def caption_vectors(self, rows: Sequence[Row]) -> Vectors:
        """The bare title matches photos better than a description of the dish does."""
        return self._vectors.of_texts(self._encoders.photo, (row.recipe.title for row in rows))

    def summary_vectors(self, rows: Sequence[Row]) -> Vectors:
        return self._vectors.of_texts(self._encoders.text, (row.summary for row in rows))

    def photo_vectors(self, rows: Sequence[Row]) -> Vectors:
        """Of those that have a photo."""
        encoder = self._encoders.photo
        return self._vectors.get(
            encoder.name,
            [row.photo for row in rows if row.photo],
            lambda keys: encoder.encode_photos([open_photo(self.store.photo(key)) for key in keys]),
        )

    def nearest(self, collection: str, vector: Vectors, limit: int) -> list[int]:
        """`collection` is `captions`, `photos` or `summaries`."""
        if not (last := self.store.last_id):
            return []
        source, asked = self.source, limit
        width = _width(last) if collection == "captions" else 0

        def search() -> list[int]:
            while (found := self._index.nearest(source, collection, vector, max(asked, width), last)) is None:
                self._catch_up()
            return found[:asked]

        # The index keeps deleted recipes and old versions, which must not crowd others out.
        while True:
            found = _rebuilding_once(search)
            query = "SELECT id FROM recipes WHERE NOT current AND id IN (SELECT value FROM json_each(?))"
            retired = {number for (number,) in self.store.database.rows(query, json.dumps(found))}
            if len(found) < asked or len(found) - len(retired) >= limit or asked >= _MOST_ASKED:
                return [number for number in found if number not in retired][:limit]
            asked *= 2

    def indexed_through(self) -> int:
        return _rebuilding_once(lambda: self._index.through(self.source))

    def update_index(self) -> None:
        if self.store.last_id:
            _rebuilding_once(self._catch_up)
            self.store.keywords.keep_common_scores(self.store.last_id)

    def _catch_up(self) -> None:
        source, last = self.source, self.store.last_id
        reached = setbacks = 0
        while (through := self._index.through(source)) < last:
            setbacks += through < reached
            if setbacks > _MOST_SETBACKS:
                raise StoreError("The index keeps being emptied; close any Sous that uses other encoders.")
            rows = [row for row in self.store.rows_after(through, _INDEXED_AT_ONCE) if row.id <= last]
            reached = rows[-1].id if len(rows) == _INDEXED_AT_ONCE else last
            self._index.add(source, Batch(through, reached, self._encoded(rows, last)))

    def _encoded(self, rows: Sequence[Row], last: int) -> dict[str, dict[int, Vectors]]:
        found: dict[str, dict[int, Vectors]] = {name: {} for name in COLLECTIONS}
        for start in range(0, len(rows), _ENCODED_AT_ONCE):
            batch = rows[start : start + _ENCODED_AT_ONCE]
            report(Progress("Indexing the cookbook", batch[0].id - 1, last))
            ids, pictured = [row.id for row in batch], [row.id for row in batch if row.photo]
            found["captions"].update(zip(ids, self.caption_vectors(batch), strict=True))
            found["summaries"].update(zip(ids, self.summary_vectors(batch), strict=True))
            found["photos"].update(zip(pictured, self.photo_vectors(batch), strict=True))
        return found

    @property
    def source(self) -> Source:
        return Source(
            f"{self.store.identity} {self._encoders.photo.name} {self._encoders.text.name}", self._mark
        )

    def _mark(self, through: int) -> str:
        query = "SELECT id, digest, photo FROM recipes WHERE id > ? AND id <= ? ORDER BY id"
        return digest(repr(self.store.database.rows(query, through - _MARKED_RECIPES, through)))

    def close(self) -> None:
        self._index.close()
        self.store.database.close()


def _width(recipes: int) -> int:
    """A large graph must be searched wider for a photo's nearest captions, and asking for more does that."""
    wider = int(SEARCH_WIDTH * (recipes / _WIDENS_AFTER) ** 0.5)
    return min(wider, _MOST_ASKED) if recipes > _WIDENS_AFTER else 0


def _rebuilding_once(use: Callable[[], T]) -> T:
    """A damaged index costs only time: the store has every vector."""
    try:
        return use()
    except DamagedIndex:
        return use()
