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


@dataclass
class Refused(Message, bubble=False):
    """Sous cannot start."""

    reason: str


@dataclass
class Opened(Message, bubble=False):
    """Another conversation is now the current one."""

    chat: Sequence[Line]
    sent: Sequence[str]
    page: Page | None


@dataclass
class CommandsKnown(Message, bubble=False):
    purposes: Mapping[str, str]


@dataclass
class Loading(Message, bubble=False):
    progress: Progress


@dataclass
class Loaded(Message, bubble=False):
    problem: str = ""


@dataclass
class Working(Message, bubble=False):
    news: Progress | Token | Page
    """A page is the draft."""


@dataclass
class Photographed(Message, bubble=False):
    """The photo that was sent, or the cookbook's of the open dish; empty where there is none."""

    jpeg: bytes = b""


@dataclass
class Offered(Message, bubble=False):
    """What the cook might do next."""

    suggestions: Sequence[str] = ()
    candidates: "Sequence[Recipe]" = ()


@dataclass
class Rendered(Message, bubble=False):
    """A page's recipe in another form."""

    page: Page
    form: "Form"
    lines: Sequence[Line]
    text: str = ""


@dataclass
class Finished(Message, bubble=False):
    """The end of a turn, or of /new or /resume."""

    chat: Sequence[Line] = ()
    page: Page | None = None
    """None leaves the open recipe as it is."""
    form: "Form | None" = None
    """The form in which the cook asked to see it."""
    place: str = ""
    """The screen that shows what the turn began or made."""


@dataclass
class Answered(Message, bubble=False):
    """What a screen asked for is ready."""

    deliver: Callable[[], object]
