"""Loose wordings, and wishes that must respect what was said before."""

import pytest

from tests.support import starter_file
from tools.base.errors import Declined, Unclear
from tools.customize.customize import customize, fit
from tools.customize.method.settings import time_set
from tools.customize.reading import read_wishes
from tools.customize.spelling import tidied
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction


def recipe_of(title, lines, steps):
    listed = "".join(f"- {line}\n" for line in lines.split(" | "))
    numbered = "".join(f"{n}. {step}\n" for n, step in enumerate(steps.split(" | "), 1))
    return Recipe.from_text(f"# {title}\n\nServes 4\n\n## Ingredients\n\n{listed}\n## Steps\n\n{numbered}")


NOODLES = recipe_of(
    "Peanut Chicken Noodles",
    "300 g rice noodles | 2 tbsp peanut oil | 400 g chicken breast, sliced | 2 tbsp grated ginger | "
    "2 red chilies, sliced | 2 tbsp fish sauce | 2 tbsp oyster sauce | 50 g peanuts, chopped",
    "Soak the noodles. | Heat the oil in a wok and fry the chicken for 6 minutes. Add the ginger and chilies. | "
    "Toss with the noodles, fish sauce and oyster sauce for 2 minutes. Top with the peanuts.",
)
WAFFLES = recipe_of(
    "Waffles",
    "2 cups all-purpose flour | 2 tsp baking powder | 4 tbsp sugar | 2 eggs, separated | 1½ cups milk | "
    "4 tbsp butter, melted, divided",
    "Separate the eggs. Whisk the yolks of the eggs with the milk and 3 tbsp of the butter. | "
    "Stir in the flour, baking powder and sugar. | Beat the whites to stiff peaks and fold into the batter. | "
    "Brush the iron with the remaining 1 tbsp butter and cook for 4 minutes each.",
)
TACOS = recipe_of(
    "Honey Soy Beef Tacos",
    "500 g ground beef | 2 tbsp soy sauce | 1 tbsp honey | 8 corn tortillas, to serve | 140 g feta, crumbled",
    "Brown the beef for 8 minutes. Stir in the soy sauce and honey and simmer for 2 minutes. | "
    "Serve in the tortillas and top with the feta.",
)


PASTA = recipe_of(
    "Pesto Pasta",
    "350 g penne | 150 g peas | 1 tbsp olive oil | 30 g pine nuts | 100 g pesto | 2 tsp mustard | 2 tbsp mayonnaise",
    "Boil the penne for 10 minutes, adding the peas for the last 2. | Toast the pine nuts in the oil. | "
    "Stir the mayonnaise, mustard and pesto through the pasta. Scatter with the nuts.",
)
COOKIES = recipe_of(
    "Chocolate Chip Cookies",
    "½ cup butter | ½ cup granulated sugar | ½ cup brown sugar | 1 egg | 1 cup flour | "
    "1 cup milk chocolate chips",
    "Cream the butter and both sugars. Beat in the egg. | Stir in the flour and chocolate chips. | "
    "Bake for 10 minutes.",
)
EGGS = recipe_of(
    "Eggs on Rice",
    "1 cup rice | 1 tbsp oil | 50 g pancetta | 400 g chopped tomatoes | 8 eggs",
    "Cook the rice. | Fry the pancetta in the oil for 4 minutes. Add the tomatoes. | "
    "Make 8 wells and crack an egg into each. Cook for 6 minutes and serve over the rice.",
)


def lines(change):
    return [str(item) for item in change.recipe.ingredients]


