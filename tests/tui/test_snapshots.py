"""A picture of each screen at 80×24. After a change that is meant: pytest tests/tui --snapshot-update"""

import pytest
from pytest_textual_snapshot import SVGImageExtension
from textual._context import message_hook
from textual.widgets import Input

from tests.tui.dishes import PIZZA, SOUP, keep_pictures, offer_candidates


@pytest.fixture
def looks_the_same(snap_compare, new_cook, monkeypatch, clock):
    """Each of `moves` is some keys, or a message to send. `shows` must be on the screen after them."""
    # The plugin sets the name that syrupy has since dropped, and would write .raw files.
    monkeypatch.setattr(SVGImageExtension, "file_extension", "svg")

    def compare(*moves, shows, resume=True):
        cook, screens = new_cook(resume), []

        async def run_before(pilot):
            cook.pilot = pilot
            await cook.settle()
            for move in moves:
                await (cook.say(move) if isinstance(move, str) else cook.type("", *move))
                await cook.settle()
            for field in cook.app.screen.query(Input):
                field.cursor_blink = False
            await cook.app.workers.wait_for_complete()
            await cook.settle()
            screens.append(cook.screen)

        hook = message_hook.set(cook.hear)
        try:
            is_same = snap_compare(cook.app, run_before=run_before)
        finally:
            message_hook.reset(hook)
        assert shows in screens[0]
        return is_same

    return compare


@pytest.fixture
def soup(home):
    (chat := home.conversation()).open(SOUP)
    return chat


def test_first_start(looks_the_same):
    assert looks_the_same(shows="Tab to try: shakshuka", resume=False)


def test_chat(looks_the_same, home, soup):
    home.household.remember("milk", "allergy", "son")
    assert looks_the_same("/scale x2", shows="→ 400 g red lentils")


def test_help(looks_the_same):
    assert looks_the_same(["f1"], shows="tick off the shopping list")


def test_palette(looks_the_same, soup):
    assert looks_the_same(["ctrl+p"], shows="Cookbook")


def test_candidates(looks_the_same, home):
    offer_candidates(home)
    assert looks_the_same(["f3"], shows="agreement 0.71")


def test_pictures(looks_the_same, home, soup):
    keep_pictures(home)
    assert looks_the_same(["f4"], ["down"], shows="Video frame at 1:23")


def test_cook(looks_the_same, soup):
    assert looks_the_same(["f5"], ["t", "right", "t"], shows="Step 2 of 3")


def test_cook_without_colour(looks_the_same, home, soup, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    keep_pictures(home)
    assert looks_the_same(["f5"], ["t"], shows="Generated")


def test_list(looks_the_same, home):
    home.shopping.add(SOUP, PIZZA)
    assert looks_the_same(["f6"], ["space", "down"], shows="[x] ")


def test_cookbook(looks_the_same):
    assert looks_the_same(["f7"], ["down"], shows="• 4 eggs")


def test_editor(looks_the_same):
    assert looks_the_same(["f7"], ["ctrl+e"], shows="# Lentil Soup")


def test_conversations(looks_the_same, home, soup, monkeypatch):
    monkeypatch.setattr("assistant.tui.screens.chats.time", type("Epoch", (), {"time": lambda: 0}))
    soup.send("/scale x2")
    home.conversation().open(PIZZA)
    assert looks_the_same(["f8"], ["down"], shows="› /scale x2")
