"""Turns a message into the requests that it makes."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np

from graphs.routing.avoidance import SHIPPED_AVOIDANCE, Avoidance, avoidance_key
from graphs.routing.examples import training_examples
from graphs.routing.features import Floats, verdict_features
from graphs.routing.intents import Intent, Request, Routing
from graphs.routing.message import KNOWLEDGE, Message
from graphs.routing.senses import SHIPPED_SENSES, Sense, Senses, senses_key
from graphs.routing.weights import SHIPPED, Stored, Weights, weights_key
from tools.base.job import Progress, report
from tools.household.mentions import Mention
from tools.models.interfaces import TextEncoder

__all__ = ["Intent", "Request", "Router", "Routing"]

_Fitted = TypeVar("_Fitted", bound=Stored)
_INTENTS = list(Intent)
# Chances below which, or for a rival above which, a reading is in doubt.
_LEAST_TO_ACT = 0.35
_LEAST_TO_CHANGE = 0.45
_QUESTION_THAT_STOPS_A_CHANGE = 0.15
_LEAST_RUNNER_UP = 0.05
_ODDS_OF_LIKELY = 3
_PLAIN_CUT = -1


@dataclass(frozen=True)
class _Reading:
    message: Message
    chances: Floats

    @property
    def intent(self) -> Intent:
        return _INTENTS[self.chances.argmax()]

    @property
    def may_be_a_question(self) -> bool:
        question = self.chances[_INTENTS.index(Intent.QUESTION)]
        return self.intent in KNOWLEDGE["changes"] and bool(question > _QUESTION_THAT_STOPS_A_CHANGE)

    @property
    def sure(self) -> bool:
        least = _LEAST_TO_CHANGE if self.intent in KNOWLEDGE["changes"] else _LEAST_TO_ACT
        return bool(self.chances.max() >= least) and not self.may_be_a_question

    @property
    def runner_up(self) -> Intent | None:
        if self.may_be_a_question:
            return Intent.QUESTION
        second = np.argsort(self.chances)[-2]
        return _INTENTS[second] if self.chances[second] >= _LEAST_RUNNER_UP or not self.sure else None

    def favouring(self, intents: Sequence[Intent]) -> "_Reading":
        chances = self.chances * [_ODDS_OF_LIKELY if each in intents else 1 for each in _INTENTS]
        return _Reading(self.message, chances / chances.sum())

    def among(self, intents: list[Intent]) -> "_Reading":
        chances = self.chances * np.isin(_INTENTS, intents)
        return _Reading(self.message, chances / chances.sum())


class Router:
    def __init__(self, encoder: TextEncoder, cache: Path) -> None:
        self._encoder = encoder
        self._cache = cache

    def route(
        self, text: str, *, has_recipe: bool, attachment: str | None = None, likely: Sequence[Intent] = ()
    ) -> Routing:
        """`attachment` is "photo", "video", "url" or "file"; the text may hold its path or address.

        `likely` are the intents of what the cook is busy with, which win a close call.
        """
        message = Message(text, has_recipe, attachment)
        if not message.words:
            return Routing((Request(message.expected[0] if attachment else Intent.CHAT, text),), True, None)
        whole, readings = self._read(message)
        if len(readings) == 1 or all(reading.intent not in message.expected for reading in readings):
            readings = [whole.favouring(likely).among(message.expected)]
        doubtful = min(readings, key=lambda reading: (reading.sure, reading.chances.max()))
        requests = tuple(Request(reading.intent, reading.message.text) for reading in readings)
        return Routing(requests, doubtful.sure, doubtful.runner_up)

    def _read(self, message: Message) -> tuple[_Reading, list[_Reading]]:
        """The message as one request, and as however many it seems to make."""
        likeliest = self._weights.likeliest_cut(message)
        halves = [likeliest[0].first, likeliest[0].second] if likeliest else []
        whole, *parts = self._readings([message, *halves])
        if not likeliest or not self._are_two(likeliest[1], whole, *parts):
            return whole, [whole]
        return whole, [reading for part in parts for reading in self._divided(part)]

    def _divided(self, part: _Reading) -> list[_Reading]:
        """A third request is rare, so only plain wording is followed up."""
        likeliest = self._weights.likeliest_cut(part.message)
        return self._read(part.message)[1] if likeliest and likeliest[1] > _PLAIN_CUT else [part]

    def _are_two(self, wording: float, whole: _Reading, first: _Reading, second: _Reading) -> bool:
        if first.intent == second.intent or Intent.CHAT in (first.intent, second.intent):
            return False
        evidence = verdict_features(wording, whole.chances, first.chances, second.chances)
        return bool(self._weights.verdict.scores(evidence)[0] > 0)

    def _readings(self, messages: list[Message]) -> list[_Reading]:
        vectors = self._encoder.encode([message.gist for message in messages])
        return [
            _Reading(message, self._weights.chances(message, vector))
            for message, vector in zip(messages, vectors, strict=True)
        ]

    def sense(self, intent: Intent, text: str) -> Sense:
        """For `cook` and `shopping` only."""
        message = Message(text, True)
        return self._senses.likeliest(intent, message, self._encoder.encode([message.gist])[0])

    def chances_of_harm(self, mentions: Sequence[Mention]) -> list[float]:
        """For each food, the chance that the message says someone must not eat it."""
        return self._avoidance.chances(mentions, self._encoder) if mentions else []

    @cached_property
    def _weights(self) -> Weights:
        def refit() -> Weights:
            from graphs.routing.train import fit

            return fit(self._encoder, training_examples())

        return self._stored(Weights, SHIPPED, weights_key(self._encoder.name), refit)

    @cached_property
    def _avoidance(self) -> Avoidance:
        def refit() -> Avoidance:
            from graphs.routing.train import fit_avoidance

            return fit_avoidance(self._encoder)

        return self._stored(Avoidance, SHIPPED_AVOIDANCE, avoidance_key(self._encoder.name), refit)

    @cached_property
    def _senses(self) -> Senses:
        def refit() -> Senses:
            from graphs.routing.train import fit_senses

            return fit_senses(self._encoder)

        return self._stored(Senses, SHIPPED_SENSES, senses_key(self._encoder.name), refit)

    def _stored(self, kind: type[_Fitted], shipped: Path, key: str, refit: Callable[[], _Fitted]) -> _Fitted:
        cached = self._cache / f"router-{key}.npz"
        weights = kind.load(shipped, key) or kind.load(cached, key)
        if weights is None:
            report(Progress("Fitting the router to this encoder, which takes a few minutes"))
            weights = refit()
            with suppress(OSError):  # Without a cache, the next start only has to fit again.
                weights.save(cached, key)
        return weights
