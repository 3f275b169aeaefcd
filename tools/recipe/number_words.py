"""Numbers in words: "twenty five", "one and a half", "a couple of"."""

import re
from collections.abc import Container, Iterable
from fractions import Fraction

from tools.base.data import load_toml
from tools.recipe.words import any_of

_DATA = load_toml(__file__, "numbers.toml")
VALUES: dict[str, int] = _DATA["whole"]
SCALES: dict[str, int] = _DATA["scales"]
PHRASES: dict[str, str] = _DATA["phrases"]


def any_word_for(values: Container[int]) -> str:
    return any_of(word for word, value in VALUES.items() if value in values)


ONES, TENS = any_word_for(range(1, 10)), any_word_for(range(20, 100))
# "Twenty two-ounce patties" and "twenty one inch balls" are twenty.
_COMPOUND = rf"{TENS}(?:-{ONES}|\s{ONES}(?! inch\b|-(?!and|sec|min|hour|day)))?"
_WHOLE = rf"(?:{_COMPOUND}|{any_word_for(range(1, 20))})"
SPELLED = rf"(?a:{any_of(PHRASES)}|{_WHOLE}(?:[\s-]and[\s-]a[\s-](?:half|quarter))?)\b"
"""One number below a hundred. In "two to three hundred grams", the hundred belongs to both ends."""


def whole_numbers(words: Iterable[str]) -> list[int]:
    """ "Four twenty five" is 4 and 25. Other words, such as "and", are passed over."""
    values: list[int] = []
    room = 0
    for word in words:
        if scale := SCALES.get(word):
            last = values.pop() if values else 1
            values.append(last - last % 1000 + last % 1000 * scale)
            room = scale
        elif word in VALUES:
            value = VALUES[word]
            values.append(values.pop() + value if 0 < value < room else value)
            room = 10 if value >= 20 else 0
    return values


def spelled_value(text: str) -> Fraction | None:
    """None unless the whole text is one number in words."""
    said = re.sub(r"[\s-]", " ", text.lower())
    if said in PHRASES:
        return Fraction(PHRASES[said])
    whole, _, part = said.partition(" and ")
    words = whole.split()
    if part not in ("", "a half", "a quarter") or not all(word in VALUES for word in words):
        return None
    values = whole_numbers(words)
    return values[0] + Fraction(PHRASES.get(part, 0)) if len(values) == 1 else None
