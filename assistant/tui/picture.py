"""A picture, in the best way that the terminal has."""

from contextlib import suppress
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.widget import Widget

from assistant.tui.graphics import Terminal, image_widget
from tools.base.errors import BadInput
from tools.base.text import clock

if TYPE_CHECKING:
    from tools.cookbook.album import StepPicture


def caption(picture: "StepPicture") -> str:
    """A drawing is never left to pass for a photo."""
    time = "" if picture.seconds is None else f"at {clock(picture.seconds)}"
    if picture.generated:
        return "Generated" + f" · recorded {time}" * bool(time)
    return f"{'Video frame' if picture.jpeg else 'Recorded'} {time}" if time else "Photo"


class Picture(Widget):
    """It takes no room while it is empty."""

    jpeg = b""

    def __init__(self, terminal: Terminal) -> None:
        super().__init__(classes="empty")
        self._terminal = terminal

    def show(self, jpeg: bytes, caption: str = "") -> None:
        self.border_title = caption
        if jpeg != self.jpeg:
            self.jpeg = jpeg
            self.set_class(not jpeg, "empty")
            self.refresh(recompose=True)

    def compose(self) -> ComposeResult:
        if self.jpeg:
            from tools.models.photos import open_photo

            with suppress(BadInput):
                yield image_widget(self._terminal.graphics)(open_photo(self.jpeg), classes="image")
