"""In this process, with encoders that cost nothing."""

import json
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from assistant import Assistant, BadInput, NoRecipe, Progress, SousError
from assistant.batch import batch
from assistant.commands.batch import app
from assistant.output import recipe_data
from assistant.scale.indexing import index
from assistant.scale.ledger import Ledger
from tests.batch.conftest import Painted, as_completion, paint, painted_encoders, rows_in, stock
from tests.faults.stand_ins import assert_whole, dish, open_home
from tests.support import ScriptedModel
from tools.base.database import Database
from tools.cookbook.excerpt import write_excerpt
from tools.cookbook.schema import MIGRATIONS
from tools.cookbook.store import NewRecipe
from tools.models.photos import jpeg_of

SHAKSHUKA, PANCAKES, GUACAMOLE, NOT_FOOD = ((red, 0, 0) for red in range(4))


@pytest.fixture(autouse=True)
def cheap_encoders(monkeypatch):
    monkeypatch.setattr("assistant.equipment.encoders", painted_encoders)


@pytest.fixture
def sous(tmp_path, cache):
    with open_home(tmp_path / "home", cache=cache) as opened:
        stock(opened)
        yield opened


@pytest.fixture
def photos(tmp_path):
    return paint(tmp_path / "photos", [SHAKSHUKA, PANCAKES, NOT_FOOD, GUACAMOLE])


@pytest.fixture
def served(sous, mock_server):
    with Assistant(**dict(sous.settings) | {"server_url": mock_server.url, "model": "cook"}) as opened:
        yield opened


def by_photo(out):
    rows = rows_in(out)
    assert len({row["photo"] for row in rows}) == len(rows)
    return {row["photo"].removeprefix("photos/"): row for row in rows}


def test_each_photo_has_a_row_and_a_bad_one_fails_alone(sous, photos, out):
    (photos / "cut.jpg").write_bytes(jpeg_of(photos / "00.png")[:300])
    (photos / "gone.jpg").symlink_to("nowhere")
    for ignored in ("notes.txt", "._00.png"):
        (photos / ignored).write_text("no photo")
    paint(photos / ".thumbnails", [PANCAKES])
    (paint(photos / "crêpes", [PANCAKES]) / "00.png").rename(photos / "crêpes" / "A.PNG")

    made = batch(sous, photos, out)

    rows = by_photo(out)
    assert {name: row.get("title", row["status"]) for name, row in rows.items()} == {
        "00.png": "Shakshuka",
        "01.png": "Pancakes",
        "02.png": "not_food",
        "03.png": "Guacamole",
        "crêpes/A.PNG": "Pancakes",
        "cut.jpg": "unreadable",
        "gone.jpg": "unreadable",
    }
    assert "no food" in rows["02.png"]["error"]
    assert "damaged" in rows["cut.jpg"]["error"]
    assert (made.recipes, made.not_food, made.failed, made.earlier) == (4, 1, 2, 0)
    alone = json.loads(json.dumps(recipe_data(sous.recipe(photos / "03.png"))))
    assert alone.items() <= rows["03.png"].items()


def test_rows_suit_the_household_and_are_not_carried_over_to_another(sous, photos, out):
    sous.household.remember("gluten", "allergy", "Ada")
    batch(sous, photos, out)
    pancakes = by_photo(out)["01.png"]
    assert "gluten" not in pancakes["contains"]
    assert any("label on the baking powder" in warning for warning in pancakes["warnings"])
    assert pancakes["household"] == ["no gluten (Ada, allergy)"]

    sous.household.remember("egg", "allergy")
    before = out.read_bytes()
    with pytest.raises(BadInput, match="other allergies"):
        batch(sous, photos, out)
    assert out.read_bytes() == before


def test_a_second_run_does_only_what_is_new_changed_or_failed(sous, photos, out, monkeypatch):
    (photos / "04.png").write_bytes(b"")
    batch(sous, photos, out)
    paint(photos, [SHAKSHUKA, PANCAKES, NOT_FOOD, GUACAMOLE, PANCAKES, SHAKSHUKA])
    (photos / "00.png").write_bytes((photos / "03.png").read_bytes() + b"longer")
    (photos / "01.png").unlink()
    seen, encode = [], Painted.encode_regions
    monkeypatch.setattr(
        Painted, "encode_regions", lambda self, new: seen.append(len(new)) or encode(self, new)
    )

    assert batch(sous, photos, out).earlier == 2
    assert batch(sous, photos, out).earlier == 5

    assert seen == [3]
    titles = [row.get("title") for _, row in sorted(by_photo(out).items())]
    assert titles == ["Guacamole", "Pancakes", None, "Guacamole", "Pancakes", "Shakshuka"]


