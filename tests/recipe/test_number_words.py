import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.cook.speech import clauses_in
from tools.recipe.ingredient import Ingredient, Step
from tools.recipe.number_words import PHRASES, SPELLED, spelled_value, whole_numbers
from tools.recipe.numbers import parse_number
from tools.recipe.timing import durations_in

SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
PARTS = {"": 0, " and a half": Fraction(1, 2), " and a quarter": Fraction(1, 4)}


def in_words(number, joiner=" "):
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if number >= size:
            rest = joiner + in_words(number % size, joiner) if number % size else ""
            return f"{in_words(number // size, joiner)} {name}{rest}"
    if number < 20:
        return SMALL.split()[number]
    return TENS.split()[number // 10 - 2] + (f" {in_words(number % 10)}" if number % 10 else "")


@given(st.integers(0, 99_999), st.sampled_from([" ", " and "]))
def test_a_whole_number_is_read_back(number, joiner):
    assert whole_numbers(in_words(number, joiner).split()) == [number]


@given(st.integers(1, 19), st.integers(1, 99))
def test_two_numbers_in_a_row_stay_two(first, second):
    said = f"{in_words(first)} {in_words(second)}"
    assert whole_numbers(said.split()) == [first, second]
    assert spelled_value(said) is None


@given(
    st.integers(1, 99),
    st.sampled_from(list(PARTS)),
    st.sampled_from(" -"),
    st.sampled_from([str.lower, str.capitalize, str.upper]),
)
def test_a_recipe_reads_words_as_it_reads_digits(whole, part, gap, cased):
    said, value = cased((in_words(whole) + part).replace(" ", gap)), whole + PARTS[part]
    assert parse_number(said) == value
    assert Ingredient(f"{said} ounces flour", factor=Fraction(2)).quantity.low == 2 * value
    assert [each[:2] for each in durations_in(f"Simmer for {said} minutes.")] == [(value, value)]


@given(st.integers(1, 99), st.sampled_from(["", " and a half"]))
def test_a_timer_is_set_for_what_was_said(whole, part):
    (clause,) = clauses_in(f"set a timer for {in_words(whole)}{part} minutes")
    assert [each.most for each in clause.lengths] == [whole + PARTS[part]]


@pytest.mark.parametrize(
    ("said", "minutes"),
    [
        ("a hundred and twenty minutes", 120),
        ("one hundred five seconds", 1.75),
        ("two and a quarter hours", 135),
    ],
)
def test_a_timer_takes_the_whole_number(said, minutes):
    (clause,) = clauses_in(f"timer for {said}")
    assert [each.most for each in clause.lengths] == [pytest.approx(minutes)]


@given(st.lists(st.sampled_from([*f"{SMALL} {TENS} and hundred inch".split(), *PHRASES]), max_size=6))
def test_whatever_is_found_has_a_value(words):
    assert all(map(spelled_value, re.findall(rf"\b{SPELLED}", " ".join(words))))


@pytest.mark.parametrize("text", ["", "hundred", "two eggs", "2 and a half", "two and three"])
def test_other_words_have_no_value(text):
    assert spelled_value(text) is None


@pytest.mark.parametrize("size", ["one-inch", "one inch", "two-ounce"])
def test_a_size_is_no_part_of_the_count(size):
    assert str(Step(f"Shape into twenty {size} balls.", Fraction(2))).startswith("Shape into 40 ")
    assert re.match(SPELLED, f"twenty {size} balls")[0] == "twenty"
