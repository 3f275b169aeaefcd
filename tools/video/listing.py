"""The ingredient list. An amount in it was said, and heard clearly."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tools.recipe.flow.lexicon import MADE
from tools.recipe.foods import Food
from tools.recipe.ingredient import Ingredient
from tools.recipe.quantity import are_comparable
from tools.recipe.words import singular, stems
from tools.video.actions import Action
from tools.video.grammar import HAVE
from tools.video.phrasing import name_of, written_amount
from tools.video.terms import Term

# The same amount within this many seconds is said twice, and not added twice.
_ECHO_SECONDS = 20


@dataclass
class Entry:
    food: Term
    optional: bool = False
    is_laid_out: bool = False
    """Named among the things to have, so its amount may be a total."""
    portions: list[Term] = field(default_factory=list)

    @property
    def amount(self) -> Term | None:
        return self.food.amount

    def line(self, *, with_amount: bool = True) -> str:
        amount = (
            written_amount(self.amount) if with_amount and self.amount and not self.amount.unclear else ""
        )
        return f"{amount} {name_of(self.food)}{', optional' * self.optional}".strip()


@dataclass
class Listing:
    entries: list[Entry] = field(default_factory=list)

    @classmethod
    def of(cls, actions: Sequence[Action], title: str) -> "Listing":
        listing = cls()
        for action in (each for each in actions if each.verb):
            alternatives = [each.things[0] for each in action.phrases if each.preposition == "or"]
            for food in action.foods:
                if food.amount or not listing._is_made(food, action, title):
                    listing._note(Entry(food, action.optional or food in alternatives, action.verb == HAVE))
        return listing

    @property
    def foods(self) -> list[Food]:
        return list(dict.fromkeys(each.food.food for each in self.entries if each.food.food))

    @property
    def split_foods(self) -> list[Term]:
        """Where a food goes in at several times, each step must say how much."""
        measured = [each for each in self.entries if each.amount]
        twins = [
            one.food
            for one in measured
            if any(one is not two and _is_same(one.food, two.food) for two in measured)
        ]
        portions = [portion for each in self.entries for portion in each.portions]
        return [each for each in (*twins, *portions) if each.amount and not each.amount.unclear]

    def _is_made(self, food: Term, action: Action, title: str) -> bool:
        """ "The sauce" was made on the way, unless it would bring an allergen that the list does not show."""
        words = stems(food.text)
        if not food.food:
            return False
        is_dish = food.food.group == "prepared" and words[-1] in stems(title)
        if is_dish and action.verb == HAVE:
            return True
        if words[-1] == "mixture":
            return any(_is_same(each.food, food) for each in self.entries)
        is_general = len(words) == 1 and (singular(words[0]) in MADE or words[0] == "veggie")
        is_known = (
            food.article == "the" or food not in action.objects or action.kind not in ("add", "scatter")
        )
        tags = {tag for each in self.entries for tag in Ingredient(name_of(each.food)).contains}
        return bool(self.entries) and (is_dish or (is_general and is_known)) and food.food.contains <= tags

    def _note(self, new: Entry) -> None:
        related = [each for each in self.entries if _is_meant(each.food, new.food)]
        if not related:
            self.entries.append(new)
            return
        for each in related:
            each.optional &= new.optional or (new.is_laid_out and not each.is_laid_out)
        if not new.amount:
            return
        for each in reversed(related):
            if not each.amount or (each.amount.unclear and _is_echo(each, new)):
                name = max(each.food, new.food, key=lambda food: len(name_of(food)))
                each.food = name.measured(new.amount, at=new.food)
                each.is_laid_out = new.is_laid_out
                return
            if _is_echo(each, new) and (
                new.amount.unclear or written_amount(each.amount) == written_amount(new.amount)
            ):
                return
            if each.is_laid_out and not new.is_laid_out and _fits_in(each, new):
                each.portions.append(new.food)
                return
        self.entries.append(new)


def _is_same(one: Term, other: Term) -> bool:
    return one.food is other.food and (one.food is not None or stems(one.text) == stems(other.text))


def _is_meant(listed: Term, said: Term) -> bool:
    """ "The oil" is the olive oil, but "some flour" is not the almond flour."""
    if not (listed.food and said.food):
        return _is_same(listed, said)
    ours, theirs = Ingredient(name_of(listed)), Ingredient(name_of(said))
    is_short = said.article == "the" and not said.described and not said.amount
    if not (is_short and listed.food.is_a(said.food.name)) and not (
        theirs.contains <= ours.contains and (theirs.known or not ours.known)
    ):
        return False
    if listed.food is said.food:
        return not (
            said.amount and said.described and listed.described and said.described != listed.described
        )
    is_called_so = (
        is_short and stems(listed.text)[-1:] == stems(said.text) and theirs.contains <= ours.contains
    )
    return is_called_so or (listed.food.is_a(said.food.name) and (not said.amount or said.article == "the"))


def _is_echo(old: Entry, new: Entry) -> bool:
    if "more" in (new.amount.text if new.amount else "") or new.food.article == "another":
        return False
    is_soon = new.food.moment.seconds - old.food.moment.seconds <= _ECHO_SECONDS
    return (old.is_laid_out and not old.portions) or new.is_laid_out or new.food.article == "the" or is_soon


def _fits_in(total: Entry, portion: Entry) -> bool:
    whole = Ingredient(total.line()).quantity
    parts = [Ingredient(Entry(each).line()).quantity for each in (*total.portions, portion.food)]
    return bool(
        whole
        and all(part and are_comparable(part, whole) for part in parts)
        and sum(part.size for part in parts if part) <= whole.size
    )
