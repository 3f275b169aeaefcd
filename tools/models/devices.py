"""Which processor runs a model, and in which precision."""

import gc
import re
from typing import TYPE_CHECKING, Literal

from tools.base.errors import BadInput, ModelError
from tools.base.text import one_line
from tools.models.quiet import silence_libraries

if TYPE_CHECKING:
    import torch

Precision = Literal["auto", "full", "8bit", "4bit"]
"""Of a vision-language model's weights."""

_DEVICE = re.compile(r"auto|cpu|mps|cuda(:(0|[1-9]\d?))?")


def find_device(name: str) -> "torch.device":
    """The named device; for "auto" CUDA, else Apple MPS, else the CPU."""
    if not _DEVICE.fullmatch(name):
        raise BadInput(f'"{one_line(name)}" is not a device; use auto, cpu, mps, cuda or cuda:N.')
    silence_libraries()
    import torch

    counts = {"cuda": torch.cuda.device_count(), "mps": int(torch.backends.mps.is_available()), "cpu": 1}
    device = torch.device(next(kind for kind in counts if counts[kind]) if name == "auto" else name)
    if (device.index or 0) >= counts[device.type]:
        raise ModelError(f"PyTorch finds no {name} device on this machine; set device to auto or cpu.")
    return device


def fast_dtype(device: "torch.device") -> "torch.dtype":
    """Half precision only where the hardware has it: emulated, it is several times slower."""
    import torch

    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.get_device_capability(device) >= (8, 0) else torch.float16
    if device.type == "mps":
        return torch.float16
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def memory_gb(device: "torch.device") -> float:
    """What a GPU can hold; 0 for the CPU."""
    import torch

    if device.type == "cuda":
        return float(torch.cuda.get_device_properties(device).total_memory / 1e9)
    return torch.mps.recommended_max_memory() / 1e9 if device.type == "mps" else 0


def is_out_of_memory(error: BaseException) -> bool:
    """Only CUDA has an exception class for it."""
    return isinstance(error, MemoryError) or bool(re.search(r"out of memory|allocate memory", str(error)))


def release_memory() -> None:
    """Hands back to the GPU what no tensor uses any longer."""
    import torch

    gc.collect()
    torch.cuda.empty_cache()
    if torch.backends.mps.is_available():
        torch.mps.empty_cache()


def exact_dtype(device: "torch.device") -> "torch.dtype":
    """Full precision on every CPU, so that stored vectors mean the same on each."""
    import torch

    return torch.float32 if device.type == "cpu" else fast_dtype(device)
