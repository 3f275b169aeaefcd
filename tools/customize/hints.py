"""What an indirect wish comes to, learned from examples: "it made my teeth hurt" is "less sweet".

In `data/hints/*.txt`, a line `## WISH` is followed by clauses that mean that wish, and a bare `##` by clauses
that mean none. OLD stands for a food that the recipe has, NEW for one that it lacks, and N for a number.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tools.base.data import data_path
from tools.models.interfaces import TextEncoder, Vectors

_SLOTS = {"OLD": "the ingredient", "NEW": "some food"}
# Chosen on wordings that are not among the examples.
_SHARES = {"words": 0.35, "pairs": 0.2, "letters": 0.45}
_ENCODER_SHARE = 0.6
_RIDGE = 0.25


class Hint(NamedTuple):
    wish: str
    """In words that the rules read; empty for none."""
    lead: float
    """How far it is ahead of the next best: about 1 for one of the examples, 0 for a toss-up."""


Hinter = Callable[[str], Hint]
"""`Hints.of`, or a function that builds the `Hints` only when a clause needs them."""


def read_examples(path: Path) -> dict[str, str]:
    """The wish that each clause means."""
    found, wish = {}, ""
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("##"):
            wish = line.removeprefix("##").strip()
        elif line and not line.startswith("#"):
            found[line] = wish
    return found


@cache
def examples() -> dict[str, str]:
    paths = sorted(data_path(__file__, "hints").glob("*.txt"))
    return {clause: wish for path in paths for clause, wish in read_examples(path).items()}


def hint_texts() -> list[str]:
    """The examples as the encoder reads them."""
    return list(map(_spoken, examples()))


class Hints:
    """Kernel ridge regression on wording and, given an encoder, on meaning. It is fitted when first needed."""

    def __init__(
        self, encoder: TextEncoder | None = None, embed: Callable[[Sequence[str]], Vectors] | None = None
    ) -> None:
        """`embed` is `encoder.encode` behind a cache; it is called only with `hint_texts()`."""
        self._encoder, self._embed = encoder, embed
        self._fitted: dict[frozenset[str], tuple[Vectors | None, Vectors]] = {}

    def of(self, clause: str) -> Hint:
        """A clause is compared only with examples that have the same slots."""
        wordings = _wordings(slots := _slots_in(clause))
        if slots not in self._fitted:
            self._fitted[slots] = self._fit(wordings)
        vectors, weights = self._fitted[slots]
        likeness = wordings.likeness(clause)
        if self._encoder and vectors is not None:
            likeness = _blended(likeness, vectors @ self._encoder.encode([_spoken(clause)])[0])
        scores = likeness @ weights
        second, best = np.argsort(scores)[-2:]
        return Hint(wordings.wishes[best], float(scores[best] - scores[second]))

    def _fit(self, wordings: "_Wordings") -> tuple[Vectors | None, Vectors]:
        kernel, vectors = wordings.kernel, None
        if self._encoder:
            vectors = (self._embed or self._encoder.encode)(list(map(_spoken, wordings.clauses)))
            kernel = _blended(kernel, vectors @ vectors.T)
        meant = np.array([examples()[clause] for clause in wordings.clauses])
        answers = (meant[:, None] == np.array(wordings.wishes)).astype(np.float32)
        ridge = _RIDGE * np.eye(len(kernel), dtype=np.float32)
        return vectors, np.linalg.solve(kernel + ridge, answers).astype(np.float32)


class _Wordings:
    """Examples, indexed by their words, pairs of words and runs of letters. Rare ones count for more."""

    def __init__(self, clauses: list[str]) -> None:
        self.clauses = clauses
        self.wishes = sorted({examples()[clause] for clause in clauses})
        rows = defaultdict(list)
        for row, clause in enumerate(clauses):
            for names in _features(clause).values():
                for name in names:
                    rows[name].append(row)
        self._rarity = {name: math.log((len(clauses) + 1) / (len(each) + 1)) for name, each in rows.items()}
        weighted = list(map(self._weighted, clauses))
        self._uses = {
            name: (np.array(each), np.array([weighted[row][name] for row in each]))
            for name, each in rows.items()
        }
        self.kernel = np.array(list(map(self._likeness, weighted)))

    def likeness(self, clause: str) -> Vectors:
        """To each example, from 0 to 1."""
        return self._likeness(self._weighted(clause))

    def _likeness(self, weighted: dict[str, float]) -> Vectors:
        cosines = np.zeros(len(self.clauses), np.float32)
        if known := [name for name in weighted if name in self._uses]:
            rows, values = zip(*map(self._uses.__getitem__, known), strict=True)
            own = np.repeat([weighted[name] for name in known], list(map(len, rows)))
            cosines += np.bincount(np.concatenate(rows), np.concatenate(values) * own, len(cosines))
        # The square rewards words that are shared together, as "too" and "sharp".
        return (cosines + cosines**2) / 2

    def _weighted(self, clause: str) -> dict[str, float]:
        """A word that no example has makes the clause less like them all."""
        weighted, unseen = dict[str, float](), math.log(len(self.clauses) + 1)
        for kind, names in _features(clause).items():
            rarities = [self._rarity.get(name, unseen) for name in names]
            scale = math.sqrt(_SHARES[kind]) / (math.hypot(*rarities) or 1)
            weighted |= {name: rarity * scale for name, rarity in zip(names, rarities, strict=True)}
        return weighted


@cache
def _wordings(slots: frozenset[str]) -> _Wordings:
    return _Wordings([clause for clause in examples() if _slots_in(clause) == slots])


def _features(clause: str) -> dict[str, set[str]]:
    words = [word for word in clause.split() if word not in ("the", "a", "an")]
    return {
        "words": set(words),
        "pairs": set(map(" ".join, pairwise(["^", *words, "$"]))),
        "letters": {
            "#" + f"<{word}>"[start : start + size]
            for word in words
            for size in (3, 4, 5)
            for start in range(len(word) + 3 - size)
        },
    }


def _slots_in(clause: str) -> frozenset[str]:
    return frozenset(_SLOTS.keys() & clause.split())


def _spoken(clause: str) -> str:
    return " ".join(_SLOTS.get(word, word) for word in clause.split())


def _blended(by_wording: Vectors, cosines: Vectors) -> Vectors:
    blended: Vectors = (1 - _ENCODER_SHARE) * by_wording + _ENCODER_SHARE * np.exp(2 * (cosines - 1))
    return blended
