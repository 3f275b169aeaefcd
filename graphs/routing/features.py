"""The wording of a message, or of a cut, as named numbers."""

import math
import re
from collections.abc import Iterable
from itertools import pairwise

from graphs.routing.message import Cut, Message

Features = dict[str, float]

_WORD = re.compile(r"\[\w+\]|[^\W\d_]+|\d+|[?%/°×]")
_LETTER_RUNS = (3, 4)


def words_of(message: Message) -> list[str]:
    return _WORD.findall(re.sub(r"\d+", "0", message.plain.replace("'", "")))


def message_features(message: Message) -> Features:
    words = words_of(message)
    context = [f"open:{message.has_recipe}", f"source:{message.source}:{message.follows}"]
    if message.is_pasted:
        context.append("pasted")
    phrases = [*words, *map(" ".join, pairwise(["^", *words, "$"])), "^ " + " ".join(words[:2])]
    if message.source:
        phrases += [f"{message.source}:{word}" for word in words]
    letters = (f"#{run}" for word in words for run in _letter_runs(f"<{word}>"))
    return dict.fromkeys(context, 0.5) | _unit(phrases) | _unit(letters)


def cut_features(cut: Cut) -> Features:
    first, second = words_of(cut.first), words_of(cut.second)
    edges = [
        f"joint:{''.join(cut.joint.lower().split())}",
        f"source:{cut.first.source}",
        f"first length:{min(len(first), 6)}",
        f"second length:{min(len(second), 6)}",
        *(f"opens:{' '.join(first[:size])}" for size in (1, 2)),
        *(f"ends:{' '.join(first[-size:])}" for size in (1, 2)),
        *(f"resumes:{' '.join(second[:size])}" for size in (1, 2)),
    ]
    return _unit(edges) | _unit(f"<{word}" for word in first) | _unit(f">{word}" for word in second)


def _letter_runs(word: str) -> list[str]:
    return [word[start : start + size] for size in _LETTER_RUNS for start in range(len(word) - size + 1)]


def _unit(names: Iterable[str]) -> Features:
    """Of unit length, so that a long message counts for no more than a short one."""
    distinct = dict.fromkeys(names)
    return dict.fromkeys(distinct, 1 / math.sqrt(len(distinct) or 1))
