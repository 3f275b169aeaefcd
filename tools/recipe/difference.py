"""What changed between two versions of a recipe."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from tools.base.text import joined, numbered_steps
from tools.recipe.ingredient import Ingredient
from tools.recipe.ingredient_names import short_name
from tools.recipe.recipe import Recipe


@dataclass(frozen=True)
class Difference:
    removed: tuple[str, ...]
    added: tuple[str, ...]
    """Ingredient lines."""
    steps: tuple[int, ...]
    """Numbers, in the new version, of the steps that are new or changed."""
    steps_dropped: int
    headings: tuple[str, ...]
    """The title and the yield, where they are new."""

    @property
    def in_brief(self) -> str:
        """By name alone, so that it stays true when the recipe is scaled."""
        gone, new = ([short_name(Ingredient(line)) for line in lines] for lines in (self.removed, self.added))
        came = joined(dict.fromkeys(name for name in new if name not in gone))
        went = joined(dict.fromkeys(name for name in gone if name not in new))
        if not (came or went):
            return f"adjusted the {joined(dict.fromkeys(new)) or 'steps'}"
        return (
            f"{came} in place of {went}" if came and went else f"left out {went}" if went else f"added {came}"
        )

    def __str__(self) -> str:
        remarks = list(self.headings)
        if self.steps:
            remarks.append(f"{numbered_steps(self.steps)} updated")
        if self.steps_dropped:
            remarks.append(f"{self.steps_dropped} step{'s' * (self.steps_dropped > 1)} dropped")
        lines = [*(f"- {line}" for line in self.removed), *(f"+ {line}" for line in self.added)]
        return "\n".join([*lines, f"({'; '.join(remarks)})"] if remarks else lines)


def _only_in(first: Iterable[object], second: Iterable[object]) -> tuple[str, ...]:
    return tuple((Counter(map(str, first)) - Counter(map(str, second))).elements())


def difference(before: Recipe, after: Recipe) -> Difference:
    new_steps = _only_in(after.steps, before.steps)
    return Difference(
        _only_in(before.ingredients, after.ingredients),
        _only_in(after.ingredients, before.ingredients),
        tuple(number for number, step in enumerate(after.steps, 1) if str(step) in new_steps),
        max(0, len(before.steps) - len(after.steps)),
        (
            *([f'now "{after.title}"'] if after.title != before.title else []),
            *([str(after.makes).lower()] if str(after.makes) != str(before.makes) else []),
        ),
    )
