import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import OMELETTE, ScriptedModel, draw_pizza
from tools.cookbook.search import Hit
from tools.generate.candidate import Candidate
from tools.generate.leads import Lead, Leads, reranked, reweighed
from tools.recipe.foods import food_named
from tools.recipe.recipe import Recipe
from tools.recognize.captions import FOODS
from tools.recognize.fitted import Fitted, fit
from tools.recognize.ingredients import foods_in_dish
from tools.recognize.phrases import phrases_of
from tools.recognize.reading import read
from tools.recognize.regression import Regression
from tools.recognize.title import title_by
from tools.recognize.vocabulary import everyday


def reading_of(dish, examples, made, fitted=None):
    photo = made.direction(dish)
    hits = [Hit(each.recipe, each.caption @ photo / 5, 0) for each in examples]
    return read(fitted or fit(examples), photo[None], hits, lambda texts: 0.01 * made.embed(texts) + 1)


@pytest.mark.parametrize("pictured", [True, False])
def test_a_dish_has_its_own_foods_and_not_another_dishs(made, pictured):
    reading = reading_of("Stew", made.examples(240, pictured=pictured), made)
    assert min(reading.foods[name] for name in ("beef", "carrot", "onion")) > 0.7
    assert max(reading.foods[name] for name in ("egg", "sugar", "cucumber")) < 0.25
    assert reading.groups["meat"] > 0.7 > 0.3 > reading.groups["egg"]


def test_the_right_recipe_matches_best_and_is_reranked_first(made):
    examples = made.examples(240)
    reading, recipes = reading_of("Cake", examples, made), [each.recipe for each in examples[:4]]
    assert max(recipes, key=reading.foods_match).title == "Cake"
    assert reading.method_match(recipes[3]) > 0.8
    assert reading.method_match(recipes[2]) < 0.3
    leads = Leads("photo", tuple(Lead(recipe, 0.25, 0.1, 0.25) for recipe in recipes))
    best = reranked(leads, reading).ranked[0]
    assert (best.recipe.title, best.chance) == ("Cake", 0.25)


def test_candidates_are_weighed_by_what_they_have_become(made):
    examples = made.examples(240)
    reading, other, cake = reading_of("Cake", examples, made), examples[2].recipe, examples[3].recipe
    leads = Leads("photo", (Lead(cake, 0.5, 0.1, 0.5), Lead(other, 0.3, 0.1, 0.3)))
    spoiled, mended = reweighed([Candidate(other, cake, 0.5), Candidate(cake, other, 0.3)], leads, reading)
    assert (spoiled.weight, mended.weight) == pytest.approx((0, 0.8), abs=0.01)


def test_it_reads_the_same_from_its_file(made, tmp_path):
    examples = made.examples(240)
    fit(examples).save(tmp_path / "fitted.npz")
    loaded = reading_of("Salad", examples, made, Fitted.load(tmp_path / "fitted.npz"))
    assert loaded.foods == pytest.approx(reading_of("Salad", examples, made).foods, abs=0.01)


def test_only_a_food_whose_caption_stands_out_is_called_seen(made):
    reading = reading_of("Stew", made.examples(40), made)
    sightings = foods_in_dish(made.direction(FOODS["carrot"]), made.embed, reading)
    assert {each.name: each.seen for each in sightings if each.score > 0.6} == {
        "beef": False,
        "carrot": True,
        "onion": False,
    }


@given(st.integers(0, 1000), st.integers(1, 30))
def test_a_regression_is_a_weighted_mean(seed, count):
    vectors = np.random.default_rng(seed).normal(size=(count + 1, 16)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    assert Regression.fit(vectors[1:], 2, 0.3).weights(vectors[0]).sum() == pytest.approx(1, abs=1e-4)


def test_a_phrase_counts_as_often_as_both_methods_say_it():
    first, second = (
        Recipe.from_lines("A", ["salt"], [step]) for step in ("Stir stir stir", "stir, STIR stir")
    )
    assert len(np.intersect1d(phrases_of(first), phrases_of(second))) == 4  # Three "stir" and a "stir stir".


@pytest.mark.parametrize(
    ("name", "counted_as"),
    [("chicken thigh", "chicken"), ("pancetta", "bacon"), ("canola oil", "vegetable oil"), ("feta", "feta")],
)
def test_foods_are_counted_under_everyday_names(name, counted_as):
    assert everyday(food_named(name)).name == counted_as


def test_every_caption_is_for_a_food_in_the_table():
    assert all(map(food_named, FOODS))


def test_a_models_title_is_one_plain_line():
    model = ScriptedModel(lambda prompt: ' The food is "Pepperoni \x1bPizza."\nIt looks tasty.')
    assert title_by(model, draw_pizza()) == "Pepperoni Pizza"


def test_the_recogniser_follows_the_cookbook_and_survives_a_damaged_file(open_sous):
    sous = open_sous()
    assert "chive" not in sous._kitchen.recogniser.fitted().names
    sous.cookbook.add(Recipe.from_text(OMELETTE))
    assert "chive" in sous._kitchen.recogniser.fitted().names
    (file,) = sous.settings.home.glob("recogniser-*")
    file.write_bytes(file.read_bytes()[:500])
    assert "chive" in open_sous()._kitchen.recogniser.fitted().names
