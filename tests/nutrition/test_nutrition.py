import gzip
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.nutrition import nutrition, nutrition_reply
from tools.nutrition.extract_usda import extract
from tools.nutrition.nutrients import per_100_grams
from tools.recipe.foods import food_named, food_table
from tools.recipe.recipe import Recipe
from tools.recipe.yields import Yield

STARTER = Path(__file__).parents[2] / "tools/cookbook/starter"


def recipe(*lines, makes="Serves 4", steps=("Mix.",), title="Test"):
    return Recipe.from_lines(title, lines, steps, makes=Yield.read(makes))


# SR28, in 100 g: sugar 387 kcal; unsalted butter 717 kcal; flour 364 kcal and 10.33 g of protein.
CAKE = recipe(
    "200 g all-purpose flour", "100 g unsalted butter", "For the glaze:", "100 g sugar", title="Plain Cake"
)


def test_a_serving_is_its_share_of_the_usda_figures():
    found = nutrition(CAKE)
    assert found.kcal == pytest.approx((728 + 717 + 387) / 4)
    assert [line.share for line in found.lines] == pytest.approx([728 / 1832, 717 / 1832, 387 / 1832])
    assert str(found).startswith("About 458 kcal per serving (1 of 4).")
    assert json.loads(json.dumps(found.to_dict()))["kcal"] == 458


@pytest.mark.parametrize("makes", ["", "Makes 500 ml"])
def test_without_servings_it_is_for_the_whole_recipe(makes):
    found = nutrition(recipe("100 g sugar", makes=makes))
    assert (found.kcal, found.servings) == (387, None)
    assert "whole recipe" in str(found)


def test_lines_that_cannot_be_counted_are_named():
    found = nutrition(recipe("100 g sugar", "50 g zorblax", "salt, to taste", "water", "4 skewers"))
    assert [(each.line, each.reason) for each in found.uncounted] == [
        ("50 g zorblax", "not in the food table"),
        ("salt, to taste", "no amount"),
    ]
    assert "kcal" not in str(nutrition(recipe("50 g zorblax")))


def test_an_unmeasured_nutrient_is_not_passed_off_as_none():
    food = next(
        each
        for each in food_table().values()
        if each.group == "grain" and {"kcal", "sugar"} & set(per_100_grams(each)) == {"kcal"}
    )
    assert f"sugar in {food.name}" in str(nutrition(recipe(f"100 g {food.name}")))


@pytest.mark.parametrize(
    ("lines", "step", "grams"),
    [
        (["1 l sunflower oil, for deep-frying", "500 g potatoes"], "Fry the potatoes.", 40),
        (["1 l sunflower oil", "500 g potatoes"], "Heat the oil to 180°C and fry the potatoes.", 40),
        (["Oil, for deep-frying", "500 g potatoes"], "Fry the potatoes.", 40),
        (["240 g sunflower oil", "500 g flour"], "Mix and bake at 180°C.", 240),
        (["1 kg mussels"], "Steam.", 250),
        (["1 kg bone-in chicken thighs"], "Roast.", 680),
        (["1 kg boneless chicken thighs"], "Roast.", 1000),
        (["1 (400 g) can chickpeas, drained"], "Mix.", 240),
        (["30 g ginger, sliced"], "Simmer the ginger, then discard the ginger.", 0),
        (["100 g salt", "1 cabbage"], "Rub the salt into the cabbage, wait and rinse.", 15),
    ],
)
def test_only_what_is_eaten_counts(lines, step, grams):
    found = nutrition(recipe(*lines, makes="", steps=[step]))
    assert found.lines[0].grams == pytest.approx(grams)
    assert bool(found.assumptions) != lines[0].startswith(("240", "1 kg boneless"))


@pytest.mark.parametrize(
    ("question", "start"),
    [
        ("calories?", "About 458 kcal per serving"),
        ("per slice without the icing", "About 361 kcal per serving (1 of 4), without the glaze."),
        ("what if I leave the butter out", "About 279 kcal"),
        ("how much protein in the whole thing", "About 22 g protein for the whole recipe"),
        ("calories in two slices", "About 916 kcal for 2 of 4 portions"),
        ("and cut into 8?", "About 229 kcal for 1 of 8 portions"),
        ("calories in half of it", "About 916 kcal"),
        ("per 100g", "About 458 kcal per 100 g"),
        ("calories in the glaze", "About 97 kcal per serving (1 of 4), from sugar alone"),
        ("calories in the cake", "About 458 kcal"),
        ("how much iron", "About 2.3 mg iron"),
    ],
)
def test_replies(question, start):
    assert nutrition_reply(CAKE, question).startswith(start)


def test_a_reply_says_what_it_could_not_leave_out():
    assert "no “sprinkles”" in nutrition_reply(CAKE, "calories without sprinkles")


def test_a_serving_is_not_taken_for_one_piece():
    pancakes = recipe("200 g all-purpose flour", title="Pancakes")
    assert "does not say how many it makes" in nutrition_reply(pancakes, "calories in 3 pancakes")
    tacos = recipe("12 corn tortillas", title="Bean Tacos")
    assert "for 2 of 12 portions" in nutrition_reply(tacos, "calories in 2 tacos")


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.sampled_from(sorted(STARTER.rglob("*.md"))), st.sampled_from([0.25, 0.5, 2, 7]))
def test_scaling_leaves_a_serving_as_it_was(path, factor):
    dish = Recipe.from_text(path.read_text("utf-8"))
    before, after = nutrition(dish), nutrition(dish.scaled(factor))
    assert after.kcal == pytest.approx(before.kcal * (1 if before.servings else factor))
    assert before.saturated_fat <= before.fat + 0.01


def test_every_usda_number_in_the_food_table_has_figures():
    assert [food.name for food in food_table().values() if food.usda and not per_100_grams(food)] == []


def test_extraction_keeps_unmeasured_cells_empty(tmp_path):
    number, cells = food_named("sugar").usda, ["1"] * 51
    cells[7] = ""
    with gzip.open(tmp_path / "ABBREV.txt.gz", "wt") as source:
        source.write(f"~{number}~^~SUGAR~^{'^'.join(cells)}\n~99999~^~OTHER~^{'^'.join(cells)}\n")
    missing = extract(tmp_path, tmp_path / "out.csv")
    header, row = (line.split(",") for line in (tmp_path / "out.csv").read_text().splitlines())
    assert [key for key, cell in zip(header, row, strict=True) if not cell] == ["sugar"]
    assert food_named("butter").usda in missing
