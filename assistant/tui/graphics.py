"""Which way the terminal can show a picture.

textual-image asks when it is imported, and waits: that would hold up the first frame, and cannot work once
Textual reads the keyboard. So the app asks without waiting, and picks the answer out of the keys.
"""

import io
import os
import re
import struct
import sys
import time
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Literal

from textual.events import Key

if TYPE_CHECKING:
    from textual_image.widget._base import Image

Graphics = Literal["kitty", "sixel", "blocks", "shades"]

_QUESTION = "\x1b[c"
# Textual passes on a sequence that it does not know as keys, with its escape as "^" or dropped.
_ANSWER = re.compile(r"\^?\[\?([\d;]*)c")
_PART_OF_AN_ANSWER = re.compile(r"\^|\^?\[(?:\?[\d;]*)?")
_SIXEL = "4"
_PATIENCE_SECONDS = 5
_WIDGETS = {"kitty": "TGPImage", "sixel": "SixelImage", "blocks": "HalfcellImage", "shades": "UnicodeImage"}


class Terminal:
    def __init__(self, *, has_colour: bool) -> None:
        name = os.environ.get("TERM", "")
        # A multiplexer answers for itself, whatever the terminal outside it can do.
        is_direct = "TMUX" not in os.environ and not name.startswith(("tmux", "screen"))
        is_kitty = is_direct and name in ("xterm-kitty", "xterm-ghostty")
        self.graphics: Graphics = "shades" if not has_colour else "kitty" if is_kitty else "blocks"
        self._is_worth_asking = is_direct and self.graphics == "blocks"
        self._deadline = 0.0
        self._held: list[Key] = []

    def question(self) -> str:
        """What to write to the terminal, if anything."""
        if not self._is_worth_asking:
            return ""
        self._deadline = time.monotonic() + _PATIENCE_SECONDS
        return _QUESTION

    def typed(self, key: Key) -> list[Key]:
        """The keys that the cook pressed, once it is clear that they are no part of the answer."""
        keys, self._held = [*self._held, key], []
        if len(keys) == 1 and time.monotonic() > self._deadline:
            return keys
        text = "".join(each.character or "\0" for each in keys)
        if answer := _ANSWER.fullmatch(text):
            self._deadline = 0
            self.graphics = "sixel" if _SIXEL in answer[1].split(";")[1:] else self.graphics
        elif _PART_OF_AN_ANSWER.fullmatch(text):
            self._held = keys
        else:
            return keys
        return []


@cache
def image_widget(graphics: Graphics) -> "type[Image]":
    """The library is imported out of sight of the terminal, so that it asks nothing."""
    _pass_on_cell_size()
    terminal, sys.__stdout__ = sys.__stdout__, io.StringIO()  # type: ignore[misc, assignment]
    try:
        from textual_image import widget
    finally:
        sys.__stdout__ = terminal  # type: ignore[misc]
    kind: type[Image] = getattr(widget, _WIDGETS[graphics])
    return kind


def _pass_on_cell_size() -> None:
    with suppress(ImportError, OSError, ZeroDivisionError):
        import fcntl
        import termios

        rows, columns, width, height = struct.unpack("4H", fcntl.ioctl(1, termios.TIOCGWINSZ, bytes(8)))
        os.environ.update(TEXTUAL_CELL_WIDTH=str(width // columns), TEXTUAL_CELL_HEIGHT=str(height // rows))
