"""A cookbook recipe as Markdown, to edit in place."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.events import Paste
from textual.widgets import TextArea

from assistant.tui.prompt import pasted
from assistant.tui.screens.base import BACK, SousScreen
from tools.base.text import printable

if TYPE_CHECKING:
    from assistant.api import Assistant
    from tools.cookbook.keeper import Entry


class _Sheet(TextArea):
    def on_paste(self, event: Paste) -> None:
        self.replace(pasted(self, event), *self.selection, maintain_selection_offset=False)


class Editor(SousScreen):
    is_typed_on = True
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "save", "Save", priority=True), BACK]

    def __init__(self, entry: "Entry", saved: "Callable[[Entry], object]") -> None:
        super().__init__()
        self._entry, self._saved = entry, saved
        self._original = self._given_up = printable(entry.recipe.to_text())
        self.sheet = _Sheet(self._original, highlight_cursor_line=False, id="sheet")
        self.sheet.cursor_blink = False

    def body(self) -> ComposeResult:
        self.sheet.border_title = "Edit"
        yield self.sheet

    def action_save(self) -> None:
        text = self.sheet.text

        def store(sous: "Assistant") -> "Entry":
            from tools.recipe.recipe import Recipe

            if text == self._original:
                return self._entry
            return sous.cookbook.replace(self._entry, Recipe.from_text(text, title=self._entry.title))

        def done(entry: "Entry") -> None:
            super(Editor, self).action_back()
            self._saved(entry)

        self.ask(store, done)

    def may_quit(self) -> bool:
        if self.sheet.text in (self._original, self._given_up):
            return True
        self._given_up = self.sheet.text
        self.notify("This is not saved. Ctrl+S saves it; the same key again discards it.", severity="warning")
        return False

    def action_back(self) -> None:
        if self.may_quit():
            self.app.clear_notifications()
            super().action_back()
