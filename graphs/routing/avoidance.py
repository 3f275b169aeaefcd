"""Whether a food that a message names is one that somebody must not eat, however that is worded."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from graphs.routing.examples import lines_in, training_examples
from graphs.routing.features import Features, Floats, runs, unit
from graphs.routing.weights import Linear, Stored, weights_key
from tools.base.data import data_path
from tools.household.mentions import Mention, food_mentions
from tools.household.statements import restrictions_told
from tools.household.wording import WORDS
from tools.models.interfaces import TextEncoder
from tools.recipe.restrictions import avoidables_in

SHIPPED_AVOIDANCE = data_path(__file__, "avoidance.npz")
_EXAMPLES = data_path(__file__, "avoiding.txt")
# Raise this with any change to the features or the fitting.
_VERSION = 1
# The encoder reads every message as if about the same foods and person, so that only the wording counts.
_STAND_INS = {"FOOD": "rice", "DIET": "vegan", "PERSON": "my son"}
_THE_FOOD = "eggs"
_NEAR = 4


@dataclass(frozen=True)
class Avoidance(Stored):
    harm: Linear

    def chances(self, mentions: Sequence[Mention], encoder: TextEncoder) -> list[float]:
        vectors: Floats = encoder.encode([gist(mention) for mention in mentions])
        return [
            float(1 / (1 + np.exp(-self.harm.scores(mention_features(mention), vector)[0])))
            for mention, vector in zip(mentions, vectors, strict=True)
        ]


def avoidance_key(encoder_name: str) -> str:
    examples = _EXAMPLES.read_text("utf-8")
    return hashlib.sha256(f"{_VERSION} {weights_key(encoder_name)} {examples}".encode()).hexdigest()[:16]


def gist(mention: Mention) -> str:
    return " ".join(_STAND_INS.get(word, word) for word in (*mention.before, _THE_FOOD, *mention.after))


def mention_features(mention: Mention) -> Features:
    before, after = ["^", *mention.before], [*mention.after, "$"]
    words = [*before, "IT", *after]
    lead, rest = " ".join(mention.before) + " ", " ".join(mention.after)
    signs = {
        "welcomed before": WORDS.find("welcomed_before", lead),
        "welcomed after": WORDS["{welcomed_after}"].match(rest),
        "removed": WORDS["{removal}(?: the)? $"].search(lead),
        "someone": WORDS["PERSON|me|my|us|our|she|her|he|him|his"].search(lead + rest),
        **{name: WORDS.find(name, lead + rest) for name in ("alarm", "wariness", "body", "care")},
    }
    near = [
        *(f"<{' '.join(before[-size:])}" for size in (1, 2, 3)),
        *(f">{' '.join(after[:size])}" for size in (1, 2, 3)),
        *(f"<<{word}" for word in before[-_NEAR:]),
        *(f">>{word}" for word in after[:_NEAR]),
    ]
    return (
        unit(near, 1.2) | unit([*words, *runs(words, 2)]) | {f"@{name}": 0.5 for name in signs if signs[name]}
    )


def labelled_mentions(path: Path = _EXAMPLES) -> list[tuple[Mention, bool]]:
    return [
        pair
        for line in lines_in(path)
        for pair in _labelled(
            re.sub(r"[][]", "", line),
            (each.what for name in re.findall(r"\[(.*?)\]", line) for each in avoidables_in(name)),
        )
    ]


def routed_mentions() -> list[tuple[Mention, bool]]:
    """The router's examples, nearly all of which name foods only to cook them, as the patterns read them."""
    found = []
    for example in training_examples():
        told = [each for each in restrictions_told(example.text) if each.restriction.person]
        is_plain = all(each.restriction.reason == "allergy" and not each.withdrawn for each in told)
        if is_plain and (told or "remember" not in example.intents):
            found += _labelled(example.text, (each.restriction.what for each in told))
    return [(mention, is_avoided) for mention, is_avoided in found if is_avoided or not mention.is_read]


def _labelled(text: str, avoided: Iterable[str]) -> list[tuple[Mention, bool]]:
    names = set(avoided)
    return [
        (mention, any(told.restriction.what in names for told in mention.as_allergy))
        for mention in food_mentions(text)
    ]
