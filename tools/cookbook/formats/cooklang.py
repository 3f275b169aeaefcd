"""Cooklang: steps with their ingredients marked in them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from tools.base.text import one_line, printable
from tools.cookbook.formats.cooklang_lines import declaration, line_of
from tools.cookbook.formats.cooklang_syntax import REMARK, Component, pieces, unescaped, with_remarks_marked
from tools.cookbook.formats.documents import Document
from tools.cookbook.formats.exact import restored
from tools.cookbook.formats.found import Read, Reads
from tools.cookbook.formats.markdown import title_of
from tools.cookbook.formats.rows import Row, keyed, label, photo_link, text_of
from tools.recipe.details import details_from, key_name
from tools.recipe.ingredient import Ingredient, Step
from tools.recipe.markdown import MAX_CHARACTERS, front_matter
from tools.recipe.recipe import Recipe
from tools.recipe.text_lines import Line
from tools.recipe.text_parts import part_started_by

_METADATA = re.compile(r">>([^:]+):(.*)")
_PAIRS = re.compile(r"---\n((?:[^:\n]++:.*\n)*+)---\n")
_LIST_MODES = ("ingredients", "components")


@dataclass
class _Paragraph:
    section: str
    is_list: bool
    """It stands where ingredients are only listed."""
    lines: list[tuple[str, str]] = field(default_factory=list)
    """Each with the comment that ended it."""

    @property
    def text(self) -> str:
        return " ".join(line for line, _ in self.lines)


def read(document: Document) -> Reads:
    recipe, stated = parse(document.text(MAX_CHARACTERS), title_of(document))
    yield Read(recipe, document, photo_link(stated), [document.stem])


def parse(text: str, title: str) -> tuple[Recipe, Row]:
    """The recipe, and its metadata."""
    stated, body = front_matter("\n".join(printable(text).splitlines()) + "\n")
    # As "time :30 min" is no YAML.
    if pairs := _PAIRS.match(body):
        body = re.sub(r"(?m)^(?=.)", ">>", pairs[1]) + body[pairs.end() :]
    paragraphs = list(_paragraphs(body, stated))
    notes = [each for each in paragraphs if each.text.startswith(">")]
    ingredients, steps = _lines([each for each in paragraphs if not each.text.startswith(">")])
    details = details_from(_details(stated))
    written = (" ".join(line.removeprefix(">") for line, _ in note.lines) for note in notes)
    details["notes"] = (*filter(None, (one_line(unescaped(note)) for note in written)), *details["notes"])
    recipe = Recipe(one_line(text_of(stated.get("title"))) or title, ingredients, steps, **details)
    return restored(recipe, stated.get("sous")), stated


def _details(stated: Row) -> Iterator[tuple[str, Any]]:
    for key, value in stated.items():
        if key in ("servings", "serves", "yield") and isinstance(value, str):
            # Of "2|4|6", the amounts are for the first.
            yield "recipeYield", value.partition("|")[0]
        elif key in ("time", "source") and isinstance(value, dict):
            yield from (("source" if name == "name" else name, each) for name, each in keyed(value).items())
        else:
            yield re.sub(r"^(?:time|source)\.", "", key.replace("source.name", "source")), value


def _paragraphs(body: str, stated: Row) -> Iterator[_Paragraph]:
    """Older files have their metadata among the steps, and it is added to `stated`."""
    current = _Paragraph("", False)
    for row in [*with_remarks_marked(body).split("\n"), ""]:
        line, is_remarked, remark = (part.strip(" \t") for part in row.partition(REMARK))
        metadata = _METADATA.fullmatch(line)
        if line.strip() and not (metadata or line.startswith("=")):
            current.lines.append((line, remark))
        elif line or not is_remarked:
            yield from [current] * bool(current.lines)
            current = replace(current, lines=[])
            if metadata and metadata[1].strip() in ("[mode]", "[define]"):
                current.is_list = metadata[2].strip() in _LIST_MODES
            elif metadata:
                stated[key_name(metadata[1])] = metadata[2].strip()
            elif line.strip():
                current = _section(one_line(unescaped(re.sub(r"(?<![\\=])=+$", "", line.lstrip("=")))))


def _section(name: str) -> _Paragraph:
    head, _, rest = name.partition(":")
    part, more = part_started_by(Line("text", head)) or ("", "")
    if more or part not in ("ingredients", "steps"):
        return _Paragraph(name, False)
    return _Paragraph(rest.strip(), part == "ingredients")


def _lines(paragraphs: list[_Paragraph]) -> tuple[tuple[Ingredient, ...], tuple[Step, ...]]:
    parsed = [(each, list(pieces(each.text))) for each in paragraphs]
    amounts = Counter(food.name.casefold() for _, found in parsed for food in _foods(found) if food.quantity)
    ingredients: list[Ingredient] = []
    steps: list[Step] = []
    seen: set[str] = set()
    section = ""
    for paragraph, found in parsed:
        is_list = paragraph.is_list and _foods(found) and not any(_has_words(piece) for piece in found)
        wording = {line: remark for line, remark in paragraph.lines if remark and is_list}
        worded = {
            line_of(food): remark
            for line, remark in wording.items()
            if declaration(remark) == line
            for food in _foods(list(pieces(line)))
        }
        for food in _foods(found):
            name = food.name.casefold()
            if is_list or food.quantity or food.note or not (name in seen or amounts[name]):
                line = one_line(line_of(food))
                ingredients.append(Ingredient(one_line(worded.get(line, line)), paragraph.section))
            seen.add(name)
        if not is_list and (text := one_line("".join(_words(piece, amounts) for piece in found))):
            heading = label(paragraph.section) if paragraph.section != section else ""
            steps.append(Step(f"{heading} {text}".strip()))
            section = paragraph.section
    return tuple(ingredients), tuple(steps)


def _foods(found: list[str | Component]) -> list[Component]:
    return [
        each
        for each in found
        if isinstance(each, Component) and each.kind == "ingredient" and not each.is_made
    ]


def _has_words(piece: str | Component) -> bool:
    return isinstance(piece, str) and any(map(str.isalnum, piece))


def _words(piece: str | Component, amounts: Counter[str]) -> str:
    if isinstance(piece, str):
        return piece
    name = piece.alias or piece.name
    if piece.kind == "timer":
        length = re.sub(r"(?<=\d)-(?=\d)", "–", piece.quantity)
        return f"{length} {piece.unit}".strip() or name
    # A food that is listed twice needs its amount in the step, to say which is meant.
    is_needed = (
        piece.quantity not in ("", "1") if piece.kind == "cookware" else amounts[piece.name.casefold()] > 1
    )
    return line_of(replace(piece, name=name, note="", modifiers="")) if is_needed else name
