"""Putting the indirect wishes of a request into words that the rules read."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import filterfalse
from typing import TYPE_CHECKING, NamedTuple

from tools.customize.reading import read_wishes, with_marks
from tools.customize.targets import is_in, lines_for
from tools.customize.wishes import Thing
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction
from tools.recipe.substitutes import is_needed

if TYPE_CHECKING:
    from tools.customize.hints import Hinter

# The least lead that is acted on. Below it a question is better than a guess.
SURE = 0.15
_MOST_CLAUSES = 6
_BREAK = re.compile(r"[,;:!?]|\.(?!\d)| [-–—] | (?:but|so|because|cos|since) ")
_AND = re.compile(r"\b(?:and|plus|also)\b")
_INQUIRY = re.compile(
    r"(?:is|are|does|will|would(?! love| like| rather)|how (?:much|many|long)|whats the|can an?)\b"
)
_WANTING = re.compile(
    r"\W*(?:(?:and|also|plus) )*(?:(?:i|we|id|wed|it) )?(?:also )?"
    r"(?:wants?|like|love|needs?|fancy|make|give|could (?:it )?(?:use|do|be|have)|can (?:it|you|we))\b"
)


@cache
def _by_wording_alone() -> "Hinter":
    from tools.customize.hints import Hints

    return Hints().of


class Hinted(NamedTuple):
    lead: float
    wish: str
    spent: str
    """The clause, where the wish names its foods and so takes its place."""
    clause: str


def hinted_wishes(text: str, recipe: Recipe, hints: "Hinter | None") -> list[Hinted]:
    """For a tidied request in which the rules found no wish: the likeliest, and any that is asked beside it."""
    clauses = _pieces(_BREAK, text)
    readings = dict.fromkeys([*clauses, *(part for each in clauses for part in _pieces(_AND, each)), text])
    if not (best := max(_sure(list(readings), recipe, hints), default=None)):
        return []
    others = wishes_beside(text.replace(best.clause, ";"), recipe, hints)
    return [best, *(each for each in others if each.wish != best.wish)]


def wishes_beside(text: str, recipe: Recipe, hints: "Hinter | None") -> list[Hinted]:
    """Beside a wish that is understood, a clause is taken for its reason unless it begins as a wish does."""
    parts = [part for clause in _pieces(_BREAK, text) for part in _pieces(_AND, clause)]
    unread = [part for part in parts if _WANTING.match(part) and not read_wishes(part, recipe)]
    return [each for each in _sure(unread, recipe, hints) if each.lead >= 1.5 * SURE]


def _pieces(joint: re.Pattern[str], text: str) -> list[str]:
    return [each.strip() for each in joint.split(text) if re.search("[a-z]", each)][:_MOST_CLAUSES]


def _sure(clauses: list[str], recipe: Recipe, hints: "Hinter | None") -> Iterator[Hinted]:
    for clause in filterfalse(_INQUIRY.match, clauses):
        hints = hints or _by_wording_alone()
        words, foods = _with_slots(clause, recipe)
        hint, spent = hints(words), clause * bool(foods)
        # In "the sauce was like cement" the food is only what is talked about.
        if foods and (plain := hints(_words(clause))).wish and plain.lead > max(hint.lead, 1.5 * SURE):
            hint, spent = plain, ""
        wish = " ".join(foods.get(word, word) for word in hint.wish.split())
        if wish and hint.lead >= SURE and not _touches_what_is_kept(wish, clause, recipe):
            yield Hinted(hint.lead, wish, spent, clause)


def _touches_what_is_kept(wish: str, clause: str, recipe: Recipe) -> bool:
    """ "Don't remove the mushrooms" sounds much like its opposite."""
    kept = {old.what for each in read_wishes(clause, recipe) if each.kind == "keep" for old in each.olds}
    return bool(kept) and any(old.what in kept for each in read_wishes(wish, recipe) for old in each.olds)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[A-Za-z]+", re.sub(r"\d+", " N ", text)))


def _with_slots(clause: str, recipe: Recipe) -> tuple[str, dict[str, str]]:
    """The clause as the examples are written, and the food that each slot stands for."""
    text, things = with_marks(clause, recipe)
    foods: dict[str, str] = {}
    headings = " ".join([recipe.title, *(item.section for item in recipe.ingredients)]).lower()
    # In "feta on lamb is a crime" it is the feta that goes.
    for mark, thing in sorted(things.items(), key=lambda each: _is_needed(recipe, each[1])):
        if is_in(recipe, thing):
            word = "OLD"
        elif thing.name.rstrip("s") in headings:
            word = "dish"
        else:
            word = "NEW" if thing.food and not Restriction(thing.what).is_diet else thing.name
        if word in ("OLD", "NEW") and mark in text:
            foods.setdefault(word, f"{thing.amount} {thing.name}".strip() if word == "NEW" else thing.name)
        text = text.replace(mark, f" {word} ")
    return _words(text), foods


def _is_needed(recipe: Recipe, thing: Thing) -> bool:
    return any(is_needed(recipe, index) for index in lines_for(recipe, thing))
