"""What the backstage tells the screen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from textual.message import Message

from assistant.tui.pane import Line
from tools.base.job import Progress, Token

if TYPE_CHECKING:
    from assistant.conversation import Conversation
    from graphs.events import Cooking
    from tools.code.code import Form
    from tools.cook.timers import Timer
    from tools.cookbook.album import StepPicture
    from tools.recipe.recipe import Recipe


@dataclass(frozen=True)
class Page:
    """A recipe, ready to draw."""

    lines: Sequence[Line]
    warnings: Sequence[str] = ()
    is_same_dish: bool = False
    recipe: "Recipe | None" = None
    pictures: "Sequence[StepPicture]" = ()


class Running(NamedTuple):
    timer: "Timer"
    conversation: "Conversation"


class Stove(NamedTuple):
    cooking: "Cooking | None" = None
    """Of the current conversation."""
    timers: Sequence[Running] = ()
    """Of other conversations too, as a pot does not come off the heat with /new."""


class News(Message, bubble=False):
    pass


@dataclass
class Refused(News):
    """Sous cannot start."""

    reason: str


@dataclass
class Opened(News):
    """Another conversation is now the current one."""

    chat: Sequence[Line]
    sent: Sequence[str]
    page: Page | None


@dataclass
class CommandsKnown(News):
    purposes: Mapping[str, str]


@dataclass
class Loading(News):
    progress: Progress


@dataclass
class Loaded(News):
    problem: str = ""


@dataclass
class Working(News):
    news: Progress | Token | Page
    """A page is the draft."""


@dataclass
class Photographed(News):
    """The photo that was sent, or the cookbook's of the open dish; empty where there is none."""

    jpeg: bytes = b""


@dataclass
class Offered(News):
    """What the cook might do next."""

    suggestions: Sequence[str] = ()
    candidates: "Sequence[Recipe]" = ()


@dataclass
class Rendered(News):
    """A page's recipe in another form."""

    page: Page
    form: "Form"
    lines: Sequence[Line]
    text: str = ""


@dataclass
class Finished(News):
    """The end of a turn, or of /new or /resume."""

    chat: Sequence[Line] = ()
    page: Page | None = None
    """None leaves the open recipe as it is."""
    form: "Form | None" = None
    """The form in which the cook asked to see it."""
    place: str = ""
    """The screen that shows what the turn began or made."""


@dataclass
class Answered(News):
    """What a screen asked for is ready."""

    deliver: Callable[[], object]
