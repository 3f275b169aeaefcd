"""A made-up cookbook whose vectors follow from each recipe's dish, in place of an encoder's."""

from zlib import crc32

import numpy as np
import pytest

from tools.cookbook.cookbook import Example
from tools.recipe.recipe import Recipe

DISHES = {
    "Omelette": (["3 eggs", "20 g butter", "50 g cheddar"], "Beat the eggs and fry them in the butter."),
    "Salad": (["2 tomatoes", "1 cucumber", "2 tbsp olive oil"], "Chop everything and toss it in a bowl."),
    "Stew": (["500 g beef", "2 carrots", "1 onion"], "Brown the meat, then simmer for two hours."),
    "Cake": (["200 g flour", "200 g sugar", "3 eggs"], "Whisk until pale and bake for 30 minutes."),
}
EXTRAS = ("salt", "basil", "ginger", "honey", "rice", "lime", "bacon", "thyme", "cumin", "milk")
WIDTH = 32


def direction(name, noise=None):
    vector = np.random.default_rng(crc32(name.encode())).normal(size=WIDTH)
    vector = vector if noise is None else vector + noise.normal(size=WIDTH) / 2
    return (vector / np.linalg.norm(vector)).astype(np.float32)


class Made:
    dishes = DISHES
    direction = staticmethod(direction)

    @staticmethod
    def embed(captions):
        return np.array(list(map(direction, captions)))

    @staticmethod
    def examples(count, *, pictured=True):
        noise, made = np.random.default_rng(0), []
        for number in range(count):
            title = list(DISHES)[number % len(DISHES)]
            lines, step = DISHES[title]
            recipe = Recipe.from_lines(title, [*lines, str(noise.choice(EXTRAS))], [step])
            photo = direction(title, noise) if pictured else None
            made.append(Example(recipe, direction(title, noise), photo))
        return made


@pytest.fixture(scope="session")
def made():
    return Made
