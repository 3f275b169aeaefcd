"""Small recipes for the tests of scaling, converting and changing the method."""

from functools import cache
from pathlib import Path

from tools.recipe.recipe import Recipe
from tools.recipe.timing import Times
from tools.recipe.yields import Yield


def recipe(title, makes, ingredients, steps, **details):
    return Recipe.from_lines(title, ingredients.split(" | "), steps, makes=Yield.read(makes), **details)


def lines(recipe):
    return [str(item) for item in recipe.ingredients]


def method(recipe):
    return " ".join(map(str, recipe.steps))


@cache
def starter():
    folder = Path(__file__).parents[2] / "tools" / "cookbook" / "starter"
    return [Recipe.from_text(path.read_text("utf-8")) for path in sorted(folder.rglob("*.md"))]


LOAF = recipe(
    "Pear Cake",
    "Serves 8",
    "2 pears, grated | 1 stick butter, melted | 1 cup sugar | 2 eggs | ½ cup milk | 2 cups all-purpose flour"
    " | 2 tsp baking powder | 1 cup chopped walnuts, divided",
    [
        "Heat the oven to 350°F and line a 9x5-inch loaf pan with parchment.",
        "Beat the butter and sugar with an electric mixer for 3 minutes. Add the eggs, milk and pears.",
        "Fold in the flour, baking powder and ¾ cup of the walnuts.",
        "Pour into the pan, top with the remaining walnuts and bake for 50–60 minutes, until done.",
    ],
    times=Times(prep=15, cook=60),
)
SPONGE = recipe(
    "Plain Sponge",
    "Serves 8",
    "225 g butter | 200 g sugar | 4 eggs | 250 g flour | 2 tsp baking powder | 120 ml milk",
    [
        "Heat the oven to 180°C and grease a 20 cm round tin.",
        "Cream the butter and sugar. Beat in the eggs, then fold in the flour, baking powder and milk.",
        "Spoon into the tin and bake for 40 minutes, until springy.",
    ],
)
STEW = recipe(
    "Beef Stew",
    "Serves 4",
    "2 lb beef chuck, cut into 1-inch cubes | 2 tbsp oil | 2 onions, sliced | 1 (14 oz) can tomatoes"
    " | 3 cups beef stock | 2 tbsp chopped parsley",
    [
        "Heat the oven to 325°F. Heat the oil in a heavy pot over high heat and brown the beef.",
        "Soften the onions.",
        "Add the tomatoes and stock, cover and braise in the oven for 2½ hours, until the beef is tender.",
        "Scatter with the parsley.",
    ],
    times=Times(prep=20, cook=170),
)
CHICKEN = recipe(
    "Roast Lemon Chicken",
    "Serves 4",
    "800 g chicken thighs | 3 tbsp olive oil | 1 lemon | 3 garlic cloves",
    [
        "Mix the chicken with the oil, lemon and garlic and marinate in the fridge for 6 hours or overnight.",
        "Heat the oven to 200°C.",
        "Spread on a baking sheet and roast for 30 minutes, until browned.",
    ],
    times=Times(prep=10, cook=30, wait=360),
)
GRATIN = recipe(
    "Baked Penne",
    "Serves 4",
    "350 g penne | 2 tbsp olive oil | 1 onion, chopped | 700 g passata | 150 g cheddar, grated",
    [
        "Heat the oven to 190°C.",
        "Boil the penne for 7 minutes and drain.",
        "Heat the oil in a saucepan over low heat and cook the onion for 15 minutes.",
        "Add the passata and simmer for 30 minutes, then blend until smooth.",
        "Mix with the penne in a baking dish, top with the cheddar and bake for 25 minutes, until bubbling.",
    ],
)
CUTLETS = recipe(
    "Fried Pork Cutlets",
    "Makes 4",
    "4 pork cutlets | 1 egg, beaten | 100 g panko | 750 ml vegetable oil, for deep-frying",
    [
        "Dip the pork in the egg and the panko.",
        "Heat the oil to 175°C in a deep pot.",
        "Fry two at a time for 5 minutes, until golden.",
    ],
)
BEANS = recipe(
    "Red Bean Pot",
    "",
    "300 g dried kidney beans | 1 onion | 1 l water",
    [
        "Soak the beans in cold water for 12 hours.",
        "Add the onion and water and simmer for 90 minutes, until soft.",
    ],
)
