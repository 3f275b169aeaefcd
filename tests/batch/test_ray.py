"""On Ray and a Chroma server, both on loopback, with real encoders built small."""

import ipaddress
import json
import os
import shutil
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
import psutil
import pytest

from assistant import Assistant
from assistant.batch import batch
from assistant.scale.connecting import NODE, contained
from assistant.scale.indexing import index
from tests.batch.conftest import as_completion, paint, rows_in, stock
from tests.faults.stand_ins import dish, title
from tests.models.conftest import small_tokenizer
from tools.cookbook.store import NewRecipe

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:ray")

KEY = "sk-only-the-server-may-see-this"


@pytest.fixture(scope="module")
def small_encoders(tmp_path_factory):
    import torch
    import transformers as hf

    torch.manual_seed(2)  # With these weights most of the painted photos count as food.
    photo, text, tokenizer = *map(tmp_path_factory.mktemp, ("siglip", "bert")), small_tokenizer()
    layers = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    words = layers | {"vocab_size": len(tokenizer), "max_position_embeddings": 32}
    config = hf.SiglipConfig(text_config=words, vision_config=layers | {"image_size": 16, "patch_size": 4})
    square = hf.SiglipImageProcessorPil(size={"height": 16, "width": 16})
    for part in (hf.SiglipModel(config), square, tokenizer):
        part.save_pretrained(photo)
    for part in (hf.BertModel(hf.BertConfig(**words)), tokenizer):
        part.save_pretrained(text)
    (text / "1_Pooling").mkdir()
    for name, content in {
        "modules.json": [{"path": ""}, {"path": "1_Pooling"}],
        "1_Pooling/config.json": {"pooling_mode_mean_tokens": True},
        "sentence_bert_config.json": {"max_seq_length": 32},
    }.items():
        (text / name).write_text(json.dumps(content))
    return {"photo_encoder": photo, "text_encoder": text, "starter_cookbook": False}


@pytest.fixture
def ray_folder(monkeypatch):
    folder = Path(tempfile.mkdtemp())  # pytest's are too long for a socket's name.
    monkeypatch.setenv("RAY_TMPDIR", str(folder))
    monkeypatch.setenv("RAY_AUTH_MODE", "token")
    monkeypatch.setenv("RAY_AUTH_TOKEN", "0123abcd" * 8)  # Or Ray would write one in the user's home.
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture
def cluster(ray_folder):
    """Two nodes, of which the head offers no CPU."""
    with contained():
        from ray.cluster_utils import Cluster

        nodes = Cluster()
        nodes.add_node(num_cpus=0, no_monitor=True, include_log_monitor=False, **NODE)
        nodes.add_node(num_cpus=1, **NODE)
    yield nodes
    nodes.shutdown()


def running(name):
    """Those that this test started."""
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [process] * (name in " ".join(process.cmdline()))
    return found


def addresses_in_use():
    found = set()
    for process in running(""):
        with suppress(psutil.Error):
            found |= {end.ip for each in process.net_connections() for end in (each.laddr, each.raddr) if end}
    return {ipaddress.ip_address(each.removeprefix("::ffff:")) for each in found}


