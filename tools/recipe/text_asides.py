"""Plain paragraphs around a recipe's lists: the writer's remarks, and the names of groups."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from tools.recipe.details import stated_in
from tools.recipe.foods import find_foods
from tools.recipe.step_words import VERBS
from tools.recipe.text_lines import Line
from tools.recipe.text_parts import part_started_by
from tools.recipe.timing import durations_in, temperatures_in

_LONGEST_INGREDIENT = 12
_LONGEST_NAME = 5
_OPENING = re.compile(r"(?:^|[.!?,;:] )(?:(?:and|then|now|next|finally|just) )*(\w+)", re.I)
_FOOTNOTE = re.compile(r"[*†‡]")


def without_asides(lines: Sequence[Line]) -> tuple[list[Line], list[str]]:
    """The lines that are left, and the remarks."""
    parts: list[tuple[str, list[Line]]] = [("", [])]
    for line in lines:
        started = part_started_by(line)
        if started and (started[0] != "notes" or line.kind == "heading" or not started[1]):
            parts += [("", [line]), (started[0], [])]
        else:
            parts[-1][1].append(line)
    kept: list[Line] = []
    asides: list[str] = []
    foods = cache(lambda: {found.food for line in lines if line.is_item for found in find_foods(line.text)})

    def is_known(text: str) -> bool:
        """A paragraph that names a food of its own stays where allergens are looked for."""
        return all(found.food in foods() for found in find_foods(text))

    for part, own in parts:
        sort = {"ingredients": _among_ingredients, "steps": _after_steps}.get(part)
        kept += sort(_paragraphs(own), asides, is_known) if sort else own
    return kept, asides


def _paragraphs(lines: Sequence[Line]) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    for line in lines:
        if paragraphs and line.kind == "text" and not line.after_gap and paragraphs[-1][0].kind != "heading":
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _prose(paragraph: Sequence[Line]) -> str:
    first = paragraph[0]
    is_prose = first.kind == "text" and not first.depth and not any(stated_in(x.text) for x in paragraph)
    return " ".join(line.text for line in paragraph) if is_prose else ""


def _among_ingredients(
    paragraphs: Sequence[list[Line]], asides: list[str], is_known: Callable[[str], bool]
) -> list[Line]:
    bullets = [place for place, each in enumerate(paragraphs) if each[0].kind == "bullet"]
    kept: list[Line] = []
    for place, paragraph in enumerate(paragraphs):
        text = _prose(paragraph) if bullets and place < bullets[-1] else ""
        if not text or text[0].isnumeric():
            kept += paragraph
        elif len(text.split()) > _LONGEST_INGREDIENT and is_known(text):
            asides.append(text)
        elif (
            len(paragraph) == 1 and bullets[0] and place + 1 in bullets and _is_name(text) and is_known(text)
        ):
            kept.append(replace(paragraph[0], text=f"{text}:"))
        else:
            kept += paragraph
    return kept


def _is_name(text: str) -> bool:
    return len(text.split()) <= _LONGEST_NAME and text[-1].isalpha() and not re.search(r"[\d:,]", text)


def _after_steps(
    paragraphs: Sequence[list[Line]], asides: list[str], is_known: Callable[[str], bool]
) -> list[Line]:
    """What follows the last numbered step is a remark, unless it tells the cook what to do."""
    numbered = [place for place, each in enumerate(paragraphs) if each[0].kind == "numbered"]
    start = end = numbered[-1] + 1 if numbered[1:] else len(paragraphs)
    while end < len(paragraphs) and _prose(paragraphs[end]):
        end += 1
    kept = list(paragraphs[:start])
    for paragraph in paragraphs[start:end]:
        if _is_remark(text := _prose(paragraph)) and is_known(text):
            asides.append(text)
        else:
            kept.append(paragraph)
    return [line for each in (*kept, *paragraphs[end:]) for line in each]


def _is_remark(text: str) -> bool:
    orders = any(word.lower() in VERBS for word in _OPENING.findall(text))
    return bool(_FOOTNOTE.match(text)) or not (
        orders or text.endswith(":") or durations_in(text) or temperatures_in(text)
    )
