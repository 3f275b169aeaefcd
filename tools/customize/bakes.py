"""The foods that hold a bake together, and how far each can change alone."""

from tools.base.errors import Declined
from tools.customize.draft import Draft
from tools.recipe.recipe import Recipe
from tools.recipe.roles import is_among, roles_of
from tools.recipe.substitutes import is_needed

# Beyond these factors, a change to what holds a bake together spoils it.
_BAKING_RANGE = (0.45, 1.55)


def holds_the_bake(recipe: Recipe, index: int) -> bool:
    kinds = [
        "flour",
        "egg",
        "butter",
        "oil",
        "milk",
        "baking powder",
        "baking soda",
        "yeast",
        "water",
        "banana",
    ]
    return (
        "batter" in roles_of(recipe, index)
        and is_among(recipe.ingredients[index].food, kinds)
        and is_needed(recipe, index)
    )


def mind_the_bake(draft: Draft, recipe: Recipe, index: int, factor: float) -> None:
    if not holds_the_bake(recipe, index) or factor == 1:
        return
    name = recipe.ingredients[index].name
    is_vital = is_among(recipe.ingredients[index].food, ["flour", "baking powder", "baking soda"])
    if (is_vital and not 0.6 <= factor <= _BAKING_RANGE[1]) or factor < _BAKING_RANGE[0]:
        raise Declined(
            f"That much change to the {name} alone would spoil the bake. "
            "Scale the whole recipe, or change it by a quarter at most."
        )
    draft.remark(f"Changing the {name} alone changes the texture, so check it early.")
