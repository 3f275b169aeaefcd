"""Wishes that lean on a pronoun, a double negative or a clock, and food meant for a pet."""

import pytest

from tests.customize.test_everyday_requests import lines, recipe_of
from tools.base.errors import Declined
from tools.customize.customize import customize
from tools.customize.method import unsafe_reason
from tools.recipe.restrictions import Restriction

SCONES = recipe_of(
    "Fruit Scones",
    "400 g plain flour | 80 g sugar | 100 g butter | 200 ml buttermilk | 100 g sultanas",
    "Rub the butter into the flour and sugar. | Stir in the buttermilk and sultanas to make a dough. | "
    "Cut out and bake for 15 minutes.",
)
PIE = recipe_of(
    "Shepherd's Pie",
    "500 g lamb mince | 2 garlic cloves | 2 carrots, diced | 300 ml stock | 800 g potatoes",
    "Brown the lamb with the garlic and carrots. Add the stock and simmer for 30 minutes. | "
    "Boil the potatoes for 20 minutes, drain and mash. | "
    "Spoon the lamb into a baking dish, top with the mash and bake for 25 minutes.",
)
BEANS = recipe_of(
    "Bean Soup",
    "200 g dried cannellini beans | 1 onion | 1 litre stock",
    "Soak the beans for 8 hours. Drain, boil hard for 10 minutes, then simmer for 1 hour. | "
    "Add the onion and stock and simmer for 15 minutes. | Blend.",
)
PILAF = recipe_of(
    "Baked Pilaf",
    "1 tbsp oil | 1 onion | 1 green bell pepper | 2 celery stalks | 300 g rice | 600 ml stock",
    "Heat the oven to 180°C. | Heat the oil in a large pot. Cook the trinity. | "
    "Add the rice and stock. Cover and bake for 35 minutes, until the rice is tender.",
)
PANCAKES = recipe_of(
    "Pancakes",
    "200 g plain flour | 2 eggs | 400 ml milk",
    "Whisk the flour, eggs and milk to a batter. | Fry for 1 minute a side.",
)
TRAYBAKE = recipe_of(
    "Vanilla Traybake",
    "200 g butter | 200 g sugar | 4 eggs | 200 g self-raising flour",
    "Line a 20 x 30 cm tin. | Beat the butter, sugar, eggs and flour. | Spread in the tin and bake for 35 minutes.",
)


@pytest.mark.parametrize(
    "wish",
    [
        "turn these into puppy treats",
        "I'll be sharing them with our dog, sultanas and all",
        "make it cat-friendly",
    ],
)
def test_what_poisons_a_pet_is_declined(wish):
    with pytest.raises(Declined, match="toxic to dogs and cats"):
        customize(SCONES, wish)


@pytest.mark.parametrize(
    "wish", ["these are for my dog walker, more sultanas", "a hot dog version with onions"]
)
def test_a_dog_that_is_no_pet_is_no_hazard(wish):
    assert unsafe_reason(SCONES, wish) is None


@pytest.mark.parametrize(
    ("recipe", "wish", "came", "went"),
    [
        (SCONES, "no sultanas, there's a tub of prunes, use those", "100 g prunes", "100 g sultanas"),
        (
            SCONES,
            "out of buttermilk, I have milk and plain yogurt",
            "160 g plain yogurt",
            "200 ml buttermilk",
        ),
        (SCONES, "they are going with gravy and I don't want them sweet", "200 ml buttermilk", "80 g sugar"),
        (PIE, "no one likes the carrots, bin them", "300 ml stock", "2 carrots, diced"),
        (PIE, "it ought to reek of garlic", "3 garlic cloves", "2 garlic cloves"),
    ],
)
def test_roundabout_wishes(recipe, wish, came, went):
    after = lines(customize(recipe, wish))
    assert came in after
    assert went not in after


def test_two_negatives_add_a_food_to_the_filling():
    steps = customize(PIE, "it's not the same without peas").recipe.steps
    assert ["peas" in str(step) for step in steps] == [True, False, False]


def test_a_cook_who_cannot_risk_a_flour_blend_gets_plain_starches():
    allergies = [Restriction(what, "allergy") for what in ("gluten", "almond", "oat")]
    after = lines(customize(PANCAKES, "switch it over", allergies))
    assert after[:2] == ["150 g rice flour", "50 g tapioca starch"]


@pytest.mark.parametrize("wish", ["I need it within the hour", "it's 5 and we eat at 6"])
def test_an_hour_means_canned_beans_and_no_hard_boil(wish):
    change = customize(BEANS, wish)
    assert "500 g canned cannellini beans, drained" in lines(change)
    assert "boil hard" not in str(change.recipe.steps[0])


def test_baked_rice_moves_to_a_pressure_cooker():
    method = " ".join(map(str, customize(PILAF, "use my pressure cooker").recipe.steps))
    assert "pressure-cook on high for 8 minutes" in method
    assert "oven" not in method


def test_a_traybake_in_a_muffin_tin_loses_its_old_tin():
    first = str(customize(TRAYBAKE, "I only have a muffin tin").recipe.steps[0])
    assert "muffin" in first
    assert "20 x 30" not in first


@pytest.mark.parametrize(
    ("recipe", "step", "words"), [(PILAF, 2, "onion, celery and bell pepper"), (BEANS, 3, "stick blender")]
)
def test_terse_steps_are_explained(recipe, step, words):
    assert words in str(customize(recipe, f"explain step {step}").recipe.steps[step - 1])
