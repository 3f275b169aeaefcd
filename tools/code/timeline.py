"""A schedule in words, with the time on the clock where the time to eat is known."""

import math
from collections.abc import Iterator

from tools.base.text import capitalized, joined, numbered_steps
from tools.code.clock import Serving
from tools.code.schedule import Schedule
from tools.code.tasks import ESTIMATES, Task
from tools.recipe.flow.graph import Flow, quote
from tools.recipe.timing import written_minutes

ESTIMATED = "Work that the recipe does not time is estimated."


def summary(schedule: Schedule) -> str:
    total, hands_on = written_minutes(schedule.minutes), written_minutes(schedule.hands_on)
    share = "all of it" if schedule.hands_on >= schedule.minutes else f"of which about {hands_on} is"
    return f"It takes about {total}, {share} hands-on."


def timeline_of(flow: Flow, schedule: Schedule, serving: Serving | None = None) -> str:
    """Without a time to eat, the clock counts up from the start."""
    total = schedule.minutes

    def clock(minute: int) -> tuple[str, str]:
        return serving.earlier(total - minute) if serving else ("{}:{:02}".format(*divmod(minute, 60)), "")

    # A few spare minutes are best left for the end; more would let the food go cold.
    delay = schedule.spare if schedule.spare > ESTIMATES["useful_pause"] else 0
    entries = [(delay + math.floor(start + 0.001), text) for start, text in _entries(flow, schedule)]
    if delay:
        spare = f"The recipe's own total is {written_minutes(delay)} more than I can account for"
        entries.insert(0, (0, f"{spare}, so start now and keep ahead of these times."))
    rows = [(*clock(minute), text) for minute, text in (*entries, (total, "Ready."))]
    start = f"Start at {' '.join(clock(0)).strip()} to eat at {clock(total)[0]}. " if serving else ""
    lines, width, last_day = [start + summary(schedule)], max(len(shown) for shown, _, _ in rows), ""
    for shown, day, text in rows:
        lines += [f"{capitalized(day or 'on the day')}:"] * (day != last_day)
        lines.append(f"{shown:>{width}}  {text}")
        last_day = day
    # In a chat, the first line of a long plan has scrolled away by its end.
    return "\n".join((*lines, start.replace("Start", "So start") + ESTIMATED))


def _entries(flow: Flow, schedule: Schedule) -> Iterator[tuple[float, str]]:
    """In the recipe's own words. A step is broken where the cook has waited, or turned to another."""
    groups: list[list[Task]] = []
    for task in schedule.tasks:
        if groups and _goes_on(flow, groups[-1][-1], task):
            groups[-1].append(task)
        else:
            groups.append([task])
    for group in groups:
        first, last = group[0].triple, group[-1].triple
        if first and last:
            end = max(each.triple.span[1] for each in group if each.triple)
            words = quote(flow.recipe.steps[first.step - 1], (first.span[0], end))
            yield group[0].start, f"{capitalized(words).rstrip('.')}. (step {first.step})"
        else:
            yield group[0].start, f"{group[0].text}."


def _goes_on(flow: Flow, before: Task, task: Task) -> bool:
    if not (
        before.triple and task.triple and before.step == task.step and before.triple.span <= task.triple.span
    ):
        return False
    is_soon = task.start - before.start < ESTIMATES["useful_pause"] or not task.triple.output
    # The oven may be lit between them in the text, and at another time in the plan.
    is_next = not any(before.triple.span < each.span < task.triple.span for each in flow.steps[task.step - 1])
    return is_next and (is_soon or task.text.startswith("before "))


def parallel_work(schedule: Schedule) -> list[str]:
    lines = []
    for wait, during in schedule.parallel:
        steps = sorted({task.step for task in during if task.triple})
        later = [str(step) for step in steps if step != wait.step]
        work = [
            *["prepare the ingredients"] * any(not task.step for task in during),
            *["put the water on"] * any(task.step and not task.triple for task in during),
            *[f"carry on with step {wait.step}"] * (wait.step in steps),
            *[f"get on with {numbered_steps(later)}"] * bool(later),
        ]
        length = "about " * wait.is_estimate + written_minutes(wait.minutes)
        lines.append(f'During "{capitalized(wait.text)}" (step {wait.step}, {length}), {joined(work)}.')
    return lines
