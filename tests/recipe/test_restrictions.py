from pathlib import Path

import pytest

from tools.base.data import load_toml
from tools.recipe import made_from, restrictions
from tools.recipe.foods import TAGS, food_table
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, avoidables_in, suits, warnings_for

RULES = load_toml(restrictions.__file__, "diets.toml")
LINES = Path(__file__).with_name("restricted_lines.psv").read_text("utf-8").splitlines()
VERDICTS = [line.split("|") for line in LINES[1:]]


def verdict(restriction, line):
    item = Ingredient(line)
    return "out" if restriction.rules_out(item) else "label" if restriction.may_rule_out(item) else "passes"


def dish(*ingredients, steps=("Mix everything.",)):
    return Recipe.from_lines("Supper", ingredients, steps)


@pytest.mark.parametrize(("what", "reason", "out", "label", "passes"), VERDICTS)
def test_verdicts(what, reason, out, label, passes):
    expected = {
        line: name
        for name, lines in (("out", out), ("label", label), ("passes", passes))
        for line in filter(None, lines.split("; "))
    }
    assert {line: verdict(Restriction(what, reason), line) for line in expected} == expected


def test_every_name_in_the_data_is_in_the_food_table():
    classes = load_toml(made_from.__file__, "made_from.toml")["classes"]
    rules = [*RULES.values(), classes]
    names = {name for rule in rules for key in ("foods", "kinds", "except") for name in rule.get(key, ())}
    names |= {name for food, entry in made_from.entries().items() for name in {food}.union(*entry.values())}
    assert names - food_table().keys() == set()
    assert {tag for rule in rules for tag in rule.get("tags", ())} <= TAGS
    groups = {food.group for food in food_table().values()}
    assert {group for rule in rules for group in rule.get("groups", ())} <= groups


def test_every_name_of_a_rule_is_read_as_that_rule():
    names = {name: what for what, rule in RULES.items() for name in (what, *rule["names"])}
    assert {name: [each.what for each in avoidables_in(name)] for name in names} == {
        name: [what] for name, what in names.items()
    }


@pytest.mark.parametrize("reason", ["allergy", "diet"])
def test_avoiding_a_food_rules_out_that_food(reason):
    missed = [
        name
        for name in food_table()
        if (named := avoidables_in(name))
        and Ingredient(name).food is food_table()[name]
        and not Restriction(named[0].what, reason).rules_out(Ingredient(name))
    ]
    assert missed == []


def test_warnings_name_the_person_the_food_and_the_labels():
    recipe = dish("2 tbsp pesto", "1 cup chicken stock", "1 tsp zorblat")
    assert warnings_for(recipe, [Restriction("garlic", "allergy", "son")]) == [
        "Contains garlic (son): pesto.",
        "Read the label on the chicken stock: some brands contain garlic.",
        "Unchecked, as not in my food table: zorblat.",
    ]


def test_a_related_allergen_is_not_called_the_food_itself():
    assert warnings_for(dish("50 g pecans"), [Restriction("walnut", "allergy")]) == [
        "Contains walnut or a related allergen: pecans."
    ]


def test_a_vegetarian_is_told_of_rennet_and_still_offered_the_dish():
    recipe, vegetarian = dish("200 g spaghetti", "50 g parmesan"), [Restriction("vegetarian")]
    assert warnings_for(recipe, vegetarian) == [
        "Read the label on the parmesan: some brands contain animal rennet."
    ]
    assert suits(recipe, vegetarian)


@pytest.mark.parametrize(
    ("what", "step", "is_suitable"),
    [
        ("sesame", "Finish with tahini.", False),
        ("tomato", "Serve with ketchup.", False),
        ("coconut", "Fry the rice in the coconut oil.", False),
        ("black pepper", "Season with salt and pepper.", False),
        ("milk", "Butter the dish.", False),
        ("gluten", "Serve with bread.", False),
        ("gluten", "Serve with gluten-free crackers.", True),
        ("milk", "Top with dairy-free yogurt.", True),
    ],
)
def test_foods_that_only_a_step_names_count(what, step, is_suitable):
    recipe = dish("1 cup rice", "1 tbsp oil", steps=["Boil the rice.", step])
    assert suits(recipe, [Restriction(what, "allergy")]) is is_suitable


def test_a_step_may_shorten_the_name_of_a_listed_food():
    recipe = dish("50 g vegan butter", "200 g gluten-free pasta", steps=["Toss the pasta in the butter."])
    assert suits(recipe, [Restriction("milk", "allergy"), Restriction("gluten", "allergy")])


def test_an_unknown_ingredient_bars_a_dish_for_an_allergy_but_not_for_a_dislike():
    recipe = dish("1 cup rice", "1 tsp zorblat")
    assert not suits(recipe, [Restriction("egg", "allergy")])
    assert suits(recipe, [Restriction("egg", "dislike")])


def test_an_unknown_allergen_is_said_to_be_checked_by_name_only():
    assert warnings_for(dish("1 cup rice"), [Restriction("quandong", "allergy")]) == [
        'My food table has no "quandong", so I looked for that name only.'
    ]


@pytest.mark.parametrize("what", ["keto", "paleo", "low fodmap", "jain", "halal", "kosher"])
def test_a_partial_check_says_so(what):
    assert warnings_for(dish("1 cucumber"), [Restriction(what)]) == [RULES[what]["caveat"]]


def test_no_warning_calls_a_dish_safe():
    recipe = dish("1 cup rice", "2 eggs", "1 cup stock")
    assert "safe" not in " ".join(warnings_for(recipe, map(Restriction, RULES))).lower()


def test_a_recipe_without_ingredients_is_unchecked():
    recipe, nuts = (
        Recipe.from_lines("Gran's Cake", [], ["Bake as usual."]),
        [Restriction("tree nuts", "allergy")],
    )
    assert not suits(recipe, nuts)
    assert warnings_for(recipe, nuts) == ["Unchecked, as the recipe lists no ingredients."]
    assert suits(recipe, []) and not warnings_for(recipe, [])
