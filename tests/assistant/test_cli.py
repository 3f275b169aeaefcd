import json
import subprocess
import sys

import pytest

from assistant import Recipe
from tests.support import OMELETTE


@pytest.fixture
def run(sous, command, monkeypatch):
    """On the small cookbook, with the real encoders."""
    monkeypatch.setenv("SOUS_MODEL", "HuggingFaceTB/SmolVLM-256M-Instruct")
    return command


@pytest.fixture
def omelette(tmp_path):
    (path := tmp_path / "omelette.md").write_text(OMELETTE, "utf-8")
    return path


def test_a_photo_gives_a_recipe_with_the_real_models(run, pizza_photo, arugula_in_doubt):
    status, out, err = run("recipe", pizza_photo)
    recipe = Recipe.from_text(out)
    assert status == 0
    assert "Pizza" in recipe.title
    assert "best of 5 different candidates (mean agreement 0." in recipe.notes[-1]
    assert "adapt with HuggingFaceTB/SmolVLM-256M-Instruct" in recipe.notes[-1]
    assert "Looking at the photo" in err


def test_json_has_the_origin_and_can_be_imported(run, tmp_path):
    data = json.loads(run("recipe", "guacamole", "--json", "-s", "3", "--agreement", "rouge_l")[1])
    assert (data["title"], data["sources"], data["candidates"], data["contains"]) == (
        "Guacamole",
        ["Guacamole"],
        3,
        [],
    )
    (path := tmp_path / "made.jsonl").write_text(json.dumps(data), "utf-8")
    assert run("import", path)[:2] == (0, "Imported 0 recipes, 1 already there.\n")


def test_search_and_ingredients(run, pizza_photo):
    assert run("search", "shakshuka", "--limit", "1")[1].startswith("Shakshuka · serves 4")
    assert "mozzarella" in [food["name"] for food in json.loads(run("ingredients", pizza_photo, "--json")[1])]


def test_import_goes_on_past_a_bad_path_and_says_so(run, omelette):
    status, out, _ = run("import", "gone.md", omelette)
    assert status == 8
    assert out.startswith("Imported 1 recipe, 1 skipped.")


@pytest.mark.parametrize(
    "how", [["--factor", "3/2"], ["--factor", "1,5"], ["--servings", "3"], ["for", "3"], ["I have 6 eggs"]]
)
def test_scale(run, omelette, how):
    status, out, _ = run("scale", omelette, *how)
    assert (status, out) == (0, Recipe.from_text(OMELETTE).scaled(1.5).to_text())


def test_the_file_commands_obey_the_profile_and_leave_it_alone(run, omelette):
    before = run("profile", "add", "soy", "--person", "son")[1]
    assert before == "• no soy (son, allergy)\n"
    changed = json.loads(run("customize", omelette, "I'm allergic to milk", "--json")[1])
    assert not {"milk", "soy"} & set(changed["recipe"]["contains"])
    assert "-inch skillet" in run("convert", omelette, "us")[1]
    assert "kcal" in run("nutrition", omelette)[1]
    assert "4 eggs" in run("ask", "how many eggs?", "--recipe", omelette)[1]
    assert run("profile")[1] == before
    assert run("profile", "remove", "soya")[1].startswith("Nothing is remembered")


def test_show_prints_the_last_conversations_recipe(run, sous):
    sous.conversation().open(Recipe.from_text(OMELETTE))
    assert Recipe.from_text(run("show")[1]) == Recipe.from_text(OMELETTE)


def python(code, **options):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=False, **options
    )


@pytest.mark.parametrize(
    "arguments", [["--help"], ["scale", "-", "x2"], ["customize", "-", "no chives"], ["nutrition", "-"]]
)
def test_commands_that_need_no_model_load_no_heavy_library(arguments):
    heavy = (
        "print({'torch', 'chromadb', 'langgraph', 'textual', 'numpy'} & set(sys.modules), file=sys.stderr)"
    )
    code = f"import atexit, sys\natexit.register(lambda: {heavy})\nfrom assistant.cli import app\napp({arguments})"
    done = python(code, input=OMELETTE)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (0, "set()")


def test_a_users_own_tools_module_is_named_when_it_hides_ours(tmp_path):
    (tmp_path / "tools.py").touch()
    assert "tools.py hides Sous' own `tools` package" in python("import assistant", cwd=tmp_path).stderr
