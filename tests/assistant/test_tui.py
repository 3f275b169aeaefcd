"""The real app, driven by Pilot, over the real core."""

import json
import os
import pty
import subprocess
import sys
import threading
from contextlib import asynccontextmanager, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from assistant import Assistant, Recipe
from assistant.tui.app import SousApp
from assistant.tui.completion import complete
from assistant.tui.news import Finished, Loaded, Loading, Opened, Refused, Working
from assistant.tui.pane import Line, wrapped
from assistant.tui.recipe_lines import recipe_lines
from assistant.tui.suggestions import suggestions
from graphs.attachments import split_message
from graphs.dialogue import Dialogue, Dialogues, Message
from tests.support import OMELETTE, ScriptedModel, as_reply, starter_file
from tests.tui.driving import PATIENCE, Cook
from tools.base.errors import ModelError
from tools.base.job import Progress, Token, report
from tools.base.text import printable
from tools.cookbook.schema import open_store

SHAKSHUKA = Recipe.from_text(starter_file("shakshuka").read_text())


@pytest.fixture
def open_app(sous):
    @asynccontextmanager
    async def opened(model=None, *, resume=False, until=Loaded, **settings):
        usual = {
            "home": sous.settings.home,
            "starter_cookbook": False,
            "chat_model": model or ScriptedModel(),
        }
        cook = Cook(SousApp(usual | settings, resume))
        async with cook.app.run_test(size=(80, 24), message_hook=cook.hear) as cook.pilot:
            await cook.until(until)
            yield cook

    return opened


@pytest.fixture
def gate():
    """Holds a model or a download back until the test has looked at the screen."""
    yield (event := threading.Event())
    event.set()


def slow_writer(gate):
    def reply(prompt):
        gate.wait(PATIENCE)
        return as_reply(SHAKSHUKA)

    return ScriptedModel(reply)


def is_writing(message):
    return isinstance(message.news, Progress) and message.news.total


async def test_a_photo_completed_with_tab_becomes_a_recipe(open_app, pizza_photo):
    async with open_app() as cook:
        assert "What shall we cook?" in cook.screen
        assert "/resume" not in cook.screen
        await cook.type(f"how do I make {pizza_photo.parent}/my l", "tab")
        assert cook.prompt.text == f"how do I make {pizza_photo.parent}/my\\ lunch.png "
        await cook.say("")
        assert "Pizza" in cook.recipe[0]
        assert any(line.startswith("Based on: ") for line in cook.recipe)
        assert any(line.startswith("Contains: gluten") for line in cook.recipe)
        assert "▀▀▀▀▀▀" in cook.screen
        await cook.press("f3")
        assert f"1. {cook.recipe[0]} (open)" in cook.screen
        assert f"agreement {cook.app.recipe.page.recipe.origin.agreement:.2f}" in cook.screen


def test_every_suggestion_means_what_it_says(sous):
    meanings = {
        "shakshuka": "recipe",
        "chicken, rice, a lemon": "recipe",
        "find a quick soup": "search",
        "undo": "undo",
        "let's cook": "cook",
        "next step": "cook",
        "double it": "scale",
        "add to my shopping list": "shopping",
        "make it vegetarian": "customize",
        "make it vegan": "customize",
        "in cups": "convert",
        "in metric": "convert",
        "how many calories?": "nutrition",
        "can I freeze it?": "question",
        "save it": "save",
    }
    routes = {}
    for recipe in (None, SHAKSHUKA, Recipe.from_lines("Bacon", ["1 lb bacon"], ["Fry the bacon."])):
        said = set()
        while offers := set(suggestions(recipe, said, is_changed=not said, is_cooking=bool(said))):
            said |= offers
        routes |= {text: sous.route(text, has_recipe=bool(recipe)) for text in said}
    assert routes == {text: [intent] for text, intent in meanings.items()}


