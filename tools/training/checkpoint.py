"""A run's state in one file, replaced whole, so that a crash leaves the last good one."""

import pickle
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from torch import nn

from tools.base.disk import replacing
from tools.base.errors import BadInput, StoreError
from tools.base.text import joined

FILE = "checkpoint.pt"


def save(
    folder: Path,
    identity: Mapping[str, object],
    module: nn.Module,
    optimizer: torch.optim.Optimizer,
    losses: Sequence[float],
) -> None:
    """Without the frozen weights, which for an adapter are nearly all."""
    frozen = {
        name for name, each in module.named_parameters(remove_duplicate=False) if not each.requires_grad
    }
    state = {
        "identity": dict(identity),
        "weights": {name: each for name, each in module.state_dict().items() if name not in frozen},
        "optimizer": optimizer.state_dict(),
        "losses": list(losses),
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(folder / FILE, is_only_writer=True) as unfinished, unfinished.open("wb") as file:
            torch.save(state, file)
    except OSError as error:
        raise StoreError(f"Cannot write a checkpoint in {folder}: {error.strerror}.") from error


def restore(
    folder: Path, identity: Mapping[str, object], module: nn.Module, optimizer: torch.optim.Optimizer
) -> list[float]:
    """The losses of the steps already taken: none, if the folder has no checkpoint."""
    path = folder / FILE
    if not path.is_file():
        return []
    try:
        state = torch.load(path, map_location="cpu", weights_only=True)
        differing = [name for name, value in identity.items() if state["identity"].get(name) != value]
    except (
        OSError,
        RuntimeError,
        EOFError,
        KeyError,
        IndexError,
        TypeError,
        pickle.UnpicklingError,
    ) as error:
        raise BadInput(f"{path} is not a checkpoint that can be read; delete it to start again.") from error
    if differing:
        raise BadInput(
            f"{path} is from a run that differs in {joined(name.replace('_', ' ') for name in differing)}; "
            "repeat that run's options, or use another folder."
        )
    module.load_state_dict(state["weights"], strict=False)
    optimizer.load_state_dict(state["optimizer"])
    return list(state["losses"])
