"""What a Chroma index of a store offers, embedded or on a server. It holds only ids and vectors."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from tools.base.errors import StoreError
from tools.models.interfaces import Vectors

if TYPE_CHECKING:
    from chromadb.config import Settings

COLLECTIONS = ("captions", "summaries", "photos")
# A photo lies far from every caption, so the search must go wide to find the nearest ones.
SEARCH_WIDTH = 1000
GRAPH = {"space": "cosine", "ef_search": SEARCH_WIDTH}


class DamagedIndex(StoreError):
    """What the index held is gone. A second try builds it again."""


@dataclass(frozen=True)
class Source:
    """What an index is made from."""

    name: str
    """Stands for the store and the encoders."""
    mark: Callable[[int], str]
    """Stands for the recipes up to an id. A backup or a copy has the store's name, but may have others."""


@dataclass(frozen=True)
class Batch:
    """The recipes with ids above `after`, up to `through`."""

    after: int
    through: int
    vectors: Mapping[str, Mapping[int, Vectors]]
    """For each collection, the vector of each id."""


class Index(Protocol):
    """Others may write to it or empty it between any two calls."""

    def through(self, source: Source) -> int:
        """The last recipe id that it holds."""
        ...

    def add(self, source: Source, batch: Batch) -> None:
        """Does nothing if it has the batch already, or lacks what comes before."""
        ...

    def nearest(self, source: Source, name: str, vector: Vectors, limit: int, last: int) -> list[int] | None:
        """None if it has yet to get as far as the id `last`."""
        ...

    def close(self) -> None: ...


def chroma_settings() -> "Settings":
    """Not read from the environment or a .env file, where another project's may name a server or a tracer."""
    from chromadb.config import Settings

    return Settings.model_construct(anonymized_telemetry=False)


def open_collection(client: Any, name: str) -> Any:
    return client.get_or_create_collection(name, embedding_function=None, configuration={"hnsw": dict(GRAPH)})


def put(collection: Any, by_id: Mapping[int, Vectors]) -> None:
    """Not by `upsert`: Chroma repeats those at the first search, which can cut a vector off from its graph."""
    if not by_id:
        return
    ids = list(map(str, by_id))
    # A write that was stopped may have left an id here, which a restored store gives to another recipe.
    held = collection.get(ids, include=["embeddings"])
    pairs = zip(held["ids"], held["embeddings"], strict=True)
    if stale := [key for key, vector in pairs if not np.allclose(vector, by_id[int(key)], atol=1e-3)]:
        collection.delete(stale)
    collection.add(ids, np.stack([*by_id.values()]))


def ids_near(collection: Any, vector: Vectors, limit: int) -> list[int]:
    found = collection.query(query_embeddings=vector[None], n_results=limit, include=[])
    return list(map(int, found["ids"][0]))
