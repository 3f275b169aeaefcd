"""The operations, tools and small words that steps are read with."""

import re
from dataclasses import dataclass
from typing import Literal

from tools.base.data import load_toml
from tools.recipe.step_words import STEP_WORDS

WORDS = load_toml(__file__, "words.toml")
_TOOLS = load_toml(__file__, "tools.toml")
PATTERNS = {name: re.compile(pattern, re.I) for name, pattern in WORDS["patterns"].items()}
PURPOSES = {name: re.compile(pattern, re.I) for name, pattern in WORDS["purposes"].items()}
MANUAL = "manual"


@dataclass(frozen=True)
class Operation:
    """The fields are explained in operations.toml."""

    name: str
    kind: Literal["add", "move", "scatter", "dress", "mix", "fry", "boil", "cook", "cut", "handle", "prepare"]
    verbs: tuple[str, ...] = ()
    done: str = ""
    minutes: float = 0.5
    alone: bool = False
    heat: str = ""
    needs: str = ""


OPERATIONS = {
    name: Operation(name, **row | {"verbs": tuple(row.get("verbs", ()))})
    for name, row in load_toml(__file__, "operations.toml").items()
}
VERBS = {
    verb: operation
    for operation in OPERATIONS.values()
    for verb in (operation.name, *operation.verbs)
    if verb != MANUAL
}


def _inflected(ending: str) -> dict[str, str]:
    """Every spelling that a rule could give; the wrong ones never occur in a text."""
    return {
        stem + ending: verb
        for verb in sorted(VERBS, key=lambda verb: verb.endswith("e"))
        for stem in (verb, verb.removesuffix("e"), verb + verb[-1], re.sub("y$", "i", verb))
    }


GERUNDS = _inflected("ing")
PARTICIPLES: dict[str, str] = _inflected("ed") | WORDS["participles"]

TOOL_KINDS: dict[str, str] = {
    name: kind for group in _TOOLS.values() for kind, names in group.items() for name in names
}
TOOL_KINDS["pan"] = "stove"
VESSELS: dict[str, frozenset[str]] = {kind: frozenset(names) for kind, names in _TOOLS["vessels"].items()}


def word_set(name: str) -> frozenset[str]:
    return frozenset(WORDS[name])


DETERMINERS, PREPOSITIONS, TOWARDS = word_set("determiners"), word_set("prepositions"), word_set("towards")
PARTS, SHAPES, VAGUE = word_set("parts"), word_set("shapes"), word_set("vague")
MADE = (word_set("made") | frozenset(STEP_WORDS["made"])) - {"pan"}
COLLECTIVES: dict[str, list[str]] = STEP_WORDS["collectives"]

_IDIOMS = [
    (
        re.compile(row["verb"]),
        re.compile(row.get("rest", ""), re.I),
        re.compile(row.get("not", "$^x"), re.I),
        row,
    )
    for row in load_toml(__file__, "idioms.toml")["idioms"]
]


def operation_of(verb: str, rest: str, *, on_tool: bool, is_let: bool) -> Operation:
    """`rest` is the clause after the verb, and `on_tool` says that its object is a tool and no food."""
    for verbs, wanted, unwanted, row in _IDIOMS:
        fits = (
            verbs.fullmatch(verb) and row.get("tool", on_tool) == on_tool and row.get("let", is_let) == is_let
        )
        if fits and wanted.search(rest) and not unwanted.search(rest):
            return OPERATIONS[row["operation"]]
    return VERBS.get(verb, OPERATIONS[MANUAL])
