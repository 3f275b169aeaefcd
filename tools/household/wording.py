"""A message in one spelling, and the patterns that read it."""

import re
from functools import cache, lru_cache

from tools.base.data import load_toml
from tools.base.spelling import closest, corrections, slips
from tools.base.text import folded, printable
from tools.measure.wishes import Patterns
from tools.recipe.foods import food_table
from tools.recipe.restrictions import avoidables_in, rule_names
from tools.recipe.words import any_of, plural, singular

FRAMES = load_toml(__file__, "frames.toml")
PEOPLE = load_toml(__file__, "people.toml")
SPELLING = load_toml(__file__, "spelling.toml")
_NOUNS = [noun for kind in ("partners", "household", "guests", "pets") for noun in PEOPLE[kind]]
NOUN_OF = {form: noun for noun in _NOUNS for form in (f"{noun}s", plural(noun), noun)}
WORDS = Patterns(
    {
        **load_toml(__file__, "phrases.toml"),
        **PEOPLE["words"],
        "noun": any_of(NOUN_OF),
        "nouns_own": any_of(f"{noun}s" for noun in _NOUNS),
    }
)
NOT_EATEN = frozenset(SPELLING["not_things"]["allergens"].split())
_COMMON = frozenset(SPELLING["not_things"]["common"].split())
_LONGEST_SLIP = 30
_VOWELS = re.compile("[aeiouy]+")


def plain(text: str) -> str:
    return re.sub("['’]", "", folded(text)).replace("ı", "i")


def is_common(word: str) -> bool:
    return word in _COMMON or (word.endswith("ly") and len(word) > 5)


def spoken(message: str) -> str:
    """Plain, with a space round each word and mark, and with contractions and slips in cues put right."""
    text = re.sub(r"\b(we)['’]re\b", r"\1 are", folded(printable(message)).strip())
    text = re.sub(r"(?<=\w)-", " ", plain(re.sub(r"\b(i|we|she|he|they)['’]ll\b", r"\1 will", text)))
    tokens = re.findall(r"[^\W_]+|[,.;!?:&+/()\n=–—-]", text)
    text = " ".join(SPELLING["marks"].get(token) or _keyword_slips().get(token, token) for token in tokens)
    for pattern, same in SPELLING["same_as"].items():
        text = WORDS[pattern].sub(same, text)
    return text


def is_all(name: str, text: str) -> bool:
    return bool(WORDS[f"{{{name}}}"].fullmatch(text))


def next_is(name: str, text: str, position: int) -> re.Match[str] | None:
    """A pattern at the word after a position."""
    return WORDS[f"{{{name}}}"].match(text, position + 1)


@cache
def _keyword_slips() -> dict[str, str]:
    return corrections(SPELLING["keywords"], SPELLING["not_slips"], any_letter=True)


@cache
def _one_word_names() -> frozenset[str]:
    names = (plain(name) for food in food_table().values() for name in (food.name, *food.aliases))
    return frozenset(name for name in (*names, *rule_names()) if name.isalpha())


@lru_cache(1024)
def meant_by(word: str, *, is_sure: bool) -> str | None:
    """The one food that is very close to a word. A major allergen wins: "penuts" are not pine nuts.

    Unless it `is_sure` to be a food, a short word is more likely another word than a slip: "late".
    """
    if not 3 <= len(word) <= _LONGEST_SLIP or word in NOT_EATEN:
        return None
    near = {singular(slip) for slip in slips(word, any_letter=True)}
    for names in (rule_names().keys(), *([_one_word_names()] if is_sure or len(word) > 5 else [])):
        close = near.intersection(names)
        if not close and len(word) > 6:
            close = set(closest(singular(word), names, 0.85))
        if not close and is_sure and len(word) > 4:
            close = {
                name for name in rule_names() if _VOWELS.sub("a", name) == _VOWELS.sub("a", singular(word))
            }
        if meant := {each.what for name in close for each in avoidables_in(name)}:
            return meant.pop() if len(meant) == 1 else None
    return None
