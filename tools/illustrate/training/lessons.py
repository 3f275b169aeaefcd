"""Batches of frames, each with its step's prompt and the rest of its recipe."""

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random
from typing import Any

import torch
from PIL import ImageOps
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from tools.illustrate.options import Net
from tools.illustrate.procedures import Frame, Procedure
from tools.models.diffusion.clip import ClipEncoder
from tools.models.photos import open_photo

Example = tuple[Procedure, int]
"""A recipe, and the number of a step that has a frame."""

_UNPROMPTED = 0.1
"""Guidance needs a model that also draws with no prompt and no memory."""
_PROMPTS_KEPT = 1024
_CENTRED_ON = 64


def examples_of(procedures: Sequence[Procedure]) -> list[Example]:
    return [(procedure, step) for procedure in procedures for step in procedure.keyframes]


class Lessons:
    """The frozen models see each frame and text once, when it first comes up."""

    def __init__(self, pipeline: Any, encoder: ClipEncoder, net: Net, size: int) -> None:
        self._pipeline, self._net, self._size = pipeline, net, size
        self._latent = cache(self._encode_latent)
        self._prompt = lru_cache(_PROMPTS_KEPT)(self._encode_prompt)
        self._text = cache(lambda text: torch.from_numpy(encoder.encode([text])[0]))
        self._photo = cache(lambda frame: torch.from_numpy(encoder.encode_photos([open_photo(frame)])[0]))
        self._blank = torch.zeros_like(self._text(""))
        self.encoding = len(self._blank)

    def centres(self, examples: Sequence[Example]) -> dict[str, Tensor]:
        """For a memory net's state."""
        some = Random(0).sample(examples, min(len(examples), _CENTRED_ON))
        found = {}
        if self._net != "image":
            found["texts.centre"] = [self._text(procedure.texts[step - 1]) for procedure, step in some]
        if self._net != "text":
            found["photos.centre"] = [self._photo(procedure.keyframes[step]) for procedure, step in some]
        return {name: torch.stack(vectors).mean(0) for name, vectors in found.items()}

    def batch(self, examples: Sequence[Example], random: Random) -> dict[str, Tensor]:
        prompts = ["" if random.random() < _UNPROMPTED else each.texts[step - 1] for each, step in examples]
        batch = {
            "latents": torch.stack([self._latent(each.keyframes[step]) for each, step in examples]),
            "prompts": torch.stack(list(map(self._prompt, prompts))),
        }
        if self._net == "none":
            return batch
        texts, photos, has_photo = zip(*(self._context(*each, random) for each in examples), strict=True)
        lengths = torch.tensor([len(each) for each in texts])
        return batch | {
            "texts": pad_sequence(list(texts), batch_first=True),
            "photos": pad_sequence(list(photos), batch_first=True),
            "has_photo": pad_sequence(list(has_photo), batch_first=True),
            "is_padding": torch.arange(int(lengths.max())) >= lengths[:, None],
            "is_prompted": torch.tensor(list(map(bool, prompts))),
            "place": torch.tensor([step - 1 for _, step in examples]),
        }

    def _context(self, procedure: Procedure, step: int, random: Random) -> tuple[Tensor, Tensor, Tensor]:
        """Never the frame that is being learned. The multi-modal net gets a different share of the rest each time."""
        share = {"text": 0, "image": 1, "multi": random.random()}[self._net]
        frames = procedure.keyframes
        shown = [each != step and each in frames and random.random() < share for each in procedure.numbers]
        photos = [self._photo(frames[each]) if shown[each - 1] else self._blank for each in procedure.numbers]
        texts = [self._blank if self._net == "image" else self._text(text) for text in procedure.texts]
        return torch.stack(texts), torch.stack(photos), torch.tensor(shown)

    @torch.no_grad()
    def _encode_latent(self, frame: Frame) -> Tensor:
        vae, square = self._pipeline.vae, ImageOps.fit(open_photo(frame), (self._size, self._size))
        encoded = vae.encode(self._pipeline.image_processor.preprocess(square).to(vae.device))
        latent = encoded.latent_dist.mode() if hasattr(encoded, "latent_dist") else encoded.latents
        scaled: Tensor = latent[0].cpu() * vae.config.scaling_factor
        return scaled

    @torch.no_grad()
    def _encode_prompt(self, text: str) -> Tensor:
        encoded: Tensor = self._pipeline.encode_prompt(text, self._pipeline.text_encoder.device, 1, False)[0]
        return encoded[0].cpu()
