"""`sous mcp`."""

import os
import sys
from importlib.util import find_spec

import typer
from typer import Context

from assistant import output
from assistant.commands.common import Json
from tools.base.errors import SousError

app = typer.Typer()


@app.command()
def mcp(context: Context, as_json: Json = False) -> None:
    """Serve Sous' tools to an MCP client, over standard input and output.

    With --json, print the entry for the client's configuration instead.
    """
    if not find_spec("mcp"):
        raise SousError("This needs the mcp extra. In Sous' folder, run: pip install '.[mcp]'")
    if as_json:
        output.result("", {"mcpServers": {"sous": _entry(context)}}, as_json=True)
        return
    from assistant.async_api import AsyncAssistant
    from assistant.mcp.server import server_for

    if sys.stdin.isatty():
        output.aside(
            "Waiting for an MCP client; Ctrl+D ends it. `sous mcp --json` prints a client's settings."
        )
    server_for(AsyncAssistant(**context.obj)).run()


def _entry(context: Context) -> dict[str, object]:
    """A client starts Sous in another folder, and passes on few variables. A key is left for the user to add."""
    from assistant.api import Assistant

    with Assistant(**context.obj) as sous:
        in_force = sous.describe()
    given = (name for name in in_force if context.obj.get(name) or os.environ.get(f"SOUS_{name.upper()}"))
    variables = {f"SOUS_{name.upper()}": str(in_force[name]) for name in given if name != "api_key"}
    # -P keeps a tools.py in the client's folder from hiding Sous' own.
    return {"command": sys.executable, "args": ["-P", "-m", "assistant", "mcp"], "env": variables}
