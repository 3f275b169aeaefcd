"""What a frame shows, by the captions that fit it best."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from PIL.Image import Image

from tools.base.data import load_toml
from tools.models.interfaces import PhotoEncoder, Vectors
from tools.recognize.captions import SCENES, Embed
from tools.recognize.odds import softmax
from tools.video.reel import Frame, Reel

_DATA = load_toml(__file__, "sights.toml")
_ACTIONS = {f"a photo of {caption}": row for caption, row in _DATA["actions"].items()}
_NO_COOKING = [f"a photo of {each}" for each in _DATA["no_cooking"]]
# SigLIP's own scale, from cosines to logits.
_SHARPNESS = 108
_PLAINLY_COOKING = 0.01
_SURE_OF_AN_ACTION, _SURE_OF_A_FOOD = 0.35, 0.4
_CANDIDATES = 3


def _food_caption(name: str) -> str:
    return f"a photo of cooking with {name}"


def video_captions() -> list[str]:
    foods = dict.fromkeys(name for names in _DATA["foods"].values() for name in names)
    return [*_ACTIONS, *_NO_COOKING, *map(_food_caption, foods)]


@dataclass(frozen=True)
class Sight:
    step: str
    food: str
    """Empty where none could be made out."""
    action: str
    chance: float

    @property
    def takes_more(self) -> bool:
        """Whether it is of a pan or a bowl that things go into."""
        return bool(re.search(r"\b(?:pan|pot|bowl|blender|sprinkling)\b", self.action))


@dataclass(frozen=True)
class Eyes:
    reel: Reel
    encoder: PhotoEncoder
    embed: Embed
    objects_in: Callable[[Image], set[str]]

    def look(self, start: float, end: float, most: int = _CANDIDATES) -> list[tuple[Frame, Vectors]]:
        """A few sharp frames of the span, those that show the most cooking first."""
        frames = self.reel.sharp(start, end, most)
        vectors = self.encoder.encode_photos([self.reel.picture(each) for each in frames])
        return sorted(zip(frames, vectors, strict=True), key=lambda pair: -self._cooking(pair[1]))

    def best_frame(self, seen: Iterable[tuple[Frame, Vectors]]) -> tuple[Frame, Vectors] | None:
        """As in the paper, one that shows only a person is dropped.

        The detector knows no dough or onion, so hands at work would be dropped too. SigLIP saves those.
        """
        for frame, vector in seen:
            if self._cooking(vector) > 0 or self.objects_in(self.reel.picture(frame)) - {"tie"} != {"person"}:
                return frame, vector
        return None

    def _cooking(self, vector: Vectors) -> float:
        """Above zero where a cooking action fits better than anything else."""
        others = self.embed([*_NO_COOKING, *SCENES["other"]])
        return float((self.embed(_ACTIONS) @ vector).max() - (others @ vector).max())

    def sight(self, vectors: Sequence[Vectors]) -> Sight | None:
        """The step that the frames of one shot show, if any."""
        if not (cooking := [each for each in vectors if self._cooking(each) > _PLAINLY_COOKING]):
            return None
        vector = np.mean(cooking, axis=0)
        action, chance = self._likeliest(vector, list(_ACTIONS), str)
        if chance < _SURE_OF_AN_ACTION:
            return None
        row = _ACTIONS[action]
        names = list(dict.fromkeys(name for group in row.get("foods", ()) for name in _DATA["foods"][group]))
        food = row.get("has") or self.food_among(names, vector)
        step = row["step"].format(food or row.get("or", "ingredients"))
        return Sight(f"{step}.", food, action, chance)

    def food_among(self, names: Sequence[str], vector: Vectors) -> str:
        name, chance = self._likeliest(vector, names, _food_caption) if len(names) > 1 else ("", 0)
        return name if chance >= _SURE_OF_A_FOOD else ""

    def _likeliest(
        self, vector: Vectors, names: Sequence[str], caption: Callable[[str], str]
    ) -> tuple[str, float]:
        chances = softmax(_SHARPNESS * (self.embed(map(caption, names)) @ vector))
        return names[int(chances.argmax())], float(chances.max())
