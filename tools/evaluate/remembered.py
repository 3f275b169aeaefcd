"""Models whose answers are kept, so that an evaluation resumes and its rows share their candidates."""

import io
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL.Image import Image

from tools.base.database import Database
from tools.base.errors import ModelError
from tools.cookbook.vectors import digest
from tools.models.hub import version_of
from tools.models.interfaces import Abilities, ChatModel, PhotoEncoder, Vectors

if TYPE_CHECKING:
    from langchain_core.messages import ToolCall
    from langchain_core.tools import BaseTool

_TABLE = "CREATE TABLE answers (question TEXT PRIMARY KEY, answer NOT NULL)"


class Memory:
    def __init__(self, path: Path) -> None:
        self._database = Database(path, [[_TABLE]])

    def recall(
        self, setting: object, questions: Sequence[str], ask: Callable[[list[str]], Sequence[Any]]
    ) -> list[Any]:
        """`ask` gets the questions that have no answer yet in this `setting`, all at once."""
        keys = {question: digest(json.dumps([setting, question])) for question in questions}
        query = "SELECT answer FROM answers WHERE question = ?"
        found = {each: row[0] for each, key in keys.items() for row in self._database.rows(query, key)}
        if missing := [question for question in keys if question not in found]:
            found |= zip(missing, ask(missing), strict=True)
            with self._database.transaction() as connection:
                rows = [(keys[question], found[question]) for question in missing]
                connection.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?)", rows)
        return [found[question] for question in questions]

    def close(self) -> None:
        self._database.close()


def _photo_key(photo: Image | None) -> str:
    return f"{photo.size} {digest(photo.tobytes())}" if photo else ""


class RememberedModel:
    def __init__(self, model: ChatModel, version: str, memory: Memory) -> None:
        """`version` tells apart models of one name, such as with and without an adapter."""
        self._model, self._version, self._memory = model, version, memory
        self.failure: ModelError | None = None
        """What `confirm` last raised."""

    @property
    def name(self) -> str:
        return self._model.name

    @property
    def abilities(self) -> Abilities:
        return self._model.abilities

    def complete(
        self,
        prompts: Sequence[str],
        *,
        photo: Image | None = None,
        max_tokens: int,
        schema: Mapping[str, Any] | None = None,
    ) -> list[str]:
        return self._memory.recall(
            [self.name, self._version, _photo_key(photo), max_tokens, schema],
            prompts,
            lambda missing: self._model.complete(missing, photo=photo, max_tokens=max_tokens, schema=schema),
        )

    def confirm(self, photo: Image, questions: Sequence[str]) -> list[float]:
        try:
            return self._memory.recall(
                [self.name, self._version, _photo_key(photo)],
                questions,
                lambda missing: self._model.confirm(photo, missing),
            )
        except ModelError as error:
            self.failure = error
            raise

    def choose_tools(self, prompt: str, tools: Sequence["BaseTool"]) -> list["ToolCall"]:
        return self._model.choose_tools(prompt, tools)


class RememberedEncoder:
    def __init__(self, encoder: PhotoEncoder, memory: Memory) -> None:
        self.name, self._encoder, self._memory = encoder.name, encoder, memory

    def encode(self, texts: Sequence[str]) -> Vectors:
        return self._encoder.encode(texts)

    def encode_photos(self, photos: Sequence[Image]) -> Vectors:
        return self.encode_regions(photos)[:, 0]

    def encode_regions(self, photos: Sequence[Image]) -> Vectors:
        keys = list(map(_photo_key, photos))
        photo_of = dict(zip(keys, photos, strict=True))
        kept = self._memory.recall(
            version_of(self.name),
            keys,
            lambda missing: list(
                map(_as_bytes, self._encoder.encode_regions([photo_of[key] for key in missing]))
            ),
        )
        return np.array([np.load(io.BytesIO(each)) for each in kept], np.float32)


def _as_bytes(vectors: Vectors) -> bytes:
    np.save(buffer := io.BytesIO(), vectors)
    return buffer.getvalue()
