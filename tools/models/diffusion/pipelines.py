"""Loading a diffusers pipeline and its LoRAs."""

import json
import logging
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tools.base.errors import ModelError
from tools.base.text import one_line
from tools.models.diffusion.files import HALF, INDEX, lora_files
from tools.models.hub import model_folder
from tools.models.loading import pretrained, stop_between_layers
from tools.models.quiet import silence_libraries

if TYPE_CHECKING:
    import torch


def quiet_diffusers() -> Any:
    silence_libraries()
    warnings.filterwarnings("ignore", module=r"diffusers(\.|$)")
    logging.getLogger("bitsandbytes").setLevel(logging.CRITICAL)  # diffusers imports it, if it is installed.
    import diffusers

    logging.getLogger("diffusers").setLevel(logging.CRITICAL)
    diffusers.utils.logging.disable_progress_bar()
    return diffusers


def load_pipeline(folder: Path, device: "torch.device", dtype: "torch.dtype", **components: Any) -> Any:
    """`components` stand in for the folder's own, which are then not read."""
    if not (folder / INDEX).is_file():
        raise ModelError(f"{one_line(str(folder))} has no {INDEX}; name a folder saved by diffusers.")
    diffusers = quiet_diffusers()
    for name, kind in _transformers_in(folder).items():
        components[name] = pretrained(kind, folder / name, device, dtype, variant=_variant(folder, name))
    pipeline = diffusers.AutoPipelineForText2Image.from_pretrained(
        folder, dtype=dtype, variant=_variant(folder, "*"), local_files_only=True, **components
    ).to(device)
    pipeline.set_progress_bar_config(disable=True)
    for part in pipeline.components.values():
        if isinstance(part, diffusers.ModelMixin):
            stop_between_layers(part)
    return pipeline


def _variant(folder: Path, component: str) -> str | None:
    return HALF if any(folder.glob(f"{component}/*model.{HALF}*")) else None


def _transformers_in(folder: Path) -> dict[str, Any]:
    """Left to diffusers, one that lacks weights would be filled with random numbers."""
    import transformers
    from diffusers.pipelines import stable_diffusion

    libraries = {"transformers": transformers, "stable_diffusion": stable_diffusion}
    kinds = {
        name: getattr(libraries[entry[0]], entry[1], None)
        for name, entry in json.loads((folder / INDEX).read_bytes()).items()
        if isinstance(entry, list) and entry and entry[0] in libraries
    }
    return {
        name: kind for name, kind in kinds.items() if kind and issubclass(kind, transformers.PreTrainedModel)
    }


def lora_file(name: str) -> Path:
    """From a file, a folder or a hub name."""
    if name.endswith(".safetensors"):
        if not (file := Path(name).expanduser()).is_file():
            raise ModelError(f"There is no LoRA at {one_line(name)}; check its path.")
        return file
    folder = model_folder(name, lora_files)
    if not (files := lora_files(file.name for file in folder.iterdir())):
        raise ModelError(
            f"{one_line(name)} does not hold exactly one .safetensors file; name the LoRA's file."
        )
    return folder / files[0]


def fuse_lora(pipeline: Any, file: Path) -> None:
    """Added into the weights, so that it costs nothing at each step."""
    try:
        pipeline.load_lora_weights(file.parent, weight_name=file.name, local_files_only=True)
        if not pipeline.get_list_adapters():
            raise ValueError("it changes none of the model's layers")
        pipeline.fuse_lora()
    except Exception as error:  # A wrong file can raise nearly anything.
        raise ModelError(f"The LoRA {file} does not fit this model; use one that was made for it.") from error
    pipeline.unload_lora_weights()
