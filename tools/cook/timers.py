"""Timers. Each keeps a wall-clock deadline, so it runs on while Sous is closed."""

import json
import math
import time
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from itertools import count

from tools.base.database import Database
from tools.base.errors import BadInput
from tools.base.text import capitalized, one_line
from tools.recipe.timing import written_minutes

MAX_TIMERS = 50
MAX_DAYS = 90
_LONGEST_NAME = 60


def written_seconds(seconds: float) -> str:
    """As in "1 h 5 min" and "2 min 30 s"."""
    minutes, rest = divmod(math.ceil(round(seconds, 3)), 60)
    if minutes >= 60:
        return written_minutes(seconds / 60)
    return " ".join(f"{number} {unit}" for number, unit in ((minutes, "min"), (rest, "s")) if number) or "0 s"


@dataclass(frozen=True)
class Timing:
    """A time that a step gives, from which a timer can be started."""

    name: str
    seconds: float
    """The least of a range, which is when to look."""
    most: float
    note: str = ""
    """What to say when it rings."""
    step: int | None = None

    def __str__(self) -> str:
        least, most = written_seconds(self.seconds), written_seconds(self.most)
        if least == most:
            return f"{self.name}: {least}"
        if least.split()[1:] == most.split()[1:] and least.count(" ") == 1:
            return f"{self.name}: {least.split()[0]}–{most}"
        return f"{self.name}: {least} to {most}"


@dataclass(frozen=True)
class Timer:
    name: str
    """No other timer of the conversation has it."""
    seconds: float
    """Its whole length, with what was added."""
    deadline: float
    """Seconds since the epoch."""
    paused_at: float | None = None
    note: str = ""
    step: int | None = None
    """The step that it was taken from."""
    told: bool = False
    """A reply has said that it is due."""
    dismissed: bool = False
    """Kept out of sight until the cook moves on, so that "start the timer" goes on to the step's next one."""

    @property
    def left(self) -> float:
        """Seconds; below zero once it is due."""
        return self.deadline - (self.paused_at or time.time())

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def due(self) -> bool:
        return self.left <= 0

    def pause(self) -> "Timer":
        return self if self.paused or self.due else replace(self, paused_at=time.time())

    def resume(self) -> "Timer":
        return replace(self, deadline=time.time() + self.left, paused_at=None) if self.paused else self

    def extend(self, seconds: float) -> "Timer":
        """Below zero, it takes time off."""
        left = max(self.left, 0) + seconds
        if left <= 0:
            raise BadInput(f"That would leave no time on the timer. {self}.")
        deadline = (self.paused_at or time.time()) + _within_limits(left)
        note = "" if self.due else self.note
        return replace(self, seconds=self.seconds + seconds, deadline=deadline, note=note, told=False)

    def restart(self, seconds: float | None = None) -> "Timer":
        length = _within_limits(self.seconds if seconds is None else seconds)
        return Timer(
            self.name, length, time.time() + length, note="" if seconds else self.note, step=self.step
        )

    @property
    def line(self) -> str:
        return f"⏰ {self}. {self.note}".strip() if self.due else f"⏱ {self}"

    def __str__(self) -> str:
        if not self.due:
            return f"{capitalized(self.name)}: {written_seconds(self.left)} left{', paused' * self.paused}"
        ago = f" ({written_minutes(-self.left / 60)} ago)" if self.left <= -60 else ""
        return f"{capitalized(self.name)}: time is up{ago}"


def unused_name(name: str, taken: Iterable[str]) -> str:
    lowered = {each.lower() for each in taken}
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in names if each.lower() not in lowered)


def _within_limits(seconds: float) -> float:
    if not 0 < seconds <= MAX_DAYS * 24 * 3600:
        raise BadInput(f"A timer must be longer than nothing, and at most {MAX_DAYS} days.")
    return seconds


class Timers:
    """Those of one conversation."""

    def __init__(self, database: Database, conversation: str) -> None:
        self._database = database
        self._conversation = conversation

    def all(self) -> tuple[Timer, ...]:
        return tuple(each for each in self._stored() if not each.dismissed)

    def started(self) -> set[str]:
        """The names of those that run, or that have rung since the cook came to this step."""
        return {each.name for each in self._stored()}

    def start(self, timing: Timing) -> Timer:
        """It takes the place of a timer of that name that is due."""
        name, seconds = one_line(timing.name)[:_LONGEST_NAME] or "timer", _within_limits(timing.seconds)
        with self._database.transaction():
            others = [each for each in self._stored() if not (each.due and each.name.lower() == name.lower())]
            if sum(not each.dismissed for each in others) >= MAX_TIMERS:
                raise BadInput(f"There can be at most {MAX_TIMERS} timers; cancel some.")
            free = unused_name(name, (each.name for each in others))
            timer = Timer(free, seconds, time.time() + seconds, note=timing.note, step=timing.step)
            self._save([*others, timer])
        return timer

    def change(self, name: str, how: Callable[[Timer], Timer]) -> Timer:
        with self._database.transaction():
            old = self._named(name)
            new = how(old)
            self._save([new if each == old else each for each in self._stored()])
        return new

    def remove(self, name: str) -> None:
        with self._database.transaction():
            old = self.change(name, lambda timer: replace(timer, dismissed=True))
            self._save([each for each in self._stored() if each != old or (each.due and each.step)])

    def elsewhere(self) -> list[Timer]:
        return [timer for timers in self._of_others() for timer in timers.all()]

    def newly_due(self) -> list[Timer]:
        """Each is returned once. Those of other conversations count too, as the pan is in the same kitchen."""
        return [timer for timers in (self, *self._of_others()) for timer in timers._mark_told()]

    def _mark_told(self) -> list[Timer]:
        if not any(each.due and not each.told for each in self.all()):
            return []
        with self._database.transaction():
            names = [each.name for each in self.all() if each.due and not each.told]
            return [self.change(name, lambda timer: replace(timer, told=True)) for name in names]

    def _of_others(self) -> list["Timers"]:
        """Only those with a timer that has not been told."""
        rows = self._database.rows(
            "SELECT DISTINCT conversation FROM timers, json_each(body) WHERE conversation != ?"
            " AND NOT json_extract(value, '$.told') AND NOT json_extract(value, '$.dismissed')",
            self._conversation,
        )
        return [Timers(self._database, conversation) for (conversation,) in rows]

    def drop_finished(self) -> None:
        """Those that the cook knows to be due."""
        with self._database.transaction():
            self._save([each for each in self.all() if not each.told])

    def _stored(self) -> list[Timer]:
        rows = self._database.rows("SELECT body FROM timers WHERE conversation = ?", self._conversation)
        return [Timer(**each) for (body,) in rows for each in json.loads(body)]

    def _named(self, name: str) -> Timer:
        timers = self.all()
        if found := next((each for each in timers if each.name.lower() == name.lower()), None):
            return found
        others = f" The timers are: {', '.join(each.name for each in timers)}." if timers else ""
        raise BadInput(f'There is no timer "{name}".{others}')

    def _save(self, timers: list[Timer]) -> None:
        body = json.dumps(list(map(asdict, timers)))
        self._database.rows("INSERT OR REPLACE INTO timers VALUES (?, ?)", self._conversation, body)
