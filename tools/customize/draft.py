"""A recipe part of the way through a change, with the edits that led there."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tools.base.errors import SousError
from tools.base.text import capitalized
from tools.recipe.editing import apply_edits
from tools.recipe.edits import Edit, RemoveStep, RewriteStep, SetTimes
from tools.recipe.links import Link, first_uses, links_of
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction
from tools.recipe.step_words import sentence_spans


class Sentence(NamedTuple):
    step: int
    """From 0."""
    start: int
    end: int
    text: str
    links: tuple[Link, ...]

    @property
    def lines(self) -> set[int]:
        """The ingredients that it names."""
        return {line for link in self.links for line in link.meant}

    def names(self, index: int) -> bool:
        return any(link.means(index) for link in self.links)


class Draft:
    def __init__(self, recipe: Recipe, restrictions: Sequence[Restriction]) -> None:
        self.original = self.recipe = recipe
        self.restrictions = restrictions
        self.edits: list[Edit] = []
        self.remarks: list[str] = []

    def apply(self, *edits: Edit) -> None:
        self.recipe = apply_edits(self.recipe, edits)
        self.edits += edits

    def remark(self, text: str) -> None:
        if text:
            self.remarks.append(text)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        recipe, edits, remarks = self.recipe, list(self.edits), list(self.remarks)
        try:
            yield
        except SousError:
            self.recipe, self.edits, self.remarks = recipe, edits, remarks
            raise

    def line(self, index: int) -> str:
        """How an edit names this line and no other."""
        item = self.recipe.ingredients[index]
        is_repeated = any(str(other) == str(item) for other in self.recipe.ingredients[:index])
        return f"{item.section}: {item}" if is_repeated and item.section else str(item)

    def each(self, indexes: Iterable[int]) -> Iterator[int]:
        """Where each of those lines stands when its turn comes, as edits move and merge lines."""
        for item in [self.recipe.ingredients[index] for index in indexes]:
            same = [n for n, other in enumerate(self.recipe.ingredients) if other is item]
            yield from (
                same or [n for n, other in enumerate(self.recipe.ingredients) if str(other) == str(item)]
            )[:1]

    def sentences(self) -> list[Sentence]:
        links = links_of(self.recipe)
        return [
            Sentence(
                number,
                start,
                end,
                step[start:end],
                tuple(link for link in links if link.step == number and start <= link.start < end),
            )
            for number, step in enumerate(map(str, self.recipe.steps))
            for start, end in sentence_spans(step)
        ]

    def sentences_from(self, index: int) -> list[Sentence]:
        """From the first that uses the ingredient."""
        sentences = self.sentences()
        first = next((place for place, sentence in enumerate(sentences) if sentence.names(index)), None)
        if first is None:
            step = first_uses(self.recipe).get(index, len(self.recipe.steps))
            return [sentence for sentence in sentences if sentence.step >= step]
        return sentences[first:]

    def reword(self, texts: dict[Sentence, str]) -> None:
        """New text for some sentences. A step that is left with none goes."""
        changed = {sentence.step for sentence, text in texts.items() if text != sentence.text}
        sentences = self.sentences() if changed else []
        for step in sorted(changed, reverse=True):
            parts = (texts.get(each, each.text).strip() for each in sentences if each.step == step)
            text = " ".join(capitalized(part) for part in parts if part)
            self.apply(RewriteStep(step + 1, text) if text else RemoveStep(step + 1))

    def reword_each(self, sentences: Iterable[Sentence], reworded: Callable[[str], str]) -> None:
        self.reword({sentence: reworded(sentence.text) for sentence in sentences})

    def cook_longer(self, minutes: float) -> None:
        if (cook := self.recipe.times.cook) and abs(minutes) >= 3:
            self.apply(SetTimes(cook=max(5, 5 * round((cook + minutes) / 5))))
