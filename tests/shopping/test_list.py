import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.recipe.foods import food_table
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction
from tools.shopping.basket import Basket
from tools.shopping.goods import DATA

WORDS = re.findall(r"\S+", "1 ½ 2-3 400 g can cup (14 oz) , plus or and of each juice lemon egg salt x : ®")


def basket_of(*lines, have=()):
    """Each line is a recipe of its own, and a tuple is one recipe."""
    basket = Basket()
    for number, line in enumerate(lines):
        basket.add_recipe(Recipe.from_lines(f"Dish {number}", [line] if isinstance(line, str) else line, []))
    for line in have:
        basket.have(line)
    return basket


def listed(*lines, have=()):
    return sorted(map(str, basket_of(*lines, have=have).shown(()).items))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["600 g flour", "0.5 kg plain flour"], ["flour: 1.1 kg"]),
        (["1 cup flour", "200 g flour"], ["flour: about 330 g"]),
        (["1 cup (120 g) flour", "200 g flour"], ["flour: 320 g"]),
        (["2 tbsp olive oil", "¼ cup extra-virgin olive oil"], ["olive oil: 6 tbsp"]),
        (["1 cup milk", "500 ml milk"], ["milk: 737 ml"]),
        (["1 stick butter", "4 oz butter, softened"], ["butter: 8 oz"]),
        (["½ onion, diced", "1 cup chopped onion"], ["onions: 2"]),
        (["30 g butter", "200 g unsalted butter"], ["unsalted butter: 230 g"]),
        (["30 g salted butter", "200 g unsalted butter"], ["salted butter: 30 g", "unsalted butter: 200 g"]),
        (["1 tbsp oil", "2 tbsp vegetable oil", "2 tsp canola oil"], ["canola oil: 3 tbsp plus 2 tsp"]),
        (
            ["1 l low-sodium chicken stock", "1 l reduced-salt chicken stock"],
            ["low-sodium chicken stock: 2 l"],
        ),
        (["bin bags"], ["bin bags"]),
        (["2-3 carrots", "1 carrot, grated"], ["carrots: 4"]),
        (["2 cloves garlic", "1 garlic clove, minced"], ["garlic: 3 cloves"]),
        (["2 eggs plus 1 egg yolk"], ["eggs: 3 (some for yolks)"]),
        ([("3 egg yolks", "2 egg whites")], ["eggs: 3 (for yolks and whites)"]),
        (
            [("Juice of 1 lemon", "1 tsp lemon zest"), "3 tbsp lemon juice"],
            ["lemons: 2 (for juice and zest)"],
        ),
        (["1 cup flour, plus 2 tbsp for dusting"], ["flour: 1 cup plus 2 tbsp"]),
        (["3 tbsp plus ½ cup sugar"], ["sugar: ½ cup plus 3 tbsp"]),
        (["1 tsp each cumin and paprika"], ["cumin: 1 tsp", "paprika: 1 tsp"]),
        (["Salt and pepper", "1 tsp salt", "pinch of salt"], ["pepper", "salt: 1 tsp (plus a little more)"]),
        (["½ (28 oz) can tomatoes", "1 (28-ounce) can tomatoes"], ["canned tomatoes: 2 cans (28 oz each)"]),
        (["15 basil leaves"], ["basil: 15 leaves"]),
        (["2 cups warm water", "1 cup sparkling water"], ["sparkling water: 1 cup"]),
        (["100 g zorbleberries", "50 g zorbleberries, chopped"], ["zorbleberries: 150 g"]),
        # What must stay apart.
        (["1 (400 g) tin chickpeas", "200 g chickpeas"], ["chickpeas: 1 can (400 g) + 200 g"]),
        (["1 bunch parsley", "2 tbsp chopped parsley"], ["parsley: 1 bunch + 2 tbsp"]),
        (["1 (400 g) can tomatoes", "2 tomatoes"], ["canned tomatoes: 1 can (400 g)", "tomatoes: 2"]),
        (["1 tsp thyme", "1 tsp fresh thyme"], ["dried thyme: 1 tsp", "thyme: 1 tsp"]),
        (["1 tsp cumin seeds", "1 tsp ground cumin"], ["cumin seeds: 1 tsp", "ground cumin: 1 tsp"]),
        (["1 cup rice", "1 cup cooked rice"], ["cooked rice: 1 cup", "rice: 1 cup"]),
        (["200 g pasta", "100 g pasta (gluten-free)"], ["pasta gluten-free: 100 g", "pasta: 200 g"]),
        (["2 chicken sausages", "3 sausages"], ["chicken sausages: 2", "sausages: 3"]),
        (["50 g butter or lard", "20 g butter"], ["butter or lard: 50 g", "butter: 20 g"]),
    ],
)
def test_merging(lines, expected):
    assert listed(*lines) == expected


