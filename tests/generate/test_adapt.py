from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import OMELETTE, SMALL_COOKBOOK, ScriptedModel, draw_pizza, starter_file
from tools.base.data import load_toml
from tools.generate import matching
from tools.generate.adapt import adapt_candidates, foods_to_ask, look_at
from tools.generate.leads import Lead
from tools.recipe.checks import check
from tools.recipe.foods import food_named, food_table
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, conflicts
from tools.recognize.vocabulary import everyday

EGGS = Recipe.from_text(OMELETTE)
CRUMBLE = Recipe.from_lines(
    "Blueberry Crumble",
    ["500 g blueberries", "150 g flour", "100 g sugar", "100 g butter"],
    [
        "Put the blueberries in a dish. Rub the flour, sugar and butter together and scatter over.",
        "Bake at 180°C for 35 minutes. Serve warm. Do ahead: bake it a day before. Cover and chill.",
    ],
)
EDITABLE = matching.likely_foods(dict.fromkeys(food_table(), 1))


def starter(name):
    return Recipe.from_text(starter_file(name).read_text("utf-8"))


def pasta(title, basil):
    return Recipe.from_lines(title, ["200 g pasta", basil], ["Boil the pasta. Add the basil."])


def adapted(recipe, chances, named=(), restrictions=()):
    (candidate,) = adapt_candidates(
        [Lead(recipe, 1, 0.1)], chances, list(map(food_named, named)), restrictions
    )
    return candidate


def test_a_topping_goes_on_before_serving_and_is_explained():
    candidate = adapted(CRUMBLE, {"pistachio": 0.6})
    assert str(candidate.recipe.ingredients[-1]) == "6 tbsp chopped pistachios"
    assert "35 minutes. Scatter the pistachios on top. Serve warm. Do ahead" in str(
        candidate.recipe.steps[-1]
    )
    assert candidate.remarks == ("I think I see pistachio, so: added pistachios.",)


def test_a_likelier_look_alike_takes_the_place_and_the_title():
    recipe = adapted(CRUMBLE, {"raspberry": 0.35, "blueberry": 0.1}).recipe
    assert (recipe.title, str(recipe.ingredients[0])) == ("Raspberry Crumble", "500 g raspberries")
    assert "blueberr" not in recipe.to_text().lower()


def test_a_fresh_herb_gives_way_to_the_one_that_is_seen():
    assert str(adapted(pasta("Pasta", "20 g basil"), {"mint": 0.35}).recipe.steps[0]).endswith(
        "Add the mint."
    )


def test_a_side_is_cooked_before_it_is_served():
    steps = " ".join(map(str, adapted(starter("roast-chicken"), {"green bean": 0.7}).recipe.steps))
    assert steps.index("Boil the green beans") < steps.index("Serve with the green beans")


@pytest.mark.parametrize(
    ("recipe", "chances"),
    [
        (CRUMBLE, {"raspberry": 0.35, "blueberry": 0.2}),
        (CRUMBLE, {"pistachio": 0.35}),
        (CRUMBLE, {"radish": 0.9, "mushroom": 0.9}),
        (CRUMBLE, {"garlic": 0.9, "black pepper": 0.9}),
        (replace(CRUMBLE, title="Nut-Free Crumble"), {"pistachio": 0.9}),
        (EGGS, {"parsley": 0.9, "chive": 0.5}),
        (starter("mapo-tofu"), {"tomato": 0.9, "parmesan": 0.9}),
        (Recipe.from_lines("Sour", ["60 ml rum", "1 tbsp sugar"], ["Shake them in a shaker."]), {"cream": 0.9}),
        (Recipe.from_lines("Sweet Potato Wedges", ["3 sweet potatoes"], ["Roast them."]), {"potato": 0.9}),
        (starter("roast-chicken"), {"pork": 0.9}),
        (pasta("Basil Pasta", "20 g basil"), {"mint": 0.35}),
        (pasta("Pasta", "1 tsp dried basil"), {"mint": 0.35}),
    ],
    ids=[
        "too close", "too doubtful", "savoury on sweet", "nothing to see", "made for a diet", "has its like",
        "another cuisine", "a drink", "the title would lie", "a whole bird", "in the title", "dried",
    ],
)  # fmt: skip
def test_what_would_not_suit_is_left_alone(recipe, chances):
    assert adapted(recipe, chances).recipe == recipe


def test_the_photo_does_not_overrule_the_cook():
    stew, chances = starter("beef-stew"), {"lamb": 0.8, "beef": 0.1}
    assert "Lamb" in adapted(stew, chances).recipe.title
    assert adapted(stew, chances, named=["beef"]).recipe == stew


@settings(max_examples=60)
@given(
    st.sampled_from(SMALL_COOKBOOK),
    st.dictionaries(st.sampled_from(EDITABLE), st.floats(0.3, 1), min_size=3, max_size=12),
    st.sampled_from(["tree nuts", "peanuts", "sesame", "shellfish", "milk", "pork"]),
)
def test_no_photo_spoils_a_recipe_or_adds_what_someone_avoids(name, chances, avoided):
    recipe, restrictions = starter(name), [Restriction(avoided, "allergy")]
    after = adapted(recipe, chances, restrictions=restrictions).recipe
    assert check(after) == []
    assert len(list(conflicts(after, restrictions))) <= len(list(conflicts(recipe, restrictions)))


def test_an_allergen_that_is_seen_is_not_added():
    assert (
        adapted(CRUMBLE, {"pistachio": 0.9}, restrictions=[Restriction("tree nuts", "allergy")]).recipe
        == CRUMBLE
    )


def test_the_model_settles_only_doubtful_foods_and_only_when_it_is_clear():
    chances = {"radish": 0.35, "avocado": 0.5, "lemon": 0.4, "feta": 0.9, "chive": 0.5, "olive": 0.1}
    names = foods_to_ask(EGGS, chances)
    assert names == ["avocado", "lemon", "radish"]
    answers = iter([0.1, 0.5, 0.9])
    settled = look_at(ScriptedModel(yes=lambda question: next(answers)), draw_pizza(), names, chances)
    assert settled == chances | {"avocado": 0, "radish": matching.LEAST_ADDED}


def test_each_food_in_the_data_is_one_that_the_recogniser_names():
    groups = [*load_toml(matching.__file__, "look_alikes.toml")["families"].values()]
    groups += [way["foods"] for way in load_toml(matching.__file__, "mixed_in.toml")["ways"]]
    lines = [pair for group in groups for pair in group.items()]
    lines += [(name, row["line"]) for name, row in load_toml(matching.__file__, "toppings.toml").items()]
    assert [(name, line) for name, line in lines if everyday(Ingredient(line).food).name != name] == []