@settings(max_examples=60)
@given(st.lists(st.text(st.characters(), min_size=1), min_size=1, max_size=3), st.data())
def test_a_file_cut_anywhere_keeps_its_whole_rows(tmp_path_factory, names, data):
    ledger = Ledger(tmp_path_factory.mktemp("cut") / "out.jsonl")
    rows = [{"photo": f"{name}\udcff", "bytes": 1, "status": "recipe"} for name in names]
    for row in rows:
        ledger.add(row)
    whole = ledger.path.read_bytes()
    cut, zeros = data.draw(st.integers(0, len(whole))), data.draw(st.sampled_from([b"", b"\0" * 9]))
    ledger.path.write_bytes(whole[:cut] + zeros)

    ledger.keep_only(lambda _: True)
    kept = list(ledger.rows())
    for row in rows[len(kept) :]:
        ledger.add(row)

    assert len(kept) >= whole[:cut].count(b"\n")
    assert ledger.path.read_bytes() == whole


def test_a_killed_run_is_carried_on(sous, tmp_path, out):
    photos = paint(tmp_path / "photos", [GUACAMOLE, NOT_FOOD] * 6)
    script = """
import os, pathlib, signal, sys
from assistant import equipment
from assistant.batch import batch
from tests.batch.conftest import painted_encoders
from tests.faults.stand_ins import open_home

def hear(event):
    if event.message == "Making recipes" and event.done == 5:
        os.kill(os.getpid(), signal.SIGKILL)

equipment.encoders = painted_encoders
home, cache, photos, out = map(pathlib.Path, sys.argv[1:])
batch(open_home(home, cache=cache, on_event=hear), photos, out)
"""
    arguments = (sous.settings.home, sous.settings.cache, photos, out)
    assert subprocess.run([sys.executable, "-c", script, *arguments], check=False).returncode == -9
    os.truncate(out, out.stat().st_size - 40)

    assert batch(sous, photos, out).earlier == 4
    assert len(by_photo(out)) == 12


def test_two_runs_at_once_write_each_row_once(sous, photos, out):
    with ThreadPoolExecutor(2) as pool:
        made = list(pool.map(lambda _: batch(sous, photos, out), range(2)))
    assert sorted(each.earlier for each in made) == [0, 4]
    assert len(by_photo(out)) == 4


@pytest.mark.parametrize(
    "content",
    [
        b"My notes",
        b'{"title": "Pie", "photo": "photos/00.png"}\n',
        b'{"photo": "photos/00.png", "title": "Pie"}',
        b'{"photo": "photos/00.png", "by\n{"photo": "photos/01.png", "bytes": 1, "status": "not_food"}\n',
        b'{"photo": "photos/00.png", "bytes": 1, "status": "not_food"}\r' * 2,
        b'{"photo": "photos/00.png", "bytes": 1, "status": "approved"}\n',
        b'{"photo": "holiday/00.png", "bytes": 1, "status": "not_food"}\n',
    ],
)
def test_a_file_that_is_not_this_batch_is_left_alone(sous, photos, out, content):
    out.write_bytes(content)
    with pytest.raises(BadInput, match="another file"):
        batch(sous, photos, out)
    assert out.read_bytes() == content


def test_a_file_that_an_editor_saved_is_carried_on(sous, photos, out):
    batch(sous, photos, out)
    out.write_bytes(b"\xef\xbb\xbf" + b"\r\n\r\n".join(out.read_bytes().splitlines()[:3]))
    assert batch(sous, photos, out).earlier == 3
    assert len(by_photo(out)) == 4


def test_bad_arguments_are_named_and_write_nothing(sous, photos, out, tmp_path, monkeypatch, free_port):
    (tmp_path / "empty").mkdir()
    for arguments, options, message in [
        ((tmp_path / "missing", out), {}, "no such file"),
        ((photos / "00.png", out), {}, "not a directory"),
        ((tmp_path / "empty", out), {}, "no photos"),
        ((photos, photos), {}, "not a file"),
        ((photos, tmp_path / "missing/out.jsonl"), {}, "no folder"),
        ((photos, out), {"workers": 2}, "needs --ray"),
        ((photos, out), {"ray": "ray://127.0.0.1:10001"}, "HOST:PORT"),
    ]:
        with pytest.raises(BadInput, match=message):
            batch(sous, *arguments, **options)
    with pytest.raises(SousError, match="No Ray cluster answers"):
        batch(sous, photos, out, ray=f"127.0.0.1:{free_port()}")
    with open_home(tmp_path / "bare") as bare, pytest.raises(NoRecipe, match="empty"):
        batch(bare, photos, out)
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.raises(BadInput, match=r"sous\[ray\]"):
        batch(sous, photos, out, ray="local")
    assert not out.exists()


