"""Fits the router. `python -m graphs.routing.train` refits the weights that ship with Sous."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from graphs.routing.examples import Example, training_examples
from graphs.routing.features import Features, cut_features, message_features
from graphs.routing.intents import Intent
from graphs.routing.message import KNOWLEDGE, Message
from graphs.routing.weights import SHIPPED, Floats, Linear, Weights, weights_key
from tools.models.interfaces import TextEncoder

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def fit(encoder: TextEncoder, examples: Sequence[Example]) -> Weights:
    messages, labels, cuts, marked = [], [], [], []
    for number, example in enumerate(examples):
        usual = example.intents[0] in KNOWLEDGE["with_recipe"] or number % 2 == 0
        message = Message(
            example.text, usual if example.has_recipe is None else example.has_recipe, example.attachment
        )
        if len(example.intents) == 1:
            messages.append(message)
            labels.append(list(Intent).index(example.intents[0]))
        for cut in message.cuts():
            cuts.append(cut_features(cut))
            marked.append(int(cut.second.text == "".join(example.parts[1:])))
    vectors = encoder.encode([message.plain for message in messages])
    return Weights(
        _regression([message_features(message) for message in messages], vectors * 2, labels, 2),
        _regression(cuts, np.empty((len(cuts), 0)), marked, 1),
    )


def _regression(features: Sequence[Features], vectors: Floats, labels: Sequence[int], gain: float) -> Linear:
    from scipy import sparse
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    counts = Counter(name for row in features for name in row)
    table = DictVectorizer().fit([{name: 1 for name, count in counts.items() if count > 1}])
    rows = sparse.hstack([table.transform(features), vectors], format="csr")
    model = LogisticRegression(C=10, max_iter=300).fit(rows, labels)
    named, dense = np.split(model.coef_.T.astype(np.float16), [len(table.feature_names_)])
    return Linear(np.array(table.feature_names_), named, dense * gain, model.intercept_)


def main() -> None:
    from tools.models.encoders import SentenceEncoder

    fit(SentenceEncoder(DEFAULT_ENCODER, "cpu"), training_examples()).save(
        SHIPPED, weights_key(DEFAULT_ENCODER)
    )


if __name__ == "__main__":
    main()
