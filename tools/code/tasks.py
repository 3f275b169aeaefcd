"""What the cook has to do and how long each thing takes, before it is put in order."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tools.base.data import load_toml
from tools.recipe.flow.graph import Flow, Triple
from tools.recipe.flow.lexicon import OPERATIONS, PATTERNS
from tools.recipe.ingredient import Ingredient

ESTIMATES = load_toml(__file__, "schedule.toml")
_PREPARING, _WATER = ESTIMATES["preparing"], ESTIMATES["water"]
_SAYS = {name: re.compile(pattern, re.I).search for name, pattern in ESTIMATES["patterns"].items()}


@dataclass(frozen=True)
class Task:
    text: str
    step: int
    """From 1; 0 for preparing the ingredients."""
    minutes: float
    hands_on: bool
    is_estimate: bool
    triple: Triple | None = None
    serves: str = ""
    """For an oven or water that is heated: the name under which a later triple waits for it."""
    start: float = 0
    """In minutes from the beginning."""

    @property
    def end(self) -> float:
        return self.start + self.minutes


def tasks_of(flow: Flow) -> list[Task]:
    """In the order of the text."""
    tasks: list[Task] = []
    for triples in flow.steps:
        first = len(tasks)
        for triple in triples:
            if _needs_boiling_water(flow, triple):
                tasks.append(
                    Task(_WATER["text"], triple.step, _WATER["minutes"], False, True, serves=triple.output)
                )
            task = _task(flow, triple)
            tasks.append(_repeated(task, tasks[first:]) if triple.operation == "repeat" else task)
    return list(_with_preparation(flow, _within_total(flow, tasks)))


def _task(flow: Flow, triple: Triple) -> Task:
    operation, text = OPERATIONS[triple.operation], triple.text
    is_watched = _SAYS["constantly"](text) or (PATTERNS["watchful"].search(text) and not operation.alone)
    is_alone, minutes = operation.alone, operation.minutes
    if triple.minutes:
        least, most = triple.minutes
        minutes = least if most >= ESTIMATES["generous_range"] and not operation.heat else most
        is_covered = operation.name == "cook" and _SAYS["covered"](
            flow.recipe.steps[triple.step - 1].text[slice(*triple.sentence)]
        )
        may_be_left = operation.kind != "mix" and (operation.name in ("cook", "heat") or not operation.heat)
        is_alone = is_alone or (may_be_left and bool(is_covered or minutes >= ESTIMATES["unwatched_from"]))
        minutes *= 2 if operation.heat and _SAYS["twice"](text) else 1
    elif not triple.output or triple.parameters.get("when", "").lower().startswith("if"):
        minutes = 0
    elif _SAYS["briefly"](text):
        minutes = min(minutes, ESTIMATES["useful_pause"])
    elif operation.name == "cool":
        minutes = ESTIMATES["cooling_completely"] if _SAYS["completely"](text) else minutes
    elif is_alone and not operation.heat and _SAYS["open_ended"](text):
        minutes = 0
    serves = triple.output if operation.name == "preheat" else ""
    return Task(
        text, triple.step, minutes, bool(is_watched) or not is_alone, not triple.minutes, triple, serves
    )


def _repeated(task: Task, earlier: list[Task]) -> Task:
    """ "Do this twice more" takes twice as long as the step has so far."""
    times = next(
        (count for words, count in ESTIMATES["repeats"].items() if re.search(words, task.text, re.I)), 0
    )
    work, waiting = (
        sum(each.minutes for each in earlier if each.hands_on == wanted and not each.serves)
        for wanted in (True, False)
    )
    if not times or times * (work + waiting) <= task.minutes:
        return task
    return replace(task, minutes=times * (work + waiting), hands_on=work >= waiting, is_estimate=False)


def _needs_boiling_water(flow: Flow, triple: Triple) -> bool:
    """ "Boil the pasta for 10 minutes" leaves out the wait for the water."""
    if triple.operation not in _WATER["operations"] or not triple.minutes:
        return False
    items = [flow.items[name] for name in triple.inputs]
    foods = [flow.recipe.ingredients[item.line].food for item in items if item.line is not None]
    is_dry = all(food and ("liquid" not in food.traits or food.is_a("water")) for food in foods)
    return (
        is_dry
        and any(food and food.group in _WATER["groups"] for food in foods)
        and all(item.kind != "made" for item in items)
    )


def _within_total(flow: Flow, tasks: list[Task]) -> list[Task]:
    """ "Refrigerate" with no time is a way to keep a food, unless the recipe's own total leaves room for the wait."""
    if not (total := flow.recipe.times.total):
        return tasks
    room = max(
        total - max((task.minutes for task in tasks if not task.is_estimate), default=0),
        ESTIMATES["long_wait"],
    )
    return [
        replace(task, minutes=0)
        if task.is_estimate
        and task.minutes > room
        and task.triple
        and task.triple.operation in ESTIMATES["keeping"]
        else task
        for task in tasks
    ]


def needs_knife(line: Ingredient) -> bool:
    """ "1 onion, chopped" and "1 cup chopped onion" do; a can of chopped tomatoes does not."""
    is_fresh = line.food and line.food.group in _PREPARING["fresh"] and not _SAYS["bought_cut"](line.text)
    return bool(_SAYS["knife_work"](line.text, 0 if is_fresh else line.reading.name_end))


def _with_preparation(flow: Flow, tasks: list[Task]) -> Iterator[Task]:
    """The knife work that the list asks for comes first, or else after the last long wait before it is needed."""
    lines = zip(flow.ingredients, flow.recipe.ingredients, strict=True)
    waiting = {item.name: line for item, line in lines if needs_knife(line)}
    stretch: list[Task] = []
    for place, task in enumerate(tasks, 1):
        stretch.append(task)
        if place == len(tasks) or (not task.hands_on and task.minutes >= ESTIMATES["long_wait"]):
            names = (name for each in stretch if each.triple for name in each.triple.inputs)
            if used := [waiting.pop(name) for name in names if name in waiting]:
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
