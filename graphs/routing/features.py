"""The wording of a message, or of a cut, as named numbers."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphs.routing.message import Cut, Message

Features = dict[str, float]
Floats = NDArray[np.floating[Any]]


def message_features(message: Message) -> Features:
    words, classes = message.words, message.classes
    context = [f"open:{message.has_recipe}", f"source:{message.source}:{message.follows}"]
    if message.is_pasted:
        context.append("pasted")
    named = sorted({name for name in classes if name.isupper()})
    crossed = [f"{first}+{second}" for first, second in combinations(named, 2)]
    crossed += [f"^{classes[0]}+{name}" for name in named]
    if message.source:
        situated = [f"{message.source}+{name}" for name in [*classes, *runs(words, 2)]]
    else:
        situated = [f"open:{message.has_recipe}+{name}" for name in named]
    return (
        dict.fromkeys(context, 0.7)
        | unit([*words, *runs(["^", *words, "$"], 2), "^ " + " ".join(words[:2])], 1.3)
        | unit(f"#{run}" for word in words for size in (3, 4) for run in runs(f"<{word}>", size, ""))
        | unit(f"={run}" for size in (2, 3) for run in runs(["^", *classes, "$"], size))
        | {f"@{name}": 0.45 for name in named}
        | unit(f"*{name}" for name in crossed)
        | unit(situated, 0.8)
    )


def cut_features(cut: Cut) -> Features:
    first, second = cut.first.classes, cut.second.classes
    edges = [
        f"joint:{''.join(cut.joint.lower().split())}",
        f"source:{cut.first.source}",
        f"first length:{min(len(first), 6)}",
        f"second length:{min(len(second), 6)}",
        *(f"opens:{' '.join(first[:size])}" for size in (1, 2)),
        *(f"ends:{' '.join(first[-size:])}" for size in (1, 2)),
        *(f"resumes:{' '.join(second[:size])}" for size in (1, 2, 3)),
    ]
    across = (f"{left}|{right}" for left in first for right in second if left.isupper() and right.isupper())
    return (
        unit(edges, 1.5)
        | unit(f"<{word}" for word in [*first, *cut.first.words])
        | unit(f">{word}" for word in [*second, *cut.second.words])
        | unit(across)
    )


def verdict_features(wording: float, whole: Floats, first: Floats, second: Floats) -> Features:
    """Evidence for a cut: the score of its wording, and the intents' chances with and without it."""
    left, right, together = int(first.argmax()), int(second.argmax()), int(whole.argmax())
    return {
        "wording": wording,
        "alike": math.log(float(first @ second) + 0.01),
        "first": math.log(first[left]),
        "second": math.log(second[right]),
        "whole": math.log(whole[together]),
        "both in whole": math.log(min(whole[left], whole[right]) + 0.001) / 2,
        f"first:{left}": 1,
        f"second:{right}": 1,
        f"pair:{left}:{right}": 1,
    }


def runs(items: Sequence[str], size: int, between: str = " ") -> list[str]:
    return [between.join(items[start : start + size]) for start in range(len(items) - size + 1)]


def unit(names: Iterable[str], length: float = 1) -> Features:
    """Of a fixed length, so that a long message counts for no more than a short one."""
    distinct = dict.fromkeys(names)
    return dict.fromkeys(distinct, length / math.sqrt(len(distinct) or 1))
