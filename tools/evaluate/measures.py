"""The papers' measures, from 0 to 100.

Each is a row of counts for one photo, and a function of those rows' sum. A bootstrap then only adds up rows.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics.bleu import BLEU

from tools.base.text import folded
from tools.generate.agreement import longest_common
from tools.recipe.checks import check
from tools.recipe.recipe import Recipe
from tools.recognize.vocabulary import foods_of

Counts = NDArray[np.float64]


@dataclass(frozen=True)
class Measure:
    label: str
    count: Callable[[Recipe, Recipe], Sequence[float]]
    """Of the recipe that was made and the true one."""
    score: Callable[[Counts], float]


def _steps(recipe: Recipe) -> str:
    return " ".join(map(str, recipe.steps))


def _ngram_counts(metric: BLEU, made: Recipe, true: Recipe) -> list[float]:
    found = metric.corpus_score([_steps(made)], [[_steps(true)]])
    return [*found.counts, *found.totals, found.sys_len, found.ref_len]


def _corpus_bleu(sums: Counts) -> float:
    *ngrams, made, true = map(int, sums)
    return BLEU.compute_bleu(ngrams[:4], ngrams[4:], made, true, smooth_method="exp").score


def _rouge_l(made: Recipe, true: Recipe) -> tuple[float, float]:
    """On the words of Google's rouge-score, without stemming, as papers report it."""
    first, second = (re.findall("[a-z0-9]+", _steps(each).lower()) for each in (made, true))
    return 2 * longest_common(first, second) / max(len(first) + len(second), 1), 1


def _title_lcs(made: Recipe, true: Recipe) -> tuple[float, float]:
    """Over the longer title's characters, so that padding gains nothing."""
    first, second = folded(made.title), folded(true.title)
    return longest_common(first, second) / max(len(first), len(second), 1), 1


def _foods(recipe: Recipe) -> set[str]:
    """A line that the food table lacks counts under its own name."""
    unknown = {folded(item.name) for item in recipe.ingredients if not item.foods}
    return {food.name for food in foods_of(recipe)} | unknown


def _f1(made: Recipe, true: Recipe) -> tuple[float, float]:
    first, second = _foods(made), _foods(true)
    return 2 * len(first & second), len(first) + len(second)


def _iou(made: Recipe, true: Recipe) -> tuple[float, float]:
    first, second = _foods(made), _foods(true)
    return len(first & second), len(first | second)


def _ratio(sums: Counts) -> float:
    return float(100 * sums[0] / sums[1]) if sums[1] else 0.0


MEASURES = {
    "bleu": Measure("BLEU", partial(_ngram_counts, BLEU(lowercase=True, tokenize="none")), _corpus_bleu),
    "sacrebleu": Measure("SacreBLEU", partial(_ngram_counts, BLEU()), _corpus_bleu),
    "rouge_l": Measure("ROUGE-L", _rouge_l, _ratio),
    "f1": Measure("F1", _f1, _ratio),
    "iou": Measure("IoU", _iou, _ratio),
    "title_lcs": Measure("Title LCS", _title_lcs, _ratio),
    "passes": Measure("Passes", lambda made, _: (not check(made), 1), _ratio),
}
