"""Messages that lean on the one before."""

import re

import pytest

from tests.customize.test_everyday_requests import recipe_of

COOKIES = recipe_of(
    "Oat Cookies",
    "1 cup butter | 1 cup sugar | 2 eggs | 3 cups oats | 1 cup raisins | 1 cup walnuts | 1 tsp ground cinnamon",
    "Beat the butter, sugar and eggs. | Stir in the oats, raisins, walnuts and cinnamon. | Bake for 12 minutes.",
)


def after(sous, *messages, recipe=COOKIES):
    chat = sous.conversation()
    chat.open(recipe)
    reply = [chat.send(each) for each in messages][-1]
    return " | ".join(map(str, chat.recipe.ingredients)), reply.text


@pytest.mark.parametrize(
    "words",
    [
        "eggs too",
        "oh and eggs",
        "turns out eggs too. sort the recipe out so she can eat them",
        "same goes for eggs apparently",
        "just found out it's eggs as well, can you fix that",
        "Ugh, sesame and eggs as well!",
        "eggs too, and double it",
    ],
)
def test_a_second_allergy_is_noted_and_kept_out(sous, words):
    lines, reply = after(sous, "my coworker is allergic to nuts", words)
    assert "no egg (coworker, allergy)" in reply
    assert "flaxseed" in lines
    assert not re.search("egg|walnut", lines)
    assert "3 eggs" not in reply


@pytest.mark.parametrize("words", ["i need to buy eggs too", "also make it with 3 eggs", "and the eggs?"])
def test_other_talk_after_an_allergy_is_no_allergy(sous, words):
    lines, reply = after(sous, "my guest can't have dairy", words)
    assert "eggs" in lines
    assert "no egg" not in reply


@pytest.mark.parametrize(
    ("messages", "has", "lacks"),
    [
        (["no raisins", "walnuts too", "and the cinnamon"], "oats", "raisins|walnuts|cinnamon"),
        (["make it nut free", "eggs too"], "flaxseed", "eggs"),
        (["make it fish free", "sesame too"], "walnuts", "sesame"),
        (["less sugar", "raisins as well"], "⅔ cup raisins", "1 cup sugar"),
        (["double the raisins", "same for the walnuts"], "2 cups walnuts", "1 cup walnuts"),
        (["halve the raisins", "walnuts too"], "½ cup walnuts", "1 cup walnuts"),
        (["add chocolate chips", "coconut too"], "chocolate chips.*coconut|coconut.*chocolate chips", "^$"),
        (["walnuts too"], "1 cup walnuts", "1½"),
    ],
)
def test_more_foods_go_the_way_of_the_last(sous, messages, has, lacks):
    lines, _ = after(sous, *messages)
    assert re.search(has, lines)
    assert not re.search(lacks, lines)
