"""The input: it grows with its text, remembers what was sent, and completes or suggests on Tab."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from textual import events, on
from textual.message import Message
from textual.widgets import TextArea

from assistant.tui.chat_lines import APP_COMMANDS
from assistant.tui.completion import Completion, complete
from tools.base.text import printable

# Far more than any recipe. Laying out a longer paste would hold up the screen.
_LONGEST_PASTE = 200_000


def pasted(area: TextArea, event: events.Paste) -> str:
    """Takes the paste over, and gives its text without escape codes."""
    event.stop()
    event.prevent_default()
    if len(event.text) > _LONGEST_PASTE:
        area.notify("That is too long to paste. Save it as a file, and /import that.", severity="error")
        return area.selected_text
    return "\n".join(printable(event.text).splitlines())


class Prompt(TextArea):
    @dataclass
    class Sent(Message):
        text: str

    @dataclass
    class Options(Message):
        names: Sequence[str] = ()
        chosen: int | None = None

    def __init__(self) -> None:
        super().__init__(placeholder="A dish, a photo's path, or a question", highlight_cursor_line=False)
        self.cursor_blink = False
        self.commands: Iterable[str] = APP_COMMANDS
        self.suggestions: Sequence[str] = ()
        self._sent: list[str] = []
        self._steps_back = 0
        self._unsent = ""
        self._completion: Completion | None = None
        self._chosen: int | None = None

    def remember(self, *messages: str) -> None:
        self._sent = [*dict.fromkeys(reversed([*self._sent, *messages]))][::-1]
        self._steps_back = 0

    def take_back(self, messages: Iterable[str]) -> None:
        self._close_options()
        self._fill("\n".join(filter(None, (*messages, self.text))))

    def offer(self, text: str) -> None:
        """What was being typed stays one step back in the history."""
        if self.text.strip() and self.text not in self.suggestions:
            self.remember(self.text)
        self._close_options()
        self._fill(text)

    def discard(self) -> None:
        self._close_options()
        self.clear()

    def _fill(self, text: str) -> None:
        self.text = text
        self.move_cursor(self.document.end)

    @on(events.Resize)
    @on(TextArea.Changed)
    def _follow_cursor(self) -> None:
        # A paste makes the input grow, and until it has, there is nowhere to scroll to.
        self.call_after_refresh(self.scroll_cursor_visible)

    def on_key(self, event: events.Key) -> None:
        """Not bindings: those run after the keys behind them, which would garble fast typing."""
        if event.key not in ("tab", "shift+tab"):
            self._close_options()
        match event.key:
            case "enter":
                self._send()
            case "shift+enter" | "alt+enter" | "ctrl+j":
                self._type("\n")
            case "tab" | "shift+tab" if self.suggestions and self.text in ("", *self.suggestions):
                self._suggest(1 if event.key == "tab" else -1)
            case "tab" | "shift+tab":
                self._complete(1 if event.key == "tab" else -1)
            case "up" if self._is_browsing or self.navigator.is_first_wrapped_line(self.cursor_location):
                self._recall(self._steps_back + 1)
            case "down" if self.navigator.is_last_wrapped_line(self.cursor_location):
                self._recall(self._steps_back - 1)
            case _:
                return
        event.stop()
        event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        self._close_options()
        self._type(pasted(self, event))

    def _type(self, text: str) -> None:
        self.replace(text, *self.selection, maintain_selection_offset=False)

    def _send(self) -> None:
        if text := self.text.strip():
            self.remember(text)
            self.post_message(self.Sent(text))
        self._fill("")

    @property
    def _is_browsing(self) -> bool:
        """A recalled message of many lines is one step back, not many."""
        is_recalled = self._steps_back > 0 and self.text == self._sent[-self._steps_back]
        return is_recalled and self.cursor_at_end_of_text

    def _recall(self, steps_back: int) -> None:
        if 0 <= steps_back <= len(self._sent):
            if not self._steps_back:
                self._unsent = self.text
            self._steps_back = steps_back
            self._fill(self._sent[-steps_back] if steps_back else self._unsent)

    def _suggest(self, step: int) -> None:
        ring = ["", *self.suggestions]
        self._fill(ring[(ring.index(self.text) + step) % len(ring)])

    def _complete(self, step: int) -> None:
        """The first Tab types what the options share and lists them. Each further Tab takes the next."""
        row, column = self.cursor_location
        if found := self._completion:
            place = min(step, 0) if self._chosen is None else self._chosen + step
            self._chosen = place % len(found.options)
            text = list(found.options.values())[self._chosen]
        elif found := complete(self.document[row][:column], self.commands):
            text = found.common
        else:
            self.app.bell()
            return
        self.replace(text, (row, found.start), (row, column), maintain_selection_offset=False)
        if len(found.options) > 1:
            self._completion = found
            self.post_message(self.Options(list(found.options), self._chosen))

    def on_mouse_down(self) -> None:
        self._close_options()

    def _close_options(self) -> None:
        if self._completion:
            self._completion = self._chosen = None
            self.post_message(self.Options())
