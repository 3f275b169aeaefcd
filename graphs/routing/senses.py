"""What a message for cook mode or the shopping list wants of it: the next step, a tick, more time."""

import hashlib
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from graphs.routing.examples import examples_by_sense
from graphs.routing.features import Floats, message_features
from graphs.routing.intents import Intent
from graphs.routing.message import Message
from graphs.routing.weights import Linear, Stored, weights_key
from tools.base.data import data_path

SHIPPED_SENSES = data_path(__file__, "senses.npz")
# Raise this with any change to the fitting.
_VERSION = 1


class Sense(NamedTuple):
    name: str
    """A heading in the intent's file of examples."""
    chance: float


@dataclass(frozen=True)
class Senses(Stored):
    cook: Linear
    shopping: Linear

    def likeliest(self, intent: Intent, message: Message, vector: Floats) -> Sense:
        odds = np.exp(getattr(self, intent).scores(message_features(message), vector))
        return Sense(list(examples_by_sense(intent))[odds.argmax()], float(odds.max() / odds.sum()))


def senses_key(encoder_name: str) -> str:
    return hashlib.sha256(f"senses {_VERSION} {weights_key(encoder_name)}".encode()).hexdigest()[:16]
