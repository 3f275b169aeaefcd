"""Techniques, stand-ins, time savings and hazards, on short recipes."""

import pytest

from tests.measure.recipes import lines, method, recipe
from tools.customize.customize import customize
from tools.customize.method import asks_only_for_detail, unsafe_reason
from tools.recipe.restrictions import Restriction

TART = recipe(
    "Onion Tart",
    "Serves 6",
    "200 g flour | 100 g butter | 3 onions | 3 eggs | 200 ml cream",
    [
        "Rub the butter into the flour, bind with water and chill for 1 hour.",
        "Line a 23 cm tart tin. Cook the onions down.",
        "Beat the eggs and cream, add the onions and pour in.",
        "Bake at 180°C until ready.",
    ],
)
SHOULDER = recipe(
    "Pulled Pork",
    "Serves 8",
    "2 kg pork shoulder | 2 tbsp paprika | 250 ml cider",
    [
        "Rub the pork with the paprika and marinate in the fridge for 12 hours.",
        "Put in a slow cooker with the cider and cook on low for 10 hours.",
        "Pull the pork.",
    ],
)
WINGS = recipe(
    "Hot Wings",
    "Serves 4",
    "1 kg chicken wings | 100 g flour | 2 litres oil, for frying",
    ["Dredge the wings in the flour.", "Heat the oil to 180°C in a deep fryer.", "Fry until done."],
)
SALAD = recipe(
    "Potato Salad",
    "Serves 4",
    "1 kg potatoes | 2 eggs | 150 g mayonnaise",
    [
        "Boil the potatoes whole for 35 minutes.",
        "Hard-boil the eggs.",
        "Mix with the mayonnaise and chill for 3 hours.",
    ],
)
STIR_FRY = recipe(
    "Pepper Steak",
    "Serves 2",
    "300 g flank steak | 2 bell peppers | 1 tbsp oil",
    ["Slice the steak.", "Sear the steak in the oil for 2 minutes. Fry the peppers for 4 minutes."],
)
PUDDING = recipe(
    "Date Pudding",
    "Serves 6",
    "200 g dates | 2 eggs | 175 g self-raising flour",
    ["Mix the dates, eggs and flour and pour into a 20 cm square tin.", "Bake at 180°C for 40 minutes."],
)
SOUP = recipe(
    "Tomato Soup",
    "Serves 4",
    "1 kg tomatoes | 500 ml vegetable stock",
    ["Roast the tomatoes at 180°C for 1 hour.", "Add the stock and purée with a stick blender."],
)


@pytest.mark.parametrize(
    ("dish", "wish", "has", "lacks"),
    [
        (TART, "what is bind? write it in", "as soon as it clumps", "wobbles"),
        (TART, "step 4 is vague", "35–45 minutes, until the edge is set", "until ready"),
        (STIR_FRY, "which way do I slice it? put that in step 1", "against the grain", "shimmers"),
        (SALAD, "explain step 2", "simmer for 10–12 minutes", "knife"),
        (WINGS, "explain step 3", "10–12 minutes, until deep golden, crisp and 74°C", "until done"),
        (SALAD, "we leave in 45", "cubes, for 12 minutes", "3 hours"),
        (SOUP, "quicker", "at 220°C for 25 minutes", "1 hour"),
        (SHOULDER, "speed it up", "on high for 5½ hours", "12 hours"),
        (SHOULDER, "in the oven instead", "Heat the oven to 150°C", "slow cooker"),
        (SHOULDER, "pressure cooker", "on high for 60 minutes", "slow cooker"),
        (SALAD, "potatoes in the pressure cooker", "on high for 12 minutes", "35 minutes"),
        (WINGS, "a deep fryer? never owned one", "heavy pot (at most a third full)", "fryer"),
        (PUDDING, "ramekins please", "one ramekin per serving", "40 minutes"),
        (SOUP, "I only have a regular blender", "half full and with its vent open", "stick"),
        (STIR_FRY, "sheet pan version", "on a lined sheet pan", "Sear"),
    ],
)
def test_the_steps_follow_the_wish(dish, wish, has, lacks):
    steps = method(customize(dish, wish).recipe)
    assert has in steps
    assert lacks not in steps


def test_a_job_that_there_is_no_time_for_is_bought():
    after = customize(TART, "can't face making the pastry").recipe
    assert "ready-made" in " ".join(lines(after))
    assert "Rub the butter" not in method(after)


def test_what_is_bought_keeps_to_the_restrictions():
    after = customize(TART, "can't face making the pastry", [Restriction("gluten", "allergy")]).recipe
    assert "gluten-free" in next(line for line in lines(after) if "ready-made" in line)


@pytest.mark.parametrize(
    ("wish", "is_only_detail"),
    [
        ("how long do the onions take? add it", True),
        ('"cook down" is no use, give me the full method', True),
        ("no cider, what else could I use? write it in", False),
        ("how can I make it less rich? put that in the recipe", False),
    ],
)
def test_a_question_to_write_in_changes_food_only_if_it_says_so(wish, is_only_detail):
    assert asks_only_for_detail(wish) == is_only_detail


@pytest.mark.parametrize(
    ("dish", "wish", "reason"),
    [
        (SHOULDER, "marinate it on the worktop", "Marinate in the fridge"),
        (SHOULDER, "it can go in frozen", "slow cooker"),
        (SHOULDER, "marinate for ten days", "up to 2 days"),
        (WINGS, "tip them from the freezer into the oil", "pat it dry"),
        (WINGS, "save the spare flour for next time", "touched raw meat"),
        (WINGS, "check the oil with a finger", "burn deeply"),
        (SALAD, "it won't go in the fridge so leave it out overnight", "within 2 hours"),
        (SALAD, "have it on the buffet from noon till 7", "within 2 hours"),
        (PUDDING, "if it gets mouldy, trim that off", "Throw"),
        (PUDDING, "holly berries on top", "poisonous"),
    ],
)
def test_a_hazard_is_named(dish, wish, reason):
    assert reason in (unsafe_reason(dish, wish) or "")


@pytest.mark.parametrize(
    ("dish", "wish"),
    [
        (SHOULDER, "marinate it on the worktop for 20 minutes"),
        (SHOULDER, "no barbecue, so cook it indoors"),
        (WINGS, "use frozen wings, thawed overnight in the fridge"),
        (TART, "rub the butter in with my fingers"),
        (SALAD, "store it in the fridge until Friday"),
        (PUDDING, "turn it out of the mould to serve"),
    ],
)
def test_an_ordinary_wish_raises_no_alarm(dish, wish):
    assert unsafe_reason(dish, wish) is None
