"""A message's words, with typos put right, and the class of each word."""

import re
from collections import Counter
from functools import cache, lru_cache
from string import ascii_lowercase

from graphs.routing.examples import training_examples
from tools.base.data import load_toml
from tools.recipe.foods import find_foods, food_named

_WORD = re.compile(r"\[\w+\]|[^\W\d_]+|\d+|[?%/°×]")
_SPELLED = re.compile(r"(?<![\w'])[a-z]{3,16}(?![\w'])")
_VOWELS = "aeiouy"
_USES_OF_A_COMMON_WORD = 3
# Among shorter words, one wrong letter is too often another word.
_LETTERS_TO_REPLACE_ANY = 7


def respelled(text: str) -> str:
    """Lower-case text with each unknown word turned into the common word that is one slip away."""
    return _SPELLED.sub(lambda word: _respelled_word(word[0]), text)


def words_of(text: str) -> list[str]:
    return _WORD.findall(re.sub(r"\d+", "0", text.replace("'", "")))


def classes_of(text: str) -> list[str]:
    """The words, each replaced by its class if it has one: "swap the red wine" is SWAP, the, FOOD."""
    return [_classes().get(word, word) for word in words_of(without_foods(text, "FOOD"))]


def without_foods(text: str, filler: str = "x") -> str:
    """A name that has a class of its own stays: "cake" is a dish and "fat" a nutrient."""
    for _, start, end in reversed(find_foods(text)):
        name = text[start:end]
        if name not in _classes() and _classes().get(name.split()[-1]) != "DISH":
            text = text[:start] + filler + text[end:]
    return text


@cache
def _classes() -> dict[str, str]:
    table = load_toml(__file__, "word_classes.toml")
    return {word: name.upper() for name, words in table.items() for word in words.split()}


@cache
def _uses() -> Counter[str]:
    uses = Counter(words_of(" ".join(example.text for example in training_examples()).lower()))
    return uses + Counter(dict.fromkeys(_classes(), _USES_OF_A_COMMON_WORD))


@lru_cache(4096)
def _respelled_word(word: str) -> str:
    uses = _uses()
    if word in uses or word.removesuffix("s") in uses or food_named(word):
        return word
    best = max(_one_slip_away(word), key=uses.__getitem__)
    return best if uses[best] >= _USES_OF_A_COMMON_WORD else word


def _one_slip_away(word: str) -> list[str]:
    slips = []
    for at in range(1, len(word) + 1):
        start, letter, rest = word[:at], word[at : at + 1], word[at + 1 :]
        slips += [start + rest[:1] + letter + rest[1:]]
        slips += [start + added + letter + rest for added in ascii_lowercase]
        if len(word) > 4:
            others = (
                ascii_lowercase if len(word) >= _LETTERS_TO_REPLACE_ANY else _VOWELS * (letter in _VOWELS)
            )
            slips += [start + other + rest for other in ("", *others)]
    return slips
