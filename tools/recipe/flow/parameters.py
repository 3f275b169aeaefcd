"""How a clause says that its operation is done, as places in the step."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from tools.recipe.flow.clauses import Clause
from tools.recipe.flow.graph import PARAMETERS, Span
from tools.recipe.flow.lexicon import PATTERNS, word_set
from tools.recipe.flow.phrases import Phrase
from tools.recipe.flow.tokens import Token
from tools.recipe.flow.verbs import UNTIL, is_adverb

_ARTICLES = frozenset(
    ("the", "a", "an", "your", "of", "each", ",", "same", "another", "separate", "prepared", "preheated")
)
_LOOSE_ENDS = word_set("joiners") | {
    "about",
    "approximately",
    "for",
    "at",
    "least",
    "around",
    "just",
    "another",
    "a",
    "further",
    *",;(.:-–—",
}
_HEDGE = re.compile(r"(?:at least|about) $", re.I)
_LIMIT = re.compile(r"(?:below|above|under|at least|(?:no )?(?:more|less|hotter) than) $", re.I)
_TIME_AFTER = re.compile(r"(?: (?:more|longer))?(?: (?:on )?(?:per|each|a) side| or overnight)?", re.I)
_SAME_SETTING = re.compile(r"[\s(/,]*(?:or |fan )?|\s?fan[\s(/,]*", re.I)
_NO_MANNER = frozenset(("finally", "lastly", "approximately", "preferably", "firstly", "completely"))


def parameters_of(
    step: str, clause: Clause
) -> tuple[dict[str, tuple[Span, ...]], tuple[float, float] | None]:
    """And the minutes that it takes, if it says."""
    found: dict[str, list[Span]] = defaultdict(list)
    found["tool"] = [
        tool_span(tool)
        for tool in clause.tools
        if tool.part in ("main", "how") and tool.tool_kind != "fixtures"
    ]
    found["into"] = [
        (product.lead[0].start if product.lead else product.start, product.end)
        for product in clause.products
        if product.part == "main"
    ]
    minutes = None
    if time := _time(step, clause):
        hedge, after = (
            _HEDGE.search(step, max(0, time.start - 16), time.start),
            _TIME_AFTER.match(step, time.end),
        )
        assert after
        found["time"] = [(hedge.start() if hedge else time.start, after.end())]
        times = 2 if PATTERNS["each_side"].search(after[0]) else 1
        minutes = (time.minutes[0] * times, time.minutes[1] * times)
    for name, span in _stretches(clause, time):
        found[name].append(span)
    found["when"] += [
        each.span()
        for each in PATTERNS["for_the_last"].finditer(step, clause.start, clause.end)
        if not found["when"]
    ]
    found["temperature"] = _temperatures(step, clause)
    for token, part in clause.tokens:
        if token.kind in ("heat", "speed") and part != "until":
            found[token.kind].append((token.start, token.start + len(token.key)))
    found["how"] = sorted({*found["how"], *_manner(step, clause)})
    return {name: tuple(found[name]) for name in PARAMETERS if found[name]}, minutes


def tool_span(tool: Phrase) -> Span:
    """With its size and kind, and without its article."""
    start = tool.start
    for token in reversed(tool.lead):
        if token.key in _ARTICLES and not (
            token.key == "," and token is not tool.lead[0] and start < tool.start
        ):
            break
        start = start if token.key == "," else token.start
    return start, tool.end


def _time(step: str, clause: Clause) -> Token | None:
    times = [
        (part in ("aside", "when"), token.key.lower().endswith("night"), place)
        for place, (token, part) in enumerate(clause.tokens)
        if token.kind == "time"
        and not PATTERNS["not_a_length"].search(step, max(0, token.start - 20), token.start)
        and not PATTERNS["ahead"].match(step, token.end)
        and not (clause.verb and token.start < clause.verb.start and step.startswith(" before", token.end))
    ]
    return clause.tokens[min(times)[2]][0] if times else None


def _temperatures(step: str, clause: Clause) -> list[Span]:
    """ "200°C (400°F)" is one."""
    spans: list[Span] = []
    for token, part in clause.tokens:
        if token.kind != "temperature" or part in ("until", "when"):
            continue
        if spans and _SAME_SETTING.fullmatch(step, spans[-1][1], token.start):
            closes = step.count("(", spans[-1][0], token.end) and step.startswith(")", token.end)
            spans[-1] = (spans[-1][0], token.end + bool(closes))
        elif part != "aside":
            limit = _LIMIT.search(step, max(0, token.start - 16), token.start)
            spans.append((limit.start() if limit else token.start, token.end))
    return spans


def _stretches(clause: Clause, time: Token | None) -> Iterator[tuple[str, Span]]:
    """The runs of words that say until when, on what condition, how or why."""
    rows, last = [], "main"
    for token, part in clause.tokens:
        last = last if part == "aside" else part
        rows.append((last, token))
    for name, run in groupby(rows, lambda row: row[0]):
        tokens = [token for _, token in run]
        if name == "main":
            continue
        if time in tokens and name != "when" and (place := tokens.index(time)) > 1:
            tokens = tokens[:place]
        tokens = tokens[tokens[0].key in UNTIL :]
        while tokens and tokens[-1].key in _LOOSE_ENDS:
            tokens.pop()
        if len(tokens) > (name == "purpose"):
            yield name, (tokens[0].start, tokens[-1].end)


def _manner(step: str, clause: Clause) -> Iterator[Span]:
    """Not the words that describe a food or a tool: "finely chopped onion", "hot water"."""
    described = {
        token.start
        for phrase in (*clause.foods, *clause.tools, *clause.products)
        for token in (*phrase.lead, *phrase.tokens)
    }
    free = {
        token.start: token
        for token, part in clause.tokens
        if part == "main" and token.start not in described and token.kind != "verb"
    }
    for token in free.values():
        if found := PATTERNS["manner"].match(step, token.start, clause.end):
            if not step.endswith(("partly ", "partially ", "a "), 0, token.start):
                yield found.span()
        elif token.key.endswith("ly") and is_adverb(token) and token.key not in _NO_MANNER:
            yield token.start, token.end
    yield from ((verb.start, verb.end) for verb in clause.gerunds if verb.kind == "verb")
