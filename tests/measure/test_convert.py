import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.measure.recipes import LOAF, SPONGE, STEW, lines, method, recipe, starter
from tools.base.errors import BadInput, SousError, Unclear
from tools.measure.convert import convert, convert_to
from tools.measure.temperatures import converted_degrees, with_temperatures
from tools.recipe.timing import durations_in


def one_line(line, system):
    return lines(convert_to(recipe("Test", "", line, ["Mix everything."]), system).recipe)[0]


def one_step(step, system):
    return method(convert_to(recipe("Test", "", "1 egg", [step]), system).recipe)


@pytest.mark.parametrize(
    ("line", "metric"),
    [
        ("2 cups flour", "250 g flour"),
        ("1 cup sugar", "200 g sugar"),
        ("1 cup milk", "240 ml milk"),
        ("½ cup honey", "170 g honey"),
        ("2 sticks butter", "225 g butter"),
        ("½ cup (1 stick) butter", "115 g butter"),
        ("2 tbsp butter", "28 g butter"),
        ("2 tbsp oil", "2 tbsp oil"),
        ("1 tsp salt", "1 tsp salt"),
        ("1 lb 4 oz potatoes", "575 g potatoes"),
        ("2–3 lb pork", "900 g to 1.35 kg pork"),
        ("8 oz. cheddar", "225 g cheddar"),
        ("12 oz beer", "350 ml beer"),
        ("2 (14 oz) cans tomatoes", "2 (400 g) cans tomatoes"),
        ("1 28-ounce can tomatoes", "1 (800 g) can tomatoes"),
        ("1 cup (140 g) flour", "140 g flour"),
        ("1 cup flour (140 g)", "140 g flour"),
        ("200 g (7 oz) chocolate", "200 g (7 oz) chocolate"),
        ("1 cup zorblax", "240 ml zorblax"),
    ],
)
def test_lines_in_metric(line, metric):
    assert one_line(line, "metric") == metric


@pytest.mark.parametrize(
    ("line", "us"),
    [
        ("250 g flour", "2 cups flour"),
        ("250 ml milk", "1 cup milk"),
        ("45 g butter", "3 tbsp butter"),
        ("3 g instant yeast", "1 tsp instant yeast"),
        ("500 g ground beef", "1 lb 2 oz ground beef"),
        ("900 g potatoes, cut into 2 cm cubes", "2 lb potatoes, cut into ¾-inch cubes"),
        ("1 x 400 g tin tomatoes", "1 x 14 oz tin tomatoes"),
        ("225 g/8 oz cheddar", "8 oz cheddar"),
    ],
)
def test_lines_in_us_measures(line, us):
    assert one_line(line, "us") == us


@pytest.mark.parametrize(
    ("step", "system", "converted"),
    [
        ("Heat the oven to 350°F.", "metric", "Heat the oven to 180°C."),
        ("Bake at 350 degrees F (175 degrees C).", "metric", "Bake at 175°C."),
        ("Bake at 180°C (350°F).", "metric", "Bake at 180°C (350°F)."),
        ("Bake at gas mark 6.", "metric", "Bake at 200°C (gas mark 6)."),
        ("Cook to 165°F.", "metric", "Cook to 74°C."),
        ("Cook to 165°F (70°C).", "metric", "Cook to 74°C."),
        ("Boil the syrup to 240°F.", "metric", "Boil the syrup to 116°C."),
        (
            "Grease an 8-inch pan and a 24-cup muffin pan.",
            "metric",
            "Grease a 20 cm pan and a 24-cup muffin pan.",
        ),
        ("Heat the oven to 200°C (180°C fan).", "us", "Heat the oven to 400°F (350°F fan)."),
        ("Roll 5 cm wide and line a 20 cm tin.", "us", "Roll 2 inches wide and line an 8-inch tin."),
    ],
)
def test_steps(step, system, converted):
    assert one_step(step, system) == converted


def test_a_part_of_an_ingredient_is_weighed_like_its_line():
    metric = convert_to(LOAF, "metric").recipe
    assert lines(metric)[-1] == "115 g chopped walnuts, divided"
    assert "and 88 g of the walnuts" in method(metric)
    assert "23 × 13 cm loaf pan" in method(metric)


def test_a_scaled_recipe_converts_as_it_is_shown():
    assert lines(convert_to(LOAF.scaled(2), "metric").recipe)[5] == "500 g all-purpose flour"


@pytest.mark.parametrize(
    ("wish", "added", "steps"),
    [
        ("just the flour and sugar by weight", ("200 g sugar", "250 g all-purpose flour"), ()),
        ("temps in celcius", (), (1,)),
        ("liquids in ml", ("120 ml milk",), ()),
        ("teaspoons to ml", ("10 ml baking powder",), ()),
        ("pan size in cm", (), (1,)),
    ],
)
def test_a_partial_wish_changes_only_its_part(wish, added, steps):
    difference = convert(LOAF, wish).difference
    assert (difference.added, difference.steps) == (added, steps)


