"""What the chat pane shows."""

import re
from collections.abc import Iterable

from assistant.tui.pane import Line, Look

APP_COMMANDS = {
    "/new": "start a new conversation",
    "/resume": "go back to the previous conversation",
    "/quit": "leave Sous",
}
_KEYS = {
    "Enter": "send; Ctrl+J starts a new line",
    "Tab": "complete a path or a command",
    "↑ ↓": "earlier messages",
    "Esc": "cancel",
    "PgUp PgDn": "scroll the recipe",
    "Shift+↑ ↓": "scroll the chat; so do Ctrl+B and Ctrl+F",
    "Ctrl+R": "give the recipe the whole width",
    "F2": "show the recipe, its diagram or its code",
    "Ctrl+Y": "copy the recipe, or the code in view",
    "Ctrl+N": "start a new conversation",
    "Ctrl+Q": "quit",
}
_LEAD = re.compile(r"(?:[-+⚠•]|\d{1,2}\.) |/[a-z]+  | ?\d+:\d\d(?: [ap]m)?  |")
_CODE = re.compile(r"^(`{3,})(?:python|json|mermaid|diagram|triples)\n.*?^\1$", re.M | re.S)
_CODE_IS_BESIDE = (
    "It is in the recipe's pane, and follows each change. F2 changes the view and Ctrl+Y copies it."
)
_LOOK_OF_LEAD: dict[str, Look] = {"- ": "removed", "+ ": "added", "⚠ ": "warning"}
_COMMAND_COLUMN = 13
_MOST_LINES_ECHOED = 6
_LONGEST_LINE_ECHOED = 500

WELCOME = (
    Line("What shall we cook?", "title"),
    Line(),
    Line("Drag in a photo of a dish or of your groceries, or type its path", lead="• "),
    Line("Name a dish: shakshuka", lead="• "),
    Line("Say what you have: chicken thighs, rice, half a lemon", lead="• "),
    Line("Paste a recipe of your own", lead="• "),
    Line(),
    Line("Then talk to it: “for 6”, “no dairy”, “can I freeze it?”, “undo”.", "quiet"),
    Line(),
)
RESUME_HINT = (Line("/resume goes back to your last conversation.", "quiet"), Line())


def from_cook(message: str, look: Look = "cook", lead: str = "› ") -> list[Line]:
    """A pasted recipe is abridged, as the other pane shows it."""
    lines = [line for line in message.splitlines() if line.strip()]
    if len(lines) > _MOST_LINES_ECHOED:
        lines[3:] = [f"… and {len(lines) - 3:,} more lines"]
    cut = (line[:_LONGEST_LINE_ECHOED] + "…" * (len(line) > _LONGEST_LINE_ECHOED) for line in lines)
    return [Line("\n".join(cut), look, lead)]


def _reply_line(line: str) -> Line:
    lead = next(_LEAD.finditer(line))[0]
    shown = lead.ljust(_COMMAND_COLUMN) if lead.startswith("/") else lead
    return Line(line[len(lead) :], _LOOK_OF_LEAD.get(lead, "plain"), shown)


def from_sous(reply: str, *, failed: bool = False) -> list[Line]:
    lines = [_reply_line(line) for line in _CODE.sub(_CODE_IS_BESIDE, reply).splitlines()]
    if failed and lines:
        lines[0] = Line(reply.splitlines()[0], "error", "✗ ")
    return [*lines, Line()]


def transcript(messages: Iterable[tuple[str, str]]) -> list[Line]:
    return [line for role, text in messages for line in (from_cook if role == "cook" else from_sous)(text)]


def aside(text: str) -> list[Line]:
    return [Line(text, "quiet"), Line()]


def _table(rows: dict[str, str]) -> list[Line]:
    return [*(Line(does, lead=name.ljust(_COMMAND_COLUMN)) for name, does in rows.items()), Line()]


COMMAND_HELP = _table(APP_COMMANDS)
KEY_HELP = _table(_KEYS)
