"""A label asked of a replacement binds that replacement, and nothing else in the dish."""

import pytest

from tests.customize.test_everyday_requests import lines, recipe_of
from tools.base.errors import Unclear
from tools.customize.customize import customize
from tools.recipe.ingredient import Ingredient
from tools.recipe.restrictions import Restriction

CURRY = recipe_of(
    "Chicken Curry",
    "500 g chicken thighs | 2 tbsp ghee | 200 ml chicken stock | 150 ml double cream | 1 tbsp fish sauce",
    "Brown the chicken in the ghee. | Add the stock and fish sauce and simmer for 20 minutes. | Stir in the cream.",
)


@pytest.mark.parametrize(
    ("wish", "place", "tag"),
    [
        ("swap the cream for something non dairy", 3, "milk"),
        ("replace the cream with something vegan", 3, "milk"),
        ("swap the cream for a dairy free alternative", 3, "milk"),
        ("a non-dairy substitute for the ghee", 1, "milk"),
        ("something without fish instead of the fish sauce", 4, "fish"),
    ],
)
def test_only_the_named_line_changes_and_it_meets_the_label(wish, place, tag):
    change = customize(CURRY, wish)
    kept = [str(item) for n, item in enumerate(CURRY.ingredients) if n != place]
    new = [item for item in change.recipe.ingredients if str(item) not in kept]
    assert set(kept) <= set(lines(change))
    assert new
    assert not any(tag in item.contains for item in new)


@pytest.mark.parametrize("wish", ["swap the wine for something non alcoholic", "replace the wine"])
def test_a_food_that_is_to_go_is_never_put_in(wish):
    with pytest.raises(Unclear, match="no wine"):
        customize(CURRY, wish)


@pytest.mark.parametrize(
    ("allergen", "line", "is_doubted"),
    [
        ("coconut", "150 g dairy-free nut-free plain yogurt", True),
        ("coconut", "100 g dairy-free cheddar", True),
        ("potato", "200 g gluten-free elbow macaroni", True),
        ("pea", "50 g vegan pepperoni", True),
        ("coconut", "100 g cheddar", False),
        ("coconut", "200 ml lactose-free milk", False),
        ("coconut", "100 g dairy-free coconut-free cheddar", False),
        ("potato", "1 tbsp gluten-free soy sauce", False),
    ],
)
def test_a_free_from_product_may_hold_what_stands_in(allergen, line, is_doubted):
    assert Restriction(allergen, "allergy").may_rule_out(Ingredient(line)) == is_doubted
