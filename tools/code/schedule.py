"""When one cook does what.

Operations start in the order in which they are written, so a link that Sous has missed cannot turn them
round. They overlap only where one needs no watching and the next does not use its result, and each is put as
late as it can be, so that everything is ready together.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from tools.base.data import load_toml
from tools.recipe.flow.graph import Flow, Triple, quote
from tools.recipe.flow.lexicon import OPERATIONS, PATTERNS

_DATA = load_toml(__file__, "schedule.toml")
_PREPARING = _DATA["preparing"]
_KNIFE_WORK = re.compile(_PREPARING["words"], re.I)
_OPEN_ENDED, _BRIEFLY, _TWICE = (
    re.compile(_DATA["patterns"][name], re.I) for name in ("open_ended", "briefly", "twice")
)


@dataclass(frozen=True)
class Task:
    text: str
    step: int
    """From 1; 0 for preparing the ingredients."""
    minutes: float
    hands_on: bool
    is_estimate: bool
    triple: Triple | None = None
    start: float = 0
    """In minutes from the beginning."""

    @property
    def end(self) -> float:
        return self.start + self.minutes


@dataclass(frozen=True)
class Schedule:
    tasks: tuple[Task, ...]
    """In the order in which they start."""
    spare: int = 0
    """The minutes by which the recipe's own total is longer than its steps account for."""

    @cached_property
    def minutes(self) -> int:
        """From the start to the table, without `spare`."""
        return math.ceil(max((task.end for task in self.tasks), default=0))

    @cached_property
    def hands_on(self) -> int:
        return math.ceil(sum(task.minutes for task in self.tasks if task.hands_on))

    @cached_property
    def parallel(self) -> tuple[tuple[Task, tuple[Task, ...]], ...]:
        """Each wait, with what is started during it."""
        found = []
        for place, wait in enumerate(self.tasks):
            if not wait.hands_on and wait.minutes >= _DATA["useful_pause"]:
                during = []
                for task in self.tasks[place + 1 :]:
                    if task.start >= wait.end:
                        break
                    during += [task] * bool(task.minutes)
                found += [(wait, tuple(during))] * bool(during)
        return tuple(found)


def schedule_of(flow: Flow) -> Schedule:
    tasks = list(_with_preparation(flow, [_task(flow, triple) for triple in flow.triples]))
    needed_at: dict[str, float] = {}
    following = 0.0
    placed = []
    for task in reversed(tasks):
        triple = task.triple
        end = needed_at.get(triple.output, 0) if triple else 0
        is_preheating = triple is not None and triple.operation == "preheat" and triple.output in needed_at
        if is_preheating:
            start = end - task.minutes
        else:
            following = start = min(end - task.minutes, following - task.minutes * task.hands_on)
        for name in triple.inputs if triple else ():
            needed_at[name] = min(start, needed_at.get(name, 0))
        placed.append(replace(task, start=start))
    first = min((task.start for task in placed), default=0)
    ordered = sorted(
        (replace(task, start=task.start - first) for task in reversed(placed)), key=lambda task: task.start
    )
    return Schedule(tuple(ordered), max(0, (flow.recipe.times.total or 0) - math.ceil(-first)))


def _task(flow: Flow, triple: Triple) -> Task:
    operation = OPERATIONS[triple.operation]
    is_watched = bool(PATTERNS["watchful"].search(triple.text)) and not (
        operation.alone and "at a time" in triple.text
    )
    if triple.minutes:
        least, most = triple.minutes
        minutes = least if most >= _DATA["generous_range"] and not operation.heat else most
        is_covered = bool(
            re.search(r"\bcover", quote(flow.recipe.steps[triple.step - 1], triple.sentence), re.I)
        )
        is_long = minutes >= _DATA["unwatched_from"] or (is_covered and operation.name == "cook")
        is_alone = operation.alone or (
            is_long and (operation.name in ("cook", "heat") or not operation.heat) and operation.kind != "mix"
        )
        minutes *= 2 if operation.heat and _TWICE.search(triple.text) else 1
    else:
        is_alone, minutes = operation.alone, operation.minutes
        if (
            triple.parameters.get("when", "").lower().startswith("if")
            or not triple.output
            or (is_alone and not operation.heat and _OPEN_ENDED.search(triple.text))
        ):
            minutes = 0
        elif _BRIEFLY.search(triple.text):
            minutes = min(minutes, _DATA["useful_pause"])
    return Task(triple.text, triple.step, minutes, is_watched or not is_alone, not triple.minutes, triple)


def _with_preparation(flow: Flow, tasks: list[Task]) -> Iterator[Task]:
    """The knife work that the list asks for comes first, or else after the last long wait before it is needed."""
    lines = {
        item.name: flow.recipe.ingredients[item.line] for item in flow.ingredients if item.line is not None
    }
    waiting = {name: line for name, line in lines.items() if _KNIFE_WORK.search(line.text)}
    stretch: list[Task] = []
    for place, task in enumerate(tasks):
        stretch.append(task)
        if place == len(tasks) - 1 or (not task.hands_on and task.minutes >= _DATA["long_wait"]):
            used = [
                waiting.pop(name)
                for each in stretch
                if each.triple
                for name in each.triple.inputs
                if name in waiting
            ]
            if used:
                work = (
                    min(
                        _PREPARING["minutes"] + _PREPARING["more"] * ((line.grams or 0) // 250),
                        _PREPARING["most"],
                    )
                    for line in used
                )
                yield Task(f"Prepare: {'; '.join(map(str, used))}", 0, math.ceil(sum(work)), True, True)
            yield from stretch
            stretch = []
