"""Finding the note or the sentence of a recipe that answers a question, by meaning and by keywords."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence, Set
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from tools.answer.notes import Note, all_notes, dish_note, kind_named, kind_of, note_texts
from tools.answer.passages import Sentence, is_foreign, name_words, recipe_words, sentences_of
from tools.answer.question import WORDING, Question, keywords, roots
from tools.models.interfaces import TextEncoder, Vectors
from tools.recipe.foods import find_foods
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems

# These are for a mean of cosine similarity and keyword coverage; docs/questions.md says how they were chosen.
NOTE_THRESHOLD = 0.66
STEP_THRESHOLD = 0.6
RELATED_THRESHOLD = 0.54
_LEAST_SIMILARITY = 0.4
_SLIGHT = 0.25
_GIVES_A_REASON = r"\bso (?:that|it|they|the)\b|\bor (?:\w+ ){1,3}will\b|because|to (?:keep|stop|prevent)"


class Match(NamedTuple):
    score: float
    note: Note


@cache
def _rarity() -> dict[str, float]:
    counts = Counter(word for note in all_notes() for word in note.words)
    return {word: math.log(len(all_notes()) / count) for word, count in counts.items()}


def _coverage(asked: Set[str], found: Set[str], slight: Set[str] = frozenset()) -> float:
    """The share of the words that are found. Rare ones count for more, and `slight` ones for less."""
    weights = {
        word: _rarity().get(word, math.log(len(all_notes()))) * (_SLIGHT if word in slight else 1)
        for word in asked
    }
    return sum(weights[word] for word in asked if word in found) / sum(weights.values()) if asked else 0


def note_for_dish(question: Question, recipe: Recipe | None) -> Note | None:
    """For "can I freeze it" and "how do I reheat pizza"."""
    if not question.topic or question.has(
        r"\b(?:raw|uncooked|opened|wine|drink|beer|twice|refreeze|per person)\b"
    ):
        return None
    own = dish_note(kind_of(recipe), question.topic) if recipe else None
    if recipe and own:
        others = question.keywords - name_words(recipe) - keywords(WORDING["with_topics"])
        # "The dough" and "the sauce" are parts of the dish, for which its note may or may not have a word.
        parts = others & (recipe_words(recipe) | keywords(WORDING["made"]))
        is_it = (
            question.has(r"\b(?:it|this|them|these|they|leftovers?)\b") and not question.foods and not parts
        )
        if question.topic == "serve" and question.has(r"\b(?:with|alongside) (?:it|this|them|these)\b"):
            return own
        if not is_foreign(question.text, recipe) and (is_it or (others == parts and parts <= own.words)):
            return own
    named = kind_named(question.text)
    # "Chicken stock" and "rice flour" are not the dishes that they begin with.
    last = keywords(question.said(question.foods[-1])) if question.foods else None
    if named and (last is None or last & keywords(named[1])) and _is_last_noun(question, named[1]):
        return dish_note(named[0], question.topic)
    return None


def _is_last_noun(question: Question, name: str) -> bool:
    following = f" {' '.join(stems(question.text))} ".partition(f" {name} ")[2].split()[:1]
    return keywords(" ".join(following)) <= keywords(WORDING["with_topics"])


def _word_score(question: Question, note: Note, recipe: Recipe | None, is_general: bool) -> float:
    """A word counts in full in the note's own questions, and by half in its text."""
    foods = {word: found.food for found in question.foods for word in keywords(question.said(found))}
    implied = {word for word, food in foods.items() if note.is_about_food(food)}
    asked = question.keywords - (name_words(recipe) - note.words if recipe else frozenset())
    if asked <= implied and not (question.form or question.topic or note.file == "ingredients"):
        return 0
    # The food that a note is about is a given, and a note on thawing need not name shrimp.
    slight = set(foods) if is_general else implied
    return (
        _coverage(asked, note.asked_words | implied, slight) + _coverage(asked, note.words | implied, slight)
    ) / 2


class Search:
    def __init__(self, encoder: TextEncoder, embed: Callable[[Sequence[str]], Vectors]) -> None:
        self._embed = embed
        self._encode = lru_cache(64)(lambda *texts: encoder.encode(texts))

    @cached_property
    def _note_vectors(self) -> Vectors:
        return self._embed(note_texts())

    @cached_property
    def _starts(self) -> list[int]:
        return list(np.cumsum([0, *(len(note.texts) for note in all_notes())])[:-1])

    def _similarities(self, text: str) -> Vectors:
        """To each note: that of its nearest way of asking."""
        similarities: Vectors = np.maximum.reduceat(self._note_vectors @ self._encode(text)[0], self._starts)
        return similarities

    def notes(self, question: Question, recipe: Recipe | None) -> list[Match]:
        """The notes on the question's subject, the best first. The open dish is the subject of "it"."""
        matches = self._notes(question, question.text, recipe)
        if recipe and not question.foods and question.has(r"\b(?:it|they|them|this|these|mine)\b"):
            matches += self._notes(question, f"{question.text} ({recipe.title.lower()})", recipe)
        return sorted(matches, key=lambda match: -match.score)

    def _notes(self, question: Question, text: str, recipe: Recipe | None) -> list[Match]:
        foods, spelled = [found.food for found in find_foods(text)], f" {' '.join(roots(text))} "
        candidates = [
            (index, note)
            for index, note in enumerate(all_notes())
            if note.is_about_term(spelled) or any(map(note.is_about_food, foods))
            if (question.topic in note.topics if question.topic else question.form in ("", *note.forms))
        ]
        if not candidates:
            return []
        similarities = self._similarities(text)
        return [
            Match((similarity + _word_score(question, note, recipe, note.is_about_term(spelled))) / 2, note)
            for index, note in candidates
            if (similarity := float(similarities[index])) >= _LEAST_SIMILARITY
        ]

    def nearness(self, text: str, others: Sequence[str]) -> list[float]:
        return [float(each) for each in self._encode(*others) @ self._encode(text)[0]]

    def sentence(self, question: Question, recipe: Recipe) -> Sentence | None:
        """The sentence that says how, or whether, to do what is asked."""
        asked = question.keywords - name_words(recipe) - keywords("pan pot bowl") or question.keywords
        if not asked or not asked <= recipe_words(recipe) or not (sentences := sentences_of(recipe)):
            return None
        similarities = self.nearness(question.text, [each.text for each in sentences])
        scored = [
            ((similarity + _coverage(asked, each.words)) / 2, each)
            for similarity, each in zip(similarities, sentences, strict=True)
        ]
        if question.has(r"\bwhy\b"):
            scored = [(score, each) for score, each in scored if re.search(_GIVES_A_REASON, each.text)]
        score, best = max(scored, key=lambda pair: pair[0], default=(0, None))
        return best if score >= STEP_THRESHOLD else None
