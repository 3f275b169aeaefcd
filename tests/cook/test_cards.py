from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.cook.cards import cards_of
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe


def amounts(lines, *steps, factor=1):
    return [list(card.amounts) for card in cards_of(Recipe.from_lines("Dish", lines, steps).scaled(factor))]


@pytest.mark.parametrize(
    ("line", "first", "second", "factor", "expected"),
    [
        (
            "1 cup sugar, divided",
            "¾ cup of the sugar",
            "the remaining sugar",
            1,
            ["¾ cup sugar", "¼ cup sugar"],
        ),
        (
            "1 cup sugar, divided",
            "¾ cup of the sugar",
            "the remaining sugar",
            2,
            ["1½ cups sugar", "½ cup sugar"],
        ),
        (
            "200 g cheddar, grated",
            "half the cheddar",
            "the rest of the cheddar",
            1,
            ["100 g cheddar, grated"] * 2,
        ),
        (
            "300 g cheddar",
            "two thirds of the cheddar",
            "the rest of the cheddar",
            1,
            ["200 g cheddar", "100 g cheddar"],
        ),
        ("3 Tbsp. oil, divided", "2 Tbsp. oil", "remaining 1 Tbsp. oil", 1, ["2 Tbsp oil", "1 Tbsp oil"]),
        ("3 eggs, divided", "2 eggs", "the remaining egg", 2, ["4 eggs", "2 eggs"]),
        ("90 g butter", "30 g of the butter", "the remaining ingredients", 1, ["30 g butter", "60 g butter"]),
        (
            "100 g parmesan",
            "some of the parmesan",
            "the remaining parmesan",
            1,
            ["part of 100 g parmesan (for steps 1 and 2)", "the rest of 100 g parmesan (for steps 1 and 2)"],
        ),
        (
            "1 (16 oz) package cookies, divided",
            "9 of the cookies",
            "the remaining 36 cookies",
            1,
            ["9 cookies", "36 cookies"],
        ),
    ],
)
def test_a_divided_food(line, first, second, factor, expected):
    found = amounts([line, "1 l milk"], f"Stir {first} into the milk.", f"Top with {second}.", factor=factor)
    assert [[each for each in card if "milk" not in each] for card in found] == [[each] for each in expected]


def test_shares_that_fall_short_say_so():
    assert amounts(["4 tbsp oil"], "Heat 1 tbsp oil.") == [["1 tbsp oil; the list has 4 tbsp in all"]]


def test_a_food_is_measured_once_and_none_is_lost():
    found = amounts(["2 onions", "1 tsp cumin", "Rice, to serve"], "Chop the onions.", "Fry the onions.")
    assert found == [["2 onions", "1 tsp cumin (no step names it)"], ["Rice, to serve"]]


@settings(max_examples=25)
@given(st.integers(1, 19), st.integers(1, 20), st.sampled_from([Fraction(1, 2), 1, 2, 3]))
def test_the_parts_add_up_to_the_line(first, second, factor):
    line = f"{(first + second) * 10} g sugar"
    steps = (f"Whisk the eggs with {first * 10} g of the sugar.", "Sprinkle with the remaining sugar.")
    found = amounts([line, "2 eggs"], *steps, factor=factor)
    grams = [Ingredient(each).grams for card in found for each in card if "sugar" in each]
    assert grams == pytest.approx([first * 10 * factor, second * 10 * factor])


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("Fry the onion for 5–7 minutes.", ["fry onion: 5–7 min"]),
        (
            "Sear the steak for 3 minutes per side.",
            ["sear steak, first side: 3 min", "sear steak, second side: 3 min"],
        ),
        ("Marinate the steak overnight.", ["marinate steak: 8 h"]),
        ("Chill for at least 2 hours or overnight.", ["chill: 2–8 h"]),
        ("Simmer for an hour and a half, stirring every 10 minutes.", ["simmer: 1 h 30 min"]),
        ("Bake 50 minutes to 1 hour.", ["bake: 50 min to 1 h"]),
        (
            "Blanch the onion for 30 seconds, then let it cool for half an hour.",
            ["blanch onion: 30 s", "cool onion: 30 min"],
        ),
        ("Bake 10 minutes. Turn, and bake 5 additional minutes.", ["bake: 10 min", "bake 2: 5 min"]),
        ("Roast 40 minutes, adding the onion for the last 5 minutes.", ["roast: 40 min"]),
        ("Bake between 35 and 40 minutes.", ["bake: 35–40 min"]),
        ("Fry 3 minutes a side, 6 minutes in all.", ["fry, first side: 3 min", "fry, second side: 3 min"]),
        ("Can be made 2 days ahead. Store for up to 1 week.", []),
    ],
)
def test_timers_from_the_text(step, expected):
    (card,) = cards_of(Recipe.from_lines("Dish", ["1 onion", "1 steak"], [step]).scaled(3))
    assert list(map(str, card.timers)) == expected
