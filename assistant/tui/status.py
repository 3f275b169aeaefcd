"""The two strips above the input: what Sous is doing or what to try next, and the options that Tab found."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.events import Click
from textual.message import Message
from textual.widgets import Static

from assistant.tui.bars import fitted
from tools.base.job import Progress
from tools.base.text import one_line

_SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
_FRAMES_A_SECOND = 8
_BAR_CELLS = 16
_MOST_COUNTED = 20
_OPTION_ROWS = 4
_TRY = "Tab to try: "


class Status(Static):
    progress: Progress | None = None
    suggestions: Sequence[str] = ()
    _since = 0.0

    @dataclass
    class Taken(Message):
        """A suggestion was clicked."""

        text: str

    def on_mount(self) -> None:
        self._ticker = self.set_interval(1 / _FRAMES_A_SECOND, self.refresh, pause=True)

    def show(self, progress: Progress | None) -> None:
        if progress and not self.progress:
            self._since = time.monotonic()
            self._ticker.resume()
        elif not progress:
            self._ticker.pause()
        self.progress = progress
        self.refresh()

    def on_click(self, event: Click) -> None:
        if text := event.style.meta.get("offer"):
            self.post_message(self.Taken(text))

    def render(self) -> Text:
        if not (progress := self.progress):
            offers = (Text(each, Style(meta={"offer": each})) for each in self.suggestions)
            lead = Text.assemble((_TRY if self.suggestions else "", "dim"))
            return lead + fitted(offers, self.size.width - len(_TRY), " · ")
        seconds = time.monotonic() - self._since
        figures = Text()
        if total := progress.total:
            share = min(progress.done / total, 1)
            figures.append(f"  {'█' * round(share * _BAR_CELLS):░<{_BAR_CELLS}} ")
            figures.append(f"{progress.done}/{total}" if total <= _MOST_COUNTED else f"{share:.0%}")
        figures.append(f"  {seconds:.0f} s" * (seconds >= 2), "dim")
        message = Text(f"{_SPINNER[int(seconds * _FRAMES_A_SECOND) % len(_SPINNER)]} ")
        message.append(one_line(progress.message))
        message.truncate(max(self.size.width - figures.cell_len, 1), overflow="ellipsis")
        return message + figures


class Options(Static):
    def show(self, names: Sequence[str], chosen: int | None) -> None:
        """In columns, a page at a time."""
        self.display = bool(names)
        if not names:
            return
        room = max(self.screen.size.width - self.styles.gutter.width, 4)
        width = min(max(map(cell_len, names)) + 2, room)
        columns = room // width
        size = columns * _OPTION_ROWS
        first = (chosen or 0) // size * size
        text = Text()
        for place, name in enumerate(names[first : first + size]):
            cell = Text(name, "reverse" if first + place == chosen else "")
            cell.truncate(width - 2, overflow="ellipsis")
            text.append("\n" * (place > 0 and place % columns == 0))
            text.append(cell).append(" " * (width - cell.cell_len))
        if len(names) > size:
            text.append(f"\n{len(names):,} in all: type more, or Tab through them", "dim")
        self.update(text)
