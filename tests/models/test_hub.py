import hashlib
import threading

import pytest
from huggingface_hub import constants

from tools.base.errors import Cancelled, ModelError
from tools.base.job import Job
from tools.models.hub import cached_folder, model_folder, needed_files, readable_size

NAME, COMMIT = "kitchen/tiny", "a" * 40
NEEDED = {
    "config.json": b"{}",
    "model.safetensors": bytes(3_000_000),
    "tokenizer.json": b"[]",
    "1_Pooling/config.json": b"[1]",
}
FILES = {**NEEDED, "pytorch_model.bin": b"bin", "onnx/model.onnx": b"onnx", "onnx/config.json": b"[2]"}


def serve_files(request):
    path = request.path.partition("?")[0]
    digests = {name: hashlib.sha1(data).hexdigest() for name, data in FILES.items()}
    if "/resolve/" in path:
        name = path.partition(f"{COMMIT}/")[2]
        request.reply(FILES[name], headers={"ETag": digests[name], "X-Repo-Commit": COMMIT})
    elif "/tree/" in path:
        request.reply([{"type": "file", "path": f, "size": len(FILES[f]), "oid": digests[f]} for f in FILES])
    else:
        request.reply({"id": NAME, "sha": COMMIT})


@pytest.fixture
def hub(mock_server, tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "ENDPOINT", mock_server.url)
    template = mock_server.url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 500_000)
    mock_server.respond = serve_files
    return mock_server


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*.*")}


def test_downloads_what_is_needed_once_and_silently(hub, events, capfd):
    folder = model_folder(NAME)
    assert contents(folder) == NEEDED
    total = sum(map(len, NEEDED.values()))
    assert {(event.message, event.total) for event in events} == {(f"Downloading {NAME} (3 MB)", total)}
    done = [event.done for event in events]
    assert done == sorted(done) and (done[0], done[-1]) == (0, total) and len(set(done)) > 6
    hub.requests.clear()
    assert model_folder(NAME) == folder
    assert hub.requests == []
    assert capfd.readouterr() == ("", "")


def test_a_cancelled_download_is_not_complete(hub):
    job = Job(lambda event: event.done > 1_000_000 and job.stop.set())
    with job.running(), pytest.raises(Cancelled):
        model_folder(NAME)
    assert cached_folder(NAME) is None
    assert contents(model_folder(NAME)) == NEEDED


def test_a_lost_file_is_fetched_again(hub):
    (model_folder(NAME) / "tokenizer.json").unlink()
    assert cached_folder(NAME) is None
    assert contents(model_folder(NAME)) == NEEDED


def test_a_hanging_hub_can_be_cancelled(hub):
    job, released = Job(), threading.Event()
    hub.respond = lambda request: (job.stop.set(), released.wait(30), request.reply({}, 404))
    with job.running(), pytest.raises(Cancelled):
        model_folder(NAME)
    released.set()


@pytest.mark.parametrize(
    ("status", "code", "advice"),
    [
        (404, "RepoNotFound", "check the name"),
        (401, "", "check the name"),
        (403, "GatedRepo", "accept its terms"),
        (500, "", "error 500"),
    ],
)
def test_refusals_say_what_to_do(hub, status, code, advice):
    hub.respond = lambda request: request.reply({}, status, {"X-Error-Code": code})
    with pytest.raises(ModelError, match=f"^Could not download {NAME}: .*{advice}"):
        model_folder(NAME)


def test_no_connection_after_half_a_download(hub, free_port, monkeypatch):
    (model_folder(NAME) / "model.safetensors").resolve().unlink()
    closed = f"http://127.0.0.1:{free_port()}"
    monkeypatch.setattr(constants, "ENDPOINT", closed)
    for name in (NAME, "kitchen/other"):
        with pytest.raises(ModelError, match="check your internet connection"):
            model_folder(name)


def test_offline_mode_is_named(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(ModelError, match="unset HF_HUB_OFFLINE"):
        model_folder(NAME)


def test_a_cache_that_cannot_be_written_is_named(hub, tmp_path):
    (tmp_path / "cache").touch()
    with pytest.raises(ModelError, match="set HF_HOME"):
        model_folder(NAME)


def test_paths_never_reach_the_hub(hub, tmp_path):
    assert model_folder(tmp_path) == tmp_path
    with pytest.raises(ModelError, match="no model folder"):
        model_folder(tmp_path / "missing")
    assert hub.requests == []


def test_one_copy_of_the_weights():
    shards = ["model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"]
    assert needed_files([*shards, "model.fp16.safetensors", "pytorch_model.bin", "README.md"]) == shards
    assert needed_files(["adapter_model.bin", "training_args.bin"]) == ["adapter_model.bin"]
    assert needed_files(["config.json", "model.gguf"]) == []


def test_sizes():
    assert [readable_size(size) for size in (10, 812_400_000, 14_130_000_000)] == [
        "1 MB",
        "812 MB",
        "14.1 GB",
    ]
