"""Which reader a document needs."""

import re
from importlib import import_module

from tools.base.data import load_toml
from tools.base.errors import BadInput
from tools.cookbook.formats.documents import Document, Gunzipped, TooMuch
from tools.cookbook.formats.found import Problem, Reads

FORMATS = (
    "Markdown, text, RecipeMD, Cooklang, JSON-LD, JSON Lines, CSV, web pages, "
    "or an export of Paprika, Mealie, Tandoor or Nextcloud"
)

_DATA = load_toml(__file__, "formats.toml")
_READER = {suffix: name for name, suffixes in _DATA["readers"].items() for suffix in suffixes}
_UNREAD = {suffix: name for name, suffixes in _DATA["unread"].items() for suffix in suffixes}
_BEGINNINGS = {
    "json_file": r'\A\s*(?:\[\s*)?\{\s*"',
    "web_page": r"(?i)<!doctype html|<html\b|<script [^<>]*ld\+json",
    "cooklang": r"(?<![\w\\])[@~][^@#~{}\n]{0,80}\{[^{}\n]{0,80}\}",
    "table": r'(?i)\A\W*(?:recipe[ _]?)?(?:title|name|id)"?[,;\t].*ingredients?"?(?:[,;\t]|\r?\n)',
}
_HEAD = 8000


def is_recipe_file(path: str) -> bool:
    """Whether a folder's or an archive's file is worth reading, or naming as unread."""
    *folders, name = path.split("/")
    if any(part.startswith((".", "__MACOSX")) and part not in (".", "..") for part in (*folders, name)):
        return False
    return _suffix(name) in (*_READER, *_UNREAD, "txt")


def unread_format(name: str) -> str | None:
    return _UNREAD.get(_suffix(name))


def _suffix(name: str) -> str:
    stem, _, suffix = name.lower().removesuffix(".gz").rpartition(".")
    return suffix if stem else ""


def _refusal(what: str) -> BadInput:
    return BadInput(f"Sous does not read {what} files; use {FORMATS}.")


def read_document(document: Document) -> Reads:
    """Raises BadInput where the whole of it cannot be read."""
    if unread := unread_format(document.name):
        raise _refusal(f"{unread} (.{_suffix(document.name)})")
    if document.head(2) == b"\x1f\x8b":
        document = Gunzipped(document)
    reader = _READER.get(document.suffix) or _by_beginning(document)
    yield from import_module(f"tools.cookbook.formats.{reader}").read(document)


def read_one_of_many(document: Document) -> Reads:
    try:
        yield from read_document(document)
    except BadInput as error:
        if isinstance(error, TooMuch) and document.depth:
            raise
        yield Problem(document.place, str(error))


def _by_beginning(document: Document) -> str:
    start = document.head(_HEAD)
    if start.startswith(b"PK\x03\x04"):
        return "archive"
    text = start.decode("utf-8-sig", "replace")
    for name, pattern in _DATA["unread_beginnings"].items():
        if re.search(pattern, text):
            raise _refusal(name)
    if "\0" in text and document.suffix != "txt":
        raise _refusal(f".{document.suffix}" if document.suffix else "such")
    if re.search(r"^## Ingredients\s", text, re.M):
        return "markdown"
    return next((name for name, pattern in _BEGINNINGS.items() if re.search(pattern, text)), "markdown")
