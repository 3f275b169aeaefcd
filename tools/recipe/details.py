"""What a recipe states about itself: its yield, times and tags."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from tools.base.data import load_toml
from tools.base.text import capitalized, one_line
from tools.recipe.timing import Times, durations_in
from tools.recipe.words import any_of
from tools.recipe.yields import Yield

_DETAIL_NAMED = {
    name: detail
    for detail, names in load_toml(__file__, "headings.toml")["details"].items()
    for name in names
}
_TIMES = ("prep", "cook", "wait", "stated_total")
_STATED = re.compile(rf"({any_of(_DETAIL_NAMED)})(?: ?(:)|(?= \d)) ?(.+)", re.I)
_BETWEEN_DETAILS = re.compile(r" [·|•] |(?<=\w)[,;.] (?=(?:prep|cook|total|serves|makes)\b)", re.I)


def key_name(key: str) -> str:
    """ "prepTime", "Prep_Time" and "prep-time" are all "prep time"; "recipeYield" is "yield"."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", key).lower().split()).removeprefix("recipe ")


def read_details(stated: Mapping[str, Any]) -> dict[str, Any]:
    """Recipe fields from a file's own keys, such as `servings`, `prep_time` and `tags`."""
    return details_from(stated.items())


def details_from(stated: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """What a field cannot hold, such as "10 min, plus chilling" or a second yield, is kept as a note."""
    details: dict[str, Any] = {}
    notes: list[str] = []
    for key, value in stated:
        name = key_name(key)
        detail, texts = _DETAIL_NAMED.get(name), _texts(value)
        text = ", ".join(texts)
        if not (detail and text):
            continue
        if detail in ("aliases", "tags"):
            details[detail] = (*details.get(detail, ()), *filter(None, map(str.strip, text.split(","))))
        elif detail == "description":
            details[detail] = f"{details.get(detail, '')} {text}".lstrip()
        elif detail == "notes":
            notes += texts
        else:
            found, is_whole = _minutes(text) if detail in _TIMES else _makes(name, max(texts, key=len))
            if found is not None:
                details.setdefault(detail, found)
            if not (is_whole and details.get(detail) == found):
                notes.append(f"{capitalized(name)}: {text}")
    times = Times(**{name: details.pop(name) for name in _TIMES if name in details})
    return details | {"times": times, "notes": tuple(notes)}


def _texts(value: Any) -> list[str]:
    values = value if isinstance(value, list) else [value]
    named = (each.get("name") if isinstance(each, dict) else each for each in values)
    shown = (f"{each:g}" if isinstance(each, float) else str(each or "") for each in named)
    return list(filter(None, map(one_line, shown)))


def _makes(name: str, text: str) -> tuple[Yield | None, bool]:
    makes = Yield.read(f"{name}: {text}")
    return makes, makes is not None


def _minutes(text: str) -> tuple[int | None, bool]:
    """The longest that it may take, and whether that is all that the text says."""
    text = f"{text} min" if text.isdecimal() else re.sub(r"^P(?:0D)?T(?:0H)?|(?<=M)0S$", "", text)
    if not (found := durations_in(text)):
        return None, False
    first = found[0]
    minutes = sum(each.most for each in found) if re.search(r"\+|\bplus\b", text) else first.most
    is_whole = first.least == round(minutes) and not (text[: first.start] + text[first.end :]).strip(". ")
    return round(minutes), is_whole


def stated_in(line: str) -> list[tuple[str, str]]:
    """The details in "Serves 4 · Prep: 10 min", if that is all that the line holds."""
    stated = []
    for piece in _BETWEEN_DETAILS.split(line, maxsplit=len(_DETAIL_NAMED)):
        piece = re.sub(r"^\W+", "", piece)
        found = _STATED.fullmatch(piece)
        if makes := Yield.read(piece):
            stated.append((makes.verb, makes.text))
        # Without its colon, "Cook 30 minutes on low heat" is a step.
        elif found and (
            found[2] or (_DETAIL_NAMED.get(found[1].lower()) in _TIMES and _minutes(found[3])[1])
        ):
            stated.append((found[1], found[3]))
        else:
            return []
    return stated
