import ctypes
import os
import resource
import signal
import sqlite3
import sys
from contextlib import suppress

import pytest

from assistant import Failure, Recipe, StoreError
from tests.faults.children import Child
from tests.faults.stand_ins import assert_whole, dish, open_home, write_dishes
from tests.support import OMELETTE


def contents(home):
    """The -shm file is shared memory, which even a reader writes to."""
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file() and "-shm" not in path.name}


@pytest.fixture
def used_home(home):
    with open_home(home) as sous:
        sous.cookbook.add(write_dishes(home.parent / "first.jsonl", range(3)))
        sous.household.remember("peanuts", "allergy")
        sous.conversation().open(Recipe.from_text(OMELETTE))
    return home


def limit_files(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def import_until_full(_, home, size):
    files = [write_dishes(home.parent / f"{n}.jsonl", range(n, n + 20)) for n in range(3, 303, 20)]
    sous, acknowledged = open_home(home), 3
    limit_files(size)
    with pytest.raises(StoreError, match="disk"):
        for file in files:
            acknowledged += sous.cookbook.add(file).added
    limit_files(resource.RLIM_INFINITY)
    assert len(sous.cookbook) >= acknowledged
    assert_whole(sous, range(len(sous.cookbook)))


@pytest.mark.parametrize("size", [0, 40_000, 150_000, 320_000, 900_000])
def test_an_import_onto_a_full_disk_says_so_and_goes_on_once_there_is_room(used_home, size):
    Child(import_until_full, used_home, size).result()


def chat_until_full(_, home):
    sous, servings = open_home(home), 2
    chat = sous.conversation(sous.conversations()[0])
    limit_files(100_000)
    with suppress(StoreError):
        while not isinstance(chat.send(f"/scale for {servings + 1}"), Failure):
            servings += 1
    assert 2 < chat.recipe.servings == servings < 50
    assert len(chat.messages()) == 2 * servings - 3
    limit_files(resource.RLIM_INFINITY)
    assert chat.send("/undo").recipe.servings == servings - 1


def test_a_turn_that_does_not_fit_on_the_disk_leaves_the_conversation_as_it_was(used_home):
    Child(chat_until_full, used_home).result()


def fill_the_disk(_, home):
    chat = open_home(home).conversation()
    chat.open(Recipe.from_text(OMELETTE))
    limit_files(0)
    return chat.send("/scale for 4")


def test_a_turn_that_cannot_be_stored_is_a_failure_like_any_other(home):
    reply = Child(fill_the_disk, home).result()
    assert isinstance(reply, Failure) and "disk is full" in reply.text


def obey_permissions():
    """Root does once it has no capabilities. Another user might not be allowed to read Python itself."""
    if os.geteuid() == 0:
        third_version = (ctypes.c_uint32 * 2)(0x20080522, 0)
        assert ctypes.CDLL(None).capset(third_version, (ctypes.c_uint32 * 6)()) == 0


def use_read_only(_, home):
    obey_permissions()
    with open_home(home) as sous:
        assert "peanut" in str(sous.household.profile)
        assert sous.conversation(sous.conversations()[0]).recipe.title == "Cheese Omelette"
        assert_whole(sous, range(3))
        for write in (lambda: sous.cookbook.add(dish(9)), lambda: sous.household.remember("milk")):
            with pytest.raises(StoreError, match="read-only"):
                write()
    with pytest.raises(StoreError, match=r"Cannot use .*: permission denied"):
        open_home(home / "new", cache=home.parent / "cache").household.remember("milk")


@pytest.mark.skipif(sys.platform != "linux" and os.geteuid() == 0, reason="root may write anything")
@pytest.mark.parametrize("is_open_elsewhere", [False, True])
def test_a_read_only_home_can_be_read_and_searched_and_is_left_alone(used_home, is_open_elsewhere):
    with open_home(used_home) as owner:
        if is_open_elsewhere:
            owner.household.remember("sesame")
        modes = {path: path.stat().st_mode for path in (used_home, *used_home.rglob("*"))}
        before = contents(used_home)
        try:
            for path, mode in modes.items():
                path.chmod(mode & ~0o222)
            Child(use_read_only, used_home).result()
        finally:
            for path, mode in modes.items():
                path.chmod(mode)
        assert contents(used_home) == before


def migrate_as_a_newer_sous(_, home, is_killed):
    store = sqlite3.connect(home / "sous.db")
    store.execute("PRAGMA user_version = 99")
    if is_killed:
        os.kill(os.getpid(), signal.SIGKILL)
    store.close()


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_newer_sous_home_is_refused_by_every_use_and_no_byte_changes(used_home, is_killed):
    Child(migrate_as_a_newer_sous, used_home, is_killed).join()
    before = contents(used_home)
    with open_home(used_home) as sous:
        for use in (
            lambda: sous.search("egg"),
            lambda: sous.cookbook.add(dish(9)),
            lambda: sous.household.remember("milk"),
            sous.conversations,
        ):
            with pytest.raises(StoreError, match="newer Sous"):
                use()
    assert contents(used_home) == before


def test_a_sous_that_is_still_running_does_not_write_after_a_newer_one_has_migrated(used_home):
    with open_home(used_home) as sous:
        sous.household.remember("sesame")
        Child(migrate_as_a_newer_sous, used_home, False).result()
        with pytest.raises(StoreError, match="newer Sous"):
            sous.household.remember("milk")


def test_a_damaged_store_is_named_and_kept(used_home):
    (used_home / "sous.db").write_bytes(b"nonsense" * 1000)
    with (
        open_home(used_home) as sous,
        pytest.raises(StoreError, match=r"sous\.db: it is damaged; put a backup"),
    ):
        sous.cookbook.add(dish(9))
    assert (used_home / "sous.db").read_bytes() == b"nonsense" * 1000
