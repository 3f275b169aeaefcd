import pytest

from tools.recipe.links import counted_references, first_uses, links_of, unlisted_foods
from tools.recipe.recipe import Recipe


def dish(ingredients, *steps, title="Supper"):
    return Recipe.from_lines(title, ingredients.split("; "), steps)


def said(recipe, link):
    return str(recipe.steps[link.step])[link.start : link.end]


def unlisted(recipe):
    return [said(recipe, link).lower() for link in unlisted_foods(recipe)]


@pytest.mark.parametrize(
    ("ingredients", "step", "meant"),
    [
        ("100 g cheddar; 2 tbsp olive oil", "Add the cheese and oil.", {"cheese": (0,), "oil": (1,)}),
        ("100 g cheddar; 50 g feta", "Add the cheeses.", {"cheeses": (0, 1)}),
        ("1 lemon", "Add the lemon juice.", {"lemon juice": (0,)}),
        ("1 can baked beans", "Warm the beans.", {"beans": (0,)}),
        ("4 salmon fillets", "Turn the fillets.", {"fillets": (0,)}),
        ("2 dashes orange bitters", "Add the bitters.", {"bitters": (0,)}),
        ("2 slices bread, toasted", "Pile it on the toast.", {"toast": (0,)}),
        ("500 g stewing beef", "Brown the beef cubes.", {"beef cubes": (0,)}),
        ("2 tbsp olive oil", "Brush with olive oil. Spread it out.", {"olive oil": (0,)}),
        ("100 g butter; 100 g sugar", "In a bowl, cream butter and sugar.", {"butter": (0,), "sugar": (1,)}),
        ("1 red bell pepper; black pepper", "Season with pepper.", {"pepper": (1,)}),
    ],
)
def test_words_mean_lines(ingredients, step, meant):
    recipe = dish(ingredients, step)
    assert {said(recipe, link): link.meant for link in links_of(recipe)} == meant


def test_a_food_listed_twice_is_the_one_beside_its_neighbours():
    recipe = dish(
        "Base:; 200 g flour; 100 g butter; Icing:; 50 g butter; 20 g cocoa powder",
        "Rub the butter into the flour.",
        "Beat the butter with the cocoa powder.",
    )
    assert [link.meant for link in links_of(recipe) if said(recipe, link) == "butter"] == [(1,), (2,)]


def test_butter_as_a_verb_uses_butter():
    (link,) = links_of(dish("10 g butter", "Butter the pan."))
    assert link.is_verb
    assert link.means(0)


def test_each_part_has_its_own_first_ingredients():
    recipe = dish(
        "1 cup flour; 1 cup oats; ½ cup butter; 4 apples; ½ cup sugar; 1 tsp cinnamon; 1 egg",
        "Mix the first 2 ingredients. Rub in the butter.",
        "Toss the first 3 ingredients, then add the egg.",
    )
    assert [link.ingredients for link in counted_references(recipe)] == [(0, 1), (3, 4, 5)]


@pytest.mark.parametrize(
    ("steps", "meant"),
    [
        (["Boil the pasta.", "Heat the oil in a pan over medium heat. Add next 2 ingredients."], (2, 3)),
        (["Boil the pasta.", "Heat the oil and next 2 ingredients."], (2, 3)),
        (
            ["Fry the garlic in the oil until golden.", "Boil the pasta. Stir in next 3 ingredients."],
            (3, 4, 5),
        ),
        (["Toss first 2 ingredients.", "Meanwhile, pound the next 2 ingredients."], (2, 3)),
    ],
)
def test_the_next_ingredients_follow_those_in_use(steps, meant):
    recipe = dish("200 g pasta; 2 tbsp oil; 2 garlic cloves; 1 tsp capers; 1 lemon; 1 tsp oregano", *steps)
    assert list(counted_references(recipe))[-1].ingredients == meant


def test_dry_ingredients_are_not_the_wet_ones():
    recipe = dish("1 cup flour; 1 tsp baking powder; 1 egg", "Sift the dry ingredients.", "Add the egg.")
    assert first_uses(recipe) == {0: 0, 1: 0, 2: 1}


@pytest.mark.parametrize(
    "step",
    [
        "Stir until nut brown.",
        "Simmer until the broth turns orange.",
        "Stir until orange in colour.",
        "Scrub the grate, since the fish sticks to it.",
        "Press to extract the liquid.",
        "Put it in a rice cooker.",
        "Rub until it resembles coarse breadcrumbs.",
        "Pat it into an egg shape.",
        "Cook until as thick as cream.",
        "Shape into meatballs.",
        "Add the onion mixture to the dough.",
        "A dry Riesling is excellent with this.",
        "Fry in oil or margarine.",
    ],
)
def test_no_food_is_missing(step):
    assert unlisted(dish("1 onion; 1 tbsp oil", step)) == []


@pytest.mark.parametrize(
    ("step", "missing"),
    [
        ("Add the orange and stir.", ["orange"]),
        ("As soon as the butter melts, stir.", ["butter"]),
        ("Add the onion as well as the peanuts.", ["peanuts"]),
        ("If you like add peanuts.", ["peanuts"]),
        ("Use no more than 2 tbsp tahini.", ["tahini"]),
        ("The butter is melted in a pan.", ["butter"]),
        ("Serve with bread.", ["bread"]),
        ("Add the noodles.", ["noodles"]),
        ("Add the soy sauce.", ["soy sauce"]),
        ("Fry in oil or butter.", ["butter"]),
        ("Add the fish sticks to the pan.", ["fish sticks"]),
    ],
)
def test_a_food_is_missing(step, missing):
    assert unlisted(dish("1 onion; 1 tbsp oil", step)) == missing


def test_stock_and_powder_do_not_stand_for_the_food_itself():
    recipe = dish(
        "1 l chicken stock; 1 tsp garlic powder",
        "Heat the stock and garlic powder.",
        "Add the chicken and garlic.",
    )
    assert unlisted(recipe) == ["chicken", "garlic"]


def test_a_dish_may_name_itself_but_not_what_flavours_it():
    assert unlisted(dish("1 egg; 1 cup oil", "Chill the mayonnaise.", title="Quick Mayonnaise")) == []
    assert unlisted(dish("1 steak", "Add the wine.", title="Steak with Wine Sauce")) == ["wine"]
    assert unlisted(dish("1 egg", "Add the chocolate.", title="Chocolate Cake")) == ["chocolate"]


def test_a_listed_word_does_not_excuse_another_food():
    assert unlisted(dish("1 tbsp rice vinegar", "Add the vinegar. Serve over brown rice.")) == ["brown rice"]


def test_bread_is_made_only_from_flour():
    assert unlisted(dish("500 g flour", "Let the bread cool.")) == []
    assert unlisted(dish("2 eggs", "Dip the bread.", title="Eggy Bread")) == ["bread"]
