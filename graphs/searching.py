"""Searching the cookbook from the chat, and going on from the last search."""

import json
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, replace

from graphs import looking
from graphs.follow_ups import chosen, is_just, mentions
from graphs.keeping import BY_ID, WORDS, Order, bare, carry_out, meant_by, order_in, show_bin, show_page
from graphs.routing.intents import Intent, Request
from graphs.turn import Turn
from tools.base.errors import NoRecipe, SousError
from tools.base.text import MAX_MESSAGE
from tools.cookbook.keeper import Ambiguous
from tools.cookbook.search import content_words
from tools.generate.query import read_query
from tools.household.statements import restrictions_told
from tools.recipe.recipe import Recipe

_SEARCH_RESULTS = 5
_LONGEST_CLAIMED = 200


@dataclass(frozen=True)
class _Last:
    """The home's last search or deletion. It holds only for the next message of its conversation."""

    conversation: str
    message: str
    request: str
    shown: int = 0


def _remember(turn: Turn, request: str, shown: int = 0) -> None:
    last = json.dumps(asdict(_Last(turn.conversation, turn.message, request, shown)))
    turn.kitchen.database.rows("INSERT OR REPLACE INTO facts VALUES ('last search', ?)", last)


def _last(turn: Turn, *, however_old: bool = False) -> _Last | None:
    rows = turn.kitchen.database.rows("SELECT value FROM facts WHERE name = 'last search'")
    last = _Last(**json.loads(rows[0][0])) if rows else None
    if not (last and last.conversation == turn.conversation):
        return None
    said = turn.dialogues.messages(turn.conversation, 2)
    return last if however_old or (said and said[0].text == last.message) else None


def _is(reply: str, words: str) -> bool:
    return bool(re.fullmatch(WORDS["replies"][reply], bare(words)))


def search(turn: Turn, request: str) -> None:
    """Search the cookbook by words, conditions, foods at hand or a photo; list, delete or restore its recipes."""
    skip, photo = 0, turn.photo()
    if _is("more", request) and (last := _last(turn)) and last.shown:
        request, skip = last.request, last.shown
    order = None if photo else order_in(request or "my recipes")
    if not order or (order.is_loose and not _names_a_recipe(turn, order)):
        last, shown = _last(turn), _show_found(turn, request, skip)
        if last and last.shown and not shown and request.startswith(f"{last.request};"):
            turn.dialogue.choices = turn.before.choices
            turn.say("The list before this still stands.")
            request, shown = last.request, last.shown
        _remember(turn, request, 0 if photo else skip + shown)
    elif order.verb == "list":
        _remember(turn, request, skip + show_page(turn, skip))
    elif order.verb == "bin":
        show_bin(turn)
    else:
        entry = carry_out(turn, order)
        _remember(turn, f"undelete id {entry.id}" if order.verb == "delete" else "")


def _show_found(turn: Turn, request: str, skip: int) -> int:
    limit = min(skip + _SEARCH_RESULTS, looking.MOST_FOUND)
    results = looking.find(turn.kitchen, turn.photo(), request, limit, turn.people)
    if not (found := results.found[skip:]) and skip:
        turn.say("That was all of them.")
        return 0
    # As for a recipe that was asked for so, later changes keep to the diet.
    asked = [each for each in results.query.conditions.avoid if each.is_diet or each.tags]
    turn.offer_choices([each.entry.recipe for each in found], asked)
    turn.say(results.heading, *(f"{number}. {results.line(each)}" for number, each in enumerate(found, 1)))
    turn.say("Give a number to open one." * bool(found), *results.notes)
    return len(found)


def follow_up(turn: Turn, words: str) -> tuple[Request, ...] | None:
    """What the words ask for, where they are plainly meant for this tool. None leaves them to the router."""
    if len(words) > _LONGEST_CLAIMED:
        return None
    if recipe := _to_open(turn, words):
        turn.open(recipe)
        turn.introduce(recipe)
        return ()
    request = _answer(turn, words) or _going_on(turn, words) or words * _is_plainly_ours(turn, words)
    return (Request(Intent.SEARCH, request),) if request else None


