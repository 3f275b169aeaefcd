"""The lines of a Markdown or plain text, each without its markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Literal

from tools.base.text import one_line

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

STEP_NUMBER = re.compile(r"(?:\d{1,3}(?:\.(?!\d)|\))\s*|step \d+\b[\s.:)–-]*)", re.I)

_BULLET = re.compile(r"[-*+–—](?:\s+|$)(?:\[[ xX]\]\s+)?|[•·▢☐◦▪●‣⁃○■□▫∙◆►▶➤➢→✓✔]\s*|-(?=\w)")
_HEADING = re.compile(r"(#{1,6})(?!#)\s*")
_RULE = re.compile(r"([-=*_])(?: ?\1){2,}")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[|:\s-]+")
_UNSEEN = re.compile(r"(?:`{3,}|~{3,})\w*|\[[^\]]+\]: \S+")
_HTML = re.compile(r"(?<!\\)</?(?:a|b|br|div|em|i|img|p|span|strong|u)(?: [\w-]+=[^<>]*| ?/)?>", re.I)
_REFERENCE = re.compile(r"(?<!\\)(?:!\[[^\[\]]*\]|\[([^\[\]]+)\])\[[^\[\]]*\]")
_MARKUP = re.compile(r"[*_\[`\\<]|&#?\w+;")


@dataclass(frozen=True)
class Line:
    kind: Literal["heading", "bullet", "numbered", "row", "header", "rule", "text"]
    text: str
    marked: str = ""
    """The text with its emphasis and escapes."""
    depth: int = 0
    """A heading's level, or how far any other line is indented."""
    after_gap: bool = False
    cells: tuple[str, ...] = ()

    @property
    def is_item(self) -> bool:
        return self.kind in ("bullet", "numbered")

    @property
    def is_literal(self) -> bool:
        """Its first character is escaped, so it is no keyword."""
        return self.marked.startswith(("\\", "&#"))

    def is_wrapped_in(self, mark: str) -> bool:
        return self.kind == "text" and self.marked.rstrip(":") in (
            f"{sign * len(mark)}{text}{sign * len(mark)}"
            for sign in "*_"
            for text in (self.text, self.text.rstrip(":"))
        )


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["emphasis", "link", "image", "escape", "backticks", "entity"])


def plain(text: str) -> str:
    if _MARKUP.search(text):
        tokens = _parser().parseInline(_REFERENCE.sub(r"\1", _HTML.sub(" ", text)))[0].children or []
        text = "".join(token.content for token in tokens if token.type in ("text", "code_inline"))
    return one_line(text)


def escaped(text: str, *, is_keyword: bool = False) -> str:
    """Markdown that reads back as this very text, and not as a list, a heading or a detail."""
    first, rest = text[:1], text[1:]
    if plain(text) != text or text.endswith("#") or (first in "*_`[" and _MARKUP.search(rest)):
        first, rest = (re.sub(r"[*_\[\]`\\&<#]", r"\\\g<0>", part) for part in (first, rest))
    if len(first) == 1 and (is_keyword or first in "#[|>-*+=_~`" or _BULLET.match(text)):
        first = f"\\{first}" if first.isascii() and not first.isalnum() else f"&#{ord(first)};"
    return first + rest


def without_marker(line: str) -> str:
    """Less the bullet or the number that a list gave it."""
    line = line.strip()
    marker = re.match(r"[-–•*▢]\s+|\d{1,3}[.)]\s+", line)
    return line[marker.end() :] if marker else line


def read_lines(text: str) -> Iterator[Line]:
    rows = text.expandtabs(4).splitlines()
    after_gap, skip, in_table = True, False, False
    for row, below in zip(rows, [*map(str.strip, rows[1:]), ""], strict=False):
        line = None if skip else _line(row, after_gap, below, in_table)
        in_table = in_table if skip else bool(line and line.cells)
        # A heading may be underlined, and a table's header always is.
        skip = bool(line and (line.kind == "header" or (line.kind == "heading" and "#" not in row[:4])))
        if line:
            yield line
        after_gap = not line


def _line(row: str, after_gap: bool, below: str, in_table: bool) -> Line | None:
    marked = row.strip().lstrip("> ")
    depth = len(row) - len(row.lstrip())
    if _RULE.fullmatch(marked):
        return Line("rule", "")
    if _UNSEEN.fullmatch(marked) or _TABLE_RULE.fullmatch(marked):
        return None
    is_header = "|" in marked and _TABLE_RULE.fullmatch(below)
    if is_header or marked.startswith("|") or (in_table and "|" in marked):
        cells = tuple(map(plain, marked.strip("|").split("|")))
        text = ", ".join(filter(None, cells))
        return Line("header" if is_header else "row", text, cells=cells) if text else None
    kind: Literal["heading", "bullet", "numbered", "text"] = "text"
    if depth < 4 and (marker := _HEADING.match(marked)):
        kind, depth, marked = "heading", len(marker[1]), re.sub(r" #+$", "", marked[marker.end() :])
    elif marker := _BULLET.match(marked):
        kind, marked = "bullet", marked[marker.end() :]
    elif marker := STEP_NUMBER.match(marked):
        kind, marked = "numbered", marked[marker.end() :]
    elif after_gap and not depth and re.fullmatch(r"={3,}|-{3,}", below):
        kind, depth = "heading", 1 if below[0] == "=" else 2
    return Line(kind, text, marked, depth, after_gap) if (text := plain(marked)) else None
