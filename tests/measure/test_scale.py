from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.measure.recipes import BEANS, CHICKEN, CUTLETS, LOAF, SPONGE, STEW, lines, method, recipe, starter
from tools.base.errors import BadInput, Declined, SousError, Unclear
from tools.measure.scale import scale, scale_to
from tools.recipe.timing import durations_in, temperatures_in


@pytest.mark.parametrize(
    ("wish", "servings"),
    [
        ("x3", 12),
        ("1.5x", 6),
        ("doubel it", 8),
        ("halve it", 2),
        ("three quarters of the recipe", 3),
        ("half as much again", 6),
        ("50% more", 6),
        ("reduce by a quarter", 3),
        ("we're 6", 6),
        ("just me", 1),
        ("me and my partner", 2),
        ("from 4 to 9", 9),
        ("not 8, 3", 3),
        ("six instead of four", 6),
        ("two more people", 6),
        ("one person fewer", 3),
        ("2 adults and 3 kids", 5),
        ("me plus 4 friends", 5),
        ("2 people for 3 days", 6),
        ("a party of twenty five", 25),
        ("feeding 10 at 7pm, in 30 minutes", 10),
        ("serve 6 no parsley", 6),
        ("double it but halve the onions", 8),
        ("only one onion", 2),
        ("I have 3 lb of beef, use it all", 6),
        ("my beef is 454 g", 2),
        ("the tray of beef from the market turned out to be 5 lb, match the rest", 10),
        ("the beef barely comes to 1 lb", 2),
        ("the recipe says 2 lb but the beef in my freezer is a 3 lb piece", 6),
        ("quiz night, 14 turning up", 14),
        ("the usual 4 plus a couple of cousins and gran, so 7", 7),
        ("tonight's and the same again to freeze", 8),
        ("3 of us, with enough for another night", 6),
        ("I only have half the beef", 2),
        ("there's just one sorry onion", 2),
        ("I have a pound and a half of beef", 3),
        ("we've got two cups and a half of stock, and 8 people", 8),
    ],
)
def test_a_wish_sets_the_servings(wish, servings):
    assert scale(STEW, wish).recipe.servings == servings


@pytest.mark.parametrize("wish", ["make more", "double the onions", "add 2 onions", ""])
def test_a_wish_with_no_size_is_asked_about(wish):
    with pytest.raises(Unclear, match="How much"):
        scale(STEW, wish)


def test_amounts_follow_but_cans_times_and_temperatures_stay():
    doubled = scale(STEW, "double").recipe
    assert lines(doubled)[0] == "4 lb beef chuck, cut into 1-inch cubes"
    assert lines(doubled)[3] == "2 (14 oz) cans tomatoes"
    assert method(doubled) == method(STEW)


def test_the_scarcest_ingredient_decides():
    assert lines(scale(LOAF, "I have 6 pears and 3 eggs").recipe)[3] == "3 eggs"


def test_servings_outrank_a_shortage_which_is_pointed_out():
    change = scale(LOAF, "for 16 people, though I only have 3 eggs")
    assert change.recipe.servings == 16
    assert 'this needs "4 eggs"' in change.summary


def test_an_unstated_yield_is_asked_for_and_then_set():
    with pytest.raises(Unclear, match="How many does it serve"):
        scale(BEANS, "for 6")
    scaled = scale(BEANS, "for 6. it serves 4").recipe
    assert (scaled.servings, lines(scaled)[0]) == (6, "450 g dried kidney beans")


def test_people_are_not_pieces():
    assert scale(CUTLETS, "make 12").recipe.servings == 12
    with pytest.raises(Unclear, match="How many people"):
        scale(CUTLETS, "for 6 people")
    assert str(scale(CUTLETS, "for 6 people, it serves 2").recipe.makes) == "Makes 12"


def test_a_yield_by_volume():
    syrup = recipe("Syrup", "Makes 500 ml", "300 g sugar | 300 ml water", ["Boil the sugar and water."])
    assert lines(scale(syrup, "make 1 litre").recipe)[0] == "600 g sugar"


@pytest.mark.parametrize(
    ("wish", "eggs", "pan"),
    [
        ("my tin is 25cm", "6 eggs", "a 25 cm round tin"),
        ("8x8 pan", "5 eggs", "an 8x8-inch pan"),
        ("two 20 cm tins", "8 eggs", "two 20 cm round tins"),
        ("a 1lb loaf tin", "2 eggs", "a 1 lb loaf tin"),
        ("2 quart casserole", "5 eggs", "a 2 quart casserole"),
    ],
)
def test_a_pan_sets_the_amounts_and_the_step(wish, eggs, pan):
    scaled = scale(SPONGE, wish).recipe
    assert lines(scaled)[2] == eggs
    assert str(scaled.steps[0]) == f"Heat the oven to 180°C and grease {pan}."


def test_a_pan_that_cannot_work_or_be_compared():
    pie = recipe(
        "Jam Tart", "", "1 pie crust | 200 g jam", ["Line a 23 cm tart pan with the crust and add the jam."]
    )
    with pytest.raises(Declined, match="shape"):
        scale(pie, "a loaf tin")
    with pytest.raises(Unclear, match="no baking pan"):
        scale(STEW, "9x13 pan")


@pytest.mark.parametrize(
    ("dish", "wish", "advice"),
    [
        (LOAF, "double", "Use two 9x5-inch loaf pans"),
        (SPONGE, "halve it", "use a 15 cm round pan"),
        (LOAF, "three quarters", "For ½ of an egg, beat one and use 25 g"),
        (STEW, "three quarters", "about 11 oz of tomatoes in all"),
        (CHICKEN, "x3", "in one layer"),
        (CUTLETS, "x3", "more batches"),
    ],
)
def test_advice(dish, wish, advice):
    assert advice in scale(dish, wish).summary


