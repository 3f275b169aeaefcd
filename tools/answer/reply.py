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


def together(answers: Iterable[Answer]) -> Answer:
    parts = list(dict.fromkeys(answers))
    return Answer(
        "\n".join(part.text for part in parts),
        "; ".join(dict.fromkeys(part.source for part in parts if part.source)),
        next((part.suggestion for part in parts if part.suggestion), None),
    )
