"""CSV and TSV: a recipe a row, or a row for each of its ingredients."""

import ast
import csv
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, groupby, islice

from tools.base.errors import BadInput
from tools.cookbook.formats.documents import Document
from tools.cookbook.formats.found import Problem, Read, Reads, or_problem
from tools.cookbook.formats.rows import KEYS, Row, as_steps, field, label, lines_in, photo_link, recipe_of
from tools.recipe.details import key_name
from tools.recipe.recipe import MAX_LINES
from tools.recipe.text_parts import listed_in

MAX_LINE = 1_000_000

_ROWS_ABOVE_THE_HEADER = 30
_MINUTES = re.compile(r" ?\(min(?:ute)?s?\)$| min(?:ute)?s$")
_NUMBERED = re.compile(r"((?:ingredient|step|direction|instruction))s? ?\d+")
_NEXT_STEP = re.compile(r"(?<=[.!]) (?=\d{1,2}[.)] [A-Z])")


def read(document: Document) -> Reads:
    with document.open_text(newline="") as file:
        lines = map(_within_limit, iter(partial(file.readline, MAX_LINE), ""))
        top = list(islice(lines, _ROWS_ABOVE_THE_HEADER))
        place, delimiter, columns = _header(top)
        rows = _rows(chain(top[place + 1 :], lines), delimiter, columns, place + 2, document.place)
        has_rows = False
        for group in _grouped(rows):
            has_rows = True
            yield (
                group
                if isinstance(group, Problem)
                else or_problem(group[0]["@place"], partial(_read, group, document))
            )
    if not has_rows:
        raise BadInput("The table has a header and no recipes.")


def _within_limit(line: str) -> str:
    if len(line) == MAX_LINE:
        raise BadInput(f"A line is longer than {MAX_LINE:,} characters; the rest was not read.")
    return line


def _header(lines: Sequence[str]) -> tuple[int, str, list[str]]:
    for place, line in enumerate(lines):
        for delimiter in ",;\t|":
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
                columns = [_column(cell) for cell in cells]
                if all(set(columns) & set(KEYS[name]) for name in ("title", "ingredients")):
                    return place, delimiter, columns
    raise BadInput("Found no header: a table needs the columns title, ingredients and steps.")


def _column(cell: str) -> str:
    name = _MINUTES.sub("", key_name(cell).strip(":*"))
    return numbered[1] + "s" if (numbered := _NUMBERED.fullmatch(name)) else name


def _rows(
    lines: Iterator[str], delimiter: str, columns: Sequence[str], first: int, file: str
) -> Iterator[Row | Problem]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True)
    while True:
        place = f"{file}, line {first + reader.line_num}"
        try:
            cells = [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            yield Problem(place, f"A quotation mark is out of place, or a cell is too long: {error}.")
            continue
        if any(cells[len(columns) :]):
            yield Problem(place, f"It has more cells than the header; quote those that hold {delimiter!r}.")
        elif any(cells) and list(map(_column, cells[:3])) != list(columns[:3]):
            row = {"@place": place}
            for name, cell in zip(columns, cells, strict=False):
                row[name] = f"{row.get(name, '')}\n{cell}".strip()
            yield row


def _grouped(rows: Iterator[Row | Problem]) -> Iterator[list[Row] | Problem]:
    """Where a row holds one ingredient, the title is repeated or left blank on the rest."""
    group: list[Row] = []
    for row in rows:
        if isinstance(row, Problem):
            yield from [group] * bool(group)
            yield row
            group = []
        elif group and _goes_on(group[0], row):
            group += [row] * (len(group) <= 2 * MAX_LINES)
        else:
            yield from [group] * bool(group)
            group = [row]
    yield from [group] * bool(group)


def _goes_on(first: Row, row: Row) -> bool:
    title = field(row, "title")
    if title not in (None, field(first, "title")) or not (field(row, "ingredients") or field(row, "steps")):
        return False
    is_whole = any(len(_ingredients(each, is_itemised=False)) > 1 for each in (first, row))
    return "ingredient" in row or not (is_whole or (title and field(row, "steps")))


def _listed(cell: str) -> list[str] | None:
    """A cell that holds a list as JSON or Python writes it."""
    if re.match(r"\[\s*[\"']", cell):
        with (
            suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError),
            warnings.catch_warnings(),
        ):
            warnings.simplefilter("ignore")
            return [line for each in ast.literal_eval(cell) for line in lines_in(each)]
    return None


def _ingredients(row: Row, *, is_itemised: bool) -> list[str]:
    cell = field(row, "ingredients") or ""
    if "\n" not in cell and is_itemised:
        return lines_in(" ".join(filter(None, (field(row, "amount"), field(row, "unit"), cell))))
    if (listed := _listed(cell)) is not None:
        return listed
    if "\n" not in cell:
        is_parted = re.search(r"[|;]", cell)
        cell = "\n".join(re.split(r"[|;](?![^()]{0,80}\))", cell) if is_parted else listed_in(cell))
    # Plan to Eat writes a heading as the remark of an ingredient with no name.
    return [label(line[2:]) if line.startswith(", ") else line for line in lines_in(cell)]


def _steps(cell: str) -> list[str]:
    return _listed(cell) or lines_in(cell if "\n" in cell else _NEXT_STEP.sub("\n", cell.replace("|", "\n")))


def _read(group: Sequence[Row], document: Document) -> Read:
    first = group[0]
    is_itemised = len(group) > 1 or bool("ingredient" in first and field(first, "amount"))
    ingredients = [line for row in group for line in _ingredients(row, is_itemised=is_itemised)]
    cells = [cell for row in group if (cell := field(row, "steps"))]
    steps = as_steps(line for cell, _ in groupby(cells) for line in _steps(cell))
    stated = [
        (key, _listed(value) or lines_in(value) if key in ("notes", "tags") else value)
        for key, value in first.items()
    ]
    # My Recipe Box calls the yield so.
    stated.append(("recipeYield", None if is_itemised else first.get("quantity")))
    recipe = recipe_of(field(first, "title"), ingredients, steps, stated)
    return Read(recipe, document, photo_link(first), name=first.get("id", ""), place=first["@place"])
