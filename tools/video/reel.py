"""A video's frames, sampled and measured. The pictures wait on disk, so that memory stays flat."""

import io
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import IO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tools.base.job import Progress, report
from tools.video.media import Media, frames

BLURRY = 0.02
"""A frame is dropped below this `sharpness`."""
_MOST_SAMPLES = 2000
_MEASURED_SIDE = 256
_BLANK = 6
# The share of the picture that changes colour, and how much its layout does, at a cut.
_NEW_COLOURS, _NEW_LAYOUT = 0.4, 0.17


@dataclass(frozen=True)
class Frame:
    seconds: float
    sharpness: float
    is_cut: bool
    offset: int
    size: int


def sharpness(picture: Image.Image) -> float:
    """The paper's FFT test: the strength of fine detail, as a share of that of coarse detail."""
    small = picture.convert("L")
    small.thumbnail((_MEASURED_SIDE, _MEASURED_SIDE))
    grey = np.asarray(small, np.float32)
    if min(grey.shape) < 32 or grey.std() < _BLANK:
        return 0
    # Untapered, the picture's own edges would count as detail.
    taper = np.outer(*(np.hanning(side) for side in grey.shape))
    spectrum = np.abs(np.fft.rfft2((grey - grey.mean()) * taper))
    cycles = np.hypot(np.fft.fftfreq(grey.shape[0])[:, None], np.fft.rfftfreq(grey.shape[1]))
    fine, coarse = (
        spectrum[(low < cycles) & (cycles < high)].mean() for low, high in ((0.2, 0.4), (0.02, 0.08))
    )
    return float(fine / (coarse + 1e-6))


def _is_cut(before: NDArray[np.uint8], after: NDArray[np.uint8]) -> bool:
    colours = [np.bincount((each // 64 @ (16, 4, 1)).ravel(), minlength=64) for each in (before, after)]
    new_colours = np.abs(colours[0] - colours[1]).sum() / 2 / colours[0].sum()
    return bool(new_colours > _NEW_COLOURS or np.abs(before / 255 - after / 255).mean() > _NEW_LAYOUT)


class Reel:
    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self.frames: list[Frame] = []

    def load(self, media: Media) -> None:
        every = max(min(2, max(0.25, media.seconds / 200)), media.seconds / _MOST_SAMPLES)
        last = None
        for seconds, picture in frames(media, every):
            report(Progress("Watching", round(seconds), round(media.seconds)))
            small = np.asarray(picture.resize((24, 24), Image.Resampling.BOX))
            offset, jpeg = self._spool.tell(), io.BytesIO()
            picture.save(jpeg, "JPEG", quality=85)
            is_cut = last is not None and _is_cut(last, small)
            self.frames.append(
                Frame(seconds, sharpness(picture), is_cut, offset, self._spool.write(jpeg.getvalue()))
            )
            last = small

    @property
    def cuts(self) -> list[float]:
        return [frame.seconds for frame in self.frames if frame.is_cut]

    def jpeg(self, frame: Frame) -> bytes:
        self._spool.seek(frame.offset)
        return self._spool.read(frame.size)

    def captioned(self, frame: Frame, caption: str) -> bytes:
        """The JPEG, with the caption as its comment."""
        jpeg = io.BytesIO()
        self.picture(frame).save(jpeg, "JPEG", quality="keep", comment=caption.encode())
        return jpeg.getvalue()

    def picture(self, frame: Frame) -> Image.Image:
        return Image.open(io.BytesIO(self.jpeg(frame)))

    def sharp(self, start: float, end: float, most: int) -> list[Frame]:
        """The sharpest of each equal part of the span, unless it is blurry."""
        within = [each for each in self.frames if start <= each.seconds < end and each.sharpness >= BLURRY]
        size = max(1, math.ceil(len(within) / most))
        parts = (within[first : first + size] for first in range(0, len(within), size))
        return [max(part, key=lambda each: each.sharpness) for part in parts]

    def shots(
        self, start: float, end: float, shortest: float, longest: float
    ) -> Iterator[tuple[float, float]]:
        """The span, divided at its cuts, and evenly where the camera keeps running."""
        edges = [start]
        for cut in self.cuts:
            if edges[-1] + shortest <= cut <= end - shortest:
                edges.append(cut)
        for first, last in pairwise([*edges, end]):
            parts = max(1, math.ceil((last - first) / longest))
            yield from pairwise(np.linspace(first, last, parts + 1).tolist())
