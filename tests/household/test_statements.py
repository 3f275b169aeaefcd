import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.household.measure import cases, outcome, read, read_defaults
from tools.household.statements import leaves_allergy_open, restrictions_told, says

HERE = Path(__file__).parent
MESSAGES, DEFAULTS = cases(HERE / "messages.psv"), cases(HERE / "defaults.psv")
ALLERGENS = {
    "peanuts": "peanuts",
    "eggs": "egg",
    "dairy": "milk",
    "prawns": "shrimp",
    "kiwi": "kiwi",
    "soya": "soy",
}


@pytest.mark.parametrize("case", [*MESSAGES, *DEFAULTS], ids=lambda case: case[0])
def test_labelled_message(case):
    found, expected = outcome(*case)
    assert found == expected


def test_no_message_about_one_restriction_clears_the_profile():
    assert [message for message, *_ in MESSAGES if "forget all" in read_defaults(message)] == []


@pytest.mark.parametrize("context", ["", "R"])
def test_an_allergy_is_heard_whatever_comes_before_it(context):
    chance, missed = random.Random(1), []
    for before, *_ in MESSAGES:
        names = chance.sample(sorted(ALLERGENS), 2)
        message = f"{before}. My husband is allergic to {' and '.join(names)}."
        if not {("+husband", "allergy", ALLERGENS[name]) for name in names} <= read(message, context):
            missed.append(message)
    assert missed == []


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(sorted({word for message, *_ in MESSAGES for word in message.split()}))
        | st.sampled_from(["allergic to", "_f0", "_p9", "\n", "not"])
        | st.text(max_size=4),
        max_size=14,
    ).map(" ".join),
    st.booleans(),
)
def test_any_text_is_read_consistently(message, to_remember):
    told = restrictions_told(message, to_remember=to_remember)
    assert all(each.restriction.what for each in told)
    assert all(each.restriction.person for each in told if each.lasting or each.withdrawn)
    assert len({(each.restriction.what, each.restriction.person) for each in told}) == len(told)
    assert "0" not in read_defaults(message)


@pytest.mark.parametrize(
    ("message", "is_open"),
    [
        ("my son has allergies, give me a chicken recipe", True),
        ("careful, she's allergic", True),
        ("I carry an epipen", True),
        ("I'm allergic to eggs", False),
        ("no allergies here", False),
        ("I'm allergic to cats", False),
        ("what are my allergies", False),
        ("make it vegan", False),
    ],
)
def test_an_allergy_with_no_food_is_left_open(message, is_open):
    assert leaves_allergy_open(message, restrictions_told(message)) is is_open


def test_says():
    assert says("lasting", "From now on we're six")
    assert not says("lasting", "we're six")
