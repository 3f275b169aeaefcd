"""The words of cooking instructions, and the sentences and clauses that they form."""

import re

from tools.base.data import load_toml
from tools.recipe.words import any_of

STEP_WORDS = load_toml(__file__, "steps.toml")
VERB = any_of([*STEP_WORDS["heating"], *STEP_WORDS["other_verbs"]])
HEATS = re.compile(
    rf"\b{any_of(verb.removesuffix('e') for verb in STEP_WORDS['heating'])}(?:e|ed|ing|es|s)?\b|\bfried\b|\boven\b",
    re.I,
)
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\btsp\.)(?<!\btbsp\.)(?<!\boz\.)(?<!\blb\.)\)?\s+(?=[A-Z(])", re.UNICODE
)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    breaks = list(_SENTENCE_END.finditer(text))
    ends = [*(found.start() + found[0].count(")") for found in breaks), len(text)]
    return list(zip([0, *(found.end() for found in breaks)], ends, strict=True))


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def sentence_at(text: str, position: int) -> tuple[int, int]:
    return next(span for span in reversed(sentence_spans(text)) if span[0] <= position)
