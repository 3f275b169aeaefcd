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