@pytest.mark.parametrize(
    "wish", ["metirc", "I'm in Germany", "grams, ml and C", "convert", "uk measures, no cups"]
)
def test_wishes_for_metric(wish):
    assert convert(LOAF, wish).recipe == convert_to(LOAF, "metric").recipe


@pytest.mark.parametrize(
    "wish", ["I have no scales", "grams mean nothing to me", "imperial", "cups not grams"]
)
def test_wishes_for_cups(wish):
    assert lines(convert(SPONGE, wish).recipe)[:2] == ["1 cup butter", "1 cup sugar"]


def test_butter_in_sticks():
    assert convert(SPONGE, "butter in sticks").difference.added == ("2 sticks butter",)


@pytest.mark.parametrize(
    ("wish", "setting"), [("fan oven", "180°C (160°C fan)"), ("what about gas mark", "180°C (gas mark 4)")]
)
def test_fan_and_gas(wish, setting):
    once = convert(SPONGE, wish).recipe
    assert f"to {setting} and" in method(once)
    assert not convert(once, wish).edits


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how many grams is 2 sticks of butter", "225 g"),
        ("what's the oven temp in C?", "160°C"),
        ("400 in celsius", "200°C"),
        ("how many grams of beef is that", "900 g"),
    ],
)
def test_a_question_is_answered_and_changes_nothing(question, answer):
    change = convert(STEW, question)
    assert answer in change.summary
    assert change.recipe == STEW


def test_unknown_units():
    with pytest.raises(Unclear, match="Which units"):
        convert(STEW, "in furlongs")
    with pytest.raises(BadInput, match="martian"):
        convert_to(STEW, "martian")


@pytest.mark.parametrize("fahrenheit", range(125, 191))
def test_a_doneness_temperature_is_never_rounded_down(fahrenheit):
    celsius = converted_degrees(fahrenheit, "F", exactly=True)
    # 71°C is the published equivalent of 160°F.
    assert -0.12 <= celsius - (fahrenheit - 32) / 1.8 < 1
    assert with_temperatures(f"until it reaches {fahrenheit}°F", "C") == f"until it reaches {celsius}°C"


@settings(max_examples=120)
@given(st.integers(0, 10_000))
def test_there_and_back_stays_within_a_tenth(number):
    original = starter()[number % len(starter())]
    us = convert_to(original, "us").recipe
    back = convert_to(us, "metric").recipe
    assert not convert_to(us, "us").edits
    assert [time[:2] for time in durations_in(method(back))] == [
        time[:2] for time in durations_in(method(original))
    ]
    for before, after in zip(original.ingredients, back.ingredients, strict=True):
        assert (after.grams or 0) == pytest.approx(before.grams or 0, rel=0.1), (before, after)


@settings(max_examples=200)
@given(
    st.integers(5, 3000), st.sampled_from(["g flour", "g sugar", "g butter", "ml milk", "g beef", "g honey"])
)
def test_any_amount_there_and_back_stays_within_a_tenth(number, food):
    original = recipe("Test", "Serves 100", f"{number} {food}", ["Cook everything."])
    back = convert_to(convert_to(original, "us").recipe, "metric").recipe
    assert back.ingredients[0].grams == pytest.approx(original.ingredients[0].grams, rel=0.1)


WORDS = "what is 0 2 350 cups grams in to c f no scales flour sticks of not fan cm inch metric us how many a"


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=7))
def test_any_words_give_a_recipe_or_a_sentence(words):
    try:
        assert len(convert(LOAF, " ".join(words)).recipe.ingredients) == len(LOAF.ingredients)
    except SousError as error:
        assert str(error).endswith((".", "?"))


def test_an_awkward_amount_of_butter_is_in_tablespoons():
    shortbread = recipe("Shortbread", "Serves 8", "200 g butter", ["Beat the butter."])
    assert lines(convert(shortbread, "cups").recipe) == ["14 tbsp butter"]


def test_named_units_outrank_the_country():
    steps = method(convert(SPONGE, "I'm in Australia but want cups and fahrenheit").recipe)
    assert "350°F" in steps and "8-inch round tin" in steps


def test_a_list_without_commas_names_each_food():
    bake = recipe("Bake", "", "1 cup almonds | 2 cups flour | 1 cup sugar", ["Mix everything."])
    almonds, *others = lines(convert(bake, "almonds flour in grams").recipe)
    assert almonds.endswith(" g almonds") and others == ["250 g flour", "1 cup sugar"]


def test_an_answer_that_is_wanted_in_the_list_is_put_there():
    assert "200 g sugar" in lines(convert(LOAF, "what is the sugar in grams? write that in the list").recipe)
