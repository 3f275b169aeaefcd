"""The words of wishes about the method, and the steps that a wish points to."""

import re

from tools.base.data import load_toml
from tools.base.errors import Unclear
from tools.measure.wishes import Patterns
from tools.recipe.numbers import NUMBER, parse_number
from tools.recipe.recipe import Recipe

_DATA = load_toml(__file__, "wishes.toml")
_ORDINALS: list[str] = _DATA["ordinals"]
WISHES = Patterns(_DATA["words"])
_NUMBER = rf"(?:\d+|(?!an?\b|half){NUMBER})"
_STEPS = re.compile(
    rf"\bsteps? ?#?(?P<numbers>{_NUMBER}(?:(?:, ?| and | ?& ?| ?[-–] ?| through ){_NUMBER}(?! ?(?:min|hour|hr|°|deg|\d)))*)\b"
    rf"|(?<!\ba )(?<!\bas the )\b(?P<ordinal>{'|'.join(_ORDINALS)}|last|final|\d+(?:st|nd|rd|th)) (?:step|bit|part|stage)\b"
)


def steps_named(recipe: Recipe, wish: str) -> list[int]:
    """Indexes of the steps that a plain wish gives by number."""
    numbers: list[int] = []
    for found in _STEPS.finditer(wish):
        if said := found["numbers"]:
            listed = [int(parse_number(number)) for number in re.findall(rf"\b{_NUMBER}\b", said)]
            is_range = re.search("[-–]|through", said)
            numbers += range(listed[0], min(listed[-1], len(recipe.steps) + 1) + 1) if is_range else listed
        elif found["ordinal"] in _ORDINALS:
            numbers.append(_ORDINALS.index(found["ordinal"]) + 1)
        else:
            numbers.append(int(re.sub(r"\D", "", found["ordinal"]) or len(recipe.steps)))
    for number in numbers:
        if not 1 <= number <= len(recipe.steps):
            raise Unclear(
                f"There is no step {number}: the recipe has {len(recipe.steps)}. Which step did you mean?"
            )
    return [number - 1 for number in dict.fromkeys(numbers)]
