"""A vision-language model that runs on this machine."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL.Image import Image

from tools.base.errors import ModelError
from tools.models.devices import Precision
from tools.models.hub import model_folder
from tools.models.interfaces import Abilities
from tools.models.loading import Lazy
from tools.models.profiles import profile_of

if TYPE_CHECKING:
    import torch
    from langchain_core.messages import ToolCall
    from langchain_core.tools import BaseTool

    from tools.models.vlm.engine import Engine


class LocalModel:
    """SmolVLM, LLaVA-1.5 or LLaVA-OneVision, by hub name or folder, with an optional PEFT adapter."""

    def __init__(
        self,
        name: str,
        device: str = "auto",
        adapter: str | Path | None = None,
        writes: bool | None = None,
        precision: Precision = "auto",
        cuda_graphs: bool = False,
    ) -> None:
        self.name = name
        self.abilities = Abilities(writes=profile_of(name).writes if writes is None else writes)
        self._adapter, self._precision, self._cuda_graphs = adapter, precision, cuda_graphs
        self._engine = Lazy(name, device, self._load)

    def complete(
        self,
        prompts: Sequence[str],
        *,
        photo: Image | None = None,
        max_tokens: int,
        schema: Mapping[str, Any] | None = None,
    ) -> list[str]:
        """A reply that reaches `max_tokens` is returned as far as it got, even if that is not whole JSON."""
        if not prompts:
            return []
        return self._engine.run(lambda engine: engine.complete(prompts, photo, max_tokens, schema))

    def confirm(self, photo: Image, questions: Sequence[str]) -> list[float]:
        if not questions:
            return []
        return self._engine.run(lambda engine: engine.confirm(photo, questions))

    def choose_tools(self, prompt: str, tools: Sequence["BaseTool"]) -> list["ToolCall"]:
        raise ModelError(f"{self.name} cannot call tools; set server_url to use a model that can.")

    def _load(self, folder: Path, device: "torch.device") -> "Engine":
        from tools.models.vlm.engine import Engine, Pace
        from tools.models.vlm.prompting import Prompter
        from tools.models.vlm.weights import architecture_of, load_weights

        adapter = model_folder(self._adapter) if self._adapter else None
        prompter = Prompter(folder, architecture_of(folder, self.name))
        weights = load_weights(folder, device, adapter, self._precision)
        return Engine(weights, prompter, Pace.on(device, self._cuda_graphs, self._precision))
