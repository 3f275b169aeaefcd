"""Make a recipe from the attached video or voice note."""

from graphs.turn import Turn
from tools.base.errors import Declined


def video(turn: Turn, request: str) -> None:
    """Make a recipe from the attached video or voice note."""
    raise Declined("This version of Sous cannot do that.")
