"""Paths in a message, as people type, paste or drag them into a terminal."""

# os.path never raises on what a message may hold, such as an overlong word or an unknown ~user; pathlib does.
# ruff: noqa: PTH110, PTH111, PTH112

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit
from urllib.request import url2pathname

from PIL.Image import Image

from graphs.routing.message import KNOWLEDGE
from tools.base.errors import BadInput
from tools.cookbook.formats.choosing import is_recipe_file
from tools.models.photos import open_photo
from tools.recipe.words import any_of

Attached = str | Path | Image
Kind = Literal["photo", "video", "url", "file"]

_KIND_OF_SUFFIX: dict[str, Kind] = {
    suffix: kind for kind, suffixes in KNOWLEDGE["suffixes"].items() for suffix in suffixes
}
_SUFFIX = rf"\.{any_of(_KIND_OF_SUFFIX)}(?![\w/]|\.\w)"
_ROOT = r"(?:~?/|\.\.?/|[A-Za-z]:\\|file://)"
_WORD = r"(?:\\.|[^\s\\])+" if os.sep == "/" else r"\S+"
_PATH = re.compile(
    rf"""(?<!\S)(?:[<("']?(?P<link>https?://\S+)|(?P<quote>["'])(?P<quoted>(?:(?!(?P=quote)).){{1,1000}})(?P=quote)|(?P<word>{_WORD}))""",
    re.I,
)
_AFTER_A_NAME = re.compile(r"\W*(?:$|(?:for me|please|pls|thanks|instead|too|as well)\b)", re.I)
_MOST_WORDS_IN_A_PATH = 12


@dataclass(frozen=True)
class Attachment:
    source: Attached

    @property
    def kind(self) -> Kind:
        if isinstance(self.source, Image):
            return "photo"
        if re.match("https?://", str(self.source), re.I):
            return "url"
        # A photo is known by its content, so a file with no known suffix is taken for one.
        path = Path(self.source)
        if os.path.isdir(os.path.expanduser(path)) or is_recipe_file(path.name):
            return "file"
        return _KIND_OF_SUFFIX.get(path.suffix.lower()[1:], "photo")


def only_photo(attachments: Sequence[Attachment]) -> Image | None:
    photos = [each.source for each in attachments if each.kind == "photo"]
    if len(photos) > 1:
        raise BadInput("Send one photo at a time.")
    return open_photo(photos[0]) if photos else None


def _unescaped(text: str) -> str:
    if text.startswith("file://"):
        return url2pathname(urlsplit(text).path)
    return re.sub(r"\\(.)", r"\1", text) if os.sep == "/" else text


def _exists(text: str) -> bool:
    return os.path.exists(os.path.expanduser(text))


def _path_at(message: str, found: re.Match[str]) -> tuple[str, int] | None:
    """The path that starts with this word, and where it ends."""
    if found["link"]:
        link = found["link"].rstrip(",.;:!?\"'>")
        return link[:-1] if link.endswith(")") and "(" not in link else link, found.end()
    if quoted := found["quoted"]:
        is_path = re.search(f"{_SUFFIX}$", quoted, re.I) or (re.match(_ROOT, quoted) and _exists(quoted))
        return (quoted, found.end()) if is_path else None
    rooted = re.match(rf"{_ROOT}[^\s/]", found["word"])
    # An unquoted path may have spaces: the longest one that exists is meant.
    rest = message[found.start() : found.start() + 1000]
    ends = [word.end() for word in re.finditer(_WORD, rest)][:_MOST_WORDS_IN_A_PATH]
    for end in reversed(ends):
        text = _unescaped(rest[:end].rstrip(",.;:!?)"))
        if (rooted or re.search(f"{_SUFFIX}$", text, re.I) or is_recipe_file(text)) and _exists(text):
            return text, found.start() + end
    if re.match(r"/[a-zA-Z]+\s", rest):  # A slash command.
        return None
    # One that does not exist is still a path, so that the cook is told so, or it is written.
    missing = re.match(
        rf"(?:{_ROOT}(?:(?! {_ROOT})[^\n])*?|{_WORD}?){_SUFFIX}" if rooted else rf"\w\S*?{_SUFFIX}",
        rest,
        re.I,
    )
    # "Stir it.cook on low" only lacks a space.
    may_be_a_verb = missing and not rooted and missing[0].lower().endswith(".cook")
    if missing and may_be_a_verb and not _AFTER_A_NAME.match(rest, missing.end()):
        return None
    return (_unescaped(missing[0]), found.start() + missing.end()) if missing else None


def split_message(message: str, given: Sequence[Attached] = ()) -> tuple[str, list[Attachment]]:
    """The words without their paths, and everything that is attached."""
    attachments, words, position = [Attachment(source) for source in given], [], 0
    for found in _PATH.finditer(message):
        if found.start() >= position and (path := _path_at(message, found)):
            words.append(message[position : found.start()])
            attachments.append(Attachment(path[0]))
            position = path[1]
    return " ".join(filter(None, (part.strip() for part in (*words, message[position:])))), attachments
