"""The pictures of a recipe's steps: drawn, or frames of the video that it came from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from tools.base.database import Database
from tools.cookbook.vectors import digest
from tools.recipe.recipe import Recipe


@dataclass(frozen=True)
class StepPicture:
    step: int
    """Counted from 1."""
    jpeg: bytes = field(repr=False)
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
            for kind in (False, True) if generated is None else (generated,):
                query = "SELECT jpeg, seconds FROM step_pictures WHERE key = ?"
                if rows := self._database.rows(query, _key(recipe, step, generated=kind)):
                    pictures.append(StepPicture(step, rows[0][0], kind, rows[0][1]))
                    break
        return pictures


def _key(recipe: Recipe, step: int, *, generated: bool) -> str:
    shown = recipe.steps[0 if generated else step - 1 : step]
    return digest(repr((generated, recipe.title, re.findall(r"[^\W\d]+", " ".join(map(str, shown))))))
