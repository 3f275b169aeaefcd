"""Turns a message into the requests that it makes."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

import numpy as np

from graphs.routing.examples import training_examples
from graphs.routing.features import cut_features, message_features
from graphs.routing.intents import Intent, Request, Routing
from graphs.routing.message import KNOWLEDGE, Message
from graphs.routing.weights import SHIPPED, Weights, softmax, weights_key
from tools.models.interfaces import TextEncoder

__all__ = ["Intent", "Request", "Router", "Routing"]

_INTENTS = list(Intent)


class Router:
    def __init__(self, encoder: TextEncoder, cache: Path) -> None:
        self._encoder = encoder
        self._cache = cache

    def route(self, text: str, *, has_recipe: bool, attachment: str | None = None) -> Routing:
        message = Message(text, has_recipe, attachment)
        allowed = KNOWLEDGE["attachments"].get(message.source)
        if not message.plain:
            return Routing((Request(Intent(allowed[0] if allowed else "chat"), text),), True, None)
        scored = [(self._weights.cut.scores(cut_features(cut))[0], cut) for cut in message.cuts()]
        score, cut = max(scored, key=lambda pair: pair[0], default=(0, None))
        parts = [message, cut.first, cut.second] if cut and score > 0 else [message]
        vectors = self._encoder.encode([part.plain for part in parts])
        whole, *halves = (
            softmax(self._weights.intent.scores(message_features(part), vector))
            for part, vector in zip(parts, vectors, strict=True)
        )
        if halves and halves[0].argmax() != halves[1].argmax():
            pairs = zip(halves, parts[1:], strict=True)
            return Routing(
                tuple(Request(_INTENTS[half.argmax()], part.text) for half, part in pairs), True, None
            )
        if allowed:
            whole = whole * np.isin(_INTENTS, allowed)
        best, second = np.argsort(-whole)[:2]
        return Routing(
            (Request(_INTENTS[best], text),), bool(whole[best] > 0.35 * whole.sum()), _INTENTS[second]
        )

    @cached_property
    def _weights(self) -> Weights:
        key = weights_key(self._encoder.name)
        cached = self._cache / f"router-{key}.npz"
        weights = Weights.load(SHIPPED, key) or Weights.load(cached, key)
        if weights is None:
            from graphs.routing.train import fit

            weights = fit(self._encoder, training_examples())
            with suppress(OSError):  # Without a cache, the next start only has to fit again.
                weights.save(cached, key)
        return weights
