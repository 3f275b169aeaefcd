"""Recipes for a stream of photos: encoded in batches, and several under way at once if the model allows."""

from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from itertools import islice
from queue import SimpleQueue
from typing import TypeVar

from PIL.Image import Image

from graphs.kitchen import Kitchen
from graphs.recipe_graph import make_recipe
from tools.base.errors import BadInput, Cancelled, StoreError
from tools.base.job import Event, Job, Progress, check_cancelled, report
from tools.models.interfaces import Vectors
from tools.recipe.recipe import Recipe

Label = TypeVar("Label")
Outcome = Recipe | Exception

ENCODED_AT_ONCE = 8
_POLL_SECONDS = 0.05


class Unreadable(BadInput):
    """Stands in for a photo that would not open."""


def recipes_for(
    kitchen: Kitchen, photos: Iterable[tuple[Label, Image | Unreadable]], at_once: int
) -> Iterator[tuple[Label, Outcome]]:
    """As each is ready. A photo's failure is its outcome; a failure of the store or the encoder is raised."""
    heard: SimpleQueue[Event] = SimpleQueue()
    job, any_done = Job(heard.put), False
    running: dict[Future[Outcome], Label] = {}

    def down_to(most: int) -> Iterator[tuple[Label, Outcome]]:
        nonlocal any_done
        while len(running) > most:
            check_cancelled()
            finished, _ = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
            while not heard.empty():
                # The first photo may wait for a download or an index. After it, only the count is news.
                if isinstance(event := heard.get(), Progress) and not any_done:
                    report(event)
            for future in finished:
                any_done = True
                yield running.pop(future), future.result()

    with ThreadPoolExecutor(at_once) as pool:
        try:
            for label, photo, views in _encoded(kitchen, iter(photos)):
                if isinstance(photo, Unreadable):
                    yield label, photo
                    continue
                running[pool.submit(copy_context().run, _outcome, job, kitchen, photo, views)] = label
                yield from down_to(at_once - 1)
            yield from down_to(0)
        finally:
            job.stop.set()


def _encoded(
    kitchen: Kitchen, photos: Iterator[tuple[Label, Image | Unreadable]]
) -> Iterator[tuple[Label, Image | Unreadable, Vectors | None]]:
    while batch := list(islice(photos, ENCODED_AT_ONCE)):
        readable = [photo for _, photo in batch if isinstance(photo, Image)]
        views = iter(kitchen.encoders.photo.encode_regions(readable) if readable else ())
        for label, photo in batch:
            yield label, photo, next(views) if isinstance(photo, Image) else None


def _outcome(job: Job, kitchen: Kitchen, photo: Image, views: Vectors | None) -> Outcome:
    try:
        with job.running():
            return make_recipe(kitchen, photo, "", views=views).recipe
    except (Cancelled, StoreError):
        raise
    except Exception as error:  # noqa: BLE001 - even a bug that one photo meets must not cost the others
        return error
