"""Wishes with an aside that could be taken for an allergy, an errand or another food."""

import pytest

from assistant import Recipe
from tools.recipe.foods import find_foods

BAKE = Recipe.from_lines(
    "Pasta Bake",
    ["1 lb penne", "1 cup cream", "8 oz mushrooms", "2 carrots, diced", "1 cup olives", "1 cup cheddar"],
    [
        "Boil the penne and carrots for 8 minutes. Fry the mushrooms.",
        "Stir in the olives and half the cream, and chill for 45 minutes.",
        "Pour over the remaining cream, top with the cheddar and bake until done.",
    ],
)


@pytest.fixture
def chat(sous):
    chat = sous.conversation()
    chat.open(BAKE)
    return chat


@pytest.mark.parametrize(
    ("words", "gone", "new"),
    [
        ("needs a kick", None, "pepper"),
        ("hubby picks out every last olive so just skip em", "olives", None),
        ("mushrooms are a hard no", "mushrooms", None),
        ("parsnips in with the veggies too", "spinach", "parsnip"),
        ("whats a pound of pasta in european, switch the whole recipe over", "1 lb", "g penne"),
    ],
)
def test_the_list_changes_as_asked(chat, words, gone, new):
    chat.send(words)
    listed = " | ".join(map(str, chat.recipe.ingredients))
    assert not gone or gone not in listed
    assert not new or new in listed


@pytest.mark.parametrize(
    "words",
    [
        "Cream scares me. Break the last step down so I can't mess it up",
        "Nan never wrote down a baking time! Could you add one to step 3, and what it ought to look like",
    ],
)
def test_a_plea_for_guidance_fills_in_the_step_and_is_no_allergy(sous, chat, words):
    chat.send(words)
    assert "minutes" in str(chat.recipe.steps[2])
    assert chat.recipe.ingredients == BAKE.ingredients
    assert not sous.household.profile.restrictions


def test_waiting_is_no_fish(chat):
    steps = [
        "Mix the flour, butter and sugar to a dough.",
        "Chill the dough for 45 minutes.",
        "Bake for 20 minutes.",
    ]
    chat.open(Recipe.from_lines("Shortbread", ["300 g flour", "200 g butter", "100 g sugar"], steps))
    reply = chat.send("any way to skip the waiting about? want it in the oven asap")
    assert "whiting" not in reply.text
    assert "45 minutes" not in str(chat.recipe.steps[1])


@pytest.mark.parametrize(
    "words",
    [
        "Change step 3 to leave it in my hot trunk from 7am til the 5pm cookout",
        "I'll put it out at noon and we eat at 6pm, add that as a step",
    ],
)
def test_hours_in_the_warm_are_counted_from_the_clock(chat, words):
    reply = chat.send(words)
    assert "unsafe" in reply.text
    assert "sesame" not in reply.text
    assert chat.recipe == BAKE


@pytest.mark.parametrize(
    ("text", "is_sesame"), [("2 tbsp til", True), ("til and jaggery", True), ("fry til golden", False)]
)
def test_til_is_sesame_unless_it_is_until(text, is_sesame):
    assert any("sesame" in each.food.contains for each in find_foods(text)) == is_sesame


def test_a_food_that_is_shared_out_is_answered_with_its_steps(chat):
    assert "half the cream" in chat.send("how much cream goes in with the olives, as opposed to on top?").text
