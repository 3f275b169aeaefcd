"""How the command ends: a status for each kind of error, and the error as text or JSON."""

import sys
from collections.abc import Callable
from enum import IntEnum

from typer import TyperException

from assistant import output
from tools.base.errors import Cancelled, SousError


class Status(IntEnum):
    """An error's `kind` names its status."""

    DONE = 0
    BAD_INPUT = 1
    BAD_USAGE = 2
    NOT_FOOD = 3
    NO_RECIPE = 3
    DECLINED = 4
    UNCLEAR = 5
    MODEL = 6
    STORE = 7
    PARTLY_DONE = 8
    FAILED = 9
    BUG = 70
    INTERRUPTED = 130
    CLOSED_PIPE = 141


def status_of(command: Callable[[], int | None], *, as_json: bool) -> int:
    """Runs it, and reports what stops it."""
    try:
        return int(_reported(command, as_json=as_json))
    except (BrokenPipeError, SystemExit) as stop:
        # Typer answers a closed pipe with an exit of its own.
        if not isinstance(stop, BrokenPipeError) and not isinstance(stop.__context__, BrokenPipeError):
            raise
        output.discard(sys.stdout)
        output.discard(sys.stderr)
        return Status.CLOSED_PIPE


def _reported(command: Callable[[], int | None], *, as_json: bool) -> int:
    try:
        status = command()
        if status == Status.INTERRUPTED:
            raise Cancelled
        # `typer.Exit(True)` is how a command that has printed its result says that a part of it failed.
        return Status.PARTLY_DONE if status is True else int(status or Status.DONE)
    except (SousError, KeyboardInterrupt) as stop:
        error = stop if isinstance(stop, SousError) else Cancelled()
        kind, message = error.kind, str(error)
        output.aside(message)
    except TyperException as misuse:
        kind, message = "bad_usage", misuse.format_message()
        getattr(misuse, "show", lambda: output.aside(message))()
    except BrokenPipeError:
        raise
    except Exception as bug:  # noqa: BLE001 - shown in full
        kind, message = "bug", f"Sous met a bug: {bug!r}."
        sys.__excepthook__(type(bug), bug, bug.__traceback__)
    status = Status[kind.upper()]
    if as_json:
        output.result("", {"error": {"kind": kind, "message": message, "status": status}}, as_json=True)
    return status
