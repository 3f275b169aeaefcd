"""Vectors kept by content, so that nothing is encoded twice."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from hashlib import blake2b
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tools.base.data import data_path
from tools.base.database import Database
from tools.base.job import Progress, report
from tools.models.interfaces import TextEncoder, Vectors

_BATCH = 32


def digest(content: str | bytes) -> str:
    return blake2b(content.encode() if isinstance(content, str) else content, digest_size=10).hexdigest()


def shipped_path(encoder: str) -> Path:
    return data_path(__file__, f"{digest(encoder)}.npz")


@cache
def shipped_vectors(encoder: str) -> Mapping[str, NDArray[np.float16]]:
    """The default encoders' vectors of Sous' own texts, which would take minutes on a first start."""
    if not (path := shipped_path(encoder)).exists():
        return {}
    with np.load(path) as stored:
        return dict(zip(stored["digests"].astype(str).tolist(), stored["vectors"], strict=True))


def ship_vectors(encoder: str, texts: Sequence[str], vectors: Vectors) -> None:
    shipped_path(encoder).parent.mkdir(exist_ok=True)
    digests = np.array([digest(text) for text in texts], dtype="S20")
    np.savez_compressed(shipped_path(encoder), digests=digests, vectors=vectors.astype(np.float16))


class VectorCache:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of_texts(self, encoder: TextEncoder, texts: Iterable[str]) -> Vectors:
        pairs = [(digest(text), text) for text in texts]
        text_of = dict(pairs)
        return self.get(
            encoder.name, [key for key, _ in pairs], lambda keys: encoder.encode([text_of[k] for k in keys])
        )

    def get(
        self, encoder: str, digests: Sequence[str], encode: Callable[[Sequence[str]], Vectors]
    ) -> Vectors:
        """`encode` is called for those that are missing. Each batch is kept, so a stopped run resumes."""
        found = self.known(encoder, digests)
        missing = list(dict.fromkeys(key for key in digests if key not in found))
        for start in range(0, len(missing), _BATCH):
            if len(missing) > 8 * _BATCH:
                report(Progress(f"Preparing {encoder}", start, len(missing)))
            batch = missing[start : start + _BATCH]
            found |= self.keep(encoder, batch, encode(batch))
        return np.array([found[key] for key in digests], np.float32)

    def known(self, encoder: str, digests: Sequence[str]) -> dict[str, NDArray[np.float16]]:
        shipped = shipped_vectors(encoder)
        found = {key: shipped[key] for key in digests if key in shipped}
        if wanted := [key for key in digests if key not in found]:
            query = """SELECT digest, vector FROM vectors
                WHERE encoder = ? AND digest IN (SELECT value FROM json_each(?))"""
            found |= {
                key: np.frombuffer(blob, np.float16)
                for key, blob in self._database.rows(query, encoder, json.dumps(wanted))
            }
        return found

    def keep(self, encoder: str, digests: Sequence[str], vectors: Vectors) -> dict[str, NDArray[np.float16]]:
        """Gives them as they are stored."""
        new = dict(zip(digests, vectors.astype(np.float16), strict=True))
        with self._database.transaction() as connection:
            rows = [(encoder, key, vector.tobytes()) for key, vector in new.items()]
            connection.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows)
        return new
