"""Words of recipe text, and their plurals."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tools.base.data import load_toml
from tools.base.text import folded

_WORDS = load_toml(__file__, "words.toml")
_IRREGULAR: dict[str, str] = _WORDS["irregular_plurals"]
_SINGULAR_OF = {many: one for one, many in _IRREGULAR.items()}
_WORD = re.compile(r"[^\W\d_¼-¾⅐-⅞]+(?:['’][^\W\d_]+)*|\d+|&")
_APOSTROPHES = str.maketrans("", "", "'’")


class Word(NamedTuple):
    key: str
    """Without case, accents or apostrophes."""
    start: int
    end: int


@lru_cache(16384)
def _key(word: str) -> str:
    return "and" if word == "&" else folded(word).translate(_APOSTROPHES)


def words_in(text: str) -> list[Word]:
    return [Word(_key(found[0]), found.start(), found.end()) for found in _WORD.finditer(text)]


def keys_in(text: str) -> list[str]:
    """As `words_in`, and quicker for leaving out the positions."""
    return list(map(_key, _WORD.findall(text)))


def stems(text: str) -> list[str]:
    return list(map(singular, keys_in(text)))


@lru_cache(8192)
def singular(word: str) -> str:
    if word in _SINGULAR_OF:
        return _SINGULAR_OF[word]
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us")):
        return word
    if (
        word.endswith("ies")
        and not word.endswith(("ookies", "ownies", "eggies", "oothies"))
        and len(word) > 4
    ):
        return word[:-3] + "y"
    if word.endswith(("sses", "shes", "xes", "ches")) and not word.endswith(("quiches", "oches")):
        return word[:-2]
    return word[:-1]


def plural(word: str) -> str:
    key = word.lower()
    if key in _WORDS["same_in_plural"] or singular(key) != key:
        return word
    if key in _IRREGULAR:
        return word[0] + _IRREGULAR[key][1:]
    if re.search("[^aeiou]y$", key):
        return word[:-1] + "ies"
    return word + ("es" if key.endswith(("s", "sh", "ch", "x")) else "s")


def is_plural(word: str) -> bool:
    return singular(word.lower()) != word.lower()


def blanked(text: str, spans: Iterable[tuple[int, int]], filler: str = " ") -> str:
    """With each span overwritten, so that positions still hold."""
    letters = list(text)
    for start, end in spans:
        letters[start:end] = filler * (end - start)
    return "".join(letters)


def without_brackets(text: str) -> str:
    return re.sub(r"\([^()]*\)|\[[^\[\]]*\]", lambda found: " " * len(found[0]), text)


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for the longest of the phrases that fits, with a space or a hyphen between its words."""
    ordered = sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase))
    return "(?:" + "|".join(r"[\s-]".join(map(re.escape, phrase.split())) for phrase in ordered) + ")"


def any_form_of(nouns: Iterable[str]) -> str:
    return any_of(form for noun in nouns for form in (noun, plural(noun)))
