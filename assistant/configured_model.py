"""The model that the settings name."""

from __future__ import annotations

import threading
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from assistant.settings import Settings

if TYPE_CHECKING:
    from langchain_core.messages import ToolCall
    from langchain_core.tools import BaseTool
    from PIL.Image import Image

    from tools.models.interfaces import Abilities, ChatModel


class ConfiguredModel:
    """The default depends on the GPU, and finding that out imports torch, so it is chosen only when needed."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._chosen: ChatModel | None = None
        self._choosing = threading.Lock()

    @property
    def _model(self) -> ChatModel:
        with self._choosing:  # Threads must share one, or each would have its own weights and its own slots.
            self._chosen = self._chosen or self._choose()
            return self._chosen

    def _choose(self) -> ChatModel:
        from tools.models.choose import default_chat_model
        from tools.models.local import LocalModel
        from tools.models.server import ServerModel

        settings = self._settings
        if settings.server_url and settings.model:
            return ServerModel(
                settings.model,
                settings.server_url,
                settings.api_key.get_secret_value() if settings.api_key else None,
                concurrency=settings.concurrency,
            )
        return LocalModel(
            settings.model or default_chat_model(settings.device, settings.precision),
            settings.device,
            settings.adapter,
            precision=settings.precision,
            cuda_graphs=settings.cuda_graphs,
        )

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
        return self._model.complete(prompts, photo=photo, max_tokens=max_tokens, schema=schema)

    def confirm(self, photo: Image, questions: Sequence[str]) -> list[float]:
        return self._model.confirm(photo, questions)

    def choose_tools(self, prompt: str, tools: Sequence[BaseTool]) -> list[ToolCall]:
        return self._model.choose_tools(prompt, tools)
