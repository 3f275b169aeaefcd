import pytest

from tools.base.errors import BadInput
from tools.recipe.markdown import read_details
from tools.recipe.recipe import Recipe
from tools.recipe.timing import Times

LINES = ["2 eggs", "100 ml milk"]
STEPS = ["Beat the eggs with the milk.", "Fry until set."]
BULLETS, NUMBERED = "- 2 eggs\n- 100 ml milk", "1. Beat the eggs with the milk.\n2. Fry until set."
BARE_LINES, BARE_STEPS = "\n".join(LINES), "\n".join(STEPS)


def read(intro="", ingredients=BULLETS, steps=NUMBERED):
    return Recipe.from_text(f"# Omelet\n\n{intro}\n\n## Ingredients\n\n{ingredients}\n\n## Steps\n\n{steps}")


def texts(lines):
    return [str(line) for line in lines]


@pytest.mark.parametrize(
    "text",
    [
        f"# Omelet\r\n## Ingredients\r\n{BULLETS}\r\n## Method\r\n{NUMBERED}",
        f"Omelet\n======\n\nIngredients\n-----------\n{BULLETS}\n\nDirections\n---\n{NUMBERED}",
        f"Omelet\n\n# Ingredients\n{BULLETS}\n# Steps\n{NUMBERED}",
        f"## Omelet\n**Ingredients:**\n{BULLETS}\n**Instructions**\n{NUMBERED}",
        f"---\nTitle: Omelet\n---\n# Omelet\n## Ingredients\n{BULLETS}\n## Steps\n{NUMBERED}",
        f"Omelet\nINGREDIENTS\n{BARE_LINES}\nMETHOD\n{BARE_STEPS}",
        f"Omelet\n\n{BULLETS}\n\n{NUMBERED}",
        f"Omelet\n{BARE_LINES}\n{BARE_STEPS}",
        f"Omelet\nIngredients: 2 eggs, 100 ml milk\nMethod: {BARE_STEPS}",
        f"# Omelet\n\n---\n\n- *2* eggs\n- *100 ml* milk\n\n---\n\n{NUMBERED}",
        f"# Omelet\nIngredients:\n{BULLETS}\n\n- {STEPS[0]}\n- {STEPS[1]}",
        f"# Omelet\n## Ingredients\n• 2 eggs\n- [ ] 100 ml [milk](milk.md)\n## Steps\n{NUMBERED}",
        f"# Omelet\n## Ingredients\n{BULLETS}\n## Steps\n### Step 1\n{STEPS[0]}\n### Step 2\n{STEPS[1]}",
        f"# Omelet\n## Ingredients\n{BULLETS}\n## Steps\n1) Beat the eggs\nwith the milk.\n2) Fry until set.",
    ],
)
def test_ways_to_type_one_recipe(text):
    assert Recipe.from_text(text) == Recipe.from_lines("Omelet", LINES, STEPS)


@pytest.mark.parametrize(
    "table",
    [
        "| Amount | Ingredient |\n|---|---|\n| 2 | eggs |\n| 100 ml | milk |",
        "Ingredient | Qty | Unit\n:-- | --: | --\n| eggs | 2 | |\n| milk | 100 | ml |",
        "Amount | Ingredient\n--- | ---\n2 | eggs\n100 ml | milk",
    ],
)
def test_tables(table):
    assert texts(read(ingredients=table).ingredients) == LINES


def test_nested_ingredients():
    recipe = read(ingredients="- Batter\n  - 2 eggs\n  - 100 ml milk\n- 10 g butter\n  - cold is best")
    assert [(item.section, item.text) for item in recipe.ingredients] == [
        ("Batter", "2 eggs"),
        ("Batter", "100 ml milk"),
        ("", "10 g butter (cold is best)"),
    ]


def test_headings_and_lists_among_the_steps():
    recipe = read(steps="### Batter\n1. Beat.\n   - Use a fork.\n2. Frying:\n   1. Heat a pan.\n   2. Pour.")
    assert texts(recipe.steps) == ["Batter: Beat. Use a fork.", "Frying: Heat a pan.", "Pour."]


def test_a_second_list_of_ingredients():
    recipe = read(steps="1. Fry.\n\n## Sauce\n\n### Ingredients\n- 1 tomato\n\n### Steps\n1. Simmer.")
    assert recipe.ingredients[-1].section == "Sauce"
    assert texts(recipe.ingredients) == [*LINES, "1 tomato"]
    assert texts(recipe.steps) == ["Fry.", "Simmer."]


def test_a_section_may_hold_the_name_of_a_part():
    assert read(ingredients=f"### For the preparation\n{BULLETS}").sections()[0][0] == "For the preparation"


def test_a_step_that_looks_like_a_detail_stays_a_step():
    recipe = read(steps="Beat the eggs.\n\nCook 5 minutes.\n\nServes 2")
    assert (texts(recipe.steps), recipe.servings) == (["Beat the eggs.", "Cook 5 minutes."], 2)


