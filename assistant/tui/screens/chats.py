"""The stored conversations: resume one, delete one, or start afresh."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType

from assistant.tui import chat_lines
from assistant.tui.backstage import Order
from assistant.tui.pane import Line
from assistant.tui.screens.base import BACK, PAGING
from assistant.tui.screens.browser import MOVING, Browser, row
from tools.base.text import folded, number_of

if TYPE_CHECKING:
    from assistant.api import Assistant
    from graphs.dialogue import Summary

_MOST_LISTED = 300
_MESSAGES_SHOWN = 20
_SPANS = ((86400, "day"), (3600, "hour"), (60, "minute"))


def _ago(moment: float) -> str:
    counts = ((int((time.time() - moment) // length), name) for length, name in _SPANS)
    return next((f"{number_of(count, name)} ago" for count, name in counts if count > 0), "just now")


class Screen(Browser["Summary"]):
    heading = "Conversations"
    filter_hint = "Type to filter"
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("enter", "resume", "Resume"),
        Binding("ctrl+n", "new", "New"),
        Binding("ctrl+d", "delete", "Delete", priority=True),
        *MOVING,
        *PAGING,
    ]
    _all: "Sequence[Summary]" = ()
    _current = _doomed = ""

    def on_mount(self) -> None:
        self.ask(lambda sous: sous.conversation_summaries(), self._take)

    def _take(self, summaries: "Sequence[Summary]") -> None:
        self._all, self._current = summaries, self.app.backstage.sitting.conversation.id
        self._list(self.menu.highlighted or 0)

    def on_input_changed(self) -> None:
        self._list()

    def on_input_submitted(self) -> None:
        self.action_resume()

    def _list(self, place: int = 0) -> None:
        words = folded(self.filter.value).split()
        found = [
            each
            for each in self._all
            if all(word in folded(f"{each.title} {each.last_words}") for word in words)
        ]
        listed = found[:_MOST_LISTED]
        rows = [
            row(
                each.title + " (open)" * (each.id == self._current),
                f"{_ago(each.updated)} · {each.last_words}",
            )
            for each in listed
        ]
        self.count(f"{len(listed)} of {len(found):,}" if found != listed else "")
        self.offer(
            listed, rows, place, if_none="None has those words." if self._all else "There are none yet."
        )

    def preview(self, item: "Summary") -> None:
        def show(lines: list[Line]) -> None:
            self.view.show(lines)
            self.view.anchor()

        self._doomed = ""
        self.ask(
            lambda sous: chat_lines.transcript(sous.conversation(item.id).messages(_MESSAGES_SHOWN)), show
        )

    def action_resume(self) -> None:
        if chosen := self.chosen:
            self.app.back_to_chat(None if chosen.id == self._current else Order(f"/resume {chosen.id}"))

    def action_new(self) -> None:
        self.app.back_to_chat(Order("/new"))

    def action_delete(self) -> None:
        if not (chosen := self.chosen):
            return
        self.app.clear_notifications()
        if chosen.id != self._doomed:
            self._doomed = chosen.id
            self.notify(
                f"Ctrl+D again deletes “{chosen.title}” and its timers, for good.", severity="warning"
            )
            return

        def work(sous: "Assistant") -> "list[Summary]":
            sous.delete_conversation(chosen.id)
            return sous.conversation_summaries()

        def done(summaries: "list[Summary]") -> None:
            self._take(summaries)
            self.app.chat_screen.action_new() if chosen.id == self._current else self.app.at_the_stove()

        self._doomed = ""
        self.ask(work, done)
