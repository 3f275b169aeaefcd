import io
import json
import sys

import pytest

from assistant.cli import main
from graphs.filing import pasted_recipe
from tests.formats.kit import PHOTO, PIE
from tests.formats.test_fetching import HTML, page, serving
from tools.cookbook.album import StepPicture
from tools.cookbook.files import read_recipes
from tools.cookbook.formats.found import Dish
from tools.cookbook.formats.sources import read_only
from tools.cookbook.formats.writing import TEXT_WRITERS
from tools.cookbook.store import NewRecipe


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOUS_STARTER_COOKBOOK", "false")

    def run_one(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["sous", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code or 0, *capsys.readouterr()

    return run_one


def test_a_file_is_converted_and_never_overwritten_unasked(run, tmp_path):
    (tmp_path / "pie.md").write_text(PIE.to_text(), "utf-8")
    (tmp_path / "pie.jpg").write_bytes(PHOTO)
    assert run("export", "pie.md", "new.cook")[:2] == (0, "Wrote new.cook and new.jpg\n")
    status, _, error = run("export", "pie.md", "-o", "new.cook")
    assert (status, "--force" in error) == (1, True)
    assert json.loads(run("export", "pie.md", "new.cook", "--force", "--json")[1]) == {"files": ["new.cook"]}
    assert "500 g flour" in run("scale", "new.cook", "x2")[1]
    assert json.loads(run("export", "-", "-f", "json-ld", stdin=PIE.to_text())[1])["name"] == "Leek Pie"


def test_standard_input_is_imported_and_exported_by_title_or_with_all(run, tmp_path):
    assert run("import", "-", stdin=TEXT_WRITERS["json-ld"](Dish(PIE, PHOTO)))[1].startswith(
        "Imported 1 recipe"
    )
    assert run("export", "leek pie")[1] == PIE.to_text()
    assert run("export", "--all", "all.paprikarecipes")[0] == 0
    assert [(each.recipe, each.photo) for each in read_recipes("all.paprikarecipes")] == [(PIE, PHOTO)]
    assert "1 already there" in run("import", "all.paprikarecipes")[1]


def test_the_chat_fetches_a_page_once_and_opens_it(sous):
    with serving() as site:
        site.replies = {"/soup": (200, HTML, page())}
        assert sous.conversation().send(f"/import {site.url}/soup").recipe.title == "Soup"
        assert site.asked == ["/soup"]


def test_the_chat_exports(sous, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sous._kitchen.cookbook.stores[0].add([NewRecipe(PIE, photo=PHOTO)])
    sous._kitchen.album.keep(PIE, [StepPicture(1, PHOTO, generated=True)])
    chat, path = sous.conversation(), tmp_path / "my pie.html"
    chat.open(PIE.scaled(2))
    assert chat.send(f"/save this as html to {path}").text == f"Wrote {path}"
    assert path.read_text("utf-8").count("<img") == 2
    assert str(read_only(path).recipe) == str(PIE.scaled(2))
    path.write_text("mine")
    assert "nothing was written" in chat.send(f"/save to {path} but don't overwrite it").text
    assert path.read_text() == "mine"
    assert chat.send("yes, overwrite it").text == f"Wrote {path}"
    assert chat.send(f"/save overwrite {path}").text == f"Wrote {path}"
    assert chat.send("/save as cooklang").text.startswith(f"Wrote {tmp_path / 'leek-pie.cook'}")
    chat.send(f"/save export the whole cookbook to {tmp_path}/backup")
    assert len(list(tmp_path.glob("backup/*.md"))) == len(sous.cookbook)
    assert chat.send("/save it as Sunday Pie").text == 'Saved "Sunday Pie" to your cookbook.'


@pytest.mark.parametrize("format", TEXT_WRITERS)
def test_pasted_text_of_any_format(format):
    assert pasted_recipe(TEXT_WRITERS[format](Dish(PIE))) == PIE


def test_a_request_is_no_pasted_recipe():
    assert pasted_recipe("make it vegan\nand quick\nand cheap\nplease") is None
