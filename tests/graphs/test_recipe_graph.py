import json
import re

import pytest

from assistant import BadInput, Draft, ModelError, NoRecipe, NotFood, Progress, Recipe
from tests.support import OMELETTE, ScriptedModel, as_reply, draw_chart, draw_pizza
from tools.recipe.checks import check

OMELETTE_RECIPE = Recipe.from_text(OMELETTE)


def lines(recipe):
    return "\n".join(map(str, (*recipe.ingredients, *recipe.steps))).lower()


def test_a_photo_gives_a_draft_and_then_a_checked_recipe_with_its_sources(open_sous, pizza_photo):
    events = []
    recipe = open_sous(on_event=events.append).recipe(pizza_photo)
    assert "Pizza" in recipe.title
    assert check(recipe) == []
    assert recipe.sources == (recipe.title,)
    assert (recipe.origin.strategy, recipe.origin.model, recipe.origin.candidates) == ("adapt", "", 5)
    assert recipe.confidence > 0.6
    stages = [event.recipe.title if isinstance(event, Draft) else event.message for event in events]
    assert stages.index(recipe.title) < stages.index("Checking candidates")
    assert Progress("Checking candidates", 4, 5) in events


def test_a_path_as_text_and_an_image_give_the_same_recipe(sous, pizza_photo):
    assert sous.recipe(str(pizza_photo)) == sous.recipe(pizza_photo) == sous.recipe(draw_pizza())


def test_a_photo_of_no_food_is_refused(sous):
    with pytest.raises(NotFood, match="no food in that photo"):
        sous.recipe(draw_chart())
    with pytest.raises(NotFood):
        sous.ingredients(draw_chart())


def test_the_foods_of_a_dish_come_from_its_neighbours(sous, pizza_photo):
    sightings = sous.ingredients(pizza_photo)
    assert {"mozzarella", "tomato"} <= {each.name for each in sightings}
    assert "avocado" not in {each.name for each in sightings}
    assert [each.score for each in sightings] == sorted((each.score for each in sightings), reverse=True)


def test_a_name_beside_the_photo_outweighs_it(open_sous):
    assert "Stew" in open_sous().recipe(draw_pizza(), "this is beef stew").title


def test_it_is_lamb_not_beef(sous):
    recipe = sous.recipe("stew, it's lamb, not beef")
    assert "Lamb Stew" in recipe.title
    assert "beef" not in lines(recipe)
    assert check(recipe) == []


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("how do I make shakshuka?", "Shakshuka"),
        ("shakshouka", "Shakshuka"),
        ("guacamolle", "Guacamole"),
        ("avocados, a lime, cilantro", "Guacamole"),
    ],
)
def test_words_find_the_dish(sous, words, title):
    assert sous.recipe(words).title == title


def test_what_is_at_hand_is_told_what_it_lacks(sous):
    (needed,) = sous.recipe("I have spaghetti and eggs").origin.remarks
    assert needed.startswith("You also need:")
    assert "spaghetti" not in needed


def test_words_about_no_food_are_refused(sous):
    with pytest.raises(NotFood):
        sous.recipe("quarterly tax return")


def test_servings_and_diet_in_the_words_are_met(sous):
    recipe = sous.recipe("dairy free shakshuka for 2")
    assert recipe.servings == 2
    assert not any("milk" in item.contains for item in recipe.ingredients)


def test_the_household_binds_the_recipe_and_its_draft(open_sous):
    events = []
    sous = open_sous(on_event=events.append)
    sous.household.remember("dairy", "allergy")
    sous.household.set_servings(8)
    sous.household.set_units("us")
    recipe = sous.recipe("shakshuka")
    (draft,) = (event.recipe for event in events if isinstance(event, Draft))
    assert not any("milk" in item.contains for item in (*recipe.ingredients, *draft.ingredients))
    assert recipe.servings == 8
    assert not re.search(r"\d g\b", lines(recipe))


def test_a_dish_that_cannot_be_fitted_is_named_and_not_served(sous):
    sous.household.remember("avocado", "allergy")
    recipe = sous.recipe("guacamole")
    assert "avocado" not in lines(recipe)


@pytest.mark.parametrize("count", [1, 3, 7])
def test_each_candidate_is_written_from_a_different_recipe(open_sous, pizza_photo, count):
    model = ScriptedModel(lambda prompt: as_reply(OMELETTE_RECIPE))
    recipe = open_sous(model, candidates=count).recipe(pizza_photo)
    assert len(set(model.prompts)) == count
    assert (recipe.title, recipe.servings, recipe.origin.strategy) == ("Cheese Omelette", 2, "write")
    assert (recipe.origin.candidates, recipe.origin.agreeing, len(recipe.sources)) == (count, count, count)


