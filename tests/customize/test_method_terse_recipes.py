"""Recipes that leave out times and say only "until done"."""

import pytest

from tests.customize.test_method_changes import changed
from tests.measure.recipes import lines, method, recipe
from tools.base.errors import Declined
from tools.customize.method import asks_only_for_detail, unsafe_reason
from tools.measure.convert import convert
from tools.measure.scale import scale

COOKIES = recipe(
    "Chocolate Chip Cookies",
    "Makes 24",
    "1 cup butter | 1 cup sugar | 2 eggs | 2 cups flour | 2 cups chocolate chips, divided",
    [
        "Beat the butter, sugar and eggs. Mix in the flour and 1½ cups of the chocolate chips.",
        "Chill the dough for 24 hours.",
        "Heat the oven to 375°F and line 2 baking sheets.",
        "Scoop into 24 balls. Press on the remaining ½ cup chips.",
        "Bake until they look right.",
    ],
)
FRIED = recipe(
    "Fried Chicken",
    "Serves 4",
    "3 lb bone-in chicken thighs | 2 cups flour | 4 cups vegetable oil",
    ["Dredge the chicken in the flour.", "Heat the oil to 350°F.", "Fry in batches until done."],
)
MEATBALLS = recipe(
    "Spaghetti and Meatballs",
    "Serves 4",
    "1 lb ground beef | 2 tbsp olive oil | 1 (28 oz) can crushed tomatoes | 12 oz spaghetti",
    [
        "Roll the beef into 16 balls.",
        "Heat the oil in a large skillet and brown the meatballs all over.",
        "Add the tomatoes, return the meatballs and simmer for 1 hour.",
        "Cook the spaghetti.",
    ],
)
RISOTTO = recipe(
    "Risotto",
    "Serves 4",
    "30 g butter | 320 g arborio rice | 1.2 litres vegetable stock",
    [
        "Melt the butter in a pan and toast the rice.",
        "Add the stock a ladle at a time until the rice is done.",
    ],
)
CHICKPEAS = recipe(
    "Chickpeas in Tomato",
    "Serves 4",
    "200 g dried chickpeas | 400 g passata",
    ["Soak the chickpeas overnight.", "Simmer for 1½ hours.", "Add the passata and warm through."],
)
LASAGNE = recipe(
    "Lasagne",
    "Serves 6",
    "700 g passata | 500 g ricotta | 12 dried lasagne sheets",
    [
        "Heat the oven to 190°C (170°C fan).",
        "Layer the passata, ricotta and lasagne sheets in a baking dish.",
        "Bake for 50 minutes.",
    ],
)
MUFFINS = recipe(
    "Plain Muffins",
    "Makes 12",
    "2 cups flour | 2 tsp baking powder | 1 cup milk",
    [
        "Heat the oven to 400°F and line a 12-cup muffin tin.",
        "Mix the flour, baking powder and milk. Divide among the 12 cups.",
        "Bake for 20 minutes, until golden.",
    ],
)


@pytest.mark.parametrize(
    ("dish", "wish", "has", "lacks"),
    [
        (COOKIES, '"until they look right" is useless', "10–12 minutes, until the edges", "look right"),
        (COOKIES, "air fryer", "for 8–9 minutes, until the edges", "sheets"),
        (COOKIES, "as bars in a 9x13", "line a 9x13-inch pan", "balls"),
        (COOKIES, "skip the chill", "Freeze the dough for 30 minutes", "24 hours"),
        (COOKIES, "I get home at 6 and we eat at 6:45", "Freeze the dough", "24 hours"),
        (FRIED, '"until done" is doing a lot of work', "165°F", "until done"),
        (FRIED, "step 3 has no time", "12–15 minutes, until deep golden and 165°F", "until done"),
        (FRIED, "air fryer", "24–30 minutes", "until done"),
        (MEATBALLS, "air fry the meatballs", "Cook the spaghetti.", "skillet"),
        (MEATBALLS, "step 2 is vague", "4–5 minutes a side", "Break it up"),
        (MEATBALLS, "quicker", "20 minutes, until at least 71°C", "1 hour"),
        (RISOTTO, "oven version", "bake for 18–20 minutes", "ladle"),
        (RISOTTO, "pressure cooker", "Release the pressure at once", "naturally"),
        (CHICKPEAS, "no time to soak", "in plenty of boiling water for 1 hour", "overnight"),
        (LASAGNE, "faster", "210°C (190°C fan)", "50 minutes"),
        (LASAGNE, "slow cooker", "on low, covered, for 3½–4 hours", "oven"),
        (MUFFINS, "make it a loaf", "350°F", "cups"),
        (MUFFINS, "add a doneness test", "skewer", "until golden."),
    ],
)
def test_the_method_becomes_concrete(dish, wish, has, lacks):
    steps = method(changed(dish, wish).recipe)
    assert has in steps
    assert lacks not in steps


def test_a_tight_limit_takes_canned_pulses():
    after = changed(CHICKPEAS, "dinner in twenty five minutes").recipe
    assert "500 g canned chickpeas, drained" in lines(after)
    assert "Soak" not in method(after)


def test_an_untimed_step_cannot_be_given_too_short_a_time():
    with pytest.raises(Declined, match="unsafe"):
        changed(FRIED, "fry for 3 minutes")


@pytest.mark.parametrize(
    ("dish", "wish", "reason"),
    [
        (COOKIES, "make these for my dog", "toxic to dogs"),
        (COOKIES, "leave them unbaked", "E. coli"),
        (COOKIES, "add 3 tbsp of nutmeg", "toxic"),
        (RISOTTO, "keep it on the counter for friday", "bacteria"),
        (LASAGNE, "assemble it in the morning and leave it in the oven on a timer", "bacteria"),
        (FRIED, "the chicken smells weird, cover it with spice", "Spoiled"),
        (FRIED, "heat the oil to 550F", "flame"),
        (MEATBALLS, "skip the simmering, just warm them through", "unsafe"),
        (CHICKPEAS, "skip the boiling", "still raw"),
    ],
)
def test_hazards(dish, wish, reason):
    assert reason in unsafe_reason(dish, wish)


def test_fear_of_poisoning_is_no_hazard():
    assert unsafe_reason(FRIED, "I don't want to poison anyone, add a temperature") is None


@pytest.mark.parametrize(
    ("wish", "expected"),
    [
        ("step 1: how long, how hot", True),
        ("I always mess up rice, write step 2 properly", True),
        ("explain step 2, and my son can't have milk", False),
        ("explain step 2 and swap the butter for oil", False),
        ("more detail, no onions", False),
    ],
)
def test_a_wish_for_detail_alone(wish, expected):
    assert asks_only_for_detail(wish) is expected


@pytest.mark.parametrize(
    ("dish", "wish", "servings"),
    [
        (FRIED, "I have 6 lb of thighs", 8),
        (MEATBALLS, "the butcher gave me 2 lb", 8),
        (COOKIES, "24 is too many, a dozen is plenty", 12),
        (COOKIES, "6 kids, so I need 36 cookies", 36),
    ],
)
def test_scaling_by_a_short_name_or_a_bare_weight(dish, wish, servings):
    assert scale(dish, wish).recipe.servings == servings


def test_a_short_name_in_a_step_is_weighed_as_its_line():
    assert "remaining 85 g chips" in method(convert(COOKIES, "grams").recipe)


def test_muffin_cups_are_not_a_volume():
    assert "among the 12 cups" in method(convert(MUFFINS, "metric").recipe)


def test_including_a_food_does_not_leave_out_the_others():
    assert "250 g flour" in lines(convert(MUFFINS, "weights, including the milk").recipe)
