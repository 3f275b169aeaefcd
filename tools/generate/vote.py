"""Self-consistency ensemble voting."""

from collections.abc import Sequence
from dataclasses import dataclass

from tools.generate.agreement import MEASURES, Measure, cosine
from tools.generate.candidate import Candidate

# Two recipes whose `cosine` is above this are much the same dish.
_SAME_DISH = 0.5


@dataclass(frozen=True)
class Standing:
    candidate: Candidate
    agreement: float
    """Its mean similarity to the others; 1 for a lone candidate."""
    backers: tuple[Candidate, ...]
    """Those that are much the same dish, itself first."""


def vote(candidates: Sequence[Candidate], measure: Measure) -> list[Standing]:
    """Winner first.

    Each candidate votes for every one, itself included, by how alike they are, and its vote counts by its
    weight. With equal weights that is the paper's rule. Unequal ones keep four stews from outvoting the one
    recipe that fits the photo.
    """
    alike = MEASURES[measure]
    scored = []
    for candidate in candidates:
        others = [other for other in candidates if other is not candidate]
        similarities = [alike(candidate.recipe, other.recipe) for other in others]
        support = candidate.weight + sum(
            other.weight * each for other, each in zip(others, similarities, strict=True)
        )
        backers = (
            candidate,
            *(other for other in others if cosine(candidate.recipe, other.recipe) >= _SAME_DISH),
        )
        scored.append(
            (support, Standing(candidate, sum(similarities) / len(others) if others else 1, backers))
        )
    return [standing for _, standing in sorted(scored, key=lambda pair: -pair[0])]
