from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tools.recipe.ingredient import Ingredient
from tools.recipe.numbers import parse_number
from tools.recipe.quantity import Quantity
from tools.recipe.units import UNITS
from tools.recipe.words import plural, singular


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1½", "3/2"),
        ("1 1⁄3", "4/3"),
        ("1-1/2", "3/2"),
        ("2 and a half", "5/2"),
        ("0,75", "3/4"),
        ("1,250", "1250"),
        (".5", "1/2"),
        ("Three-quarters", "3/4"),
    ],
)
def test_numbers_are_read_exactly(text, value):
    assert parse_number(text) == Fraction(value)


def test_a_comma_in_kilos_is_a_decimal():
    assert parse_number("1,250", thousands=False) == Fraction(5, 4)


@pytest.mark.parametrize(
    ("value", "unit", "written"),
    [
        ("3", "tsp", "1 tbsp"),
        ("16", "tbsp", "1 cup"),
        ("1/3", "tbsp", "1 tsp"),
        ("1/6", "cup", "2 tbsp plus 2 tsp"),
        ("9/8", "cup", "1 cup plus 2 tbsp"),
        ("1/6", "tsp", "generous ⅛ tsp"),
        ("1/16", "tsp", "1/16 tsp"),
        ("1/2", "lb", "½ lb"),
        ("27/8", "lb", "3 lb 6 oz"),
        ("1/3", "quart", "1⅓ cups"),
        ("1000/3", "g", "335 g"),
        ("1500", "g", "1.5 kg"),
        ("5/8", "kg", "625 g"),
        ("1/4", "g", "0.25 g"),
        ("5/6", "dl", "83 ml"),
    ],
)
def test_amounts_are_written_as_they_are_measured(value, unit, written):
    assert str(Quantity(Fraction(value), unit=UNITS[unit])) == written


@pytest.mark.parametrize(
    ("one", "many"),
    [("leaf", "leaves"), ("peach", "peaches"), ("anchovy", "anchovies"), ("cookie", "cookies")],
)
def test_plurals_go_both_ways(one, many):
    assert (plural(one), singular(many)) == (many, one)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.fractions(Fraction(1, 24), 60, max_denominator=48),
    st.sampled_from([None, *(unit for unit in UNITS.values() if unit.kind != "length")]),
)
def test_the_written_amount_reads_back_close_to_the_exact_one(value, unit):
    exact = Quantity(value, unit=unit)
    written = str(exact)
    assume(exact.size >= Fraction(1, 6))
    error = abs(Ingredient(f"{written} onions").quantity.size / exact.size - 1)
    if written.startswith(("scant", "generous")):
        assert error < 0.45
    else:
        # Marks lie further apart below one onion or one ounce.
        is_coarse = exact.size < (1 if unit is None else 29 if unit.name in ("oz", "lb") else 0)
        assert error <= (0.45 if is_coarse else 0.07), written
