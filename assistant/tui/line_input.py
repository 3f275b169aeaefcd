"""One line of input."""

from collections.abc import Callable

from textual.events import Key, Paste
from textual.widgets import Input

from tools.base.text import MAX_MESSAGE, one_line


class LineInput(Input):
    def __init__(self, hint: str = "") -> None:
        super().__init__(placeholder=hint, select_on_focus=False, max_length=MAX_MESSAGE)
        self.cursor_blink = False

    def on_paste(self, event: Paste) -> None:
        event.stop()
        event.prevent_default()
        self.replace(one_line(event.text), *self.selection)


class Question(LineInput):
    """It shows only while it asks. The screen's one-letter keys then type into it."""

    _answered: Callable[[str], object]

    def ask(self, title: str, hint: str, answered: Callable[[str], object]) -> None:
        self.border_title, self.placeholder, self._answered = title, hint, answered
        self.border_subtitle = "Enter or Esc"
        self.add_class("asking")
        self.screen.set_focus(self)

    @property
    def is_asking(self) -> bool:
        return self.has_class("asking")

    def close(self) -> None:
        self.clear()
        self.remove_class("asking")
        self.screen.set_focus(None)

    def on_key(self, event: Key) -> None:
        if event.key == "enter":
            event.stop()
            event.prevent_default()
            text = self.value.strip()
            self.close()
            if text:
                self._answered(text)
