"""How alike two recipes are, from 0 to 1, by each of the paper's four measures."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from tools.recipe.links import is_staple
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems
from tools.recognize.vocabulary import everyday

Measure = Literal["cosine", "bleu", "sacrebleu", "rouge_l"]


def _instructions(recipe: Recipe) -> str:
    return " ".join(map(str, recipe.steps))


def _cosine_of(first: Mapping[str, float], second: Mapping[str, float]) -> float:
    lengths = math.hypot(*first.values()) * math.hypot(*second.values())
    return sum(count * second.get(word, 0) for word, count in first.items()) / lengths if lengths else 0


def cosine(first: Recipe, second: Recipe) -> float:
    """The mean of three cosines, of foods, titles and steps: the steps alone agree mostly on "the" and "until"."""

    def parts(recipe: Recipe) -> list[Counter[str]]:
        foods = {
            everyday(item.food).name if item.food else item.name
            for item in recipe.ingredients
            if not is_staple(item.food)
        }
        return [Counter(foods), Counter(stems(recipe.title)), Counter(set(stems(_instructions(recipe))))]

    return sum(map(_cosine_of, parts(first), parts(second))) / 3


def _bleu(first: Recipe, second: Recipe, tokenize: str, *, lowercase: bool) -> float:
    from sacrebleu.metrics.bleu import BLEU

    metric = BLEU(tokenize=tokenize, lowercase=lowercase, effective_order=True)
    return min(1, float(metric.sentence_score(_instructions(first), [_instructions(second)]).score) / 100)


def bleu(first: Recipe, second: Recipe) -> float:
    """On lower-case words split at spaces."""
    return _bleu(first, second, "none", lowercase=True)


def sacrebleu(first: Recipe, second: Recipe) -> float:
    return _bleu(first, second, "13a", lowercase=False)


def longest_common(first: Sequence[str], second: Sequence[str]) -> int:
    """The length of the longest common subsequence, a row of the table at a time as the bits of an integer."""
    places: Counter[str] = Counter()
    for place, word in enumerate(first):
        places[word] |= 1 << place
    row = everything = (1 << len(first)) - 1
    for word in second:
        matches = row & places[word]
        row = ((row + matches) | (row - matches)) & everything
    return len(first) - row.bit_count()


def rouge_l(first: Recipe, second: Recipe) -> float:
    words, others = stems(_instructions(first)), stems(_instructions(second))
    return 2 * longest_common(words, others) / max(len(words) + len(others), 1)


MEASURES: dict[Measure, Callable[[Recipe, Recipe], float]] = {
    "cosine": cosine,
    "bleu": bleu,
    "sacrebleu": sacrebleu,
    "rouge_l": rouge_l,
}