def _to_open(turn: Turn, words: str) -> Recipe | None:
    """Only by its whole title: "open the tomatoes" is about a tin."""
    if found := re.fullmatch(WORDS["replies"]["to_open"], bare(words)):
        with suppress(Ambiguous, NoRecipe):
            recipe = turn.kitchen.cookbook.keeper.get(found["title"]).recipe
            return recipe if content_words(recipe.title) == content_words(found["title"]) else None
    return None


def _answer(turn: Turn, words: str) -> str:
    """To "Which shall I delete?" or "What do you have?"."""
    waiting = turn.before.waiting
    if len(waiting) != 1 or waiting[0][0] != Intent.SEARCH:
        return ""
    if not (order := order_in(waiting[0][1])):
        return f"{waiting[0][1]}; I have {words}" if read_query(f"I have {words}").at_hand else ""
    try:
        meant_by(turn, order)
    except Ambiguous as several:
        titles = [each.title for each in several.choices]
        place = 0 if len(titles) == 1 and is_just("yes", words) else chosen(words, titles)
        return "" if place is None else f"{order.verb} id {several.choices[place].id}"
    except NoRecipe:
        pass
    return ""


def _going_on(turn: Turn, words: str) -> str:
    """ "More", "only the vegan ones", or "undo" after a deletion."""
    if _is("back", words) and (last := _last(turn, however_old=True)) and last.shown:
        return last.request
    if not (last := _last(turn)):
        return ""
    order = order_in(last.request)
    if order and order.verb == "restore":
        return last.request if _is("undo", words) else ""
    if not last.shown or _is("more", words):
        return words if last.shown else ""
    if order_in(words):
        return ""
    is_about_it = _is("about_the_list", words) or not (
        turn.version or _is("not_a_search", re.sub(r"^make (?:it|that) ", "", bare(words)))
    )
    query = read_query(words)
    is_only_conditions = query.conditions and not (query.dish or query.from_home)
    # A course of its own starts a new search: "desserts" after "soups".
    is_new = (
        query.conditions.kinds and not _is("about_the_list", words) and not bare(words).startswith("only")
    )
    is_new = is_new or (_is("a_new_search", words) and not _is("about_the_list", words))
    is_narrower = is_about_it and is_only_conditions and not is_new and not _is_news(words)
    earlier = (
        "my own recipes"
        if order and turn.kitchen.cookbook.keeper.page("", 0, 1, True).total
        else last.request
    )
    return f"{earlier}; {words}"[-MAX_MESSAGE:] if is_narrower else ""


def _is_news(words: str) -> bool:
    return any(told.restriction.person for told in restrictions_told(words))


def _is_plainly_ours(turn: Turn, words: str) -> bool:
    if order := order_in(words):
        return not order.is_loose or _names_a_recipe(turn, order)
    # The router would take the denial in "list some salads, I can't stand olives" for a request of its own.
    if _is("a_search", words) and (query := read_query(words)).conditions.avoid:
        is_about_dishes = query.conditions.kinds or re.search(r"\b(?:recipes|dish(?:es)?)\b", words, re.I)
        if is_about_dishes or (query.dish and not turn.version and _is("a_new_search", words)):
            return True
    if turn.version or _is_news(words):
        return False
    query = read_query(words)
    if query.from_home:
        return not (query.at_hand or query.dish) and bool(looking.pantry(turn.kitchen))
    asked = query.conditions
    # A diet and a course alone may ask for one recipe; a limit of time, size or equipment asks for a list.
    is_limited = replace(asked, avoid=(), kinds=(), not_kinds=(), foods=())
    # A recipe that is made for "I need a pudding, no oven" would not keep to that.
    is_a_wish = asked.kinds and asked.lacks and not mentions("a_question", words)
    return bool(is_limited) and not query.dish and bool(is_a_wish or not _is("not_a_search", words))


def _names_a_recipe(turn: Turn, order: Order) -> bool:
    if BY_ID.fullmatch(order.which):
        return True
    if not order.which or (turn.version and order.verb != "restore"):
        return False
    try:
        entry = meant_by(turn, order)
    except Ambiguous:
        return not turn.version
    except SousError:
        return False
    # Beside an open recipe, "bring back the cheese" is about that recipe, whatever has been deleted.
    return not turn.version or bare(entry.title).removeprefix("the ") == order.which
