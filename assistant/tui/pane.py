"""A scrolling pane of plain lines with hanging indents."""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar, Literal, NamedTuple, get_args

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from rich.text import Span, Text
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip

from tools.base.text import printable

Look = Literal[
    "plain", "strong", "quiet", "title", "heading", "cook", "added", "removed", "warning", "alert", "error"
]
# Not a plus, which before an amount would read as "this much more".
CHANGED = "→"
_CONSOLE = Console()


class Line(NamedTuple):
    text: str = ""
    look: Look = "plain"
    lead: str = ""
    """A bullet or a number. Wrapped text hangs clear of it."""
    hang: str = ""
    """What leads the rows that it wraps onto, where that is not blank space as wide as `lead`."""
    marks: tuple[Span, ...] = ()
    """Stretches of the text that have another style."""


@lru_cache(10_000)
def wrapped(line: Line, width: int) -> list[Line]:
    hang = line.hang or " " * cell_len(line.lead)
    text = Text("\n".join(printable(line.text).splitlines()))
    text.spans = list(line.marks)
    rows = text.wrap(_CONSOLE, max(width - cell_len(hang), 2), overflow="fold", tab_size=4)
    return [
        Line(row.plain.rstrip(), line.look, hang if number else line.lead, marks=tuple(row.spans))
        for number, row in enumerate(rows)
    ]


def heading(text: str) -> tuple[Line, Line]:
    return Line(), Line(text, "heading")


class Pane(ScrollView, can_focus=False):
    """Only the rows in view are drawn, and they go out as segments, so no text is ever read as markup."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {f"pane--{look}" for look in get_args(Look)}
    lines: Sequence[Line] = ()
    _rows: Sequence[Line] = ()

    @property
    def text(self) -> str:
        """As wrapped on the screen."""
        return "\n".join(row.lead + row.text for row in self._rows)

    def show(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        if width := self.scrollable_content_region.width:
            self._rows = [row for line in lines for row in wrapped(line, width - 1)]
            self.virtual_size = Size(width, len(self._rows))
        self.refresh()

    def on_resize(self) -> None:
        self.show(self.lines)

    def turn_page(self, direction: int) -> None:
        self.scroll_relative(y=direction * max(self.size.height - 2, 1), animate=False, immediate=True)

    def scroll_to_text(self, start: str) -> None:
        """To the first row that begins so, or else to the top."""
        row = next((number for number, row in enumerate(self._rows) if row.text.startswith(start)), 0)
        self.scroll_to(y=row, animate=False)

    def reveal(self, look: Look) -> None:
        """Scrolls to the first row with this look, unless one is in view."""
        rows = [number for number, row in enumerate(self._rows) if row.look == look]
        if rows and not any(0 <= row - self.scroll_offset.y < self.size.height for row in rows):
            self.scroll_to(y=max(rows[0] - 2, 0), animate=False)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract(self.text), "\n"

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        if y >= len(self._rows):
            return Strip.blank(self.size.width, self.rich_style)
        row = self._rows[y]
        style = self.get_component_rich_style(f"pane--{row.look}")
        lead = (
            self.get_component_rich_style("pane--heading")
            if row.look == "plain" or "│" in row.lead
            else style
        )
        text = Text.assemble((row.lead, lead), (row.text, style))
        for start, end, colour in row.marks:
            text.stylize(colour, len(row.lead) + start, len(row.lead) + end)
        if self.text_selection and (span := self.text_selection.get_span(y)):
            text.stylize("reverse", span[0], None if span[1] == -1 else span[1])
        strip = Strip([*text.render(_CONSOLE), Segment(" ", style)])
        return strip.adjust_cell_length(self.size.width, style).apply_offsets(0, y)
