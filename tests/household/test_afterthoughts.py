import pytest

from tools.household.statements import restrictions_told


@pytest.mark.parametrize(
    ("message", "avoided"),
    [
        ("mustard allergy here, and celery", ["mustard", "celery"]),
        ("my son has an egg allergy. oh and fish too", ["egg", "fish"]),
        ("mustard allergy here, and add celery", ["mustard"]),
    ],
)
def test_a_food_added_after_an_allergy_is_one_too(message, avoided):
    assert [told.restriction.what for told in restrictions_told(message)] == avoided
