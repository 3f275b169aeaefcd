"""All slow work, on threads that report to the screen in messages.

They are daemon threads rather than Textual's workers, which quitting would wait for. The core is imported
on them, after the first frame.
"""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from textual.message import Message

from assistant.tui import chat_lines
from assistant.tui.news import Answered, CommandsKnown, Finished, Loaded, Loading, Page, Refused, Rendered
from tools.base.errors import SousError
from tools.base.job import Event, Progress
from tools.base.text import one_line

if TYPE_CHECKING:
    from assistant.api import Assistant
    from assistant.tui.sitting import Sitting
    from tools.code.code import Form
    from tools.recipe.recipe import Recipe

_LONGEST_CAUSE = 200
T = TypeVar("T")


class Order(NamedTuple):
    text: str
    recipe: "Recipe | None" = None
    """One to open; the text then only stands for it in the chat."""

    @property
    def needs_models(self) -> bool:
        return not self.recipe and self.text.lower().partition(" ")[0] not in ("/new", "/resume")


def sentence(error: Exception) -> str:
    if isinstance(error, SousError):
        return one_line(str(error))
    cause = one_line(f"{type(error).__name__}: {error}")[:_LONGEST_CAUSE].rstrip(":.")
    return f"Something went wrong inside Sous ({cause})."


class Backstage:
    """`start` comes first. After it, one `send` at a time, each of which ends with `Finished`."""

    sous: "Assistant"
    sitting: "Sitting"

    def __init__(self, settings: Mapping[str, Any], post: Callable[[Message], object]) -> None:
        self._settings = settings
        self._post = post
        self._errands: SimpleQueue[Callable[[], None] | None] = SimpleQueue()

    def start(self, *, resume: bool) -> None:
        def run() -> None:
            from assistant.api import Assistant
            from assistant.tui.sitting import Sitting

            self.sous = Assistant(on_event=self._report_loading, **self._settings)
            self.sitting = Sitting(self.sous, self._tell)
            earlier = self.sous.conversations()
            self.sitting.open(earlier[0] if resume and earlier else None)
            self._behind(self._warm_up, Loaded)
            while errand := self._errands.get():
                errand()

        self._behind(run, Refused)

    def stop(self) -> None:
        self._errands.put(None)

    def send(self, order: Order) -> None:
        self.sitting.cancelled.clear()
        self._behind(
            lambda: self._tell(self.sitting.take(order)), lambda why: Finished(chat_lines.failure(why))
        )

    def cancel(self) -> None:
        self.sitting.cancelled.set()
        self.sitting.conversation.cancel()

    def ask(
        self, work: Callable[[], T], then: Callable[[T], object], failed: Callable[[str], object]
    ) -> None:
        """For work that needs no model. It is done in order, beside any turn; the callbacks run on screen."""
        self._errands.put(
            partial(
                self._guarded,
                lambda: self._tell(Answered(partial(then, work()))),
                lambda why: Answered(partial(failed, why)),
            )
        )

    def render(self, page: Page, form: "Form") -> None:
        """Ends with `Rendered`, and may run beside a turn. It never asks a model."""

        def work() -> None:
            from assistant.tui.code_lines import code_lines
            from tools.code.code import code_of

            assert page.recipe
            shown = self.sitting.code
            code = shown if shown and shown.flow.recipe == page.recipe else code_of(page.recipe)
            self._tell(Rendered(page, form, tuple(code_lines(code, form)), code.written(form)))

        self._behind(work, lambda why: Rendered(page, form, chat_lines.failure(why)))

    def copy(self, text: str) -> None:
        """To the desktop's clipboard, for the terminals that have no code for that."""

        def work() -> None:
            import pyperclip  # type: ignore[import-untyped]

            with suppress(pyperclip.PyperclipException, OSError):
                pyperclip.copy(text)

        threading.Thread(target=work, name="sous-clipboard", daemon=True).start()

    def _behind(self, work: Callable[[], None], on_error: Callable[[str], Message]) -> None:
        threading.Thread(
            target=self._guarded, args=(work, on_error), name="sous-backstage", daemon=True
        ).start()

    def _guarded(self, work: Callable[[], None], on_error: Callable[[str], Message]) -> None:
        try:
            work()
        except Exception as error:  # noqa: BLE001 - whatever it is, the cook gets a sentence
            self._tell(on_error(sentence(error)))

    def _tell(self, message: Message) -> None:
        with suppress(RuntimeError):  # The app has quit, and its loop is closed.
            self._post(message)

    def _report_loading(self, event: Event) -> None:
        if isinstance(event, Progress):
            self._tell(Loading(event))

    def _warm_up(self) -> None:
        from graphs.follow_ups import PURPOSES, SLASH_COMMANDS

        purposes = {f"/{intent}": purpose for intent, purpose in PURPOSES.items()}
        self._tell(CommandsKnown({name: purposes.get(name, "") for name in SLASH_COMMANDS}))
        self.sous.warm_up()
        self._tell(Loaded())