def test_what_follows_the_steps_is_kept_as_notes():
    recipe = read(steps=f"{NUMBERED}\n\nTip: use a small pan.\n\n## Served with\n- toast")
    assert texts(recipe.steps) == STEPS
    assert set(recipe.notes) == {"Tip: use a small pan.", "Served with:", "toast"}


@pytest.mark.parametrize(
    ("line", "makes"),
    [
        ("Servings:5", "Serves 5"),
        ("- 🍽️ **Servings:** 4-6", "Serves 4-6"),
        ("4 portions", "Serves 4"),
        ("Servings: 4.0", "Serves 4"),
        ("Yield: 24 cookies", "Makes 24 cookies"),
        ("Servings: makes 4 pretzels", "Makes 4 pretzels"),
        ("Prep: 5 min · Serves 2", "Serves 2"),
    ],
)
def test_yields(line, makes):
    assert str(read(line).makes) == makes


def test_a_detail_that_a_field_cannot_hold_is_kept_as_a_note():
    recipe = read("- Prep time: 15 min + 1 hour rising\n- Cook time: 25-30 min\n- Servings: depends")
    assert (recipe.times, recipe.makes) == (Times(prep=75, cook=30), None)
    assert recipe.notes == ("Prep time: 15 min + 1 hour rising", "Cook time: 25-30 min", "Servings: depends")


def test_keys_of_other_programs():
    details = read_details({"recipeYield": ["4", "4 servings"], "prepTime": "PT1H30M", "cook_time": 20.0})
    assert (str(details["makes"]), details["times"], details["notes"]) == ("Serves 4", Times(90, 20), ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no ingredients"),
        (f"# Omelet\n## Ingredients\n{BULLETS}", "no steps"),
        ("---\ntitle: [\n---\n", "not valid YAML"),
        (f"# A\n## Ingredients\n{BULLETS}\n## Steps\n{NUMBERED}\n" * 2, "second recipe"),
        (f"# A\n## Ingredients\n{BULLETS}\n## Steps\n{NUMBERED}\n## Notes\n- Hot.\n" * 2, "second recipe"),
        ("x" * 200_001, "at most 200,000"),
    ],
    ids=range(6),
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        Recipe.from_text(text)


def test_remarks_around_the_lists_are_notes_unless_they_name_a_food_or_give_an_order():
    remark = "These amounts are for one hungry person, or for two who have\nalready eaten the eggs."
    recipe = read(
        ingredients=f"{remark}\n\nBatter\n{BULLETS}",
        steps=f"{NUMBERED}\n\nFold it.\n\nPeanuts are good on top.\n\nFirst published in 1901.",
    )
    assert (texts(recipe.ingredients), recipe.ingredients[0].section) == (LINES, "Batter")
    assert texts(recipe.steps) == [*STEPS, "Fold it.", "Peanuts are good on top."]
    assert recipe.notes == (remark.replace("\n", " "), "First published in 1901.")


@pytest.mark.parametrize("bullet", "-*+•‣▢–")
@pytest.mark.parametrize("headings", [("What you need", "What to do"), ("Ingrédients", "Étapes")])
def test_other_bullets_and_heading_words(bullet, headings):
    text = f"\ufeffOmelet\n{headings[0]}\n{BULLETS.replace('-', bullet)}\n{headings[1]}:\n{NUMBERED}"
    assert Recipe.from_text(text.replace("\n", "\r\n")) == Recipe.from_lines("Omelet", LINES, STEPS)


def test_decimal_commas_and_semicolons():
    point, comma = (read(f"Tags: a{s} b\n\nCook: 1{d}5 h", f"- 1{d}5 kg flour") for s, d in (",.", ";,"))
    assert (point.tags, point.times, point.ingredients[0].grams) == (("a", "b"), Times(cook=90), 1500)
    assert (comma.tags, comma.times, comma.ingredients[0].grams) == (("a", "b"), Times(cook=90), 1500)


def test_recipemd_needs_no_instructions():
    recipe = Recipe.from_text(
        "# Rub\n\n*dry, hot*\n\n**1,5 cups**\n\n---\n\n## Base\n1. *1 cup* [salt](salt.md)"
    )
    assert (recipe.sections()[0][0], texts(recipe.ingredients), recipe.steps) == ("Base", ["1 cup salt"], ())
    assert (recipe.tags, str(recipe.makes)) == (("dry", "hot"), "Makes 1,5 cups")
    assert Recipe.from_text(recipe.to_text()) == recipe


def test_lists_in_the_front_matter():
    text = f"---\ntitle: Omelet\ningredients:\n{BULLETS}\ndirections:\n- {STEPS[0]}\n- {STEPS[1]}\n---\n"
    assert Recipe.from_text(text) == Recipe.from_lines("Omelet", LINES, STEPS)
