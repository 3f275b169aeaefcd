"""A batch beside a loop over `Assistant.recipe`: python benchmarks/batch.py PHOTOS

The encoders and the starter cookbook are real. The server is a mock that takes a second over each request.
"""

import json
import random
import shutil
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from clock import cost_of

from assistant import Assistant, NotFood
from assistant.batch import batch

PHOTOS = 16


class Slow(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        time.sleep(1)
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": "None."}}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, *_: object) -> None:
        pass


def loop(sous: Assistant, photos: Path) -> None:
    for photo in photos.iterdir():
        with suppress(NotFood):
            sous.warnings(sous.recipe(photo))


def main(source: Path, folder: Path) -> None:
    (photos := folder / "photos").mkdir()
    for number, photo in enumerate(random.Random(0).sample(sorted(source.rglob("*.jpg")), PHOTOS)):
        shutil.copy(photo, photos / f"{number}.jpg")
    server = ThreadingHTTPServer(("127.0.0.1", 0), Slow)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    served = {"server_url": f"http://127.0.0.1:{server.server_port}", "model": "mock", "concurrency": 16}
    with Assistant(home=folder / "home", look=False, strategy="adapt") as sous:
        batch(sous, photos, folder / "warming.jsonl")
    for name, settings in {"No language model": {"look": False}, "A server": served}.items():
        with Assistant(home=folder / "home", **settings) as sous:
            sous.recipe(photos / "0.jpg")
            alone, together = (
                cost_of(loop, sous, photos),
                cost_of(batch, sous, photos, folder / f"{name}.jsonl"),
            )
        print(
            f"{name}, {PHOTOS} photos: a loop {alone}, a batch {together}, {together.against(alone)}",
            flush=True,
        )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
