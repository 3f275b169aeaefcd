"""Captions, the lines that state a step, and the slips of automatic transcripts."""

import pytest

from tests.video.hearing import listed, recipe_of, steps
from tools.video.captions import captions_of
from tools.video.lines import Line
from tools.video.steps import Narration


@pytest.mark.parametrize(
    ("written", "captions"),
    [
        (["Gently simmer the lentils over low heat for 20 minutes until soft."], ["Simmer the lentils."]),
        (["Add 2 cups flour and salt.", "Whisk."], ["Add the flour and salt to the bowl.", "Whisk."]),
        (["Fry the bacon.", "Drain."], ["Fry the bacon.", "Drain the bacon."]),
        (["Turn the heat up. Add the leeks to the pan and stir."], ["Add the leeks to the pan and stir."]),
        (["Add the sugar."], ["Add the sugar."]),
        (["Do not overmix."], ["Do not overmix."]),
        (["Have the mint ready."], ["Have the mint ready."]),
        ([], []),
    ],
)
def test_a_caption_is_the_heart_of_its_step(written, captions):
    assert captions_of(written) == captions


def test_a_garbled_step_is_found_and_talk_is_not():
    said = [
        "Hello again, I love a good stew.",
        "First chop two onions.",
        "Now we're going to sweet hurt the celery in the pot for five minutes.",
        "Some people would stir it.",
        "Now simmer it for an hour.",
    ]
    lines = [Line(index * 15, index * 15 + 3, text) for index, text in enumerate(said)]
    assert Narration.of(lines).step_lines == {1, 2, 4}


def test_a_food_in_a_garbled_step_is_not_lost():
    recipe = recipe_of(
        "Chop two onions.", "Now we're going to sweet hurt the leeks in the pot for a minute.", "Simmer it."
    )
    assert listed(recipe) == ["2 onions", "leeks"] and recipe.ingredients[1].optional


@pytest.mark.parametrize(
    ("said", "lines"),
    [
        (
            "Add a teaspoon each of ground, cumin and paprika.",
            ["1 teaspoon ground cumin", "1 teaspoon paprika"],
        ),
        ("Add two minced cloves of garlic.", ["2 cloves minced garlic"]),
        ("Add one tablespoon off olive, oil.", ["1 tablespoon olive oil"]),
        ("Add the rice. These are fresh half a red onion.", ["rice", "½ red onion"]),
        ("Add the rice. Don't use dried basil.", ["rice"]),
        ("Add salt, garlic, cloves and rice.", ["salt", "garlic", "cloves", "rice"]),
    ],
)
def test_slips_lose_no_food_and_bring_none(said, lines):
    assert listed(recipe_of(said)) == lines


@pytest.mark.parametrize(
    ("said", "step"),
    [
        ("Add honey or sugar, vinegar and ginger.", "Add honey or sugar, vinegar and ginger."),
        ("Serve it over rice or noodles.", "Serve over rice or noodles."),
        ("Dice the cabbage, turn it ninety degrees.", "Dice the cabbage."),
        ("Fry the tofu until it gets nice and crisp.", "Fry the tofu until it gets crisp."),
        ("Drain the peas from ten minutes ago.", "Drain the peas."),
        ("Add the eggs. Whisk.", "Add the eggs and whisk."),
        ("They're taking tortillas and cut them into strips.", "Cut tortillas into strips."),
    ],
)
def test_steps_read_as_meant(said, step):
    assert steps(recipe_of(said)) == [step]
