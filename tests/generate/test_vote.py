import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from tests.support import starter_file
from tools.generate.agreement import MEASURES, longest_common, rouge_l
from tools.generate.candidate import Candidate
from tools.generate.vote import vote
from tools.recipe.recipe import Recipe


def starter(name):
    return Recipe.from_text(starter_file(name).read_text("utf-8"))


def with_steps(text):
    return Recipe.from_lines("Dish", ["1 egg"], [text])


def candidates(recipes, weights=None):
    return [
        Candidate(each, each, weight)
        for each, weight in zip(recipes, weights or [1] * len(recipes), strict=True)
    ]


@pytest.mark.parametrize("measure", MEASURES)
def test_with_equal_weights_the_winner_has_the_highest_mean_agreement(measure):
    recipes = [starter(name) for name in ("guacamole", "pancakes", "waffles", "brownies", "beef-stew")]
    means = [
        sum(MEASURES[measure](one, other) for other in recipes if other is not one) / 4 for one in recipes
    ]
    standings = vote(candidates(recipes), measure)
    assert [standing.agreement for standing in standings] == pytest.approx(sorted(means, reverse=True))
    assert standings[0].candidate.recipe is recipes[means.index(max(means))]
    assert standings[-1].candidate.recipe.title not in (starter("pancakes").title, starter("waffles").title)


@pytest.mark.parametrize("measure", MEASURES)
def test_a_recipe_agrees_wholly_with_itself_and_little_with_another_dish(measure):
    assert MEASURES[measure](starter("pancakes"), starter("pancakes")) == pytest.approx(1)
    assert 0 <= MEASURES[measure](starter("pancakes"), starter("guacamole")) < 0.3


def test_unlikely_candidates_that_agree_do_not_outvote_the_likely_one():
    recipes = [starter("pancakes"), starter("pancakes").scaled(2), starter("guacamole")]
    assert vote(candidates(recipes), "cosine")[0].candidate.recipe.title == recipes[0].title
    winner, second, _ = vote(candidates(recipes, [0.05, 0.05, 0.9]), "cosine")
    assert (winner.candidate.recipe.title, len(winner.backers), len(second.backers)) == ("Guacamole", 1, 2)


def test_one_candidate_wins_alone():
    (only,) = vote(candidates([starter("guacamole")]), "bleu")
    assert (only.agreement, len(only.backers)) == (1, 1)


WORDS = st.lists(
    st.sampled_from(["mix", "the", "egg", "and", "bake", "until", "set"]), min_size=1, max_size=80
)


@given(WORDS, WORDS)
def test_rouge_l_equals_the_reference_implementation(first, second):
    expected = RougeScorer(["rougeL"]).score(" ".join(first), " ".join(second))["rougeL"].fmeasure
    assert rouge_l(with_steps(" ".join(first)), with_steps(" ".join(second))) == pytest.approx(expected)


def test_nothing_has_nothing_in_common():
    assert longest_common([], ["mix"]) == 0
