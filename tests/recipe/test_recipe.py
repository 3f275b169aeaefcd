import json
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.base.errors import BadInput
from tools.base.text import one_line
from tools.recipe.checks import check
from tools.recipe.ingredient import Ingredient, Step
from tools.recipe.recipe import MAX_LINE_LENGTH, MAX_LINES, Origin, Recipe
from tools.recipe.timing import Times
from tools.recipe.yields import Yield

quick = settings(max_examples=100, deadline=None, derandomize=True, database=None)

PIECES = [
    *(
        "2 ",
        "½ cup ",
        "eggs",
        "butter",
        "chicken",
        "salt",
        " and ",
        " or ",
        "Bake ",
        "the first 3 ingredients",
    ),
    *("Ingredients", "Steps", "Notes", "Serves 4", "Prep: 5 min", "Tags: x", "Step 1", "1. ", "180°C"),
    *("# ", "## ", "- ", "---", "```", "<b>", "&amp;", "[a](b)", "**", "  "),
    *" :.,|*_\\[]()>#=é",
]
words = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join)
lines = (words | st.text(min_size=1, max_size=12)).map(one_line).filter(bool)
minutes = st.none() | st.integers(0, 5000)
names = st.lists(st.sampled_from(["thai", "main dish", "crème"]), max_size=2).map(tuple)


def tuples(items, least=1):
    return st.lists(items, min_size=least, max_size=4).map(tuple)


recipes = st.builds(
    Recipe,
    title=lines,
    ingredients=tuples(st.builds(Ingredient, lines, st.just("") | lines)),
    steps=tuples(st.builds(Step, lines)),
    makes=st.sampled_from(["", "Serves 4–6", "Makes 24 cookies", "Makes 500 ml"]).map(Yield.read),
    times=st.builds(Times, minutes, minutes, minutes, minutes),
    description=st.just("") | lines,
    aliases=names,
    tags=names,
    notes=tuples(lines, 0),
    origin=st.none() | st.just(Origin("adapt", sources=("Soup",), confidence=0.0)),
)


@quick
@given(recipes, st.fractions(Fraction(1, 8), 8, max_denominator=8))
def test_the_stored_form_is_exact(recipe, factor):
    scaled = recipe.scaled(factor)
    stored = Recipe.from_dict(json.loads(json.dumps(scaled.to_dict())))
    assert (stored, stored.origin) == (scaled, scaled.origin)


@quick
@given(recipes)
def test_the_text_form_reads_back(recipe):
    assert Recipe.from_text(recipe.to_text()) == recipe


@quick
@given(recipes)
def test_any_recipe_can_be_checked(recipe):
    assert all(str(fault).endswith(".") for fault in check(recipe))


@quick
@given(st.lists(words | st.text(max_size=12), max_size=12).map("\n".join))
def test_any_text_is_a_whole_recipe_or_refused(text):
    for start in ("", "# Soup\n## Ingredients\n- 1 leek\n", "Soup\n- 1 leek\n1. Boil.\n"):
        with suppress(BadInput):
            recipe = Recipe.from_text(start + text)
            assert all((recipe.title, recipe.ingredients, recipe.steps))


def test_a_label_starts_a_section_only_if_something_is_under_it():
    recipe = Recipe.from_lines("Soup", ["Base:", "1 leek", "", "Salt:"], ["Boil."])
    assert recipe.ingredients == (Ingredient("1 leek", "Base"), Ingredient("Salt:", "Base"))


def test_scaling_is_exact_and_reaches_the_yield():
    recipe = Recipe.from_lines("Soup", ["3 leeks"], ["Boil for 10 minutes."], makes=Yield.read("Serves 6"))
    third = recipe.scaled(1 / 3)
    assert (str(third.ingredients[0]), third.servings) == ("1 leek", 2)
    assert third.scaled(3) == recipe


@pytest.mark.parametrize("factor", [0, -1, 1001, float("nan"), float("inf")])
def test_impossible_factors(factor):
    with pytest.raises(BadInput, match="can be scaled by"):
        Recipe.from_lines("Soup", ["1 leek"], ["Boil."]).scaled(factor)


@pytest.mark.parametrize(
    "steps",
    [["Stir."] * MAX_LINES, ["x" * (MAX_LINE_LENGTH + 1)], ["x" * MAX_LINE_LENGTH] * 11],
    ids=range(3),
)
def test_limits(steps):
    with pytest.raises(BadInput, match="at most"):
        Recipe.from_lines("Soup", ["1 leek"], steps)
