"""The screens need no model, so these tests load none."""

import time
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from assistant import Assistant, Recipe
from assistant.tui.app import SousApp
from tests.support import OMELETTE, ScriptedModel
from tests.tui.dishes import PIZZA, SOUP, pizza_jpeg
from tests.tui.driving import Cook
from tools.cookbook.store import NewRecipe


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch, own_settings):
    for name in ("NO_COLOR", "TMUX", "VISUAL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("SOUS_STARTER_COOKBOOK", "false")
    monkeypatch.setattr(Assistant, "warm_up", lambda sous: None)


@pytest.fixture
def home():
    """The app's own home, with three recipes, open beside it as a second process would have it."""
    with Assistant() as sous:
        recipes = [
            NewRecipe(PIZZA, photo=pizza_jpeg()),
            NewRecipe(Recipe.from_text(OMELETTE)),
            NewRecipe(SOUP),
        ]
        sous._kitchen.cookbook.stores[0].add(recipes)
        yield sous


@pytest.fixture
def clock(monkeypatch):
    """The timers' time, which stands still until a test moves it."""
    clock = SimpleNamespace(now=float(int(time.time())))
    monkeypatch.setattr("tools.cook.timers.time", SimpleNamespace(time=lambda: clock.now))
    return clock


@pytest.fixture
def new_cook(home):
    return lambda resume=False: Cook(SousApp({"chat_model": ScriptedModel()}, resume))


@pytest.fixture
def start(new_cook, home):
    """With a recipe, the app resumes a conversation about it."""

    @asynccontextmanager
    async def started(recipe=None, *, resume=False, size=(80, 24)):
        if recipe:
            home.conversation().open(recipe)
        cook = new_cook(resume or bool(recipe))
        async with cook.app.run_test(size=size, message_hook=cook.hear, notifications=True) as cook.pilot:
            await cook.settle()
            yield cook

    return started
