"""A folder from `sous train images`: a memory net, and the UNet or LoRA that was fitted with it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PIL.Image import Image
from pydantic import BaseModel, ValidationError

from tools.base.errors import ModelError
from tools.base.text import one_line
from tools.illustrate.options import Net
from tools.models.diffusion.clip import ClipEncoder

if TYPE_CHECKING:
    import torch

    from tools.illustrate.nets import MemoryNet

CARD, WEIGHTS, UNET, LORA = "memory.json", "memory.safetensors", "unet", "pytorch_lora_weights.safetensors"


class Card(BaseModel):
    net: Net
    model: str
    encoder: str
    sizes: tuple[int, int, int]
    """As `MemoryNet` takes them."""
    size: int
    """Of the pictures that it was trained on."""
    trained_on: tuple[str, ...] = ()
    """Digests of those recipes, which an evaluation leaves out."""


class Memory:
    """Reading the card loads no model."""

    def __init__(self, name: str, device: str = "auto") -> None:
        self.folder = Path(name).expanduser()
        try:
            self.card = Card.model_validate_json((self.folder / CARD).read_text("utf-8-sig"))
        except (OSError, ValueError, ValidationError) as error:
            raise ModelError(
                f"{one_line(name)} has no readable {CARD}; set image_memory to a folder from `sous train images`."
            ) from error
        self._encoder = ClipEncoder(self.card.encoder, device)

    @property
    def unet(self) -> Path | None:
        return folder if (folder := self.folder / UNET).is_dir() else None

    @property
    def loras(self) -> list[str]:
        return [] if self.unet else [str(self.folder / LORA)]

    @property
    def reads_photos(self) -> bool:
        return self.card.net in ("image", "multi")

    def seen_from(self, step: int, texts: Sequence[str], photos: Mapping[int, str]) -> object:
        """What of a recipe can change this step's shift."""
        earlier = {number: photo for number, photo in photos.items() if number < step}
        others = {number: photo for number, photo in photos.items() if number != step}
        seen = {"text": texts[: step - 1], "image": (step, earlier), "multi": (step, texts, others)}
        return seen.get(self.card.net)

    def shifts(self, texts: Sequence[str], photos: Mapping[int, Image]) -> "torch.Tensor | None":
        """A row for each step; `photos` are by step number. None for a model that was trained with no net."""
        if not (net := self._net):
            return None
        import torch

        words, seen = torch.zeros(2, len(texts), self.card.sizes[0])
        has_photo = torch.zeros(len(texts), dtype=torch.bool)
        if self.card.net != "image":
            words = torch.from_numpy(self._encoder.encode(texts))
        if photos and self.reads_photos:
            places = [step - 1 for step in photos]
            seen[places] = torch.from_numpy(self._encoder.encode_photos(list(photos.values())))
            has_photo[places] = True
        with torch.inference_mode():
            shifts: torch.Tensor = net(
                words[None], seen[None], has_photo[None], torch.zeros_like(has_photo)[None]
            )
        return shifts[0]

    @cached_property
    def _net(self) -> "MemoryNet | None":
        if self.card.net == "none":
            return None
        from safetensors import SafetensorError
        from safetensors.torch import load_file

        from tools.illustrate.nets import MemoryNet

        try:
            net = MemoryNet(self.card.net, *self.card.sizes)
            net.load_state_dict(load_file(self.folder / WEIGHTS))
        except (OSError, RuntimeError, SafetensorError) as error:
            raise ModelError(f"{self.folder / WEIGHTS} is missing or damaged; train it again.") from error
        return net.eval()
