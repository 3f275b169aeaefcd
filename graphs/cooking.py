"""Cook the open recipe step by step, with timers."""

import re
from dataclasses import replace

from graphs.follow_ups import is_just
from graphs.routing.intents import Intent, Request
from graphs.stove import Stove
from graphs.turn import Turn
from tools.base.errors import BadInput, Declined
from tools.cook.cards import cards_of
from tools.cook.orders import (
    Move,
    TimerOrder,
    best_named,
    is_plain,
    is_report,
    move_of,
    read_orders,
    with_timer_said,
)
from tools.cook.speech import PATTERNS, clauses_in
from tools.cook.timekeeping import carry_out
from tools.recipe.foods import find_foods
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import warnings_for
from tools.recipe.words import stems

_LONGEST_ORDER = 200
_HOW = (
    'Say "next", "back", "repeat", "start the timer" or "stop cooking". You can still ask or change things.'
)


def cook(turn: Turn, request: str) -> None:
    """Cook the open recipe step by step, with timers."""
    turn.store()  # A place refers to a stored version.
    stove = turn.stove
    move, orders = read_orders(with_timer_said(request, stove.timers.all()) or request)
    # "Start the timer, then next" means this step's timer, and "next, and start the timer" the next one's.
    first = next(iter(clauses_in(request)), None)
    moves_first = not orders or bool(first and move_of(first.text))
    try:
        if moves_first and (move or not orders):
            _make(turn, stove, move or _implied(turn, stove, request))
        for order in (_of_the_newest(turn, stove, each) for each in orders):
            cards = cards_of(turn.recipe) if turn.version and order.verb == "start" else []
            turn.say(*carry_out(order, stove.timers, cards, stove.step()))
            turn.dialogue.just_did = "timer" if order.verb == "start" else turn.dialogue.just_did or "timers"
        if move and not moves_first:
            _make(turn, stove, move)
    except BadInput as error:
        raise Declined(str(error)) from error


def _of_the_newest(turn: Turn, stove: Stove, order: TimerOrder) -> TimerOrder:
    """ "Give it 2 more minutes", straight after a timer was started."""
    is_open = order.length and order.verb != "start" and not (order.name or order.of_all)
    is_newest = turn.before.just_did == "timer" and not any(each.due for each in stove.timers.all())
    return replace(order, name="last") if is_open and is_newest and stove.timers.all() else order


def follow_up(turn: Turn, words: str) -> tuple[Request, ...] | None:
    """What the words ask for, where they are plainly meant for this tool. None leaves them to the router."""
    if len(words) > _LONGEST_ORDER:
        return None
    stove = turn.stove
    timers, cooking = stove.timers.all(), stove.step() is not None or turn.before.just_did == "finished"
    if answered := _answered(turn, words, [each.name for each in timers]):
        return (Request(Intent.COOK, answered),)
    did = turn.before.just_did
    if did in ("timer", "timers") and timers and (length := _second_thought(words)):
        return (Request(Intent.COOK, f"change the {'last ' * (did == 'timer')}timer to {length}"),)
    bare = words.lower().strip(" .!")
    if did == "timer" and timers and PATTERNS["takes_it_back"].fullmatch(bare):
        return (Request(Intent.COOK, "cancel the last timer"),)
    if did == "timers" and bare == "undo":
        turn.say(
            'I cannot take back a change to a timer. Set it again, or say "undo" once more for the recipe.'
        )
        return ()
    if stove.step() and PATTERNS["returns"].fullmatch(bare):
        return (Request(Intent.COOK, "repeat"),)
    if stove.step() and PATTERNS["mishap"].search(bare):
        return (Request(Intent.QUESTION, words),)
    if any(each.due for each in timers) and PATTERNS["silences"].fullmatch(bare):
        return (Request(Intent.COOK, "dismiss the timer"),)
    if stove.step() and not turn.before.waiting and PATTERNS["assent"].fullmatch(bare):
        return (Request(Intent.COOK, bare),)
    if (step := stove.step()) and PATTERNS["asks_an_amount"].search(bare):
        turn.say(*_shares(turn.recipe, step, words))
    # Straight after an edit these take it back, and a number answers what Sous asked.
    may_undo = turn.before.just_did == "change" and (
        is_just("regrets", words) or re.search(r"go back\W*$", words, re.I)
    )
    if may_undo or (turn.before.waiting and words.isdecimal()):
        return None
    is_mine = with_timer_said(words, timers) or is_plain(
        words, cooking=cooking, has_recipe=turn.version is not None, timers=timers
    )
    return (Request(Intent.COOK, words),) if is_mine else None


def _shares(recipe: Recipe, step: int, words: str) -> list[str]:
    """The answer gives the whole recipe's amount, so a step that takes only part says so first."""
    asked, whole = [each.food.name for each in find_foods(words)], set(map(str, recipe.ingredients))
    return [
        f"Step {step} takes: {line}."
        for line in cards_of(recipe)[step - 1].amounts
        if line not in whole and any(each.food.is_a(*asked) for each in find_foods(line))
    ]


