"""The current conversation, turned into news for the screen. It runs off the screen's thread."""

import threading
from collections.abc import Callable

from textual.message import Message

from assistant.api import Assistant
from assistant.conversation import Conversation
from assistant.tui import chat_lines, pages
from assistant.tui.backstage import Order, sentence
from assistant.tui.news import Finished, Offered, Opened, Page, Photographed, Running, Stove, Working
from assistant.tui.pane import Line
from assistant.tui.suggestions import suggestions
from graphs.events import Cooking, Draft, Failure, Listed, Pictured, Reply, Shown
from tools.base.errors import Cancelled
from tools.base.job import Progress, Token
from tools.code.code import Code
from tools.recipe.recipe import Recipe

_CONVERSATIONS_RECALLED = 20
_MESSAGES_NOT_SUGGESTED = 12
# A timer left in another conversation is no longer rung, this long after its time.
_STALE_SECONDS = 3600


class Sitting:
    conversation: Conversation

    def __init__(self, sous: Assistant, tell: Callable[[Message], None]) -> None:
        self._sous = sous
        self._tell = tell
        self.cancelled = threading.Event()
        self.code: Code | None = None
        """What the last request for code made, with the model's help."""
        self._others_with_timers: list[Conversation] = []
        self._candidates: list[Recipe] = []

    def open(self, id: str | None) -> None:
        conversation = self._sous.conversation(id)
        recent = self._sous.conversations()[:_CONVERSATIONS_RECALLED]
        others = [self._sous.conversation(each) for each in reversed(recent) if each != id]
        messages = conversation.messages()
        chat = chat_lines.transcript(messages) or [
            *chat_lines.WELCOME,
            *chat_lines.RESUME_HINT * bool(others),
        ]
        if (cooking := conversation.cooking) and cooking.step:
            chat += chat_lines.aside(
                f"You are at step {cooking.step} of {len(cooking.cards)}: F5 carries on."
            )
        history = [*(message for each in others for message in each.messages()), *messages]
        self.conversation = conversation
        self._others_with_timers = [each for each in others if each.cooking]
        page = self._page()
        self._tell(Photographed(pages.photo_kept(self._sous, page.recipe) if page and page.recipe else b""))
        self._offer(page)
        self._tell(Opened(chat, [text for role, text in history if role == "cook"], page))

    def stove(self) -> Stove:
        conversation = self.conversation
        cooking = conversation.cooking
        timers = [
            Running(timer, other)
            for other in self._others_with_timers
            for timer in (other.cooking or Cooking()).timers
            if timer.left > -_STALE_SECONDS
        ]
        return Stove(
            cooking, [*timers, *(Running(each, conversation) for each in (cooking or Cooking()).timers)]
        )

    def take(self, order: Order) -> Finished:
        match order.text.lower().split():
            case _ if order.recipe:
                reply = self.conversation.open(order.recipe)
                return self._ended(Finished(chat_lines.from_sous(reply.text)), None, has_photo=False)
            case ["/new", *_]:
                self.open(None)
            case ["/resume"]:
                return self._go_back()
            case ["/resume", id, *_]:
                self._sous.conversation(id).bring_forward()
                self.open(id)
            case _:
                return self._turn(order.text)
        return Finished()

    def _go_back(self) -> Finished:
        """Each call goes one further back, and from the oldest round to the latest."""
        ids, current = self._sous.conversations(), self.conversation.id
        if not set(ids) - {current}:
            return Finished(chat_lines.aside("There is no earlier conversation."))
        self.open(ids[(ids.index(current) + 1) % len(ids)] if current in ids else ids[0])
        return Finished()

    def _turn(self, text: str) -> Finished:
        before, end = self.conversation.recipe, Finished()
        if photo := pages.photo_sent(text):
            self._tell(Photographed(photo))
        try:
            self._follow(text, end)
        except Exception as error:  # noqa: BLE001 - even a failed turn may have brought news of an allergy
            end = Finished(chat_lines.failure(sentence(error)))
        if text.lower() == "/help":
            end.chat = [*end.chat, *chat_lines.table(chat_lines.APP_COMMANDS), Line()]
        return self._ended(end, before, has_photo=bool(photo))

    def _follow(self, text: str, end: Finished) -> None:
        conversation = self.conversation
        was_cooking = self._is_cooking
        for event in () if self.cancelled.is_set() else conversation.stream(text):
            match event:
                case Reply():
                    end.chat = chat_lines.from_sous(event.text, failed=isinstance(event, Failure))
                    end.place = "" if isinstance(event, Failure) else end.place
                    return
                case _ if self.cancelled.is_set():
                    conversation.cancel()  # Esc may have come before there was a turn to stop.
                case Draft(recipe):
                    self._tell(Working(pages.page_of(self._sous, recipe, self._sous.warnings(recipe))))
                case Shown(form, code):
                    end.form, self.code = form, code
                case Cooking() if event.step and not was_cooking:
                    end.place = "cook"
                case Listed():
                    end.place = "list"
                case Pictured() if event.pictures:
                    end.place = "pictures"
                case Progress() | Token():
                    self._tell(Working(event))
        raise Cancelled

    def _ended(self, end: Finished, before: Recipe | None, *, has_photo: bool) -> Finished:
        end.page = page = self._page(before)
        # Another candidate for the same photo keeps it.
        if page and page.recipe and not (has_photo or page.is_same_dish or self._is_a_candidate(page.recipe)):
            self._tell(Photographed(pages.photo_kept(self._sous, page.recipe)))
        self._offer(page, is_changed=bool(page and page.is_same_dish and page.recipe != before))
        return end

    def _is_a_candidate(self, recipe: Recipe) -> bool:
        return bool(recipe.origin) and recipe in self._candidates

    @property
    def _is_cooking(self) -> bool:
        return bool((cooking := self.conversation.cooking) and cooking.step)

    def _page(self, before: Recipe | None = None) -> Page | None:
        recipe = self.conversation.recipe
        return pages.page_of(self._sous, recipe, self.conversation.warnings, before) if recipe else None

    def _offer(self, page: Page | None, *, is_changed: bool = False) -> None:
        said = {text for role, text in self.conversation.messages(_MESSAGES_NOT_SUGGESTED) if role == "cook"}
        self._candidates = self.conversation.candidates
        offers = suggestions(
            page.recipe if page else None, said, is_changed=is_changed, is_cooking=self._is_cooking
        )
        self._tell(Offered(offers, self._candidates))
