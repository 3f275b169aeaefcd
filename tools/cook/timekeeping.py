"""Carrying out what the cook says about timers."""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tools.base.errors import Declined, Unclear
from tools.base.text import capitalized, joined
from tools.cook.cards import Card
from tools.cook.orders import TimerOrder, best_named
from tools.cook.speech import ORDERS, PATTERNS
from tools.cook.timers import Timer, Timers, Timing
from tools.recipe.words import stems

_A_LITTLE_LONGER = 60


def carry_out(order: TimerOrder, timers: Timers, cards: Sequence[Card], step: int | None) -> list[str]:
    """What to say. `cards` are those of the open recipe, if there is one."""
    if order.verb == "start":
        return list(_start(order, timers, cards, step))
    if not timers.all():
        if order.length and order.verb in ("extend", "restart"):
            return list(_start(order, timers, cards, step))
        others = [f"In another conversation · {each}." for each in timers.elsewhere() if not each.due]
        return [f"No timer is running{' here' * bool(others)}.", *others]
    if re.match(r"start\b.*\bagain", order.text) and any(each.paused for each in timers.all()):
        order = replace(order, verb="resume") if not order.length else order
    chosen = _chosen(order, timers.all())
    if order.verb == "status":
        return [f"{each}." for each in chosen if each.told or not each.due]
    if order.verb == "cancel":
        for timer in chosen:
            timers.remove(timer.name)
        return [f"{'Dismissed' if each.due else 'Cancelled'}: {each.name}." for each in chosen]
    return [_running(timers.change(each.name, lambda timer: _changed(timer, order))) for each in chosen]


def _changed(timer: Timer, order: TimerOrder) -> Timer:
    seconds = order.length.least * 60 if order.length else None
    match order.verb:
        case "pause":
            return timer.pause()
        case "resume":
            return timer.resume()
        case "restart":
            return timer.restart(seconds)
        case "double":
            return timer.extend(timer.seconds)
        case "halve":
            return timer.extend(-timer.seconds / 2)
    return timer.extend((seconds or _A_LITTLE_LONGER) * (-1 if order.verb == "shorten" else 1))


def _running(timer: Timer) -> str:
    if timer.paused or timer.due:
        return f"{timer}."
    end = time.strftime(
        "%H:%M" if timer.left < 12 * 3600 else "%a %d %b %H:%M", time.localtime(timer.deadline)
    )
    return f"{timer}, until {end}."


def _chosen(order: TimerOrder, timers: Sequence[Timer]) -> list[Timer]:
    """Never a guess between two, as the wrong one would leave a pan untimed."""
    names = [each.name for each in timers]
    if order.name:
        place = ORDERS["ordinals"].get(order.name, len(timers) if order.name == "last" else 0)
        called = best_named(order.name, names)
        found = (
            [each for each in timers if f"{each.seconds:.0f} s" == order.name]
            or [each for each in timers if each.name in called and not place]
            or list(timers[place - 1 : place] if place else ())
        )
        if not found and order.verb != "status":
            raise Declined(f"No timer is called that. There is {joined(names)}.")
    else:
        likely = {"resume": "paused", "cancel": "due", "extend": "due"}.get(order.verb)
        found = [each for each in timers if getattr(each, likely)] if likely and not order.of_all else []
        running = [each for each in timers if not (each.due or each.paused)]
        found = found or (running if order.verb == "pause" else [])
    found = found or list(timers)
    is_harmless = order.verb in ("status", "resume") or (
        order.verb == "cancel" and all(each.due for each in found)
    )
    if len(found) > 1 and not (order.of_all or is_harmless):
        raise Unclear(f"Which timer: {joined((each.name for each in found), 'or')}?")
    return found


def _start(order: TimerOrder, timers: Timers, cards: Sequence[Card], step: int | None) -> Iterator[str]:
    if PATTERNS["clock_time"].search(order.text):
        raise Declined('Give me a length of time, such as "a timer for 1 hour 30 minutes".')
    if asked := re.search(r"\bstep (\d{1,9})", order.text):
        step = int(asked[1])
    card = next((each for each in cards if each.number == step), None)
    own = card.timers if card else ()
    waiting = [each for each in own if each.name not in timers.started()]
    if length := order.length:
        least, most = length.least * 60, length.most * 60
        fitting = next(
            (each for each in waiting if each.seconds <= least <= each.most and not order.name), None
        )
        timing = Timing(order.name or "timer", least, most)
        timings = [replace(fitting, seconds=least, note="") if fitting else timing]
    elif paused := [each for each in timers.all() if each.paused and _is_meant(order, each.name)]:
        yield from (_running(timers.change(each.name, Timer.resume)) for each in paused)
        return
    else:
        # Once the step's own have been started, "a timer" is a new one, and "the timer" is one of those.
        is_new = order.of_all or (not order.name and re.search(r"\b(?:an?|another) ", order.text))
        timings = _from_the_text(order, waiting if is_new else [*waiting, *own], card, cards)
    for timing in timings:
        running = next((each for each in timers.all() if each.name == timing.name and not each.due), None)
        if running and not length:
            yield f"Already running. {_running(running)}"
        else:
            timer = timers.start(timing)
            yield f"Started. {_running(timer)}".replace(" left,", ",")


def _is_meant(order: TimerOrder, name: str) -> bool:
    return not order.name or bool(best_named(order.name, [name]))


def _from_the_text(
    order: TimerOrder, own: list[Timing], card: Card | None, cards: Sequence[Card]
) -> list[Timing]:
    """`own` are this step's, the next to be started first."""
    if own and not order.name:
        return own if order.of_all else own[:1]
    if card and (place := ORDERS["ordinals"].get(order.name)) and place <= len(card.timers):
        return [card.timers[place - 1]]
    if called := best_named(order.name, [each.name for each in own]):
        return [next(each for each in own if each.name in called)]
    if card and len(card.timers) == 1 and set(stems(order.name)) <= set(stems(card.text)):
        return [replace(card.timers[0], name=order.name)]
    everywhere = [timing for each in cards for timing in each.timers]
    called = best_named(order.name, [each.name for each in everywhere]) if order.name else []
    if len(called) == 1:
        return [each for each in everywhere if each.name in called]
    raise Unclear(capitalized(f"{'this step gives no time. ' * bool(card and not card.timers)}For how long?"))
