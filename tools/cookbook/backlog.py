"""What a store has yet to encode, in lots that any process can encode without the store."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from tools.base.job import Progress, report
from tools.cookbook.schema import open_store
from tools.cookbook.shelf import Encoders
from tools.cookbook.store import Store
from tools.cookbook.vectors import VectorCache, digest
from tools.models.interfaces import Vectors
from tools.models.photos import open_photo

_RECIPES_A_LOT = 32


@dataclass(frozen=True)
class Lot:
    """Each text or JPEG under its digest."""

    titles: dict[str, str]
    summaries: dict[str, str]
    photos: dict[str, bytes]


Encoded = list[tuple[str, list[str], Vectors]]
"""Encoders' names, with digests and their vectors."""


@dataclass(frozen=True)
class Backlog:
    home: Path
    photo_encoder: str
    text_encoder: str

    def spans(self, store: Store, after: int) -> list[range]:
        """The runs of ids above `after` in which something lacks a vector."""
        last, spans = store.last_id, []
        for start in range(after + 1, last + 1, _RECIPES_A_LOT):
            report(Progress("Finding what is not indexed", start - after, last - after))
            if any(self._lacking(store, span := range(start, min(start + _RECIPES_A_LOT, last + 1)))):
                spans.append(span)
        return spans

    def lot(self, span: range) -> Lot:
        with closing(open_store(self.home)) as database:
            titles, summaries, photos = self._lacking(store := Store(database), span)
            return Lot(titles, summaries, {key: store.photo(key) for key in photos})

    def _lacking(self, store: Store, span: range) -> list[dict[str, str]]:
        rows, cache = store.rows(span), VectorCache(store.database)
        wanted = (
            (self.photo_encoder, {digest(row.recipe.title): row.recipe.title for row in rows}),
            (self.text_encoder, {digest(row.summary): row.summary for row in rows}),
            (self.photo_encoder, {row.photo: row.photo for row in rows if row.photo}),
        )
        for encoder, by_digest in wanted:
            for key in cache.known(encoder, list(by_digest)):
                del by_digest[key]
        return [by_digest for _, by_digest in wanted]


def encode_lots(encoders: Encoders, lots: Iterable[Lot]) -> Iterator[Encoded]:
    photo, text = encoders.photo, encoders.text
    for lot in lots:
        encoded: Encoded = []
        for encoder, texts in ((photo, lot.titles), (text, lot.summaries)):
            if texts:
                encoded.append((encoder.name, list(texts), encoder.encode(list(texts.values()))))
        if lot.photos:
            photos = list(map(open_photo, lot.photos.values()))
            encoded.append((photo.name, list(lot.photos), photo.encode_photos(photos)))
        yield encoded
