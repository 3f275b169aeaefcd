"""Messages that need no classifier: slash commands, and replies to what Sous just said."""

import re
from collections.abc import Sequence

from graphs.routing.intents import Intent, Request
from tools.base.data import load_toml
from tools.base.errors import BadInput
from tools.household.statements import plain
from tools.recipe.words import stems

_CHAT = load_toml(__file__, "chat.toml")
PURPOSES = {Intent(name): purpose for name, purpose in _CHAT["intents"].items()}
ABOUT: dict[str, str] = _CHAT["about"]
SLASH_COMMANDS = (*(f"/{name}" for name in (*PURPOSES, *_CHAT["shortcuts"])),)
_LONGEST_REPLY = 120


def is_just(what: str, message: str) -> bool:
    return len(message) < _LONGEST_REPLY and bool(re.fullmatch(_CHAT["patterns"][what], plain(message)))


def mentions(what: str, message: str) -> bool:
    return bool(re.search(_CHAT["patterns"][what], plain(message)))


def without(what: str, message: str) -> str:
    return re.sub(_CHAT["patterns"][what], " ", plain(message))


def slash_command(message: str) -> Request | None:
    if not (found := re.fullmatch(r"/([a-zA-Z]+)(?:\s+(.*))?", message, re.S)):
        return None
    name, words = _CHAT["shortcuts"].get(found[1].lower(), (found[1].lower(), ""))
    if name not in PURPOSES:
        raise BadInput(f"There is no command /{found[1]}; /help lists them.")
    return Request(Intent(name), f"{words} {found[2] or ''}".strip())


def chosen(message: str, titles: Sequence[str]) -> int | None:
    """The place, from 0, that "the second one", "2" or a title picks."""

    def bare(text: str) -> list[str]:
        return stems(without("around_a_choice", text))

    if len(message) > _LONGEST_REPLY or not titles:
        return None
    words = bare(
        re.sub(r"\b(\d)(?:st|nd|rd|th)\b", r"\1", re.sub(r"\b(?:number|option) one\b", "1", message.lower()))
    )
    if (
        len(words) == 1
        and (number := int(words[0]) if words[0].isdecimal() else _CHAT["ordinals"].get(words[0])) is not None
    ):
        return (
            range(len(titles))[number - 1 if number > 0 else -1] if number and number <= len(titles) else None
        )
    same = [place for place, title in enumerate(titles) if words and words == bare(title)]
    points = re.search(r"\bthe\b.*\bone\b", message, re.I)
    partly = [
        place for place, title in enumerate(titles) if points and words and set(words) <= set(bare(title))
    ]
    return (same or partly)[0] if len(same or partly) == 1 else None
