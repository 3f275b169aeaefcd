import re
from collections import Counter
from pathlib import Path

import pytest

from tools.base.data import data_path, load_toml
from tools.recipe import foods
from tools.recipe.foods import TAGS, find_foods, food_named, food_table, name_key, read_rows
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe

GROUPS = {
    "meat",
    "poultry",
    "fish",
    "shellfish",
    "egg",
    "dairy",
    "cheese",
    "vegetable",
    "fruit",
    "herb",
    "spice",
}
GROUPS |= {
    "mushroom",
    "legume",
    "nut",
    "seed",
    "grain",
    "flour",
    "pasta",
    "bread",
    "baking",
    "sweetener",
    "sweet",
}
GROUPS |= {"fat", "vinegar", "sauce", "stock", "drink", "alcohol", "prepared", "other"}
FOODS = list(read_rows())
LABELS = load_toml(foods.__file__, "labels.toml")


def failing(rule):
    return [food.name for food in FOODS if not rule(food)]


def test_rows_keep_to_the_vocabulary():
    assert len(FOODS) >= 1500
    assert failing(lambda food: food.group in GROUPS) == []
    assert failing(lambda food: food.contains | food.may_contain <= TAGS) == []
    assert failing(lambda food: food.traits <= {"raw", "vague", "hot", "liquid"}) == []
    assert failing(lambda food: re.fullmatch(r"(\d{5})?", food.usda)) == []
    assert failing(lambda food: food.grams_per_cup is None or 2 <= food.grams_per_cup <= 400) == []
    assert failing(lambda food: food.grams_each is None or food.grams_each > 0) == []


def test_tags_agree_with_each_other():
    assert failing(lambda food: not food.contains & food.may_contain) == []
    assert failing(lambda food: "pork" not in food.contains or "meat" in food.contains) == []
    assert (
        failing(lambda food: "pork" not in food.may_contain or "meat" in food.contains | food.may_contain)
        == []
    )
    assert failing(lambda food: food.group != "fish" or "fish" in food.contains | food.may_contain) == []
    assert failing(lambda food: food.group != "poultry" or "meat" in food.contains) == []


def test_a_name_belongs_to_one_food():
    assert len(food_table()) == len(FOODS)
    owners = Counter(key for food in FOODS for key in {name_key(name) for name in (food.name, *food.aliases)})
    assert [key for key, count in owners.items() if count > 1] == []


def test_every_name_finds_its_own_food():
    assert [
        name for food in FOODS for name in (food.name, *food.aliases) if food_named(name).name != food.name
    ] == []


def test_kinds_lead_to_a_root():
    for food in FOODS:
        seen = [food.name]
        while parent := food_table()[seen[-1]].kind_of:
            assert parent in food_table() and parent not in seen, seen
            seen.append(parent)


def test_labels_name_real_tags_foods_and_groups():
    for table in ("free_of", "replaced_by", "doubts"):
        assert {tag for tags in LABELS[table].values() for tag in tags} <= TAGS
    assert {*LABELS["implied"].values(), *LABELS["last_words"].values()} <= set(food_table())
    assert {group for groups in LABELS["shape_of"].values() for group in groups} <= GROUPS


@pytest.mark.parametrize("name", ["descriptors.txt", "note_words.txt"])
def test_word_lists_are_sorted_and_hide_no_allergen(name):
    words = data_path(foods.__file__, name).read_text("utf-8").splitlines()
    assert words == sorted(set(words))
    assert [word for word in words if (food := food_named(word)) and food.contains] == []


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Fold the crème fraîche into the EGGS.", ["creme fraiche", "egg"]),
        ("butter lettuce and cocoa butter", ["butter lettuce", "cocoa butter"]),
        ("peanut, butter", ["peanut", "butter"]),
        ("Emmentaler cheese", ["swiss cheese"]),
        ("mantequila", []),
    ],
)
def test_the_longest_exact_name_is_found(text, names):
    assert [mention.food.name for mention in find_foods(text)] == names


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("2 cloves garlic", ["garlic"]),
        ("garlic, 3 cloves", ["garlic"]),
        ("4 whole cloves", ["clove"]),
        ("3 peppers", ["bell pepper"]),
        ("salt, pepper and cumin", ["salt", "black pepper", "cumin"]),
        ("1 can tuna in olive oil", ["tuna"]),
        ("1 can tomato sauce", ["tomato sauce"]),
        ("1 l chicken or vegetable stock", ["chicken stock", "vegetable stock"]),
        ("juice of 1 lemon", ["lemon"]),
        ("For the chicken: 2 tbsp olive oil", ["olive oil"]),
    ],
)
def test_what_a_line_says_to_buy(line, names):
    assert [food.name for food in Ingredient(line).foods] == names
    assert Ingredient(line).known


@pytest.mark.parametrize(
    "line",
    [
        "2 tbsp xyzzy",
        "2 tbsp xyzzy sauce",
        "rice, furikakke",
        "oil and mantequila",
        "1 cup rice (with furikakke)",
        "1 cup rice, rinsed, plus 1 tsp furikakke",
        "oil for frying and mantequila",
        "raisins, soaked in zzyrakia",
        "seasoning, such as furikakke",
        "2 rebanadas de pan",
        "rice 花生酱",
        "масло and salt",
        "1 cup apple crisp",
        "1 packet onion mix",
        "1 cup chopped",
    ],
)
def test_an_unknown_food_stays_unknown_beside_known_words(line):
    assert not Ingredient(line).known


def test_every_starter_recipe_resolves():
    paths = sorted((Path(foods.__file__).parents[1] / "cookbook" / "starter").rglob("*.md"))
    items = [item for path in paths for item in Recipe.from_text(path.read_text("utf-8")).ingredients]
    assert items
    assert [item.text for item in items if not item.known] == []
