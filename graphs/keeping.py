"""Listing, editing, deleting and restoring the cookbook's recipes from the chat."""

import re
from typing import NamedTuple

from graphs.follow_ups import chosen
from graphs.turn import Turn
from tools.base.data import load_toml
from tools.base.errors import Declined, NoRecipe, Unclear
from tools.base.text import number_of
from tools.cookbook.keeper import Ambiguous, Entry
from tools.household.statements import plain

WORDS = load_toml(__file__, "cookbook.toml")
BY_ID = re.compile(r"id (s?\d+)")
_LONGEST_ORDER = 200
_ON_A_PAGE = 9


class Order(NamedTuple):
    verb: str
    which: str
    is_loose: bool


def bare(message: str) -> str:
    return re.sub(WORDS["polite"], "", " ".join(plain(message[:_LONGEST_ORDER]).split()))


def order_in(message: str) -> Order | None:
    text = bare(message) if len(message) < _LONGEST_ORDER else ""
    for group in ("orders", "loose_orders"):
        for verb, patterns in WORDS[group].items():
            for pattern in patterns:
                if found := re.fullmatch(pattern.replace("{book}", WORDS["book"]), text):
                    which = re.sub(WORDS["around_a_title"], "", found.groupdict().get("which") or "")
                    return Order(verb, which.strip('"“” '), group == "loose_orders")
    return None


def meant_by(turn: Turn, order: Order) -> Entry:
    """Raises Ambiguous or NoRecipe."""
    keeper, which = turn.kitchen.cookbook.keeper, order.which
    is_the_open_one = re.fullmatch(WORDS["the_open_one"], which)
    if by_id := BY_ID.fullmatch(which):
        return keeper.get_deleted(by_id[1]) if order.verb == "restore" else keeper.get(by_id[1])
    if order.verb == "restore":
        return keeper.get_deleted("" if is_the_open_one else which)
    if is_the_open_one:
        if not turn.version:
            raise NoRecipe("No recipe is open; give me the title of the one that you mean.")
        return keeper.holding(turn.recipe)
    shown = [turn.dialogues.version(number).recipe for number in turn.before.choices]
    # Only its place picks from the list on screen: a title is looked up in the whole cookbook.
    if (place := chosen(which, [""] * len(shown))) is not None:
        return keeper.holding(shown[place])
    if which.removeprefix("number ").isdecimal():
        raise NoRecipe(f"I have listed no {which}; give me the recipe's title.")
    return keeper.get(which)


def carry_out(turn: Turn, order: Order) -> Entry:
    keeper = turn.kitchen.cookbook.keeper
    try:
        entry = meant_by(turn, order)
    except NoRecipe as none:
        raise Declined(str(none)) from none
    except Ambiguous as several:
        lines = [f"{number}. {_described(each)}" for number, each in enumerate(several.choices, 1)]
        more = [f"…and {several.total - len(lines):,} more; give more of the title."] * (
            several.total > len(lines)
        )
        raise Unclear(
            "\n".join((f"Which shall I {order.verb}? Give its number.", *lines, *more))
        ) from several
    if order.verb == "edit":
        turn.open(entry.recipe)
        turn.introduce(entry.recipe)
        turn.say(
            f'Tell me what to change, then say "save". For your own editor: sous cookbook edit {entry.id}'
        )
    elif order.verb == "delete":
        entry = keeper.delete(entry)
        # A notice, as it stands even if the rest of the turn fails.
        turn.notices.append(
            f'Deleted {entry.title} from your cookbook. To bring it back, say "restore {entry.title}".'
        )
    else:
        turn.notices.append(f"{keeper.restore(entry).title} is back in your cookbook.")
    return entry


def _described(entry: Entry) -> str:
    lines = entry.recipe.ingredients
    foods = ", ".join(item.name for item in lines[:3]) + "…" * (len(lines) > 3)
    parts = (
        entry.title,
        "yours" if entry.own else "starter cookbook",
        "earlier version" * (entry.state == "replaced"),
        foods,
    )
    return " · ".join(filter(None, parts))


def show_bin(turn: Turn) -> None:
    entries = turn.kitchen.cookbook.keeper.deleted()
    turn.say(*(f"• {_described(each)}" for each in entries[:_ON_A_PAGE]))
    turn.say("For the rest: sous cookbook list --deleted" * (len(entries) > _ON_A_PAGE))
    turn.say('Say "restore" and a title to bring one back.' if entries else "Nothing has been deleted.")


def show_page(turn: Turn, skip: int) -> int:
    """Your own if you have any. Gives how many it listed."""
    keeper = turn.kitchen.cookbook.keeper
    own, starter = (keeper.page("", skip, _ON_A_PAGE, side) for side in (True, False))
    page = own if own.total else starter
    if not skip:
        turn.say(
            f"You have {number_of(own.total, 'recipe')} of your own"
            + f", and the starter cookbook has {starter.total:,}" * bool(starter.total)
            + "."
        )
    turn.say(*(f"{number}. {each.title}" for number, each in enumerate(page.entries, 1)))
    if page.entries:
        turn.offer_choices([each.recipe for each in page.entries])
        turn.say("Give a number to open one" + ', or say "more"' * (skip + _ON_A_PAGE < page.total) + ".")
    elif skip:
        turn.say("That was all of them.")
    return len(page.entries)
