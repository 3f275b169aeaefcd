"""The pictures of a recipe's steps: drawn, or frames of the video that it came from."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from tools.base.database import Database
from tools.cookbook.vectors import digest
from tools.recipe.recipe import Recipe
from tools.recipe.units import UNIT_WORDS
from tools.recipe.words import stems


@dataclass(frozen=True)
class StepPicture:
    step: int
    """Counted from 1."""
    jpeg: bytes = field(repr=False)
    """Empty where the step has a time and no frame, as in a voice note."""
    generated: bool
    seconds: float | None = None
    """Where in its video the step begins."""


class Album:
    """A picture is filed under the words of what it shows, so it outlasts scaling but not a change to those."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(self, recipe: Recipe, pictures: Iterable[StepPicture]) -> None:
        rows = [
            (_key(recipe, each.step, generated=each.generated), each.jpeg, each.seconds) for each in pictures
        ]
        with self._database.transaction() as connection:
            connection.executemany("INSERT OR REPLACE INTO step_pictures VALUES (?, ?, ?)", rows)

    def of(self, recipe: Recipe, *, generated: bool | None = None) -> list[StepPicture]:
        """At most one a step. A frame comes before a drawing, unless `generated` asks for one kind."""
        pictures = []
        for step in range(1, len(recipe.steps) + 1):
            found = [
                StepPicture(step, jpeg, kind, seconds)
                for kind in ((False, True) if generated is None else (generated,))
                for jpeg, seconds in self._database.rows(
                    "SELECT jpeg, seconds FROM step_pictures WHERE key = ?",
                    _key(recipe, step, generated=kind),
                )
            ]
            if found:
                shown = next((each for each in found if each.jpeg), found[0])
                pictures.append(replace(shown, seconds=found[0].seconds))
        return pictures


def _key(recipe: Recipe, step: int, *, generated: bool) -> str:
    """A drawing depends on the steps before it. A frame does not, but two steps may read alike."""
    steps = [_without_amounts(each.text) for each in recipe.steps[:step]]
    shown = steps if generated else (steps[-1], steps.count(steps[-1]))
    return digest(repr((generated, recipe.title, shown)))


def _without_amounts(text: str) -> list[str]:
    return [word for word in stems(text) if not (word.isdigit() or word in UNIT_WORDS)]
