"""When one cook does what.

Operations start in the order in which they are written, so a link that Sous has missed cannot turn them
round. They overlap only where one needs no watching and the next does not use its result, and each is put as
late as it can be, so that everything is ready together.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter

from tools.code.tasks import ESTIMATES, Task, tasks_of
from tools.recipe.flow.graph import Flow
from tools.recipe.flow.lexicon import OPERATIONS


@dataclass(frozen=True)
class Schedule:
    tasks: tuple[Task, ...]
    """In the order in which they start."""
    spare: int = 0
    """The minutes by which the recipe's own total is longer than its steps account for."""

    @cached_property
    def minutes(self) -> int:
        """From the start to the table, with `spare`."""
        return _whole(max((task.end for task in self.tasks), default=0)) + self.spare

    @cached_property
    def hands_on(self) -> int:
        return _whole(sum(task.minutes for task in self.tasks if task.hands_on))

    @cached_property
    def parallel(self) -> tuple[tuple[Task, tuple[Task, ...]], ...]:
        """Each wait, with what is started during it."""
        found = []
        for place, wait in enumerate(self.tasks, 1):
            if not (wait.hands_on or wait.serves) and wait.minutes >= ESTIMATES["useful_pause"]:
                last = bisect_left(self.tasks, wait.end - 0.01, key=attrgetter("start"))
                if during := tuple(task for task in self.tasks[place:last] if task.minutes):
                    found.append((wait, during))
        return tuple(found)


def _whole(minutes: float) -> int:
    return math.ceil(round(minutes, 3))


def schedule_of(flow: Flow) -> Schedule:
    tasks = tasks_of(flow)
    schedule = Schedule(_placed(tasks))
    total, estimated = flow.recipe.times.total, sum(task.minutes for task in tasks if _is_flexible(task))
    if total and estimated:
        least, most = ESTIMATES["fitting"]
        factor = min(max(1 + (total - schedule.minutes) / estimated, least), most)
        schedule = Schedule(
            _placed(
                [
                    replace(task, minutes=task.minutes * factor) if _is_flexible(task) else task
                    for task in tasks
                ]
            )
        )
    return replace(schedule, spare=max(0, (total or 0) - schedule.minutes))


def _is_flexible(task: Task) -> bool:
    """Work with the hands, whose length the recipe's writer knows better than a table does."""
    operation = OPERATIONS[task.triple.operation] if task.triple else None
    return (
        task.is_estimate
        and (task.hands_on or (operation and operation.name) == "rest")
        and not (operation and operation.heat)
    )


def _placed(tasks: list[Task]) -> tuple[Task, ...]:
    """Backwards from the moment of serving, which is 0 until the end."""
    needed_at: dict[str, float] = {}
    started_at: dict[str, float] = {}
    following, placed = 0.0, []
    for task in reversed(tasks):
        triple = task.triple
        if task.serves in (needed_at if triple else started_at):
            # An oven is lit when it is needed, wherever the text says to.
            start = (needed_at if triple else started_at)[task.serves] - task.minutes
        else:
            end = needed_at.get(triple.output, 0) if triple and triple.output else 0
            following = start = min(end - task.minutes, following - task.minutes * task.hands_on)
        if triple and triple.output:
            started_at[triple.output] = start
            needed_at |= {name: min(start, needed_at.get(name, 0)) for name in triple.inputs}
        placed.append(replace(task, start=start))
    first = min((task.start for task in placed), default=0)
    return tuple(
        sorted(
            (replace(task, start=task.start - first) for task in reversed(placed)),
            key=lambda task: task.start,
        )
    )
