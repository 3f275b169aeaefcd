"""Scoring the recipes that each method made, and the table of those scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tools.base.text import number_of
from tools.evaluate.bootstrap import Drawn, Estimate, bootstrap
from tools.evaluate.measures import MEASURES, Measure
from tools.recipe.recipe import Recipe
from tools.recognize.fitted import table_of
from tools.recognize.precision import mean_average_precision
from tools.recognize.vocabulary import GROUPS, groups_of

NOTHING = Recipe("", (), ())
"""What a refusal or an unreadable reply is scored as."""


@dataclass(frozen=True)
class Attempt:
    """What one method made of one photo."""

    recipe: Recipe
    asked: int = 0
    """How many recipes the model was asked to write."""
    passed: int = 0
    """How many of those were whole and passed the checker, once repaired."""
    fell_back: bool = False
    """The result is a stored recipe, given because no candidate would do."""


@dataclass(frozen=True)
class Scores:
    measures: dict[str, Estimate]
    gains: dict[str, Estimate]
    """Over the baseline row, on the same photos."""
    candidates_asked: int
    candidates_passed: int
    fell_back: int
    no_recipe: int


@dataclass(frozen=True)
class Evaluation:
    photos: int
    baseline: str
    rows: dict[str, Scores]
    group_map: Estimate
    """The recogniser's, which no row changes."""
    problems: tuple[str, ...] = ()

    def __str__(self) -> str:
        labels = [measure.label for measure in MEASURES.values()]
        table = [["Method", *labels, "Candidates pass", "Fell back", "No recipe"]]
        table += [[name, *_cells(scores)] for name, scores in self.rows.items()]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        table.insert(1, ["-" * width for width in widths])
        lines = [f"| {' | '.join(map(str.ljust, row, widths))} |" for row in table]
        marks = f" ▲ and ▼: above or below {self.baseline} in a paired test." * (self.baseline in self.rows)
        notes = (
            f"Food group mAP: {self.group_map}",
            f"{number_of(self.photos, 'photo')}, with 95% bootstrap intervals.{marks}",
        )
        return "\n".join((*lines, "", *notes))


def _cells(scores: Scores) -> list[str]:
    def mark(gain: Estimate | None) -> str:
        return " ▲" if gain and gain.low > 0 else " ▼" if gain and gain.high < 0 else ""

    return [
        *(f"{estimate}{mark(scores.gains.get(name))}" for name, estimate in scores.measures.items()),
        f"{scores.candidates_passed} of {scores.candidates_asked}" if scores.candidates_asked else "",
        str(scores.fell_back),
        str(scores.no_recipe),
    ]


def score(
    references: Sequence[Recipe],
    attempts: Mapping[str, Sequence[Attempt]],
    groups: Sequence[Mapping[str, float]],
    baseline: str,
) -> Evaluation:
    """Each row's attempts, and the scores of the food groups, are in the order of the references."""
    drawn = {
        row: {name: _drawn(measure, made, references) for name, measure in MEASURES.items()}
        for row, made in attempts.items()
    }
    rows = {
        row: Scores(
            {name: each.estimate for name, each in drawn[row].items()},
            {name: (drawn[row][name] - each).estimate for name, each in drawn.get(baseline, {}).items()},
            sum(attempt.asked for attempt in made),
            sum(attempt.passed for attempt in made),
            sum(attempt.fell_back for attempt in made),
            sum(attempt.recipe is NOTHING for attempt in made),
        )
        for row, made in attempts.items()
    }
    scores = np.array([[each.get(group, 0.0) for group in GROUPS] for each in groups])
    truths = table_of(list(map(groups_of, references)), GROUPS)
    group_map = bootstrap(len(references), lambda some: mean_average_precision(scores[some], truths[some]))
    return Evaluation(len(references), baseline, rows, group_map.estimate)


def _drawn(measure: Measure, made: Sequence[Attempt], references: Sequence[Recipe]) -> Drawn:
    pairs = zip(made, references, strict=True)
    counts = np.array([measure.count(attempt.recipe, true) for attempt, true in pairs], np.float64)
    return bootstrap(len(counts), lambda some: measure.score(counts[some].sum(axis=0)))
