import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from assistant import Assistant, BadInput, Recipe, StoreError
from assistant.equipment import encoders
from graphs.ship_vectors import own_texts
from tests.support import OMELETTE, SMALL_COOKBOOK, draw_chart, draw_pizza
from tools.base.data import load_toml
from tools.cookbook import starter_shelf
from tools.cookbook.vectors import digest, shipped_vectors


def titles(recipes):
    return [recipe.title for recipe in recipes]


def write_lines(path, *rows):
    lines = (json.dumps({"ingredients": ["2 eggs"], "steps": ["Boil the eggs."]} | row) for row in rows)
    path.write_text("\n".join(lines), "utf-8")
    return path


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("shakshuka", "Shakshuka"),
        ("mashed avocado dip", "Guacamole"),
        ("eggs in purgatory", "Shakshuka"),
        ("browniez", "Brownies"),
    ],
)
def test_search_by_name_meaning_other_name_and_misspelling(sous, query, title):
    assert title in sous.search(query)[0].title


def test_search_by_photo_needs_no_photos_in_the_cookbook(sous):
    found = sous.search(draw_pizza(), limit=3)
    assert len(found) == 3
    assert "Pizza" in found[0].title


def test_a_recipes_own_photo_finds_it_whatever_its_title(open_sous, tmp_path):
    draw_pizza().save(tmp_path / "a.png")
    draw_chart().save(tmp_path / "b.png")
    sous = open_sous(home=tmp_path / "other")
    sous.cookbook.add(
        write_lines(
            tmp_path / "r.jsonl",
            {"title": "Monday", "photo": "b.png"},
            {"title": "Tuesday", "photo": "a.png"},
        )
    )
    assert titles(sous.search(draw_pizza())) == ["Tuesday", "Monday"]
    assert titles(sous.search(draw_chart())) == ["Monday", "Tuesday"]


def test_search_syntax_in_a_query_is_only_text(sous):
    assert sous.search('guacamole" OR names:* NEAR(')[0].title == "Guacamole"


def test_a_search_by_diet_leaves_out_what_is_ruled_out_or_unchecked(sous):
    sous.cookbook.add(
        Recipe.from_lines(
            "Avocado Dip", ["2 avocados", "1 tbsp smorbukk"], ["Mash the avocados and smorbukk."]
        )
    )
    assert "Avocado Dip" in titles(sous.search("avocado dip"))
    assert titles(sous.search("vegan avocado dip")) == ["Guacamole"]


def test_importing_twice_adds_nothing_and_a_changed_file_replaces_its_recipe(sous, tmp_path):
    (path := tmp_path / "omelette.md").write_text(OMELETTE, "utf-8")
    assert (sous.cookbook.add(path).added, sous.cookbook.add(path).unchanged) == (1, 1)
    path.write_text(OMELETTE.replace("4 eggs", "5 eggs"), "utf-8")
    sous.cookbook.add(path)
    assert len(sous.cookbook) == len(SMALL_COOKBOOK) + 1
    assert [
        str(each.ingredients[0]) for each in sous.search("cheese omelette") if "Omelette" in each.title
    ] == ["5 eggs"]


def test_one_bad_recipe_does_not_stop_the_rest(sous, tmp_path):
    path = write_lines(
        tmp_path / "r.jsonl",
        {"title": "One"},
        {"title": "Two", "steps": []},
        {"title": "Three", "photo": "no.jpg"},
    )
    report = sous.cookbook.add(path)
    assert (report.added, [problem.skipped for problem in report.problems]) == (2, [True, False])
    assert "line 2" in str(report)


def test_a_file_with_nothing_to_import_is_an_error(sous, tmp_path):
    (path := tmp_path / "diary.md").write_text("Dear diary", "utf-8")
    with pytest.raises(BadInput, match="no ingredients"):
        sous.cookbook.add(path)


@pytest.mark.parametrize(
    "damage",
    [
        shutil.rmtree,
        lambda index: next(index.glob("*/chroma.sqlite3")).write_bytes(b"nonsense" * 500),
        lambda index: next(index.glob("*/chroma.sqlite3")).write_bytes(b""),
        lambda index: (index / "stamp.json").write_text("{"),
    ],
    ids=["deleted", "corrupt", "emptied", "torn stamp"],
)
def test_a_damaged_index_is_rebuilt(sous, damage):
    damage(sous.settings.home / "index")
    assert "Pizza" in sous.search(draw_pizza())[0].title


def test_a_recipe_that_another_process_imports_is_found_at_once(sous, tmp_path):
    assert "Pizza" in sous.search(draw_pizza())[0].title
    draw_chart().save(tmp_path / "chart.png")
    path = write_lines(tmp_path / "r.jsonl", {"title": "Bar Chart", "photo": "chart.png"})
    subprocess.run(
        [sys.executable, "-m", "assistant", "--home", sous.settings.home, "import", path],
        check=True,
        capture_output=True,
    )
    assert sous.search(draw_chart())[0].title == "Bar Chart"


def test_threads_lose_no_write(sous):
    recipes = [Recipe.from_text(OMELETTE.replace("Cheese", f"Number {n}")) for n in range(6)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(sous.cookbook.add, recipes))
    assert set(titles(recipes)) <= set(titles(sous.search(draw_pizza(), limit=50)))


def test_a_store_from_a_newer_sous_is_refused_untouched(sous):
    path = sous.settings.home / "sous.db"
    connection = sqlite3.connect(path)
    connection.execute("PRAGMA user_version = 99")
    connection.close()
    before = path.read_bytes()
    with pytest.raises(StoreError, match="newer Sous"):
        len(sous.cookbook)
    assert path.read_bytes() == before


def test_the_starter_cookbook_is_shared_by_homes_and_the_users_own_recipe_comes_first(tmp_path):
    with Assistant(home=tmp_path / "a") as sous:
        assert len(sous.cookbook) == len(starter_shelf.starter_texts()) >= 800
        sous.cookbook.add(Recipe.from_lines("Guacamole", ["1 avocado"], ["Mash the avocado."]))
        assert [len(each.ingredients) for each in sous.search("guacamole") if each.title == "Guacamole"] == [
            1
        ]
    with Assistant(home=tmp_path / "a", starter_cookbook=False) as sous:
        assert len(sous.cookbook) == 1


def test_the_shipped_vectors_are_complete_and_are_the_encoders_own():
    settings = Assistant().settings
    defaults = encoders(settings.photo_encoder, settings.text_encoder, settings.device)
    for encoder, texts in zip((defaults.photo, defaults.text), own_texts(), strict=True):
        shipped = shipped_vectors(encoder.name)
        assert set(map(digest, texts)) == set(shipped), "run `make vectors`"
        sample = texts[::400]
        assert np.allclose([shipped[digest(text)] for text in sample], encoder.encode(sample), atol=2e-3)


def test_fame_is_given_only_to_starter_recipes():
    rated = {title for level in load_toml(starter_shelf.__file__, "fame.toml").values() for title in level}
    assert rated <= {text.partition("\n")[0].removeprefix("# ") for text in starter_shelf.starter_texts()}
