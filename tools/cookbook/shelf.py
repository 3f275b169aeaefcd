"""One store with its index: the user's own recipes, or the starter cookbook."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TypeVar

from tools.base.database import Database
from tools.base.job import Progress, report
from tools.cookbook.index import DamagedIndex, index_at
from tools.cookbook.store import Row, Store
from tools.cookbook.vectors import VectorCache
from tools.models.interfaces import PhotoEncoder, TextEncoder, Vectors
from tools.models.photos import open_photo
from tools.recipe.recipe import Recipe

T = TypeVar("T")

_SLOW_BATCH = 32
_FAST_BATCH = 1024


@dataclass(frozen=True)
class Encoders:
    photo: PhotoEncoder
    text: TextEncoder


def summary_of(recipe: Recipe) -> str:
    """What words are compared with."""
    names = ", ".join((recipe.title, *recipe.aliases))
    looks = recipe.description[:200] or ", ".join(item.name for item in recipe.ingredients[:8])
    return f"{names}. {' '.join(recipe.tags)}. {looks}"


class Shelf:
    def __init__(
        self,
        database: Database,
        encoders: Encoders,
        fame: Callable[[Recipe], int],
        *,
        is_encoded: bool = False,
    ) -> None:
        """`fame` is how common a dish is, from 0 to 3. `is_encoded` says that its vectors ship with Sous."""
        self.fame = fame
        self.store = Store(database)
        self._vectors = VectorCache(database)
        self._index = index_at(database.path.resolve().parent / "index")
        self._encoders = encoders
        self._batch = _FAST_BATCH if is_encoded else _SLOW_BATCH

    def caption_vectors(self, rows: Sequence[Row]) -> Vectors:
        """The bare title matches photos better than a description of the dish does."""
        return self._vectors.of_texts(self._encoders.photo, (row.recipe.title for row in rows))

    def summary_vectors(self, rows: Sequence[Row]) -> Vectors:
        return self._vectors.of_texts(self._encoders.text, (summary_of(row.recipe) for row in rows))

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

    def _catch_up(self) -> None:
        last = self.store.last_id
        while True:
            with self._held():
                through = self._index.through
            if through >= last:
                return
            report(Progress("Indexing the cookbook", through, last))
            rows = self.store.rows_after(through, self._batch)
            ids = [row.id for row in rows]
            # Encoding takes the time, so it happens outside the lock.
            vectors = {
                "captions": (ids, self.caption_vectors(rows)),
                "summaries": (ids, self.summary_vectors(rows)),
                "photos": ([row.id for row in rows if row.photo], self.photo_vectors(rows)),
            }
            with self._held():
                if self._index.through == through:
                    self._index.add(vectors, ids[-1])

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
