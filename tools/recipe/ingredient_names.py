"""The lines that a name means, and the name that a line goes by."""

from dataclasses import replace

from tools.base.errors import BadInput
from tools.base.text import one_line
from tools.recipe.ingredient import Ingredient, Step
from tools.recipe.links import links_of
from tools.recipe.recipe import Recipe
from tools.recipe.renaming import LABELS_BEFORE


def ingredients_named(recipe: Recipe, name: str) -> list[int]:
    """The lines that a cook would mean by "the cheese", a whole line or "Section: line"."""
    name = one_line(name)
    items = enumerate(recipe.ingredients)
    if exact_lines := [index for index, item in items if name in (str(item), f"{item.section}: {item}")]:
        return exact_lines
    probe = replace(recipe, steps=(Step(f"Add the {name}."),))
    links = [link for link in links_of(probe) if link.ingredients]
    return list(links[-1].ingredients) if links else []


def find_ingredient(recipe: Recipe, name: str) -> int:
    if not (found := ingredients_named(recipe, name)):
        raise BadInput(f"There is no {name} in this recipe.")
    return found[0]


def short_name(item: Ingredient) -> str:
    """What a step should call it. A label that matters stays: "gluten-free flour"."""
    label = LABELS_BEFORE.search(item.text, 0, max(0, item.text.find(item.name)))
    name = f"{label[0] if label else ''}{item.name}"
    return name[0].lower() + name[1:] if item.text.startswith(name) else name