@pytest.mark.parametrize("measure", ["cosine", "bleu", "sacrebleu", "rouge_l"])
def test_the_majority_of_written_candidates_wins(open_sous, pizza_photo, measure):
    toast = Recipe.from_lines(
        "Toast", ["2 slices bread", "10 g butter"], ["Grill the bread.", "Spread it with the butter."]
    )
    replies = iter([toast, OMELETTE_RECIPE, OMELETTE_RECIPE])
    model = ScriptedModel(lambda prompt: as_reply(next(replies), servings=2))
    recipe = open_sous(model, candidates=3, agreement=measure).recipe(pizza_photo)
    assert (recipe.title, recipe.origin.agreeing, recipe.origin.alternatives) == (
        "Cheese Omelette",
        2,
        ("Toast",),
    )


def test_a_written_candidate_is_repaired_without_inventing_an_amount(open_sous, pizza_photo):
    listed = [str(item) for item in OMELETTE_RECIPE.ingredients if "cheddar" not in item.text]
    model = ScriptedModel(lambda prompt: as_reply(OMELETTE_RECIPE, ingredients=[*listed, "1 tsp cumin"]))
    recipe = open_sous(model, candidates=1).recipe(pizza_photo)
    (cheddar,) = (item for item in recipe.ingredients if "cheddar" in item.text)
    assert cheddar.quantity is None
    assert "cumin" not in lines(recipe)
    assert recipe.steps == OMELETTE_RECIPE.steps


@pytest.mark.parametrize(
    "reply",
    [
        as_reply(
            OMELETTE_RECIPE, steps=["Beat the eggs with the milk, salt, butter, cheddar and chives."] * 4
        ),
        as_reply(OMELETTE_RECIPE).replace("\\u00bc tsp salt", "2 cups salt"),
        as_reply(OMELETTE_RECIPE)[:-40],
        json.dumps({"title": 3, "ingredients": [1], "steps": "none"}),
        "[]",
        "I cannot help with that.",
    ],
    ids=["loop", "amount", "cut short", "wrong types", "a list", "prose"],
)
def test_when_no_candidate_survives_the_nearest_recipe_is_labelled_as_that(open_sous, pizza_photo, reply):
    recipe = open_sous(ScriptedModel(lambda prompt: reply)).recipe(pizza_photo)
    assert "Pizza" in recipe.title
    assert recipe.origin.strategy == "cookbook"
    assert "nearest recipe in the cookbook" in recipe.origin.remarks[0]


def test_a_faulty_recipe_of_the_users_own_is_flagged_and_not_replaced_by_another_dish(sous):
    sous.cookbook.add(
        Recipe.from_text(OMELETTE.replace("Cheese Omelette", "Sunday Eggs").replace("¼ tsp", "3 cups"))
    )
    recipe = sous.recipe("sunday eggs")
    assert (recipe.title, recipe.origin.strategy) == ("Sunday Eggs", "cookbook")
    assert any("too much" in remark for remark in recipe.origin.remarks)


def test_an_empty_cookbook_says_what_to_do(open_sous, tmp_path, pizza_photo):
    with pytest.raises(NoRecipe, match="sous import"):
        open_sous(home=tmp_path / "empty").recipe(pizza_photo)


def test_a_missing_photo_is_named(sous):
    with pytest.raises(BadInput, match=r"lunch\.jpg does not exist"):
        sous.recipe("~/no such folder/lunch.jpg")


@pytest.mark.parametrize(("answer", "has_arugula"), [(0.9, True), (0.4, False)])
def test_a_doubtful_food_is_added_only_if_the_model_sees_it(
    open_sous, pizza_photo, arugula_in_doubt, answer, has_arugula
):
    model = ScriptedModel(yes=lambda question: answer)
    recipe = open_sous(model).recipe(pizza_photo)
    assert model.prompts == ["Can you see arugula in this dish? Answer yes or no."]
    assert ("arugula" in lines(recipe), recipe.origin.model, check(recipe)) == (has_arugula, "scripted", [])


def test_adapt_gives_its_recipe_and_the_reason_when_the_model_cannot_be_had(
    open_sous, pizza_photo, arugula_in_doubt
):
    def fail(question):
        raise ModelError("Could not download it.")

    recipe = open_sous(ScriptedModel(yes=fail)).recipe(pizza_photo)
    assert ("Pizza" in recipe.title, recipe.origin.remarks) == (True, ("Could not download it.",))


def test_by_default_the_model_is_not_asked(open_sous, pizza_photo, arugula_in_doubt, monkeypatch):
    monkeypatch.delenv("SOUS_LOOK")
    model = ScriptedModel(yes=lambda question: 1)
    assert "arugula" not in lines(open_sous(model).recipe(pizza_photo))
    assert model.prompts == []
