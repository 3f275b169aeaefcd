"""Answers to a cook's questions, each with its source. A question never changes the recipe."""

from tools.answer.answerer import Answerer
from tools.answer.notes import note_texts
from tools.answer.reply import Answer

__all__ = ["Answer", "Answerer", "note_texts"]
