"""From settings to the things that the graphs work with."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from PIL.Image import Image

from assistant.settings import Settings
from graphs.kitchen import Kitchen, Method
from tools.cookbook.shelf import Encoders
from tools.models.encoders import SentenceEncoder, SiglipEncoder
from tools.models.interfaces import Abilities, ChatModel

if TYPE_CHECKING:
    from langchain_core.messages import ToolCall
    from langchain_core.tools import BaseTool


class ConfiguredModel:
    """The model that the settings name. The default depends on the GPU, so it is chosen only when needed."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @cached_property
    def _model(self) -> ChatModel:
        from tools.models.choose import default_chat_model
        from tools.models.local import LocalModel
        from tools.models.server import ServerModel

        settings = self._settings
        if settings.server_url and settings.model:
            return ServerModel(
                settings.model, settings.server_url, settings.api_key and settings.api_key.get_secret_value()
            )
        return LocalModel(
            settings.model or default_chat_model(settings.device), settings.device, settings.adapter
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

    def choose_tools(self, prompt: str, tools: Sequence["BaseTool"]) -> list["ToolCall"]:
        return self._model.choose_tools(prompt, tools)


@cache
def _encoders(photo: str, text: str, device: str) -> Encoders:
    """Shared by every Assistant in the process, so that a second home loads nothing."""
    return Encoders(SiglipEncoder(photo, device), SentenceEncoder(text, device))


def equip(settings: Settings, model: ChatModel | None = None) -> Kitchen:
    return Kitchen(
        settings.home,
        settings.cache,
        _encoders(settings.photo_encoder, settings.text_encoder, settings.device),
        model or ConfiguredModel(settings),
        Method(settings.strategy, settings.candidates, settings.agreement, settings.look),
        settings.starter_cookbook,
    )
