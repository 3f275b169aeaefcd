import pytest

from tests.support import OMELETTE
from tools.customize.customize import customize
from tools.recipe.recipe import Recipe


@pytest.mark.parametrize(
    "wish", ["step 2 is too vague: how long, how hot?", "spell out step 2, I don't want scrambled eggs"]
)
def test_a_request_for_detail_changes_no_ingredient(wish):
    recipe = Recipe.from_text(
        OMELETTE.replace(
            "Pour in the eggs and cook for 3 minutes, until nearly set", "Cook the eggs until done"
        ).replace(" over medium heat", "")
    )
    changed = customize(recipe, wish).recipe
    assert changed.ingredients == recipe.ingredients
    assert changed.steps != recipe.steps
