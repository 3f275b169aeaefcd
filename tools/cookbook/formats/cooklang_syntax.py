"""Cooklang's syntax (cooklang.org/docs/spec), with the common extensions: modifiers, aliases and `>>` metadata."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

_LETTER = r"(?:\\.|[^\\@#~{}\n])"
_COMPONENT = re.compile(
    r"\\(?P<escaped>.)"
    r"|(?P<sign>[@#~])(?:(?<![~])(?P<modifiers>[@&?+-]{1,4})(?P<earlier>(?<=&)\([=~\d]{1,5}\))?)?"
    rf"(?:(?!\s)(?P<name>{_LETTER}{{0,300}}+)\{{(?P<amount>(?:\\.|[^\\{{}}]){{0,200}}+)\}}"
    r"|(?P<word>(?:\w|[^\x00-\xbf\s\u2000-\u206f\u2e00-\u2e7f\u3000-\u303f\uff00-\uff20])+))"
)
_NOTE = re.compile(r"\(((?:\\.|[^\\()]|\([^()]{0,80}\)){0,300}+)\)")
_COMMENT = re.compile(r"\\.|\[-(?s:.*?)(?:-\]|\Z)|(?<!-)--(?!-)(?P<remark>.*)")
_SPECIAL = re.compile(r"[\\@#~{}]|(?<=[\[-])-|-(?=-)|^[=>]")
REMARK = "\0"
"""Stands between a line and the comment that ended it."""


@dataclass(frozen=True)
class Component:
    kind: Literal["ingredient", "cookware", "timer"]
    name: str
    quantity: str = ""
    unit: str = ""
    note: str = ""
    modifiers: str = ""
    alias: str = ""
    is_made: bool = False
    """It is the result of an earlier step."""


_KINDS: dict[str, Literal["ingredient", "cookware", "timer"]] = {
    "@": "ingredient",
    "#": "cookware",
    "~": "timer",
}


def escaped(text: str, also: str = "") -> str:
    text = _SPECIAL.sub(r"\\\g<0>", text)
    return re.sub(f"[{re.escape(also)}]", r"\\\g<0>", text) if also else text


def unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text).strip()


def with_remarks_marked(text: str) -> str:
    """Block comments go, and a comment that ends a line follows a REMARK."""
    return _COMMENT.sub(
        lambda found: (
            found[0] if found[0][0] == "\\" else f"{REMARK}{found['remark'] or ''}" * (found[0][0] == "-")
        ),
        text,
    )


def _halves(text: str, sign: str) -> tuple[str, str]:
    found = re.match(rf"((?:\\.|[^\\{sign}])*+)[{sign}]?(.*)", text, re.S)
    return (unescaped(found[1]), unescaped(found[2])) if found else ("", "")


def pieces(step: str) -> Iterator[str | Component]:
    position = 0
    while found := _COMPONENT.search(step, position):
        yield step[position : found.start()]
        position = found.end()
        if found["escaped"]:
            yield found["escaped"]
        elif _is_prose(found, step):
            yield found["sign"]
            position = found.start() + 1
        else:
            note = _NOTE.match(step, position) if found["sign"] != "~" else None
            position = note.end() if note else position
            name, alias = _halves(found["name"] or found["word"] or "", "|")
            quantity, unit = _halves(found["amount"] or "", "%")
            yield Component(
                _KINDS[found["sign"]],
                re.split(r"[/\\]", name)[-1] if re.match(r"\.\.?[/\\]", name) else name,
                # "=" fixes an amount, and "*" once asked for it to be scaled.
                quantity.strip("=* "),
                unit,
                unescaped(note[1]) if note else "",
                found["modifiers"] or "",
                alias,
                bool(found["earlier"]),
            )
    yield step[position:]


def _is_prose(found: re.Match[str], step: str) -> bool:
    """As in "~5 minutes", "#2" and "cook@example.org"."""
    if not (word := found["word"]):
        return found["sign"] != "~" and not found["name"].strip()
    is_in_a_word = step[found.start() - 1 : found.start()].isalnum() and step[found.start() - 1].isascii()
    return is_in_a_word or word.isdecimal() or (found["sign"] == "~" and word[0].isdigit())
