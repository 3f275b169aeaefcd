"""What is said in a video."""

import re
from dataclasses import dataclass

# Captions and Whisper both put sounds in brackets or between notes.
SOUNDS = re.compile(
    r"\[[^\[\]]*\]|[♪♫][^♪♫]*[♪♫]?|\*[^*]*\*"
    r"|\((?:[a-z]+ ){0,3}(?:music|applause|laugh\w*|chuckles|sighs|sizzl\w+|whir\w+|beep\w*|playing)\)",
    re.I,
)


@dataclass(frozen=True)
class Line:
    start: float
    end: float
    text: str
    unsure: frozenset[int] = frozenset()
    """The places, in `text.split()`, of words that may have been another number or unit."""


def clock(seconds: float) -> str:
    """As a player shows it: 1:05, or 1:01:05."""
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
