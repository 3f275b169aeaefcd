"""A cook's words made regular: digits for numbers, "#" for lengths of time, and one clause at a time."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from tools.base.data import load_toml
from tools.base.text import folded
from tools.cook.lengths import lengths_in
from tools.recipe.amounts import splice
from tools.recipe.foods import food_named
from tools.recipe.number_words import ONES, TENS, any_word_for, whole_numbers
from tools.recipe.timing import Duration

ORDERS = load_toml(__file__, "orders.toml")
NAME = r"(?:(?!(?:and|then|but)\b)[a-z0-9#()-]+ ){0,4}?"
_SUBJECT = r"(?:the )?(?:(?!(?:is|are|not|too|no)\b)[a-z]+ ){0,2}(?:is|are|have|look|[a-z]+s)(?: now| all)?"
PATTERNS = {
    name: re.compile(pattern.replace("NAME ", "NAME").replace("NAME", NAME).replace("SUBJECT", _SUBJECT))
    for name, pattern in ORDERS["patterns"].items()
}

# "The next one" and "one for the rice" count nothing.
_ONE = r"(?:(?<=step )|(?<=back ))one|one(?= (?:more )?(?:min|hour|sec|and a half))"
_COMPOUND = rf"{TENS}(?:[ -]{ONES})?"
# Only one hundred: in "at two hundred and ten minutes on the timer", the hundreds are the oven's.
_HUNDRED = rf"(?:a|one) hundred(?:(?: and)? (?:{_COMPOUND}|{any_word_for(range(1, 20))}))?(?= (?:min|sec))"
_IN_WORDS = re.compile(
    rf"\b(?:{_HUNDRED}|{_COMPOUND}|(?:{any_word_for(range(2, 20))}|{_ONE})(?![ -]quarters| and a quarter))\b"
)
_NTH_STEP = re.compile(rf"\b(?:the )?(?:({'|'.join(ORDERS['ordinals'])})|(\d+)(?:st|nd|rd|th)) step\b")
_HOURS_AND_BARE = re.compile(r"\b(\d+ ?(?:h|hrs?|hours?)) ?(\d\d?)\b(?! ?(?:m|sec))")
_BARE_SECONDS = re.compile(r"\b(\d+) ?s\b")
_BARE_MINUTES = re.compile(
    r"(\b(?:timer|alarm|for|in|to|by|another|add|snooze|time|and) |: )(\d+(?:\.\d+)?)"
    r"(?=$|[,!?;]|\.(?!\d)| (?:for|and|more|please|to the|on the)\b)"
)
_TIMED = re.compile(r"\b(?:timers?|alarm|remind|ping|buzz|alert|wake|snooze|set one)\b")
_BREAK = re.compile(r"[,;!?]|\.(?!\d)|:(?!\d)| - | (?:and then|then|and|so|but) ")
_FILLER = re.compile(rf"^(?:(?:{ORDERS['filler']})\b ?)+|(?: (?:{ORDERS['filler']}))+$")
_ENDS_IN_NOW = re.compile(r"\b(?:now wh?[ao]t|what (?:do \w+ do )?now|and now)\b")


class Clause(NamedTuple):
    text: str
    lengths: tuple[Duration, ...]
    """One for each "#"."""


def clauses_in(words: str) -> list[Clause]:
    """Those that are only filler are left out."""
    text = _regular(words)
    lengths = lengths_in(text)
    marks = (
        (each.start, each.end, "# more" if " more " in text[each.start : each.end] else "#")
        for each in lengths
    )
    clauses, waiting = [], iter(lengths)
    for piece in _BREAK.split(splice(text, marks)):
        if bare := _FILLER.sub("", _ENDS_IN_NOW.sub("next", piece.strip())).strip():
            clauses.append(Clause(bare, tuple(next(waiting) for _ in range(bare.count("#")))))
    return clauses


def _regular(words: str) -> str:
    text = re.sub(
        r"(\w+)['’]s\b", lambda found: f"{found[1]} is" if food_named(found[1]) else found[0], folded(words)
    )
    text = " ".join(re.sub("['’]", "", re.sub('["“”#]', " ", text)).split())
    text = re.sub(r"\ba sec\b", "a moment", text)
    text = re.sub(r"[a-z]{3,9}", lambda found: _spelled(found[0]), text)
    text = _IN_WORDS.sub(lambda found: str(*whole_numbers(re.split("[ -]", found[0]))), text)
    text = _NTH_STEP.sub(lambda found: f"step {found[2] or ORDERS['ordinals'][found[1]]}", text)
    text = re.sub(r"(?<=\d) (?=on the (?:clock|timer))", " min ", text)
    text = re.sub(r"\banother (?=minute|hour)", "another 1 ", text)
    text = _BARE_SECONDS.sub(r"\1 sec", _HOURS_AND_BARE.sub(r"\1 \2 min", text))
    # A number after "cancel timer" is a name.
    if (
        _TIMED.search(text)
        and not lengths_in(text)
        and not re.match(r"(?:cancel|stop|pause|resume|dismiss)", text)
    ):
        text = _BARE_MINUTES.sub(r"\1\2 min", text)
    return re.sub(r"^(?:set |start )?\d timers:? (?=\d)", "timer ", text)


def _spelled(word: str) -> str:
    """Two letters swapped, or one doubled or undoubled: "netx", "timmer". "Simmer" and "time" stay."""

    def undoubled(text: str) -> list[str]:
        return sorted(re.sub(r"(.)\1", r"\1", text))

    close = get_close_matches(word, ORDERS["spelled"], 1, 0.7)
    is_slip = close and word[0] == close[0][0] and undoubled(word) == undoubled(close[0])
    return close[0] if is_slip and word != "timers" and not food_named(word) else word
