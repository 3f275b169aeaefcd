import pytest

import tools.answer
from tests.answer.measure import ENCODER, embed_notes
from tests.answer.test_answers import CAKE
from tools.answer import Answerer
from tools.answer.advice import advice
from tools.answer.nearest import nearest_step
from tools.answer.notes import all_notes, kind_of
from tools.answer.question import Question, read_questions
from tools.answer.search import Search, note_for_dish
from tools.answer.swaps import swap
from tools.base.data import load_toml
from tools.recipe.foods import food_named
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction

NEARNESS = Search(ENCODER, embed_notes).nearness
NOODLES = Recipe.from_lines(
    "Prawn Noodles",
    ["200 g rice noodles", "250 g prawns", "1 tbsp lard", "50 g cheddar"],
    ["Soak the noodles for 20 minutes.", "Fry the prawns in the lard for 2 minutes. Toss with the rest."],
)


def data(name):
    return load_toml(tools.answer.__file__, name)


def without_a_model(searched):
    return Answerer(None, None, None, lambda text: searched.append(text) or [])


@pytest.mark.parametrize(
    ("recipe", "question", "fact"),
    [
        (CAKE, "the middle is still wet", "underbaked"),
        (CAKE, "how can i tell it is cooked", "springs back"),
        (CAKE, "why do i fold it", "keeps the air in"),
        (CAKE, "what is the sour cream for", "moist"),
        (NOODLES, "my noodles went soggy", "Soaked too long"),
        (NOODLES, "would chicken be ok", "74°C"),
    ],
)
def test_advice_fits_the_dish(recipe, question, fact):
    assert fact in advice(Question(question), recipe, ()).text


def test_advice_for_one_kind_of_dish_is_not_given_for_another():
    assert advice(Question("the middle is still wet"), NOODLES, ()) is None


def test_advice_offers_no_food_that_the_household_avoids():
    assert advice(Question("would tofu be ok"), NOODLES, [Restriction("soy", "allergy")]) is None


def test_the_data_names_real_notes_and_foods():
    assert {rule["note"] for rule in data("advice.toml")["rule"] if "note" in rule} <= {
        note.title for note in all_notes()
    }
    names = [*data("purposes.toml")["foods"], *", ".join(data("swaps.toml")["alike"]).split(", ")]
    assert [name for name in names if food_named(name).name != name] == []


def test_the_nearest_step_is_quoted_as_no_exact_answer():
    answer = nearest_step(Question("do the walnuts get mixed in"), CAKE, NEARNESS)
    assert answer.text.startswith("I have no exact answer.")
    assert "Step 2: Beat the eggs" in answer.text


@pytest.mark.parametrize(
    "question", ["who invented this cake", "do i fold a kouign amann", "can you beat it less"]
)
def test_no_step_is_quoted_for_what_steps_cannot_answer(question):
    assert nearest_step(Question(question), CAKE, NEARNESS) is None


def test_foods_of_a_family_stand_in_for_each_other():
    assert swap(Question("can i use gruyere"), NOODLES, ()).suggestion == "use gruyere instead of cheddar"


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("how long for the prawns", "2 minutes"),
        ("how long do the prawns take", "2 minutes"),
        ("is the lard a problem for a pescatarian", "not pescatarian: 1 tbsp lard"),
        ("anything with shellfish", "250 g prawns"),
    ],
)
def test_the_recipe_answers_indirect_wordings(question, fact):
    assert fact in without_a_model([]).answer(question, NOODLES).text


def test_meat_does_not_keep_as_its_pickle_does():
    assert kind_of(Recipe.from_lines("Pork and Sauerkraut", ["500 g pork"], ["Fry it."])) == "cooked dishes"


def test_a_time_asked_with_a_temperature_is_the_ovens():
    parts = read_questions("what temperature and how long", "", frozenset(), has_recipe=True)
    assert [part.text for part in parts] == ["what temperature", "how long in the oven"]


def test_the_cookbook_is_searched_only_for_what_may_be_a_dish():
    searched = []
    without_a_model(searched).answer("how much sugar in total", CAKE)
    assert searched == []
    without_a_model(searched)._other_dish(Question("how long does bibimbap take"), CAKE)
    assert searched == ["how long does bibimbap take"]


@pytest.mark.parametrize(
    ("title", "fact"), [("Mango Lassi", "1 day"), ("Plum Jam", "1 month"), ("Vanilla Fudge", "2 weeks")]
)
def test_drinks_preserves_and_sweets_have_storage_notes(title, fact):
    recipe = Recipe.from_lines(title, ["100 g sugar"], ["Stir."])
    assert kind_of(recipe)
    assert fact in note_for_dish(Question("how long does it keep"), recipe).text
