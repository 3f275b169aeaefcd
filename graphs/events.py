"""What the graphs tell a front, beside `Progress` and `Token`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tools.base.job import Event
from tools.recipe.edits import Edit
from tools.recipe.recipe import Recipe

if TYPE_CHECKING:
    from tools.code.code import Code, Form
    from tools.cook.cards import Card
    from tools.cook.timers import Timer
    from tools.cookbook.album import StepPicture
    from tools.shopping.items import ShoppingList


@dataclass(frozen=True)
class Draft(Event):
    """The nearest cookbook recipe, to read while the candidates are made."""

    recipe: Recipe


@dataclass(frozen=True)
class Shown(Event):
    """The reply will hold the open recipe in this form, in a fenced block. A front may keep that form in view."""

    form: "Form"
    code: "Code"


@dataclass(frozen=True)
class Pictured(Event):
    """Pictures of a recipe's steps are ready."""

    recipe: Recipe
    pictures: "tuple[StepPicture, ...]"


@dataclass(frozen=True)
class Cooking(Event):
    """Cook mode as it now stands. Timers can run with no step, and then there are no cards."""

    title: str = ""
    step: int | None = None
    """From 1. None outside cook mode."""
    cards: "tuple[Card, ...]" = ()
    timers: "tuple[Timer, ...]" = ()
    """In the order in which they were started."""

    @property
    def card(self) -> "Card | None":
        return self.cards[self.step - 1] if self.step else None

    def __str__(self) -> str:
        card = [self.card.written(len(self.cards))] if self.card else []
        return "\n".join((*card, *(each.line for each in self.timers)))


@dataclass(frozen=True)
class Listed(Event):
    """The shopping list was changed or asked for."""

    list: "ShoppingList"


@dataclass(frozen=True)
class Reply(Event):
    """The last event of every turn."""

    text: str
    """All that Sous says, the warnings included."""
    recipe: Recipe | None = None
    """The open recipe, if this turn made, opened or changed it."""
    edits: tuple[Edit, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Failure(Reply):
    """The reply to a turn that ended in an error, or was cancelled. The conversation goes on."""