async def test_the_draft_and_progress_come_first_and_messages_wait_their_turn(open_app, gate):
    async with open_app(slow_writer(gate), candidates=1) as cook:
        await cook.type("/recipe shakshuka", "enter")
        await cook.until(Working, is_writing)
        await cook.type("/scale x2", "enter")
        for shown in ("DRAFT", "Shakshuka", "Writing candidates  ░", "0/1", "next › /scale x2"):
            assert shown in cook.screen
        gate.set()
        await cook.until(Finished)
        await cook.until(Finished)
        assert cook.recipe[0] == "Shakshuka"
        assert f"Serves {SHAKSHUKA.servings * 2}" in cook.recipe[1]
        assert cook.app.chat_screen.status.progress is None


async def test_escape_returns_to_the_open_recipe_at_once_and_loses_no_message(open_app, gate):
    async with open_app(slow_writer(gate)) as cook:
        await cook.say(OMELETTE)
        await cook.type("/recipe shakshuka", "enter")
        await cook.until(Working, is_writing)
        await cook.type("for 6", "enter")
        await cook.type("and no", "escape")
        assert "Cancelling" in cook.screen
        assert cook.recipe[0] == "Cheese Omelette"
        assert cook.prompt.text == "for 6\nand no"
        gate.set()
        await cook.until(Finished)
        assert cook.chat[-2] == "✗ Cancelled."
        assert cook.recipe[0] == "Cheese Omelette"


async def test_failures_are_one_line_and_the_chat_goes_on(open_app, sous):
    async with open_app(ScriptedModel(lambda prompt: 1 / 0)) as cook:
        await cook.say(OMELETTE)
        sous.household.remember("milk", "allergy", "son")
        await cook.say("/recipe shakshuka")
        assert cook.recipe[2].startswith("⚠ Contains milk (son)")
        assert cook.chat[-3:-1] == [
            "› /recipe shakshuka",
            "✗ Something went wrong inside Sous (ZeroDivisionError: division by zero).",
        ]
        await cook.say("/nowhere/lunch.jpg")
        assert cook.chat[-2] == "✗ /nowhere/lunch.jpg does not exist."
        assert cook.recipe[0] == "Cheese Omelette"
        await cook.say("/scale x2")
        assert "→ 8 eggs" in cook.recipe


async def test_a_message_waits_for_loading_which_shows_its_progress(open_app, gate, monkeypatch):
    def download(sous):
        with sous._reporting():
            report(Progress("Downloading a model (800 MB)", 200, 800))
        gate.wait(PATIENCE)
        raise ModelError("Could not download a model.")

    monkeypatch.setattr(Assistant, "warm_up", download)
    async with open_app(until=Loading) as cook:
        await cook.type(OMELETTE, "enter")
        assert "Downloading a model (800 MB)  ████░░░░░░░░░░░░ 25%" in cook.screen
        assert "next › # Cheese Omelette" in cook.screen
        gate.set()
        await cook.until(Finished)
        assert "✗ Could not download a model." in cook.chat
        assert cook.recipe[0] == "Cheese Omelette"


async def test_tokens_show_until_the_reply_replaces_them(open_app, gate):
    def reply(prompt):
        report(Token("Half a [b]thought"))
        gate.wait(PATIENCE)
        return as_reply(SHAKSHUKA)

    async with open_app(ScriptedModel(reply), candidates=1) as cook:
        await cook.type("/recipe shakshuka", "enter")
        await cook.until(Working, lambda message: isinstance(message.news, Token))
        assert "Half a [b]thought" in cook.screen
        gate.set()
        await cook.until(Finished)
        assert "thought" not in cook.screen


