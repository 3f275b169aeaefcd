"""What the rest of Sous asks of a model. Every back end loads its weights on first use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

if TYPE_CHECKING:
    from langchain_core.messages import ToolCall
    from langchain_core.tools import BaseTool

Vectors = NDArray[np.float32]
"""One row of unit length for each input."""

SAMPLE_RATE = 16_000
Samples = NDArray[np.float32]
"""Mono sound at `SAMPLE_RATE`."""


class TextEncoder(Protocol):
    name: str

    def encode(self, texts: Sequence[str]) -> Vectors: ...


class PhotoEncoder(TextEncoder, Protocol):
    """Puts photos and captions in one space."""

    def encode_photos(self, photos: Sequence[Image]) -> Vectors: ...

    def encode_regions(self, photos: Sequence[Image]) -> Vectors:
        """For each photo its vector, then its regions'."""
        ...


@dataclass(frozen=True)
class Heard:
    """One word of speech, with its punctuation."""

    text: str
    start: float
    end: float
    rivals: tuple[str, ...] = ()
    """How else it nearly began."""


class Transcriber(Protocol):
    name: str

    def transcribe(self, windows: Sequence[Samples]) -> list[list[Heard]]: ...


@dataclass(frozen=True)
class Abilities:
    writes: bool = False
    """Large enough to write a whole recipe, an answer or a list of edits."""
    calls_tools: bool = False


class ChatModel(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def abilities(self) -> Abilities: ...

    def complete(
        self,
        prompts: Sequence[str],
        *,
        photo: Image | None = None,
        max_tokens: int,
        schema: Mapping[str, Any] | None = None,
    ) -> list[str]:
        """A greedy reply to each prompt, all about the same photo; JSON where a schema is given."""
        ...

    def confirm(self, photo: Image, questions: Sequence[str]) -> list[float]:
        """For each yes-or-no question about the photo, the probability of yes."""
        ...

    def choose_tools(self, prompt: str, tools: Sequence["BaseTool"]) -> list["ToolCall"]:
        """The calls that the model would make, not yet run. Needs `abilities.calls_tools`."""
        ...
