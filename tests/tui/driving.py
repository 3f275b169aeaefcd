"""Driving the real app with Pilot."""

import asyncio
import time
from collections import defaultdict

from textual import events
from textual._xterm_parser import XTermParser

from assistant.tui.news import Answered, Finished

PATIENCE = 120


class Cook:
    """Types into the app, and waits for its messages."""

    def __init__(self, app):
        self.app, self.pilot, self.prompt = app, None, app.chat_screen.prompt
        self._heard = defaultdict(asyncio.Queue)

    def hear(self, message):
        self._heard[type(message)].put_nowait(message)

    async def until(self, kind, wanted=lambda message: True):
        while not wanted(await asyncio.wait_for(self._heard[kind].get(), PATIENCE)):
            pass
        await self.pilot.pause(0)

    async def type(self, text="", *keys):
        """As a terminal sends them: one behind another, with no pause."""
        if text:
            self.app.post_message(events.Paste(text))
        for key in keys:
            is_letter = len(key) == 1
            self.app.post_message(next(iter(XTermParser().feed(key))) if is_letter else events.Key(key, None))
        for _ in ("the keys", "their bindings", "what those post"):
            await self.pilot.pause(0)

    async def say(self, text):
        await self.type(text, "enter")
        await self.until(Finished)

    async def press(self, *keys):
        await self.type("", *keys)
        await self.settle()

    async def settle(self):
        """Until no turn is running, and all that the screens asked for has led to no more asking."""
        answers = self._heard[Answered]
        deadline = time.monotonic() + PATIENCE
        while True:
            assert time.monotonic() < deadline, self.screen
            before, done = answers.qsize(), asyncio.Event()
            was_busy = self.app.chat_screen.status.progress
            self.app.backstage.ask(lambda: None, lambda _, done=done: done.set(), print)
            await asyncio.wait_for(done.wait(), PATIENCE)
            await self.pilot.pause(0.02 if was_busy else 0)
            if not was_busy and answers.qsize() == before + 1:
                break
        self._heard.pop(Finished, None)  # Or the next `say` would take an earlier turn's end for its own.
        for _ in ("mounting", "layout", "what resizing redraws"):
            await self.pilot.pause(0)

    async def wait_for(self, condition):
        """For what the app does in its own time: a tick, or the palette's search."""
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await self.pilot.pause(0.05)
        await self.settle()

    @property
    def chat(self):
        return [line.lead + line.text for line in self.app.chat_screen.chat.lines]

    @property
    def recipe(self):
        return [line.lead + line.text for line in self.app.recipe.lines]

    @property
    def notices(self):
        return [each.message for each in self.app._notifications]

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.strips)
