"""What the tests of formats share."""

import io
import zipfile

from PIL import Image

from tools.cookbook.files import Problem, read_recipes
from tools.models.photos import to_jpeg
from tools.recipe.recipe import Recipe

PHOTO = to_jpeg(Image.new("RGB", (64, 48), "red"))
PIE = Recipe.from_text("""# Leek Pie

A pie for <cold> days.

- Serves 4–6
- Prep: 20 min
- Cook: 1 h 5 min
- Wait: 30 min
- Also called: flamiche
- Tags: french, main dish

## Ingredients

### Pastry

- 250 g flour
- ½ tsp salt

### Filling

- 3 leeks, sliced (white parts)
- 2 (200 ml) cartons cream

## Steps

1. Rub the flour and salt with water, and rest for 30 minutes.
2. Fill with the leeks and cream and bake for 60–65 minutes.

## Notes

- Freezes well.
- Author: Gran
- Source: https://example.org/pie
""")
SOUP = {
    "@context": "https://schema.org",
    "@type": "Recipe",
    "name": "Soup",
    "recipeIngredient": ["1 leek", "1 l water"],
    "recipeInstructions": ["Slice.", "Boil."],
}


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def read(folder, name, content):
    (path := folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_recipes(path))


def only(found):
    (recipe,) = (each for each in found if not isinstance(each, Problem))
    return recipe


def lines(recipe):
    return list(map(str, recipe.ingredients)), list(map(str, recipe.steps))
