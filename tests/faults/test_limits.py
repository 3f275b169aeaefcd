"""Under a cap on memory that decoding or copying the input would break."""

import resource
import struct
import sys
import zlib

import psutil
import pytest
from PIL import Image

from assistant import BadInput, Failure, Recipe
from tests.faults.children import Child
from tests.faults.stand_ins import open_home
from tests.support import OMELETTE
from tools.models.photos import MAX_BYTES, open_photo

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")


def allow_megabytes(more):
    resource.setrlimit(
        resource.RLIMIT_AS, (psutil.Process().memory_info().vms + more * 10**6, resource.RLIM_INFINITY)
    )


def write_black_png(path, side):
    """A whole, valid picture of one bit a pixel, in a file of a few kilobytes."""
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0),
        b"IDAT" + zlib.compress(bytes(side * (1 + side // 8)), 1),
        b"IEND",
    )
    framed = (
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    )
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))
    return path


def refuse_photos(_, home):
    with (long := home.parent / "long.webp").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    Image.new("RGB", (8, 8)).save(wide := home.parent / "wide.gif")
    wide.write_bytes(b"GIF89a" + struct.pack("<HH", 60_000, 60_000) + wide.read_bytes()[10:])
    causes = {
        long: "limit is 200 MB",
        wide: "limit is 250 megapixels",
        write_black_png(home.parent / "over.png", 16_000): "limit is 250 megapixels",
        write_black_png(home.parent / "under.png", 15_000): "too large for the memory",
    }
    with open_home(home) as sous:
        chat = sous.conversation()
        allow_megabytes(60)
        for photo, cause in causes.items():
            with pytest.raises(BadInput, match=cause):
                sous.recipe(photo)
            assert cause in chat.send("/recipe", [photo]).text


def test_photos_past_a_limit_are_refused_undecoded(home):
    Child(refuse_photos, home).result()


def open_large_photo(_, folder):
    photo = write_black_png(folder / "scan.png", 12_000)
    allow_megabytes(320)  # In RGB it would take 576.
    return open_photo(photo).size


def test_a_large_photo_is_not_converted_at_full_size(tmp_path):
    assert Child(open_large_photo, tmp_path).result() == (1024, 1024)


def refuse_messages(_, home, unit):
    recipe, message = Recipe.from_text(OMELETTE), unit * (100_000_000 // len(unit))
    with open_home(home) as sous:
        (chat := sous.conversation()).open(recipe)
        allow_megabytes(60)
        reply = chat.send(message)
        assert isinstance(reply, Failure) and "at most" in reply.text
        assert chat.recipe == recipe and len(chat.messages()[-2].text) < 1_000_000
        for use in (
            sous.ask,
            sous.route,
            lambda words: sous.customize(recipe, words),
            lambda words: sous.scale(recipe, words),
            lambda words: sous.convert(recipe, words),
        ):
            with pytest.raises(BadInput, match="at most 4,000 characters"):
                use(message)


@pytest.mark.parametrize("unit", ["eggs and ", "- 2 eggs\n", "\x1b]0;a.jpg "])
def test_a_message_of_100_megabytes_is_refused(home, unit):
    Child(refuse_messages, home, unit).result()
