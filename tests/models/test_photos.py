import io
import random
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tools.base.errors import BadInput
from tools.models.photos import MAX_BYTES, open_photo, to_jpeg

FORMATS = ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "GIF", "BMP", "TIFF"]
RED, WHITE = (255, 0, 0), (255, 255, 255)


def saved(image, kind, **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def noise(size=(96, 64)):
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (size[1], size[0], 3), dtype=np.uint8))


def near(colour):
    return pytest.approx(colour, abs=12)


@pytest.mark.parametrize("kind", FORMATS)
def test_formats_are_known_by_content(kind, disc, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "lunch.txt").write_bytes(saved(disc("red"), kind))
    photo = open_photo("~/lunch.txt")
    assert (photo.mode, photo.size) == ("RGB", (320, 240))
    assert photo.getpixel((160, 120)) == near(RED)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF"])
def test_rotation_is_applied_once_and_metadata_dropped(kind):
    image = Image.new("RGB", (120, 80), "white")
    image.paste("red", (0, 0, 60, 80))
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Phonemaker"
    data = saved(image, kind, exif=exif.tobytes())
    for photo in (open_photo(data), open_photo(Image.open(io.BytesIO(data)))):
        assert photo.size == (80, 120)
        assert photo.getpixel((40, 20)) == near(RED)
        assert not photo.info and not photo.getexif()
    assert b"Phonemaker" not in to_jpeg(Image.open(io.BytesIO(data)))


def test_broken_exif_does_not_spoil_a_photo(disc):
    assert open_photo(saved(disc("red"), "PNG", exif=b"Exif\0\0nonsense")).tobytes() == disc("red").tobytes()


@pytest.mark.parametrize(
    ("mode", "value", "kind", "options", "expected"),
    [
        ("L", 100, "JPEG", {}, (100, 100, 100)),
        ("1", 1, "PNG", {}, WHITE),
        ("I;16", 0x8000, "PNG", {}, (128, 128, 128)),
        ("CMYK", (0, 255, 255, 0), "JPEG", {}, RED),
        ("P", RED, "PNG", {}, RED),
        ("P", RED, "PNG", {"transparency": 0}, WHITE),
        ("RGBA", (0, 0, 0, 0), "PNG", {}, WHITE),
        ("RGBA", (255, 0, 0, 128), "WEBP", {}, (255, 127, 127)),
        ("LA", (0, 0), "PNG", {}, WHITE),
    ],
)
def test_colour_modes(mode, value, kind, options, expected):
    assert open_photo(saved(Image.new(mode, (16, 16), value), kind, **options)).getpixel((8, 8)) == near(
        expected
    )


@pytest.mark.parametrize(("size", "expected"), [((4000, 3000), (1024, 768)), ((1, 5000), (1, 1024))])
def test_large_photos_are_reduced(size, expected):
    assert open_photo(saved(Image.new("RGB", size), "JPEG")).size == expected


def test_a_200_megapixel_photo_opens():
    assert open_photo(saved(Image.new("L", (16320, 12240)), "JPEG")).size == (1024, 768)


def test_small_photos_keep_their_pixels_and_the_original_is_untouched():
    image = noise()
    image.info["comment"] = "home"
    assert open_photo(image).tobytes() == image.tobytes()
    assert Image.open(io.BytesIO(to_jpeg(image, side=48))).size == (48, 32)
    assert (image.size, image.info) == ((96, 64), {"comment": "home"})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "does not exist"),
        (Path.mkdir, "is a folder"),
        (Path.touch, "is empty"),
        (lambda path: path.write_text("2 eggs"), "is not an image"),
        (lambda path: path.write_bytes(saved(noise(), "JPEG")[:2000]), "is truncated"),
        (lambda path: path.symlink_to(path), "cannot be read"),
    ],
)
def test_bad_files_are_named_with_the_cause(make, cause, tmp_path):
    path = tmp_path / "lunch.jpg"
    make(path)
    with pytest.raises(BadInput, match=rf"lunch\.jpg {cause}"):
        open_photo(path)


@pytest.mark.parametrize(
    "source", ["", "a\0b.jpg", "~nobody-at-all/x.jpg", "x" * 5000, b"", Image.new("L", (0, 0))]
)
def test_odd_sources_are_bad_input(source):
    with pytest.raises(BadInput):
        open_photo(source)


def test_too_many_bytes(tmp_path):
    with (tmp_path / "film.jpg").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(BadInput, match="limit is 200 MB"):
        open_photo(tmp_path / "film.jpg")


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [16_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = saved(noise(), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(BadInput, match="limit is 250 megapixels"):
        open_photo(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", FORMATS)
def test_damage_gives_a_photo_or_a_sentence(kind):
    data, chance = saved(noise(), kind), random.Random(0)
    with pytest.raises(BadInput):
        open_photo(data[: len(data) // 2])
    for _ in range(25):
        damaged = bytearray(data)
        damaged[chance.randrange(400)] = chance.randrange(256)
        try:
            assert open_photo(bytes(damaged)).mode == "RGB"
        except BadInput as error:
            assert str(error).startswith("The photo is")
