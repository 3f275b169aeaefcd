from tools.generate.candidate import Candidate, checked
from tools.recipe.recipe import Recipe


def test_seasoning_and_measured_water_in_the_steps_are_listed():
    steps = ["Rinse the rice in water.", "Simmer it with 2 cups water for 15 minutes. Season with salt."]
    recipe = Recipe.from_lines("Rice", ["1 cup rice"], steps)
    listed = checked(Candidate(recipe, recipe, 1), ()).recipe.ingredients
    assert sorted(map(str, listed)) == ["1 cup rice", "2 cups water", "salt, as needed"]


def test_a_written_recipe_of_no_foods_is_dropped():
    recipe = Recipe.from_lines("Pearl", ["pearl", "pearl"], ["Bake.", "Cool."])
    assert checked(Candidate(recipe, recipe, 1, written=True), ()) is None
