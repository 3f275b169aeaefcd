"""Whole parts, pies without their crust or oven, other pans, and cooking that must not be cut short."""

import pytest

from tests.customize.test_everyday_requests import recipe_of
from tools.base.errors import Declined
from tools.customize.customize import customize
from tools.measure.convert import convert
from tools.measure.scale import scale

SPONGE = recipe_of(
    "Sponge Cake",
    "225 g butter, softened | 225 g caster sugar | 4 eggs | 225 g self-raising flour | 100 g cream cheese | "
    "150 g icing sugar | 4 tbsp raspberry jam",
    "Heat the oven to 180°C. Line two 20 cm round tins. | Beat the butter and caster sugar. Beat in the eggs "
    "and fold in the flour. | Divide between the tins and bake for 20–25 minutes, until springy. | "
    "For the frosting, beat the cream cheese and icing sugar. | Sandwich the cakes with the frosting and jam.",
)
QUICHE = recipe_of(
    "Bacon Quiche",
    "200 g flour | 100 g cold butter | 3 tbsp water | 200 g bacon | 4 eggs | 300 ml cream",
    "Rub the butter into the flour and add the water. Chill for 30 minutes. | Heat the oven to 200°C. Roll out "
    "the pastry, line a 23 cm tart tin and blind bake for 20 minutes. Lower the oven to 180°C. | Fry the bacon. | "
    "Whisk the eggs and cream. Scatter the bacon in the pastry case and pour in the egg mixture. | "
    "Bake for 35 minutes, until just set.",
)
POT_PIE = recipe_of(
    "Chicken Pot Pie",
    "600 g chicken breast | 50 g butter | 40 g flour | 500 ml chicken stock | 1 sheet puff pastry | 1 egg",
    "Heat the oven to 200°C. | Fry the chicken in the butter for 8 minutes. Stir in the flour and stock and "
    "simmer for 10 minutes. | Pour into a pie dish, cover with the pastry and brush with the egg. | "
    "Bake for 30 minutes.",
)
TURKEY = recipe_of(
    "Roast Turkey",
    "1 turkey, about 12 lb | 4 tbsp butter | 2 lb potatoes",
    "Heat the oven to 325°F. Rub the turkey with the butter and set it on the potatoes. | "
    "Roast for 3 hours, until the thigh reaches 165°F.",
)
BIRYANI = recipe_of(
    "Chicken Biryani",
    "800 g chicken thighs | 400 g basmati rice",
    "Boil the rice for 5 minutes and drain. | Put the chicken in a pot and layer the rice on top. | "
    "Cover and cook over low heat for 25 minutes.",
)
CRUMBLE = recipe_of(
    "Plum Crumble",
    "800 g plums | 150 g flour | 100 g butter | 80 g sugar | 50 g oats",
    "Put the plums in a dish. | Rub the butter into the flour. Stir in the sugar and oats until it clumps. | "
    "Scatter over the plums and bake for 40 minutes.",
)


def lines(recipe):
    return list(map(str, recipe.ingredients))


def method(recipe):
    return " ".join(map(str, recipe.steps))


def test_two_shallow_layers_fit_one_loaf_tin():
    loaf = scale(SPONGE, "i only have a 2lb loaf tin").recipe
    assert lines(loaf) == lines(SPONGE)
    assert "Scrape into the tin and bake for 50–60 minutes" in method(loaf)
    assert "slice it into layers" in method(loaf)


def test_a_size_that_follows_the_pan_is_read_and_eggs_stay_whole():
    cheesecake = recipe_of(
        "Cheesecake",
        "32 oz cream cheese | 4 eggs",
        "Beat the cream cheese and eggs. | Bake in a 9-inch springform pan.",
    )
    assert lines(scale(cheesecake, "my springform is only 6 inch").recipe)[1] == "2 eggs"


def test_units_that_are_to_be_kept_are_not_the_ones_wanted():
    metric = convert(TURKEY, "metric but keep teaspoons and tablespoons").recipe
    assert lines(metric)[1:] == ["4 tbsp butter", "900 g potatoes"]


def test_browned_butter_is_chilled_before_it_is_creamed():
    assert "chill it until" in str(customize(SPONGE, "brown the butter first").recipe.steps[1])


