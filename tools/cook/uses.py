"""Where the steps fetch each ingredient, and the words there that say how much."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tools.cook.lexicon import PATTERNS
from tools.recipe.flow.graph import Flow, Span
from tools.recipe.flow.reading import Sentence
from tools.recipe.ingredient import Step
from tools.recipe.links import Link, first_uses
from tools.recipe.recipe import Recipe

LAST = 10**6


@dataclass
class Use:
    step: int
    """From 0."""
    position: int
    portion: Span | None = None
    operation: str = ""
    share: Fraction | None = None
    """Of the whole line, where it is known."""
    measure: str = ""
    """The step's own words for how much."""
    is_rest: bool = False
    is_extra: bool = False
    """It is beyond what the line measures."""


def uses_of(flow: Flow, sentences: Sequence[Sentence]) -> dict[int, list[Use]]:
    """By line, in the order of the text."""
    uses: dict[int, list[Use]] = defaultdict(list)
    for triple in flow.triples:
        for name in triple.inputs:
            if (item := flow.items[name]).kind == "ingredient" and item.line is not None:
                portion = triple.portion_spans.get(name)
                uses[item.line].append(Use(triple.step - 1, triple.span[0], portion, triple.operation))
    claimed = {(use.step, use.portion[1]) for each in uses.values() for use in each if use.portion}
    for link, portion in _portioned(sentences):
        if (link.step, portion[1]) in claimed or len(link.meant) != 1:
            continue
        claimed.add((link.step, portion[1]))
        earlier, listed = uses.get(link.meant[0], []), flow.recipe.ingredients[link.meant[0]]
        is_divided = PATTERNS["divided"].search(listed.text) or any(use.portion for use in earlier)
        if not earlier or (is_divided and earlier[0].step <= link.step):
            bare = (
                use
                for use in earlier
                if not use.portion and use.step == link.step and use.position <= link.start
            )
            if use := next(bare, None):
                use.portion = portion
            else:
                uses[link.meant[0]].append(Use(link.step, link.start, portion))
    for line, step in first_uses(flow.recipe).items():
        uses.setdefault(line, [Use(step, LAST)])
    return {line: sorted(each, key=lambda use: (use.step, use.position)) for line, each in uses.items()}


def _portioned(sentences: Sequence[Sentence]) -> Iterator[tuple[Link, Span]]:
    """The flow graph can take "the remaining sugar" for the mixture that the first of it went into."""
    for phrase in (food for sentence in sentences for clause in sentence.clauses for food in clause.foods):
        if (link := phrase.tokens[-1].link) and phrase.portion and not phrase.done:
            yield link, phrase.portion


def as_written(recipe: Recipe) -> Recipe:
    """Positions refer to the steps before any scaling."""
    return replace(recipe, steps=tuple(Step(step.text) for step in recipe.steps))
