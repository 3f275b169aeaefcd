"""The last resort: what the recipe says on a question's subject, quoted as no more than that."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from tools.answer.advice import purpose_of
from tools.answer.amounts import INGREDIENTS, listed
from tools.answer.notes import note_words
from tools.answer.passages import (
    Sentence,
    is_foreign,
    lines_for,
    name_words,
    points_elsewhere,
    quoted,
    recipe_words,
    sentences_of,
)
from tools.answer.question import ASKS, WORDING, Question, keywords
from tools.answer.reply import Answer, together
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe

Similarity = Callable[[str, Sequence[str]], Sequence[float]]
_LEAD = "I have no exact answer. The recipe says:"
_MOST_STEPS = 3
_SLIGHT = 0.5
# A step that shares no word with the question must be this near to it in meaning.
_LEAST_SIMILARITY = 0.33


def nearest_step(question: Question, recipe: Recipe, similarity: Similarity) -> Answer | None:
    lines = _lines_named(question, recipe)
    strange = keywords(" ".join(re.findall(r"\b(?:an?|than) (\w+)", question.text)))
    is_elsewhere = strange - recipe_words(recipe) - note_words() or points_elsewhere(question, recipe)
    if (
        is_elsewhere
        or question.has(f"{ASKS['beyond_the_steps']}|{ASKS['allergy']}")
        or (not lines and (question.topic or is_foreign(question.text, recipe)))
    ):
        return None
    steps = _nearest(question, recipe, lines, similarity)
    answers = [
        *([quoted(steps)] if steps else []),
        *(Answer(f"- {listed(item)}", INGREDIENTS) for item in lines),
    ]
    # Whatever else is asked about one ingredient, it helps to know why it is there.
    is_of_one = len({item.food for item in lines}) == 1 and not question.has(ASKS["of_the_method"])
    purpose = purpose_of(lines[0]) if is_of_one else None
    return together([Answer(_LEAD, ""), *answers, *filter(None, [purpose])]) if answers else None


def _slight_words(recipe: Recipe) -> frozenset[str]:
    return name_words(recipe) | keywords("cook heat add make top")


def _lines_named(question: Question, recipe: Recipe) -> list[Ingredient]:
    named = [item for each in question.foods for item in lines_for(recipe, each.food, question.said(each))]
    words = question.keywords - _slight_words(recipe)
    return [
        item for item in recipe.ingredients if item in named or (not named and keywords(item.name) & words)
    ]


def _whole_steps(recipe: Recipe) -> list[Sentence]:
    steps: dict[int, list[Sentence]] = defaultdict(list)
    for sentence in sentences_of(recipe):
        steps[sentence.step].append(sentence)
    return [
        Sentence(step, " ".join(each.text for each in own), frozenset().union(*(each.words for each in own)))
        for step, own in steps.items()
    ]


def _nearest(
    question: Question, recipe: Recipe, lines: Sequence[Ingredient], similarity: Similarity
) -> list[Sentence]:
    """By shared words and by meaning, in the recipe's order."""
    if not (steps := _whole_steps(recipe)) or not question.keywords:
        return []
    loose = (others for word, others in WORDING["loosely"].items() if keywords(word) <= question.keywords)
    asked = question.keywords.union(*map(keywords, loose))
    slight = _slight_words(recipe) - keywords(". ".join(item.name for item in lines))
    # A word that few steps have says more about which one is meant.
    weights = {
        word: (_SLIGHT if word in slight else 1) / count**0.5
        for word in asked
        if (count := sum(word in step.words for step in steps))
    }
    near = dict(zip(steps, similarity(question.text, [step.text for step in steps]), strict=True))
    shares_words = weights.keys() - slight or (weights and question.foods)
    if not shares_words and max(near.values()) < _LEAST_SIMILARITY:
        return []
    scores = {
        step: sum(weights.get(word, 0) for word in step.words) + 2 * max(near[step] - 0.15, 0)
        for step in steps
    }
    best = sorted(steps, key=lambda step: -scores[step])[:_MOST_STEPS]
    return [step for step in steps if step in best and scores[step] >= 0.6 * scores[best[0]]]
