"""What a message asks of cook mode."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tools.cook.speech import ORDERS, PATTERNS, Clause, clauses_in
from tools.cook.timers import Timer
from tools.recipe.foods import find_foods, food_named
from tools.recipe.timing import Duration
from tools.recipe.words import keys_in, stems

_MOVES = [
    (row["name"], re.compile(rf"\b(?:{row['anywhere']})\b"), re.compile(row.get("alone", "$^")))
    for row in ORDERS["moves"]
]
_VERBS = {name: re.compile(pattern) for name, pattern in ORDERS["verbs"].items()}
_EMPTY = frozenset(ORDERS["words"]["empty"].split())
_STARTS = re.compile(r"(?:set|start|put|time)\b")
_LONGEST_NAME = 3
_A_MOMENT = 2 / 60


class Move(NamedTuple):
    name: str
    """One of those in orders.toml."""
    number: int | None = None


@dataclass(frozen=True)
class TimerOrder:
    verb: str
    length: Duration | None
    name: str
    """The cook's words for the timer; empty where there are none."""
    of_all: bool
    text: str


def move_of(clause: str) -> Move | None:
    """Where the clause says nothing else."""
    matches = (
        (name, anywhere.fullmatch(clause) or alone.fullmatch(clause)) for name, anywhere, alone in _MOVES
    )
    return next((_move(name, found) for name, found in matches if found), None)


def _move(name: str, found: re.Match[str]) -> Move:
    number = next(filter(None, found.groupdict().values()), None)
    return Move(name, None if number is None else int(number[:9]))


def read_orders(words: str) -> tuple[Move | None, list[TimerOrder]]:
    """At most one move, as "done, next" is one step."""
    clauses = clauses_in(words)
    others = [each for each in clauses if not move_of(each.text)]
    # "It's been 10 minutes, what now?" sets no timer.
    if not any(PATTERNS["about_timers"].search(each.text) for each in others):
        move = _move_in(clauses)
        if (lengths := [length for each in others for length in each.lengths]) and all(
            each.most <= _A_MOMENT for each in lengths
        ):
            return move or Move("hold"), []  # "Two secs".
        if (move and not any(_is_timing(each.text) for each in others)) or not any(
            each.lengths for each in others
        ):
            return move, []
    return _move_in([each for each in clauses if each not in others]), _timer_orders(others)


def _move_in(clauses: Sequence[Clause]) -> Move | None:
    moves = (
        _move(name, found)
        for name, anywhere, alone in _MOVES
        for clause in clauses
        if (found := anywhere.search(clause.text) or alone.fullmatch(clause.text))
    )
    return next(moves, None)


def _timer_orders(clauses: Sequence[Clause]) -> list[TimerOrder]:
    """Each clause about a timer is an order. "Pasta's in" and ", 8 minutes" belong to the one beside them."""
    groups: list[list[Clause]] = [[]]
    for clause in clauses:
        earlier = [each for each in groups[-1] if _is_timed(each)]
        has_length = any(each.lengths for each in earlier)
        is_own = _verb(clause.text) or _STARTS.match(clause.text) or (has_length and clause.lengths)
        if earlier and _is_timed(clause) and is_own and not PATTERNS["only_reminds"].fullmatch(clause.text):
            groups.append([])
        groups[-1].append(clause)
    orders: list[TimerOrder] = []
    for group in groups:
        timed = [each for each in group if _is_timed(each)]
        text = " ".join(each.text for each in timed)
        verb = _verb(text) or (orders[-1].verb if orders and not _STARTS.match(text) else "start")
        foods = (each.text[found.start : found.end] for each in group for found in find_foods(each.text))
        name = _name(text) or next(foods, "")
        lengths = [length for each in timed for length in each.lengths]
        # "Add 2 minutes to the 10 minute timer" names it by its length.
        by_length = re.search(r"\b(?:the|my|that) # (?:timer|alarm|one)", text)
        if by_length and verb != "start":
            named = lengths.pop(text[: text.rindex("# ", 0, by_length.end())].count("#"))
            name = f"{named.least * 60:.0f} s"
        own = lengths if verb == "start" else lengths[:1]
        order = TimerOrder(verb, None, name, bool(PATTERNS["every_timer"].search(text)), text)
        orders += [replace(order, length=each) for each in own] or [order]
    return orders


