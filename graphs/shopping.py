"""Make, change or show the shopping list."""

import re
from collections.abc import Iterator
from contextlib import suppress

from graphs.dishes import Dish, dishes_and_things, open_dish, pointed_at, title_in
from graphs.events import Listed
from graphs.follow_ups import is_just
from graphs.routing.intents import Intent, Request
from graphs.turn import Turn
from tools.base.errors import BadInput, Declined
from tools.base.job import check_cancelled, report
from tools.base.text import joined, number_of
from tools.household.wording import plain
from tools.measure.scale import scale
from tools.recipe.foods import find_foods
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems
from tools.shopping.basket import Basket, opened
from tools.shopping.errands import run_errand
from tools.shopping.items import ShoppingList
from tools.shopping.loose import is_bare
from tools.shopping.needs import needs_of
from tools.shopping.requests import PATTERNS, Action, actions_in, is_a_thing, things_in

_LONGEST_ORDER = 400
_OUTCOMES = {
    "added": "Added {title}.",
    "updated": "{title} was on the list already; its amounts are now up to date.",
    "same": '{title} is on the list already. For more, say "add another batch".',
}
_OF_THE_PANTRY = ("pantry", "clear_pantry", "keep", "unkeep", "ask_pantry")
# Straight after the list, these need not name it.
_FOLLOWING = (
    "add",
    "have",
    "out",
    "tick",
    "untick",
    "remove",
    "clear_ticked",
    "set",
    "ask",
    "ask_pantry",
    "keep",
)


def shopping(turn: Turn, request: str) -> None:
    """Make, change or show the shopping list."""
    turn.store()  # A dish is known by its first stored version.
    if not (actions := [each for each in actions_in(request) if each.name]):
        is_wanted = PATTERNS["of_buying"].search(request) and not PATTERNS["unwanted"].search(plain(request))
        is_unread = not is_wanted or _names_other_food(turn, request)
        turn.say('I changed nothing. Say "add", "remove" or "tick off", and what.' if is_unread else "")
        actions = [Action("show" if is_unread else "make")]
    try:
        with opened(turn.kitchen.database) as basket:
            before, pantry = basket.shown(turn.people), basket.pantry
            in_full = [_act(turn, basket, action) for action in actions]
            after, is_changed = basket.shown(turn.people), basket.pantry != pantry
            check_cancelled()
    except BadInput as error:
        raise Declined(str(error)) from error
    report(Listed(after))
    # A look at the list does not put its last change beyond "undo".
    may_undo = is_changed or after != before or turn.before.just_did == "shopping"
    turn.dialogue.just_did = "shopping" if may_undo else "list"
    if any(in_full):
        turn.say(str(after))
    elif after != before:
        turn.say(*_changes(before, after))


def _names_other_food(turn: Turn, request: str) -> bool:
    """Then it does not ask for the open recipe to be added."""
    title = set(stems(turn.recipe.title)) if turn.version else set()
    return any(not title.issuperset(stems(request[each.start : each.end])) for each in find_foods(request))


def _changes(before: ShoppingList, after: ShoppingList) -> Iterator[str]:
    yield from (item.line for item in after.items if item not in before.items and not item.ticked)
    left = sum(not item.ticked for item in after.items)
    yield f"{number_of(left, 'thing')} to buy." if left else "Nothing left to buy." * bool(after.items)


def _act(turn: Turn, basket: Basket, action: Action) -> bool:
    """True where the whole list is to be shown."""
    match action.name:
        case "undo":
            basket.undo()
            turn.say("I took back the last change to the shopping list.")
        case "clear" if not basket.rows():
            pass
        case "clear" | "clear_ticked":
            basket.clear(only_ticked=action.name != "clear")
            cleared = "the shopping list" if action.name == "clear" else "what was ticked off"
            turn.say(f'Cleared {cleared}. Say "undo" to have it back.')
            return False
        case "clear_pantry":
            basket.kept, basket.for_now = [], []
            turn.say('Cleared the pantry. Say "undo" to have it back.')
            return False
        case "pantry":
            turn.say(
                f"At home: {joined(basket.pantry)}."
                if basket.pantry
                else 'The pantry is empty. Tell me what you have, as in "I always have salt and rice".'
            )
            return False
        case "show":
            turn.say(_hint(turn, basket))
        case "make" | "add":
            return _add(turn, basket, action)
        case "remove" if dishes := pointed_at(turn, action.what):
            for dish in dishes:
                basket.remove_recipe(*dish)
                turn.say(f"Off the shopping list: {dish.recipe.title}.")
        case "remove" if entries := basket.entries_named(title_in(action.what)):
            basket.entries.remove(entries[-1])
            turn.say(f"Off the shopping list: {entries[-1].recipe.title}.")
        case _:
            turn.say(*run_errand(basket, action), *run_errand(basket, Action("untick", action.without)))
            return False
    return True


