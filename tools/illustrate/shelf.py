"""Drawn pictures, kept under all that they depend on."""

import io
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from tools.base.disk import replacing, using
from tools.cookbook.vectors import digest

_MOST_KEPT = 500


def pixel_digest(image: Image.Image) -> str:
    return digest(repr(image.size).encode() + image.tobytes())


def png_of(image: Image.Image, **notes: str) -> bytes:
    info, buffer = PngInfo(), io.BytesIO()
    for name, text in notes.items():
        info.add_text(name, text)
    image.save(buffer, "PNG", pnginfo=info, compress_level=3)
    return buffer.getvalue()


def read_png(path: Path) -> Image.Image | None:
    """With its notes in `info`."""
    with (
        suppress(OSError, SyntaxError, ValueError, Image.DecompressionBombError),
        Image.open(path, formats=["PNG"]) as image,
    ):
        return image.copy()
    return None


def write_whole(path: Path, content: bytes) -> None:
    with using(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as unfinished:
            unfinished.write_bytes(content)


@dataclass(frozen=True)
class Take:
    image: Image.Image
    number: int
    """How many were drawn before it, and asked for again or blank."""


@dataclass(frozen=True)
class Shelf:
    folder: Path
    most: int = _MOST_KEPT

    def get(self, key: str) -> Take | None:
        if not (image := read_png(path := self.folder / f"{key}.png")):
            return None
        with suppress(OSError):
            os.utime(path)
        return Take(image, int(image.info.pop("Take", 0)))

    def put(self, key: str, take: Take) -> None:
        write_whole(self.folder / f"{key}.png", png_of(take.image, Take=str(take.number)))

    def trim(self) -> None:
        """Those that were last used longest ago go first."""
        with suppress(OSError):
            for path in sorted(self.folder.glob("*.png"), key=os.path.getmtime)[: -self.most]:
                path.unlink()
