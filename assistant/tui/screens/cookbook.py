"""The cookbook: browse, filter, open, edit, delete and undo."""

from typing import TYPE_CHECKING, ClassVar

from textual.app import SuspendNotSupported
from textual.binding import Binding, BindingType
from textual.content import Content

from assistant.tui.alarm import ringing_meanwhile
from assistant.tui.backstage import Order, sentence
from assistant.tui.news import Page
from assistant.tui.pane import Line
from assistant.tui.screens.base import BACK, PAGING
from assistant.tui.screens.browser import MOVING, Browser, row
from assistant.tui.screens.editor import Editor
from tools.base.errors import NoRecipe
from tools.base.text import number_of

if TYPE_CHECKING:
    from assistant.api import Assistant
    from tools.cookbook.keeper import Entry

_PAGE = 100
_ROWS_AHEAD = 20


class Screen(Browser["Entry"]):
    heading = "Cookbook"
    filter_hint = "Type a title, tag or food"
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("enter", "open", "Open"),
        Binding("ctrl+e", "edit", "Edit", priority=True),
        Binding("ctrl+o", "edit_outside", "$EDITOR", priority=True),
        Binding("ctrl+d", "delete", "Delete", priority=True),
        Binding("ctrl+z", "undo", "Undo", priority=True),
        Binding("ctrl+l", "shop", "To the list", priority=True),
        Binding("ctrl+y", "copy", "Copy", priority=True),
        *MOVING,
        *PAGING,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._total = 0
        self._listed_for: str | None = None
        self._opens_when_listed = False
        self._undoable: list[Entry] = []

    def on_mount(self) -> None:
        self.view.show([Line("Opening the cookbook…", "quiet")])
        self._list()

    def on_input_changed(self) -> None:
        self._list()

    def on_input_submitted(self) -> None:
        self.action_open()

    def _list(self, at_least: int = _PAGE, *, place: int = 0, at: "Entry | None" = None) -> None:
        words = self.filter.value

        def fetch(sous: "Assistant") -> "tuple[list[Entry], int]":
            # A later key has made this one needless.
            starts = range(0, at_least if words == self.filter.value else 0, _PAGE)
            pages = [sous.cookbook.page(words, offset=start, limit=_PAGE) for start in starts]
            return [entry for page in pages for entry in page.entries], pages[0].total if pages else 0

        def show(found: "tuple[list[Entry], int]") -> None:
            if words != self.filter.value:
                return
            (entries, self._total), self._listed_for = found, words
            ids = [each.id for each in entries]
            none = "No recipe has all those words." if words else "It is empty: /import adds recipes."
            legend = " · ★ yours" * any(each.own for each in entries)
            self.count(number_of(self._total, "recipe") + legend)
            self.offer(
                entries,
                list(map(_row, entries)),
                ids.index(at.id) if at and at.id in ids else place,
                if_none=none,
            )
            if self._opens_when_listed:
                self.action_open()

        self.ask(fetch, show)

    def _relist(self, at: "Entry | None" = None) -> None:
        self._list(max(len(self.items), 1), place=self.menu.highlighted or 0, at=at)

    def preview(self, item: "Entry") -> None:
        def fetch(sous: "Assistant") -> tuple[Page, bytes] | None:
            from assistant.tui.pages import page_of

            if item is not self._previewed:
                return None
            return page_of(sous, item.recipe, sous.warnings(item.recipe)), sous.cookbook.photo(item) or b""

        self._previewed = item
        self.ask(fetch, lambda found: self.display_lines(found[0].lines, found[1]) if found else None)
        if len(self.items) < self._total and (self.menu.highlighted or 0) + _ROWS_AHEAD > len(self.items):
            self._list_more()

    def _list_more(self) -> None:
        listed, words = self.items, self.filter.value

        def add(entries: "tuple[Entry, ...]") -> None:
            if listed is self.items and words == self._listed_for:
                self.items = [*listed, *entries]
                self.menu.add_options(map(_row, entries))

        self.ask(lambda sous: sous.cookbook.page(words, offset=len(listed), limit=_PAGE).entries, add)

    def action_open(self) -> None:
        """Enter may come before the list has caught up with the filter."""
        self._opens_when_listed = self._listed_for != self.filter.value
        if not self._opens_when_listed and (entry := self.chosen):
            self.app.back_to_chat(Order(f"Open {entry.title}", entry.recipe))

    def action_edit(self) -> None:
        if entry := self.chosen:
            self.app.push_screen(Editor(entry, lambda new: self._edited(entry, new)))

    def action_edit_outside(self) -> None:
        if not (entry := self.chosen):
            return
        outcome: Entry | str
        try:
            with self.app.suspend(), ringing_meanwhile(self.app.timers):
                try:
                    outcome = self.app.backstage.sous.cookbook.edit(entry)
                except (Exception, KeyboardInterrupt) as error:  # noqa: BLE001 - or the app would stay suspended
                    outcome = sentence(error) if isinstance(error, Exception) else "Cancelled."
        except SuspendNotSupported:
            outcome = "This terminal cannot be handed to an editor; Ctrl+E edits here."
        self.app.complain(outcome) if isinstance(outcome, str) else self._edited(entry, outcome)

    def _edited(self, old: "Entry", new: "Entry") -> None:
        if new.id == old.id:
            self._say("Nothing was changed.")
            return
        self._undoable.append(old)
        self._say(f"Saved {new.title}. Ctrl+Z undoes that.")
        self._relist(new)

    def action_delete(self) -> None:
        def done(gone: "Entry") -> None:
            self._undoable.append(gone)
            self._say(f"Deleted {gone.title}. Ctrl+Z brings it back.")
            self._relist()

        if entry := self.chosen:
            self.ask(lambda sous: sous.cookbook.delete(entry), done)

    def action_undo(self) -> None:
        """What was done on this screen, and then whatever was deleted before."""
        last = self._undoable.pop() if self._undoable else None

        def restore(sous: "Assistant") -> "Entry":
            deleted = (each for each in sous.cookbook.deleted() if each.state == "deleted")
            if not (entry := last or next(deleted, None)):
                raise NoRecipe("There is nothing to undo.")
            return sous.cookbook.restore(entry)

        def done(entry: "Entry") -> None:
            self._say(f"Restored {entry.title}.")
            self._relist(entry)

        self.ask(restore, done)

    def action_shop(self) -> None:
        if entry := self.chosen:
            self.ask(
                lambda sous: sous.shopping.add(entry.recipe),
                lambda _: self._say(f"{entry.title} is on the shopping list."),
            )

    def action_copy(self) -> None:
        if entry := self.chosen:
            self.app.copy(entry.title, entry.recipe.to_text())

    def _say(self, text: str) -> None:
        self.app.clear_notifications()
        self.notify(text)


def _row(entry: "Entry") -> Content:
    return row(entry.title + " ★" * entry.own)
