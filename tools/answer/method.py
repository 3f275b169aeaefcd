"""What the steps say about order, equipment and preparation."""

import re
from collections.abc import Callable, Set

from tools.answer.amounts import INGREDIENTS, listed
from tools.answer.passages import (
    Sentence,
    is_foreign,
    lines_for,
    name_words,
    quoted,
    sentences_of,
)
from tools.answer.question import ASKS, PATTERNS, VESSEL, WORDING, Question, keywords
from tools.answer.reply import Answer
from tools.base.text import capitalized, number_of
from tools.recipe.numbers import parse_number
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import HEATS, STEP_WORDS
from tools.recipe.timing import durations_in
from tools.recipe.words import any_form_of

MOST_QUOTED = 4
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
CUE = re.compile(r"\b(?:until|when|once|should)\b", re.I)


def sentences_about(recipe: Recipe, words: Set[str], fits: Callable[[Sentence], object]) -> list[Sentence]:
    """The sentences that fit and have most of the words, in a step with all but the dish's name."""
    sentences, scored = sentences_of(recipe), []
    optional = name_words(recipe) | keywords(WORDING["made"])
    for index, sentence in enumerate(sentences):
        so_far = {
            word for each in sentences[: index + 1] if each.step == sentence.step for word in each.words
        }
        own = sentence.words | (keywords("cook") if HEATS.search(sentence.text) else set())
        if sentence.step and fits(sentence) and words - optional <= so_far | own:
            weight = sum(1 if word in optional else 3 for word in words & own)
            scored.append((weight + len(words & so_far) / 2, sentence))
    best = max((score for score, _ in scored), default=0)
    return [sentence for score, sentence in scored if score == best]


def asked_words(question: Question, asked: re.Match[str], own: str) -> frozenset[str]:
    return keywords(question.clause(asked)) - keywords(own)


def a_step(question: Question, recipe: Recipe) -> Answer | None:
    asked = question.has(ASKS["step"])
    count = len(recipe.steps)
    if not asked:
        if question.has(r"\bhow many steps\b"):
            return Answer(f"It has {number_of(count, 'step')}.", "the recipe")
        if count and question.has(ASKS["start"]):
            return Answer(f"Step 1: {recipe.steps[0]}", "the recipe, step 1")
        return None
    if question.has(r"\bwhy\b|\bmean\b|\bskip\b"):
        return None
    place = asked["place"]
    number = (
        int(parse_number(asked["number"]))
        if not place
        else _ORDINALS.index(place) + 1
        if place in _ORDINALS
        else count
    )
    number += question.text[: asked.start()].endswith("after ") - question.text[: asked.start()].endswith(
        "before "
    )
    if not 1 <= number <= count:
        return Answer(f"There is no step {number}: the recipe has {count}.", "the recipe")
    return Answer(f"Step {number}: {recipe.steps[number - 1]}", f"the recipe, step {number}")


def names_an_action(words: Set[str]) -> Set[str]:
    return words & keywords(" ".join((*STEP_WORDS["heating"], *STEP_WORDS["other_verbs"])))


def when_to(question: Question, recipe: Recipe) -> Answer | None:
    asked = question.has(ASKS["when"])
    if not asked or question.topic or is_foreign(question.text, recipe):
        return None
    words = asked_words(
        question,
        asked,
        "add added used time start last remaining other extra tablespoon tbsp teaspoon tsp cup",
    )
    if not words:
        return None
    found = sentences_about(
        recipe, words, lambda each: words & each.words and words - name_words(recipe) <= each.words
    )
    if found and names_an_action(words) and not re.match(r"when|once|after", found[0].text, re.I):
        # The moment to flip is in the sentence before "Flip".
        sentences = sentences_of(recipe)
        before = sentences[: sentences.index(found[0])][-1:]
        found = [*(each for each in before if CUE.search(each.text) or durations_in(each.text)), *found]
    return quoted(found[:MOST_QUOTED]) if found else None


def what_next(question: Question, recipe: Recipe) -> Answer | None:
    asked = question.has(ASKS["next"])
    words = asked_words(question, asked, "add added done") if asked else frozenset()
    if not words or not (found := sentences_about(recipe, words, lambda each: words & each.words)):
        return None
    sentences = sentences_of(recipe)
    return quoted(sentences[sentences.index(found[0]) :][:2])


def what_pan(question: Question, recipe: Recipe) -> Answer | None:
    asked = question.has(ASKS["pan"])
    if not asked or question.topic or is_foreign(question.clause(asked), recipe):
        return None
    wanted = f"{VESSEL}|{any_form_of(PATTERNS['tools'])}" if asked["tools"] else VESSEL
    words = asked_words(question, asked, "size cook bake make")
    # "The pan" was named earlier; "a 23 cm pan" is where it is chosen.
    chosen = rf"\b(?:an?|two|three|\d+)\b(?:(?! the )[^.;]){{0,40}}?\b(?:{wanted})\b"
    found = sentences_about(
        recipe, words - name_words(recipe), lambda each: re.search(chosen, each.text, re.I)
    )
    if found:
        return quoted(found[:MOST_QUOTED])
    return None if words - name_words(recipe) else Answer("The recipe does not name a pan.", "the recipe")


def how_prepared(question: Question, recipe: Recipe) -> Answer | None:
    """ "How finely do I chop the onion?" is answered by its line as often as by a step."""
    asked = question.has(ASKS["preparing"])
    if (
        not asked
        or len(question.foods) != 1
        or question.topic
        or question.has(r"\bwhy\b|\bcan\b|without|easiest|best way|\bcut (?:down|back|out|of)\b")
    ):
        return None
    lines = lines_for(recipe, question.foods[0].food, question.said(question.foods[0]))
    action = ASKS["preparing"] if re.match(r"chop|slic|dic|cut|minc|prep", asked[0]) else rf"\b{asked[0][:4]}"
    prepared = [item for item in lines if re.search(action, item.text, re.I)]
    return Answer(capitalized("; ".join(map(listed, prepared))) + ".", INGREDIENTS) if prepared else None
