"""Baseline C: llama.cpp's server on loopback, with a slot for each candidate."""

import base64
import json
import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from PIL.Image import Image

from tools.models.interfaces import Abilities
from tools.models.photos import to_jpeg

# The replies of `write.SCHEMA`. From the schema itself, llama.cpp would allow spaces and count characters,
# which is slower and would give it other replies than the rest.
_GRAMMAR = r"""
root ::= "{\"title\":" text (",\"servings\":" [1-9] [0-9]?)? (",\"makes\":" text)? ",\"ingredients\":" lines ",\"steps\":" lines "}"
lines ::= "[" text ("," text)* "]"
text ::= "\"" ([^"\\\x00-\x1f] | "\\" ["\\nt])+ "\""
"""  # noqa: E501
_TOKENS_A_SLOT = 3072
_open = build_opener(ProxyHandler({})).open


class LlamaModel:
    name = "llama.cpp"
    abilities = Abilities(writes=True)

    def __init__(self, url: str) -> None:
        self._url = url

    def complete(self, prompts: Sequence[str], *, photo: Image, max_tokens: int, schema: Any) -> list[str]:
        jpeg = base64.b64encode(to_jpeg(photo, 768)).decode()
        image = {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{jpeg}"}}

        def write(prompt: str) -> str:
            body = {
                "messages": [{"role": "user", "content": [image, {"type": "text", "text": prompt}]}],
                "max_tokens": max_tokens,
                "temperature": 0,
                "grammar": _GRAMMAR,
            }
            headers = {"Content-Type": "application/json"}
            with _open(
                Request(f"{self._url}/v1/chat/completions", json.dumps(body).encode(), headers)
            ) as reply:
                return str(json.load(reply)["choices"][0]["message"]["content"])

        with ThreadPoolExecutor(len(prompts)) as pool:
            return list(pool.map(write, prompts))


@contextmanager
def serving(command: Sequence[str], slots: int) -> Iterator[LlamaModel]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = (
        f"--offline --host 127.0.0.1 --port {port} --parallel {slots} --ctx-size {slots * _TOKENS_A_SLOT}"
    )
    with subprocess.Popen([*command, *options.split(), "--cache-ram", "0"]) as server:
        try:
            _wait_for(server, url := f"http://127.0.0.1:{port}")
            yield LlamaModel(url)
        finally:
            server.terminate()


def _wait_for(server: subprocess.Popen[bytes], url: str) -> None:
    while server.poll() is None:
        with suppress(OSError), _open(f"{url}/health"):
            return
        time.sleep(0.2)
    raise SystemExit("llama.cpp's server stopped before it was ready.")
