"""The words of an ingredient line that are known not to be foods. Any other word may be one."""

import re
from functools import cache

from tools.base.data import data_path, load_toml
from tools.recipe.number_words import PHRASES, VALUES
from tools.recipe.units import PIECES, UNIT_WORDS
from tools.recipe.words import any_form_of, blanked, keys_in, singular, without_brackets, words_in

_WORDS = load_toml(__file__, "words.toml")
_LABELS = load_toml(__file__, "labels.toml")
LINKS = frozenset(_WORDS["links"])
_PRODUCT = re.compile(rf"_ ({any_form_of(_LABELS['products'])})(?![\w-])", re.I)

# What follows these says how, where or why, up to where another thing could be listed.
_REMARK = re.compile(
    r"\b(?:for|to|into|until|if|see|at|so|available|found|sold)\b(?:(?!\b(?:and|or|plus|with|in|use)\b)[^,;:()+&])*"
    r"|https?://\S+|\b[\w-]{1,60}\.com\b",
    re.I,
)
_MAKER = re.compile(
    r"\b(?:such as|like|preferably|recommended:?|e\.g\.,?|I use|we use)"
    r"(?: [A-Z][\w'’.*®™&-]*(?:,? or|,| and| &)?)+"
)


def _listed(name: str) -> list[str]:
    return data_path(__file__, name).read_text("utf-8").split()


@cache
def descriptors() -> frozenset[str]:
    """Words that may stand beside a food's name without hiding what it contains."""
    numbers = (*PHRASES, *(word for word, value in VALUES.items() if value))  # "Zero" names products.
    phrases = (*_LABELS["free_of"], *_LABELS["implied"], *_LABELS["doubts"], *UNIT_WORDS, *numbers)
    words = re.findall(r"\w+", " ".join(phrases))
    return frozenset({*_listed("descriptors.txt"), *_LABELS["products"], *PIECES, *LINKS, *words})


@cache
def _note_words() -> frozenset[str]:
    """Harmless in a note ("pan greased") but not in a name ("pan dulce")."""
    return descriptors() | frozenset(_listed("note_words.txt"))


def strange_words(masked: str, name_end: int) -> tuple[str, ...]:
    """`masked` is a line with its foods blanked out."""
    name = without_brackets(masked)[:name_end]
    rest = blanked(masked, ((word.start, word.end) for word in words_in(name)))
    notes = _REMARK.sub(" ", _MAKER.sub(" ", rest))
    return tuple(_PRODUCT.findall(name)) + tuple(
        key
        for text, harmless in ((name, descriptors()), (notes, _note_words()))
        for key in keys_in(text)
        if not (key.isnumeric() or key in harmless or singular(key) in harmless)
    )
