"""Help: the keys and the commands."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from assistant.tui.chat_lines import table
from assistant.tui.pane import Line, Pane, heading
from assistant.tui.places import PLACES
from assistant.tui.screens.base import BACK, PAGING, SousScreen

_COLUMN = 16
_KEYS = {
    "Anywhere": {
        **{place.key.upper(): place.purpose for place in PLACES.values()},
        "Ctrl+P": "find any command, or choose a theme",
        "Ctrl+T": "dismiss the timers that are ringing",
        "Esc": "go back, or cancel what Sous is doing",
        "Ctrl+Q": "quit",
    },
    "In the chat": {
        "Enter": "send; Ctrl+J starts a new line",
        "Tab": "take a suggestion, or complete a path or a command",
        "↑ ↓": "earlier messages",
        "PgUp PgDn": "scroll the recipe",
        "Shift+↑ ↓": "scroll the chat; so do Ctrl+B and Ctrl+F",
        "Ctrl+R": "give the recipe the whole width",
        "F2": "show the recipe, its diagram or its code",
        "Ctrl+Y": "copy the recipe, or the code in view",
        "Ctrl+N": "start a new conversation",
    },
    "In the shopping list": {
        "Space": "tick or untick; c clears what is ticked",
        "a, r": "add anything, or the open recipe",
        "h, d": "say that you have it at home; remove it",
        "Ctrl+Z, Ctrl+Y": "undo; copy the list",
    },
    "In the cookbook": {
        "Ctrl+E, Ctrl+O": "edit here, or in $EDITOR",
        "Ctrl+D, Ctrl+Z": "delete; undo",
        "Ctrl+L, Ctrl+Y": "put it on the shopping list; copy it",
    },
    "In cook mode": {
        "→ Space ←": "the next step, or the one before",
        "t, 1 to 9": "start the step's timer, or one of several",
        "n": "start a timer of your own",
        "Tab, p, +, x": "choose a timer; pause it, add a minute, stop it",
        "a": "ask Sous without leaving the step",
    },
}


class Screen(SousScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        *PAGING,
        Binding("up", "scroll(-1)", show=False),
        Binding("down", "scroll(1)", show=False),
    ]

    def body(self) -> ComposeResult:
        self.pane = Pane()
        self.pane.border_title = "Help"
        yield self.pane

    def on_mount(self) -> None:
        commands = {name: purpose for name, purpose in self.app.chat_screen.commands.items() if purpose}
        sections = _KEYS | {"Commands": commands}
        self.pane.show(
            [
                Line("Type in your own words, drag in a photo, or paste a recipe or its address."),
                *(
                    line
                    for name, rows in sections.items()
                    for line in (*heading(name), *table(rows, _COLUMN))
                ),
            ]
        )

    def action_page(self, direction: int) -> None:
        self.pane.turn_page(direction)

    def action_scroll(self, rows: int) -> None:
        self.pane.scroll_relative(y=rows, animate=False)