@pytest.mark.parametrize(
    ("line", "have", "expected"),
    [
        ("1 tsp kosher salt", "salt", []),
        ("500 g rice", "1 kg rice", []),
        ("6 eggs", "2 eggs", ["eggs: 4 (besides the 2 eggs at home)"]),
        ("300 g flour", "1 cup flour", ["flour: about 180 g (besides the 1 cup flour at home)"]),
        ("300 g flour", "1 bag flour", ["flour: 300 g (check the 1 bag flour at home)"]),
        ("1 cup coconut milk", "milk", ["coconut milk: 1 cup"]),
        ("200 g gluten-free pasta", "pasta", ["gluten-free pasta: 200 g"]),
        ("1 tsp garlic powder", "garlic", ["garlic powder: 1 tsp"]),
    ],
)
def test_less_what_is_at_home(line, have, expected):
    assert listed(line, have=[have]) == expected


def test_a_stock_is_counted_once():
    assert listed("100 g butter", "100 g unsalted butter", have=["150 g butter"]) == [
        "unsalted butter: 50 g (besides the 150 g butter at home)"
    ]


def test_aisles():
    lines = (
        "frozen peas",
        "1 can tuna",
        "1 tsp dried basil",
        "2 leeks",
        "1 lb cod",
        "1 zorbleberry",
        "loo roll",
    )
    assert list(basket_of(lines).shown(()).aisles()) == [
        "Fruit and vegetables",
        "Meat and fish",
        "Tins and jars",
        "Herbs and spices",
        "Frozen",
        "Household",
        "Other",
    ]


def test_allergens_are_flagged_even_in_what_is_at_home():
    basket = basket_of(
        ("2 tbsp peanut butter", "1 tbsp satay sauce", "1 zorbleberry", "1 leek"), have=["peanut butter"]
    )
    found = basket.shown([Restriction("peanuts", "allergy", "son")])
    assert {item.name: " ".join(item.warnings) for item in found.items} == {
        "leek": "",
        "satay sauce": "Contains peanuts (son): satay sauce.",
        "zorbleberry": "Unchecked, as not in my food table: zorbleberry.",
    }
    assert found.warnings[0].startswith("Contains peanuts (son): peanut butter.")


def test_the_data_names_real_foods():
    named = {*DATA["same"], *DATA["covers"], *DATA["parts"], *DATA["own_pieces"], *DATA["not_bought"]}
    named |= {
        food for table in ("aisle_of_food", "covers") for foods in DATA[table].values() for food in foods
    }
    assert named - set(food_table()) == set()


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(st.integers(1, 40), st.sampled_from(["g", "kg", "oz", "lb", "tbsp", "cups"])),
        min_size=1,
        max_size=5,
    )
)
def test_a_sum_is_never_short_and_hardly_over(amounts):
    lines = [f"{number} {unit} sugar" for number, unit in amounts]
    (item,) = basket_of(*lines).shown(()).items
    needed = sum(Ingredient(line).grams for line in lines)
    assert (
        needed * 0.98 <= Ingredient(f"{item.amount.removeprefix('about ')} sugar").grams <= needed * 1.03 + 15
    )


@settings(max_examples=60)
@given(
    st.lists(
        st.sampled_from(
            [
                *[
                    "1",
                    "½",
                    "2-3",
                    "400",
                    "g",
                    "can",
                    "cup",
                    "(14",
                    "oz)",
                    ",",
                    "plus",
                    "or",
                    "and",
                    "of",
                    "each",
                    "juice",
                    "lemon",
                    "egg",
                    "salt",
                    "x",
                    ":",
                    "®",
                ]
            ]
        ),
        min_size=1,
        max_size=8,
    )
)
def test_any_line_gives_items_that_can_be_ticked_by_name(words):
    basket = basket_of(" ".join(words))
    for item in basket.shown(()).items:
        basket.tick(basket.find(item.name))
    assert all(item.ticked for item in basket.shown(()).items)


def test_lines_that_were_joined_leave_together():
    basket = basket_of("30 g butter", "200 g unsalted butter")
    basket.remove("butter")
    assert basket.rows() == []
