"""Messages that lean on the one before: after "no nuts", "eggs too" asks for no eggs, and not for more."""

import re
from typing import NamedTuple

from graphs.turn import Turn
from tools.base.data import load_toml
from tools.customize.reading import read_wishes, shared_way
from tools.customize.spelling import tidied
from tools.household.wording import plain
from tools.measure.wishes import Patterns
from tools.recipe.restrictions import Restriction, avoidables_in
from tools.recipe.words import blanked

_WORDS = Patterns(load_toml(__file__, "echoes.toml"))
_LONGEST = 300


class SpeltOut(NamedTuple):
    told: str
    """As the household's reader goes on from the last message."""
    asked: str
    """As a request that stands alone."""


def spelt_out(turn: Turn, words: str) -> SpeltOut:
    before, same = turn.before, SpeltOut(words, words)
    if not (before.just_told or before.wished) or len(words) > _LONGEST:
        return same
    text = plain(words)
    foods = [(each.start, each.end) for each in avoidables_in(text) if not Restriction(each.what).is_diet]
    if not (found := _WORDS["{echo}"].match(blanked(text, foods, "_"))):
        return same
    named = " and ".join(text[start:end] for start, end in foods if end <= found.end())
    rest = re.sub(r"^ (?=\w)", ", ", text[found.end() :])
    if before.just_told:
        told = f"and {named}. {rest.lstrip(',.;!? ')}".strip()
        return SpeltOut(told, f"no {named}{rest}" if turn.version else told)
    verb = _verb_of_the_last_wish(turn)
    return SpeltOut(*[f"{verb} {named}{rest}"] * 2) if verb else same


def _verb_of_the_last_wish(turn: Turn) -> str:
    if not turn.version:
        return ""
    parent = turn.version.parent if turn.before.just_did == "change" else None
    recipe = turn.dialogues.version(parent).recipe if parent else turn.recipe
    if not (way := shared_way(read_wishes(tidied(turn.before.wished, recipe)[0], recipe))):
        return ""
    if way.kind == "times":
        return f"{abs(way.factor - 1):.0%} {'more' if way.factor > 1 else 'less'}"
    return "no" if way.kind == "without" else way.kind
