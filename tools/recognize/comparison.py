"""Measuring each way to recognise foods and groups on recipes held out, to choose among them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch

from tools.cookbook.cookbook import Example
from tools.cookbook.search import Hit
from tools.models.interfaces import Vectors
from tools.recognize.captions import Embed
from tools.recognize.fitted import TUNING, Fitted, table_of
from tools.recognize.group_net import GroupNet, Matrix
from tools.recognize.heads import Heads, mixed
from tools.recognize.precision import mean_average_precision
from tools.recognize.reading import neighbours_vote, read
from tools.recognize.vocabulary import GROUPS, foods_of, groups_of

_NEIGHBOURS = 50
_SHARES = (0.0, 0.15, 0.3, 0.5, 1.0)
Scores = Sequence[Mapping[str, float]]


@dataclass(frozen=True)
class HeadsReport:
    taught: int
    held_out: int
    foods_f1: dict[str, float]
    groups_map: dict[str, float]
    set_decoder_share: float
    matrix: Matrix
    group_net_share: float

    def __str__(self) -> str:
        def table(title: str, rows: Mapping[str, float]) -> list[str]:
            return [title, *(f"  {value:5.1f}  {name}" for name, value in rows.items())]

        return "\n".join(
            (
                f"Trained on {self.taught:,} photos, and measured on {self.held_out:,} others.",
                *table("Foods, F1", self.foods_f1),
                *table("Food groups, mAP", self.groups_map),
                f"From now on the set decoder has {self.set_decoder_share:.0%} of the say in foods, and the "
                f"graph network (matrix: {self.matrix}) {self.group_net_share:.0%} in groups.",
            )
        )


class HeldOut:
    def __init__(
        self, fitted: Fitted, taught: Sequence[Example], held: Sequence[Example], views: Vectors, embed: Embed
    ) -> None:
        """`views` are those of the `held` recipes' photos."""
        self._taught, self._views = len(taught), views
        self._hits = [
            [Hit(taught[n].recipe, fits[n], fits[n]) for n in np.argsort(-fits)[:_NEIGHBOURS]]
            for fits in views[:, 0] @ np.array([each.caption for each in taught]).T
        ]
        self._readings = [read(fitted, *each, embed) for each in zip(views, self._hits, strict=True)]
        self._foods = [{food.name for food in foods_of(each.recipe)} for each in held]
        self._groups = table_of([groups_of(each.recipe) for each in held], GROUPS)

    def _f1(self, scores: Scores) -> float:
        named = [{name for name in each if each[name] >= TUNING["least_likely"]} for each in scores]
        pairs = list(zip(named, self._foods, strict=True))
        return 200 * sum(len(a & b) for a, b in pairs) / max(sum(len(a) + len(b) for a, b in pairs), 1)

    def _map(self, scores: Scores) -> float:
        return mean_average_precision(np.array([[each[g] for g in GROUPS] for each in scores]), self._groups)

    @torch.inference_mode()
    def choose(self, heads: Heads, nets: Mapping[Matrix, GroupNet]) -> HeadsReport:
        """Gives `heads` the best of the networks, and the shares that measure best."""
        features = heads.features(torch.from_numpy(self._views))
        decoded = _named(heads.names, heads.set_decoder.foods(features))
        grouped = {matrix: _named(GROUPS, net(features).sigmoid()) for matrix, net in nets.items()}
        matrix = max(grouped, key=lambda matrix: self._map(grouped[matrix]))
        foods, groups = [each.foods for each in self._readings], [each.groups for each in self._readings]
        f1s = {share: self._f1(_mixed(foods, decoded, share)) for share in _SHARES}
        maps = {share: self._map(_mixed(groups, grouped[matrix], share)) for share in _SHARES}
        of_foods, of_groups = max(f1s, key=f1s.__getitem__), max(maps, key=maps.__getitem__)
        heads.group_net, heads.shares = nets[matrix], torch.tensor([of_foods, of_groups])
        return HeadsReport(
            self._taught,
            len(self._views),
            {
                "the neighbours' vote": self._f1(list(map(neighbours_vote, self._hits))),
                "the set decoder": self._f1(decoded),
                "as fitted on import": f1s[0],
                "the best mix": f1s[of_foods],
            },
            {f"graph network, matrix: {name}": self._map(scores) for name, scores in grouped.items()}
            | {"as fitted on import": maps[0], "the best mix": maps[of_groups]},
            of_foods,
            matrix,
            of_groups,
        )


def _named(names: Sequence[str], scores: torch.Tensor) -> Scores:
    return [dict(zip(names, row, strict=True)) for row in scores.tolist()]


def _mixed(own: Scores, other: Scores, share: float) -> Scores:
    return [mixed(*pair, share) for pair in zip(own, other, strict=True)]
