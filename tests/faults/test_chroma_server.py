"""Against `chroma run` on loopback."""

import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import chromadb
import pytest

from assistant import BadInput, Cancelled, StoreError
from tests.faults.stand_ins import assert_whole, dish, indexed, open_home, write_dishes
from tools.base.job import Job
from tools.cookbook import server_index


class Chroma:
    def __init__(self, folder, port):
        self.folder, self._port, self.url = folder, port, f"http://127.0.0.1:{port}"

    def start(self):
        command = [Path(sys.executable).with_name("chroma"), "run", "--host", "127.0.0.1"]
        self._process = subprocess.Popen(
            [*command, "--port", str(self._port), "--path", self.folder], stdout=subprocess.DEVNULL
        )
        while self._process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self._port)) == 0:
                    return
            time.sleep(0.02)
        pytest.fail("chroma run did not start")

    def kill(self):
        self._process.kill()
        self._process.wait()

    def collections(self):
        return {each.name: each for each in chromadb.HttpClient(self.url).list_collections()}


@pytest.fixture(scope="module")
def chroma(tmp_path_factory, free_port):
    server = Chroma(tmp_path_factory.mktemp("chroma") / "data", free_port())
    server.start()
    yield server
    server.kill()


@pytest.fixture
def sous(home, chroma):
    with open_home(home, chroma_url=chroma.url) as opened:
        opened.cookbook.add(write_dishes(home.parent / "first.jsonl", range(5)))
        yield opened


def test_homes_share_a_server_and_keep_no_index_of_their_own(sous, home, chroma, tmp_path):
    before = chroma.collections()
    with open_home(tmp_path / "other", chroma_url=chroma.url) as other:
        other.cookbook.add(write_dishes(tmp_path / "other.jsonl", range(10, 13)))
        assert_whole(other, range(10, 13))
    assert_whole(sous, range(5))
    assert len(sous.search("egg dish", 9)) == 5
    new = [each for name, each in chroma.collections().items() if name not in before]
    assert sorted(each.count() for each in new) == [0, 3, 3]
    assert not any(document for each in new for document in each.get()["documents"])
    assert not (home / "index").exists()


def test_a_copy_of_a_home_shares_its_collections_until_they_differ(sous, home, chroma, tmp_path):
    sous.close()
    before = chroma.collections().keys()
    with open_home(shutil.copytree(home, tmp_path / "copy"), chroma_url=chroma.url) as copy:
        assert_whole(copy, range(5))
        assert chroma.collections().keys() == before
        for number, each in enumerate((copy, sous, sous, copy), 20):
            each.cookbook.add(dish(number))
        assert_whole(copy, [*range(5), 20, 23])
    assert_whole(sous, [*range(5), 21, 22])


def test_writers_at_once_lose_nothing(sous, home, chroma):
    with open_home(home, chroma_url=chroma.url) as second, ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: (sous, second)[number % 2].cookbook.add(dish(number)), range(5, 17)))
    assert_whole(sous, range(17))


def test_the_setting_can_be_dropped_and_taken_up_again(sous, home):
    with open_home(home) as embedded:
        embedded.cookbook.add(dish(5))
        assert_whole(embedded, range(6))
    assert_whole(sous, range(6))


def test_deleted_collections_are_rebuilt(sous, chroma):
    client = chromadb.HttpClient(chroma.url)
    for name in chroma.collections():
        if "captions" in name:
            client.delete_collection(name)
    assert_whole(sous, range(5))


def test_a_server_that_dies_and_returns_empty(sous, home, chroma):
    chroma.kill()
    try:
        with open_home(home, chroma_url=chroma.url) as fresh:
            for use in (lambda: sous.cookbook.add(dish(5)), lambda: fresh.search("egg")):
                with pytest.raises(StoreError, match=rf"{chroma.url} cannot be reached.*recipes are kept"):
                    use()
        shutil.rmtree(chroma.folder)
    finally:
        chroma.start()
    assert_whole(sous, range(6))


@pytest.mark.parametrize("status", [200, 404, 500])
def test_something_else_at_the_address(home, mock_server, status):
    mock_server.respond = lambda request: request.reply(b"<html>", status)
    with open_home(home, chroma_url=mock_server.url) as sous:
        with pytest.raises(StoreError, match="did not answer as Chroma does"):
            sous.cookbook.add(dish(1))
        assert len(sous.cookbook) == 1


def test_a_hanging_server_times_out_or_is_cancelled(home, mock_server, monkeypatch):
    job = Job()
    with open_home(home, chroma_url=mock_server.url) as sous:
        mock_server.respond = lambda _: mock_server.closing.wait()
        with monkeypatch.context() as patch, pytest.raises(StoreError, match=r"within 0\.2 seconds"):
            patch.setattr(server_index, "PATIENCE_SECONDS", 0.2)
            sous.cookbook.add(dish(1))
        mock_server.respond = lambda _: (job.stop.set(), mock_server.closing.wait())
        with job.running(), pytest.raises(Cancelled):
            indexed(sous)


@pytest.mark.parametrize("url", ["localhost:8000", "http://me:secret@localhost", "http://localhost?secret"])
def test_bad_addresses(home, url):
    with pytest.raises(BadInput, match="chroma_url must look like") as caught:
        open_home(home, chroma_url=url).search("egg")
    assert "secret" not in str(caught.value)
