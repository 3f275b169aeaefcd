"""The sentences of a recipe's steps, and what in a question points outside the recipe."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from tools.answer.notes import kind_named, kind_of, note_words
from tools.answer.question import ASKS, WORDING, Question, keywords
from tools.answer.reply import Answer
from tools.base.text import numbered_steps
from tools.recipe.foods import Food, find_foods
from tools.recipe.ingredient import Ingredient
from tools.recipe.links import links_of
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, avoidables_in
from tools.recipe.step_words import sentence_spans
from tools.recipe.words import stems

_NOT_DISHES = keywords(WORDING["not_dishes"])


@dataclass(frozen=True)
class Sentence:
    step: int
    """From 1; 0 for the recipe's notes."""
    text: str
    words: frozenset[str]
    """Its keywords, and every name for the ingredients that it uses."""
    names_food: bool = False

    def __str__(self) -> str:
        return f"Step {self.step}: {self.text}" if self.step else self.text


@lru_cache(16)
def sentences_of(recipe: Recipe) -> tuple[Sentence, ...]:
    found = []
    for index, step in enumerate(map(str, recipe.steps)):
        for start, end in sentence_spans(step):
            links = (link for link in links_of(recipe) if link.step == index and start <= link.start < end)
            used = [
                recipe.ingredients[each] for link in links for each in link.ingredients if link.means(each)
            ]
            names = (name for item in used for name in (item.name, *(item.food.lineage if item.food else ())))
            words = keywords(". ".join((step[start:end], *names)))
            found.append(Sentence(index + 1, step[start:end], words, bool(used)))
    return (*found, *(Sentence(0, note, frozenset(keywords(note))) for note in recipe.notes))


@lru_cache(16)
def name_words(recipe: Recipe) -> frozenset[str]:
    """What the dish as a whole may be called."""
    return frozenset(
        keywords(". ".join((recipe.title, *recipe.aliases, kind_of(recipe), str(recipe.makes or ""))))
    )


@lru_cache(16)
def recipe_words(recipe: Recipe) -> frozenset[str]:
    lines = (
        f"{item.section}. {item}. {'. '.join(item.food.lineage) if item.food else ''}"
        for item in recipe.ingredients
    )
    steps = (sentence.words for sentence in sentences_of(recipe))
    return name_words(recipe).union(keywords(". ".join(lines)), *steps)


def quoted(sentences: Iterable[Sentence], lead: str = "") -> Answer:
    chosen = list(dict.fromkeys(sentences))
    steps = [step for step in dict.fromkeys(each.step for each in chosen) if step]
    where = numbered_steps(steps) if steps else "notes"
    return Answer("\n".join(filter(None, (lead, *map(str, chosen)))), f"the recipe, {where}")


def lines_for(recipe: Recipe, food: Food, said: str) -> list[Ingredient]:
    """The lines of that food or kinds of it; else those called so, or of which it is a part."""
    items, words = recipe.ingredients, stems(said)
    return (
        [item for item in items if any(own.is_a(food.name) for own in item.foods)]
        or [item for item in items if stems(item.name)[-len(words) :] == words]
        or [item for item in items if item.food and food.kind_of == item.food.name and not item.food.vague]
        or [item for item in items if set(words) <= set(stems(item.name))]
    )


def is_foreign(text: str, recipe: Recipe) -> bool:
    """Whether the text names a food or a dish that the recipe does not."""
    named = kind_named(text)
    names = [text[found.start : found.end] for found in find_foods(text) if found.food.group != "other"]
    if named and named[0] != kind_of(recipe):
        names.append(named[1])
    return any(keywords(name) - recipe_words(recipe) - keywords(WORDING["made"]) for name in names)


def points_elsewhere(question: Question, recipe: Recipe) -> bool:
    """As "how much sugar is in a pavlova" does when a curry is open."""
    places = re.findall(r"\b(in|into|for) (an? )?(?!the |this |these |my |our |it )(\w+)", question.text)
    for preposition, article, word in places:
        unknown = keywords(word) - recipe_words(recipe) - _NOT_DISHES
        # With a diet in the question, "for" brings a person.
        if not unknown or (preposition == "for" and _is_about_a_diet(question)):
            continue
        # "For dinner" and "for grandma" name no dish.
        if (
            kind_named(word)
            or find_foods(word)
            or (unknown - note_words() and (article or preposition != "for"))
        ):
            return True
    return False


def _is_about_a_diet(question: Question) -> bool:
    diets = (Restriction(each.what).is_diet for each in avoidables_in(question.text))
    return bool(question.has(ASKS["allergy"])) or any(diets)
