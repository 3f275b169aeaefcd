"""A message as the classifiers see it: its words, its context and where it could be cut in two."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from graphs.routing.intents import Intent
from graphs.routing.wording import classes_of, respelled, without_foods, words_of
from tools.base.data import load_toml
from tools.base.text import folded, one_line
from tools.recipe.foods import find_foods

KNOWLEDGE: dict[str, Any] = load_toml(__file__, "routing.toml")

# People put the request first or last, so the middle of a long message is left unread.
_CHARACTERS_AT_EACH_END = 160
_PASTED_LINES = 4
_LONGEST_TO_CUT = 500
_KIND_OF_SUFFIX = {suffix: kind for kind, suffixes in KNOWLEDGE["suffixes"].items() for suffix in suffixes}
_SUFFIX = rf"\.(?:{'|'.join(_KIND_OF_SUFFIX)})\b"
_SITES = "|".join(map(re.escape, KNOWLEDGE["video_sites"]))
_LINK = rf"(?:https?://|www\.|(?:[\w-]+\.)+(?:com|org|net|uk|au|be|tv)/|{_SITES})\S*"
_PATH = (
    rf"""["'][^"'\n]{{1,200}}{_SUFFIX}["']|(?:\\ |\S){{1,200}}{_SUFFIX}|(?:~|\.\.?|[a-z]:)[/\\]\S*|/\w+/\S*"""
)
_LOCATION = re.compile(rf"(?<![^\s(<:])(?:(?P<link>{_LINK})|{_PATH})", re.IGNORECASE)
_VIDEO_LINK = re.compile(rf"(?<![\w-])(?:{_SITES})", re.IGNORECASE)
_JOINER = rf"(?:{'|'.join(sorted(KNOWLEDGE['joiners'], key=len, reverse=True))})\b"
_MARK = r"(?:[,;.!?…]+(?=\s)|[,;](?=[a-z])|\s[-–+&/]+(?=\s)|[—\n])"
_JOINT = re.compile(rf"(?:{_MARK}|\s(?={_JOINER}))(?:[\s,]*(?<!\w){_JOINER})*[\s,]*", re.IGNORECASE)


@dataclass(frozen=True)
class Message:
    text: str
    has_recipe: bool
    attachment: str | None = None
    follows: bool = False
    """This is what remains after an earlier request in the same line."""

    @cached_property
    def plain(self) -> str:
        """Lower case, respelled, of bounded length, and with a word in place of each path or link."""
        text = _LOCATION.sub(lambda found: f"[{_kind(found)}]", self.text)
        text = folded(one_line(text)).replace("’", "'")
        if len(text) > 2 * _CHARACTERS_AT_EACH_END:
            text = f"{text[:_CHARACTERS_AT_EACH_END]} {text[-_CHARACTERS_AT_EACH_END:]}"
        return respelled(text)

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.plain)

    @cached_property
    def classes(self) -> list[str]:
        return classes_of(self.plain)

    @cached_property
    def gist(self) -> str:
        """What the encoder reads. It attends most to the foods, which say least about the intent."""
        return without_foods(self.plain)

    @cached_property
    def source(self) -> str | None:
        """The kind of attachment. A link counts even if nobody attached it; a path may be a place to save to."""
        links = [_kind(found) for found in _LOCATION.finditer(self.text) if found["link"]]
        return links[0] if links and self.attachment in (None, "url") else self.attachment

    @property
    def expected(self) -> list[Intent]:
        """It asks for at least one of these."""
        return [Intent(name) for name in KNOWLEDGE["attachments"].get(self.source, Intent)]

    @property
    def is_pasted(self) -> bool:
        return self.text.strip().count("\n") + 1 >= _PASTED_LINES

    def cuts(self) -> list["Cut"]:
        """Every place where one request could end and another begin."""
        if self.is_pasted or len(self.text) > _LONGEST_TO_CUT:
            return []
        locations = [found.span() for found in _LOCATION.finditer(self.text)]
        names = [(food.start, food.end) for food in find_foods(self.text)]  # "Half and half" is one food.
        joints = [
            found.span()
            for found in _JOINT.finditer(self.text)
            if not any(start < found.start() < end - 1 for start, end in (*locations, *names))
        ]
        joints += [(end, end + 1) for _, end in locations if not any(a <= end <= b for a, b in joints)]
        cuts = (self._cut(start, end) for start, end in sorted(joints))
        return [cut for cut in cuts if cut.first.words and cut.second.words]

    def _cut(self, start: int, end: int) -> "Cut":
        joint = self.text[start:end]
        first = self.text[:start].strip() + ("?" if "?" in joint else "")
        second = Message(self.text[end:].strip(), self.has_recipe, self.source, follows=True)
        return Cut(replace(self, text=first), joint, second, range(start, end + 1))


@dataclass(frozen=True)
class Cut:
    first: Message
    joint: str
    second: Message
    span: range


def _kind(location: re.Match[str]) -> str:
    kind: str = _KIND_OF_SUFFIX.get(location[0].rstrip("\"'.,!?)").rpartition(".")[2].lower(), "file")
    if not location["link"]:
        return kind
    if _VIDEO_LINK.search(location[0]):
        return "video"
    return "url" if kind == "file" else kind
