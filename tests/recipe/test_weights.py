from fractions import Fraction

import pytest

from tools.recipe.ingredient import Ingredient


@pytest.mark.parametrize(
    ("line", "grams"),
    [
        ("1,5 kg potatoes", 1500),
        ("1 lb 4 oz rhubarb", 567),
        ("200-250 g pasta", 225),
        ("2 cups flour", 250),
        ("1 cup (140 g) flour", 140),
        ("1 cup plus 2 tbsp sugar", 225),
        ("2 x 400 g tins tomatoes", 800),
        ("400 g tin tomatoes", 400),
        ("2 (15 oz) cans beans", 850),
        ("4 salmon fillets, 150 g each", 600),
        ("4 chicken thighs (about 600 g)", 600),
        ("1 onion, peeled and diced (about 200 g)", 200),
        ("1 onion, cut into 2 cm dice (about 200 g)", 200),
        ("2 (6- to 7-ounce) salmon fillets", 369),
        ("3 large eggs", 150),
        ("1 egg, beaten with 1 tbsp water", 50),
        ("1 onion or 200 g leeks", 110),
        ("1 small onion", 77),
        ("2 sticks butter", 226),
        ("3 cloves garlic", 9),
        ("Garlic 3 cloves", 9),
        ("1 head of garlic", 45),
        ("juice of 1 lemon", 46),
        ("2-inch piece ginger", 20),
    ],
)
def test_a_line_has_its_weight(line, grams):
    assert Ingredient(line).grams == pytest.approx(grams, rel=0.02)
    assert Ingredient(line, factor=Fraction(3)).grams == pytest.approx(3 * grams, rel=0.02)


@pytest.mark.parametrize(
    "line", ["salt to taste", "1 cup xyzzy", "2 xyzzy", "1 jar pesto", "oil, to a depth of 5 cm"]
)
def test_a_weight_is_not_guessed(line):
    assert Ingredient(line).grams is None
