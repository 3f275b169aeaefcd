"""A typed wish in one spelling, and the patterns that data files match against it."""

import re
from collections.abc import Mapping
from functools import cache

from tools.base.data import load_toml
from tools.base.spelling import corrections
from tools.base.text import MAX_MESSAGE, folded, one_line
from tools.recipe.foods import food_named

_DATA = load_toml(__file__, "spelling.toml")


@cache
def _corrections() -> dict[str, str]:
    slips = corrections(_DATA["keywords"], _DATA["not_slips"], any_letter=False)
    slips = {slip: word for slip, word in slips.items() if not food_named(slip)}
    return slips | dict(_DATA["same_as"])


def plain(wish: str) -> str:
    """Lower case, without apostrophes, and with the usual slips put right."""
    text = folded(one_line(wish[:MAX_MESSAGE])).replace("“", '"').replace("”", '"')
    text = re.sub(r"(?<=[a-z])['’](?=[a-z])", "", re.sub(r"\bwe['’]re\b", "we are", text))
    text = re.sub(r"\b(?:an |one )?hour and a half\b", "90 minutes", text)
    return re.sub(r"[a-z]+", lambda word: _corrections().get(word[0], word[0]), text)


class Patterns:
    """Regular expressions in which `{name}` stands for another. Each matches whole words only."""

    def __init__(self, named: Mapping[str, str]) -> None:
        self._named = named
        self._compiled: dict[str, re.Pattern[str]] = {}

    def __getitem__(self, pattern: str) -> re.Pattern[str]:
        if pattern not in self._compiled:
            self._compiled[pattern] = re.compile(rf"(?<!\w)(?:{self._expanded(pattern)})(?!\w)", re.I)
        return self._compiled[pattern]

    def find(self, name: str, text: str) -> re.Match[str] | None:
        return self[self._named[name]].search(text)

    def _expanded(self, pattern: str) -> str:
        one_lined = pattern.replace("\n", "")
        return re.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{self._expanded(self._named[name[1]])})", one_lined)
