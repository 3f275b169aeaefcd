import ast
import json
import random
import re
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import OMELETTE, starter_file
from tools.code.code import code_of
from tools.code.source import identifier, literal, long_literal
from tools.cookbook.starter_shelf import STARTER
from tools.recipe.recipe import Recipe

HOSTILE = '''"""\'\'\' \\" \\N{x} {0} {1 cup} {a|b} }{ %s __import__("os").mkdir("ran") # ``` ]) --> <b>\\'''
STEW = Recipe.from_lines(
    "Bean Stew",
    ["2 (400 g) cans beans", "1 onion", "1½ tsp salt", "2–3 tbsp oil", "Pinch of cumin"],
    ["Fry the onion in 1 tbsp of the oil in a 24 cm pan for 5 minutes.", "Add the rest and bake at 180°C."],
)


def run(recipe, *arguments, folder=None):
    """With no site packages and no environment, so with the standard library alone."""
    command = [sys.executable, "-I", "-S", "-X", "utf8", "-", *arguments]
    return subprocess.run(
        command, input=code_of(recipe).python, capture_output=True, encoding="utf-8", cwd=folder
    )


def lines_printed(recipe, *arguments):
    done = run(recipe, *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return re.findall(r"^(?:  - |\d+\. )(.*)(?<!in the steps\))$", done.stdout, re.M)


def starters(count):
    paths = random.Random(0).sample(sorted(STARTER.glob("*/*.md")), count)
    return [Recipe.from_text(path.read_text("utf-8")) for path in paths]


def test_the_program_prints_a_dry_run():
    printed = run(Recipe.from_text(OMELETTE), "--servings", "3").stdout.splitlines()
    assert printed[:5] == ["Cheese Omelette", "Serves 3", "", "Ingredients", "  - 6 eggs"]
    assert "     melt butter (tool: 24 cm skillet; heat: medium) -> melted butter" in printed
    assert printed[-1].endswith("-> cheese omelette")


def test_there_is_one_function_a_step():
    tree = ast.parse(code_of(Recipe.from_text(OMELETTE)).python)
    steps = [
        node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name.startswith("step_")
    ]
    assert [node.name for node in steps] == ["step_1_beat", "step_2_melt_and_cook", "step_3_fold_and_serve"]
    assert [each.arg for each in steps[0].args.args] == ["kitchen", "eggs", "milk", "salt"]


def test_cans_pans_times_and_temperatures_are_not_multiplied():
    assert lines_printed(STEW, "2") == [
        "4 (400 g) cans beans",
        "2 onions",
        "1 tbsp salt",
        "4–6 tbsp oil",
        "2 pinches of cumin",
        "Fry the onion in 2 tbsp of the oil in a 24 cm pan for 5 minutes.",
        "Add the rest and bake at 180°C.",
    ]
    assert "oil [2 tbsp]" in run(STEW, "2").stdout


@pytest.mark.parametrize("recipe", starters(20), ids=lambda recipe: recipe.title)
def test_amounts_are_those_of_sous_own_scaling(recipe):
    edited = recipe.scaled(Fraction(2, 3))
    wanted = edited.scaled(Fraction(7) / edited.makes.count)
    assert lines_printed(edited, "7") == list(map(str, (*wanted.ingredients, *wanted.steps)))


@pytest.mark.parametrize("number", ["0", "-2", "many", "1e9", "1/0"])
def test_a_bad_number_of_servings_is_refused(number):
    done = run(Recipe.from_text(OMELETTE), number)
    assert (done.returncode, done.stdout) == (2, "")
    assert "give a number from 0.002 to 2000" in done.stderr


def test_python_in_a_recipe_is_only_printed(tmp_path):
    recipe = Recipe.from_lines(
        HOSTILE,
        [f"For {HOSTILE}:", f"2 eggs {HOSTILE}", HOSTILE, "1 import", "1 kitchen"],
        [f"Boil the eggs, import and kitchen until {HOSTILE}", HOSTILE],
    )
    done = run(recipe, folder=tmp_path)
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (0, "", [])
    for line in (HOSTILE, f"  - 2 eggs {HOSTILE}", f"1. {recipe.steps[0]}", f"2. {HOSTILE}"):
        assert line in done.stdout.splitlines()
    code = code_of(recipe)
    assert not any(
        isinstance(node, ast.Name) and "__import__" in node.id for node in ast.walk(ast.parse(code.python))
    )
    assert json.loads(code.json)["title"] == HOSTILE
    assert all(
        re.fullmatch(r'[^"]*("[^"`<>{}\[\]|\\]*"[^"]*)?', line.replace("<br>", ""))
        for line in code.mermaid.splitlines()
    )


@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Cf"]) | st.sampled_from("\n\r\t\\\"' ")))
def test_any_text_becomes_a_plain_literal_and_a_plain_name(text):
    assert ast.literal_eval(literal(text)) == ast.literal_eval(f"({long_literal(text, 7)})") == text
    assert isinstance(ast.parse(identifier(text), mode="eval").body, ast.Name)


def test_programs_are_strictly_typed(tmp_path):
    recipes = [
        STEW,
        *(Recipe.from_text(starter_file(name).read_text("utf-8")) for name in ("lasagna", "croissants")),
    ]
    for number, recipe in enumerate(recipes):
        (tmp_path / f"recipe_{number}.py").write_text(code_of(recipe).python, "utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "."], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout == "Success: no issues found in 3 source files\n"
