"""An index on a Chroma server.

Each collection records how far it has got, and nothing is kept on this machine. So a server that was wiped
or restored only has to catch up, and a copy of a home shares the original's collections until the two differ.
"""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any, TypeVar

from tools.base.address import server_address
from tools.base.errors import Cancelled, StoreError
from tools.base.text import one_line
from tools.cookbook.index import (
    COLLECTIONS,
    Batch,
    DamagedIndex,
    Source,
    chroma_settings,
    ids_near,
    open_collection,
    put,
)
from tools.cookbook.vectors import digest
from tools.models.interfaces import Vectors
from tools.models.waiting import cancellable

T = TypeVar("T")

# Chroma's client would wait for ever. A server's first search loads the whole graph, which takes a while.
PATIENCE_SECONDS = 120.0


class ServerIndex:
    def __init__(self, url: str) -> None:
        self._url = server_address(url, "chroma_url must look like http://localhost:8000.").geturl()
        self._client: Any = None

    def through(self, source: Source) -> int:
        return min(self._collection(source, name)[1] for name in COLLECTIONS)

    def add(self, source: Source, batch: Batch) -> None:
        """Needs no lock: two writers of one store send the same vectors."""
        progress = {"through": batch.through, "mark": source.mark(batch.through)}
        for name, by_id in batch.vectors.items():
            collection, through = self._collection(source, name)
            if batch.after <= through < batch.through:
                self._ask(partial(put, collection, by_id))
                self._ask(partial(collection.modify, metadata=progress))

    def nearest(self, source: Source, name: str, vector: Vectors, limit: int, last: int) -> list[int] | None:
        collection, through = self._collection(source, name)
        return self._ask(lambda: ids_near(collection, vector, limit)) if through >= last else None

    def close(self) -> None:
        client, self._client = self._client, None
        if client is not None:
            client.close()

    def _collection(self, source: Source, name: str) -> tuple[Any, int]:
        """The first that holds only this store's recipes, and the last id in it. Others are a copy's."""
        import chromadb

        client = self._client = self._client or self._ask(
            lambda: chromadb.HttpClient(self._url, settings=chroma_settings())
        )
        for copy in count(1):
            collection = self._ask(
                partial(open_collection, client, f"sous-{digest(source.name)}-{name}-{copy}")
            )
            progress = collection.metadata or {}
            through = progress.get("through", 0)
            if not through or progress.get("mark") == source.mark(through):
                break
        return collection, through

    def _ask(self, request: Callable[[], T]) -> T:
        try:
            return cancellable(request, PATIENCE_SECONDS)
        except Cancelled:
            raise
        except Exception as error:  # The client raises its own errors, httpx's, and plain Exceptions.
            raise self._trouble(error) from error

    def _trouble(self, error: Exception) -> StoreError:
        from chromadb.errors import ChromaError, NotFoundError, UniqueConstraintError
        from httpx import TransportError

        kind = DamagedIndex if isinstance(error, NotFoundError | UniqueConstraintError) else StoreError
        if isinstance(error, TimeoutError):
            cause = f"did not answer within {PATIENCE_SECONDS:g} seconds; check it"
        elif isinstance(error, TransportError) or isinstance(error.__context__, TransportError):
            cause = "cannot be reached; start it, or check chroma_url"
        elif isinstance(error, ChromaError):
            cause = f"failed ({one_line(str(error))[:160]}); check its log"
        else:
            cause = "did not answer as Chroma does; check chroma_url"
        return kind(f"The Chroma server at {self._url} {cause}. Your recipes are kept in the home folder.")
