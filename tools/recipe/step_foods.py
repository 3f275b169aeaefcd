"""The foods that a step names, told from verbs, tools, colours and comparisons that are spelled the same."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from tools.recipe.foods import Food, Mention, food_named
from tools.recipe.mentions import foods_used
from tools.recipe.step_words import STEP_WORDS, VERBS, sentence_spans
from tools.recipe.words import any_form_of, any_of, blanked, stems

# How far around a word its meaning is looked for.
_NEAR = 50

_WORD = re.compile(r"[^\W\d_][\w'’]{2,}")
_ONLY_VERBS = frozenset(STEP_WORDS["only_verbs"])
_EQUIPMENT_AFTER = re.compile(rf" {any_form_of(STEP_WORDS['equipment'])}\b", re.I)
_QUALITY_AFTER = re.compile(rf"[ -]{any_of(STEP_WORDS['qualities'])}\b", re.I)
_SIMILE_BEFORE = re.compile(
    r"\b(?:(?<!you )like|resembl\w+|similar to|(?:size|consistency|texture|colou?r|thickness|shape) of"
    r"|as (?!soon|well|long|much|many)\w+ as|(?<!more )(?<!less )than)"
    r"(?: (?!and\b|then\b|add\b|with\b)[\w-]+){0,3} $",
    re.I,
)
_VERB_PLACE = re.compile(r"(?:[.;:,]|\b(?:and|then|to|not|\w+ly)) $", re.I)
_OBJECT_AFTER = re.compile(
    r" (?:(?:the|an?|each|it|them|your|both|all|one|two|out|as much|more)\b|[\d¼-¾]"
    r"|together (?!(?:in|over|until|for|with|and|on|to)\b))",
    re.I,
)


class StepFood(NamedTuple):
    start: int
    end: int
    said: tuple[str, ...]
    """Its words, each in the singular."""
    food: Food
    is_verb: bool


@lru_cache(4096)
def foods_of_step(step: str) -> tuple[StepFood, ...]:
    return tuple(
        found._replace(start=found.start + start, end=found.end + start)
        for start, end in sentence_spans(step)
        for found in _foods_of_sentence(step[start:end])
    )


def nouns_of_step(step: str, nouns: Container[str]) -> Iterator[tuple[str, int, int]]:
    """Where it uses one of these, such as "fillets", outside a food's name and not as a verb."""
    rest = blanked(step, ((found.start, found.end) for found in foods_of_step(step)))
    for word in _WORD.finditer(rest):
        noun = _stem(word[0])
        is_label = step.startswith("-free", word.end())
        if noun in nouns and not (
            is_label or (word[0].lower() in VERBS and _is_an_order(step, *word.span()))
        ):
            yield noun, *word.span()


@lru_cache(16384)
def _stem(word: str) -> str:
    return "".join(stems(word))


def _is_verb_place(text: str, position: int) -> bool:
    return position == 0 or bool(_VERB_PLACE.search(text, max(0, position - 16), position))


def _is_an_order(step: str, start: int, end: int) -> bool:
    """ "And peel the beets" is; "dill and peel in a bowl" is not."""
    return _is_verb_place(step, start) and not (
        step.endswith("and ", 0, start) and step.startswith((" in a ", " in small ", ".", ",", ";"), end)
    )


def _foods_of_sentence(sentence: str) -> Iterator[StepFood]:
    mentions = [_without_verb(sentence, mention) for mention in foods_used(sentence)]
    starts = {mention.start for mention in mentions}
    for food, start, end in mentions:
        word = sentence[start:end].lower()
        is_verb = False
        if (word in _ONLY_VERBS or word in STEP_WORDS["using_verbs"]) and _is_verb_place(sentence, start):
            has_object = start == 0 or end + 1 in starts or _OBJECT_AFTER.match(sentence, end)
            is_verb = bool(has_object) and not sentence.startswith((",", " and pepper"), end)
            # "Cream" is a food far more often than "toast" and "mash" are.
            if word in _ONLY_VERBS and (is_verb or (word in VERBS and word != "cream")):
                continue
        if not _is_figurative(sentence, food, start, end):
            yield StepFood(start, end, tuple(stems(word)), food, is_verb)


def _without_verb(sentence: str, mention: Mention) -> Mention:
    """ "Roll dough into balls" names dough, though there is a food called roll dough."""
    first, _, rest = sentence[mention.start : mention.end].lower().partition(" ")
    is_verb = first in VERBS and first not in STEP_WORDS["naming_verbs"]
    if is_verb and _is_verb_place(sentence, mention.start) and (food := food_named(rest)):
        return Mention(food, mention.start + len(first) + 1, mention.end)
    return mention


def _is_figurative(sentence: str, food: Food, start: int, end: int) -> bool:
    near = max(0, start - _NEAR)
    idiom = STEP_WORDS["idioms"].get(sentence[start:end].lower())
    return bool(
        # "Lemon peel" and "potato water" are still of the lemon and the potato.
        (food.group not in ("vegetable", "fruit") and _EQUIPMENT_AFTER.match(sentence, end))
        or _QUALITY_AFTER.match(sentence, end)
        or _SIMILE_BEFORE.search(sentence, near, start)
        or (idiom and re.search(idiom, f"{sentence[near:start]}_{sentence[end : end + _NEAR]}", re.I))
    )
