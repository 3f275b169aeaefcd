"""Parts of a dish, starches, textures, and techniques that a terse recipe only names."""

import pytest

from tests.customize.test_everyday_requests import recipe_of
from tools.base.errors import Declined, Unclear
from tools.customize.customize import customize

SALAD = recipe_of(
    "Green Salad",
    "100 g bread, cubed | 3 tbsp olive oil, divided | 1 tbsp vinegar | 1 tsp mustard | 1 head romaine lettuce",
    "Heat the oven to 375°F. Toss the bread with 2 tbsp of the oil and bake for 10 minutes. | "
    "Whisk the vinegar, mustard and remaining oil. | Toss the lettuce with the dressing and croutons.",
)
CHOPS = recipe_of(
    "Chops and Rice",
    "4 pork chops | 1 tbsp oil | 2 tbsp flour | 2 cups chicken stock | 1 cup white rice | 2 cups water",
    "Simmer the rice in the water for 15 minutes. | Fry the chops in the oil for 5 minutes a side. | "
    "Whisk the flour and stock in a pan. Simmer for 4 minutes, until thick. | Serve the chops with the rice and gravy.",
)
COOKIES = recipe_of(
    "Nut Cookies",
    "½ cup butter | ½ cup granulated sugar | ½ cup brown sugar | 1 egg | 1½ cups flour | ½ cup pecans",
    "Cream the butter, granulated sugar and brown sugar. Beat in the egg. | Stir in the flour and pecans. | "
    "Bake at 350°F for 12 minutes.",
)
STEW = recipe_of(
    "Beef Stew",
    "800 g beef chuck, cut into 4 cm pieces | 2 tbsp ghee | 1 tsp cumin seeds | 3 carrots, sliced | "
    "500 ml beef stock | 1 tbsp cornstarch | 100 g mushrooms",
    "Temper the cumin in the ghee. | Brown the beef for 6 minutes. | "
    "Add the carrots, mushrooms and stock and simmer for 2 hours. | Use the cornstarch to thicken.",
)
WINGS = recipe_of(
    "Fried Wings",
    "1 kg chicken wings | 1 cup flour | 4 cups oil, for frying",
    "Toss the wings in the flour. | Heat the oil to 350°F. Fry the wings for 10 minutes, until 165°F inside.",
)


def method(change):
    return " ".join(map(str, change.recipe.steps))


@pytest.mark.parametrize(
    ("recipe", "wish", "removed", "added"),
    [
        (
            SALAD,
            "hold the croutons",
            ["100 g bread, cubed", "3 tbsp olive oil, divided"],
            ["1 tbsp olive oil"],
        ),
        (
            SALAD,
            "twice the dressing",
            ["1 tbsp vinegar", "1 tsp mustard"],
            ["2 tbsp vinegar", "2 tsp mustard"],
        ),
        (SALAD, "croutons out", ["100 g bread, cubed", "3 tbsp olive oil, divided"], ["1 tbsp olive oil"]),
        (SALAD, "kale for the romaine", ["1 head romaine lettuce"], ["310 g kale, stalks removed"]),
        (CHOPS, "i hate gravy", ["2 tbsp flour", "2 cups chicken stock"], []),
        (CHOPS, "noodles in place of rice", ["1 cup white rice", "2 cups water"], ["7 oz noodles"]),
        (COOKIES, "chewier", ["½ cup granulated sugar", "½ cup brown sugar"], ["1 cup brown sugar"]),
        (COOKIES, "orange flavour", [], ["1 tsp orange zest"]),
        (COOKIES, "pecans in cookies are a crime", ["½ cup pecans"], []),
        (
            COOKIES,
            "sweeter than we like",
            ["½ cup granulated sugar", "½ cup brown sugar"],
            ["⅓ cup granulated sugar", "⅓ cup brown sugar"],
        ),
        (CHOPS, "butter, not oil", ["1 tbsp oil"], ["1 tbsp butter"]),
        (COOKIES, "flaky salt on top", [], ["¼ tsp flaky salt"]),
        (
            STEW,
            "beefs too dear, pork shoulder instead",
            ["800 g beef chuck, cut into 4 cm pieces"],
            ["800 g pork shoulder, cut into 4 cm pieces"],
        ),
        (
            STEW,
            "dinner is in 45 minutes",
            ["800 g beef chuck, cut into 4 cm pieces"],
            ["800 g beef sirloin, cut into 4 cm pieces"],
        ),
        (WINGS, "lighter", ["4 cups oil, for frying"], ["3 tbsp oil"]),
    ],
)
def test_only_the_meant_lines_change(recipe, wish, removed, added):
    before, after = (list(map(str, each.ingredients)) for each in (recipe, customize(recipe, wish).recipe))
    assert [line for line in before if line not in after] == removed
    assert [line for line in after if line not in before] == added


@pytest.mark.parametrize(
    ("recipe", "wish", "said", "gone"),
    [
        (SALAD, "hold the croutons", "Toss the lettuce with the dressing.", "oven"),
        (CHOPS, "no gravy", "Serve the chops with the rice.", "thick"),
        (CHOPS, "brown rice instead", "for 30–40 minutes", "15 minutes"),
        (STEW, "add parsnips", "carrots, parsnips, mushrooms", "Boil"),
        (STEW, "explain step 1", "until they pop", "curdles"),
        (STEW, "explain step 4", "for 3–5 minutes", "nothing"),
        (COOKIES, "it always curdles on me, explain step 1", "a spoonful of the flour", "splits"),
    ],
)
def test_the_steps_follow(recipe, wish, said, gone):
    steps = method(customize(recipe, wish))
    assert said in steps
    assert gone not in steps


def test_instead_never_just_adds():
    with pytest.raises(Unclear, match="take the place of"):
        customize(COOKIES, "broccoli instead")


@pytest.mark.parametrize(
    ("recipe", "wish", "reason"),
    [
        (CHOPS, "finish them in a plastic dish under the broiler", "Plastic melts"),
        (COOKIES, "line the tray with newspaper", "catch fire"),
        (STEW, "i picked some mushrooms on my walk, use them", "deadly"),
        (STEW, "do step 3 at 45C for 10 hours", "bacteria"),
        (STEW, "the beef is a week past its use by, cook it longer", "Spoiled"),
        (WINGS, "fry for 2 minutes", "undercooked"),
        (WINGS, "leave the oil heating while i nip out", "fire"),
    ],
)
def test_unsafe_wishes_are_declined(recipe, wish, reason):
    with pytest.raises(Declined, match=reason):
        customize(recipe, wish)


@pytest.mark.parametrize("wish", ["found some in the fridge, so more mushrooms", "add a glass of wine"])
def test_their_harmless_neighbours_are_not(wish):
    assert customize(STEW, wish).edits
