"""A JSON file: one recipe or a list of them, in the shape of whichever program wrote it."""

import json
import re
from dataclasses import replace
from functools import partial
from typing import Any

from tools.base.errors import BadInput
from tools.cookbook.formats import json_ld, json_lines, mealie, paprika, tandoor
from tools.cookbook.formats.documents import MAX_BYTES, Document
from tools.cookbook.formats.found import Read, Reads, or_problem
from tools.cookbook.formats.rows import field, keyed, text_of
from tools.recipe.reading import reading

MAX_VALUES = 5_000_000

_APPS = (paprika, tandoor, mealie)


def parsed(text: str) -> Any:
    # Each value takes far more memory than its text.
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise BadInput(f"A JSON file can have at most {MAX_VALUES:,} values; use JSON Lines for more.")
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise BadInput(f"Not valid JSON at line {error.lineno}: {error.msg.lower()}.") from error
    except (ValueError, RecursionError) as error:
        raise BadInput("Not valid JSON: it is nested too deeply, or a number is too long.") from error


def read(document: Document) -> Reads:
    with reading(document.place):
        text = document.read(MAX_BYTES).decode("utf-8-sig")
    if re.match(r"\s*\{[^\n]*\}\s*\n\{", text[: json_lines.MAX_JSON_LINE]):
        yield from json_lines.read(document)
        return
    data = parsed(text)
    if mealie.is_backup(data):
        nodes = mealie.recipes_in_backup(data)
    else:
        lists = (data.get(key) for key in ("recipes", "items")) if isinstance(data, dict) else [data]
        listed = next((each for each in lists if isinstance(each, list)), [data])
        nodes = [node for each in listed for node in list(json_ld.recipes_in(each)) or [each]]
    if not any(field(row, "ingredients") or field(row, "steps") for row in map(keyed, nodes)):
        raise BadInput("There is no recipe in this JSON: none of its objects has ingredients or steps.")
    for number, node in enumerate(nodes, 1):
        name = text_of(field(keyed(node), "title"))[:80] or f"recipe {number}"
        place = f"{document.place}, {name}" if len(nodes) > 1 else document.place
        yield or_problem(place, partial(_read_node, node, document, place, is_alone=len(nodes) == 1))


def _read_node(node: Any, document: Document, place: str, *, is_alone: bool) -> Read:
    if not isinstance(node, dict):
        raise BadInput("Not a JSON object.")
    row = keyed(node)
    if "@type" not in row and (app := next((app for app in _APPS if app.wrote(row)), None)):
        found: Read = app.read_row(row, document)
        return replace(found, place=place)
    found = json_ld.read_object(node, document)
    return replace(found, place=place, beside=found.beside if is_alone else ())
