import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant import Recipe
from tests.support import SMALL_COOKBOOK, starter_file
from tools.base.errors import Unclear
from tools.illustrate.prompting import scene_prompts, step_texts, without_amounts
from tools.illustrate.requests import is_own_photo, wanted_in

DUMPLINGS = """# Potato Dumplings

## Ingredients

- 500 g potatoes
- 1 onion
- 1 tsp salt
- 2 tbsp olive oil
- 100 g spinach
- 50 g feta

## Steps

1. Heat the oven to 200°C (400°F).
2. Slice the potatoes.
3. Fry the onion in the oil in a 28 cm skillet for 5 minutes, until golden and fragrant.
4. Add the potatoes, spinach and salt and fry for 10 minutes.
5. Scatter with the feta.
"""


def subjects(text):
    return [prompt.split(", overhead")[0] for prompt in scene_prompts(Recipe.from_text(text))]


def test_a_prompt_says_what_is_in_the_pan():
    assert subjects(DUMPLINGS) == [
        "heat the oven",
        "sliced potatoes on a cutting board",
        "fried onion in a skillet, golden",
        "fried onion, potatoes and spinach in a skillet",
        "fried potato dumplings with onion, potatoes, spinach and feta in a skillet",
    ]


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("feta", "cheddar", [5]),
        ("spinach", "kale", [4, 5]),
        ("and fry for", "and boil for", [4, 5]),
        ("Potato Dumplings", "Potato Hash", [5]),
        ("1 tsp salt", "2 tsp salt", []),
        ("10 minutes", "12 minutes", []),
    ],
)
def test_an_edit_changes_only_the_prompts_that_show_it(old, new, changed):
    pairs = zip(subjects(DUMPLINGS), subjects(DUMPLINGS.replace(old, new)), strict=True)
    assert [step for step, (before, after) in enumerate(pairs, 1) if before != after] == changed


def test_flour_and_milk_are_a_dough_or_a_batter():
    text = "# Buns\n\n## Ingredients\n\n- 300 g flour\n- {} ml milk\n\n## Steps\n\n1. Mix the flour and milk.\n2. Bake."
    assert [subjects(text.format(milk))[0] for milk in (200, 600)] == ["dough in a bowl", "batter in a bowl"]


@settings(max_examples=20)
@given(st.sampled_from(SMALL_COOKBOOK), st.sampled_from([0.5, 1.5, 2, 3]))
def test_scaling_changes_no_prompt(name, factor):
    recipe = Recipe.from_text(starter_file(name).read_text("utf-8"))
    assert scene_prompts(recipe.scaled(factor)) == scene_prompts(recipe)
    assert step_texts(recipe.scaled(factor)) == step_texts(recipe)


@pytest.mark.parametrize(
    ("text", "bare"),
    [
        ("Beat 100 g of the butter with ½ cup sugar.", "Beat the butter with sugar."),
        ("Bake at 180°C (350°F) for 10–12 minutes, until golden.", "Bake, until golden."),
        ("Press into a 23 × 33 cm pan.", "Press into a pan."),
    ],
)
def test_amounts_are_left_out(text, bare):
    assert without_amounts(text) == bare


@pytest.mark.parametrize(
    ("message", "steps", "again"),
    [
        ("show me the steps", (), False),
        ("what should step 3 look like", (3,), False),
        ("make pictures for steps 2 to 4", (2, 3, 4), False),
        ("draw the first and last steps", (1, 5), False),
        ("draw the finished dish", (5,), False),
        ("each step and the finished dish", (), False),
        ("another picture of step two", (2,), True),
        ("redo the images, they look odd", (), True),
        ("we changed the recipe, so redo the pictures", (), False),
    ],
)
def test_requests(message, steps, again):
    wanted = wanted_in(Recipe.from_text(DUMPLINGS), message)
    assert (wanted.steps, wanted.again) == (steps, again)


def test_a_step_that_is_not_there():
    with pytest.raises(Unclear, match="no step 9"):
        wanted_in(Recipe.from_text(DUMPLINGS), "draw step 9")


def test_own_photos_are_told_from_photos_of_other_dishes():
    own = [
        "this is step 2",
        "step 3",
        "here's mine after step two",
        "use this for the last step",
        "My photo of step 1",
    ]
    other = [
        "",
        "what is this?",
        "this is lunch, give me the steps",
        "what are the steps for this",
        "make this step by step",
    ]
    other += ["this is a cake, show it step by step"]
    assert [each for each in own + other if is_own_photo(each)] == own
