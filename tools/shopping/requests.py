"""What a message asks of the shopping list."""

import re
from typing import NamedTuple

from tools.base.data import load_toml
from tools.base.text import one_line
from tools.recipe.foods import find_foods
from tools.recipe.words import blanked

REQUESTS = load_toml(__file__, "requests.toml")
PATTERNS: dict[str, re.Pattern[str]] = {
    name: re.compile(pattern, re.I) for name, pattern in REQUESTS["patterns"].items()
}
_ACTIONS = [
    (
        row["name"],
        re.compile(row["pattern"].replace("LIST", REQUESTS["list"]).replace("HOME", REQUESTS["home"]), re.I),
    )
    for row in REQUESTS["actions"]
]
_BREAK = re.compile(
    rf"[;!?]|\.(?!\w)(?<!\boz\.)(?<!\blb\.)| - | so |(?:,|,? and| but| then) (?=(?:{REQUESTS['opens']})\b)",
    re.I,
)
_FILLER = re.compile(rf"^(?:(?:{REQUESTS['filler']})\b,? ?)+|(?:,? (?:{REQUESTS['filler']}))+$", re.I)
_CONTRACTION = re.compile(
    r"\b(i|we|what|it|there|that|let|they|long|week|don|didn|can)['’](?=[a-z]{1,2}\b)", re.I
)
_BETWEEN_THINGS = re.compile(r",(?!\d) ?(?:and )?| (?:and|n|&|plus) (?!a half)", re.I)


class Action(NamedTuple):
    name: str
    """One of those in requests.toml, or empty for a clause that asks for nothing."""
    what: str = ""
    to: str = ""
    without: str = ""


def actions_in(words: str) -> list[Action]:
    """One for each clause. In "we're out of milk, put it on the list" the second only repeats the first."""
    text = _CONTRACTION.sub(r"\1", one_line(words.strip().replace("\n", ", ")).replace(":, ", ": "))
    actions: list[Action] = []
    for clause in filter(None, (_FILLER.sub("", each.strip(" ,")) for each in _BREAK.split(text))):
        action, last = _action(clause), actions[-1] if actions else None
        if last and last.what and PATTERNS["pronoun"].fullmatch(action.what):
            if last.name not in ("", "make", "clear", "show"):
                continue
            is_dish = re.search(r"\b(?:mak|cook|bak)(?:e|ing)?\b", last.what, re.I)
            action = action if is_dish else action._replace(what=_foods_in(last.what) or action.what)
        elif action.name == "tick" and re.fullmatch("the rest|everything else", action.what, re.I):
            spared = (each.what for each in actions if each.name != "tick")
            action = action._replace(without=action.without or _foods_in(", ".join(spared)))
        actions.append(action)
    return actions


def _foods_in(text: str) -> str:
    return ", ".join(text[each.start : each.end] for each in find_foods(text))


def _action(clause: str) -> Action:
    ending = re.search(rf" (?:on|to) {REQUESTS['list']}$", clause, re.I)
    main, *without = PATTERNS["except"].split(clause[: ending.start()] if ending else clause, 1)
    text = main + (ending[0] if ending else "")
    for name, pattern in _ACTIONS:
        if (found := pattern.fullmatch(text)) and (not without or name in ("add", "make", "tick")):
            groups = found.groupdict()
            to, tail = groups.pop("to", None), groups.pop("tail", None)
            what = next(filter(None, groups.values()), "") + (tail or "")
            return Action(name, _FILLER.sub("", what), to or "", "".join(without))
    return Action("", clause)


def things_in(what: str) -> list[str]:
    """ "Macaroni and cheese" is one."""
    what = PATTERNS["kind_after"].sub(r"\g<kind> \g<thing>", what)
    masked = blanked(what, ((each.start, each.end) for each in find_foods(what)), "_")
    cuts = [0, *(end for found in _BETWEEN_THINGS.finditer(masked) for end in found.span()), len(what)]
    things = (what[start:end].strip(" :") for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    bare = filter(None, (PATTERNS["before_a_thing"].sub("", each, 1) for each in things))
    return [PATTERNS["count_after"].sub(r"\g<count> \g<thing>", each) for each in bare]


def is_a_thing(words: str) -> bool:
    return len(words.split()) <= 8 and not PATTERNS["not_a_thing"].search(words)
