"""Greetings, talk about the channel, and adverts."""

import re
from bisect import bisect_right

from tools.video.script import PATTERNS, Script

# An advert runs on while its words keep coming this close together.
_ADVERT_SECONDS = 30
_REACH = 70
_BREAK = re.compile(r"[.!?;](?= )| (?:and|so|but|then|now|first) ")


class Chatter:
    def __init__(self, script: Script) -> None:
        self._text = script.text
        self._adverts: list[tuple[int, int]] = []
        for cue in PATTERNS["advert_goes_on"].finditer(script.text):
            if self._adverts:
                start, end = self._adverts[-1]
                if script.moments[cue.start()].seconds - script.moments[end - 1].seconds <= _ADVERT_SECONDS:
                    self._adverts[-1] = start, self._clause(cue.start())[1]
                    continue
            if PATTERNS["advert_opens"].match(cue[0]):
                self._adverts.append(self._clause(cue.start()))

    def _clause(self, at: int) -> tuple[int, int]:
        first, last = max(0, at - _REACH), min(len(self._text), at + _REACH)
        start = max((found.end() for found in _BREAK.finditer(self._text, first, at)), default=first)
        end = _BREAK.search(self._text, at, last)
        return start, end.end() if end else last

    def clause_at(self, at: int) -> str:
        return self._text[slice(*self._clause(at))]

    def is_advert(self, at: int) -> bool:
        place = bisect_right(self._adverts, (at, len(self._text)))
        return bool(place) and at < self._adverts[place - 1][1]

    def is_chatter(self, at: int, *, is_early: bool = False) -> bool:
        """Before the cooking begins, "today I'll fry some rice" announces the dish. Later it is a step."""
        lead_in = self._text[self._clause(at)[0] : at]
        is_greeting = is_early and PATTERNS["greeting"].search(lead_in)
        return self.is_advert(at) or bool(is_greeting or PATTERNS["chatter"].search(lead_in))