async def test_changes_and_warnings_are_marked_without_colour(open_app, sous, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    sous.household.remember("eggs", "allergy", "son")
    async with open_app() as cook:
        await cook.say(OMELETTE.replace("\n", "\r"))
        assert cook.recipe[:3] == ["Cheese Omelette", "Serves 2", "⚠ Contains egg (son): eggs."]
        assert "⚠ 1 warning" in cook.screen
        assert not [line for line in cook.recipe if line.startswith("→")]
        await cook.say("/customize swap the chives for parsley")
        marked = [line for line in cook.recipe if line.startswith("→")]
        assert [line[:5] for line in marked] == ["→ 1 t", "→ 3. "]
        assert all("parsley" in line for line in marked)
        looks = {line.lead: line.look for line in cook.app.chat_screen.chat.lines}
        assert (looks["- "], looks["+ "], looks["⚠ "]) == ("removed", "added", "warning")
        await cook.say("/undo")
        assert "→ 1 tbsp chopped chives" in cook.recipe
        await cook.say("/help")
        assert "• 1 tbsp chopped chives" in cook.recipe
        assert any(line.startswith("/resume") for line in cook.chat)


async def test_text_stays_text(open_app):
    title = "[b]Hot[/b] [@click=app.quit]pie[/]"
    async with open_app() as cook:
        await cook.say(OMELETTE.replace("Cheese Omelette", f"{title}\x1b[2J\x1b]8;;x\x07"))
        assert cook.recipe[0] == title
        assert title in cook.screen
        assert "\x1b" not in cook.screen
        styles = [segment.style for strip in cook.strips for segment in strip if segment.style]
        assert not [style for style in styles if style.link or "@click" in style.meta]


async def test_new_resume_and_copy(open_app):
    async with open_app() as cook:
        await cook.say("/resume")
        assert "There is no earlier conversation." in cook.chat
        await cook.say(OMELETTE)
        await cook.say("/scale x2")
        await cook.type("", "ctrl+n")
        await cook.until(Finished)
        assert "Omelette" not in cook.screen
        assert "/resume goes back" in cook.screen
        await cook.say("/resume")
        assert "• 8 eggs" in cook.recipe
    async with open_app(resume=True, until=Opened) as cook:
        assert "› /scale x2" in cook.chat
        await cook.type("", "ctrl+y", "up")
        assert cook.app.clipboard == Recipe.from_text(OMELETTE).scaled(2).to_text()
        assert cook.prompt.text == "/scale x2"


async def test_both_panes_scroll_from_the_input_and_a_long_chat_adds_no_widgets(open_app, sous):
    messages = [Message(role, f"{role} {number}") for number in range(500) for role in ("cook", "sous")]
    Dialogues(database := open_store(sous.settings.home)).save("long", Dialogue(), messages)
    database.close()
    async with open_app(resume=True) as cook:
        assert "sous 499" in cook.screen
        assert not cook.app.chat_screen.chat.children
        await cook.say(SHAKSHUKA.to_text())
        assert "Contains:" not in cook.screen
        await cook.type("", *["pagedown"] * 6, "shift+up", "shift+up", "x")
        assert "Contains:" in cook.screen
        assert "sous 499" not in cook.screen
        assert cook.prompt.text == "x"


async def test_history_and_tab_through_options(open_app):
    async with open_app() as cook:
        prompt = cook.prompt
        await cook.say("/help")
        await cook.say(OMELETTE)
        await cook.type("unsent", "up", "up")
        assert prompt.text == "/help"
        await cook.type("", "down", "down")
        assert prompt.text == "unsent"
        await cook.type("", "ctrl+c")
        await cook.type("/s", "tab")
        assert "/save /scale /search /shopping" in " ".join(cook.screen.split())
        await cook.type("", "tab", "tab", "2")
        assert prompt.text == "/scale 2"
        assert "/save /scale" not in " ".join(cook.screen.split())


@pytest.mark.parametrize(
    ("settings", "reason"),
    [({"candidates": 99}, "Bad setting candidates: "), ({"home": f"{__file__}/home"}, "Cannot use ")],
)
async def test_a_bad_setting_or_home_is_one_sentence(open_app, settings, reason):
    async with open_app(until=Refused, **settings) as cook:
        pass
    assert cook.app.return_value.startswith(reason)
    assert "\n" not in cook.app.return_value


FIRST_PAINT = """
import json, os, sys
from textual import events
from assistant.tui.app import SousApp

def look(message):
    if isinstance(message, events.Ready):
        print(json.dumps(list(sys.modules)), file=sys.__stdout__, flush=True)
        os._exit(0)

async def main():
    async with SousApp({}).run_test(message_hook=look) as pilot:
        await pilot.pause(60)

import asyncio
asyncio.run(main())
"""


def test_the_first_frame_needs_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-c", FIRST_PAINT], capture_output=True, timeout=PATIENCE, check=True
    )
    loaded = set(json.loads(done.stdout))
    assert "assistant.tui.pane" in loaded
    assert not loaded & {"torch", "langgraph", "chromadb", "numpy", "transformers", "pydantic", "PIL"}


