"""A schedule in words, with the time on the clock where the time to eat is known."""

import math
import re
from collections.abc import Iterator
from datetime import time
from typing import NamedTuple

from tools.base.errors import BadInput
from tools.base.text import capitalized, joined
from tools.code.schedule import Schedule, Task
from tools.recipe.flow.graph import Flow, quote
from tools.recipe.timing import written_minutes

_HOURS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_PAST = {"half past": 30, "half": 30, "quarter past": 15, "quarter after": 15, "quarter to": -15}
_CLOCK = re.compile(
    rf"(?P<lead>\b(?:at|by|around|about|before|until|till|for) |@ ?|^)?(?:a )?(?:(?P<past>{'|'.join(_PAST)}) )?"
    rf"(?<![\w.:/-])(?P<hour>\d\d?|{'|'.join(_HOURS)}|noon|midday|midnight)(?:[:.h](?P<minute>\d\d)| (?P<words>thirty|fifteen|forty.five))?"
    r"(?: ?(?P<half>[ap])\.?m\b\.?|(?P<mark> o.?clock|ish)\b|\b)"
    r"(?![:./]\d| ?(?:°|degrees|%|-?(?:min|hour|hr|h\b|day|people|person|guest|serving|portion|of us|adult|kid|step|g\b|kg|cup)))",
    re.I,
)
_MORNING = re.compile(r"\b(?:breakfast|brunch|morning)\b", re.I)
_EVENING = re.compile(r"\b(?:dinner|supper|tonight|evening|afternoon)\b", re.I)
_DAY = 24 * 60
_SHORT_PAUSE = 5


class Serving(NamedTuple):
    at: time
    is_12_hour: bool = False


def serving_in(text: str) -> Serving | None:
    """ "Dinner at 7" is in the evening and "breakfast at 7" is not; "dinner for 7" is no time at all."""
    for found in reversed(list(_CLOCK.finditer(text.strip()))):
        word, lead = found["hour"].lower(), (found["lead"] or "").lower()
        is_clock = (
            found["minute"]
            or found["half"]
            or found["past"]
            or found["mark"]
            or word in ("noon", "midday", "midnight")
        )
        if not (
            is_clock or lead.startswith(("at", "by", "@", "around", "before")) or found[0] == text.strip()
        ):
            continue
        hour = (
            int(word)
            if word.isdigit()
            else _HOURS.index(word) + 1
            if word in _HOURS
            else 0
            if word == "midnight"
            else 12
        )
        minute = int(found["minute"] or 0) + {"t": 30, "fi": 15, "fo": 45}.get(
            (found["words"] or "").lower()[:2].rstrip("h"), 0
        )
        if hour > (12 if found["half"] else 24) or minute > 59:
            continue
        is_12_hour = bool(found["half"]) or not (hour > 12 or word.startswith("0"))
        if found["half"]:
            hour = hour % 12 + 12 * (found["half"].lower() == "p")
        elif (
            is_12_hour
            and 0 < hour < 12
            and not _MORNING.search(text)
            and (hour < 11 or _EVENING.search(text))
        ):
            hour += 12
        return Serving(
            time(*divmod((hour * 60 + minute + _PAST.get((found["past"] or "").lower(), 0)) % _DAY, 60)),
            is_12_hour,
        )
    return None


def as_serving(at: str | time) -> Serving:
    if serving := Serving(at) if isinstance(at, time) else serving_in(at):
        return serving
    raise BadInput('That is not a time of day; give one such as "19:00", "7pm" or "dinner at 7".')


def _clock(serving: Serving, minutes_before: int) -> str:
    days, minute = divmod(serving.at.hour * 60 + serving.at.minute - minutes_before, _DAY)
    hour, minute = divmod(minute, 60)
    shown = (
        f"{(hour - 1) % 12 + 1}:{minute:02} {'ap'[hour >= 12]}m"
        if serving.is_12_hour
        else f"{hour:02}:{minute:02}"
    )
    return shown + ("" if not days else " the day before" if days == -1 else f", {-days} days before")


