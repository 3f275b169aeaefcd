"""Draws recipes that have real frames, and measures the drawings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np
from PIL import ImageOps
from PIL.Image import Image

from tools.base.errors import BadInput
from tools.base.job import Progress, report
from tools.illustrate.illustrator import Commission, Illustrator, illustrator_for
from tools.illustrate.measures import Inception, frechet_distance, procedure_consistency
from tools.illustrate.options import Drawing
from tools.illustrate.procedures import Procedure, with_keyframes
from tools.illustrate.shelf import Shelf
from tools.models.diffusion.clip import ClipEncoder
from tools.models.photos import open_photo

_SHARE_SHOWN = 0.3
"""Of a recipe's frames, to the multi-modal net: the paper's p."""


@dataclass(frozen=True)
class Scores:
    model: str
    net: str
    recipes: int
    pictures: int
    avg_pcon: float
    avg_pcon_of_frames: float
    encoder: str
    fid: float
    fid_features: str
    trained_on: int
    """Recipes left out because the model was trained on them."""
    problems: tuple[str, ...] = ()

    def __str__(self) -> str:
        net = "no memory net" if self.net == "none" else f"the {self.net} memory net"
        lines = (
            f"{self.pictures:,} pictures of {self.recipes:,} recipes, by {self.model} with {net}",
            f"Avg-PCon  {self.avg_pcon:.3f}  (real frames: {self.avg_pcon_of_frames:.3f}; scored by {self.encoder})",
            f"FID       {self.fid:.3f}  (on the features of {self.fid_features})",
            "Published FIDs use Inception-v3's features; for those, install torch-fidelity."
            * (self.fid_features == self.encoder),
            f"Left out {self.trained_on:,} recipes that the model was trained on." * bool(self.trained_on),
        )
        return "\n".join(filter(None, lines))


def score(
    procedures: Sequence[Procedure], drawing: Drawing, encoder_name: str, limit: int | None, folder: Path
) -> Scores:
    """Only steps with a frame are drawn. The drawings are kept in `folder`, so a stopped run resumes."""
    illustrator, encoder = illustrator_for(drawing), ClipEncoder(encoder_name, drawing.device)
    card = illustrator.memory.card if illustrator.memory else None
    known = set(card.trained_on if card else ())
    usable = [each for each in procedures if each.keyframes and len(each.steps) > 1]
    unseen = [each for each in usable if each.name not in known]
    chosen = with_keyframes(unseen[:limit], encoder)
    inception = Inception() if Inception.is_installed() else None
    consistency: dict[str, list[float]] = {"real": [], "drawn": []}
    features: dict[str, list[np.ndarray]] = {"real": [], "drawn": []}
    for done, procedure in enumerate(chosen):
        report(Progress(f"Recipe {done + 1:,} of {len(chosen):,}", done, len(chosen)))
        texts = encoder.encode([step.text for step in procedure.steps])
        frames = {step: open_photo(frame) for step, frame in procedure.keyframes.items()}
        if not (drawn := _draw(illustrator, procedure, frames, Shelf(folder, most=10**6))):
            continue
        real = [ImageOps.fit(frames[step], picture.size) for step, picture in drawn.items()]
        for kind, pictures in (("real", real), ("drawn", list(drawn.values()))):
            vectors = encoder.encode_photos(pictures)
            consistency[kind].append(procedure_consistency(texts, vectors, [step - 1 for step in drawn]))
            features[kind].extend(inception.encode_photos(pictures) if inception else vectors)
    if len(features["real"]) < 2:
        but = " that the model was not trained on" * (len(unseen) < len(usable))
        raise BadInput(f"Scoring needs at least two frames, in recipes of two steps or more{but}.")
    return Scores(
        illustrator.model,
        card.net if card else "none",
        len(consistency["real"]),
        len(features["real"]),
        fmean(consistency["drawn"]),
        fmean(consistency["real"]),
        encoder.name,
        frechet_distance(np.stack(features["real"]), np.stack(features["drawn"])),
        "Inception-v3" if inception else encoder.name,
        len(usable) - len(unseen),
    )


def _draw(
    illustrator: Illustrator, procedure: Procedure, frames: Mapping[int, Image], shelf: Shelf
) -> dict[int, Image]:
    """In the paper's scenario for the net. No picture is drawn from its own frame."""
    net = illustrator.memory.card.net if illustrator.memory else "none"
    steps, photos, seed = list(frames), frames if net == "image" else {}, int(procedure.name[:8], 16)
    if net == "multi":
        photos = {step: frames[step] for step in Random(seed).sample(steps, round(_SHARE_SHOWN * len(steps)))}
        steps = [step for step in steps if step not in photos]
    return illustrator.draw(Commission(procedure.texts, steps, photos, seed), shelf).images
