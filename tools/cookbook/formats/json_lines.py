"""JSON Lines: one recipe a line, read as a stream, for cookbooks of any size."""

import json
from collections import Counter
from functools import partial

from tools.base.errors import BadInput
from tools.cookbook.formats.documents import Document
from tools.cookbook.formats.found import Read, Reads, or_problem
from tools.cookbook.formats.json_ld import recipe_from
from tools.cookbook.formats.rows import keyed, photo_link
from tools.recipe.markdown import complete

MAX_JSON_LINE = 1_000_000


def read(document: Document) -> Reads:
    seen: Counter[str] = Counter()
    has_rows = False
    with document.open_text() as file:
        for number, line in enumerate(iter(partial(file.readline, MAX_JSON_LINE), ""), 1):
            if len(line) == MAX_JSON_LINE:
                raise BadInput(
                    f"Line {number} is longer than {MAX_JSON_LINE:,} characters; the rest was not read."
                )
            if line.strip():
                place, has_rows = f"{document.place}, line {number}", True
                yield or_problem(place, partial(_read_line, line, document, place, seen))
    if not has_rows:
        raise BadInput("The file is empty.")


def _read_line(line: str, document: Document, place: str, seen: Counter[str]) -> Read:
    try:
        node = json.loads(line)
    except ValueError as error:
        raise BadInput("Not valid JSON; each line must hold one whole recipe.") from error
    if not isinstance(node, dict):
        raise BadInput("Not a JSON object; each line must hold one whole recipe.")
    row, recipe = keyed(node), complete(recipe_from(node))
    name = str(row.get("id") or recipe.title)
    seen[name] += 1
    return Read(recipe, document, photo_link(row), anywhere=True, name=f"{name} {seen[name]}", place=place)
