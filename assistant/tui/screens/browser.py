"""A list beside a view of what is highlighted in it."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList

from assistant.tui.line_input import LineInput
from assistant.tui.pane import Line, Pane
from assistant.tui.picture import Picture
from assistant.tui.screens.base import SousScreen
from tools.base.text import one_line

T = TypeVar("T")
MOVING = (
    Binding("up", "move(-1)", show=False, priority=True),
    Binding("down", "move(1)", show=False, priority=True),
    Binding("shift+up", "move(-10)", show=False, priority=True),
    Binding("shift+down", "move(10)", show=False, priority=True),
)


def row(title: str, *details: str) -> Content:
    """Its details go beneath it."""
    beneath = ((f"\n  {one_line(each)}", "dim") for each in details if each)
    return Content.assemble(one_line(title), *beneath)


class Browser(SousScreen, Generic[T]):
    """With a `filter_hint`, typing goes to a filter above the list."""

    heading = ""
    filter_hint = ""

    def __init__(self) -> None:
        super().__init__()
        self.menu, self.view, self.picture = OptionList(classes="menu"), Pane(), Picture(self.app.terminal)
        self.menu.can_focus = False
        self.filter = LineInput(self.filter_hint)
        self.items: Sequence[T] = ()

    def body(self) -> ComposeResult:
        left = Vertical(*[self.filter] * bool(self.filter_hint), self.menu, id="left")
        left.border_title = self.heading
        yield Horizontal(left, Vertical(self.picture, self.view, id="right"))

    @property
    def chosen(self) -> T | None:
        return None if self.menu.highlighted is None else self.items[self.menu.highlighted]

    def offer(self, items: Sequence[T], rows: Sequence[Content], place: int = 0, *, if_none: str) -> None:
        self.items = items
        self.menu.set_options(rows)
        self.menu.highlighted = min(place, len(items) - 1) if items else None
        if not items:
            self.display_lines([Line(if_none, "quiet")])
        self.key_bar.refresh()

    def count(self, text: str) -> None:
        self.query_one("#left").border_subtitle = text

    def display_lines(self, lines: Sequence[Line], jpeg: bytes = b"", caption: str = "Photo") -> None:
        self.picture.show(jpeg, caption)
        self.view.show(lines)
        self.view.scroll_home(animate=False)

    def preview(self, item: T) -> None:
        raise NotImplementedError

    def on_option_list_option_highlighted(self) -> None:
        if (item := self.chosen) is not None:
            self.preview(item)

    def action_move(self, rows: int) -> None:
        if self.menu.highlighted is not None:
            self.menu.highlighted = max(0, min(self.menu.highlighted + rows, len(self.items) - 1))

    def action_page(self, direction: int) -> None:
        self.view.turn_page(direction)