def _is_timed(clause: Clause) -> bool:
    text = clause.text
    return bool(
        clause.lengths or PATTERNS["about_timers"].search(text) or re.search(r"\b(?:one|another) for\b", text)
    )


def _verb(text: str) -> str:
    return next((name for name, pattern in _VERBS.items() if pattern.search(text)), "")


def _name(text: str) -> str:
    if found := PATTERNS["names"].search(text):
        return re.sub(r"(?: for)? #", "", found["called"] or found["task"])
    if "#" in text and not PATTERNS["a_timer"].search(text):
        timed = PATTERNS["thing_timed"].search(text)
        foods = (text[each.start : each.end] for each in find_foods(text))
        text = next(foods, (timed[1] or timed[2]) if timed else "")
    words = [word for word in keys_in(re.sub(r"\b(?:for )?step \d+", "", text)) if word not in _EMPTY]
    return " ".join(words[:_LONGEST_NAME])


def is_plain(words: str, *, cooking: bool, has_recipe: bool, timers: Sequence[Timer]) -> bool:
    """Whether every clause is an order for cook mode, and could be nothing else."""

    def is_order(clause: str) -> bool:
        if move := move_of(clause):
            needs_no_place = move.name == "start" or (move.name == "step" and not clause.isdecimal())
            is_for_timers = bool(timers) and move.name in ("hold", "resume")
            return cooking or is_for_timers or (has_recipe and needs_no_place)
        if PATTERNS["asks_for_advice"].search(clause):
            return False
        return bool(
            PATTERNS["a_timer"].search(clause)
            or PATTERNS["plain_timer"].fullmatch(clause)
            or (timers and PATTERNS["plain_with_timers"].fullmatch(clause))
            or ((cooking or timers) and _is_timing(clause))
            or (cooking and (is_report(clause) or PATTERNS["a_part"].fullmatch(clause)))
        )

    clauses = [each.text for each in clauses_in(words)]
    is_timed = any(
        PATTERNS["a_timer"].search(each) or PATTERNS["plain_timer"].fullmatch(each) for each in clauses
    )
    is_beside = is_timed or (any("#" in each for each in clauses) and bool(cooking or timers))
    return bool(clauses) and all(
        is_order(each) or (is_beside and (is_report(each) or _is_timing(each) or _is_another(each)))
        for each in clauses
    )


def is_report(clause: str) -> bool:
    return bool(PATTERNS["under_way"].fullmatch(clause) or PATTERNS["finished"].fullmatch(clause))


def _is_another(clause: str) -> bool:
    return bool(re.match(r"(?:one|another)(?: one)? for\b", clause))


def gives_a_time(words: str) -> bool:
    return any(_is_timing(each.text) for each in clauses_in(words))


def _is_timing(clause: str) -> bool:
    return "#" in clause and not PATTERNS["not_an_order"].search(clause)


def with_timer_said(words: str, timers: Sequence[Timer]) -> str | None:
    """ "Pause the pasta timer" for "pause the pasta", where there is such a timer."""
    clauses = clauses_in(words)
    found = PATTERNS["plain_by_name"].fullmatch(clauses[0].text) if len(clauses) == 1 else None
    words_named = set(keys_in(next(filter(None, found.groups())))) - _EMPTY if found else set()
    is_named = words_named and any(
        all(best_named(word, [each.name]) for word in words_named) for each in timers
    )
    if timers and len(clauses) == 1 and PATTERNS["by_pronoun"].fullmatch(clauses[0].text):
        is_named = True
    return f"{words.rstrip(' .!?')} timer" if is_named else None


def best_named(name: str, names: Sequence[str]) -> list[str]:
    """Those that share most words with it; none if none shares one."""
    wanted = set(stems(name)) - _EMPTY
    if exact := [each for each in names if set(stems(each)) - _EMPTY == wanted]:
        return exact
    scores = [sum(any(_is_same(word, own) for own in stems(each)) for word in wanted) for each in names]
    return [each for each, score in zip(names, scores, strict=True) if score and score == max(scores)]


def _is_same(word: str, other: str) -> bool:
    """As "baking" is to "bake", and "pasta" to "spaghetti"."""
    general, food = food_named(word), food_named(other)
    if general and food:
        return food.is_a(general.name)
    return word == other or (word.endswith("ing") and other.startswith(word[: max(3, len(word) - 4)]))
