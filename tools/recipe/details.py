"""What a recipe states about itself: its yield, times and tags."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from tools.base.data import load_toml
from tools.base.errors import BadInput
from tools.base.text import capitalized, one_line
from tools.recipe.timing import Times, durations_in
from tools.recipe.words import any_of
from tools.recipe.yields import Yield

MAX_DETAILS = 50_000
MAX_NOTES = 1000

_HEADINGS = load_toml(__file__, "headings.toml")
_DETAIL_NAMED = {name: detail for detail, names in _HEADINGS["details"].items() for name in names}
_KEY_NAMED = _DETAIL_NAMED | {name: key for key, names in _HEADINGS["keys"].items() for name in names}
_PEOPLE = re.compile(rf"(\d+(?: ?(?:-|–|to) ?\d+)?) ?{any_of(_HEADINGS['people'])}?", re.I)
_ISO_DURATION = re.compile(
    r"P(?:0Y)?(?:0M)?(?:(\d{1,4})D)?(?:T(?:(\d{1,4}(?:\.\d+)?)H)?(?:(\d{1,6})M)?(?:(\d{1,7})(?:\.\d+)?S)?)?"
)
_TIMES = ("prep", "cook", "wait", "stated_total")
_STATED = re.compile(rf"({any_of(_DETAIL_NAMED)})(?: ?(:)|(?= \d)) ?(.+)", re.I)
_BETWEEN_DETAILS = re.compile(r" [·|•] |(?<=\w)[,;.] (?=(?:prep|cook|total|serves|makes)\b)", re.I)


@lru_cache(1024)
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
    credits: list[str] = []
    length = count = 0
    for key, value in stated:
        name = key_name(key)
        if not ((detail := _KEY_NAMED.get(name)) and (texts := _texts(value))):
            continue
        text = ", ".join(texts)
        length, count = length + len(text), count + len(texts) * (detail == "notes")
        if length > MAX_DETAILS or count > MAX_NOTES:
            raise BadInput(
                f"A recipe can have at most {MAX_NOTES:,} notes, and {MAX_DETAILS:,} characters of notes and details."
            )
        if detail in ("aliases", "tags"):
            known = details.get(detail, ())
            seen = set(known)
            details[detail] = (*known, *(each for each in listed(text) if each not in seen))
        elif detail == "description":
            details[detail] = f"{details.get(detail, '')} {text}".lstrip()
        elif detail == "notes":
            notes += texts
        elif detail in ("author", "source"):
            credits.append(f"{capitalized(detail)}: {text}")
        else:
            found, is_whole = _minutes(text) if detail in _TIMES else _makes(key, max(texts, key=len))
            if found is not None:
                details.setdefault(detail, found)
            if not (is_whole and found in (None, details.get(detail))):
                known_as = name if name in _DETAIL_NAMED else _HEADINGS["details"][detail][1]
                notes.append(f"{capitalized(known_as)}: {text}")
    times = Times(**{name: details.pop(name) for name in _TIMES if name in details})
    return details | {"times": times, "notes": (*notes, *dict.fromkeys(credits))}


def listed(text: str) -> list[str]:
    """The items between commas or semicolons. The comma of "1,5" parts nothing."""
    return list(filter(None, map(str.strip, re.split(r";|,(?!\d)|(?<!\d),", text))))


def _texts(value: Any) -> list[str]:
    values = value if isinstance(value, list) else [value]
    named = (each.get("name") or each.get("text") if isinstance(each, dict) else each for each in values)
    shown = (
        f"{each:g}" if isinstance(each, float) else str(each or "")
        for each in named
        if isinstance(each, str | int | float)
    )
    # A spreadsheet writes 4 as "4.0".
    return [re.sub(r"^(\d+)[.,]00?$", r"\1", text) for text in map(one_line, shown) if text]


def _makes(key: str, text: str) -> tuple[Yield | None, bool]:
    """schema.org's `recipeYield` counts servings where it names nothing else."""
    name, people = key_name(key), _PEOPLE.fullmatch(text)
    if people and (key == "recipeYield" or people[1] != text):
        name, text = "serves", people[1]
    makes = Yield.read(text) or Yield.read(f"{name}: {text}")
    is_plain = makes and stated_in(str(makes)) == [(makes.verb, makes.text)]
    return (makes, True) if is_plain else (None, False)


def _minutes(text: str) -> tuple[int | None, bool]:
    """The longest that it may take, and whether that is all that the text says."""
    if iso := _ISO_DURATION.fullmatch(text):
        days, hours, mins, seconds = (float(part or 0) for part in iso.groups())
        return round(days * 24 * 60 + hours * 60 + mins + seconds / 60) if iso.lastindex else None, True
    text = re.sub(r"^(\d{1,2}):([0-5]\d)(?::00)?$", lambda clock: f"{clock[1]} h {int(clock[2])} min", text)
    text = f"{text} min" if text.isdecimal() else re.sub(r"^PT(?=\d)", "", text)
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
