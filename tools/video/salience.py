"""Which lines of speech state a step, judged from many weak signs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from tools.base.data import load_toml
from tools.recipe.flow.lexicon import PARTICIPLES
from tools.recipe.foods import Food
from tools.video.actions import Action
from tools.video.grammar import HAVE, SPOKEN_VERBS
from tools.video.lines import Line
from tools.video.terms import Term

_DATA = load_toml(__file__, "salience.toml")
_PATTERNS = {name: re.compile(pattern) for name, pattern in _DATA["patterns"].items()}
_COOKING_VERBS = (SPOKEN_VERBS - {HAVE}) | {
    word for word, verb in PARTICIPLES.items() if verb in SPOKEN_VERBS
}
_SLOW_WORD, _MANY_WORDS, _CLOSING = 0.6, 30, 0.9


def lines_stating_steps(
    lines: Sequence[Line], terms: Sequence[Term], actions: Sequence[Action]
) -> frozenset[int]:
    signs: dict[int, set[str]] = defaultdict(set)
    for line, sign in (*_in_words(lines, terms), *_in_actions(len(lines), actions)):
        signs[line].add(sign)
    scores = {line: sum(_DATA["weights"][sign] for sign in found) for line, found in signs.items()}
    return frozenset(line for line, score in scores.items() if score >= _DATA["threshold"])


def without_asides(actions: Sequence[Action], step_lines: frozenset[int]) -> Iterator[Action]:
    """Outside those lines, an order that names nothing is talk if it is optional or repeats the last."""
    last = None
    for action in actions:
        is_bare = not (action.things or action.until) and step_lines.isdisjoint(action.lines)
        is_repeat = last and (last.verb, last.particle, last.forbidden) == (
            action.verb,
            action.particle,
            action.forbidden,
        )
        if not (is_bare and (action.optional or is_repeat)):
            yield action
        last = action


def _in_words(lines: Sequence[Line], terms: Sequence[Term]) -> Iterator[tuple[int, str]]:
    said: dict[int, list[Term]] = defaultdict(list)
    for term in terms:
        said[term.moment.line].append(term)
    known: set[Food] = set()
    for index, within in said.items():
        line, text = lines[index], " ".join(each.text for each in within)
        foods, kinds = {each.food for each in within if each.food}, {each.kind for each in within}
        words = len(line.text.split())
        signs = {name: bool(pattern.search(text)) for name, pattern in _PATTERNS.items()} | {
            "cooking_verb": any(each.text in _COOKING_VERBS for each in within),
            "food": bool(foods),
            "new_food": not foods <= known,
            "amount": any(each.amount for each in within),
            "tool": "tool" in kinds,
            "setting": not kinds.isdisjoint(("time", "temperature", "heat")),
            "pause": line.end - line.start > _SLOW_WORD * words,
            "rambling": words > _MANY_WORDS,
            "closing": index > _CLOSING * len(lines),
        }
        known |= foods
        yield from ((index, name) for name, is_there in signs.items() if is_there)


def _in_actions(count: int, actions: Sequence[Action]) -> Iterator[tuple[int, str]]:
    ordered: set[int] = set()
    used: set[Food] = set()
    for action in actions:
        first = min(action.lines)
        if action.verb in ("", HAVE):
            yield first, "laid_out"
            continue
        yield first, "second_order" if first in ordered else "order"
        yield from ((line, "order") for line in action.lines)
        ordered.add(first)
        for each in action.foods:
            if each.food and each.food not in used:
                used.add(each.food)
                yield each.moment.line, "food_goes_in"
    within = range(min(ordered), max(ordered) + 1) if ordered else ()
    yield from ((line, "outside") for line in range(count) if line not in within)