def _add(turn: Turn, basket: Basket, action: Action) -> bool:
    batches = PATTERNS["batches"].search(action.what)
    what = PATTERNS["batches"].sub(" ", action.what).strip()
    dishes, things = dishes_and_things(turn, what, only_dishes=action.name == "make")
    here, is_plain = open_dish(turn), action.name == "make" and not (what or batches)
    if not (dishes or things):
        # "Shopping list" asks for it to be made once, and after that to be shown.
        was_taken_off = here and turn.dialogue.listed == here.number and not basket.entry_for(*here)
        if action.name == "make" and (not here or (is_plain and was_taken_off)):
            turn.say(_hint(turn, basket))
            return True
        dishes = [here or Dish(turn.recipe)]
    for dish in dishes:
        entry = basket.entry_for(*dish)
        recipe = _in_batches(dish.recipe, batches, entry.recipe if entry else None)
        if is_plain and entry and not entry.is_behind(dish.recipe):
            continue
        turn.say(_OUTCOMES[basket.add_recipe(recipe, dish.number, dish.recipe)].format(title=recipe.title))
        turn.dialogue.listed = dish.number or turn.dialogue.listed
    turn.say(*run_errand(basket, Action("add", ", ".join(things))))
    turn.say(*run_errand(basket, Action("remove", action.without)))
    return bool(dishes)


def _in_batches(recipe: Recipe, asked: re.Match[str] | None, listed: Recipe | None) -> Recipe:
    if asked and asked["people"]:
        return scale(recipe, asked["people"], ()).recipe
    if asked and asked["another"] and listed:
        return recipe.scaled(1 + listed.ingredients[0].factor / recipe.ingredients[0].factor)
    return recipe.scaled(2) if asked and asked["twice"] else recipe


def _hint(turn: Turn, basket: Basket) -> str:
    if not (dish := open_dish(turn)):
        return ""
    if not (entry := basket.entry_for(*dish)):
        return f'{dish.recipe.title} is not on it; say "add this to the list" if it should be.'
    is_stale = entry.is_behind(dish.recipe)
    return f'It has {entry.label} as it was added; say "update the list" for the open version.' * is_stale


def follow_up(turn: Turn, words: str) -> tuple[Request, ...] | None:
    """What the words ask for, where they are plainly meant for this tool. None leaves them to the router."""
    if len(words) > _LONGEST_ORDER:
        return None
    did, actions = turn.before.just_did, actions_in(words)
    if did == "shopping" and (is_just("regrets", words) or [each.name for each in actions] == ["undo"]):
        return (Request(Intent.SHOPPING, "undo"),)
    is_after = did in ("shopping", "list")
    is_more = re.fullmatch(r"(?:oh,? )?(?:also|and|plus) [^?]+|[^?]+ (?:too|as well)[.!]?", words, re.I)
    if (
        (is_more or is_after)
        and _are_goods(actions)
        and ((is_after or _is_for_the_house(turn, actions[0])) if is_more else _is_dictated(turn, actions[0]))
    ):
        return (Request(Intent.SHOPPING, f"add {actions[0].what}"),)
    if not actions or any(each.name in ("", "undo") for each in actions):
        return None
    # "Add garlic and put it on my list" may be an edit first.
    first = actions[0]
    names_things = first.name not in ("have", "out", "keep") or all(map(is_a_thing, things_in(first.what)))
    is_one = len(actions) == 1 and names_things
    is_for_pantry = first.name in _OF_THE_PANTRY and PATTERNS["of_the_pantry"].search(words)
    if is_after and all(each.name in ("show", "pantry", "clear") for each in actions):
        return (Request(Intent.SHOPPING, words),)
    if is_one and (is_for_pantry or PATTERNS["plainly"].search(words)):
        return (Request(Intent.SHOPPING, words),)
    is_of_buying = bool(re.search(r"\bneed\b", words, re.I)) and is_one and first.name == "remove"
    if is_after and (is_of_buying or all(_follows_the_list(turn, each) for each in actions)):
        return (Request(Intent.SHOPPING, words),)
    names_it = is_one and PATTERNS["the_list"].search(words)
    if first.what and first.name in ("add", "out") and names_it:
        return (Request(Intent.SHOPPING, words),)
    if is_one and first.name in ("add", "out", "remove", "tick") and _is_for_the_house(turn, first):
        return (Request(Intent.SHOPPING, words),)
    if is_one and first.name in ("tick", "untick", "ask_pantry", "add", "out") and _is_known(turn, first):
        return (Request(Intent.SHOPPING, words),)
    if not (names_it or any(each.name == "out" for each in actions)):
        return None
    with opened(turn.kitchen.database) as basket:
        if names_it and basket.rows():
            return (Request(Intent.SHOPPING, words),)
        # "We're out of butter" may ask for a swap, and is news for the pantry whatever it asks.
        for thing in (thing for each in actions if each.name == "out" for thing in things_in(each.what)):
            with suppress(BadInput):
                basket.run_out(thing)
                turn.notices.append(f"The pantry no longer has {thing}.")
    return None


