"""Keeping other people's text harmless, and ours readable."""

import html
import re
import unicodedata
from collections.abc import Iterable, Sequence

from tools.base.errors import BadInput

MAX_MESSAGE = 4000
MAX_REQUEST = 2000

_ESCAPE_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_ACCENTS = re.compile(r"[\u0300-\u036f]")


def printable(text: str) -> str:
    """Without the escape codes and control characters that could drive a terminal."""
    return _CONTROLS.sub("", _ESCAPE_CODES.sub("", text))


def one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", printable(text)).split())


def within_limit(message: str) -> str:
    if len(message) > MAX_MESSAGE:
        raise BadInput(f"A message can have at most {MAX_MESSAGE:,} characters.")
    return message


def without_entities(text: str) -> str:
    """`html.unescape` fails on a number of thousands of digits."""
    return html.unescape(re.sub(r"&#\d{20,};?", "\ufffd", text))


def short_request(wish: str) -> str:
    """A request to change a recipe costs more to read than other messages."""
    if len(wish) > MAX_REQUEST:
        raise BadInput(f"A request can have at most {MAX_REQUEST:,} characters.")
    return wish


def folded(text: str) -> str:
    """Lower case and without accents, for comparing."""
    return text.lower() if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold()))


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def joined(items: Iterable[str], word: str = "and") -> str:
    """As in "salt, sugar and flour"."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {word} {last}" if first else last


def number_of(count: int, noun: str) -> str:
    """As in "1 recipe" and "1,200 recipes"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def numbered_steps(steps: Sequence[object]) -> str:
    """As in "step 2" and "steps 2 and 5"."""
    return f"step{'s' * (len(steps) > 1)} {joined(map(str, steps))}"


def clock(seconds: float) -> str:
    """As a player shows it: 1:05, or 1:01:05."""
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
