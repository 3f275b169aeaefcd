"""The words of wishes about the method, and the steps that a wish points to."""

import re

from tools.base.data import load_toml
from tools.base.errors import Unclear
from tools.customize.method.actions import Action, actions_in
from tools.measure.wishes import Patterns
from tools.recipe.foods import find_foods
from tools.recipe.numbers import NUMBER, parse_number
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems

_DATA = load_toml(__file__, "wishes.toml")
_ORDINALS: list[str] = _DATA["ordinals"]
METHOD_WORDS: dict[str, str] = _DATA["words"]
WISHES = Patterns(METHOD_WORDS)
_NUMBER = rf"(?:\d+|(?!an?\b|half){NUMBER})"
_STEPS = re.compile(
    rf"\bsteps? ?#?(?P<numbers>{_NUMBER}(?:(?:, ?| and | ?& ?| ?[-–] ?| through ){_NUMBER}(?! ?(?:min|hour|"
    r"hr|°|deg|\d)))*)\b"
    rf"|(?<!\ba )(?<!\bas the )\b(?P<ordinal>{'|'.join(_ORDINALS)}|last|final|\d+(?:st|nd|rd|th)) (?:step|"
    r"bit|part|stage)\b"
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


def word_forms(wish: str) -> set[str]:
    """Its words, and the verbs that they may be forms of: "baking" gives "bake"."""
    words = set(stems(wish))
    roots = {re.sub(r"(?:ing|ed)$", "", word) for word in words}
    return words | roots | {f"{root}e" for root in roots} | {re.sub(r"(.)\1$", r"\1", root) for root in roots}


def actions_named(recipe: Recipe, wish: str, *, by_verb_and_food: bool = False) -> list[Action]:
    """Those whose verb the wish uses, and of them the ones about a food that it names, if any are."""
    words = word_forms(wish)
    words |= {other for group in _DATA["same_verbs"] if words & set(group) for other in group}
    foods = [found.food.name for found in find_foods(wish) if found.food.group != "prepared"]
    by_verb = [
        action
        for action in actions_in(recipe)
        if action.verb in words
        or (
            action.verb in ("let", "leave")
            and words & set(stems(action.text)[1:4]) & {"rest", "rise", "stand", "cool"}
        )
    ]
    by_both = [action for action in by_verb if action.is_about(*foods)]
    is_listed = any(food.is_a(*foods) for item in recipe.ingredients for food in item.foods)
    return by_both if by_both or (by_verb_and_food and is_listed) else by_verb


def lacks(wish: str, thing: str) -> bool:
    """`thing` is a pattern."""
    listed = "(?:{filler} (?:\\w+ ){1,2}(?:or|nor))?"
    return bool(
        WISHES[f"{{lack}}{listed}{{filler}} (?:{thing})|(?:{thing})s?(?: {{broken}}|{{has_none}})"].search(
            wish
        )
    )


def owned(wish: str, thing: str) -> str:
    """The words for a thing that the wish names and does not lack."""
    found = WISHES[thing].search(wish)
    return found[0] if found and not lacks(wish, thing) else ""