def test_quitting_while_it_loads_is_clean():
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", "from assistant.cli import main; main()"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        shown = b""
        while b"Warming up" not in shown:
            shown += os.read(ours, 65536)
        os.write(ours, b"/quit\r")
        with os.fdopen(ours, "rb", buffering=0) as terminal, suppress(OSError):
            while chunk := terminal.read(65536):
                shown += chunk
        assert process.wait(PATIENCE) == 0
    after_the_app = shown.rpartition(b"\x1b[?1049l")[2].decode()
    assert not printable(after_the_app).strip()


@pytest.fixture
def photos(tmp_path, monkeypatch):
    for name in ("My Photos/stew one.jpg", "My Photos/stew two.jpg", "My Photos/.hidden", "mum's pie.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("line", "completed", "options"),
    [
        ("/sc", "/scale ", ["/scale"]),
        ("/s", "/s", ["/save", "/scale"]),
        ("what is ~/My", r"what is ~/My\ Photos/", ["My Photos/"]),
        ("~/my ph", r"~/My\ Photos/", ["My Photos/"]),
        (r"see ~/My\ Photos/", r"see ~/My\ Photos/stew\ ", ["stew one.jpg", "stew two.jpg"]),
        ("/scale My Photos/stew t", r"/scale My\ Photos/stew\ two.jpg ", ["stew two.jpg"]),
        ('"~/My Photos/stew o', '"~/My Photos/stew one.jpg" ', ["stew one.jpg"]),
        ("~/My Photos/.", r"~/My\ Photos/.hidden ", [".hidden"]),
        ("cook mu", r"cook mum\'s\ pie.png ", ["mum's pie.png"]),
    ],
)
def test_completion(photos, line, completed, options):
    found = complete(line, ["/scale", "/save"])
    assert (line[: found.start] + found.common, list(found.options)) == (completed, options)


@pytest.mark.parametrize("line", ["~/nowhere/", "~nobody-at-all/x", "x" * 5000, "a\0b/"])
def test_nothing_to_complete(photos, line):
    assert complete(line, []) is None


def test_the_core_reads_back_what_tab_types(photos):
    words, (attachment,) = split_message(f"{complete('mu', []).common}with lamb")
    assert (words, attachment.source) == ("with lamb", "mum's pie.png")


def test_sections_and_contents_of_a_recipe():
    recipe = Recipe.from_lines(
        "Noodles",
        ["200 g egg noodles", "For the sauce:", "2 tbsp tamari", "1 tsp zorblax"],
        ["Boil the noodles.", "Toss with the tamari and zorblax, and top with peanuts."],
    )
    lines = [line.lead + line.text for line in recipe_lines(recipe, [])]
    assert lines[3:8] == ["• 200 g egg noodles", "", "For the sauce", "• 2 tbsp tamari", "• 1 tsp zorblax"]
    assert "Contains: egg, gluten, peanut, soy" in lines
    assert "Unchecked: zorblax" in lines


@given(st.text("ab 1½鍋[]\n\t", max_size=120), st.integers(10, 60))
def test_wrapping_hangs_fits_and_loses_nothing(text, width):
    first, *rest = rows = wrapped(Line(text, lead="12. "), width)
    assert [first.lead, *(row.lead for row in rest)] == ["12. ", *["    "] * len(rest)]
    assert max(cell_len(row.lead + row.text) for row in rows) <= width
    assert "".join("".join(row.text for row in rows).split()) == "".join(text.split())
