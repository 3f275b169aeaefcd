"""In children, as a torn file can crash Chroma's native code."""

import random
import shutil

import pytest

from assistant import Recipe, StoreError
from tests.faults.children import Child
from tests.faults.stand_ins import assert_whole, dish, indexed, open_home, title, write_dishes
from tools.cookbook import index
from tools.cookbook.embedded_index import EmbeddedIndex

DAMAGE = {
    "deleted": lambda file: file.unlink(),
    "halved": lambda file: file.write_bytes(file.read_bytes()[: file.stat().st_size // 2]),
    "zeroed": lambda file: file.write_bytes(bytes(file.stat().st_size)),
    "scrambled": lambda file: file.write_bytes(random.Random(0).randbytes(file.stat().st_size)),
}


def fill(_, home):
    with open_home(home) as sous:
        index.GRAPH["sync_threshold"] = 30
        for start in (0, 20, 40):
            sous.cookbook.add(write_dishes(home.parent / f"{start}.jsonl", range(start, start + 20)))


def check(_, home):
    with open_home(home) as sous:
        assert_whole(sous, range(60))


def builds(home):
    return [path.name for path in (home / "index").iterdir() if path.is_dir()]


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    Child(fill, home := tmp_path_factory.mktemp("filled") / "home").result()
    return home


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("index_metadata.pickle", "deleted"),
        ("link_lists.bin", "zeroed"),
        ("data_level0.bin", "scrambled"),
        ("header.bin", "halved"),
        ("chroma.sqlite3", "halved"),
    ],
)
def test_a_damaged_file_of_a_saved_graph_is_rebuilt(filled, home, name, damage):
    files = list(shutil.copytree(filled, home).rglob(name))
    assert files
    for file in files:
        DAMAGE[damage](file)
    Child(check, home).result()


def test_a_sound_index_is_kept(filled, home):
    shutil.copytree(filled, home)
    for _ in range(2):
        Child(check, home).result()
    assert builds(home) == builds(filled)


def test_a_restored_backup_is_not_searched_through_the_later_index(home, tmp_path):
    for number in range(3):
        with open_home(home) as sous:
            sous.cookbook.add(dish(number))
        shutil.copy(home / "sous.db", tmp_path / f"backup-{number}")
    shutil.copy(tmp_path / "backup-0", home / "sous.db")
    with open_home(home) as sous:
        sous.cookbook.add(write_dishes(tmp_path / "new.jsonl", [7, 2]))
        assert_whole(sous, [0, 7, 2])


def test_a_changed_encoder_indexes_again_even_beside_the_old_one(home):
    with open_home(home) as old, open_home(home, photo_encoder="narrower") as new:
        old.cookbook.add(write_dishes(home.parent / "some.jsonl", range(4)))
        for sous in (new, old):
            assert_whole(sous, range(4))


def test_an_index_that_keeps_being_emptied_is_not_built_for_ever(home, monkeypatch):
    add = EmbeddedIndex.add
    monkeypatch.setattr(EmbeddedIndex, "add", lambda *given: (add(*given), shutil.rmtree(home / "index")))
    with open_home(home) as sous, pytest.raises(StoreError, match="other encoders"):
        sous.cookbook.add(dish(1))


def test_old_versions_of_a_recipe_do_not_crowd_out_the_others(home, tmp_path):
    with open_home(home) as sous:
        sous.cookbook.add(dish(2))
        for eggs in range(3, 9):
            (tmp_path / "a.md").write_text(Recipe.from_lines(title(1), [f"{eggs} eggs"], ["Boil."]).to_text())
            sous.cookbook.add(tmp_path / "a.md")
        assert indexed(sous, title(1), 2) == [title(1), title(2)]


def test_a_new_graph_keeps_no_stray_memory_and_is_whole_once_it_is_saved(home):
    with open_home(home) as sous:
        sous.cookbook.add(write_dishes(home.parent / "few.jsonl", range(3)))
        assert_whole(sous, range(3))
        files = [*home.rglob("data_level0.bin"), *home.rglob("length.bin")]
        assert files and not any(file.read_bytes() for file in files)
        sous.cookbook.add(write_dishes(home.parent / "many.jsonl", range(3, 1100)), index=False)
        sous.index()
        built = builds(home)
    with open_home(home) as sous:
        assert_whole(sous, range(1100))
    assert builds(home) == built and any(home.rglob("*.pickle"))
