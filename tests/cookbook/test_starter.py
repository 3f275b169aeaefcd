"""Every starter recipe is whole, readable by the food table, and passes the checker."""

from collections import Counter

import pytest

from tools.cookbook.starter_shelf import STARTER
from tools.recipe.checks import check
from tools.recipe.recipe import Recipe

FOLDERS = sorted(folder.name for folder in STARTER.iterdir() if folder.is_dir())


def problems_of(recipe):
    details = {
        "servings": recipe.servings,
        "times": recipe.times.total,
        "description": recipe.description,
        "tags": recipe.tags,
    }
    return [
        *map(str, check(recipe)),
        *(f"no {name}" for name, value in details.items() if not value),
        *(f"not in the food table: {item}" for item in recipe.ingredients if not item.known),
        *(["changed by to_text"] if Recipe.from_text(recipe.to_text()) != recipe else []),
    ]


@pytest.fixture(scope="module")
def recipes():
    return {path: Recipe.from_text(path.read_text("utf-8")) for path in STARTER.glob("*/*.md")}


@pytest.mark.parametrize("folder", FOLDERS)
def test_recipes_have_no_problem(recipes, folder):
    problems = {path.name: problems_of(each) for path, each in recipes.items() if path.parent.name == folder}
    assert problems
    assert {name: found for name, found in problems.items() if found} == {}


def test_titles_are_unique(recipes):
    titles = Counter(recipe.title.casefold() for recipe in recipes.values())
    assert len(titles) >= 800
    assert [title for title, count in titles.items() if count > 1] == []