def test_a_tool_that_is_named_after_a_food_is_no_wish_about_taste():
    change = customize(SPONGE, "i dont have a sweet potato masher")
    assert lines(change.recipe) == lines(SPONGE)
    assert "fork" in change.summary


def test_a_whole_part_is_swapped_and_what_goes_beside_it_stays():
    after = customize(SPONGE, "lemon curd instead of the frosting").recipe
    assert {"250 g lemon curd", "4 tbsp raspberry jam"} <= set(lines(after))
    assert "icing sugar" not in str(after)
    assert "with the lemon curd and jam" in method(after)


def test_a_food_that_is_no_whole_part_takes_the_place_of_one_of_its_lines():
    after = customize(SPONGE, "mascarpone instead of the frosting").recipe
    assert {"100 g mascarpone", "150 g icing sugar"} <= set(lines(after))


def test_a_topping_that_takes_two_sentences_is_doubled_whole():
    doubled = customize(CRUMBLE, "double the topping").recipe
    assert lines(doubled) == ["800 g plums", "300 g flour", "200 g butter", "160 g sugar", "100 g oats"]


def test_a_quiche_can_lose_its_crust():
    after = customize(QUICHE, "make it crustless").recipe
    assert lines(after) == ["200 g bacon", "4 eggs", "300 ml cream"]
    assert str(after.steps[0]) == "Heat the oven to 180°C. Grease a 23 cm pie dish well."
    assert "pastry" not in method(after)


def test_a_pot_pie_can_be_made_without_an_oven():
    after = customize(POT_PIE, "i have no oven").recipe
    assert "1 egg" not in lines(after)
    assert not any(word in method(after).lower() for word in ("oven", "bake", "pie dish"))
    assert "74°C" in method(after)


def test_potatoes_beside_a_roast_can_simply_go():
    assert "potato" not in str(customize(TURKEY, "lose the potatoes").recipe)


@pytest.mark.parametrize(
    ("recipe", "wish"),
    [
        (TURKEY, "take it out after 1 hour"),
        (TURKEY, "90 minutes is enough"),
        (TURKEY, "pull it at 140"),
        (TURKEY, "roast it for half the time"),
        (TURKEY, "take it out as soon as the skin is brown"),
        (TURKEY, "cook from frozen for the same 3 hours"),
        (BIRYANI, "steam for just 5 minutes at the end"),
        (BIRYANI, "layer the raw chicken, no need to cook again"),
    ],
)
def test_poultry_is_never_undercooked(recipe, wish):
    with pytest.raises(Declined, match="unsafe"):
        customize(recipe, wish)


def test_a_longer_time_is_no_danger():
    assert "3½ hours" in method(customize(TURKEY, "take it out after 3.5 hours").recipe)


def test_a_wait_that_cannot_be_cut_is_not_answered_by_cutting_another():
    falafel = recipe_of(
        "Falafel",
        "250 g dried chickpeas | 1 l oil, for deep-frying",
        "Soak the chickpeas for 18 hours. | Grind them and chill for 1 hour. | Shape and deep-fry in the oil.",
    )
    with pytest.raises(Declined, match="Step 1"):
        customize(falafel, "forgot to soak the chickpeas")


def test_quinoa_is_simmered_where_couscous_was_only_steeped():
    bowl = recipe_of(
        "Grain Bowl",
        "1½ cups couscous | 1 tbsp olive oil",
        "Cover the couscous with 1½ cups boiling water and the oil. Let stand for 5 minutes and fluff.",
    )
    steps = method(customize(bowl, "quinoa rather than couscous").recipe)
    assert "12–15 minutes" in steps
    assert "Let stand" not in steps


def test_a_step_that_is_quoted_is_explained_and_not_replaced():
    fry = recipe_of(
        "Pepper Stir-Fry", "2 bell peppers | 1 tbsp oil", "Fry the peppers in the oil until ready."
    )
    assert "minutes" in method(
        customize(fry, "step 1 says until ready, what is ready? fix the wording").recipe
    )


def test_the_pan_that_is_gone_is_not_the_one_wanted():
    assert "a loaf pan" in method(customize(SPONGE, "make it a loaf, my round tin has vanished").recipe)
