"""Recipes and pictures for the screens."""

import io
from dataclasses import replace

from PIL import Image

from assistant import Recipe
from graphs.dialogue import Dialogues, Version
from tests.support import draw_pizza
from tools.cookbook.album import StepPicture
from tools.recipe.recipe import Origin

SOUP = Recipe.from_text("""# Lentil Soup

Serves 4

## Ingredients

- 2 tbsp olive oil
- 1 onion, chopped
- 200 g red lentils
- 1 l water
- 100 ml cream

## Steps

1. Fry the onion in the olive oil for 5 minutes.
2. Add the lentils and water, and simmer for 20 minutes.
3. Stir in the cream and serve.
""")
PIZZA = Recipe.from_lines(
    "Pepperoni Pizza",
    ["1 pizza base", "100 g passata", "125 g mozzarella", "50 g pepperoni"],
    ["Top the pizza base with the passata, mozzarella and pepperoni.", "Bake at 250°C for 10 minutes."],
)


def as_jpeg(image):
    image.save(buffer := io.BytesIO(), "JPEG")
    return buffer.getvalue()


def pizza_jpeg():
    return as_jpeg(draw_pizza())


def keep_pictures(sous):
    """A drawing, a frame and a bare time. They are flat greys, which every JPEG decoder gives back alike."""
    dark, light = (as_jpeg(Image.new("L", (96, 64), grey)) for grey in (96, 192))
    pictures = [
        StepPicture(1, dark, True),
        StepPicture(2, light, False, 83.4),
        StepPicture(3, b"", False, 200),
    ]
    sous._kitchen.album.keep(SOUP, pictures)


def offer_candidates(sous):
    """A conversation as a vote leaves it."""
    recipes = [
        replace(recipe, origin=Origin("adapt", "", (recipe.title,), confidence, 5, agreeing, agreement))
        for recipe, confidence, agreeing, agreement in ((SOUP, 0.9, 4, 0.71), (PIZZA, 0.1, 1, 0.18))
    ]
    (chat := sous.conversation()).open(recipes[0])
    dialogues = Dialogues(sous._database)
    choices = [dialogues.add_version(Version(each)) for each in recipes]
    dialogues.save(chat.id, replace(dialogues.load(chat.id), choices=choices), [])
