"""Which of a diffusers repository's files are needed. Stable Diffusion 1.5's holds its weights many times over."""

import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import PurePosixPath

from tools.models.hub import first_matching, settings_among

INDEX = "model_index.json"
HALF = "fp16"

_COMPONENT = re.compile(r"[a-z_]+(_\d)?")
_WEIGHTS_BY_PREFERENCE = [
    re.compile(rf"(diffusion_pytorch_|pytorch_)?model{variant}(-\d+-of-\d+)?\.{suffix}")
    for suffix in ("safetensors", "bin")
    for variant in (rf"\.{HALF}", "")
]
_LORAS_BY_PREFERENCE = [re.compile(r"pytorch_lora_weights\.safetensors"), re.compile(r".+\.safetensors")]


def pipeline_files(paths: Iterable[str]) -> list[str]:
    """Each component's settings and one copy of its weights, in half precision if there is one."""
    files = sorted(map(PurePosixPath, paths))
    needed = [INDEX]
    for folder, group in groupby(files, key=lambda file: str(file.parent)):
        if _COMPONENT.fullmatch(folder):
            inside = list(group)
            weights = first_matching(inside, _WEIGHTS_BY_PREFERENCE)
            is_half = any(HALF in file for file in weights)
            # diffusers takes any file with the variant in its name to mean that its weights are there.
            needed += [file for file in settings_among(inside) if is_half or HALF not in file] + weights
    return needed if PurePosixPath(INDEX) in files else []


def decoder_files(paths: Iterable[str]) -> list[str]:
    return [path for path in paths if path in ("config.json", "diffusion_pytorch_model.safetensors")]


def lora_files(paths: Iterable[str]) -> list[str]:
    """None where there are several to choose from."""
    found = first_matching([PurePosixPath(path) for path in paths if "/" not in path], _LORAS_BY_PREFERENCE)
    return found if len(found) == 1 else []
