"""Joining a Ray cluster, or starting one, without Ray reaching any address that the user did not name."""

import logging
import os
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

from assistant.scale.place import ClusterError
from tools.base.errors import BadInput
from tools.base.job import Progress, report
from tools.base.text import one_line

LOCAL = "local"
_CONNECT_SECONDS = 5
_SWITCHES = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Otherwise Ray finds this machine's address by a socket to 8.8.8.8, and listens on every interface.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    # Otherwise, under `uv run`, it uploads the current folder.
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
}
# A node that finds a TPU asks the cloud's metadata service about it.
NODE: dict[str, Any] = {"include_dashboard": False, "resources": {"TPU": 0}}


@contextmanager
def contained() -> Iterator[None]:
    """Nodes that start in here keep to loopback."""
    with patch.dict(os.environ, _SWITCHES):
        from ray._private import auto_init_hook, node, ray_constants

        # Never put back: one of Ray Data's threads may outlive the run, and would start a default cluster.
        auto_init_hook.enable_auto_connect = False
        with (
            # Ray has read the variables already if it was imported before.
            patch.multiple(ray_constants, ENABLE_RAY_CLUSTER=False, RAY_ENABLE_UV_RUN_RUNTIME_ENV=False),
            # With the dashboard and usage statistics both off, this server still probes three clouds'
            # metadata addresses. No option stops it.
            patch.object(node.Node, "start_api_server"),
        ):
            yield


@contextmanager
def connected(address: str) -> Iterator[None]:
    """`address` is HOST:PORT, `auto` or `local`, as Ray means them. `auto` takes a script's own connection."""
    if address not in (LOCAL, "auto"):
        _check_answers(address)
    report(Progress("Starting Ray" if address == LOCAL else "Connecting to Ray"))
    with contained(), ExitStack() as stack:
        import ray

        if ray.is_initialized() and address != "auto":
            raise BadInput('This process is already connected to Ray; give ray="auto" to use that cluster.')
        if not ray.is_initialized():
            if threading.current_thread() is threading.main_thread():  # Ray puts in a handler of its own.
                stack.callback(signal.signal, signal.SIGTERM, signal.getsignal(signal.SIGTERM))
            stack.callback(ray.shutdown)
            try:
                ray.init(
                    address,
                    logging_level=logging.CRITICAL,
                    log_to_driver=False,
                    **NODE if address == LOCAL else {},
                )
            except (ConnectionError, RuntimeError, ValueError) as error:
                raise ClusterError(
                    f"Cannot use the Ray cluster at {address} ({one_line(str(error))[:300]}). Run Sous on one of"
                    " its nodes, with the same Python and Ray."
                ) from error
        yield


def _check_answers(address: str) -> None:
    """Ray would try for minutes."""
    try:
        parts = urlsplit(f"//{address}")
        if not (parts.hostname and parts.port) or parts.netloc != address or "@" in address:
            raise ValueError
        socket.create_connection((parts.hostname, parts.port), _CONNECT_SECONDS).close()
    except ValueError:
        raise BadInput(
            "--ray takes HOST:PORT as `ray start` prints it, auto or local. Ray Data cannot use a ray:// address."
        ) from None
    except OSError as error:
        raise ClusterError(f"No Ray cluster answers at {address}; start it, or check the address.") from error
