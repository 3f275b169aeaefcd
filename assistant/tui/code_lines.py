"""The recipe pane's other views. Like the recipe's own lines, they are made off the screen's thread."""

from collections.abc import Iterator

from rich.style import Style
from rich.syntax import Syntax
from rich.text import Span

from assistant.tui.pane import Line, Look
from tools.code.code import Code, Form
from tools.code.diagram import rows_of

_LOOK_OF_ROW: dict[str, Look] = {"detail": "quiet", "manual": "quiet", "dish": "title", "warning": "warning"}
# Textual fits the terminal's sixteen colours to a dark or a light theme.
_THEME = "ansi_light"


def code_lines(code: Code, form: Form) -> Iterator[Line]:
    if form == "diagram":
        for row in rows_of(code.flow):
            yield Line(row.text, _LOOK_OF_ROW.get(row.kind, "plain"), row.lead, row.hang)
        return
    source = code.written(form).rstrip("\n")
    for line in (
        Syntax(source, form if form in ("python", "json") else "text", theme=_THEME).highlight(source).split()
    ):
        margin = len(line.plain) - len(line.plain.lstrip(" "))
        text = line[margin:]
        # Only the colours are kept, as the pane has its own background.
        marks = (
            Span(start, end, Style(color=style.color))
            for start, end, style in text.spans
            if isinstance(style, Style)
        )
        yield Line(text.plain, "plain", " " * margin, " " * (margin + 2), tuple(marks))
