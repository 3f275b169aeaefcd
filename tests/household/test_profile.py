import pytest

from tools.base.errors import BadInput
from tools.cookbook.schema import open_store
from tools.household.profile import Household, Profile
from tools.recipe.restrictions import Restriction


@pytest.fixture
def household(tmp_path):
    store = open_store(tmp_path)
    yield Household(store)
    store.close()


def test_the_profile_lasts(household, tmp_path):
    household.remember("Dairy", "allergy", "son")
    household.remember("low FODMAP")
    household.set_servings(4)
    household.set_units("us")
    reopened = open_store(tmp_path)
    assert str(Household(reopened).profile).splitlines() == [
        "• no milk (son, allergy)",
        "• low fodmap (you)",
        "• recipes for 4",
        "• US units",
    ]
    reopened.close()


def test_a_dislike_never_weakens_an_allergy(household):
    household.remember("eggs", "allergy")
    assert household.remember("egg", "dislike").restrictions == (Restriction("egg", "allergy", "you"),)


def test_forgetting_for_one_person_leaves_the_others(household):
    for person in ("son", "you", "wife"):
        household.remember("nuts", "allergy", person)
    assert [each.person for each in household.forget("nuts", "Son").restrictions] == ["you", "wife"]
    assert household.forget("nuts").restrictions == ()


def test_a_misspelt_allergen_is_put_right_and_an_unknown_one_kept(household):
    household.remember("penuts", "allergy")
    profile = household.remember("quandong", "allergy")
    assert [each.what for each in profile.restrictions] == ["peanuts", "quandong"]
    assert household.forget("penuts").restrictions == (Restriction("quandong", "allergy", "you"),)


def test_clear(household):
    household.remember("vegan")
    household.set_servings(2)
    household.clear()
    assert household.profile == Profile()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda household: household.remember(" "), "Name a diet"),
        (lambda household: household.remember("eggs and milk"), "one thing at a time"),
        (lambda household: household.remember("eggs", "whim"), "reason must be"),
        (lambda household: household.set_servings(0), "from 1 to 500"),
        (lambda household: household.set_units("cubits"), "metric or us"),
    ],
)
def test_bad_input_changes_nothing(household, change, message):
    with pytest.raises(BadInput, match=message):
        change(household)
    assert household.profile == Profile()
