"""A video or sound file, decoded as a stream."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from numpy.typing import NDArray
from PIL.Image import Image

from tools.base.errors import BadInput
from tools.base.job import check_cancelled
from tools.recipe.reading import reading

MAX_BYTES = 20 * 10**9
MAX_SECONDS = 3 * 3600
MAX_PIXELS = 8192 * 4352
FRAME_SIDE = 640

# Each of these holds its own data. A playlist (HLS, DASH, concat) would have FFmpeg open what it names.
_FORMATS = "mov,matroska,avi,mpeg,mpegts,asf,flv,gif,mp3,wav,ogg,flac,aac,aiff,caf,amr"
# These do not state their length, so FFmpeg guesses it.
_UNSTATED_LENGTH = {"mp3", "aac", "amr", "wav", "gif", "mpeg", "mpegts"}
# With key frames this close, the frames between them need not be decoded.
_KEY_FRAME_SECONDS = 6
_FEWEST_KEY_FRAMES = 30
_GAP_SECONDS = 1


@dataclass(frozen=True)
class Media:
    path: Path
    seconds: float
    has_sound: bool
    has_picture: bool
    key_frames: int = 0
    begins: float = 0
    """The file's own time at its start."""
    title: str = ""
    gap: float | None = None
    """When the sound first breaks off and resumes later, as it does in a damaged file."""


@contextmanager
def demuxed(file: BinaryIO, path: Path, formats: str) -> Iterator[InputContainer]:
    """FFmpeg is handed the open file and no protocol, so it can read nothing else."""
    options = {"format_whitelist": formats, "protocol_whitelist": "none"}
    try:
        container = av.open(file, "r", container_options=options)
    except (av.FFmpegError, OSError) as error:
        raise BadInput(f"{path} is damaged, or of a format that I do not read.") from error
    with container:
        try:
            yield container
        except av.FFmpegError as error:
            raise _damaged(path) from error


@contextmanager
def _opened(path: Path) -> Iterator[InputContainer]:
    with reading(path):
        if path.exists() and not path.is_file():
            raise BadInput(f"{path} is not a file.")
        with path.open("rb") as file, demuxed(file, path, _FORMATS) as container:
            yield container


def _damaged(path: Path) -> BadInput:
    return BadInput(f"{path} is truncated or damaged.")


def probe(path: Path) -> Media:
    """Reads through the file without decoding it: a header may be missing, or promise more than is there."""
    with _opened(path) as container:
        if path.stat().st_size > MAX_BYTES:
            raise BadInput(f"A video can be at most {MAX_BYTES // 10**9} GB; {path} is larger.")
        picture, sound = _picture(container), _sound(container)
        if not (picture or sound):
            raise BadInput(f"{path} has no picture or sound that I can decode.")
        if picture and (size := picture.codec_context).width * size.height > MAX_PIXELS:
            raise BadInput(f"A video can be at most 8K; {path} is {size.width}×{size.height}.")
        stated = 0 if container.format.name in _UNSTATED_LENGTH else (container.duration or 0) / av.time_base
        begins = (container.start_time or 0) / av.time_base
        _within_limit(path, stated - begins)
        seconds, key_frames, heard_until, gap = 0.0, 0, None, None
        for packet in container.demux():
            check_cancelled()
            if (stamp := packet.dts if packet.pts is None else packet.pts) is not None:
                start, end = (
                    float(at * packet.time_base) - begins for at in (stamp, stamp + (packet.duration or 0))
                )
                seconds = max(seconds, end)
                if packet.stream is sound:
                    if gap is None and heard_until is not None and start - heard_until > _GAP_SECONDS:
                        gap = heard_until
                    heard_until = end
                key_frames += packet.is_keyframe and packet.stream is picture
                _within_limit(path, seconds)
        # Half of a video would give half of a recipe.
        if not seconds or seconds < 0.97 * (stated - begins) - 1:
            raise _damaged(path)
        title = container.metadata.get("title", "")
        return Media(path, seconds, bool(sound), bool(picture), key_frames, begins, title, gap)


def _within_limit(path: Path, seconds: float) -> None:
    if seconds > MAX_SECONDS:
        raise BadInput(f"A video can be at most {MAX_SECONDS // 3600} hours long; {path} is longer.")


def _picture(container: InputContainer) -> Any:
    """A song's cover is no picture."""
    moving = (each for each in container.streams.video if not each.disposition & Disposition.attached_pic)
    return next((each for each in moving if each.codec_context), None)


def _sound(container: InputContainer) -> Any:
    decodable = [each for each in container.streams.audio if each.codec_context]
    return max(decodable, key=lambda each: bool(each.disposition & Disposition.default), default=None)


def _decoded(media: Media, container: InputContainer, stream: Any) -> Iterator[Any]:
    """Players pass over the odd bad packet, and so do we."""
    bad = count = 0
    for count, packet in enumerate(container.demux(stream), 1):  # noqa: B007
        check_cancelled()
        try:
            yield from packet.decode()
        except av.InvalidDataError:
            bad += 1
    if bad > 2 + count / 200:
        raise _damaged(media.path)


def frames(media: Media, every: float) -> Iterator[tuple[float, Image]]:
    """Upright, at most `FRAME_SIDE` pixels a side and at least `every` seconds apart, each with its time."""
    with _opened(media.path) as container:
        stream = _picture(container)
        stream.codec_context.thread_type = "AUTO"
        stream.codec_context.options = {"max_pixels": str(MAX_PIXELS)}
        if media.key_frames >= max(_FEWEST_KEY_FRAMES, media.seconds / _KEY_FRAME_SECONDS):
            stream.codec_context.skip_frame = "NONKEY"
        due = 0.0
        for frame in _decoded(media, container, stream):
            seconds = due if frame.time is None else max(0, frame.time - media.begins)
            if seconds >= due - 0.001:
                due = seconds + every
                yield seconds, _as_shown(frame, float(stream.sample_aspect_ratio or 1))


def _as_shown(frame: Any, pixel_shape: float) -> Image:
    sides = frame.width * pixel_shape, frame.height
    width, height = (max(2, round(side * min(1, FRAME_SIDE / max(sides)))) for side in sides)
    image: Image = frame.to_image(width=width, height=height, interpolation="AREA")
    return image.rotate(frame.rotation, expand=True) if frame.rotation else image


def sound(media: Media, rate: int) -> Iterator[NDArray[np.float32]]:
    """Mono samples from the file's start, with silence where the track has a gap."""
    with _opened(media.path) as container:
        resampler, form, done = None, None, 0
        for frame in _decoded(media, container, _sound(container)):
            if resampler is None or form != (frame.format.name, frame.layout.name, frame.sample_rate):
                form = frame.format.name, frame.layout.name, frame.sample_rate
                resampler = av.AudioResampler("flt", "mono", rate)
            while min((frame.time or 0) - media.begins, media.seconds) * rate - done > rate / 2:
                done += rate // 2
                yield np.zeros(rate // 2, np.float32)
            frame.pts = None
            for part in resampler.resample(frame):
                done += part.samples
                _within_limit(media.path, done / rate - 1)
                yield np.asarray(part.to_ndarray()[0], np.float32)
