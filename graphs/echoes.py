"""Messages that lean on the one before: after "no nuts", "eggs too" asks for no eggs, and not for more."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from graphs.routing.intents import Intent, Request
from graphs.turn import Turn
from tools.base.data import load_toml
from tools.customize.reading import read_wishes, shared_way
from tools.customize.spelling import tidied
from tools.customize.things import AMOUNT
from tools.customize.wishes import Wish
from tools.household.statements import Told
from tools.household.wording import plain
from tools.measure.wishes import Patterns
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Named, Restriction, avoidables_in
from tools.recipe.units import UNIT
from tools.recipe.words import blanked

WORDS = Patterns({**load_toml(__file__, "echoes.toml"), "amount": AMOUNT, "unit": UNIT})
TAKE_NOTE = Request(Intent.REMEMBER, "")


class SpeltOut(NamedTuple):
    words: str
    """As a message that stands alone."""
    told: tuple[Told, ...] = ()
    """What it says of someone, which only the message before makes plain."""
    requests: tuple[Request, ...] = ()
    """Where there is no need to route it."""


class Shape(NamedTuple):
    text: str
    foods: list[Named]
    blank: str
    """The text with each food as a run of "_"."""

    def is_just(self, pattern: str) -> re.Match[str] | None:
        return WORDS[f"{{{pattern}}}"].fullmatch(self.blank.rstrip(".! "))

    def names(self, foods: Iterable[Named] | None = None) -> str:
        return " and ".join(
            self.text[each.start : each.end] for each in (self.foods if foods is None else foods)
        )


def shape_of(words: str) -> Shape:
    text = plain(words)
    foods = [each for each in avoidables_in(text) if not Restriction(each.what).is_diet]
    return Shape(text, foods, blanked(text, ((each.start, each.end) for each in foods), "_"))


def told_likewise(turn: Turn, foods: Iterable[Named]) -> tuple[Told, ...]:
    """For the person and the reason that were last told."""
    last = turn.last_told
    return tuple(
        replace(last, restriction=replace(last.restriction, what=each.what)) for each in foods if last
    )


def last_wishes(turn: Turn) -> list[Wish]:
    if not (turn.version and turn.before.wished):
        return []
    parent = turn.version.parent if turn.before.just_did == "change" else None
    return wishes_in(turn.before.wished, turn.dialogues.version(parent).recipe if parent else turn.recipe)


def wishes_in(words: str, recipe: Recipe) -> list[Wish]:
    return read_wishes(tidied(words, recipe)[0], recipe)


def echoed(turn: Turn, said: Shape) -> SpeltOut | None:
    before = turn.before
    follows_on = before.just_told or before.told_lately or before.wished
    if not follows_on or not (found := WORDS["{echo}"].match(said.blank)):
        return None
    foods = [each for each in said.foods if each.end <= found.end()]
    named, rest = said.names(foods), re.sub(r"^ (?=\w)", ", ", said.text[found.end() :])
    # After a question, a bare "and the eggs" may be another one.
    if before.just_told or (before.told_lately and WORDS["{likewise}"].search(found[0])):
        words = f"no {named}{rest}" if turn.version else rest.lstrip(",.;!? ")
        return SpeltOut(words, told_likewise(turn, foods), () if re.search(r"\w", rest) else (TAKE_NOTE,))
    if not (way := shared_way(last_wishes(turn))):
        return None
    verb = "no" if way.kind == "without" else way.kind
    if way.kind == "times":
        verb = f"{abs(way.factor - 1):.0%} {'more' if way.factor > 1 else 'less'}"
    return SpeltOut(f"{verb} {named}{rest}")
