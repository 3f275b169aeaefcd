"""Whether one food can stand in for another."""

from tools.answer.question import Question
from tools.answer.reply import Answer
from tools.recipe.recipe import Recipe


def swap(question: Question, recipe: Recipe | None) -> Answer | None:
    return None
