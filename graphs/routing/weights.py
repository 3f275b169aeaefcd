"""The fitted classifiers, and their file."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, Self
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from graphs.routing.examples import examples_digest
from graphs.routing.features import Features, Floats, cut_features, message_features
from graphs.routing.message import Cut, Message
from tools.base.data import data_path
from tools.base.disk import replacing

SHIPPED = data_path(__file__, "weights.npz")
# Raise this with any change to the features or the fitting, so that stored weights count as stale.
_VERSION = 3
_HOPELESS_CUT = -4


def weights_key(encoder_name: str) -> str:
    return hashlib.sha256(f"{_VERSION} {encoder_name} {examples_digest()}".encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Linear:
    """A linear classifier over named features and a vector."""

    names: NDArray[np.str_]
    named: Floats
    dense: Floats
    bias: Floats

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names.tolist())}

    def scores(self, features: Features, vector: Floats | Sequence[float] = ()) -> Floats:
        known = [name for name in features if name in self._rows]
        values = np.array([features[name] for name in known])
        rows = self.named[[self._rows[name] for name in known]]
        scores: Floats = values @ rows + np.asarray(vector, float) @ self.dense + self.bias
        return scores


@dataclass(frozen=True)
class Stored:
    """Each field of a subclass is a `Linear`."""

    def save(self, path: Path, key: str) -> None:
        arrays: dict[str, Any] = {
            f"{model.name}.{part.name}": getattr(getattr(self, model.name), part.name)
            for model in fields(self)
            for part in fields(Linear)
        }
        path.parent.mkdir(parents=True, exist_ok=True)
        # Another process may be reading, so the file appears whole or not at all.
        with replacing(path) as unfinished, unfinished.open("wb") as file:
            np.savez_compressed(file, key=key, **arrays)

    @classmethod
    def load(cls, path: Path, key: str) -> Self | None:
        """None if the file is missing, damaged or made for another key."""
        try:
            with path.open("rb") as file, np.load(file) as stored:
                if str(stored["key"]) != key:
                    return None
                return cls(
                    *(
                        Linear(*(stored[f"{model.name}.{part.name}"] for part in fields(Linear)))
                        for model in fields(cls)
                    )
                )
        except (OSError, ValueError, KeyError, EOFError, BadZipFile):
            return None


@dataclass(frozen=True)
class Weights(Stored):
    intent: Linear
    cut: Linear
    """Picks, by wording alone, the likeliest place to cut a message in two."""
    verdict: Linear
    """Decides whether to cut there, once the intents of both halves are known."""

    def chances(self, message: Message, vector: Floats) -> Floats:
        """The probability of each intent, in the order of `Intent`."""
        odds = np.exp(self.intent.scores(message_features(message), vector))
        chances: Floats = odds / odds.sum()
        return chances

    def likeliest_cut(self, message: Message) -> tuple[Cut, float] | None:
        """With its log odds. None where no cut is worth encoding the halves for."""
        scored = [(cut, float(self.cut.scores(cut_features(cut))[0])) for cut in message.cuts()]
        return max(
            (pair for pair in scored if pair[1] > _HOPELESS_CUT), key=lambda pair: pair[1], default=None
        )
