"""All slow work, on threads that report to the screen in messages.

They are daemon threads rather than Textual's workers, which quitting would wait for. The core is imported
on them, after the first frame.
"""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from textual.message import Message

from assistant.tui import chat_lines
from assistant.tui.pane import Line
from tools.base.errors import Cancelled, SousError
from tools.base.job import Event, Progress, Token
from tools.base.text import one_line

if TYPE_CHECKING:
    from assistant.api import Assistant
    from assistant.conversation import Conversation
    from tools.code.code import Code, Form
    from tools.recipe.recipe import Recipe

_LONGEST_CAUSE = 200


@dataclass(frozen=True)
class Page:
    """A recipe, ready to draw."""

    lines: Sequence[Line]
    markdown: str = ""
    warnings: Sequence[str] = ()
    is_same_dish: bool = False
    recipe: "Recipe | None" = None


@dataclass
class Refused(Message):
    """Sous cannot start."""

    reason: str


@dataclass
class Opened(Message):
    """Another conversation is now the current one."""

    chat: Sequence[Line]
    sent: Sequence[str]
    page: Page | None


@dataclass
class CommandsKnown(Message):
    names: Sequence[str]


@dataclass
class Loading(Message):
    progress: Progress


@dataclass
class Loaded(Message):
    problem: str = ""


@dataclass
class Working(Message):
    news: Progress | Token | Page
    """A page is the draft."""


@dataclass
class Rendered(Message):
    """A page's recipe in another form."""

    page: Page
    form: "Form"
    lines: Sequence[Line]
    text: str = ""


@dataclass
class Finished(Message):
    """The end of a turn, or of /new or /resume."""

    chat: Sequence[Line] = ()
    page: Page | None = None
    """None leaves the open recipe as it is."""
    form: "Form | None" = None
    """The form in which the cook asked to see it."""


def _sentence(error: Exception) -> str:
    if isinstance(error, SousError):
        return one_line(str(error))
    cause = one_line(f"{type(error).__name__}: {error}")[:_LONGEST_CAUSE].rstrip(":.")
    return f"Something went wrong inside Sous ({cause})."


class Backstage:
    """`start` comes first. After it, one call at a time, each of which ends with `Finished`."""

    _sous: "Assistant"
    _conversation: "Conversation"

    def __init__(self, settings: Mapping[str, Any], post: Callable[[Message], object]) -> None:
        self._settings = settings
        self._post = post
        self._cancelled = threading.Event()
        self._form: Form | None = None
        self._code: Code | None = None

    def start(self, *, resume: bool) -> None:
        def set_up() -> None:
            from assistant.api import Assistant

            self._sous = Assistant(on_event=self._report_loading, **self._settings)
            earlier = self._sous.conversations()
            self._open(earlier[0] if resume and earlier else None)
            self._behind(self._warm_up, Loaded)

        self._behind(set_up, Refused)

    def send(self, text: str) -> None:
        self._cancelled.clear()
        actions = {"/new": self._new, "/resume": self._resume}
        action = actions.get(text.lower(), lambda: self._turn(text))
        self._behind(lambda: self._tell(action()), lambda why: Finished(_failed(why)))

    def render(self, page: Page, form: "Form") -> None:
        """Ends with `Rendered`, and may run beside a turn. It never asks a model."""

        def work() -> None:
            from assistant.tui.code_lines import code_lines
            from tools.code.code import code_of

            assert page.recipe
            shown = self._code
            code = shown if shown and shown.flow.recipe == page.recipe else code_of(page.recipe)
            self._tell(Rendered(page, form, tuple(code_lines(code, form)), code.written(form)))

        self._behind(work, lambda why: Rendered(page, form, _failed(why)))

    def cancel(self) -> None:
        self._cancelled.set()
        self._conversation.cancel()

    def _behind(self, work: Callable[[], None], on_error: Callable[[str], Message]) -> None:
        def guarded() -> None:
            try:
                work()
            except Exception as error:  # noqa: BLE001 - whatever it is, the cook gets a sentence
                self._tell(on_error(_sentence(error)))

        threading.Thread(target=guarded, name="sous-backstage", daemon=True).start()

    def _tell(self, message: Message) -> None:
        with suppress(RuntimeError):  # The app has quit, and its loop is closed.
            self._post(message)

    def _report_loading(self, event: Event) -> None:
        if isinstance(event, Progress):
            self._tell(Loading(event))

    def _warm_up(self) -> None:
        from graphs.follow_ups import SLASH_COMMANDS

        self._tell(CommandsKnown(list(SLASH_COMMANDS)))
        self._sous.warm_up()
        self._tell(Loaded())

    def _open(self, id: str | None) -> None:
        conversation = self._sous.conversation(id)
        messages = conversation.messages()
        hint = chat_lines.RESUME_HINT if self._sous.conversations() else ()
        chat = chat_lines.transcript(messages) or (*chat_lines.WELCOME, *hint)
        sent = [text for role, text in messages if role == "cook"]
        page = _page(recipe, conversation.warnings) if (recipe := conversation.recipe) else None
        self._conversation = conversation
        self._tell(Opened(chat, sent, page))

    def _new(self) -> Finished:
        self._open(None)
        return Finished()

    def _resume(self) -> Finished:
        """Each call goes one further back, and from the oldest round to the latest."""
        ids, current = self._sous.conversations(), self._conversation.id
        if not set(ids) - {current}:
            return Finished(chat_lines.aside("There is no earlier conversation."))
        self._open(ids[(ids.index(current) + 1) % len(ids)] if current in ids else ids[0])
        return Finished()

    def _turn(self, text: str) -> Finished:
        conversation = self._conversation
        before, self._form = conversation.recipe, None
        try:
            chat = self._reply_to(text)
        except Exception as error:  # noqa: BLE001 - even a failed turn may have brought news of an allergy
            chat = _failed(_sentence(error))
        if text.lower() == "/help":
            chat += chat_lines.COMMAND_HELP
        if not (recipe := conversation.recipe):
            return Finished(chat)
        return Finished(chat, _page(recipe, conversation.warnings, before), self._form)

    def _reply_to(self, text: str) -> list[Line]:
        from graphs.events import Draft, Failure, Reply, Shown

        for event in () if self._cancelled.is_set() else self._conversation.stream(text):
            if isinstance(event, Reply):
                return chat_lines.from_sous(event.text, failed=isinstance(event, Failure))
            if self._cancelled.is_set():
                self._conversation.cancel()  # Esc may have come before there was a turn to stop.
            elif isinstance(event, Draft):
                self._tell(Working(_page(event.recipe, self._sous.warnings(event.recipe))))
            elif isinstance(event, Shown):
                self._form, self._code = event.form, event.code
            elif isinstance(event, Progress | Token):
                self._tell(Working(event))
        raise Cancelled


def _failed(why: str) -> list[Line]:
    return chat_lines.from_sous(why, failed=True)


def _page(recipe: "Recipe", warnings: Sequence[str], before: "Recipe | None" = None) -> Page:
    from assistant.tui.recipe_lines import is_same_dish, recipe_lines

    earlier = before if before and is_same_dish(before, recipe) else None
    return Page(
        tuple(recipe_lines(recipe, warnings, earlier)), recipe.to_text(), warnings, bool(earlier), recipe
    )
