"""The trained heads, and how far each is believed beside what is fitted on import."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional

from tools.base.disk import replacing
from tools.base.errors import StoreError
from tools.models.interfaces import Vectors
from tools.recognize.group_net import GroupNet
from tools.recognize.reading import Reading
from tools.recognize.set_decoder import SetDecoder
from tools.recognize.vocabulary import GROUPS


class Heads(nn.Module):
    means: Tensor
    shares: Tensor
    """The set decoder's share in the foods, and the group network's in the groups."""

    def __init__(self, names: Sequence[str], width: int) -> None:
        super().__init__()
        self.names = list(names)
        self.set_decoder = SetDecoder(width, len(names))
        self.group_net = GroupNet(torch.zeros(len(GROUPS), width), torch.eye(len(GROUPS)))
        self.register_buffer("means", torch.zeros(2, width))
        self.register_buffer("shares", torch.zeros(2))

    def features(self, views: Tensor) -> Tensor:
        """The whole photo less the mean of photos, then any regions less the mean of regions."""
        return functional.normalize(views - self.means[torch.arange(views.shape[1]).clamp(max=1)], dim=-1)

    @torch.inference_mode()
    def refined(self, reading: Reading, views: Vectors) -> Reading:
        features = self.features(torch.from_numpy(views)[None])
        of_foods, of_groups = self.shares.tolist()
        foods = self.set_decoder.foods(features)[0].tolist() if of_foods else []
        groups = self.group_net(features)[0].sigmoid().tolist()
        return replace(
            reading,
            foods=mixed(reading.foods, dict(zip(self.names, foods, strict=False)), of_foods),
            groups=mixed(reading.groups, dict(zip(GROUPS, groups, strict=True)), of_groups),
        )

    def save(self, path: Path) -> None:
        with replacing(path) as unfinished:
            save_file(self.state_dict(), unfinished, {"names": json.dumps(self.names)})

    @classmethod
    def load(cls, path: Path) -> "Heads":
        try:
            with safe_open(path, "pt") as file:
                heads = cls(json.loads(file.metadata()["names"]), file.get_tensor("means").shape[1])
                heads.load_state_dict({name: file.get_tensor(name) for name in file.keys()})  # noqa: SIM118 - no dict
        except (SafetensorError, OSError, RuntimeError, KeyError) as error:
            raise StoreError(f"Cannot read {path}; delete it, or run `sous train heads` again.") from error
        return heads.eval()


def mixed(own: Mapping[str, float], other: Mapping[str, float], share: float) -> dict[str, float]:
    return {name: score + share * (other.get(name, score) - score) for name, score in own.items()}
