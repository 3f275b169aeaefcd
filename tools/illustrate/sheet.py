"""A contact sheet."""

import math
import textwrap
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont, ImageOps

_SIDE, _GAP, _LINE, _LETTERS = 256, 12, 18, 38
_COLUMNS, _LINES = 4, 3


class Tile(NamedTuple):
    image: Image.Image
    label: str
    text: str


def contact_sheet(title: str, tiles: Sequence[Tile]) -> Image.Image:
    rows = math.ceil(len(tiles) / _COLUMNS)
    columns = math.ceil(len(tiles) / rows)
    top, width, height = 2 * _GAP + _LINE, _SIDE + _GAP, _SIDE + (_LINES + 1) * _LINE + 2 * _GAP
    sheet = Image.new("RGB", (_GAP + columns * width, top + rows * height), "white")
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(13)
    draw.text(
        (_GAP, _GAP), _lines(title, columns * _LETTERS * 2 // 3, 1)[0], "black", ImageFont.load_default(17)
    )
    for place, tile in enumerate(tiles):
        left, upper = _GAP + place % columns * width, top + place // columns * height
        sheet.paste(ImageOps.pad(tile.image, (_SIDE, _SIDE), color="white"), (left, upper))
        for row, line in enumerate((tile.label, *_lines(tile.text, _LETTERS, _LINES))):
            draw.text((left, upper + _SIDE + 4 + row * _LINE), line, "dimgrey" if row else "black", font)
    return sheet


def _lines(text: str, letters: int, most: int) -> list[str]:
    """Pillow's own font has little but ASCII."""
    plain = (
        unicodedata.normalize("NFKD", text.replace("–", "-").replace("’", "'"))
        .encode("ascii", "ignore")
        .decode()
    )
    return textwrap.wrap(plain, letters, max_lines=most, placeholder="...") or [""]
