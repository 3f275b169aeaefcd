"""`kill -9` at seeded moments. All 200: KILLS=200 pytest -s tests/faults/test_kill.py"""

import fcntl
import os
import random
import shutil
import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress

import pytest

from assistant import Failure, Recipe
from tests.faults.children import Child
from tests.faults.stand_ins import assert_whole, dish, open_home, title, write_dishes
from tests.support import OMELETTE
from tools.base.database import Database
from tools.cookbook import index
from tools.cookbook.schema import MIGRATIONS
from tools.cookbook.store import to_json

KILLS = int(os.environ.get("KILLS", "15"))
ALLERGENS = ("peanuts", "sesame", "mustard", "celery")
MESSAGES = [
    line
    for servings, food in enumerate(ALLERGENS, 3)
    for line in (f"/scale for {servings}", f"/remember I am allergic to {food}")
]
FILES, IN_A_FILE = 3, 25
# The byte of the -shm file that SQLite locks while it writes.
WRITE_LOCK = 120


class Chat:
    share, steps = 0.35, len(MESSAGES)

    @staticmethod
    def prepare(_, home):
        with open_home(home) as sous:
            sous.conversation().open(Recipe.from_text(OMELETTE))

    @staticmethod
    def work(tell, home):
        sous = open_home(home)
        chat = sous.conversation(sous.conversations()[0])
        tell("begun")
        for message in MESSAGES:
            assert not isinstance(chat.send(message), Failure)
            tell(message)

    @staticmethod
    def check(_, home, done):
        with open_home(home) as sous:
            chat = sous.conversation(sous.conversations()[0])
            said = [message.text for message in chat.messages() if message.role == "cook"]
            assert said in (MESSAGES[:done], MESSAGES[: done + 1])
            assert len(chat.messages()) == 1 + 2 * len(said)
            assert chat.recipe.servings == 2 + (len(said) + 1) // 2
            assert len(sous.household.profile.restrictions) >= len(said) // 2
            assert chat.send("/scale for 10").recipe.servings == 10


class Import:
    share, steps = 0.4, FILES

    @staticmethod
    def prepare(_, home):
        home.mkdir()
        for file in range(FILES):
            write_dishes(home / f"{file}.jsonl", range(file * IN_A_FILE, (file + 1) * IN_A_FILE))

    @staticmethod
    def work(tell, home):
        index.GRAPH["sync_threshold"] = 10  # Chroma saves its graph with each file, not each 1,000 recipes.
        sous = open_home(home)
        tell("begun")
        for file in range(FILES):
            tell(sous.cookbook.add(home / f"{file}.jsonl").added)

    @staticmethod
    def check(_, home, done):
        with open_home(home) as sous:
            assert len(sous.cookbook) >= done * IN_A_FILE
            assert_whole(sous, range(len(sous.cookbook)))
            for file in range(done, FILES):
                sous.cookbook.add(home / f"{file}.jsonl")
            assert_whole(sous, range(FILES * IN_A_FILE))


class Migration:
    share, steps = 0.25, 1

    @staticmethod
    def prepare(_, home):
        """A store of the first schema, with enough words that migrating it takes a while."""
        with closing(Database(home / "sous.db", MIGRATIONS[:1])) as old, old.transaction():
            old.rows("INSERT INTO restrictions VALUES ('milk', 'allergy', 'Ann')")
            for number in range(1, 6):
                old.rows(
                    "INSERT INTO recipes (digest, origin, body) VALUES (?, '', ?)",
                    title(number),
                    to_json(dish(number)),
                )
                words = " ".join(f"word{number}x{each}" for each in range(3000))
                old.rows(
                    "INSERT INTO keywords (rowid, names, tags, foods) VALUES (?, 'egg', '', ?)", number, words
                )

    @staticmethod
    def work(tell, home):
        sous = open_home(home)
        tell("begun")
        tell(str(sous.household.profile))

    @staticmethod
    def check(_, home, done):
        with open_home(home) as sous:
            assert "Ann" in str(sous.household.profile)
            assert sous._database.rows("SELECT count(*) FROM words") == [(15_001,)]
            assert_whole(sous, range(1, 6))


def is_writing(home):
    with suppress(FileNotFoundError), (home / "sous.db-shm").open("rb") as file:
        return is_refused(fcntl.lockf, file, fcntl.LOCK_SH | fcntl.LOCK_NB, 1, WRITE_LOCK)
    return False


def is_indexing(home):
    with suppress(FileNotFoundError), (home / "index.lock").open("rb") as file:
        return is_refused(fcntl.flock, file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    return False


def is_refused(lock, *arguments):
    try:
        lock(*arguments)
    except (BlockingIOError, PermissionError):
        return True
    return False


def begun(job, template):
    shutil.rmtree(home := template.with_name("home"), ignore_errors=True)
    child = Child(job.work, shutil.copytree(template, home))
    child.listen()
    return child, home


def killed(child, home, *, waits_for_a_write):
    """Where it was, by the locks that it held as it stood still."""
    with suppress(ProcessLookupError):
        while waits_for_a_write and child.process.is_alive() and not is_writing(home):
            time.sleep(0.0002)
        os.kill(child.process.pid, signal.SIGSTOP)
        time.sleep(0.005)
    place = "writing the store" if is_writing(home) else "in the index" if is_indexing(home) else "computing"
    child.process.kill()
    child.join()
    return place


@pytest.mark.parametrize("job", [Chat, Import, Migration])
def test_what_was_acknowledged_survives_and_the_next_start_needs_no_repair(job, tmp_path):
    chance, places = random.Random(job.__name__), Counter()
    Child(job.prepare, template := tmp_path / "template").result()
    child, _ = begun(job, template)
    start = time.monotonic()
    while len(child.told) <= job.steps:
        child.listen()
    seconds = time.monotonic() - start
    child.result()
    while places.total() < round(job.share * KILLS) or not places["writing the store"]:
        child, home = begun(job, template)
        time.sleep(chance.uniform(0, seconds))
        place = killed(child, home, waits_for_a_write=chance.random() < 1 / 3)
        if (done := len(child.told) - 1) == job.steps:  # Too late to count.
            seconds *= 0.9
            assert seconds > 1e-5, "No kill lands in a write."
            continue
        assert child.process.exitcode == -signal.SIGKILL
        places[place] += 1
        Child(job.check, home, done).result()
        with closing(sqlite3.connect(home / "sous.db")) as store:
            assert store.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    print(f"\n{job.__name__}: {places.total()} kills before the end, {dict(places)}")
