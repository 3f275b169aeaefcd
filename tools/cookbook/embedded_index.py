"""A Chroma index in a folder.

Two processes on one embedded store see stale or wrong results, so every use holds a file lock, and a
process reopens the store when the stamp shows that another has written to it.
"""

import atexit
import json
import os
import shutil
import tempfile
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from tools.base.disk import exclusively, is_read_only, replacing, using
from tools.cookbook.index import (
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


class EmbeddedIndex:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stamp_file = folder / "stamp.json"
        self._thread_lock = threading.RLock()
        self._client: Any = None
        self._collections: dict[str, Any] = {}
        self._stamp: dict[str, Any] = {}

    def through(self, source: Source) -> int:
        with self._held(source) as through:
            return through

    def add(self, source: Source, batch: Batch) -> None:
        with self._held(source) as through:
            if batch.after <= through < batch.through:
                self._restamp(write=uuid.uuid4().hex)  # First, in case this process is killed as it writes.
                with self._chroma():
                    for name, by_id in batch.vectors.items():
                        put(self._collection(name), by_id)
                self._restamp(through=batch.through, mark=source.mark(batch.through))

    def nearest(self, source: Source, name: str, vector: Vectors, limit: int, last: int) -> list[int] | None:
        with self._held(source) as through:
            if through < last:
                return None
            with self._chroma():
                return ids_near(self._collection(name), vector, limit)

    def close(self) -> None:
        with self._thread_lock:
            if self._client is not None:
                client, self._client = self._client, None
                self._collections.clear()
                client.close()

    @contextmanager
    def _held(self, source: Source) -> Iterator[int]:
        """An index that was made from other recipes, or whose files have changed, is emptied."""
        lock = exclusively(
            self._folder.with_suffix(".lock"), "Waiting for another Sous to finish with the index"
        )
        with self._thread_lock, lock, using(self._folder):
            if (stamp := self._read_stamp()) != self._stamp:
                self.close()
                self._stamp = stamp
            expected = {
                "for": source.name,
                "mark": source.mark(stamp.get("through", 0)),
                "files": self._files(),
            }
            if not expected.items() <= stamp.items():
                self._clear()
                # Chroma keeps what it knows of a path, even a failure to open it, so each build has its own.
                self._stamp = {"for": source.name, "build": uuid.uuid4().hex}
                self._restamp(through=0, mark=source.mark(0), files=self._files())
            yield self._stamp["through"]

    def _files(self) -> str:
        """Chroma trusts its graphs' files: a torn one crashes the process, or loses recipes without a word.

        A graph that has no pickle yet is built afresh from Chroma's log whenever it is opened.
        """
        files = sorted(file for saved in self._folder.glob("*/*/*.pickle") for file in saved.parent.iterdir())
        return digest(repr([(each.st_size, each.st_mtime_ns) for each in map(Path.stat, files)]))

    def _read_stamp(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self._stamp_file.read_text("utf-8")))
        except (OSError, ValueError, TypeError):
            return {}

    def _restamp(self, **changes: object) -> None:
        if not changes.items() <= self._stamp.items():
            self._stamp = self._stamp | changes
            with replacing(self._stamp_file, is_only_writer=True) as unfinished:
                unfinished.write_text(json.dumps(self._stamp), "utf-8")

    def _clear(self) -> None:
        self.close()
        self._stamp_file.unlink(missing_ok=True)
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir(parents=True, exist_ok=True)

    @contextmanager
    def _chroma(self) -> Iterator[None]:
        import chromadb

        try:
            if self._client is None:
                self._client = chromadb.PersistentClient(
                    self._folder / self._stamp["build"], chroma_settings()
                )
                if self._stamp["through"]:
                    self._client.get_collection("captions")  # Raises where the files were emptied.
            yield
        except (KeyboardInterrupt, SystemExit):
            self._restamp(files=self._files())  # Python hears a signal only between Chroma's writes.
            raise
        except BaseException as error:  # A panic in Chroma's native code is no Exception.
            self._clear()
            raise DamagedIndex(
                f"Cannot use the index in {self._folder}, so check that its disk has room: {error}"
            ) from error
        finally:
            self._blank_unsaved_graphs()
        self._restamp(files=self._files())

    def _blank_unsaved_graphs(self) -> None:
        """Chroma fills a new graph's files with uninitialised memory, which may hold a key. It never reads that."""
        for file in self._folder.glob("*/*/*.bin"):
            is_filler = file.name in ("data_level0.bin", "length.bin") and file.stat().st_size
            if is_filler and not any(file.parent.glob("*.pickle")):
                os.truncate(file, 0)

    def _collection(self, name: str) -> Any:
        if name not in self._collections:
            self._collections[name] = open_collection(self._client, name)
        return self._collections[name]


@cache
def index_at(folder: Path) -> EmbeddedIndex:
    """One for each folder in a process, as Chroma shares its state by path."""
    if is_read_only(folder.parent, folder, folder.with_suffix(".lock")):
        # Chroma writes even to search.
        with using(folder):
            folder = Path(tempfile.mkdtemp(prefix="sous-"), "index")
        atexit.register(shutil.rmtree, folder.parent, ignore_errors=True)
    return EmbeddedIndex(folder)
