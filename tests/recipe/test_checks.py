import random
from dataclasses import replace

import pytest

from tools.cookbook.starter_shelf import starter_texts
from tools.recipe.checks import check, new_faults
from tools.recipe.editing import apply_edits
from tools.recipe.ingredient import Ingredient
from tools.recipe.links import is_staple
from tools.recipe.recipe import Recipe
from tools.recipe.repair import drop_unused_foods, list_missing_foods, spell_out_names
from tools.recipe.restrictions import Restriction
from tools.recipe.yields import Yield


def dish(ingredients, *steps, title="Supper"):
    return Recipe.from_lines(title, ingredients.split("; "), steps, makes=Yield.read("Serves 4"))


def kinds(recipe, *restrictions):
    return [fault.kind for fault in check(recipe, restrictions)]


@pytest.mark.parametrize(
    ("kind", "recipe"),
    [
        ("empty", dish("1 onion")),
        ("unlisted", dish("1 onion", "Fry the onion in butter.")),
        ("unused", dish("1 onion; 1 carrot", "Fry the onion.")),
        ("amount", dish("1 kg potatoes; 4 tbsp salt", "Roast the potatoes with the salt.")),
        ("amount", dish("1 kg potatoes; 3 tbsp nutmeg", "Roast the potatoes with the nutmeg.")),
        ("amount", dish("0 g rice", "Boil the rice.")),
        ("loop", dish("1 onion", "Fry the onion well.", "Stir.", "Fry the onion well.")),
        ("loop", dish("1 onion", "Fry the onion" + " and stir it" * 5 + ".")),
        ("undercooked", dish("4 chicken thighs", "Slice the chicken and serve.")),
        ("undercooked", dish("4 chicken thighs", "Rub the chicken. Heat the oil.")),
        ("undercooked", dish("4 chicken thighs", "Roast the chicken to 55°C.")),
        ("undercooked", dish("4 chicken thighs", "Fry the chicken for 1 minute.")),
        ("undercooked", dish("4 chicken thighs", "Slice the chicken.", title="Chicken Tartare")),
        ("undercooked", dish("2 apples", "Heat the oven to 180°C.", "Put the apples on a baking sheet.")),
        ("temperature", dish("2 apples", "Bake the apples at 425°C.")),
    ],
)
def test_faults(kind, recipe):
    assert kinds(recipe) == [kind]


@pytest.mark.parametrize(
    "recipe",
    [
        dish("400 g pasta; 3 tbsp salt", "Bring a pot of water to a boil with the salt. Add the pasta."),
        dish("1 kg potatoes; 2 l oil, for deep-frying", "Fry the potatoes in the oil."),
        dish("300 g beef tenderloin", "Chop the beef.", title="Beef Tartare"),
        dish("1 roast chicken, shredded", "Pile up the chicken."),
        dish("1 onion; parsley, to serve; flour, for rolling", "Fry the onion."),
        dish("1 onion; *Available at Asian markets.", "Fry the onion."),
        dish("1 kg short ribs", "Brown ribs well.", "Serve the short ribs."),
        dish("2 apples", "Preheat oven to 350°F.", "Bake an apple.", "Preheat oven to 350°F.", "Bake more."),
    ],
)
def test_no_false_alarm(recipe):
    assert check(recipe) == []


def test_a_restriction_covers_foods_that_only_a_step_names():
    recipe = dish("1 onion", "Fry the onion in butter.")
    assert kinds(recipe, Restriction("vegan")) == ["unlisted", "restriction"]


def test_an_edit_answers_only_for_its_own_faults():
    before = dish("1 onion; 1 carrot", "Fry the onion.")
    after = dish("1 onion; 1 carrot; 1 leek", "Fry the onion.")
    assert [str(fault) for fault in new_faults(before, after)] == ["No step uses the leek."]


@pytest.mark.parametrize(
    ("step", "line"),
    [
        ("Add 2 tablespoons butter.", "2 tablespoons butter"),
        ("Add 2 cloves garlic.", "2 cloves garlic"),
        ("Butter the dish.", "butter, as needed"),
        ("Serve with rice.", "rice, to serve"),
        ("Fold in pecans if desired.", "pecans, optional"),
        ("Stir in the cream and serve.", "cream (amount not given)"),
    ],
)
def test_repair_lists_a_food_and_invents_no_amount(step, line):
    recipe = dish("1 onion", "Fry the onion.", step)
    mended = apply_edits(recipe, list_missing_foods(recipe))
    assert [str(item) for item in mended.ingredients] == ["1 onion", line]
    assert mended.steps == recipe.steps
    assert check(mended) == []


def test_repair_drops_an_unused_line():
    recipe = dish("1 onion; 1 carrot", "Fry the onion.")
    assert apply_edits(recipe, drop_unused_foods(recipe)) == dish("1 onion", "Fry the onion.")


def drop_a_line(recipe, chance):
    lines = [item for item in recipe.ingredients if not is_staple(item.food)]
    food = chance.choice(lines).food
    return replace(recipe, ingredients=tuple(item for item in recipe.ingredients if item.food is not food))


def repeat_a_step(recipe, chance):
    return replace(recipe, steps=(*recipe.steps, chance.choice(recipe.steps)))


def add_a_line(recipe, chance):
    line = chance.choice(["100 g blue cheese", "2 tbsp pistachios", "1 quince"])
    return replace(recipe, ingredients=(*recipe.ingredients, Ingredient(line)))


@pytest.mark.parametrize(("damage", "least"), [(drop_a_line, 85), (repeat_a_step, 100), (add_a_line, 85)])
def test_damage_to_starter_recipes_is_caught(damage, least):
    chance = random.Random(0)
    recipes = map(Recipe.from_text, chance.sample(starter_texts(), 100))
    assert sum(bool(check(damage(recipe, chance))) for recipe in recipes) >= least


def test_a_loose_name_for_a_distinct_food_is_spelled_out():
    lines = ["100 g light brown sugar", "200 ml coconut milk", "2 tbsp olive oil", "2 green onions"]
    recipe = Recipe.from_lines(
        "Sauce", lines, ["Heat the oil, sugar and milk.", "Onions go in with the coconut milk."]
    )
    assert list(map(str, apply_edits(recipe, spell_out_names(recipe)).steps)) == [
        "Heat the oil, brown sugar and coconut milk.",
        "Green onions go in with the coconut milk.",
    ]


def test_plain_sugar_does_not_stand_for_powdered_sugar():
    recipe = Recipe.from_lines(
        "Cake", ["100 g sugar", "2 eggs"], ["Bake the sugar and eggs.", "Dust with powdered sugar."]
    )
    assert [(fault.kind, fault.subject) for fault in check(recipe)] == [("unlisted", "powdered sugar")]