def test_advice_is_kept_for_what_matters():
    fried = recipe("Fried Rice", "Serves 4", "400 g rice | 1 (400 g) can peas", ["Fry the rice and peas."])
    assert scale(fried, "for 6").remarks == ("Now serves 6: 1½ times the amounts.",)
    assert "crowded" in scale(fried, "for 12").summary


@pytest.mark.parametrize(
    "wish", ["double everything except the onions", "for 8, but keep the onions the same"]
)
def test_a_line_can_be_kept_out_of_it(wish):
    scaled = lines(scale(STEW, wish).recipe)
    assert scaled[0].startswith("4 lb beef")
    assert scaled[2] == "2 onions, sliced"


def test_a_heavier_bird_is_still_one_bird():
    roast = recipe(
        "Roast", "Serves 4", "1 whole chicken (1.6 kg) | 40 g butter", ["Butter the chicken and roast."]
    )
    assert lines(scale(roast, "my chicken is 2.4kg").recipe) == ["1 whole chicken (2.4 kg)", "60 g butter"]


def test_a_food_may_go_by_the_last_word_of_its_line():
    patties = recipe("Patties", "Serves 4", "500 g beef mince", ["Shape the beef mince and fry."])
    assert scale(patties, "I have 750g mince").recipe.servings == 6


@pytest.mark.parametrize(
    ("wish", "count"),
    [("24 is far too many for three of us, 12 will do", 12), ("a team of 12, three each", 36)],
)
def test_pieces_are_counted_whoever_eats_them(wish, count):
    biscuits = recipe("Oat Biscuits", "Makes 24", "200 g oats | 100 g butter", ["Mix the oats and butter."])
    assert scale(biscuits, wish).recipe.servings == count


def test_two_of_a_cake_are_two_cakes():
    assert scale(LOAF, "I need two of these").recipe.servings == 16


def test_a_food_that_is_spared_keeps_its_amount():
    assert lines(scale(STEW, "double it but don't double the onions").recipe)[:3] == [
        "4 lb beef chuck, cut into 1-inch cubes", "4 tbsp oil", "2 onions, sliced"
    ]  # fmt: skip


def test_a_pan_on_the_stove_gets_no_baking_advice():
    dal = recipe(
        "Dal", "Serves 4", "300 g red lentils", ["Put the lentils in a 24 cm pan. Simmer for 25 minutes."]
    )
    assert "depth" not in scale(dal, "halve it").summary


def test_muffins_bake_sooner_than_a_quick_shallow_cake():
    cake = recipe(
        "Corn Cake",
        "Serves 8",
        "300 g cornmeal",
        ["Pour the cornmeal into a 10-inch round pan. Bake for 22–26 minutes."],
    )
    assert "15–20 minutes" in method(scale(cake, "use a muffin pan").recipe)


def test_sandwich_tins_share_one_batch():
    layers = scale(SPONGE, "two 20cm sandwich tins").recipe
    assert lines(layers) == lines(SPONGE)
    assert "bake for 20–25 minutes" in method(layers)


@pytest.mark.parametrize("wish", ["one pot", "my oven only goes to 450"])
def test_a_number_about_equipment_is_no_size(wish):
    with pytest.raises(Unclear):
        scale(CUTLETS, wish)


def test_a_large_batch_needs_no_stated_yield():
    assert lines(scale_to(BEANS, factor=100).recipe)[0] == "30 kg dried kidney beans"


@pytest.mark.parametrize(
    "size",
    [
        {},
        {"factor": 2, "servings": 2},
        {"factor": 0},
        {"servings": -1},
        {"factor": float("nan")},
        {"factor": 1e9},
    ],
)
def test_impossible_sizes(size):
    with pytest.raises(BadInput):
        scale_to(STEW, **size)


@settings(max_examples=60)
@given(st.integers(0, 10_000), st.fractions(Fraction(1, 4), 8, max_denominator=12))
def test_there_and_back_restores_the_recipe_and_no_time_or_heat_moves(number, factor):
    original = starter()[number % len(starter())]
    scaled = scale_to(original, factor=factor).recipe
    assert scale_to(scaled, factor=1 / factor).recipe == original
    for found_in in (durations_in, temperatures_in):
        assert [each[:2] for each in found_in(method(scaled))] == [
            each[:2] for each in found_in(method(original))
        ]


WORDS = (
    "for 0 2 1/2 x half people eggs not from to cm tin 9x13 only dozen % it serves , a cups of flour by more"
)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=7))
def test_any_words_give_a_recipe_or_a_sentence(words):
    try:
        assert scale(LOAF, " ".join(words)).recipe.servings > 0
    except SousError as error:
        assert str(error).endswith((".", "?"))


@pytest.mark.parametrize(
    ("wish", "eggs"),
    [
        ("I smashed an egg, which leaves me with 3", 3),
        ("broke 1 egg and now I'm down to 2", 2),
        ("I'm one egg short", 3),
        ("three eggs were rotten", 1),
        ("I spilled 50 g of the sugar", 3),
        ("I broke 3 eggs into the bowl", 3),
        ("about the eggs, I'm down to 2", 2),
        ("we are down to 4 people and have plenty of eggs", 2),
    ],
)
def test_an_amount_that_is_gone_is_not_what_there_is(wish, eggs):
    assert scale(SPONGE, wish).recipe.ingredients[2].quantity.low == eggs
