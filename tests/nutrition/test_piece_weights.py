import pytest

from tools.nutrition.eaten import eaten
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe


@pytest.mark.parametrize(
    ("line", "grams"), [("36 pani puri shells", 144), ("20 Mandarin wheat pancakes", 240)]
)
def test_small_breads_do_not_weigh_as_their_large_namesakes(line, grams):
    assert Ingredient(line).grams == pytest.approx(grams)


@pytest.mark.parametrize(("step", "grams"), [("Simmer, then strain the broth.", 100), ("Roast them.", 680)])
def test_bones_that_are_strained_out_of_a_broth_are_not_eaten(step, grams):
    recipe = Recipe.from_lines("Supper", ["1 kg chicken wings"], [step])
    item = recipe.ingredients[0]
    assert eaten(recipe, item, item.food).grams == pytest.approx(grams)
