"""What a step may call an ingredient."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from tools.recipe.foods import Food
from tools.recipe.ingredient import Ingredient
from tools.recipe.line_words import descriptors
from tools.recipe.step_words import STEP_WORDS
from tools.recipe.units import PIECES
from tools.recipe.words import stems

# How closely a step's words match a line.
UNRELATED, LOOSE, IN_NOTE, RELATED, KIND, SAME = range(6)

MADE = frozenset(STEP_WORDS["made"])


def distinct_kind(food: Food) -> str | None:
    return next((name for name in food.lineage if name in STEP_WORDS["distinct"]), None)


@dataclass(frozen=True)
class LineNames:
    foods: tuple[Food, ...]
    words: tuple[str, ...]
    """Of the line before its note, each in the singular."""
    nouns: frozenset[str]
    """Those that can stand for it alone: "fillet", "yolk"."""
    kinds: frozenset[str]
    """Its foods, and all that they are kinds of."""
    groups: frozenset[str]
    kinds_in_note: frozenset[str]
    tags: frozenset[str]

    @cached_property
    def clues(self) -> frozenset[str]:
        return self.kinds | self.groups | self.kinds_in_note | frozenset(self.words)

    @cached_property
    def closeness(self) -> Callable[[Food, tuple[str, ...]], int]:
        """Remembered, as each edit of a recipe asks again about all the lines that it left alone."""
        return lru_cache(64)(self._closeness)

    def _closeness(self, food: Food, said: tuple[str, ...]) -> int:
        if food in self.foods:
            return SAME
        # "The beans" are the baked beans, but "the sauce" need not be the soy sauce.
        ends_alike = said == self.words[-len(said) :] and not (food.vague and said[-1] in MADE)
        if food.name in self.kinds or ends_alike:
            return KIND
        # "Lemon juice" comes from the listed lemon; "sesame oil" is not the listed oil.
        if food.contains <= self.tags and any(self._yields(own, food, said) for own in self.foods):
            return RELATED
        if len(said) > 1 and " ".join(word for word in said if word not in STEP_WORDS["forms"]) in self.kinds:
            return RELATED
        if food.name in self.kinds_in_note:
            return IN_NOTE
        is_loose = (
            all(word in self.words for word in said)
            or self.is_any(STEP_WORDS["also_called"].get(food.name, ()))
            or any(own.vague and own.name in food.lineage for own in self.foods)
        )
        return LOOSE if is_loose else UNRELATED

    def is_any(self, kinds_or_groups: list[str]) -> bool:
        return any(name in self.kinds or name in self.groups for name in kinds_or_groups)

    def _yields(self, own: Food, food: Food, said: tuple[str, ...]) -> bool:
        if distinct_kind(food) not in (None, distinct_kind(own)):
            return False
        if own.name in food.lineage and not own.vague:
            return True
        return own.kind_of == food.kind_of and any(
            word in self.words and word not in descriptors() for word in said
        )


def closeness(food: Food, said: tuple[str, ...], lines: Sequence[LineNames]) -> dict[int, int]:
    """For each line that a step's words for a food may mean, how closely they match."""
    clues = {*said, *food.lineage, *STEP_WORDS["also_called"].get(food.name, ())}
    return {
        index: score
        for index, line in enumerate(lines)
        if not clues.isdisjoint(line.clues) and (score := line.closeness(food, said))
    }


@lru_cache(4096)
def names_of(line: str) -> LineNames:
    item = Ingredient(line)
    words = tuple(stems(re.sub(r"\([^()]*\)", "", line[: item.reading.name_end])))
    # "Savory" and "bitters" describe other foods, but are the very name of theirs.
    last_words = {stems(line[head.start : head.end])[-1] for head in item.reading.heads}
    last_words |= {word for word in words[-1:] if word in PIECES or word in ("white", "zest", "juice")}
    if any(food.is_a("bread") for food in item.foods):
        last_words.add("toast")
    return LineNames(
        item.foods,
        words,
        frozenset(word for word in words if not (word in descriptors() or word.isdigit())) | last_words,
        frozenset(kind for food in item.foods for kind in food.lineage),
        frozenset(food.group for food in item.foods),
        frozenset(kind for named in item.reading.named for kind in named.food.lineage),
        item.contains | item.may_contain,
    )
