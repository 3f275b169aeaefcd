"""A conversation, as calls or as a stream of events."""

import threading
import uuid
from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from queue import SimpleQueue

from assistant.calls import job_for, started
from graphs.attachments import Attached
from graphs.dialogue import Dialogues, Message
from graphs.events import Cooking, Failure, Reply
from graphs.kitchen import Kitchen
from graphs.stove import Stove
from tools.base.errors import BadInput, SousError
from tools.base.job import Event, Job
from tools.cook.timers import Timer, Timing
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import warnings_for


class Conversation:
    """Each turn is stored as it ends, so `Assistant.conversation(id)` carries on after a restart."""

    def __init__(self, kitchen: Kitchen, listener: Callable[[Event], None], id: str | None = None) -> None:
        self._kitchen = kitchen
        self._listener = listener
        self._dialogues = Dialogues(kitchen.database)
        self._one_turn = threading.Lock()
        self._stop = threading.Event()
        if id is not None and self._dialogues.load(id) is None:
            raise BadInput(f'There is no conversation "{id}" in {kitchen.database.path.parent}.')
        self.id = id or uuid.uuid4().hex[:12]
        self._stove = Stove(kitchen.database, self.id)

    @property
    def recipe(self) -> Recipe | None:
        dialogue = self._dialogues.load(self.id)
        return self._dialogues.version(dialogue.version).recipe if dialogue and dialogue.version else None

    @property
    def warnings(self) -> list[str]:
        """What the open recipe has against the household's and the guests' restrictions."""
        dialogue, recipe = self._dialogues.load(self.id), self.recipe
        return (
            warnings_for(recipe, (*self._kitchen.household.profile.restrictions, *dialogue.guests))
            if dialogue and recipe
            else []
        )

    @property
    def candidates(self) -> list[Recipe]:
        """What a number picks from, unless Sous waits for the answer to a question of its own."""
        dialogue = self._dialogues.load(self.id)
        choices = dialogue.choices if dialogue and not dialogue.waiting else []
        return [self._dialogues.version(number).recipe for number in choices]

    @property
    def cooking(self) -> Cooking | None:
        """None where no step is being cooked and there is no timer."""
        now = self._stove.cooking()
        return now if now.step or now.timers else None

    # None of these loads a model, adds a message, or waits for a turn in progress. Timers go by their names.

    def go_to_step(self, number: int) -> Cooking:
        """From 1. Starts cook mode if it is off."""
        self._stove.go_to(number)
        return self._stove.cooking()

    def stop_cooking(self) -> None:
        """The timers run on."""
        self._stove.leave()

    def start_timer(self, timer: Timing | float, name: str = "") -> Timer:
        """One of a card's timers, or a number of seconds. A name that is in use gets a number."""
        timing = timer if isinstance(timer, Timing) else Timing("timer", timer, timer)
        return self._stove.start(replace(timing, name=name or timing.name))

    def pause_timer(self, name: str) -> Timer:
        return self._stove.timers.change(name, Timer.pause)

    def resume_timer(self, name: str) -> Timer:
        return self._stove.timers.change(name, Timer.resume)

    def extend_timer(self, name: str, seconds: float = 60) -> Timer:
        """One that is due runs again, for that long."""
        return self._stove.timers.change(name, lambda timer: timer.extend(seconds))

    def dismiss_timer(self, name: str) -> None:
        self._stove.timers.remove(name)

    def messages(self, limit: int = 200) -> list[Message]:
        """The latest, oldest first."""
        return self._dialogues.messages(self.id, limit)

    def bring_forward(self) -> None:
        """Make it the latest, which is the one that `sous --resume` opens."""
        self._dialogues.touch(self.id)

    def open(self, recipe: Recipe) -> Reply:
        from graphs.chat_graph import open_recipe

        with self._one_turn, self._reserved():
            return open_recipe(self._kitchen, self.id, recipe)

    def send(self, text: str, attachments: Sequence[Attached] = ()) -> Reply:
        """What goes wrong comes back as a `Failure`, a kind of reply, and the conversation goes on."""
        return self._turn(text, attachments, job_for(self._listener))

    def stream(self, text: str, attachments: Sequence[Attached] = ()) -> Generator[Event, None, None]:
        """The same turn as events, of which the last is the `Reply`. Closing the stream early cancels the turn."""
        events: SimpleQueue[Event | None] = SimpleQueue()
        job = Job(events.put)
        self._stop = job.stop
        turn = started(lambda: self.send(text, attachments), job)
        turn.add_done_callback(lambda _: events.put(None))
        try:
            yield from iter(events.get, None)
            yield turn.result()
        finally:
            job.stop.set()

    def cancel(self) -> None:
        """From any thread. The turn in progress ends with a `Failure` and changes nothing."""
        self._stop.set()

    def _reserved(self) -> AbstractContextManager[None]:
        return self._kitchen.database.reserved(self.id, "Waiting for another turn of this conversation")

    def _turn(self, text: str, attachments: Sequence[Attached], job: Job) -> Reply:
        with self._one_turn, job.running():
            self._stop = job.stop
            try:
                return self._stored_turn(text, attachments, job)
            except SousError as error:  # It could not be stored, or was cancelled while it waited.
                return Failure(str(error))

    def _stored_turn(self, text: str, attachments: Sequence[Attached], job: Job) -> Reply:
        with self._reserved():
            from graphs.chat_graph import take_turn

            before = self._stove.cooking()
            reply = take_turn(
                self._kitchen, self.id, text, [attachments] if isinstance(attachments, str) else attachments
            )
            if (now := self._stove.cooking()) != before:
                job.listener(now)
            return reply
