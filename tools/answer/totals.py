"""Times added up over a stretch of the steps: "how long on the stove once the tomatoes are in"."""

import re
from collections.abc import Sequence

from tools.answer.passages import Sentence, is_foreign, name_words, quoted, sentences_of
from tools.answer.question import ASKS, WORDING, Question, keywords
from tools.answer.reply import Answer
from tools.recipe.recipe import Recipe
from tools.recipe.timing import durations_in, written_minutes

_PLACES: dict[str, dict[str, str]] = WORDING["places"]


def added_up(texts: Sequence[str]) -> str:
    durations = [each for text in texts for each in durations_in(text)]
    ends = sum(each.least for each in durations), sum(each.most for each in durations)
    return " to ".join(dict.fromkeys(map(written_minutes, ends)))


def minutes_in(sentence: Sentence) -> float:
    return sum(time.most for time in durations_in(sentence.text))


def longest_step(question: Question, recipe: Recipe) -> Answer | None:
    timed = [each for each in sentences_of(recipe) if each.step and minutes_in(each)]
    return quoted([max(timed, key=minutes_in)]) if timed and question.has(ASKS["longest"]) else None


def time_in_all(question: Question, recipe: Recipe) -> Answer | None:
    """For one place, such as the oven, one activity, or all that follows an ingredient."""
    if not question.has(ASKS["time"]) or question.topic or is_foreign(question.text, recipe):
        return None
    sentences = [each for each in sentences_of(recipe) if each.step]
    since = question.has(ASKS["since"])
    place = next((each for each in _PLACES.values() if question.has(each["asks"])), None)
    if not (question.has(ASKS["in_all"]) and (since or place)) and not (since and since["from"]):
        return None
    if since:
        words = keywords(since["what"]) - keywords("add added")
        start = next((at for at, each in enumerate(sentences) if words and words <= each.words), None)
        if start is None:
            return None
        sentences = sentences[start:]
    elif question.foods and not keywords(question.said(question.foods[0])) <= name_words(recipe):
        return None
    timed = [each for each in sentences if minutes_in(each) and (not place or _is_at(each, place))]
    if not timed:
        return None
    return quoted(timed, f"{added_up([each.text for each in timed])} in all.")


def _is_at(sentence: Sentence, place: dict[str, str]) -> bool:
    return bool(re.search(place["steps"], sentence.text, re.I)) and not (
        "not" in place and re.search(place["not"], sentence.text, re.I)
    )