def _is_for_the_house(turn: Turn, action: Action) -> bool:
    """One of the things is no food, so they are shopping. "Remove the foil" may be about a recipe that has it."""
    things = things_in(action.what)
    if not all(map(is_bare, things)):
        return False
    own = set(stems(turn.recipe.to_text())) if turn.version and action.name in ("remove", "out") else set()
    goods = (need.good for thing in things for need in needs_of(Ingredient(thing)))
    return any(each.aisle == "Household" and not own.issuperset(stems(each.name)) for each in goods)


def _is_known(turn: Turn, action: Action) -> bool:
    """Whether the list or the pantry has what it is about."""
    things = things_in(action.what)
    with opened(turn.kitchen.database) as basket, suppress(BadInput):
        if action.name == "add":
            return bool(
                basket.entries and re.fullmatch(r"th(?:is|at)(?: one| recipe| dish)?", action.what, re.I)
            )
        if action.name == "out":
            return not turn.version and bool(basket.pantry) and all(map(is_a_thing, things))
        if action.name == "ask_pantry":
            return bool(basket.pantry) and all(is_a_thing(each) and Ingredient(each).known for each in things)
        # With a recipe open, "I bought 1 kg of beef" may ask to scale it.
        return all(
            not Ingredient(each).quantity and is_a_thing(each) and basket.find(each) for each in things
        )
    return False


def _are_goods(actions: list[Action]) -> bool:
    """The message only names things that a shop has."""
    lines = (
        [Ingredient(each) for each in things_in(actions[0].what)]
        if len(actions) == 1 and not actions[0].name
        else []
    )
    goods = [(line, need.good) for line in lines for need in needs_of(line)]
    is_asked = any(re.search(r"\b(?:no|not|without|less|how|what)\b", line.text, re.I) for line in lines)
    return (
        bool(goods) and not is_asked and all(line.known or good.aisle == "Household" for line, good in goods)
    )


def _is_dictated(turn: Turn, action: Action) -> bool:
    """ "Bananas x6" and "milk, tea, rice", straight after the list. One bare food may be a dish that is wanted."""
    things = things_in(action.what)
    is_counted = len(things) > 2 or any(Ingredient(each).quantity for each in things)
    return is_counted and all(map(is_bare, things)) and _follows_the_list(turn, action._replace(name="add"))


def _follows_the_list(turn: Turn, action: Action) -> bool:
    """Not "remove the nuts" or "add more garlic", where the open recipe has them."""
    if action.name not in _FOLLOWING or not all(map(is_a_thing, things_in(action.what))):
        return False
    own = {food for item in turn.recipe.ingredients for food in item.foods} if turn.version else set()
    named = [each.food for each in find_foods(action.what)]
    if action.name in ("have", "out", "set", "ask", "ask_pantry", "keep"):
        goods = (need for each in things_in(action.what) for need in needs_of(Ingredient(each)))
        is_for_the_house = all(need.good.aisle == "Household" for need in goods)
        is_food = bool(named) and all(Ingredient(each).known for each in things_in(action.what))
        return is_food or is_for_the_house
    is_own = any(each.is_a(food.name) or each.group == food.name for food in named for each in own)
    return action.name not in ("add", "remove") or (bool(action.what) and not is_own)
