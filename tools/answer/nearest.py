"""The last resort: the step that has most to do with a question, quoted as no more than that."""

import re
from collections import defaultdict

from tools.answer.amounts import INGREDIENTS, listed
from tools.answer.notes import note_words
from tools.answer.passages import (
    Sentence,
    is_foreign,
    name_words,
    points_elsewhere,
    quoted,
    recipe_words,
    sentences_of,
)
from tools.answer.question import ASKS, WORDING, Question, keywords
from tools.answer.reply import Answer, together
from tools.recipe.recipe import Recipe

_LEAD = "I have no exact answer. This is what the recipe says about it:"
_MOST_STEPS = 2
_SLIGHT = 0.5


def nearest_step(question: Question, recipe: Recipe) -> Answer | None:
    if (
        question.topic
        or question.has(f"{ASKS['beyond_the_steps']}|{ASKS['allergy']}")
        or is_foreign(question.text, recipe)
        or keywords(" ".join(re.findall(r"\b(?:an?|than) (\w+)", question.text)))
        - recipe_words(recipe)
        - note_words()
        or points_elsewhere(question, recipe)
    ):
        return None
    steps: dict[int, list[Sentence]] = defaultdict(list)
    for sentence in sentences_of(recipe):
        steps[sentence.step].append(sentence)
    words = {step: {word for each in own for word in each.words} for step, own in steps.items()}
    asked = question.keywords.union(
        *(
            keywords(others)
            for word, others in WORDING["loosely"].items()
            if keywords(word) <= question.keywords
        )
    )
    slight = name_words(recipe) | keywords("cook heat add make top")
    # A word that few steps have says more about which one is meant.
    weights = {
        word: (_SLIGHT if word in slight else 1) / count
        for word in asked
        if (count := sum(word in own for own in words.values()))
    }
    scores = {step: sum(weights.get(word, 0) for word in own) for step, own in words.items()}
    best = sorted((step for step in steps if scores[step]), key=lambda step: -scores[step])[:_MOST_STEPS]
    chosen = [
        Sentence(step, " ".join(each.text for each in steps[step]), frozenset(words[step]))
        for step in sorted(best)
        if scores[step] >= scores[best[0]] / 2
    ]
    lines = [listed(item) for item in recipe.ingredients if keywords(item.name) & question.keywords - slight]
    is_about_it = weights.keys() - slight or (len(weights) > 1 and question.foods)
    answers = [
        *([quoted(chosen)] if is_about_it else []),
        *(Answer(f"- {line}", INGREDIENTS) for line in lines),
    ]
    return together([Answer(_LEAD, ""), *answers]) if answers else None
