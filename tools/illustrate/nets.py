"""CookingDiffusion's memory nets (Wang et al.): what the other steps add to a step's time embedding."""

from typing import Literal

import torch
from diffusers.models.embeddings import get_timestep_embedding
from torch import Tensor, nn

Kind = Literal["text", "image", "multi"]
_HEADS = 4


def _mlp(inputs: int, width: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, width), nn.GELU(), nn.Linear(width, width))


class _Tokens(nn.Module):
    """CLIP's vectors lie close together, so they are centred on the training data's before the MLP."""

    centre: Tensor

    def __init__(self, encoding: int, width: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(encoding))
        self.layers = nn.Sequential(nn.LayerNorm(encoding), _mlp(encoding, width))

    def forward(self, encodings: Tensor) -> Tensor:
        tokens: Tensor = self.layers(encodings - self.centre)
        return tokens


class MemoryNet(nn.Module):
    def __init__(self, kind: Kind, encoding: int, width: int, time: int) -> None:
        """The sizes are those of a CLIP vector, of a token, and of the UNet's time embedding."""
        super().__init__()
        self.kind = kind
        if kind != "image":
            self.texts = _Tokens(encoding, width)
        if kind != "text":
            self.photos = _Tokens(encoding, width)
        if kind == "multi":
            self.mix = _mlp(2 * width, width)
        self.nothing = nn.Parameter(torch.zeros(width))
        self.attention = nn.TransformerEncoderLayer(
            width, _HEADS, 2 * width, 0, batch_first=True, norm_first=True
        )
        self.norm = nn.LayerNorm(width)
        self.projection = nn.Linear(width, time)
        nn.init.zeros_(self.projection.weight)
        nn.init.zeros_(self.projection.bias)

    def forward(self, texts: Tensor, photos: Tensor, has_photo: Tensor, is_padding: Tensor) -> Tensor:
        """Encodings are (recipes, steps, encoding) and flags (recipes, steps). Gives (recipes, steps, time)."""
        tokens = self._tokens(texts, photos, has_photo[..., None])
        recipes, steps, width = tokens.shape
        places = get_timestep_embedding(torch.arange(steps, device=tokens.device), width)
        if self.kind == "multi":
            seen = self.attention(tokens + places, src_key_padding_mask=is_padding)
        else:
            # Moved along by one, so that a step sees those before it and not itself.
            earlier = torch.cat([self.nothing.expand(recipes, 1, width), tokens[:, :-1]], dim=1)
            later = torch.ones(steps, steps, dtype=torch.bool, device=tokens.device).triu(1)
            seen = self.attention(earlier + places, src_mask=later)
        shifts: Tensor = self.projection(self.norm(seen))
        return shifts

    def _tokens(self, texts: Tensor, photos: Tensor, has_photo: Tensor) -> Tensor:
        if self.kind == "image":
            return torch.where(has_photo, self.photos(photos), self.nothing)
        words: Tensor = self.texts(texts)
        if self.kind == "text":
            return words
        return torch.where(
            has_photo, words + self.mix(torch.cat([words, self.photos(photos)], dim=-1)), words
        )
