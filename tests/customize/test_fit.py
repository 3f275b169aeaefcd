import os
import re
from collections import Counter

import pytest

from tests.support import starter_file
from tools.base.errors import Declined
from tools.cookbook.starter_shelf import starter_texts
from tools.customize.customize import fit
from tools.recipe.checks import new_faults
from tools.recipe.mentions import foods_used
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, conflicts

# SWEEP_EVERY=1 with `-s` gives the figures in docs/customizing.md.
EVERY = int(os.environ.get("SWEEP_EVERY", "12"))


def starter(name):
    return Recipe.from_text(starter_file(name).read_text("utf-8"))


def leftovers(before, after, restriction):
    """Where a step still names a food that was taken out. "Vegan butter" is not butter."""
    kept = {food for item in after.ingredients for food in item.foods}
    gone = {item.food for item in before.ingredients if restriction.rules_out(item)} - kept
    return [
        step[found.start : found.end]
        for step in map(str, after.steps)
        for found in foods_used(step)
        if found.food in gone and not re.search(r"(?:-free|vegan) $", step[: found.start])
    ]


@pytest.mark.parametrize("what", ["vegan", "gluten", "milk", "egg", "nuts", "soy"])
def test_a_starter_recipe_is_fitted_cleanly_or_declined(what):
    restriction, counts, faults = Restriction(what, "allergy"), Counter(), {}
    for recipe in map(Recipe.from_text, starter_texts()[::EVERY]):
        try:
            change = fit(recipe, [restriction])
        except Declined:
            counts["declined"] += 1
            continue
        counts["fitted" if change.edits else "already met"] += 1
        after = change.recipe
        found = [str(each.ingredient) for each in conflicts(after, [restriction]) if each.certain]
        if found := [*found, *leftovers(recipe, after, restriction), *map(str, new_faults(recipe, after))]:
            faults[recipe.title] = found
    print(what, dict(counts))
    assert faults == {}
    assert counts["fitted"] > 2 * counts["declined"]


def test_a_recipe_that_already_fits_has_no_edits():
    recipe = starter("guacamole")
    change = fit(recipe, [Restriction("vegan"), Restriction("gluten", "allergy")])
    assert (change.edits, change.recipe) == ((), recipe)


@pytest.mark.parametrize(("name", "what"), [("fried-eggs", "egg"), ("prime-rib", "vegetarian")])
def test_the_dish_itself_cannot_be_taken_out(name, what):
    with pytest.raises(Declined, match="is the dish"):
        fit(starter(name), [Restriction(what)])


def test_each_food_of_a_line_is_judged_alone():
    recipe = Recipe.from_lines(
        "Beans",
        ["1 tbsp butter or olive oil", "400 g black beans", "Sour cream and lime wedges, to serve"],
        ["Warm the beans in the butter.", "Serve with the sour cream and lime wedges."],
    )
    after = fit(recipe, [Restriction("milk", "allergy")]).recipe
    assert [str(item) for item in after.ingredients] == [
        "1 tbsp olive oil",
        "400 g black beans",
        "Dairy-free sour cream, to serve",
        "Lime wedges, to serve",
    ]
    assert str(after.steps[0]) == "Warm the beans in the olive oil."


def test_a_food_that_only_a_step_names_is_fitted_too():
    recipe = Recipe.from_lines(
        "Beans", ["400 g black beans"], ["Warm the beans and serve with crusty bread."]
    )
    after = fit(recipe, [Restriction("gluten", "allergy")]).recipe
    assert str(after.steps[0]) == "Warm the beans and serve with gluten-free crusty bread."
