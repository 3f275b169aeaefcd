"""What the chat pane shows."""

import re
from collections.abc import Iterable, Mapping

from assistant.tui.pane import Line, Look
from assistant.tui.places import PLACES, TYPED_PLACES

APP_COMMANDS = {
    "/new": "start a new conversation",
    "/resume": "go back to the previous conversation",
    **{f"/{name}": place.purpose for name, place in PLACES.items() if name in TYPED_PLACES},
    "/copy": "copy the recipe, or the code in view",
    "/theme": "choose a theme",
    "/quit": "leave Sous",
}
_LEAD = re.compile(r"(?:[-+⚠•☐☑]|\d{1,2}\.) |/[a-z]+  | ?\d+:\d\d(?: [ap]m)?  |")
_CODE = re.compile(r"^(`{3,})(?:python|json|mermaid|diagram|triples)\n.*?^\1$", re.M | re.S)
_CODE_IS_BESIDE = (
    "It is in the recipe's pane, and follows each change. F2 changes the view and Ctrl+Y copies it."
)
_LOOK_OF_LEAD: dict[str, Look] = {"- ": "removed", "+ ": "added", "⚠ ": "warning"}
_COMMAND_COLUMN = 14
_MOST_LINES_ECHOED = 6
_LONGEST_LINE_ECHOED = 500

WELCOME = (
    Line("What shall we cook?", "title"),
    Line(),
    Line("Drag in a photo of a dish or of your groceries, or type its path", lead="• "),
    Line("Name a dish: shakshuka", lead="• "),
    Line("Say what you have: chicken thighs, rice, half a lemon", lead="• "),
    Line("Paste a recipe, or the address of one", lead="• "),
    Line(),
    Line("Then talk to it: “for 6”, “no dairy”, “can I freeze it?”, “undo”.", "quiet"),
    Line(),
)
RESUME_HINT = (Line("/resume goes back to your last conversation, and F8 lists them.", "quiet"), Line())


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


def failure(why: str) -> list[Line]:
    return from_sous(why, failed=True)


def transcript(messages: Iterable[tuple[str, str]]) -> list[Line]:
    return [line for role, text in messages for line in (from_cook if role == "cook" else from_sous)(text)]


def aside(text: str) -> list[Line]:
    return [Line(text, "quiet"), Line()]


def table(rows: Mapping[str, str], column: int = _COMMAND_COLUMN) -> list[Line]:
    return [Line(does, lead=name.ljust(column)) for name, does in rows.items()]
