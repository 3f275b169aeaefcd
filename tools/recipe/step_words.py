"""The words of cooking instructions, and the sentences and clauses that they form."""

import re
from bisect import bisect_right
from functools import lru_cache
from operator import itemgetter

from tools.base.data import load_toml
from tools.recipe.words import any_of

STEP_WORDS = load_toml(__file__, "steps.toml")
VERBS = frozenset((*STEP_WORDS["heating"], *STEP_WORDS["other_verbs"]))
VERB = any_of(VERBS)
HEATS = re.compile(
    rf"\b{any_of(verb.removesuffix('e') for verb in STEP_WORDS['heating'])}(?:e|ed|ing|es|s)?\b"
    r"|\bfried\b|\boven\b",
    re.I,
)
_SENTENCE_END = re.compile(r"[.!?](?<!\btsp\.)(?<!\btbsp\.)(?<!\boz\.)(?<!\blb\.)(\)?)\s+(?=[A-Z(])")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    return list(_spans(text))


@lru_cache(1024)
def _spans(text: str) -> tuple[tuple[int, int], ...]:
    breaks = list(_SENTENCE_END.finditer(text))
    ends = [*(found.end(1) for found in breaks), len(text)]
    return tuple(zip([0, *(found.end() for found in breaks)], ends, strict=True))


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def sentence_at(text: str, position: int) -> tuple[int, int]:
    spans = _spans(text)
    return spans[bisect_right(spans, position, key=itemgetter(0)) - 1]