def summary(schedule: Schedule) -> str:
    total, hands_on = written_minutes(schedule.minutes + schedule.spare), written_minutes(schedule.hands_on)
    return f"It takes about {total}, of which about {hands_on} is hands-on."


def timeline_of(flow: Flow, schedule: Schedule, serving: Serving | None = None) -> str:
    """Without a time to eat, the clock counts up from the start."""
    total = schedule.minutes + schedule.spare

    def clock(minute: int) -> str:
        return _clock(serving, total - minute) if serving else "{}:{:02}".format(*divmod(minute, 60))

    entries = [(schedule.spare + math.floor(start), text) for start, text in _entries(flow, schedule)]
    if schedule.spare >= _SHORT_PAUSE:
        entries.insert(
            0,
            (
                0,
                f"Get set up. The recipe's own total allows {written_minutes(schedule.spare)} more than I can account for.",
            ),
        )
    elif entries:
        entries[0] = (0, entries[0][1])
    entries.append((total, "Ready."))
    width = max(len(clock(minute).split(" the")[0].split(",")[0]) for minute, _ in entries)
    start = f"Start at {clock(0)} to eat at {clock(total)}. " if serving else ""
    lines, day = [start + summary(schedule)], ""
    for minute, text in entries:
        shown, today = next(iter(re.findall(r"(.*?)(?:,? ((?:the|\d+) days? before))?$", clock(minute))))
        lines += [f"{capitalized(today or 'on the day')}:"] * (today != day)
        lines.append(f"{shown:>{width}}  {text}")
        day = today
    return "\n".join((*lines, "Work that the recipe does not time is estimated."))


def _entries(flow: Flow, schedule: Schedule) -> Iterator[tuple[float, str]]:
    """In the recipe's own words. A step is broken where the cook has waited, or turned to another."""
    groups: list[list[Task]] = []
    for task in schedule.tasks:
        last = groups[-1] if groups else []
        is_same = (
            last
            and last[-1].step == task.step
            and last[-1].triple
            and task.triple
            and last[-1].triple.span <= task.triple.span
        )
        is_soon = last and (
            task.start - last[-1].start < _SHORT_PAUSE
            or (not task.minutes and task.triple and not task.triple.output)
        )
        if is_same and is_soon and _is_next(flow, last[-1], task):
            last.append(task)
        else:
            groups.append([task])
    for group in groups:
        first, last_triple = group[0].triple, group[-1].triple
        if first and last_triple:
            words = quote(flow.recipe.steps[first.step - 1], (first.span[0], max(last_triple.span[1], 0)))
            yield group[0].start, f"{capitalized(words).rstrip('.')}. (step {first.step})"
        else:
            yield group[0].start, f"{group[0].text}."


def _is_next(flow: Flow, before: Task, task: Task) -> bool:
    """False where the oven was lit between them in the text, and at another time in the plan."""
    assert before.triple and task.triple
    return not any(before.triple.span < each.span < task.triple.span for each in flow.steps[task.step - 1])


def parallel_work(schedule: Schedule) -> list[str]:
    lines = []
    for wait, during in schedule.parallel:
        steps = list(dict.fromkeys(task.step for task in during))
        if wait.step in steps:
            work = joined((task.text[0].lower() + task.text[1:] for task in during[:3]), "and then")
        else:
            numbers = [str(step) for step in steps if step]
            work = joined(
                [
                    *["prepare the ingredients"] * (0 in steps),
                    *[f"get on with step{'s' * (len(numbers) > 1)} {joined(numbers)}"] * bool(numbers),
                ]
            )
        lines.append(
            f'During "{capitalized(wait.text)}" (step {wait.step}, {"about " * wait.is_estimate}{written_minutes(wait.minutes)}): {work}.'
        )
    return lines
