"""`Assistant.shopping`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from assistant.api import Assistant


class Shopping:
    def __init__(self, assistant: "Assistant") -> None:
        self._assistant = assistant