def test_each_photo_appears_once_though_a_worker_is_killed(
    cluster, ray_folder, chroma, small_encoders, mock_server, tmp_path, out
):
    requests, killed, loans = count(), [], []

    def respond(request):
        if request.headers["Authorization"] == f"Bearer {KEY}" and next(requests) == 26:
            (worker,) = running("MapWorker")
            loans.extend(ray_folder.glob("ray/sous-*/home/*"))
            killed.append((worker.parent().pid, len(rows_in(out)) if out.exists() else 0))
            worker.kill()
        request.reply(as_completion("No recipe."))

    mock_server.respond = respond
    photos = paint(
        tmp_path / "photos", map(tuple, np.random.default_rng(0).integers(0, 256, (24, 3)).tolist())
    )
    (photos / "empty.jpg").touch()
    settings = small_encoders | {"chroma_url": chroma.url, "server_url": mock_server.url, "model": "cook"}
    with Assistant(**settings) as sous:
        stock(sous)
        sous.household.remember("gluten", "allergy")
        batch(sous, photos, here := tmp_path / "here.jsonl")
    collections = chroma.collections().keys()
    with Assistant(**settings, api_key=KEY) as sous:
        made = batch(sous, photos, out, ray=cluster.address)

    ((parent, rows_by_then),), (far_node,) = killed, cluster.worker_nodes
    assert parent == far_node.all_processes["raylet"][0].process.pid
    assert rows_by_then < 25
    by_name = partial(sorted, key=lambda row: row["photo"])
    assert by_name(rows_in(out)) == by_name(rows_in(here))
    assert (made.recipes + made.not_food, made.failed) == (24, 1)
    assert chroma.collections().keys() == collections
    assert "sous.db" in {path.name for path in loans}
    assert not list(ray_folder.glob("ray/sous-*"))
    logs = [path for path in ray_folder.rglob("*") if path.is_file()]
    assert any(path.name == "ray-data.log" for path in logs)
    assert [path for path in logs if KEY.encode() in path.read_bytes()] == []


def test_a_cluster_of_its_own_indexes_on_loopback_though_a_worker_is_killed(
    ray_folder, chroma, small_encoders, monkeypatch
):
    import ray

    def kill_a_busy_worker():
        while not (busy := running("MapWorker(Map(_Actor)).submit")) and not done.wait(0.05):
            pass
        seen = addresses_in_use(), running("dashboard.py")
        busy[0].kill()
        return seen

    monkeypatch.setenv("SOUS_API_KEY", KEY)
    done, before = threading.Event(), dict(os.environ)
    with Assistant(**small_encoders, chroma_url=chroma.url) as sous, ThreadPoolExecutor(1) as pool:
        shelf = sous._kitchen.cookbook.shelves[0]
        shelf.store.add(NewRecipe(dish(number)) for number in range(300))
        killing = pool.submit(kill_a_busy_worker)
        try:
            assert index(sous, ray="local", workers=1).encoded == 600
        finally:
            done.set()
        rows = shelf.store.rows([1, 150, 300])
        wanted = sous._kitchen.encoders.photo.encode([title(row.id - 1) for row in rows])
        np.testing.assert_allclose(shelf.caption_vectors(rows), wanted, atol=1e-3)

    addresses, dashboards = killing.result()
    assert addresses and all(address.is_loopback for address in addresses)
    assert not dashboards
    monkeypatch.setattr(ray, "init", lambda: pytest.fail("A straggling call would start a default cluster."))
    with pytest.raises(ray.exceptions.RaySystemError):
        ray.nodes()
    assert [each.count() for each in chroma.collections().values()].count(300) == 2
    assert {
        name: os.environ[name] for name in os.environ if name.startswith("RAY_")
    }.items() <= before.items()
    logs = b"".join(path.read_bytes() for path in ray_folder.rglob("*") if path.is_file())
    assert KEY.encode() not in logs


@pytest.mark.parametrize(
    ("nodes", "asked", "most", "device", "expected"),
    [
        ([{"CPU": 2}], None, 99, "auto", (1, {"num_cpus": 2})),
        ([{}, {"CPU": 16}, {"CPU": 16}], None, 99, "auto", (8, {"num_cpus": 4})),
        ([{"CPU": 16}, {"CPU": 16}], None, 3, "auto", (3, {"num_cpus": 8})),
        ([{}], 5, 99, "auto", (5, {"num_cpus": 1})),
        ([{"CPU": 16, "GPU": 2}], None, 99, "auto", (2, {"num_cpus": 1, "num_gpus": 1})),
        ([{"CPU": 16, "GPU": 2}], None, 99, "cpu", (4, {"num_cpus": 4})),
    ],
)
def test_workers_fit_the_cluster(nodes, asked, most, device, expected):
    from assistant.scale.cluster import staffing

    assert staffing(nodes, asked, most, device) == expected
