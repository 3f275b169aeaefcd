import json
from dataclasses import replace

import pytest

from tests.support import OMELETTE, starter_file
from tools.generate.write import prompt_for, recipe_in, reply_for
from tools.recipe.recipe import Recipe

RECIPE = Recipe.from_text(OMELETTE)


@pytest.mark.parametrize("name", ["shakshuka", "pancakes", "cinnamon-rolls", "croissants", "mojito"])
def test_a_reply_reads_back_as_its_recipe(name):
    recipe = Recipe.from_text(starter_file(name).read_text("utf-8"))
    read = recipe_in(reply_for(recipe))
    assert (read.title, read.ingredients, read.steps) == (recipe.title, recipe.ingredients, recipe.steps)
    assert (read.makes.verb, read.servings) == (recipe.makes.verb, recipe.servings)


def test_no_servings_are_invented():
    assert recipe_in(reply_for(replace(RECIPE, makes=None))).makes is None


def test_the_prompt_holds_the_reference_as_a_reply():
    prompt = prompt_for(RECIPE, ingredient_sets=[["egg", "ham"], ["leek"]], wishes="no milk")
    assert reply_for(RECIPE) in prompt and "¼ tsp salt" in prompt
    assert prompt.index("egg, ham\n") < prompt.index("leek\n") < prompt.index("The cook says: no milk.")
    assert "The cook says" not in prompt_for(RECIPE)


def test_a_method_too_long_for_the_prompt_is_left_out_whole():
    prompt = prompt_for(replace(RECIPE, steps=RECIPE.steps * 40))
    assert list(json.loads(prompt[prompt.index("{") : prompt.rindex("}") + 1])) == [
        "title",
        "servings",
        "ingredients",
    ]
