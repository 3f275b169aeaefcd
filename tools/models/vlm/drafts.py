"""Guesses how a reply goes on from where its last tokens stood before, mostly in the retrieved recipe."""

from collections import defaultdict
from collections.abc import Iterable


class Drafter:
    def __init__(self, tokens: Iterable[int]) -> None:
        self._tokens: list[int] = []
        self._after: dict[tuple[int, ...], list[int]] = defaultdict(list)
        """Where the text went on after each pair of tokens."""
        self.extend(tokens)

    def extend(self, tokens: Iterable[int]) -> None:
        for token in tokens:
            self._after[tuple(self._tokens[-2:])].append(len(self._tokens))
            self._tokens.append(token)

    def draft(self, most: int) -> list[int]:
        """No longer than the match that it rests on, since a wrong token costs as much as a right one."""
        places = self._after.get(tuple(self._tokens[-2:]))
        if not places or most <= 0:
            return []
        place = max(places, key=lambda place: self._matching(place, most))
        return self._tokens[place : place + self._matching(place, most)]

    def _matching(self, place: int, most: int) -> int:
        count = 0
        while count < min(place, most) and self._tokens[place - 1 - count] == self._tokens[-1 - count]:
            count += 1
        return count
