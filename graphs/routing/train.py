"""Fits the router. `python -m graphs.routing.train` refits the weights that ship with Sous."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from graphs.routing.avoidance import (
    SHIPPED_AVOIDANCE,
    Avoidance,
    avoidance_key,
    gist,
    labelled_mentions,
    mention_features,
    routed_mentions,
)
from graphs.routing.examples import Example, examples_by_sense, training_examples
from graphs.routing.features import Features, Floats, cut_features, message_features, verdict_features
from graphs.routing.intents import Intent
from graphs.routing.message import KNOWLEDGE, Cut, Message
from graphs.routing.senses import SHIPPED_SENSES, Senses, senses_key
from graphs.routing.weights import SHIPPED, Linear, Weights, weights_key
from tools.base.job import check_cancelled
from tools.models.interfaces import TextEncoder

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

_FOLDS = 3
_ENCODER_GAIN = 2.0
# Turns the margins of the support vector machine into log odds; chosen by cross-validation.
_SHARPNESS = 4.2
_JOINTS = (" and ", " and ", ", and ", ", then ", " and then ", ". also ", ", ", ". ", " and also ", " then ")

Case = tuple[Example, Message]


class _Vectors:
    """Encodes each text once, however many folds ask for it."""

    def __init__(self, encoder: TextEncoder) -> None:
        self._encoder = encoder
        self._known: dict[str, Floats] = {}

    def of(self, messages: Sequence[Message]) -> Floats:
        if new := sorted({message.gist for message in messages} - self._known.keys()):
            self._known.update(zip(new, self._encoder.encode(new), strict=True))
        return np.array([self._known[message.gist] for message in messages])


def fit(encoder: TextEncoder, examples: Sequence[Example]) -> Weights:
    random = Random(0)
    families = [_variants(example, random) for example in examples]
    vectors = _Vectors(encoder)

    # The verdict must learn from classifiers as fallible as they are on new messages.
    evidence: list[tuple[Features, bool]] = []
    for fold in range(_FOLDS):
        seen = [case for number, family in enumerate(families) if number % _FOLDS != fold for case in family]
        partial = _without_verdict(seen, vectors, random)
        evidence += _evidence(
            partial, [case for family in families[fold::_FOLDS] for case in family], vectors
        )
    weights = _without_verdict([case for family in families for case in family], vectors, random)
    return replace(weights, verdict=_yes_or_no(evidence, strength=1))


def _variants(example: Example, random: Random) -> list[Case]:
    """The example as written and with padding, each in a context drawn as it would occur in use."""
    first, *others = example.parts
    if random.random() < 0.5:
        padded = (random.choice(KNOWLEDGE["openers"]) + first, *others)
    else:
        padded = (*example.parts[:-1], example.parts[-1].rstrip("?.!") + random.choice(KNOWLEDGE["closers"]))
    usual = KNOWLEDGE["recipe_is_open"].get(example.intents[0], 0.5)
    return [
        (variant, Message(variant.text, _or_drawn(example.has_recipe, usual, random), example.attachment))
        for variant in (example, replace(example, parts=padded))
    ]


def _or_drawn(stated: bool | None, chance: float, random: Random) -> bool:
    return random.random() < chance if stated is None else stated


def _is_marked(cut: Cut, example: Example) -> bool:
    return any(mark in cut.span for mark in example.marks)


def _without_verdict(cases: Sequence[Case], vectors: _Vectors, random: Random) -> Weights:
    cuts = [
        (cut_features(cut), _is_marked(cut, example))
        for example, message in [*cases, *_joined(cases, random)]
        for cut in message.cuts()
    ]
    # The cutter stands in for the verdict, which is fitted last.
    cutter = _yes_or_no(cuts, strength=3)
    return Weights(_intent_classifier(cases, vectors), cutter, cutter)


def _joined(cases: Sequence[Case], random: Random) -> list[Case]:
    """Short requests joined at random, into the pairs of intents that people ask for together."""
    short: dict[Intent, list[str]] = {intent: [] for intent in Intent}
    for example, message in cases:
        if len(example.intents) == 1 and not message.source and not message.cuts():
            short[example.intents[0]].append(example.text)
    pairs = [
        example.intents for example, message in cases if len(example.intents) == 2 and not message.source
    ]
    pairs += [(Intent.CUSTOMIZE, Intent.CUSTOMIZE)] * (len(pairs) // 4)
    joined = []
    for first, second in pairs:
        parts = (random.choice(short[first]) + random.choice(_JOINTS), random.choice(short[second]))
        example = Example((first, second), parts if first != second else ("".join(parts),), True, None)
        joined.append((example, Message(example.text, True)))
    return joined


def _intent_classifier(cases: Sequence[Case], vectors: _Vectors) -> Linear:
    from sklearn.svm import LinearSVC  # type: ignore[import-untyped]

    labelled = [(message, example.intents[0]) for example, message in cases if len(example.intents) == 1]
    for example, message in cases:
        for cut in message.cuts() if len(example.intents) == 2 else ():
            if _is_marked(cut, example):
                labelled += zip((cut.first, cut.second), example.intents, strict=True)
    rows = [(message_features(message), list(Intent).index(intent)) for message, intent in labelled]
    dense = vectors.of([message for message, _ in labelled]) * _ENCODER_GAIN
    model = _fitted(LinearSVC(C=0.15, dual=True, tol=0.01, random_state=0), rows, dense)
    return Linear(
        model.names,
        model.named * _SHARPNESS,
        model.dense * _SHARPNESS * _ENCODER_GAIN,
        model.bias * _SHARPNESS,
    )


def _evidence(weights: Weights, cases: Sequence[Case], vectors: _Vectors) -> list[tuple[Features, bool]]:
    tried = [(*case, *found) for case in cases if (found := weights.likeliest_cut(case[1]))]
    parts = [part for _, message, cut, _ in tried for part in (message, cut.first, cut.second)]
    chances = np.array(list(map(weights.chances, parts, vectors.of(parts)))).reshape(-1, 3, len(Intent))
    return [
        (verdict_features(wording, whole, first, second), len(example.intents) > 1)
        for (example, _, _, wording), (whole, first, second) in zip(tried, chances, strict=True)
        if first.argmax() != second.argmax()
    ]


def fit_avoidance(encoder: TextEncoder) -> Avoidance:
    from sklearn.linear_model import LogisticRegression  # type: ignore[import-untyped]

    # Twice, as the router's examples are, so that a feature must occur in two of them.
    cases = [*labelled_mentions(), *routed_mentions()]
    vectors = encoder.encode([gist(mention) for mention, _ in cases]) * _ENCODER_GAIN
    rows = [(mention_features(mention), is_avoided) for mention, is_avoided in cases]
    model = _fitted(LogisticRegression(C=3, max_iter=500), rows * 2, np.vstack([vectors, vectors]))
    return Avoidance(replace(model, dense=model.dense * _ENCODER_GAIN))


def fit_senses(encoder: TextEncoder) -> Senses:
    from sklearn.linear_model import LogisticRegression

    def classifier(intent: Intent) -> Linear:
        senses = enumerate(examples_by_sense(intent).values())
        cases = [(Message(text, True), sense) for sense, texts in senses for text in texts]
        vectors = encoder.encode([message.gist for message, _ in cases]) * _ENCODER_GAIN
        rows = [(message_features(message), sense) for message, sense in cases]
        regression = LogisticRegression(C=3, max_iter=500, class_weight="balanced")
        model = _fitted(regression, rows * 2, np.vstack([vectors, vectors]))
        return replace(model, dense=model.dense * _ENCODER_GAIN)

    return Senses(classifier(Intent.COOK), classifier(Intent.SHOPPING))


def _yes_or_no(rows: Sequence[tuple[Features, bool]], strength: float) -> Linear:
    from sklearn.linear_model import LogisticRegression

    return _fitted(LogisticRegression(C=strength, max_iter=500), rows, np.empty((len(rows), 0)))


def _fitted(model: Any, rows: Sequence[tuple[Features, int]], dense: Floats) -> Linear:
    from scipy import sparse  # type: ignore[import-untyped]
    from sklearn.feature_extraction import DictVectorizer  # type: ignore[import-untyped]

    check_cancelled()
    features, labels = zip(*rows, strict=True)
    # Each example comes twice, so a feature seen no more often belongs to one example alone.
    uses = Counter(name for row in features for name in row)
    table = DictVectorizer().fit([{name: 1 for name, count in uses.items() if count > 2}])
    matrix = sparse.hstack([table.transform(features), dense], format="coo")
    # Built from coordinates, the matrix gets the 32-bit indices that liblinear needs.
    model.fit(sparse.csr_matrix((matrix.data, (matrix.row, matrix.col)), matrix.shape), labels)
    # Rounded weights compress to a third of the size.
    rounded = (np.round(model.coef_.T * 512) / 512).astype(np.float16)
    named, unnamed = np.split(rounded, [len(table.feature_names_)])
    return Linear(np.array(table.feature_names_), named, unnamed, model.intercept_)


def main() -> None:
    from tools.models.encoders import SentenceEncoder

    encoder = SentenceEncoder(DEFAULT_ENCODER, "cpu")
    if not Weights.load(SHIPPED, key := weights_key(DEFAULT_ENCODER)):
        fit(encoder, training_examples()).save(SHIPPED, key)
    fit_avoidance(encoder).save(SHIPPED_AVOIDANCE, avoidance_key(DEFAULT_ENCODER))
    fit_senses(encoder).save(SHIPPED_SENSES, senses_key(DEFAULT_ENCODER))


if __name__ == "__main__":
    main()
