"""A whole transcript as one text that can be rewritten without losing when each word was said."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tools.base.data import load_toml
from tools.video.lines import Line

SPEECH = load_toml(__file__, "speech.toml")
PATTERNS = {name: re.compile(pattern) for name, pattern in SPEECH["patterns"].items()}

# A pause this long ends a sentence, where a transcript has no full stops.
_PAUSE = 2.0
_SLOWEST_WORD = 0.8


class Moment(NamedTuple):
    seconds: float
    line: int
    unsure: bool = False


@dataclass(frozen=True)
class Script:
    text: str
    moments: Sequence[Moment]
    """One for each character."""

    @classmethod
    def of(cls, lines: Sequence[Line]) -> "Script":
        parts, moments = [], []
        for index, line in enumerate(lines):
            words = line.text.lower().replace("’", "'").replace("⁄", "/").split()
            is_last = index + 1 == len(lines) or lines[index + 1].start - line.end >= _PAUSE
            if words and is_last and words[-1][-1].isalnum():
                words[-1] += "."
            pace = min(_SLOWEST_WORD, (line.end - line.start) / max(1, len(words)))
            for place, word in enumerate(words):
                parts.append(f"{word} ")
                moments += [Moment(line.start + place * pace, index, place in line.unsure)] * (len(word) + 1)
        return cls("".join(parts), moments)

    def rewritten(self, pattern: re.Pattern[str], to: str | Callable[[re.Match[str]], str]) -> "Script":
        parts, moments, done = [], list[Moment](), 0
        for found in pattern.finditer(self.text):
            new = found.expand(to) if isinstance(to, str) else to(found)
            if new != found[0]:
                parts += [self.text[done : found.start()], new]
                moments += [*self.moments[done : found.start()], *[self.at(*found.span())] * len(new)]
                done = found.end()
        if not parts:
            return self
        return Script("".join((*parts, self.text[done:])), [*moments, *self.moments[done:]])

    def at(self, start: int, end: int) -> Moment:
        """Unsure if any of it is."""
        return self.moments[start]._replace(unsure=any(each.unsure for each in self.moments[start:end]))


def word_set(name: str) -> frozenset[str]:
    return frozenset(SPEECH[name])