@pytest.mark.parametrize(
    ("recipe", "wish", "removed", "added"),
    [
        (NOODLES, "less fishy", ["2 tbsp fish sauce"], ["1 tbsp fish sauce"]),
        (NOODLES, "more gingery", ["2 tbsp grated ginger"], ["3 tbsp grated ginger"]),
        (NOODLES, "more ginger, like double", ["2 tbsp grated ginger"], ["4 tbsp grated ginger"]),
        (NOODLES, "chuck some peas in", [], ["140 g peas"]),
        (NOODLES, "add some juicy prawns", [], ["300 g prawns, peeled"]),
        (NOODLES, "peanuts are out, cashews are in", ["50 g peanuts, chopped"], ["50 g cashews, chopped"]),
        (
            NOODLES,
            "no peanuts here, swap them for cashews",
            ["50 g peanuts, chopped"],
            ["50 g cashews, chopped"],
        ),
        (NOODLES, "use thighs", ["400 g chicken breast, sliced"], ["400 g boneless chicken thighs, sliced"]),
        (NOODLES, "we hate olives and anything spicy", ["2 red chilies, sliced"], ["1 red chili, sliced"]),
        (NOODLES, "in step 2 make it medium heat", [], []),
        (WAFFLES, "make them cinnamony", [], ["½ tsp cinnamon"]),
        (WAFFLES, "fluffier", ["2 tsp baking powder"], ["2½ tsp baking powder"]),
        (WAFFLES, "a handful of blueberries through them", [], ["1 handful blueberries"]),
        (
            WAFFLES,
            "swap half the flour for whole wheat",
            ["2 cups all-purpose flour"],
            ["1 cup all-purpose flour", "1 cup whole wheat flour"],
        ),
        (TACOS, "dairy free", ["140 g feta, crumbled"], ["1 avocado, diced"]),
        (TACOS, "kosher", ["140 g feta, crumbled"], ["1 avocado, diced"]),
        (TACOS, "allergic to corn", ["8 corn tortillas, to serve"], ["8 flour tortillas, to serve"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_wordings(recipe, wish, removed, added):
    difference = customize(recipe, wish).difference
    assert (sorted(difference.removed), sorted(difference.added)) == (removed, added)


@pytest.mark.parametrize("wish", ["I had salmon for lunch", "why is there no salmon?", "not salmon"])
def test_a_food_in_passing_is_no_wish(wish):
    with pytest.raises(Unclear):
        customize(NOODLES, wish)


def test_a_new_name_is_no_wish_and_hides_none():
    change = customize(WAFFLES, "call it Vegan Dream and add walnuts")
    assert change.recipe.title == "Vegan Dream"
    assert (change.difference.removed, change.difference.added) == ((), ("⅓ cup walnuts, chopped",))


def test_separated_eggs_get_a_substitute_for_each_job():
    change = fit(WAFFLES, [Restriction("egg", "allergy")])
    assert sorted(change.difference.added) == [
        "1 tbsp ground flaxseed, mixed with 3 tbsp water",
        "¼ cup aquafaba",
    ]
    steps = " ".join(map(str, change.recipe.steps))
    assert "Whisk the flax mixture with the milk" in steps
    assert "Beat the aquafaba to stiff peaks" in steps
    assert not any(word in steps for word in ("egg", "yolk", "whites", "Separate"))


def test_a_food_ruled_out_in_the_same_breath_is_no_substitute():
    assert not any("flax" in line for line in lines(customize(WAFFLES, "egg free, but no flax")))


def test_swapping_an_allergen_takes_its_other_sources_too():
    change = customize(NOODLES, "swap the peanuts for cashews", [Restriction("peanuts", "allergy", "son")])
    assert sorted(change.difference.added) == ["2 tbsp sunflower oil", "50 g cashews, chopped"]


def test_a_sauce_that_usually_has_wheat_is_named_gluten_free():
    assert "2 tbsp gluten-free oyster sauce" in lines(customize(NOODLES, "gluten free"))


def test_a_chosen_food_comes_in_its_gluten_free_kind():
    change = customize(NOODLES, "soy sauce instead of fish sauce", [Restriction("gluten", "allergy", "you")])
    assert change.difference.added == ("2 tbsp gluten-free soy sauce",)


def test_a_refused_addition_names_the_allergy_and_the_way_round():
    with pytest.raises(Declined, match=r"\(son, allergy\)\. Ask for dairy-free sour cream"):
        customize(NOODLES, "add sour cream", [Restriction("milk", "allergy", "son")])


def test_the_title_loses_a_sauce_that_has_gone():
    assert customize(TACOS, "allergic to soy").recipe.title == "Honey Beef Tacos"


def test_rounded_shares_still_add_up():
    change = customize(WAFFLES, "less butter")
    assert change.difference.added == ("3 tbsp butter, melted, divided",)
    assert "2 tbsp of the butter" in str(change.recipe.steps[0])
    assert "remaining 1 tbsp butter" in str(change.recipe.steps[3])


def test_butter_melted_together_is_no_verb():
    fudge = recipe_of(
        "Fudge", "200 g dark chocolate | 50 g butter", "Melt the chocolate and butter together."
    )
    assert str(customize(fudge, "dairy free").recipe.steps[0]).endswith("dairy-free butter together.")


def test_a_calorie_limit_that_is_missed_is_reported():
    assert "still over 100 calories" in customize(WAFFLES, "under 100 calories").summary


def test_a_bare_count_never_replaces_a_measure():
    with pytest.raises(Unclear):
        customize(TACOS, "use 3 feta")


def test_mixed_berries_may_hold_any_berry():
    change = customize(WAFFLES, "add mixed berries", [Restriction("strawberry", "allergy", "you")])
    assert "strawberry" in " ".join(change.warnings)


def test_a_goal_spares_what_is_to_be_kept():
    assert customize(TACOS, "fewer calories but keep the feta").difference.removed == (
        "500 g ground beef",
        "1 tbsp honey",
    )


def test_a_plant_cream_is_replaced_and_not_just_dropped():
    sauce = recipe_of("Sauce", "1 onion | 200 ml oat cream", "Fry the onion, add the oat cream and simmer.")
    assert customize(sauce, "allergic to oats").difference.added == ("200 ml soy cream",)


@pytest.mark.parametrize(
    ("recipe", "wish", "removed", "added"),
    [
        (COOKIES, "all brown sugar", ["½ cup granulated sugar", "½ cup brown sugar"], ["1 cup brown sugar"]),
        (
            COOKIES,
            "no brown sugar",
            ["½ cup granulated sugar", "½ cup brown sugar"],
            ["1 cup granulated sugar"],
        ),
        (PASTA, "no pine nuts", ["1 tbsp olive oil", "30 g pine nuts"], []),
        (EGGS, "quinoa for the rice and no pancetta", ["1 cup rice", "50 g pancetta"], ["1 cup quinoa"]),
        (EGGS, "cauliflower rice instead of rice", ["1 cup rice"], ["370 g cauliflower rice"]),
    ],
)
def test_only_the_meant_lines_change(recipe, wish, removed, added):
    difference = customize(recipe, wish).difference
    assert (list(difference.removed), list(difference.added)) == (removed, added)


@pytest.mark.parametrize(
    ("recipe", "wish", "step"),
    [
        (PASTA, "no peas", "Boil the penne for 10 minutes."),
        (EGGS, "no pancetta", "Heat the oil. Add the tomatoes."),
        (EGGS, "one egg each", "Make 4 wells and crack an egg into each."),
        (
            PASTA,
            "allergic to mustard and nuts",
            "Stir the mustard-free mayonnaise and nut-free pesto through",
        ),
    ],
)
def test_the_rest_of_a_step_survives(recipe, wish, step):
    assert any(str(each).startswith(step) for each in customize(recipe, wish).recipe.steps)


@pytest.mark.parametrize("wish", ["shortcut version", "use a waffle iron", "i have a rice cooker"])
def test_an_appliance_or_a_near_word_is_no_food(wish):
    assert [each for each in read_wishes(tidied(wish, TACOS)[0], TACOS) if each.olds or each.news] == []


def test_a_later_allergy_reaches_the_imitations():
    dairy_free = fit(COOKIES, [Restriction("milk", "allergy")]).recipe
    assert "Chocolate Chip" in dairy_free.title
    assert "nut-free" in lines(fit(dairy_free, [Restriction("tree nuts", "allergy")]))[0]


def test_a_fatty_roast_gets_a_leaner_cut():
    roast = recipe_of(
        "Roast Pork", "1 kg pork belly | 1 tsp salt", "Rub the pork with the salt. Roast for 2 hours."
    )
    assert lines(customize(roast, "fewer calories"))[0] == "1 kg boneless pork shoulder"


def test_a_tart_tin_is_no_taste():
    with pytest.raises(Unclear, match="Which pans"):
        customize(Recipe.from_text(starter_file("quiche-lorraine").read_text("utf-8")), "no tart tin")


def test_indirect_heat_becomes_a_moderate_oven_for_the_same_time():
    thighs = recipe_of(
        "Smoky Thighs",
        "8 bone-in chicken thighs | 1 tbsp smoked paprika",
        "Rub the chicken with the paprika. | Light a charcoal grill. Grill the chicken over indirect heat "
        "for 35–40 minutes, until it reaches 175°F, then char over the coals for 2 minutes.",
    )
    step = str(customize(thighs, "the bbq is off. indoors in the oven instead").recipe.steps[-1])
    assert "375°F" in step
    assert "35–40 minutes" in step
    assert "indirect" not in step


CHILI = recipe_of(
    "Turkey and Apricot Chili",
    "1 cup dried black beans | 1 tbsp oil | 1 lb ground turkey | 100 g dried apricots | 200 g couscous | 4 eggs",
    "Soak the beans overnight, then boil hard for 10 minutes. | Brown the turkey in the oil. | "
    "Add the beans and apricots and simmer for 2 hours. | Prepare the couscous. | "
    "In a clean skillet, fry the eggs for 3 minutes. | Serve over the couscous, topped with the eggs.",
)


@pytest.mark.parametrize(
    ("wish", "has", "lacks"),
    [
        ("explain step 2", "no pink is left and it reaches", "a side"),
        ("explain step 4", "fluff it with a fork", "a side"),
        ("make it w ground beef", "1 lb ground beef", "turkey"),
        ("prunes not apricots", "Turkey and Prune Chili", "Apricot"),
        ("leave out the eggs", "Serve over the couscous.", "clean skillet"),
    ],
)
def test_the_steps_and_title_fit_the_food(wish, has, lacks):
    recipe = customize(CHILI, wish).recipe
    text = " ".join(map(str, (recipe.title, *recipe.ingredients, *recipe.steps)))
    assert has in text
    assert lacks not in text


def test_the_time_a_cook_has_is_no_time_for_soaking():
    assert time_set(CHILI, "never soaked the beans. i have canned ones and about 45 minutes") is None
    assert "4 hours" in time_set(CHILI, "soak the beans for 4 hours")[1][0]
