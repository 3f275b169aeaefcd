"""The one function that applies edits."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar, assert_never

from tools.base.errors import BadInput
from tools.base.text import one_line
from tools.recipe import edits
from tools.recipe.edits import Edit
from tools.recipe.ingredient import Ingredient, Step
from tools.recipe.ingredient_edits import add, remove, set_amount, swap
from tools.recipe.ingredient_names import find_ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.timing import Times
from tools.recipe.yields import Yield

T = TypeVar("T")


def apply_edits(recipe: Recipe, changes: Iterable[Edit]) -> Recipe:
    """In order. The result is not judged: see `checks.new_faults`."""
    for edit in changes:
        recipe = _apply(recipe, edit)
    return recipe


def _with(items: Sequence[T], start: int, end: int, *new: T) -> tuple[T, ...]:
    return (*items[:start], *new, *items[end:])


def _text(text: str) -> str:
    if not (line := one_line(text)):
        raise BadInput("An edit cannot leave a line empty.")
    return line


def _step(recipe: Recipe, number: int, least: int = 1) -> int:
    if not least <= number <= len(recipe.steps):
        raise BadInput(f"There is no step {number}: the recipe has {len(recipe.steps)}.")
    return number


def _apply(recipe: Recipe, edit: Edit) -> Recipe:
    match edit:
        case edits.Replace():
            return swap(
                recipe, find_ingredient(recipe, edit.ingredient), _text(edit.line), one_line(edit.called)
            )
        case edits.Add():
            step = len(recipe.steps) if edit.step is None else _step(recipe, edit.step)
            return add(recipe, _text(edit.line), step - 1, one_line(edit.sentence))
        case edits.Remove():
            return remove(recipe, find_ingredient(recipe, edit.ingredient))
        case edits.SetAmount():
            return set_amount(recipe, find_ingredient(recipe, edit.ingredient), _text(edit.amount))
        case edits.Reword():
            index = find_ingredient(recipe, edit.ingredient)
            item = Ingredient(_text(edit.line), recipe.ingredients[index].section)
            return replace(recipe, ingredients=_with(recipe.ingredients, index, index + 1, item))
        case edits.Scale():
            return recipe.scaled(edit.factor)
        case edits.RewriteStep():
            number = _step(recipe, edit.step)
            return replace(recipe, steps=_with(recipe.steps, number - 1, number, Step(_text(edit.text))))
        case edits.InsertStep():
            number = _step(recipe, edit.after, least=0)
            return replace(recipe, steps=_with(recipe.steps, number, number, Step(_text(edit.text))))
        case edits.RemoveStep():
            number = _step(recipe, edit.step)
            return replace(recipe, steps=_with(recipe.steps, number - 1, number))
        case edits.SetTitle():
            return replace(recipe, title=_text(edit.title), aliases=())
        case edits.SetTimes():
            pairs = (
                (edit.prep, recipe.times.prep),
                (edit.cook, recipe.times.cook),
                (edit.wait, recipe.times.wait),
            )
            return replace(
                recipe, times=Times(*(old if new is None else max(new, 0) or None for new, old in pairs))
            )
        case edits.SetYield():
            if not (makes := Yield.read(one_line(edit.statement))):
                raise BadInput(f'"{edit.statement}" is not a yield such as "Serves 4" or "Makes 12".')
            return replace(recipe, makes=makes)
    assert_never(edit)
