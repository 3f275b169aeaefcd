"""What a question gets back."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Answer:
    text: str
    source: str
    """Where it comes from, ready to show; empty for "I don't know"."""
    suggestion: str | None = None
    """A change in plain words, which the cook may accept."""


def _new_lines(parts: list[Answer]) -> list[str]:
    """Two answers may quote the same step. Other lines, such as a list's, may rightly recur."""
    lines: list[str] = []
    for line in (line for part in parts for line in part.text.split("\n")):
        if not (line.startswith("Step ") and line in lines):
            lines.append(line)
    return lines


def together(answers: Iterable[Answer]) -> Answer:
    parts = list(dict.fromkeys(answers))
    return Answer(
        "\n".join(_new_lines(parts)),
        "; ".join(dict.fromkeys(part.source for part in parts if part.source)),
        next((part.suggestion for part in parts if part.suggestion), None),
    )
