import json
import shutil

import pytest
from huggingface_hub import constants

from assistant import doctor
from tests.faults.stand_ins import dish
from tests.faults.test_chroma_server import Chroma
from tests.models.test_server import stream

KEY = "sk-hunter2-hunter2"


@pytest.fixture
def examine(command, cheap, monkeypatch, tmp_path):
    """On a machine that has no model yet. Gives the status, and each check's state and text by its name."""
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr("tools.models.hub._download", lambda *_: pytest.fail("It downloads."))

    def run(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"SOUS_{name.upper()}", str(value))
        status, out, err = command("doctor", "--json")
        assert KEY not in out + err
        data = json.loads(out)
        assert data["ok"] == (status == 0)
        return status, {each["name"]: f"{each['state']}: {each['text']}" for each in data["checks"]}

    return run


def test_a_new_machine_is_well_and_is_left_as_it_was(examine, command, tmp_path):
    status, found = examine(api_key=KEY)
    assert status == 0 and not {"model server", "Chroma server"} & set(found)
    assert found["photo encoder"].startswith("note: google/siglip2-large-patch16-256 (about 3.6 GB) is not")
    assert list(tmp_path.iterdir()) == []
    assert command("doctor")[1].endswith("No problems found.\n")


def test_offline_only_an_essential_model_is_missed(examine, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    status, found = examine()
    assert (
        status == 6 and found["text encoder"].startswith("problem") and found["detector"].startswith("note")
    )
    assert "unset HF_HUB_OFFLINE" in found["text encoder"]


@pytest.mark.parametrize(
    ("settings", "state"),
    [({}, "note"), ({"look": True}, "problem"), ({"model": "llava-hf/llava-1.5-7b-hf"}, "problem")],
)
def test_offline_the_language_model_is_missed_only_if_a_photo_would_need_it(
    examine, monkeypatch, settings, state
):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert examine(device="cpu", **settings)[1]["model"].startswith(state)


def test_model_folders_and_the_device(examine, tmp_path):
    for name in ("mine", "empty"):
        (tmp_path / name).mkdir()
    (tmp_path / "mine/model.safetensors").write_bytes(bytes(3_000_000))
    status, found = examine(model="mine", detector="empty", adapter="./gone/away", device="cuda:63")
    assert (status, found["model"]) == (6, "ok: mine, on disk, 3 MB")
    assert "holds no weights" in found["detector"] and "no model folder" in found["adapter"]
    assert "set device to auto or cpu" in found["device"]


def test_an_index_that_is_behind_says_how_to_catch_up(examine, command, cheap):
    cheap.cookbook.add(dish(1))
    cheap.close()
    assert examine()[1]["index"] == "ok: in step with the store"
    shutil.rmtree(cheap.settings.home / "index")
    assert examine()[1]["index"].startswith("note: 1 behind the store; run `sous index`")
    assert command("index")[0] == 0
    assert examine()[1]["index"].startswith("ok")


@pytest.mark.parametrize("start", [0, 8192])
def test_a_damaged_store_is_named_and_left_alone(examine, cheap, start):
    cheap.household.remember("milk")
    cheap.close()
    file = cheap.settings.home / "sous.db"
    file.write_bytes(
        damaged := file.read_bytes()[:start] + b"\xff" * 8192 + file.read_bytes()[start + 8192 :]
    )
    status, found = examine()
    assert (status, "put a backup" in found["store"], file.read_bytes() == damaged) == (7, True, True)


def test_the_models_server(examine, mock_server, free_port, monkeypatch):
    monkeypatch.setattr("tools.models.connection.RETRY_PAUSES", ())
    mock_server.respond = lambda request: stream(request, ["OK"])
    status, found = examine(server_url=mock_server.url, model="chef", api_key=KEY)
    assert (status, found["model server"]) == (0, f"ok: chef answers at {mock_server.url}")
    assert "model" not in found
    mock_server.respond = lambda request: request.reply({"error": {"message": KEY}}, 401)
    status, found = examine()
    assert status == 6 and "api_key" in found["model server"]
    with monkeypatch.context() as patch:
        patch.setattr(doctor, "PATIENCE_SECONDS", 0.1)
        mock_server.respond = lambda _: mock_server.closing.wait()
        assert "did not answer" in examine()[1]["model server"]
    assert "start it" in examine(server_url=f"http://127.0.0.1:{free_port()}")[1]["model server"]


def test_a_key_in_an_address_is_not_shown(examine, mock_server):
    url = mock_server.url
    status, found = examine(
        server_url=f"{url}?key={KEY}", model="chef", chroma_url=url.replace("//", f"//a:{KEY}@")
    )
    assert (
        status == 6
        and "must look like" in found["model server"]
        and "must look like" in found["Chroma server"]
    )


def test_a_chroma_server(examine, cheap, tmp_path, free_port):
    cheap.cookbook.add(dish(1))
    chroma = Chroma(tmp_path / "chroma", free_port())
    status, found = examine(chroma_url=chroma.url)
    assert status == 7 and "start it" in found["Chroma server"]
    chroma.start()
    try:
        status, found = examine()
    finally:
        chroma.kill()
    assert (status, found["Chroma server"][:2], found["index"][:14]) == (0, "ok", "note: 1 behind")
