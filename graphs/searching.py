"""Searching the cookbook from the chat."""

from graphs import looking
from graphs.routing.intents import Request
from graphs.turn import Turn
from graphs.wording import headline
from tools.base.text import joined

_SEARCH_RESULTS = 5


def search(turn: Turn, request: str) -> None:
    """Search the cookbook by words or by the attached photo."""
    people = turn.people
    found = looking.search(turn.kitchen, turn.photo(), request, _SEARCH_RESULTS, people)
    turn.offer_choices(found)
    turn.say(*(f"{number}. {headline(each)}" for number, each in enumerate(found, 1)))
    turn.say("Give a number to open one." if found else "I found nothing like that in the cookbook.")
    if people:
        turn.say(
            f"Left out: recipes that go against {joined(dict.fromkeys(map(str, people)))}, or that I could not check."
        )


def follow_up(turn: Turn, words: str) -> tuple[Request, ...] | None:
    """What the words ask for, where they are plainly meant for this tool. None leaves them to the router."""
    return None
