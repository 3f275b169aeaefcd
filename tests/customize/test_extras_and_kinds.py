"""Small recipes added to a dish, and changes whose steps must follow the new food."""

import pytest

from tests.customize.test_parts_and_starches import method, recipe_of
from tools.base.errors import Declined
from tools.customize.customize import customize
from tools.recipe.restrictions import Restriction

LOAF = recipe_of(
    "Tea Cake",
    "100 g butter, softened | 100 g sugar | 2 eggs | 200 g flour | 2 tsp baking powder | 150 ml coffee | "
    "80 g raisins | 50 g walnuts | 1 tsp ground cinnamon | ½ tsp ground nutmeg",
    "Soak the raisins in warm water for 20 minutes. | Cream the butter and sugar. Beat in the eggs. | "
    "Fold in the flour, baking powder, cinnamon, nutmeg, coffee, raisins and walnuts. | "
    "Scrape into a tin. Bake at 180°C for 45 minutes.",
)
RAGU = recipe_of(
    "Spaghetti with Ragu",
    "1 tbsp oil | 50 g pancetta | 400 g beef mince | 1 red onion, chopped | 2 tbsp tomato paste | "
    "400 g canned tomatoes | 100 ml red wine | 1 beef stock cube | 1 jalapeño | 300 g spaghetti",
    "Fry the pancetta, onion, jalapeño and beef in the oil for 8 minutes. | "
    "Add the tomato paste, tomatoes, wine and stock cube and simmer for 30 minutes. | "
    "Boil the spaghetti for 10 minutes and drain. | Toss the spaghetti with the sauce.",
)
WRAPS = recipe_of(
    "Chicken Wraps",
    "400 g chicken thighs | 4 flour tortillas | 2 tbsp ketchup | 100 g sour cream",
    "Poach the chicken in water for 20 minutes. | "
    "Warm the tortillas in a pan, and fill with the chicken, ketchup and sour cream.",
)
PASTA = recipe_of(
    "Chicken Pasta",
    "400 g chicken breast | 1 tsp paprika | 1 tbsp oil | 300 g penne | 200 ml cream",
    "Rub the chicken with the paprika and fry in the oil for 12 minutes. Rest and slice. | "
    "Boil the penne for 10 minutes and drain. | Toss the penne with the cream and chicken.",
)
FISH = recipe_of(
    "Battered Haddock",
    "4 haddock fillets | 150 g flour | 1 tsp baking powder | 200 ml beer | 1 l oil, for deep-frying",
    "Whisk the flour, baking powder and beer. | Heat the oil to 180°C in a deep pan. | "
    "Dip the haddock in the batter and fry for 5 minutes.",
)


def lines(change):
    return [str(item) for item in change.recipe.ingredients]


@pytest.mark.parametrize(
    ("recipe", "wish", "line", "said"),
    [
        (LOAF, "finish it with a lemon glaze", "2 tsp lemon juice", "Drizzle it over once cool"),
        (LOAF, "streusel please", "20 g brown sugar", "scatter them on top. Bake"),
        (LOAF, "could you brown the butter", "100 g butter", "specks are brown"),
        (LOAF, "please toast the walnuts", "50 g walnuts", "Toast the walnuts in a dry pan"),
        (LOAF, "without coffee", "150 ml water, hot", "nutmeg, water"),
        (LOAF, "use mixed spice", "1½ tsp mixed spice", "baking powder, mixed spice, coffee"),
        (RAGU, "fried egg on top", "4 eggs", "until the whites are set"),
        (RAGU, "lentils for half the meat", "200 g beef mince", "lentils"),
        (RAGU, "shallots instead of red onion, and no booze", "1 beef stock cube", "vegetable stock"),
        (RAGU, "fresh tomatoes, not canned", "2 tbsp tomato paste", "tomatoes"),
        (RAGU, "half pork and half beef", "200 g pork mince", "beef and pork"),
        (LOAF, "cranberries instead of raisins", "80 g dried cranberries", "cranberries and walnuts"),
        (RAGU, "ground lamb and no jalapeño", "400 g lamb mince", "onion and lamb"),
        (RAGU, "ground pork instead of beef", "400 g pork mince", "pork"),
        (WRAPS, "use ground turkey", "400 g ground turkey", "Brown the turkey in a pan"),
        (WRAPS, "use leftover turkey", "400 g cooked turkey", "Warm the turkey for 3 minutes"),
        (WRAPS, "go keto", "2 tbsp sugar-free ketchup", "Wash and dry the lettuce leaves, and fill"),
        (FISH, "leave out the beer", "200 ml sparkling water", "sparkling water"),
        (FISH, "use cod", "4 cod fillets", "Dip the cod in"),
        (FISH, "make it lighter", "120 g panko breadcrumbs", "then the breadcrumbs and bake"),
    ],
)
def test_the_line_and_its_step(recipe, wish, line, said):
    change = customize(recipe, wish)
    assert line in lines(change)
    assert said in method(change)


@pytest.mark.parametrize(
    ("recipe", "wish", "gone"),
    [
        (LOAF, "walnuts stay, but swap the raisins for chocolate chips", "Soak"),
        (LOAF, "use self-raising flour", "baking powder"),
        (RAGU, "it is too hot for the children", "jalapeño"),
        (RAGU, "make this low carb", "spaghetti"),
        (PASTA, "drop the chicken", "paprika"),
        (PASTA, "drop the chicken", "slice"),
    ],
)
def test_what_no_longer_serves_goes(recipe, wish, gone):
    change = customize(recipe, wish)
    assert gone not in " ".join([*lines(change), method(change)])


def test_a_complaint_says_which_way():
    assert "70 g sugar" in lines(customize(LOAF, "this cake is sickly sweet"))


def test_an_extra_meets_the_restrictions():
    change = customize(LOAF, "add a cream cheese frosting", [Restriction("milk", "allergy")])
    added = [item for item in change.recipe.ingredients if str(item) not in map(str, LOAF.ingredients)]
    assert len(added) == 3
    assert not any("milk" in item.contains for item in added)


def test_falafel_needs_dried_chickpeas():
    falafel = recipe_of("Falafel", "250 g dried chickpeas", "Soak the chickpeas overnight. | Grind and fry.")
    with pytest.raises(Declined, match="fall apart"):
        customize(falafel, "use canned chickpeas")
