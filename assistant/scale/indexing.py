"""Bringing a home's indexes up to date."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from assistant import equipment
from assistant.scale.place import Work, Worker, check_place, place_for
from tools.base.job import Progress, report
from tools.base.text import number_of
from tools.cookbook.backlog import Backlog, Encoded, Lot, encode_lots
from tools.cookbook.vectors import VectorCache

if TYPE_CHECKING:
    from assistant.api import Assistant

_LOTS_AT_ONCE = 4


@dataclass(frozen=True)
class IndexReport:
    recipes: int
    """Your own, all of which are now indexed."""
    encoded: int
    """Titles, summaries and photos that had no vector."""

    def __str__(self) -> str:
        encoded = f"; encoded {self.encoded:,} texts and photos" * bool(self.encoded)
        return f"The index is up to date with your {number_of(self.recipes, 'recipe')}{encoded}."


def index(sous: "Assistant", *, ray: str | None = None, workers: int | None = None) -> IndexReport:
    """Encodes what has no vector, here or on the Ray cluster `ray`, then fills the index. A stopped run resumes."""
    check_place(ray, workers)
    settings, cookbook, encoded = sous.settings, sous._kitchen.cookbook, 0
    with sous._reporting():
        own, encoders = cookbook.shelves[0], sous._kitchen.encoders
        backlog = Backlog(settings.home, encoders.photo.name, encoders.text.name)
        if spans := backlog.spans(own.store, own.indexed_through()):
            hire = partial(_hire, settings.photo_encoder, settings.text_encoder, settings.device)
            work, vectors = Work(spans, backlog.lot, hire, _LOTS_AT_ONCE), VectorCache(own.store.database)
            with place_for(ray, workers, work.parcels, settings.device) as place:
                report(Progress("Encoding recipes", 0, len(spans)))
                for done, lot in enumerate(place.run(work), 1):
                    encoded += sum(len(vectors.keep(*each)) for each in lot)
                    report(Progress("Encoding recipes", done, len(spans)))
        cookbook.warm_up()
        if own.store.last_id:
            cookbook.after_import()
    return IndexReport(len(own.store), encoded)


def _hire(photo_encoder: str, text_encoder: str, device: str) -> Worker[Lot, Encoded]:
    return partial(encode_lots, equipment.encoders(photo_encoder, text_encoder, device))
