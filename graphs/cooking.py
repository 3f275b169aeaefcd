"""Cook the open recipe step by step, with timers."""

from graphs.routing.intents import Request
from graphs.turn import Turn
from tools.base.errors import Declined


def cook(turn: Turn, request: str) -> None:
    """Cook the open recipe step by step, with timers."""
    raise Declined("This version of Sous cannot do that.")


def follow_up(turn: Turn, words: str) -> tuple[Request, ...] | None:
    """What the words ask for, where they are plainly meant for this tool. None leaves them to the router."""
    return None
