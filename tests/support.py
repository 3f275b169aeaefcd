"""Small recipes, drawn photos and a scripted model for driving the graphs."""

import json

from PIL import Image, ImageDraw

from tools.cookbook.starter_shelf import STARTER
from tools.models.interfaces import Abilities

SMALL_COOKBOOK = (
    "shakshuka",
    "pancakes",
    "guacamole",
    "pizza",
    "beef-stew",
    "spaghetti-carbonara",
    "brownies",
)

OMELETTE = """# Cheese Omelette

Serves 2

## Ingredients

- 4 eggs
- 2 tbsp milk
- ¼ tsp salt
- 20 g butter
- 60 g cheddar, grated
- 1 tbsp chopped chives

## Steps

1. Beat the eggs with the milk and salt.
2. Melt the butter in a 24 cm skillet over medium heat. Pour in the eggs and cook for 3 minutes, until nearly set.
3. Scatter the cheddar and chives on top, fold and serve.
"""


def starter_file(name):
    """The shortest name that ends so, which is the plain dish."""
    return min(STARTER.glob(f"*/*{name}.md"), key=lambda path: len(path.name))


def draw_pizza():
    photo = Image.new("RGB", (448, 448), (96, 62, 36))
    draw = ImageDraw.Draw(photo)
    for inset, colour in ((20, (214, 160, 84)), (44, (200, 56, 30)), (54, (246, 212, 110))):
        draw.ellipse((inset, inset, 448 - inset, 448 - inset), fill=colour)
    for x, y in ((150, 120), (270, 110), (110, 230), (220, 210), (320, 220), (170, 320), (280, 310)):
        draw.ellipse((x - 24, y - 24, x + 24, y + 24), fill=(176, 36, 28))
    for line in ((224, 24, 224, 424), (24, 224, 424, 224), (83, 83, 365, 365), (365, 83, 83, 365)):
        draw.line(line, fill=(190, 130, 60), width=3)
    return photo


def draw_chart():
    photo = Image.new("RGB", (448, 448), "white")
    draw = ImageDraw.Draw(photo)
    draw.line((40, 30, 40, 400, 420, 400), fill="black", width=3)
    for place, height in enumerate((120, 260, 180, 320, 220)):
        draw.rectangle((64 + 70 * place, 400 - height, 110 + 70 * place, 398), fill=(50, 100, 200))
    return photo


def as_reply(recipe, **changes):
    """What a model that wrote this recipe would send."""
    lines = {"ingredients": list(map(str, recipe.ingredients)), "steps": list(map(str, recipe.steps))}
    return json.dumps({"title": recipe.title, "servings": recipe.servings, **lines, **changes})


class ScriptedModel:
    """`reply` maps a prompt to text and `yes` a question to a probability. It records what it was asked."""

    name = "scripted"

    def __init__(self, reply=None, yes=lambda question: 0.5, calls=None):
        self.abilities = Abilities(writes=reply is not None, calls_tools=calls is not None)
        self._reply, self._yes, self._calls = reply, yes, calls
        self.prompts = []

    def complete(self, prompts, *, photo=None, max_tokens, schema=None):
        self.prompts += prompts
        return [self._reply(prompt) for prompt in prompts]

    def confirm(self, photo, questions):
        self.prompts += questions
        return [self._yes(question) for question in questions]

    def choose_tools(self, prompt, tools):
        self.prompts.append(prompt)
        return [{"name": name, "args": {"request": "anything"}, "id": name} for name in self._calls]
