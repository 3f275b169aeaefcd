"""An embedded Chroma index.

Two processes on one embedded store see stale or wrong results, so every use holds a file lock, and a
process reopens the store when the stamp shows that another has written to it.
"""

import json
import shutil
import threading
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock, Timeout

from tools.base.errors import StoreError
from tools.base.job import Progress, report
from tools.models.interfaces import Vectors

# A photo lies far from every caption, so the search must go wide to find the nearest ones.
_GRAPH = {"space": "cosine", "ef_search": 1000}


class DamagedIndex(StoreError):
    """Chroma could not read or write its files."""


class Index:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stamp_file = folder / "stamp.json"
        self._file_lock = FileLock(folder.with_suffix(".lock"))
        self._thread_lock = threading.RLock()
        self._client: Any = None
        self._collections: dict[str, Any] = {}
        self._stamp: dict[str, Any] = {}

    @contextmanager
    def held(self, made_from: str) -> Iterator[None]:
        """`made_from` names the store and the encoders. An index made from any others is emptied."""
        with self._thread_lock, self._locked():
            try:
                stamp = json.loads(self._stamp_file.read_text("utf-8"))
            except (OSError, ValueError):
                stamp = {}
            if stamp != self._stamp:
                self.close()
            self._stamp = stamp
            if stamp.get("for") != made_from:
                self.clear()
                # Chroma keeps what it knows of a path, even a failure to open it, so each build has its own.
                self._stamp = {"for": made_from, "build": uuid.uuid4().hex}
                self._restamp(0)
            yield

    def _locked(self) -> Any:
        while True:
            try:
                return self._file_lock.acquire(timeout=0.5)
            except Timeout:
                report(Progress("Waiting for another Sous to finish with the index"))

    @property
    def through(self) -> int:
        """The last recipe id that is in the index."""
        return int(self._stamp["through"])

    def add(self, vectors: Mapping[str, Mapping[int, Vectors]], through: int) -> None:
        """For each collection, the vector of each id."""
        self._restamp(self.through)  # Before too, in case this process is killed while it writes.
        for name, by_id in vectors.items():
            if by_id:
                with self._collection(name) as collection:
                    collection.upsert(ids=list(map(str, by_id)), embeddings=np.stack([*by_id.values()]))
        self._restamp(through)

    def nearest(self, name: str, vector: Vectors, limit: int) -> list[int]:
        with self._collection(name) as collection:
            found = collection.query(query_embeddings=vector[None], n_results=limit, include=[])
        return list(map(int, found["ids"][0]))

    def clear(self) -> None:
        self.close()
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir(parents=True, exist_ok=True)

    def close(self) -> None:
        with self._thread_lock:
            if self._client is not None:
                client, self._client = self._client, None
                self._collections.clear()
                client.close()

    def _restamp(self, through: int) -> None:
        self._stamp = self._stamp | {"through": through, "write": uuid.uuid4().hex}
        self._stamp_file.write_text(json.dumps(self._stamp), "utf-8")

    @contextmanager
    def _collection(self, name: str) -> Iterator[Any]:
        import chromadb

        try:
            if self._client is None:
                settings = chromadb.config.Settings(anonymized_telemetry=False)
                self._client = chromadb.PersistentClient(self._folder / self._stamp["build"], settings)
                if self.through:
                    self._client.get_collection("captions")  # Raises where the files were emptied.
            if name not in self._collections:
                self._collections[name] = self._client.get_or_create_collection(
                    name, embedding_function=None, configuration={"hnsw": _GRAPH}
                )
            yield self._collections[name]
        except Exception as error:
            raise DamagedIndex(f"Cannot use the index in {self._folder}: {error}") from error


@cache
def index_at(folder: Path) -> Index:
    """One for each folder in a process, as Chroma shares its state by path."""
    return Index(folder)
