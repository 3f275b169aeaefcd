"""The times in a recipe's steps that are worth a timer, each with a name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tools.cook.lengths import lengths_in
from tools.cook.lexicon import PATTERNS, WORDS
from tools.cook.timers import MAX_DAYS, Timing, unused_name, written_seconds
from tools.recipe.flow.clauses import Clause
from tools.recipe.flow.graph import Flow
from tools.recipe.flow.phrases import Phrase
from tools.recipe.flow.reading import Sentence
from tools.recipe.foods import Food
from tools.recipe.timing import Duration

_NEAR = 60


def timings_of(flow: Flow, sentences: Sequence[Sentence]) -> list[Timing]:
    """No two have the same name."""
    steps: dict[str, int | None] = {}
    timings = []
    for sentence in sentences:
        for timing in _in_sentence(flow, sentence):
            is_elsewhere = steps.get(timing.name, timing.step) != timing.step
            name = f"{timing.name} (step {timing.step})" if is_elsewhere else timing.name
            name = unused_name(name, steps)
            steps[name] = timing.step
            timings.append(replace(timing, name=name))
    return timings


def _in_sentence(flow: Flow, sentence: Sentence) -> Iterator[Timing]:
    text = flow.recipe.steps[sentence.step].text[sentence.start : sentence.end]
    if sentence.is_remark or PATTERNS["keeping"].search(text):
        return
    for length in _lengths(text):
        least, most = round(length.least * 60), round(length.most * 60)
        name = _name(flow, sentence, sentence.start + length.start)
        # What may rest overnight is not overdue after its four hours.
        spare = (
            f"It may need up to {written_seconds(most - least)} more." if least < most <= 3 * least else ""
        )
        timing = Timing(name, least, most, spare if least < 4 * 3600 else "", sentence.step + 1)
        if PATTERNS["per_side"].match(text, length.end) or _follows("each_side_before", text, length):
            yield replace(
                timing, name=f"{name}, first side", note=f"{spare} Time the second side next.".strip()
            )
            yield replace(timing, name=f"{name}, second side")
        else:
            yield timing


def _follows(pattern: str, text: str, length: Duration) -> bool:
    return bool(PATTERNS[pattern].search(text, max(0, length.start - _NEAR), length.start))


def _lengths(text: str) -> list[Duration]:
    kept: list[Duration] = []
    for each in lengths_in(text):
        if kept and PATTERNS["or_longer"].fullmatch(text, (last := kept[-1]).end, each.start):
            kept[-1] = Duration(min(last.least, each.least), max(last.most, each.most), last.start, each.end)
        elif not (
            _follows("not_a_length", text, each)
            or PATTERNS["not_a_length_after"].match(text, each.end)
            or (kept and PATTERNS["in_all"].match(text, each.end))
            or (_follows("up_to", text, each) and (kept or each.most > WORDS["longest_up_to_minutes"]))
        ):
            kept.append(each)
    return [each for each in kept if 1 <= each.least * 60 <= MAX_DAYS * 24 * 3600]


def _name(flow: Flow, sentence: Sentence, position: int) -> str:
    """What is done and to what, as far as the sentence says: "fry onion", "bake"."""
    clauses = [each for each in sentence.clauses if each.start <= position][::-1] or sentence.clauses
    verb = next(filter(None, map(_verb, clauses)), "")
    nouns = (_noun(flow, phrase) for clause in clauses for phrase in clause.foods if phrase.part == "main")
    noun = next(filter(None, nouns), "")
    return f"{verb} {noun}".strip() or "wait"


def _verb(clause: Clause) -> str:
    if not clause.verb or clause.is_warning or clause.operation.name in WORDS["blank_operations"]:
        return ""
    is_blank = clause.verb.key in WORDS["blank_verbs"] or clause.verb.key.endswith(("ing", "ed"))
    name = clause.operation.name.replace("bring_to_", "").replace("_", " ")
    return name if is_blank or name in clause.verb.key else clause.verb.key


def _noun(flow: Flow, phrase: Phrase) -> str:
    if phrase.is_pronoun or phrase.is_part or phrase.noun in WORDS["blank_nouns"]:
        return ""
    link = phrase.tokens[-1].link
    listed = flow.recipe.ingredients[link.ingredients[0]].food if link and link.ingredients else None
    return "" if _is_minor(listed or (link.food if link else None)) else phrase.key


def _is_minor(food: Food | None) -> bool:
    return food is not None and (food.group in WORDS["minor_groups"] or food.is_a(*WORDS["minor_foods"]))
