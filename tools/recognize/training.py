"""Training the heads on a cookbook, and keeping each only as far as it helps on recipes held out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, get_args

import numpy as np
import torch
from torch import Tensor

from tools.base.errors import BadInput
from tools.base.job import Progress, report
from tools.cookbook.cookbook import Example
from tools.cookbook.vectors import VectorCache, digest
from tools.models.interfaces import PhotoEncoder, Vectors
from tools.models.photos import open_photo
from tools.recognize.captions import GROUP_CAPTIONS
from tools.recognize.comparison import HeadsReport, HeldOut
from tools.recognize.fitted import FEWEST_PHOTOS, TUNING, fit
from tools.recognize.group_net import GroupNet, Matrix, adjacency, asymmetric_loss
from tools.recognize.heads import Heads
from tools.recognize.recogniser import Recogniser
from tools.recognize.regression import centred
from tools.recognize.set_decoder import set_loss
from tools.training.loop import Checkpoints, Schedule, Task, train

_HELD_OUT_EVERY = 5
_FEWEST_USES = 3
_BATCH = 64
_ENCODED_AT_ONCE = 32


def train_heads(
    recogniser: Recogniser,
    encoder: PhotoEncoder,
    *,
    photos: int | None = None,
    epochs: int = 30,
    checkpoints: Path | None = None,
    seed: int = 0,
) -> HeadsReport:
    """On the cookbook's first `photos` photos. The heads are in use from then on, and a stopped run resumes."""
    examples = recogniser.cookbook.examples(TUNING["most_recipes"]) if len(recogniser.cookbook) else []
    examples = [each for each in examples if each.jpeg][:photos]
    held, taught = (
        examples[::_HELD_OUT_EVERY],
        [each for n, each in enumerate(examples) if n % _HELD_OUT_EVERY],
    )
    if len(taught) < FEWEST_PHOTOS:
        fewest = -(-FEWEST_PHOTOS * _HELD_OUT_EVERY // (_HELD_OUT_EVERY - 1))
        raise BadInput(f"The heads need {fewest} recipes with photos, and have {len(examples)}; import more.")
    views = _views(recogniser, encoder, [*held, *taught])
    held_views, taught_views = views[: len(held)], torch.from_numpy(views[len(held) :])
    fitted = fit(taught)
    common = fitted.foods.sum(axis=0) >= _FEWEST_USES
    torch.manual_seed(seed)
    heads = Heads(fitted.names[common].tolist(), views.shape[-1])
    heads.means = torch.stack([taught_views[:, 0].mean(dim=0), taught_views[:, 1:].mean(dim=(0, 1))])
    steps = max(1, epochs * len(taught) // _BATCH)
    lessons = _Lessons(heads.features(taught_views), steps, seed, checkpoints, digest(views.tobytes()))

    foods, groups = (torch.from_numpy(each).float() for each in (fitted.foods[:, common], fitted.groups))
    heads.set_decoder.next_food.bias.data[:-1] = foods.mean(dim=0).log()
    lessons.teach("set decoder", heads.set_decoder, set_loss, foods, 2e-3)
    captions = recogniser.embed(GROUP_CAPTIONS.values())
    prompts = torch.from_numpy(centred(captions, captions.mean(axis=0)))
    nets = {matrix: GroupNet(prompts, adjacency(matrix, groups)) for matrix in get_args(Matrix)}
    for matrix, net in nets.items():
        lessons.teach(f"groups with the {matrix} matrix", net, asymmetric_loss, groups, 4e-3)

    result = HeldOut(fitted, taught, held, held_views, recogniser.embed).choose(heads, nets)
    heads.save(recogniser.heads_path)
    return result


def _views(recogniser: Recogniser, encoder: PhotoEncoder, examples: Sequence[Example]) -> Vectors:
    """Kept in the home, so that a photo's regions are encoded once."""
    cache, found = VectorCache(recogniser.cookbook.stores[0].database), []
    for start in range(0, len(examples), _ENCODED_AT_ONCE):
        report(Progress("Encoding the photos' regions", start, len(examples)))
        jpegs = [each.jpeg() for each in examples[start : start + _ENCODED_AT_ONCE] if each.jpeg]
        found.append(
            cache.get(f"{encoder.name} regions", list(map(digest, jpegs)), _encoding(encoder, jpegs))
        )
    return np.concatenate(found).reshape(len(examples), -1, len(examples[0].caption))


def _encoding(encoder: PhotoEncoder, jpegs: Sequence[bytes]) -> Callable[[Sequence[str]], Vectors]:
    by_key: Mapping[str, bytes] = {digest(jpeg): jpeg for jpeg in jpegs}
    return lambda keys: encoder.encode_regions([open_photo(by_key[key]) for key in keys]).reshape(
        len(keys), -1
    )


@dataclass(frozen=True)
class _Lessons:
    features: Tensor
    steps: int
    seed: int
    checkpoints: Path | None
    fingerprint: str

    def teach(
        self,
        name: str,
        head: torch.nn.Module,
        loss: Callable[[Tensor, Tensor], Tensor],
        truth: Tensor,
        rate: float,
    ) -> None:
        def collate(numbers: Sequence[int], random: Random) -> tuple[Tensor, Tensor]:
            # Hiding regions is the paper's Cutout, done after the frozen encoder.
            regions = range(1, self.features.shape[1])
            shown = [0, *random.sample(regions, random.randint(0, len(regions)))]
            return self.features[list(numbers)][:, shown], truth[list(numbers)]

        def loss_of(module: Any, batch: tuple[Tensor, Tensor]) -> Tensor:
            return loss(module(batch[0]), batch[1])

        # Another cookbook or length gets a folder of its own, so it starts afresh rather than being refused.
        run = digest(repr((name, self.fingerprint, self.steps, self.seed, truth.numpy().tobytes())))
        train(
            head,
            Task(len(truth), collate, loss_of, f"Training the {name}"),
            Schedule(self.steps, _BATCH, rate, weight_decay=0.05, seed=self.seed),
            Checkpoints(self.checkpoints / run) if self.checkpoints else None,
        )
        head.cpu()
