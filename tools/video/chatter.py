"""Greetings, talk about the channel, and adverts."""

import re
from bisect import bisect_right

from tools.video.script import PATTERNS, Script
from tools.video.terms import Term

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

    def clause_of(self, term: Term) -> str:
        return self._text[slice(*self._clause(term.start))]

    def is_advert(self, term: Term) -> bool:
        place = bisect_right(self._adverts, (term.start, len(self._text)))
        return bool(place) and term.start < self._adverts[place - 1][1]

    def is_chatter(self, term: Term) -> bool:
        return self.is_advert(term) or bool(PATTERNS["chatter"].search(self.clause_of(term)))
