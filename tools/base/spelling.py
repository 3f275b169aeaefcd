"""Putting slips of the keyboard right. The first letter is seldom the wrong one, so it is trusted."""

from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from string import ascii_lowercase

_SHORTEST_TO_LOSE_A_LETTER = 6


def slips(word: str, *, any_letter: bool) -> Iterator[str]:
    """Two letters swapped, one doubled or one missing.

    With `any_letter`, also one that is wrong or added, though that often makes another real word.
    """
    for at in range(1, len(word) + 1 if any_letter else len(word) - 1):
        head, tail = word[:at], word[at:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        yield head + tail[:1] + tail
        if any_letter or len(word) >= _SHORTEST_TO_LOSE_A_LETTER:
            yield head + tail[1:]
        if any_letter:
            yield from (head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:]))


def corrections(keywords: Collection[str], real_words: Iterable[str], *, any_letter: bool) -> dict[str, str]:
    """The keyword for each of its slips, except those that are words in their own right."""
    real = {*keywords, *real_words}
    return {
        slip: word for word in keywords for slip in slips(word, any_letter=any_letter) if slip not in real
    }


def closest(word: str, known: Iterable[str], cutoff: float) -> list[str]:
    """Up to three that are as alike as `cutoff` (0 to 1), the best first, or those with two letters swapped."""
    alike = sorted(each for each in known if each[0] == word[0])
    swaps = {word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(1, len(word) - 1)}
    return [each for each in alike if each in swaps] or get_close_matches(word, alike, cutoff=cutoff)