def test_a_bug_that_one_photo_meets_costs_only_that_photo(sous, photos, out):
    model = ScriptedModel(lambda prompt: "" if len(model.prompts) > 3 else 1 / 0)
    with Assistant(**dict(sous.settings) | {"chat_model": model}) as writing:
        made = batch(writing, photos, out)
    assert (made.recipes, made.failed) == (2, 1)
    assert "ZeroDivisionError" in by_photo(out)["00.png"]["error"]


def test_photos_overlap_at_a_server_up_to_the_bound(served, mock_server, tmp_path, out):
    """A photo makes three requests, so only two photos together can fill the four slots."""
    waiting, most, full = set(), [], threading.Event()

    def respond(request):
        waiting.add(request)
        most.append(len(waiting))
        if len(waiting) == 4:
            full.set()
        full.wait(20)
        time.sleep(0.01)
        waiting.remove(request)
        request.reply(as_completion("No recipe."))

    mock_server.respond = respond
    assert batch(served, paint(tmp_path / "photos", [GUACAMOLE] * 5), out).recipes == 5
    assert (max(most), len(most)) == (4, 15)


def test_a_failing_server_stops_the_run_and_loses_nothing(served, mock_server, tmp_path, out):
    photos = paint(tmp_path / "photos", [GUACAMOLE] * 14)
    mock_server.respond = lambda request: request.reply({"error": {"message": "no"}}, 401)
    with pytest.raises(SousError, match=r"10 photos in a row failed\. The server at"):
        batch(served, photos, out)

    mock_server.respond = lambda request: request.reply(as_completion("No recipe."))
    assert batch(served, photos, out).recipes == len(by_photo(out)) == 14


def test_the_commands_and_importing_what_they_wrote(sous, photos, out, tmp_path):
    def run(*arguments):
        return CliRunner().invoke(app, arguments, obj=dict(sous.settings) | {"look": False})

    assert json.loads(run("index", "--json").stdout) == {"recipes": 3, "encoded": 6}
    done = run("batch", str(photos), "--out", str(out))
    assert (done.exit_code, done.stdout) == (0, f"{out}: 3 recipes, 1 not food.\n")
    with open_home(tmp_path / "other") as other:
        assert other.cookbook.add(out).added == 3
        assert other.cookbook.photo("Pancakes") == jpeg_of(photos / "01.png")
    (photos / "04.png").write_bytes(b"")
    assert run("batch", str(photos), "--out", str(out)).exit_code == 1


def test_indexing_resumes_and_encodes_nothing_twice(tmp_path, photos):
    def stop(event):
        if event == Progress("Encoding recipes", 2, 4):
            raise KeyboardInterrupt

    with open_home(tmp_path / "home", on_event=stop) as sous:
        photo = jpeg_of(photos / "00.png")
        sous._kitchen.cookbook.stores[0].add(NewRecipe(dish(n), photo=photo) for n in range(100))
        with pytest.raises(KeyboardInterrupt):
            index(sous)
    with open_home(tmp_path / "home") as sous:
        assert [index(sous).encoded for _ in range(2)] == [2 * 36, 0]
        assert sous._kitchen.cookbook.shelves[0].indexed_through() == 100
        assert_whole(sous, range(100))


def test_what_leaves_for_a_cluster_makes_the_same_recipes_and_holds_no_talk(sous, photos, tmp_path):
    sous._kitchen.cookbook.stores[0].add([NewRecipe(dish(1), photo=jpeg_of(photos / "00.png"))])
    sous.household.remember("vegan")
    sous._database.rows("INSERT INTO messages VALUES (1, 'a', 'user', 'a secret')")
    sous._database.rows("INSERT INTO facts VALUES ('last search', 'a secret')")
    index(sous)

    (file,) = write_excerpt(sous._database, tmp_path / "excerpt")

    assert b"a secret" not in file.read_bytes()
    assert Database(file, MIGRATIONS).rows("SELECT jpeg FROM photos") == [(b"",)]
    with open_home(file.parent) as far:
        assert far.household.profile == sous.household.profile
        for request in (photos / "00.png", "guacamole"):
            assert far.recipe(request) == sous.recipe(request)


def test_a_widened_search_gives_the_same_few(sous, monkeypatch):
    shelf, photo = sous._kitchen.cookbook.shelves[0], sous._kitchen.encoders.photo.encode(["Pancakes"])[0]
    monkeypatch.setattr("tools.cookbook.shelf._WIDENS_AFTER", 1)
    assert shelf.nearest("captions", photo, 1) == [2]
