import sys
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.recipe.ingredient import Ingredient, Step
from tools.recipe.recipe import Recipe
from tools.recipe.timing import durations_in, temperatures_in


def rows(name):
    return [row.split("|") for row in Path(__file__).with_name(name).read_text("utf-8").splitlines()[1:]]


LINES, STEPS = rows("scaled_lines.psv"), rows("scaled_steps.psv")
FACTORS = st.fractions(Fraction(1, 12), 12, max_denominator=12)
TOKENS = sorted({word for row in LINES + STEPS for word in row[0].split()} | set("()/-,.x×İſK²٣"))
TEXTS = st.text() | st.builds(str.join, st.sampled_from(["", " ", "\t"]), st.lists(st.sampled_from(TOKENS)))


def read_in_every_way(text, factor):
    item = Ingredient(text, factor=factor)
    return str(item), str(Step(text, factor)), item.name, item.known, item.quantity, item.grams


@pytest.mark.parametrize(("line", "doubled", "third"), LINES)
def test_lines_scale(line, doubled, third):
    assert str(Ingredient(line, factor=Fraction(2))) == doubled
    assert str(Ingredient(line, factor=Fraction(1, 3))) == third


@pytest.mark.parametrize(("step", "doubled"), STEPS)
def test_steps_scale(step, doubled):
    assert str(Step(step, Fraction(2))) == (doubled or step)


def test_portions_stay_whole():
    assert str(Step("Shape into 8 patties.", Fraction(1, 3))) == "Shape into 3 patties."


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(LINES), min_size=1), st.lists(st.sampled_from(STEPS), min_size=1), FACTORS)
def test_there_and_back_restores_the_recipe(lines, steps, factor):
    recipe = Recipe.from_lines("Stew", [row[0] for row in lines], [row[0] for row in steps])
    back = recipe.scaled(factor).scaled(1 / factor)
    assert (back, str(back)) == (recipe, str(recipe))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(LINES + STEPS), FACTORS, st.sampled_from([Ingredient, Step]))
def test_times_and_temperatures_never_change(row, factor, kind):
    def fixed(text):
        return [found[:2] for found in (*durations_in(text), *temperatures_in(text))]

    assert fixed(str(kind(row[0], factor=factor))) == fixed(row[0])


@settings(derandomize=True, deadline=None, max_examples=400)
@given(TEXTS, FACTORS)
def test_any_text_can_be_read(text, factor):
    *_, quantity, grams = read_in_every_way(text, factor)
    assert quantity is None or quantity.low > 0
    assert grams is None or grams >= 0
    assert read_in_every_way(text, Fraction(1))[:2] == (text, text)


@pytest.mark.parametrize(
    "unit", ["1 egg ", "1 cup (", "egg or ", "vegan egg, ", "place 1 egg. ", "cheddar cheese "]
)
def test_work_grows_in_step_with_length(unit):
    """Counts calls, not seconds."""

    def calls(length):
        events = []
        sys.setprofile(lambda *_: events.append(None))
        try:
            read_in_every_way(unit * (length // len(unit)), Fraction(3))
        finally:
            sys.setprofile(None)
        return len(events)

    calls(100)
    assert calls(4000) < 6 * calls(800)
