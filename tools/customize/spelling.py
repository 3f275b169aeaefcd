"""Tidying a request: shorthand written out, and slips of the keyboard put right."""

import re
from functools import cache

from tools.base.data import load_toml
from tools.base.spelling import closest, slips
from tools.base.text import one_line
from tools.customize.method.wishes import METHOD_WORDS
from tools.recipe.foods import food_table
from tools.recipe.line_words import descriptors
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import avoidables_in
from tools.recipe.step_words import STEP_WORDS
from tools.recipe.words import singular

_REQUESTS = load_toml(__file__, "requests.toml")
_SHORTHAND: dict[str, str] = _REQUESTS["shorthand"]
_SHORT = re.compile(
    "|".join(
        r"\b" * short[0].isalpha() + re.escape(short) + r"\b" * short[-1].isalpha()
        for short in sorted(_SHORTHAND, key=len, reverse=True)
    )
)
_WORD = re.compile(r"[^\W\d_]{4,}")


@cache
def _vocabulary() -> tuple[frozenset[str], frozenset[str]]:
    """Every word that is right as it stands, and those that a slip may be corrected to."""
    aims = set(_WORD.findall(" ".join([*food_table(), *_REQUESTS["spelled"]])))
    aliases = " ".join(alias for food in food_table().values() for alias in food.aliases)
    tables = [load_toml(__file__, name) for name in ("goals.toml", "extras.toml")]
    patterns = re.sub(r"\\\w", " ", str([_REQUESTS, tables, STEP_WORDS, METHOD_WORDS]))
    return frozenset({*aims, *descriptors(), *_WORD.findall(f"{aliases} {patterns}".lower())}), frozenset(
        aims
    )


def _is_slip_of(word: str, food: str, *, is_listed: bool) -> bool:
    """A food that the recipe lacks must be one slip away, or sound the same: "shortcut" is no shortcrust."""

    def sound(text: str) -> str:
        return re.sub(r"(.)\1+", r"\1", re.sub("[aeiouyh]+", "", singular(text)))

    near = {singular(slip) for slip in slips(word, any_letter=True)}
    return is_listed or singular(food) in near or sound(word) == sound(food)


def tidied(wish: str, recipe: Recipe) -> tuple[str, dict[str, str]]:
    """The request in lower case without apostrophes, and each word that was corrected into a food's name."""
    text = re.sub(r"['’`]", "", one_line(wish).lower())
    text = " ".join(_SHORT.sub(lambda found: f" {_SHORTHAND[found[0]]} ", text).split())
    text = re.sub(r" (?=[,.;!?]|-\w)", "", text)
    known, aims = _vocabulary()
    own = set(_WORD.findall(" ".join(map(str, (recipe.title, *recipe.ingredients))).lower()))
    guesses: dict[str, str] = {}

    def corrected(found: re.Match[str]) -> str:
        word = found[0]
        forms = {
            word,
            singular(word),
            *(re.sub(r"(?:ing|ed|er|ier|ly|y)$", end, word) for end in ("", "e", "y")),
        }
        if not (forms.isdisjoint(known) and forms.isdisjoint(own)):
            return word
        match = closest(word, own, 0.8)
        if not match and len(word) > 4:
            match = closest(word, aims, 1) or closest(singular(word), own | aims, 0.82)
        if match and avoidables_in(match[0]):
            if not _is_slip_of(word, match[0], is_listed=match[0] in own):
                return word
            guesses[word] = match[0]
        return match[0] if match else word

    text = _WORD.sub(corrected, text)
    for pattern, meaning in _REQUESTS["in_context"].items():
        text = re.sub(pattern, meaning, text)
    return text, guesses
