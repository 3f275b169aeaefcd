"""Loads a vision-language model in the form that its device runs best."""

from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForImageTextToText

from tools.base.errors import ModelError
from tools.base.text import joined
from tools.models.devices import fast_dtype
from tools.models.loading import pretrained
from tools.models.profiles import ARCHITECTURES, Architecture


def architecture_of(folder: Path, name: str) -> Architecture:
    kind = AutoConfig.from_pretrained(folder, trust_remote_code=False).model_type
    if kind not in ARCHITECTURES:
        known = joined((architecture.label for architecture in ARCHITECTURES.values()), "or")
        raise ModelError(f"{name} is a {kind} model; choose a {known} model, or set server_url.")
    return ARCHITECTURES[kind]


def load_weights(folder: Path, device: torch.device, adapter: Path | None) -> Any:
    dtype = fast_dtype(device)
    if adapter:
        return _merged(pretrained(AutoModelForImageTextToText, folder, device, dtype), adapter)
    if dtype != torch.float32:
        return pretrained(AutoModelForImageTextToText, folder, device, dtype)
    model = pretrained(AutoModelForImageTextToText, folder, device, "auto")
    _compute_in_float32(model)
    return model


def _merged(model: Any, adapter: Path) -> Any:
    from peft import PeftConfig, PeftModel

    if not (adapter / "adapter_config.json").is_file():
        raise ModelError(f"{adapter} is not a PEFT adapter: it has no adapter_config.json.")
    try:
        adapted = PeftModel(model, PeftConfig.from_pretrained(str(adapter)))
        # `PeftModel.from_pretrained` only warns of weights that match no layer, and would change nothing.
        found = adapted.load_adapter(str(adapter), "default", torch_device=str(model.device))
        if found.missing_keys or found.unexpected_keys:
            raise ValueError("the adapter's layers are not the model's")
        return adapted.merge_and_unload().eval()
    except (OSError, ValueError, RuntimeError, AttributeError) as error:
        raise ModelError(
            f"The adapter {adapter} does not fit this model; set model to the one it was trained on."
        ) from error


def _compute_in_float32(model: torch.nn.Module) -> None:
    """Leaves the large matrices in the file's half precision, and widens each only while it is used.

    The results are those of a float32 model, in half the memory.
    """
    scratch = torch.empty(_WideningLinear.BLOCK)
    for parent in list(model.modules()):
        for name, layer in parent.named_children():
            if type(layer) is torch.nn.Linear and layer.weight.dtype != torch.float32:
                setattr(parent, name, _WideningLinear(layer, scratch))
        if type(parent) is torch.nn.Embedding:
            parent.register_forward_hook(lambda _module, _inputs, rows: rows.float())
        elif type(parent) is not torch.nn.Linear:
            for parameter in parent.parameters(recurse=False):
                parameter.data = parameter.data.float()


class _WideningLinear(torch.nn.Module):
    BLOCK = 2**22
    """Weights widened at a time. One shared buffer of this size stays in the processor's cache."""

    def __init__(self, layer: torch.nn.Linear, scratch: torch.Tensor) -> None:
        super().__init__()
        self.weight = layer.weight
        self.bias = None if layer.bias is None else layer.bias.detach().float()
        self._scratch = scratch

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        parts = [
            torch.nn.functional.linear(inputs, self._scratch[: rows.numel()].view_as(rows).copy_(rows))
            for rows in torch.split(self.weight, self._scratch.numel() // self.weight.shape[1])
        ]
        outputs = parts[0] if len(parts) == 1 else torch.cat(parts, dim=-1)
        return outputs if self.bias is None else outputs.add_(self.bias)
