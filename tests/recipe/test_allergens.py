"""The lines in allergen_lines.psv are model-written and model-labelled."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.recipe.foods import food_table
from tools.recipe.ingredient import Ingredient

ROWS = Path(__file__).with_name("allergen_lines.psv").read_text("utf-8").splitlines()[1:]
TAGGED = [food for food in food_table().values() if food.contains]


@pytest.mark.parametrize(
    ("line", "contains", "may_contain"), [row.split("|") for row in ROWS if row[0] != "#"]
)
def test_a_line_has_its_tags(line, contains, may_contain):
    item = Ingredient(line)
    assert item.known
    assert item.contains == set(contains.split())
    assert item.may_contain >= set(may_contain.split())
    if not contains and not may_contain:
        assert not item.may_contain


@pytest.mark.parametrize("form", ["{}", "100 g {}, chopped", "2 tbsp fresh {} (optional)", "salt and {}"])
def test_every_name_of_a_food_carries_its_tags(form):
    lines = [(form.format(name), food) for food in TAGGED for name in (food.name, *food.aliases)]
    assert [line for line, food in lines if not food.contains <= Ingredient(line).contains] == []


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.sampled_from(TAGGED),
    st.sampled_from(TAGGED),
    st.sampled_from(
        ["{} and {}", "{}, plus 1 tbsp {}", "{} (or 1 cup {})", "{} for frying and {}", "{} + {}"]
    ),
)
def test_a_second_food_hides_nothing_of_either(first, second, form):
    item = Ingredient(form.format(first.name, second.name))
    assert first.contains | second.contains <= item.contains | item.may_contain
