"""Draws the steps whose pictures are not already on the shelf."""

import math
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from PIL.Image import Image

from tools.base.errors import BadInput
from tools.base.job import Progress, report
from tools.base.text import number_of
from tools.cookbook.vectors import digest
from tools.illustrate.memory import Memory
from tools.illustrate.options import Drawing
from tools.illustrate.shelf import Shelf, Take, pixel_digest
from tools.models.diffusion.painter import Canvas, Painter
from tools.models.diffusion.samplers import DEFAULT_MODEL
from tools.models.hub import version_of

if TYPE_CHECKING:
    import torch

_MOST_TRIES = 3
_PARTS = 100


@dataclass(frozen=True)
class Commission:
    prompts: Sequence[str]
    """One for each step of the recipe. A memory net reads them as the procedure."""
    steps: Collection[int]
    """The numbers of those wanted."""
    photos: Mapping[int, Image] = field(default_factory=dict)
    seed: int = 0
    chain: bool = False
    """Start each picture from the one before."""
    again: bool = False
    """Replace the pictures that there are with others."""

    def __post_init__(self) -> None:
        if not 0 <= self.seed <= 2**32:
            raise BadInput(f"The seed must be from 0 to {2**32:,}, not {self.seed:,}.")


@dataclass(frozen=True)
class Drawn:
    images: dict[int, Image]
    """A step is missing if it came out blank every time."""
    new: frozenset[int]
    others: dict[int, Image]
    """Of steps that were not asked for, the pictures at hand."""


class _Clock:
    """The estimate is made once, from the first step of the sampler, as a changing message is hard to read."""

    def __init__(self, pictures: int) -> None:
        self.pictures, self.done = pictures, 0
        self._started: float | None = None
        self._message, self._is_estimated = f"Drawing {number_of(pictures, 'picture')}", False

    def tell(self, more: float) -> None:
        share = min(1, (self.done + more) / self.pictures)
        self._started = self._started or time.monotonic()
        if share and not self._is_estimated:
            self._message += estimate((time.monotonic() - self._started) / share)
            self._is_estimated = True
        report(Progress(self._message, round(share * _PARTS), _PARTS))


def estimate(seconds: float) -> str:
    if seconds >= 90:
        return f", about {round(seconds / 60)} minutes"
    return f", about {10 * math.ceil(seconds / 10)} seconds" if seconds >= 5 else ""


class Illustrator:
    """It loads nothing until a picture has to be drawn."""

    def __init__(self, drawing: Drawing) -> None:
        self.memory = Memory(drawing.memory, drawing.device) if drawing.memory else None
        card = self.memory.card if self.memory else None
        self.model = drawing.model or (card.model if card else DEFAULT_MODEL)
        self._drawing = replace(drawing, model=self.model, size=drawing.size or (card.size if card else None))

    @cached_property
    def painter(self) -> Painter:
        drawing, memory = self._drawing, self.memory
        return Painter(
            self.model,
            [*(memory.loras if memory else ()), *filter(None, [drawing.lora])],
            unet=memory.unet if memory else None,
            steps=drawing.steps,
            size=drawing.size,
            guidance=drawing.guidance,
            device=drawing.device,
        )

    def draw(self, commission: Commission, shelf: Shelf) -> Drawn:
        work = _Work(commission, shelf, self.memory, self.painter, _version(self._drawing))
        try:
            return work.chained() if commission.chain else work.side_by_side()
        finally:
            shelf.trim()


def _version(drawing: Drawing) -> str:
    weights = map(version_of, (drawing.model, drawing.lora, drawing.memory))
    return repr((*weights, drawing.steps, drawing.size, drawing.guidance))


def illustrator_for(drawing: Drawing) -> Illustrator:
    """The last one is kept, and its model with it."""
    return _kept(drawing, _version(drawing))


@lru_cache(maxsize=1)
def _kept(drawing: Drawing, _version: str) -> Illustrator:
    return Illustrator(drawing)


class _Work:
    def __init__(
        self, order: Commission, shelf: Shelf, memory: Memory | None, painter: Painter, version: str
    ) -> None:
        self.order, self.shelf, self.memory, self.painter, self.version = (
            order,
            shelf,
            memory,
            painter,
            version,
        )
        self.photo_names = {step: pixel_digest(order.photos[step]) for step in sorted(order.photos)}
        self.images: dict[int, Image] = {}
        self.new: set[int] = set()

    def side_by_side(self) -> Drawn:
        absent = [step for step in range(1, len(self.order.prompts) + 1) if not self._found(step)]
        if missing := [step for step in absent if step in self.order.steps]:
            size, clock = self.painter.load().batch_size, _Clock(len(missing))
            for first in range(0, len(missing), size):
                self._paint(missing[first : first + size], clock)
        return self._drawn()

    def chained(self) -> Drawn:
        """The steps before those wanted are drawn too, back to the last photo."""
        photos, wanted = self.order.photos, self.order.steps
        steps = [
            step
            for step in range(1, max(wanted, default=0) + 1)
            if any(step <= each and not any(step <= photo < each for photo in photos) for each in wanted)
        ]
        clock = None
        for done, step in enumerate(steps):
            start = photos.get(step - 1) or self.images.get(step - 1)
            if not self._found(step, start):
                self.painter.load()  # Loading is no part of the estimate.
                clock = clock or _Clock(len(steps) - done)
                self._paint([step], clock, start)
        return self._drawn()

    def _drawn(self) -> Drawn:
        wanted = {step: self.images[step] for step in sorted(self.images) if step in self.order.steps}
        others = {step: image for step, image in self.images.items() if step not in wanted}
        return Drawn(wanted, frozenset(self.new), others)

    def _key(self, step: int, start: Image | None) -> str:
        """All that the picture depends on."""
        order = self.order
        seen = self.memory and self.memory.seen_from(step, list(order.prompts), self.photo_names)
        return digest(
            repr((self.version, order.prompts[step - 1], order.seed, seen, start and pixel_digest(start)))
        )

    def _found(self, step: int, start: Image | None = None) -> bool:
        if not (self.order.again and step in self.order.steps) and (
            take := self.shelf.get(self._key(step, start))
        ):
            self.images[step] = take.image
        return step in self.images

    def _paint(self, steps: Sequence[int], clock: _Clock, start: Image | None = None) -> None:
        """Every step has the same seed, which keeps the kitchen alike; only a second take has another."""
        keys = {step: self._key(step, start) for step in steps}
        takes = {step: old.number + 1 if (old := self.shelf.get(keys[step])) else 0 for step in steps}
        shifts = self._shifts
        clock.tell(0)
        for attempt in range(_MOST_TRIES):
            left = [step for step in steps if step not in self.images]
            canvases = [
                Canvas(
                    self.order.prompts[step - 1],
                    self.order.seed + takes[step] + attempt,
                    shifts.get(step),
                    start,
                )
                for step in left
            ]
            pictures = self.painter.paint(canvases, lambda share: clock.tell(share * len(steps)))
            for step, picture in zip(left, pictures, strict=True):
                if picture:
                    self.shelf.put(keys[step], Take(picture, takes[step] + attempt))
                    self.images[step] = picture
                    self.new.add(step)
            if all(pictures):
                break
        clock.done += len(steps)

    @cached_property
    def _shifts(self) -> "dict[int, torch.Tensor]":
        shifts = self.memory.shifts(self.order.prompts, self.order.photos) if self.memory else None
        return {} if shifts is None else dict(enumerate(shifts, 1))
