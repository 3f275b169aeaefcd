"""Whether a food that a step names, and the list does not, is something that the cook must have."""

import re
from functools import cached_property

from tools.recipe.foods import Food
from tools.recipe.line_names import MADE, names_of
from tools.recipe.line_words import descriptors
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import STEP_WORDS, VERB
from tools.recipe.words import stems

_ASIDE = re.compile("|".join(STEP_WORDS["asides"]), re.I)
_STATEMENT = re.compile(r"\b(?:is|are|has|have|was|were|will|would)\b(?! (?:\w+ly |then |be )?\w+ed\b)", re.I)
_ORDER = re.compile(rf"(?:^|[.;:,(] ?|\b(?:and|then|can|may|should|now|just|\w+ly) )(?:{VERB}|use)\b", re.I)
_TITLE_PARTS = re.compile(r"[,:(&]|\b(?:with|and|in|on|for|over|recipe|[IVX]+$)\b", re.I)
_MAKING = re.compile(
    r"(?:\b(?:makes?|making|forms?|assemble)|^for|\b(?:cut|shape|form|roll|slice)\b[^,;]* into)"
    r"(?: (?!with\b|of\b|using\b)\S+){0,4} $",
    re.I,
)
_SERVED_WITH = re.compile(r"\b(?:serve|accompany)\b[^;]* (?:with|over|on)(?: (?!the\b)\S+){0,2} $", re.I)
_NEXT_WORD = re.compile(r"[ -](\w+)")


def title_nouns(title: str) -> set[str]:
    """ "Cake" and "icing" in "Chocolate Cake with Icing"."""
    return {noun for part in _TITLE_PARTS.split(title) for noun in stems(part)[-1:]}


def is_aside(sentence: str) -> bool:
    """A remark about the dish, such as which wine suits it, and no instruction."""
    return bool(_ASIDE.search(sentence) or (_STATEMENT.search(sentence) and not _ORDER.search(sentence)))


class Makings:
    """What a recipe can make from its list."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._lines = [names_of(item.text) for item in recipe.ingredients]

    def covers(self, food: Food) -> bool:
        """The food brings no allergen that the list does not show."""
        return food.contains <= self._tags

    def makes(self, food: Food, name: str, before: str, after: str) -> bool:
        """`before` and `after` are the rest of the sentence that names the food."""
        *first, last = said = stems(name)
        if food.group in STEP_WORDS["dish_groups"] and self._has_any(STEP_WORDS["dish_groups"][food.group]):
            dishes = self._title_words if food.group == "prepared" else self._dishes
            if last in dishes or _MAKING.search(before):
                return True
        # "The almond mixture" and "the garlic butter" are made of what is listed; "the soy sauce" is not.
        following = _NEXT_WORD.match(after)
        if following and MADE.issuperset(stems(following[1])) and self._words.issuperset(said):
            return True
        parts = [word for word in first if word in MADE or word not in descriptors()]
        is_of_listed = self.covers(food) and all(word in self._words or word in MADE for word in parts)
        # "The white sauce" was made in an earlier step; "white sauce" comes from somewhere else.
        if first and not (is_of_listed and (parts or before.lower().endswith("the "))):
            return False
        if sources := STEP_WORDS["made_from"].get(last):
            return self._has_any(sources) and not _SERVED_WITH.search(before)
        return (
            last in MADE or (bool(parts) and last in self._words) or (bool(first) and self._has_any([last]))
        )

    def _has_any(self, sources: list[str]) -> bool:
        if "water" in sources and any("water" in step.text for step in self._recipe.steps):
            return True
        return not sources or any(line.is_any(sources) for line in self._lines)

    @cached_property
    def _titles(self) -> set[str]:
        recipe = self._recipe
        return {recipe.title, *recipe.aliases, *(item.section for item in recipe.ingredients)}

    @cached_property
    def _title_words(self) -> set[str]:
        return {word for title in self._titles for word in stems(title)}

    @cached_property
    def _dishes(self) -> set[str]:
        return {noun for title in self._titles for noun in title_nouns(title)}

    @cached_property
    def _words(self) -> set[str]:
        return {word for line in self._lines for word in (*line.words, *line.kinds)}

    @cached_property
    def _tags(self) -> set[str]:
        return {tag for item in self._recipe.ingredients for tag in item.contains}
