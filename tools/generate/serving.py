"""A finished recipe in the servings and units that the cook wants."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tools.base.errors import Declined
from tools.household.profile import Units
from tools.measure.convert import convert_to
from tools.measure.scale import scale_to
from tools.recipe.recipe import Recipe

# A cake is made for its pan, whoever is at home.
_MADE_WHOLE = {"dessert", "bread", "sauce"}


def to_table(
    recipe: Recipe, servings: int | None, units: Units | None, first_remarks: Sequence[str], *, insisted: bool
) -> Recipe:
    """`insisted` says that the servings were asked for now, rather than being the household's usual."""
    origin = recipe.origin
    remarks = [*first_remarks, *(origin.remarks if origin else ())]
    serves_people = recipe.makes and recipe.makes.verb == "Serves"
    if (
        servings
        and serves_people
        and servings != recipe.servings
        and (insisted or not _MADE_WHOLE & set(recipe.tags))
    ):
        with suppress(Declined):
            change = scale_to(recipe, servings=servings)
            recipe = change.recipe
            remarks += change.remarks
    elif servings and insisted and not serves_people:
        remarks.append(f"It is not scaled for {servings}, as it does not say how many people it serves.")
    if units:
        with suppress(Declined):
            recipe = convert_to(recipe, units).recipe
    return replace(recipe, origin=origin and replace(origin, remarks=tuple(remarks)))
