"""Where the cook is in a conversation's recipe, and its timers."""

from difflib import SequenceMatcher

from graphs.dialogue import Dialogues
from graphs.events import Cooking
from tools.base.database import Database
from tools.base.errors import BadInput
from tools.base.text import number_of
from tools.cook.timers import Timer, Timers, Timing
from tools.recipe.recipe import Recipe


class Stove:
    """Each dish has its own place: a step of one version, carried over to whichever version is open.

    `version` is the open one, where a turn has gone past what is stored.
    """

    def __init__(self, database: Database, conversation: str, version: int | None = None) -> None:
        self._database = database
        self._conversation = conversation
        self._version = version
        self._dialogues = Dialogues(database)
        self.timers = Timers(database, conversation)

    def step(self) -> int | None:
        """None where the open dish is not being cooked."""
        if not (place := self._place()):
            return None
        (version, step), recipe = place, self._recipe()
        if version == self._open():
            return step
        return _carried(step, self._dialogues.version(version).recipe, recipe) if recipe.steps else None

    def cooking(self) -> Cooking:
        from tools.cook.cards import cards_of

        if not (step := self.step()):
            return Cooking(timers=self.timers.all())
        recipe = self._recipe()
        return Cooking(recipe.title, step, tuple(cards_of(recipe)), self.timers.all())

    def go_to(self, step: int) -> None:
        recipe = self._recipe()
        if not 1 <= step <= (steps := len(recipe.steps)):
            raise BadInput(f"{recipe.title} has {number_of(steps, 'step')}, so there is no step {step}.")
        with self._database.transaction():
            if step != self.step():
                self.timers.drop_finished()
            self.leave()
            insert = "INSERT OR REPLACE INTO places VALUES (?, ?, ?)"
            self._database.rows(insert, self._conversation, self._open(), step)
            self._dialogues.touch(self._conversation)

    def leave(self) -> None:
        if place := self._place():
            delete = "DELETE FROM places WHERE conversation = ? AND version = ?"
            self._database.rows(delete, self._conversation, place[0])

    def start(self, timing: Timing) -> Timer:
        with self._database.transaction():
            self._dialogues.touch(self._conversation)
            return self.timers.start(timing)

    def _place(self) -> tuple[int, int] | None:
        places = self._database.rows(
            "SELECT version, step FROM places WHERE conversation = ?", self._conversation
        )
        if not (places and (number := self._open())):
            return None
        dish = self._dialogues.dish(number)
        return next((place for place in places if self._dialogues.dish(place[0]) == dish), None)

    def _open(self) -> int | None:
        dialogue = None if self._version else self._dialogues.load(self._conversation)
        return dialogue.version if dialogue else self._version

    def _recipe(self) -> Recipe:
        if not (number := self._open()):
            raise BadInput("No recipe is open, so there is nothing to cook yet.")
        return self._dialogues.version(number).recipe


def _carried(step: int, old: Recipe, new: Recipe) -> int:
    """The number that a step has after an edit; for one that is gone, that of the step after it."""
    before, after = ([each.text for each in recipe.steps] for recipe in (old, new))
    changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    _, start, end, first, last = next(each for each in changes if each[1] < step <= each[2])
    if end - start == last - first:
        return step - start + first
    words = before[step - 1].split()
    likeness = {at: SequenceMatcher(None, words, after[at].split()).ratio() for at in range(first, last)}
    return min(max(likeness, key=likeness.__getitem__, default=first) + 1, len(after))
