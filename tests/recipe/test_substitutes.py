import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import starter_file
from tools.base.data import data_path
from tools.recipe import substitutes
from tools.recipe.foods import food_table
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction
from tools.recipe.substitutes import entries, substitutes_for, why_irreplaceable

ALLERGENS = [
    "milk",
    "egg",
    "gluten",
    "soy",
    "nuts",
    "sesame",
    "fish",
    "shellfish",
    "mustard",
    "celery",
    "sulphites",
]


def first(ingredients, steps, *avoided, title="Dish"):
    """The best substitute for the first line."""
    recipe = Recipe.from_lines(title, ingredients, steps)
    return substitutes_for(recipe, 0, [Restriction(what, "allergy") for what in avoided])[0].lines


@pytest.mark.parametrize(
    ("ingredients", "steps", "expected"),
    [
        (["1 egg", "300 g puff pastry"], ["Brush the pastry with the egg and bake."], ("2 tbsp milk",)),
        (
            ["2 eggs", "500 g ground beef"],
            ["Mix the beef and eggs, shape into balls and fry."],
            ("2 tbsp ground flaxseed, mixed with 6 tbsp water",),
        ),
        (
            ["1 egg", "2 chicken breasts", "80 g breadcrumbs"],
            ["Dip the chicken in the egg, then the breadcrumbs, and fry."],
            ("2 tbsp cornstarch, mixed with 3 tbsp water",),
        ),
        (
            ["3 egg whites", "150 g sugar"],
            ["Whip the egg whites to stiff peaks with the sugar and bake."],
            ("6 tbsp aquafaba",),
        ),
        (["2 eggs", "400 g cooked rice"], ["Scramble the eggs and add the rice."], ("100 g firm tofu",)),
    ],
)
def test_an_egg_is_replaced_by_its_role(ingredients, steps, expected):
    assert first(ingredients, steps, "egg") == expected


def test_butter_that_is_fried_in_becomes_less_oil():
    steps = ["Melt the butter in a pan and fry the onion."]
    assert first(["50 g butter", "1 onion"], steps, "milk") == ("3 tbsp olive oil",)


def test_butter_that_is_creamed_names_the_free_from_block():
    lines = ["200 g unsalted butter, softened", "200 g sugar", "200 g flour"]
    steps = ["Cream the butter and sugar, fold in the flour and bake."]
    assert first(lines, steps, "milk", "soy") == ("200 g soy-free dairy-free butter, softened",)


def test_buttermilk_becomes_two_lines():
    lines, steps = ["2 cups buttermilk", "2 cups flour"], ["Whisk the flour and buttermilk to a batter."]
    assert first(lines, steps) == ("2 cups milk", "2 tbsp lemon juice")
    # Oat milk may hold gluten, so one that cannot is preferred.
    assert first(lines, steps, "milk", "gluten", "soy", "nuts") == ("2 cups rice milk", "2 tbsp lemon juice")


def test_notes_that_no_longer_fit_go():
    lines = ["1 lb large shrimp, peeled and deveined, divided"]
    assert first(lines, ["Fry the shrimp."], "seafood") == (
        "1 lb boneless chicken thighs, cut into bite-size pieces, divided",
    )


def test_a_label_never_makes_meat_vegan():
    recipe = Recipe.from_lines("Hash", ["4 pork sausages"], ["Fry the sausages."])
    offered = [line for each in substitutes_for(recipe, 0, [Restriction("vegan")]) for line in each.lines]
    assert offered[0] == "4 vegan sausages"
    assert not any("chicken" in line for line in offered)


def test_nothing_stands_in_for_the_dish_itself():
    tartare = Recipe.from_lines(
        "Beef Tartare", ["400 g beef tenderloin"], ["Chop the beef and serve it cold."]
    )
    assert substitutes_for(tartare, 0, [Restriction("vegan")]) == []
    assert "is the dish" in why_irreplaceable(tartare, 0)


@given(
    st.sampled_from(["pancakes", "lasagna", "pad-thai", "carrot-cake", "caesar-salad", "chicken-korma"]),
    st.lists(st.sampled_from([*ALLERGENS, "vegan", "halal"]), min_size=1, max_size=6, unique=True),
)
def test_any_mix_of_restrictions_leaves_an_option_that_breaks_none(name, avoided):
    recipe = Recipe.from_text(starter_file(name).read_text("utf-8"))
    restrictions = [Restriction(what, "allergy") for what in avoided]
    for index, item in enumerate(recipe.ingredients):
        if any(each.rules_out(item) for each in restrictions):
            options = substitutes_for(recipe, index, restrictions)
            assert options, str(item)
            offered = [Ingredient(line) for option in options for line in option.lines]
            assert not [str(new) for new in offered for each in restrictions if each.rules_out(new)]


def test_the_table_names_only_known_foods_and_roles():
    kinds = {*food_table(), *(f"any {food.group}" for food in food_table().values())}
    roles = tomllib.loads(data_path(substitutes.__file__, "roles.toml").read_text("utf-8"))
    for entry in entries():
        assert set(entry["foods"]) <= kinds
        options = [*entry.get("options", ()), *entry.get("on_request", ())]
        assert options or entry["refusal"]
        for rule in (entry, *options):
            assert {*rule.get("is", ()), *rule.get("not", ())} <= {*roles["dish"], *roles["food"]}
        parts = [part for option in options for part in option["use"].split(" + ")]
        named = [re.sub(r"^[\d/]+ x ", "", part) for part in parts if part not in ("", "free-from")]
        assert [part for part in named if "$" not in part and not Ingredient(part).known] == []
