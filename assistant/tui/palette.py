"""What the command palette offers. It reads markup, so no recipe's or cook's text goes into it."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.app import SystemCommand

from assistant.tui.chat_lines import APP_COMMANDS
from assistant.tui.places import PLACES
from tools.base.text import capitalized

if TYPE_CHECKING:
    from assistant.tui.app import SousApp

_IN_THE_CHAT = {
    "new": ("New conversation", "Ctrl+N"),
    "copy": ("Copy the recipe", "Ctrl+Y · as Markdown, or the code in view"),
    "copy_reply": ("Copy the last reply", "As plain text"),
    "next_form": ("Code: show the recipe, its diagram or its Python", "F2"),
    "widen": ("Wide: give the recipe the whole width, or take it back", "Ctrl+R"),
}


def commands(app: "SousApp") -> Iterator[SystemCommand]:
    chat = app.chat_screen

    def in_the_chat(action: str) -> None:
        app.back_to_chat()
        getattr(chat, f"action_{action}")()

    def type_in(command: str) -> None:
        app.back_to_chat()
        chat.prompt.offer(f"{command} ")

    for name, place in PLACES.items():
        if chat.check_action(f"app.go('{name}')", ()):
            title = f"{place.label}: {place.purpose}"
            yield SystemCommand(title, place.key.upper(), partial(app.action_go, name))
    for action, (title, help) in _IN_THE_CHAT.items():
        if chat.check_action(action, ()):
            yield SystemCommand(title, help, partial(in_the_chat, action))
    yield SystemCommand("Theme", "It is remembered", app.search_themes)
    yield SystemCommand("Quit", "Ctrl+Q", app.action_quit)
    for command, purpose in chat.commands.items():
        if purpose and command not in APP_COMMANDS:
            yield SystemCommand(capitalized(purpose), command, partial(type_in, command), discover=False)
