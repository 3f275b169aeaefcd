"""What a script relies on: JSON, exit statuses, pipes and completion."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.main import get_command

import assistant
from assistant import Recipe, SousError
from assistant.cli import app
from assistant.commands.completion import slug
from assistant.exits import Status
from tests.support import OMELETTE
from tools.cookbook.search import content_words
from tools.cookbook.starter_shelf import starter_texts

SOUS = Path(sys.executable).with_name("sous")
REFERENCE = (Path(__file__).parents[2] / "docs/api.md").read_text("utf-8")


def runnable(command, path=()):
    children = getattr(command, "commands", {})
    if not children or command.invoke_without_command:
        yield " ".join(path), command
    for name, child in children.items():
        yield from runnable(child, (*path, name))


COMMANDS = dict(runnable(get_command(app)))


@pytest.fixture(autouse=True)
def omelette(cheap):
    Path("omelette.md").write_text(OMELETTE, "utf-8")


def test_every_command_takes_json_and_is_in_the_reference():
    assert {"", "profile add", "train lora", "mcp"} <= set(COMMANDS)
    assert [name for name, each in COMMANDS.items() if not any("--json" in p.opts for p in each.params)] == []
    assert [name for name in COMMANDS if name and f"`sous {name.split()[0]}" not in REFERENCE] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_reports_bad_usage_as_json(command, name):
    status, out, err = command(*name.split(), "--nonsense", "--json")
    error = json.loads(out)["error"]
    assert (status, error["status"], error["kind"]) == (2, 2, "bad_usage")
    assert "--nonsense" in error["message"] and error["message"] in err


def test_json_counts_wherever_it_stands(command):
    added = json.loads(command("--json", "profile", "add", "soy")[1])
    assert added["restrictions"] == [{"what": "soy", "reason": "allergy", "person": "you"}]
    assert json.loads(command("profile", "--json", "set", "--servings", "3")[1])["servings"] == 3
    assert json.loads(command("profile", "remove", "--json", "--", "soy")[1])["restrictions"] == []
    assert json.loads(command("profile", "clear", "--json")[1])["servings"] is None
    assert list(json.loads(command("--json", "--version")[1])) == ["version"]


def test_a_bad_option_leaves_the_profile_as_it_was(command, cheap):
    assert command("profile", "set", "--servings", "3", "--units", "furlongs")[0] == 1
    assert cheap.household.profile.servings is None


def test_conversations_are_listed_printed_and_deleted(command, cheap):
    cheap.household.remember("milk", "allergy")
    first, second = cheap.conversation(), cheap.conversation()
    first.open(Recipe.from_text(OMELETTE))
    second.bring_forward()
    resumed = json.loads(command("conversations", "resume", first.id, "--json")[1])
    assert resumed["recipe"]["title"] == "Cheese Omelette" and "cheddar" in resumed["warnings"][0]
    assert json.loads(command("show", "--json")[1])["warnings"] == resumed["warnings"]
    assert [each["id"] for each in json.loads(command("conversations", "--json")[1])] == [first.id, second.id]
    assert [command("conversations", "delete", first.id)[0] for _ in range(2)] == [0, 1]
    assert [each.id for each in cheap.conversation_summaries()] == [second.id]


@pytest.mark.parametrize(
    ("arguments", "status", "kind", "cause"),
    [
        ("recipe gone.jpg", 1, "bad_input", "gone.jpg does not exist"),
        ("recipe soup -s 12", 1, "bad_input", "candidates"),
        ("nutrition gone.md", 1, "bad_input", "no such file"),
        ("show", 1, "bad_input", "No recipe is open"),
        ("--server-url localhost recipe guacamole", 1, "bad_input", "server_url"),
        ("scale omelette.md", 2, "bad_usage", "Give one of"),
        ("cookbook show trifle", 3, "no_recipe", "trifle"),
        ("customize omelette.md add bleach", 4, "declined", "not food"),
        ("scale omelette.md somewhat", 5, "unclear", "?"),
        ("--home omelette.md profile", 7, "store", "Cannot use"),
    ],
)
def test_an_error_has_its_status_as_text_and_as_json(command, arguments, status, kind, cause):
    code, out, err = command(*arguments.split())
    assert (code, out) == (status, "") and cause in err.splitlines()[-1]
    code, out, _ = command(*arguments.split(), "--json")
    error = json.loads(out)["error"]
    assert (code, error["status"], error["kind"]) == (status, status, kind) and cause in error["message"]


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [
        (assistant.NotFood("A chart."), 3, "A chart."),
        (assistant.ModelError("It is down."), 6, "It is down."),
        (SousError("Stopped."), 9, "Stopped."),
        (KeyboardInterrupt(), 130, "Cancelled."),
        (KeyError("slip"), 70, "Traceback"),
    ],
)
def test_other_endings(command, monkeypatch, error, status, said):
    def fail(*_):
        raise error

    monkeypatch.setattr("assistant.api.Assistant.scale", fail)
    code, out, err = command("scale", "omelette.md", "x2", "--json")
    assert (code, json.loads(out)["error"]["status"]) == (status, status) and said in err


def test_work_that_is_partly_done_prints_its_result(command):
    status, out, _ = command("import", "gone.md", "omelette.md", "--json")
    assert (status, json.loads(out)["added"]) == (8, 1)


def test_the_chat_needs_a_terminal(command):
    assert "needs a terminal" in command()[2]


def test_every_status_is_documented():
    rows = dict(re.findall(r"^\| (\d+) \| (.*)", REFERENCE, re.M))
    assert set(rows) == {str(each.value) for each in Status}
    for error in (SousError, *SousError.__subclasses__()):
        assert f"`{error.kind}`" in rows[str(Status[error.kind.upper()].value)]


@pytest.mark.parametrize("arguments", [["--help"], ["nutrition", "omelette.md"]])
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([SOUS, *arguments], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_named():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([SOUS, "--version", "--json"], stdout=full, stderr=subprocess.PIPE, check=False)
    assert (done.returncode, done.stderr) == (9, b"Cannot write the result: no space left on device.\n")


@pytest.fixture
def tab(command, monkeypatch):
    def offers(line):
        monkeypatch.setenv("_SOUS_COMPLETE", "complete_bash")
        monkeypatch.setenv("COMP_WORDS", line)
        monkeypatch.setenv("COMP_CWORD", str(line.count(" ")))
        status, out, err = command()
        assert (status, err) == (0, "")
        return out.split()

    monkeypatch.setattr("typer._click.utils._detect_program_name", lambda: "sous")
    return offers


def test_completion(tab, cheap, monkeypatch):
    assert tab("sous shopping add --recipe ") == tab("sous show --conversation ") == []
    assert not cheap.settings.home.exists()
    cheap.cookbook.add(Recipe.from_lines("Mum's Crème $(brûlée)", ["2 eggs"], ["Bake the eggs."]))
    (chat := cheap.conversation()).bring_forward()
    assert tab("sous conv") == ["convert", "conversations"]
    assert tab("sous recipe --strategy ") == ["auto", "write", "adapt"]
    assert tab("sous conversations resume ") == [chat.id]
    assert tab("sous --home elsewhere conversations resume ") == []
    assert tab("sous --home omelette.md shopping add --recipe ") == []
    (offer,) = tab("sous shopping add --recipe mu")
    assert (offer, cheap.cookbook.get(offer).title) == ("mums-creme-brulee", "Mum's Crème $(brûlée)")
    monkeypatch.setenv("SOUS_STARTER_COOKBOOK", "true")
    assert "shakshuka" in tab("sous shopping add --recipe sha")


def test_every_starter_title_is_found_by_its_offer():
    titles = [text.partition("\n")[0] for text in starter_texts()]
    assert [title for title in titles if content_words(slug(title)) != content_words(title)] == []


@given(st.text())
def test_an_offer_holds_nothing_that_a_shell_would_read(title):
    assert re.fullmatch(r"(\w+(-\w+)*)?", slug(title))
