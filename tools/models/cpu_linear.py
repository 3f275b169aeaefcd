"""Linear layers for a CPU without bfloat16."""

import math
import warnings
from functools import cache
from typing import Any

import torch

from tools.models.waiting import each_result

# Without VNNI, pairs of products are added in 16 bits. Above this, their overflows cost more than finer levels gain.
_HIGHEST_WEIGHT = 96
_ROWS_AT_A_TIME = 256


def compute_in_float32(model: torch.nn.Module) -> None:
    """Leaves the large matrices in the file's half precision, and widens each only while it is used.

    The results are those of a float32 model, in half the memory.
    """
    scratch = torch.empty(_WideningLinear.BLOCK)
    for parent, name, layer in _linear_layers(model):
        if layer.weight.dtype != torch.float32:
            setattr(parent, name, _WideningLinear(layer, scratch))
    for module in model.modules():
        if type(module) is torch.nn.Embedding:
            module.register_forward_hook(lambda _module, _inputs, rows: rows.float())
        elif type(module) is not _WideningLinear:
            for parameter in module.parameters(recurse=False):
                parameter.data = parameter.data.float()


def compute_in_int8(part: torch.nn.Module, head: torch.nn.Module | None = None) -> None:
    """Converts the layers that are not converted yet, so it can be stopped and called again."""
    shared = _Levels()

    def convert(place: tuple[torch.nn.Module, str, Any]) -> None:
        parent, name, layer = place
        converted = _Int8Linear(layer, shared)
        if head and layer is head:
            converted.weight = layer.weight  # A yes or a no is read from its exact rows.
        setattr(parent, name, converted)

    each_result(convert, _linear_layers(part), at_once=torch.get_num_threads())


def _linear_layers(model: torch.nn.Module) -> list[tuple[torch.nn.Module, str, Any]]:
    return [
        (parent, name, layer)
        for parent in model.modules()
        for name, layer in parent.named_children()
        if type(layer) in (torch.nn.Linear, _WideningLinear)
    ]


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


class _Levels:
    """Inputs as levels from -127 to 127, and each token's step between levels.

    The layers of one model share this, as several in turn read the same input.
    """

    def __init__(self) -> None:
        self._last: tuple[torch.Tensor, torch.Tensor, torch.Tensor] | None = None

    def of(self, inputs: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        if self._last is None or self._last[0] is not inputs:
            self._last = inputs, *_levels(inputs, 127)
        return self._last[1:]


class _Int8Linear(torch.nn.Module):
    """Multiplies in 8 bits with FBGEMM.

    Rounded as they come, a few huge inputs would leave no levels for the rest. So inputs and weights are
    turned by the same rotation, which spreads those out and leaves the product as it was, and each token has
    a scale of its own, which also keeps it independent of the rest of the batch.
    """

    def __init__(self, layer: torch.nn.Linear, shared: _Levels) -> None:
        super().__init__()
        whole = torch.empty(layer.weight.shape, dtype=torch.int8)
        steps = torch.empty(len(whole), 1, dtype=torch.float64)
        for start in range(0, len(whole), _ROWS_AT_A_TIME):
            rows = slice(start, start + _ROWS_AT_A_TIME)
            levels, steps[rows] = _levels(layer.weight.detach()[rows].float(), _HIGHEST_WEIGHT)
            whole[rows] = levels.round_()
        zeros = torch.zeros(len(whole), dtype=torch.long)
        weight = torch._make_per_channel_quantized_tensor(whole, steps[:, 0], zeros, 0)
        self._packed = torch.ops.quantized.linear_prepack(weight, None)
        self._bias = None if layer.bias is None else layer.bias.detach().float()
        self._shared = shared

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        levels, steps = self._shared.of(inputs)
        outputs: torch.Tensor = torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32(
            levels, 1.0, 128, self._packed
        )
        return (
            outputs.mul_(steps)
            if self._bias is None
            else torch.addcmul(self._bias, outputs, steps, out=outputs)
        )


@cache
def has_int8() -> bool:
    """Whether this processor and this torch have the kernels, which torch has deprecated."""
    warnings.filterwarnings("ignore", r"torch\.quantize_per_tensor.*deprecated")
    if torch.backends.quantized.engine not in ("x86", "fbgemm"):
        return False
    try:
        _Int8Linear(torch.nn.Linear(8, 8), _Levels())(torch.ones(1, 8))
    except (AttributeError, RuntimeError):
        return False
    return True


def _levels(rows: torch.Tensor, highest: int) -> tuple[torch.Tensor, torch.Tensor]:
    rotation = _hadamard(math.gcd(rows.shape[-1], 64))
    turned = (rows.reshape(-1, len(rotation)) @ rotation).view(rows.shape)
    steps = turned.abs().amax(dim=-1, keepdim=True).clamp_min_(1e-20).div_(highest)
    return turned.div_(steps), steps


@cache
def _hadamard(size: int) -> torch.Tensor:
    if size == 1:
        return torch.ones(1, 1)
    return torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]) / math.sqrt(2), _hadamard(size // 2))
