"""What a message can ask for."""

from dataclasses import dataclass
from enum import StrEnum


class Intent(StrEnum):
    RECIPE = "recipe"
    INGREDIENTS = "ingredients"
    VIDEO = "video"
    IMPORT = "import"
    CUSTOMIZE = "customize"
    SCALE = "scale"
    CONVERT = "convert"
    NUTRITION = "nutrition"
    CODE = "code"
    IMAGES = "images"
    QUESTION = "question"
    SEARCH = "search"
    SAVE = "save"
    SHOPPING = "shopping"
    COOK = "cook"
    REMEMBER = "remember"
    UNDO = "undo"
    CHAT = "chat"


@dataclass(frozen=True)
class Request:
    intent: Intent
    text: str
    """The part of the message that asks for it."""


@dataclass(frozen=True)
class Routing:
    requests: tuple[Request, ...]
    sure: bool
    """False where Sous should ask before it acts."""
    runner_up: Intent | None
    """The other reading of the most doubtful request, if there is a plausible one."""
