"""Draw a picture for each step of the open recipe."""

from graphs.turn import Turn
from tools.base.errors import Declined


def images(turn: Turn, request: str) -> None:
    """Draw a picture for each step of the open recipe."""
    raise Declined("This version of Sous cannot do that.")
