"""The real encoders in a fresh process, among variables that would turn on each library's reporting."""

import os
import shutil
import subprocess
import sys

from tests.faults.stand_ins import DEFAULTS
from tools.models.hub import model_folder

PROGRAM = """
import sys

def refuse(event, arguments):
    is_local = event in ("socket.connect", "socket.sendto", "socket.sendmsg") and arguments[0].family == 1
    if event.startswith(("socket.connect", "socket.send", "socket.getaddr", "socket.gethostby")) and not is_local:
        print("NETWORK", event, arguments[1:], flush=True)
        raise OSError("No network here.")

sys.addaudithook(refuse)
from assistant import Assistant
from tests.support import draw_pizza, starter_file

with Assistant() as sous:
    sous.cookbook.add(starter_file("guacamole"))
    print(sous.search(draw_pizza())[0].title)
    chat = sous.conversation()
    for message in ("guacamole", "for 8 people", "can I freeze it?"):
        print(type(chat.send(message)).__name__)
"""


def test_default_settings_open_no_connection(mock_server, tmp_path):
    for name in (DEFAULTS.photo_encoder, DEFAULTS.text_encoder):
        model_folder(name)
    elsewhere = {
        "CHROMA_API_IMPL": "chromadb.api.fastapi.FastAPI",
        "CHROMA_SERVER_HOST": "127.0.0.1",
        "CHROMA_SERVER_HTTP_PORT": str(mock_server.server_port),
        "CHROMA_OTEL_GRANULARITY": "all",
        "LANGSMITH_TRACING": "true",
        "LANGSMITH_API_KEY": "private",
        **dict.fromkeys(
            (
                "CHROMA_OTEL_COLLECTION_ENDPOINT",
                "OTEL_EXPORTER_OTLP_ENDPOINT",
                "LANGSMITH_ENDPOINT",
                "HF_ENDPOINT",
            ),
            mock_server.url,
        ),
    }
    usual = {name: value for name, value in os.environ.items() if not name.endswith("_OFFLINE")}
    mock_server.respond = lambda request: request.reply({})
    # An audit hook cannot hear native code, such as Chroma's.
    (calls := tmp_path / "calls").touch()
    tracer = ["strace", "-f", "--seccomp-bpf", "-o", calls, "-e", "trace=connect,sendto,sendmsg,sendmmsg"]
    can_trace = shutil.which("strace") and subprocess.run([*tracer, "true"], check=False).returncode == 0
    command = [*(tracer if can_trace else []), sys.executable, "-c", PROGRAM]
    done = subprocess.run(command, env=usual | elsewhere, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    dish, *replies = done.stdout.splitlines()
    assert "Pizza" in dish and replies == ["Reply"] * 3
    assert "AF_INET" not in calls.read_text() and not mock_server.requests
