"""Loads a vision-language model in the form that its device runs best."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForImageTextToText, BitsAndBytesConfig

from tools.base.errors import ModelError
from tools.base.text import joined
from tools.models.cpu_linear import compute_in_float32, compute_in_int8, has_int8
from tools.models.devices import Precision, fast_dtype, memory_gb
from tools.models.loading import pretrained
from tools.models.profiles import ARCHITECTURES, Architecture

# What a GPU must hold beside the weights: the encoders and one candidate's attention cache.
_SPARE_GB = 2
_NEVER_QUANTIZED = [r".*(vision_tower|vision_model|multi_modal_projector|connector)", "lm_head"]


@dataclass(frozen=True)
class Weights:
    model: Any
    before_writing: Callable[[], None] = lambda: None


def architecture_of(folder: Path, name: str) -> Architecture:
    kind = AutoConfig.from_pretrained(folder, trust_remote_code=False).model_type
    if kind not in ARCHITECTURES:
        known = joined((architecture.label for architecture in ARCHITECTURES.values()), "or")
        raise ModelError(f"{name} is a {kind} model; choose a {known} model, or set server_url.")
    return ARCHITECTURES[kind]


def load_weights(folder: Path, device: torch.device, adapter: Path | None, precision: Precision) -> Weights:
    dtype = fast_dtype(device)
    if precision == "auto":
        precision = precision_for(device, _weights_gb(folder))
    if precision != "full" and device.type == "cuda":
        return Weights(load_with_bitsandbytes(folder, device, adapter, precision))
    if precision != "full" and not (precision == "8bit" and device.type == "cpu" and has_int8()):
        raise ModelError(f"This {device.type} device cannot run {precision} weights; set precision to auto.")
    if precision == "8bit":
        dtype = torch.float32
    keeps_files_type = dtype == torch.float32 and not adapter
    model = pretrained(AutoModelForImageTextToText, folder, device, "auto" if keeps_files_type else dtype)
    if adapter:
        model = _adapted(model, adapter).merge_and_unload()
    if keeps_files_type:
        compute_in_float32(model)
    if precision == "full":
        return Weights(model)
    compute_in_int8(model.get_encoder(modality="image"))
    return Weights(model, before_writing=cache(partial(_all_in_int8, model)))


def _all_in_int8(model: Any) -> None:
    """This takes seconds, which writing repays and a yes or a no does not."""
    compute_in_int8(model, model.get_output_embeddings())
    with torch.inference_mode(False):
        for parameter in model.parameters():
            parameter.data = parameter.data.clone()  # Or the whole file would stay mapped in memory.


def precision_for(device: torch.device, weights_gb: float) -> Precision:
    """A GPU's model is quantized only if it could not run otherwise."""
    if device.type == "cuda":
        return "full" if weights_gb + _SPARE_GB <= memory_gb(device) else "4bit"
    return "8bit" if fast_dtype(device) == torch.float32 and has_int8() else "full"


def _weights_gb(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.glob("*.safetensors")) / 1e9


def load_with_bitsandbytes(
    folder: Path, device: torch.device, adapter: Path | None, precision: Precision
) -> Any:
    if not find_spec("bitsandbytes"):
        raise ModelError(f"Loading this model in {precision} needs `pip install bitsandbytes`.")
    dtype = fast_dtype(device)
    config = BitsAndBytesConfig(  # type: ignore[no-untyped-call]
        load_in_8bit=precision == "8bit",
        load_in_4bit=precision == "4bit",
        bnb_4bit_quant_type="nf4",
        bnb_4bit_compute_dtype=dtype,
        llm_int8_skip_modules=_NEVER_QUANTIZED,
    )
    model = pretrained(AutoModelForImageTextToText, folder, device, dtype, quantization_config=config)
    # Merged, an adapter's small changes would be rounded away.
    return _adapted(model, adapter).get_base_model() if adapter else model


def _adapted(model: Any, adapter: Path) -> Any:
    from peft import PeftConfig, PeftModel

    if not (adapter / "adapter_config.json").is_file():
        raise ModelError(f"{adapter} is not a PEFT adapter: it has no adapter_config.json.")
    try:
        adapted = PeftModel(model, PeftConfig.from_pretrained(str(adapter)))
        # `PeftModel.from_pretrained` only warns of weights that match no layer, and would change nothing.
        found = adapted.load_adapter(str(adapter), "default", torch_device=str(model.device))
        if found.missing_keys or found.unexpected_keys:
            raise ValueError("the adapter's layers are not the model's")
        return adapted.eval()
    except (OSError, ValueError, RuntimeError, AttributeError) as error:
        raise ModelError(
            f"The adapter {adapter} does not fit this model; set model to the one it was trained on."
        ) from error