def _answered(turn: Turn, words: str, names: list[str]) -> str:
    """The request that Sous asked about, with the answer to "Which timer?" or "For how long?"."""
    waiting, clauses = turn.before.waiting, clauses_in(words)
    if len(waiting) != 1 or waiting[0][0] != Intent.COOK or len(clauses) != 1 or len(words.split()) > 5:
        return ""
    asked, answer = waiting[0][1].rstrip(" .!?"), clauses[0].text
    if not (orders := read_orders(asked)[1]):
        return ""
    if orders[-1].verb == "start":
        is_length = re.fullmatch(r"(?:for |about )?(?:#|(\d+))", answer)
        return f"{asked} {f'{is_length[1]} minutes' if is_length[1] else words}" if is_length else ""
    is_choice = re.fullmatch(r"(?:the )?(?:all|both|first|second|third|last)(?: one| of them)?", answer)
    own = {"the", "one", "timer", *stems(" ".join(names))}
    return (
        f"{asked} {words}" if is_choice or (best_named(answer, names) and own >= set(stems(answer))) else ""
    )


def _second_thought(words: str) -> str:
    """The length in "make that 20"."""
    clause = next(reversed(clauses_in(words)), None)
    if not clause:
        return ""
    is_correction = PATTERNS["corrects"].match(words.lower()) and re.fullmatch(
        "(?:no )?(?:only )?#", clause.text
    )
    found = PATTERNS["second_thought"].fullmatch(clause.text)
    if clause.lengths and (found or is_correction):
        return f"{clause.lengths[0].least * 60:.0f} seconds"
    return f"{found['length']} minutes" if found else ""


def _implied(turn: Turn, stove: Stove, request: str) -> Move:
    """Words that name no move go on only if they say that the step's last part is done."""
    clauses = [each.text for each in clauses_in(request)]
    text = " ".join(clauses)
    step = stove.step()
    if part := PATTERNS["a_part"].search(text):
        for card in sorted(cards_of(turn.recipe), key=lambda card: card.number <= (step or 0)):
            if best_named(part["name"], [card.text]):
                return Move("step", card.number)
    if not (step and request):
        return Move("start")
    if not all(map(is_report, clauses)):
        return Move("stay")
    ending = re.split(r"[.;] |\bthen\b", turn.recipe.steps[step - 1].text)[-1]
    is_last = all(best_named(text[each.start : each.end], [ending]) for each in find_foods(text))
    return Move("next" if is_last and any(map(PATTERNS["finished"].fullmatch, clauses)) else "stay")


def _make(turn: Turn, stove: Stove, move: Move) -> None:
    step, timers = stove.step(), stove.timers.all()
    if move.name == "leave":
        stove.leave()
        turn.say("Cook mode is off." if step else "Cook mode was not on.", *_still_running(stove))
        return
    if move.name == "hold":
        turn.dialogue.just_did = "hold"
        hint = (
            any(not (each.due or each.paused) for each in timers)
            and 'Timers run on until you say "pause the timers".'
        )
        turn.say(f"I'll wait at step {step}." if step else "", hint or ("" if step else "I'll wait."))
        return
    if move.name == "stay" and step:
        waiting = (
            each for each in cards_of(turn.recipe)[step - 1].timers if each.name not in stove.timers.started()
        )
        offer = next((f', or "start the timer" ({each})' for each in waiting), "")
        turn.say(f'You are on step {step}. Say "next" when it is done{offer}.', *_still_running(stove))
        return
    if move.name == "resume" and timers:
        (order,) = read_orders("resume the timers")[1]
        turn.say(*carry_out(order, stove.timers, (), step) if any(each.paused for each in timers) else ())
        if not step:
            turn.say(*(() if turn.lines else _still_running(stove)))
            return
    cards = cards_of(turn.recipe)
    if not cards:
        raise Declined(f"{turn.recipe.title} has no steps to follow.")
    if not step and turn.before.just_did == "finished" and move.name != "start":
        step, move = len(cards), Move("repeat") if move == Move("back") else move
    number = _target(move, step, len(cards), was_held=turn.before.just_did == "hold")
    if move.name == "peek" and 1 <= number <= len(cards):
        turn.say(
            cards[number - 1].written(len(cards)),
            f"You are on step {step}." if step and step != number else "",
        )
    elif move == Move("peek"):
        turn.say("This is the last step.")
    elif step and number == len(cards) + 1 and move.name not in ("step", "peek"):
        stove.leave()
        turn.dialogue.just_did = "finished"
        turn.say(f"That was the last step. Enjoy your {turn.recipe.title}.", *_still_running(stove))
    else:
        stove.go_to(number)
        turn.dialogue.choices = []  # The cook has settled on this dish, so a number now means a step.
        if not step:
            is_warned = turn.dialogue.version != turn.before.version
            warnings = () if is_warned else warnings_for(turn.recipe, turn.restrictions)
            turn.say(f"Cooking {turn.recipe.title}. {_HOW}", *(f"⚠ {each}" for each in warnings))
        turn.say("This is the first step." if move.name == "back" and step == 1 else "")
        turn.say(cards[number - 1].written(len(cards)), *_still_running(stove))


def _target(move: Move, step: int | None, steps: int, *, was_held: bool) -> int:
    if move.number is not None and move.name != "back":
        return move.number + (move.name == "after")
    if move.name in ("first", "last") or not step:
        return steps if move.name == "last" else 1
    if move.name == "back":
        return max(1, step - (move.number or 1))
    return step + (move.name in ("next", "peek") or (move.name == "go_on" and not was_held))


def _still_running(stove: Stove) -> list[str]:
    return [each.line for each in stove.timers.all() if not each.due]
