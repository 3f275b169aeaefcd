"""One store with its index: the user's own recipes, or the starter cookbook."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TypeVar

from tools.base.database import Database
from tools.base.job import Progress, report
from tools.cookbook.index import DamagedIndex, index_at
from tools.cookbook.store import Row, Store, summary_of
from tools.cookbook.vectors import VectorCache
from tools.models.interfaces import PhotoEncoder, TextEncoder, Vectors
from tools.models.photos import open_photo
from tools.recipe.recipe import Recipe

__all__ = ["Encoders", "Shelf", "summary_of"]

T = TypeVar("T")

_ENCODED_AT_ONCE = 32
_INDEXED_AT_ONCE = 512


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
        self._index = index_at(database.path.resolve().parent / "index")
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

        def search() -> list[int]:
            self._catch_up()
            with self._held():
                return self._index.nearest(collection, vector, limit)

        return self._rebuilding_once(search) if self.store.last_id else []

    def update_index(self) -> None:
        if self.store.last_id:
            self._rebuilding_once(self._catch_up)
            self.store.keywords.keep_common_scores(self.store.last_id)

    def _catch_up(self) -> None:
        last = self.store.last_id
        while True:
            with self._held():
                through = self._index.through
            if through >= last:
                return
            rows = self.store.rows_after(through, _INDEXED_AT_ONCE)
            vectors = self._encoded(rows, last)  # This takes the time, so it happens outside the lock.
            with self._held():
                if self._index.through == through:
                    self._index.add(vectors, rows[-1].id)

    def _encoded(self, rows: Sequence[Row], last: int) -> dict[str, dict[int, Vectors]]:
        found: dict[str, dict[int, Vectors]] = {"captions": {}, "summaries": {}, "photos": {}}
        for start in range(0, len(rows), _ENCODED_AT_ONCE):
            batch = rows[start : start + _ENCODED_AT_ONCE]
            report(Progress("Indexing the cookbook", batch[0].id - 1, last))
            ids, pictured = [row.id for row in batch], [row.id for row in batch if row.photo]
            found["captions"].update(zip(ids, self.caption_vectors(batch), strict=True))
            found["summaries"].update(zip(ids, self.summary_vectors(batch), strict=True))
            found["photos"].update(zip(pictured, self.photo_vectors(batch), strict=True))
        return found

    def _held(self) -> AbstractContextManager[None]:
        return self._index.held(
            f"{self.store.identity} {self._encoders.photo.name} {self._encoders.text.name}"
        )

    def _rebuilding_once(self, use: Callable[[], T]) -> T:
        """A damaged index costs only time: the store has every vector."""
        try:
            return use()
        except DamagedIndex:
            with self._held():
                self._index.clear()
            return use()

    def close(self) -> None:
        self._index.close()
        self.store.database.close()
