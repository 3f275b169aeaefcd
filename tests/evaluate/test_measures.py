from dataclasses import replace

import numpy as np
import pytest
import sacrebleu
from rouge_score.rouge_scorer import RougeScorer
from sklearn.metrics import average_precision_score

from assistant import BadInput, Recipe
from tests.support import SMALL_COOKBOOK, starter_file
from tools.evaluate.bootstrap import bootstrap
from tools.evaluate.report import NOTHING, Attempt, score
from tools.evaluate.rows import Row, rows_named
from tools.recognize.precision import mean_average_precision

RECIPES = [Recipe.from_text(starter_file(name).read_text("utf-8")) for name in SMALL_COOKBOOK]


def scored(made, true):
    rows = score(true, {"made": list(map(Attempt, made))}, [{}] * len(true), "nearest").rows
    return {name: estimate.value for name, estimate in rows["made"].measures.items()}


def test_the_text_measures_are_those_of_the_reference_libraries():
    made = [
        replace(each, steps=each.steps[:2] + other.steps)
        for each, other in zip(RECIPES, RECIPES[::-1], strict=True)
    ]
    texts, truths = ([" ".join(map(str, each.steps)) for each in side] for side in (made, RECIPES))
    rouge = [
        RougeScorer(["rougeL"]).score(*pair)["rougeL"].fmeasure for pair in zip(truths, texts, strict=True)
    ]
    plain = sacrebleu.corpus_bleu(texts, [truths], tokenize="none", lowercase=True)
    found = scored(made, RECIPES)
    assert found["sacrebleu"] == pytest.approx(sacrebleu.corpus_bleu(texts, [truths]).score, abs=0.01)
    assert found["bleu"] == pytest.approx(plain.score, abs=0.01)
    assert found["rouge_l"] == pytest.approx(100 * np.mean(rouge), abs=0.01)


def test_foods_are_counted_over_all_photos_and_titles_by_character():
    def recipe(title, *lines):
        return Recipe.from_lines(title, lines, ["Mix."])

    made = [recipe("Black bean and rice", "2 eggs", "1 cup rice", "1 zorbleberry"), NOTHING]
    true = [recipe("Black Bean and Rice Salad", "1 large egg", "1 zorbleberry"), recipe("Tea", "1 lemon")]
    found = scored(made, true)
    assert (found["f1"], found["iou"], found["title_lcs"]) == (66.67, 50, 38)


def test_the_truth_scores_100_and_nothing_scores_0():
    assert set(scored(RECIPES, RECIPES).values()) == {100}
    assert set(scored([NOTHING] * len(RECIPES), RECIPES).values()) == {0}


@pytest.mark.parametrize("seed", range(5))
def test_map_is_scikit_learns_with_ties_and_without_absent_groups(seed):
    random = np.random.default_rng(seed)
    scores, truths = random.random((30, 5)).round(1), random.random((30, 5)) < 0.4
    truths[:, 0] = False
    expected = average_precision_score(truths[:, 1:], scores[:, 1:])
    assert mean_average_precision(scores, truths) == pytest.approx(100 * expected)


def test_an_interval_is_as_wide_as_theory_says_and_a_difference_is_paired():
    values = np.random.default_rng(1).normal(50, 10, 400)
    first, second = (bootstrap(400, lambda some, by=by: values[some].mean() + by) for by in (0, 0.1))
    assert first.estimate.high - first.estimate.low == pytest.approx(2 * 1.96 * values.std() / 20, rel=0.1)
    assert str((second - first).estimate) == "0.1 (0.1–0.1)"


def test_the_table_marks_a_row_that_beats_the_baseline():
    attempts = {"nearest": [Attempt(NOTHING)] * 7, "write-5": [Attempt(each, 5, 2) for each in RECIPES]}
    _, _, nearest, written, *_ = str(score(RECIPES, attempts, [{}] * 7, "nearest")).splitlines()
    assert (nearest.count("▲"), written.count("▲")) == (0, 7)
    assert [cell.strip() for cell in written.split("|")[-4:-1]] == ["14 of 35", "0", "0"]


def test_methods_by_name():
    assert rows_named(["write+adapter", "adapt-11-no-look"], 3, has_adapter=True) == [
        Row("write+adapter", "write", 3, adapter=True),
        Row("adapt-11-no-look", "adapt", 11, look=False),
    ]
    assert [len(rows_named(["all", "nearest"], 5, has_adapter=has)) for has in (False, True)] == [13, 20]


@pytest.mark.parametrize(
    "name", ["write-12", "write-0", "nearest-5", "vote-5-no-look", "adapt-5+adapter", ""]
)
def test_a_method_that_cannot_run_is_refused(name):
    with pytest.raises(BadInput, match=r"is not a method|needs an adapter"):
        rows_named([name], 5, has_adapter=False)
