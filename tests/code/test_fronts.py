"""The command, the API, the chat and the app show the same code."""

import json
import subprocess
import sys

from assistant import Assistant, Recipe, Shown
from assistant.tui.backstage import Rendered
from tests.assistant.test_tui import open_app  # noqa: F401
from tests.support import OMELETTE

RECIPE = Recipe.from_text(OMELETTE)


def command(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "assistant", "code", "-", *arguments],
        input=OMELETTE,
        capture_output=True,
        encoding="utf-8",
    )


def test_the_command_prints_what_the_api_gives():
    with Assistant() as sous:
        code = sous.code(RECIPE)
    assert command().stdout == code.python
    assert command("--at", "7pm").stdout == code.timeline("7pm") + "\n"
    data = json.loads(command("-f", "mermaid", "--json").stdout)
    assert (data["mermaid"], data["triples"][0]["inputs"]) == (code.mermaid, ["eggs", "milk", "salt"])
    refused = command("--at", "teatime")
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (1, "", 1)


def test_the_chat_gives_the_code_of_the_recipe_as_edited(sous):
    chat = sous.conversation()
    chat.open(RECIPE)
    chat.send("/scale x2")
    *events, reply = chat.stream("/code")
    assert f"```python\n{sous.code(chat.recipe).python}```" in reply.text
    assert '"{8} {egg|eggs}"' in reply.text
    assert ([event.form for event in events if isinstance(event, Shown)], reply.recipe) == (["python"], None)
    assert "to eat at 8:00 am" in chat.send("/code timeline for breakfast at 8").text


async def test_the_pane_shows_the_diagram_and_the_code_and_follows_edits(open_app):  # noqa: F811
    async with open_app() as cook:
        await cook.say(OMELETTE)
        await cook.type("", "f2")
        await cook.until(Rendered)
        assert "1 ● beat eggs, milk, salt" in cook.screen

        await cook.say("/code in python")
        await cook.until(Rendered, lambda message: message.form == "python")
        assert "SERVINGS = Fraction(2)" in cook.recipe
        assert not any("def make" in line for line in cook.chat)
        assert next(line for line in cook.app.recipe.lines if line.text.startswith("def make")).marks

        await cook.say("/scale x2")
        await cook.until(Rendered, lambda message: message.page.recipe.servings == 4)
        await cook.type("", "ctrl+y")
        assert "SERVINGS = Fraction(4)" in cook.recipe
        assert "def make(" in cook.app.clipboard

        await cook.type("", "f2")
        assert "→ 8 eggs" in cook.recipe
