"""The photo, and each step's picture."""

from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType

from assistant.tui.pane import Line
from assistant.tui.picture import caption
from assistant.tui.screens.base import BACK, PAGING
from assistant.tui.screens.browser import MOVING, Browser, row

_NONE = "There are no pictures yet. Send a photo or a video, or ask me to draw the steps."


class Slide(NamedTuple):
    name: str
    caption: str
    jpeg: bytes
    text: str


class Screen(Browser[Slide]):
    heading = "Pictures"
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("right", "move(1)", "Next", key_display="↓"),
        Binding("left", "move(-1)", "Previous", key_display="↑"),
        *MOVING,
        *PAGING,
    ]

    def on_mount(self) -> None:
        self.add_class("gallery")
        page, photo = self.app.recipe.page, self.app.chat_screen.photo.jpeg
        steps = page.recipe.steps if page.recipe else ()
        slides = [Slide("The photo", "", photo, "")] * bool(photo) + [
            Slide(f"Step {each.step}", caption(each), each.jpeg, str(steps[each.step - 1]))
            for each in page.pictures
        ]
        rows = [row(each.name, each.caption) for each in slides]
        self.offer(slides, rows, bool(photo and page.pictures), if_none=_NONE)

    def preview(self, item: Slide) -> None:
        self.view.display = bool(item.text)
        self.view.border_title = item.name if item.jpeg else f"{item.name} · {item.caption}"
        self.display_lines([Line(item.text)], item.jpeg, item.caption or item.name)
