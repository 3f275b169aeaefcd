"""Saving time, pans and equipment on everyday recipes."""

import pytest

from tests.customize.test_method_changes import changed
from tests.measure.recipes import lines, method, recipe
from tools.base.errors import Declined

RAGU = recipe(
    "Meat Sauce with Penne",
    "Serves 4",
    "1 tbsp oil | 500 g ground beef | 100 ml red wine | 700 g passata | 400 g penne",
    [
        "Heat the oil in a heavy pot and brown the beef.",
        "Add the wine and boil for 2 minutes.",
        "Add the passata and simmer for 2 hours.",
        "Boil the penne for 10 minutes and drain.",
        "Toss with the sauce and serve.",
    ],
)
SOUP = recipe(
    "Carrot Soup",
    "Serves 4",
    "800 g carrots, cut into chunks | 1 l vegetable stock",
    ["Simmer the carrots in the stock for 30 minutes."],
)
BRAISE = recipe(
    "Braised Pork",
    "Serves 6",
    "3 lb pork shoulder, cut into 2-inch chunks | 2 cups chicken stock",
    ["Cover the pork with the stock and simmer for 2½ hours."],
)
BIRD = recipe(
    "Roast Chicken",
    "Serves 4",
    "1 whole chicken | 2 tsp salt",
    ["Rub the chicken with the salt and refrigerate uncovered overnight.", "Roast at 200°C for 80 minutes."],
)
FLATBREAD = recipe(
    "Flatbread",
    "Makes 2",
    "300 g flour | 1 tsp instant yeast | 200 ml water",
    [
        "Knead the flour, yeast and water. Let rise in the fridge for 24 hours.",
        "Stretch and bake on a pizza stone for 8 minutes.",
    ],
)
CURED = recipe(
    "Lime Snapper",
    "Serves 2",
    "300 g snapper | 100 ml lime juice",
    ["Mix the snapper and lime juice and refrigerate for 2 hours."],
)
HOTCAKES = recipe(
    "Pancakes",
    "Makes 8",
    "150 g flour | 2 tsp baking powder | 1 egg | 200 ml milk",
    ["Whisk the flour, baking powder, egg and milk.", "Cook on a griddle for 2 minutes a side."],
)
TRAYBAKE = recipe(
    "Brownies",
    "Makes 9",
    "100 g dark chocolate | 2 eggs | 100 g sugar",
    [
        "Melt the chocolate over a bain-marie.",
        "Whisk the eggs and sugar to the ribbon stage.",
        "Fold in the chocolate and bake for 25 minutes.",
    ],
)
MACARONI = recipe(
    "Buttered Macaroni",
    "Serves 2",
    "200 g macaroni | 30 g butter",
    ["Boil the macaroni for 9 minutes and drain.", "Stir in the butter."],
)


@pytest.mark.parametrize(
    ("dish", "wish", "has", "lacks"),
    [
        (RAGU, "weeknight version", "25 minutes, until thick. Meanwhile, boil the penne", "2 hours"),
        (RAGU, "simmer for 45 minutes instead", "simmer for 45 minutes", "2 hours"),
        (RAGU, "one pot", "Stir the penne and 800 ml boiling water into the sauce", "Empty the pot"),
        (RAGU, "cut the boiling time in half", "25 minutes, until thick", "2 hours"),
        (SOUP, "faster", "for 15 minutes, until tender", "30 minutes"),
        (BRAISE, "I don't have 3 hours", "1½ hours, until the meat gives easily", "2½ hours"),
        (BIRD, "quicker", "Roast at 200°C for 50 minutes, until the thickest part of the thigh", "overnight"),
        (BIRD, "slow cooker", "on low for 6–7 hours", "200°C"),
        (FLATBREAD, "I want it tonight", "somewhere warm for 1½ hours, until doubled", "fridge"),
        (FLATBREAD, "no pizza stone", "an upturned baking sheet", "stone"),
        (HOTCAKES, "use my waffle iron", "Heat the waffle iron", "griddle"),
        (TRAYBAKE, "do the melting in the microwave", "in the microwave in 20-second bursts", "bain-marie"),
        (TRAYBAKE, "what is ribbon stage? write it out", "a trail from the lifted whisk", "hot water"),
        (MACARONI, "instant pot", "Pressure-cook the macaroni", "9 minutes"),
    ],
)
def test_the_method_follows_the_wish(dish, wish, has, lacks):
    steps = method(changed(dish, wish).recipe)
    assert has in steps
    assert lacks not in steps


def test_a_shorter_time_comes_with_smaller_pieces():
    assert lines(changed(SOUP, "faster").recipe)[0] == "800 g carrots, cut into 2 cm pieces"
    assert lines(changed(BRAISE, "faster").recipe)[0] == "3 lb pork shoulder, cut into ¾-inch pieces"


def test_fish_that_is_never_cooked_keeps_its_cure():
    with pytest.raises(Declined, match="needs that wait"):
        changed(CURED, "quicker")
