"""The server back end against `transformers serve` on loopback."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tools.base.job import Token
from tools.models.hub import model_folder
from tools.models.server import ServerModel


@pytest.fixture(scope="module")
def served(free_port, tmp_path_factory):
    # A copy of SmolVLM that reads one tile: the server has no option for that.
    folder = tmp_path_factory.mktemp("smolvlm")
    for file in model_folder("HuggingFaceTB/SmolVLM-256M-Instruct").iterdir():
        if file.name == "preprocessor_config.json":
            (folder / file.name).write_text(
                json.dumps({**json.loads(file.read_text()), "do_image_splitting": False})
            )
        else:
            (folder / file.name).symlink_to(file)
    port, log = free_port(), tmp_path_factory.mktemp("log") / "serve.log"
    command = [Path(sys.executable).with_name("transformers"), "serve", folder, "--device", "cpu"]
    command += ["--dtype", "float32", "--host", "127.0.0.1", "--port", str(port)]
    with log.open("w") as output:
        server = subprocess.Popen(
            command, stdout=output, stderr=output, env={**os.environ, "HF_HUB_OFFLINE": "1"}
        )
    try:
        for _ in range(900):
            assert server.poll() is None, log.read_text()
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.2)
        yield ServerModel(str(folder), f"http://127.0.0.1:{port}")
    finally:
        server.kill()
        server.wait()


def test_a_streamed_reply_about_a_photo(served, disc, events):
    [reply] = served.complete(["What colour is the circle?"], photo=disc("blue"), max_tokens=10)
    assert "blue" in reply.lower()
    assert "".join(event.text for event in events if isinstance(event, Token)) == reply


def test_confirm(served, disc):
    red, dog = served.confirm(disc("red"), ["Is the circle red?", "Is there a dog?"])
    assert red > 0.5 > dog


def test_a_reply_comes_back_though_the_schema_is_not_enforced(served):
    schema = {"type": "object", "properties": {"hot": {"type": "boolean"}}, "required": ["hot"]}
    [reply] = served.complete(["Is soup hot?"], max_tokens=12, schema=schema)
    assert "hot" in reply.lower()
