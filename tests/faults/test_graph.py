"""Every vector that is put in Chroma can be found there."""

from contextlib import closing

import chromadb
import pytest

from tests.faults.stand_ins import Hashed, title
from tools.cookbook.index import chroma_settings, ids_near, open_collection, put

VECTORS = Hashed("photos", 768).encode([title(number) for number in range(75)])


@pytest.fixture
def client(tmp_path):
    with closing(chromadb.PersistentClient(tmp_path, chroma_settings())) as opened:
        yield opened


def test_a_search_between_writes_cuts_no_vector_off(client):
    """Chroma inserts in a random order. With its `upsert`, one graph in fifty lost a vector."""
    for _ in range(120):
        collection = open_collection(client, "captions")
        for end in (25, 50, 75):
            put(collection, {number: VECTORS[number] for number in range(end - 25, end)})
            assert sorted(ids_near(collection, VECTORS[0], 100)) == list(range(end))
        client.delete_collection("captions")


def test_an_id_that_is_put_again_has_the_later_vector(client):
    collection = open_collection(client, "captions")
    put(collection, {1: VECTORS[1], 2: VECTORS[2], 3: VECTORS[3]})
    put(collection, {2: VECTORS[2], 3: VECTORS[30], 4: VECTORS[3]})
    assert [ids_near(collection, VECTORS[place], 1) for place in (1, 2, 30, 3)] == [[1], [2], [3], [4]]
    assert collection.count() == 4
