"""Any photo that a cook may have, as plain upright RGB pixels."""

import io
import struct
import warnings
from contextlib import suppress
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from tools.base.errors import BadInput
from tools.base.text import one_line

PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".heic", ".heif", ".avif", ".gif", ".bmp", ".tif", ".tiff"}
)
MAX_SIDE = 1024
MAX_BYTES = 200_000_000
MAX_PIXELS = 250_000_000
# Converting to RGB takes up to 12 bytes a pixel, so a larger image is thinned out first.
_CONVERTED_SIDE = 4 * MAX_SIDE

# Pillow knows more formats, but some of them (EPS) run other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "TIFF")
_DECODING_ERRORS = (OSError, SyntaxError, ValueError, TypeError, EOFError, RuntimeError, struct.error)

pillow_heif.register_heif_opener()
# Pillow's own limit refuses a 200-megapixel phone photo, and its warnings would land on the screen.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
warnings.filterwarnings("ignore", module=r"PIL\.")


def open_photo(source: str | Path | bytes | Image.Image) -> Image.Image:
    """A new RGB image: upright, without metadata, and at most `MAX_SIDE` pixels long."""
    name = one_line(str(source)) if isinstance(source, str | Path) else "The photo"
    try:
        if isinstance(source, Image.Image):
            _check_pixels(source, name)
            return _plain(source)
        with Image.open(_file(source, name), formats=_FORMATS) as image:
            _check_pixels(image, name)
            image.draft(None, _fitted(image.size, MAX_SIDE))  # A JPEG decodes at down to an eighth.
            return _plain(image)
    except BadInput:
        raise
    except (FileNotFoundError, NotADirectoryError) as error:
        raise BadInput(f"{name} does not exist.") from error
    except Image.DecompressionBombError as error:
        raise _too_many_pixels(name) from error
    except MemoryError as error:
        raise BadInput(f"{name} is too large for the memory that is free; use a smaller copy.") from error
    except UnidentifiedImageError as error:
        raise BadInput(f"{name} is not an image that Sous can read; use JPEG, PNG, WebP or HEIC.") from error
    except _DECODING_ERRORS as error:
        if isinstance(error, OSError) and error.strerror:
            raise BadInput(f"{name} cannot be read: {error.strerror.lower()}.") from error
        raise BadInput(f"{name} is truncated or damaged.") from error


def to_jpeg(photo: Image.Image, side: int = 512) -> bytes:
    """At most `side` pixels long and without metadata, so fit to store or to send."""
    buffer = io.BytesIO()
    _plain(photo, side).save(buffer, "JPEG", quality=90)
    return buffer.getvalue()


def jpeg_of(file: Path) -> bytes:
    return to_jpeg(open_photo(file))


def _file(source: str | Path | bytes, name: str) -> Path | io.BytesIO:
    if isinstance(source, bytes):
        _check_bytes(len(source), name)
        return io.BytesIO(source)
    try:
        path = Path(source).expanduser()
        size = path.stat().st_size
    except (RuntimeError, ValueError) as error:  # An unknown ~user, or a character that no path can hold.
        raise FileNotFoundError from error
    if not path.is_file():
        raise BadInput(f"{name} is {'a folder' if path.is_dir() else 'a device or a pipe'}, not a photo.")
    _check_bytes(size, name)
    return path


def _check_bytes(size: int, name: str) -> None:
    if size == 0:
        raise BadInput(f"{name} is empty.")
    if size > MAX_BYTES:
        raise BadInput(f"{name} is too large: the limit is {MAX_BYTES // 10**6} MB.")


def _check_pixels(image: Image.Image, name: str) -> None:
    if 0 in image.size:
        raise BadInput(f"{name} is empty.")
    if image.width * image.height > MAX_PIXELS:
        raise _too_many_pixels(name)


def _too_many_pixels(name: str) -> BadInput:
    return BadInput(f"{name} is too large: the limit is {MAX_PIXELS // 10**6} megapixels.")


def _fitted(size: tuple[int, int], side: int) -> tuple[int, int]:
    scale = min(1, side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _plain(image: Image.Image, side: int = MAX_SIDE) -> Image.Image:
    image.load()
    photo = image
    if image.mode != "RGB" and max(image.size) > _CONVERTED_SIDE:
        photo = image.resize(_fitted(image.size, _CONVERTED_SIDE), Image.Resampling.NEAREST)
    photo = _rgb(photo).resize(_fitted(image.size, side), Image.Resampling.LANCZOS, reducing_gap=3)
    photo.info = dict(image.info)
    with suppress(*_DECODING_ERRORS):  # Broken EXIF data is no reason to refuse good pixels.
        ImageOps.exif_transpose(photo, in_place=True)
    return Image.frombytes("RGB", photo.size, photo.tobytes())


def _rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to white instead of scaling it.
        image = Image.fromarray((np.asarray(image).clip(0, 0xFFFF) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        layer = image.convert("RGBA")
        image = Image.new("RGB", layer.size, "white")
        image.paste(layer, mask=layer)
    return image if image.mode == "RGB" else image.convert("RGB")
