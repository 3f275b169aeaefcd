import json
import sqlite3
import time

import pytest
from typer.testing import CliRunner

from assistant import Assistant, BadInput, Recipe
from assistant.cli import app
from graphs import cooking
from graphs.events import Cooking
from graphs.guarding import guarded
from graphs.routing.intents import Intent, Request, Routing
from graphs.stove import _carried
from graphs.turn import Turn
from tests.support import OMELETTE, ScriptedModel
from tools.base.database import Database
from tools.cook.orders import is_plain, read_orders
from tools.cook.timers import Timer
from tools.cookbook.schema import MIGRATIONS

STEAK = Recipe.from_lines(
    "Steak",
    ["2 steaks", "60 g butter", "200 g green beans"],
    [
        "Melt half the butter in a pan.",
        "Sear the steaks for 3–4 minutes per side.",
        "Boil the green beans for 5 minutes. Toss with the remaining butter.",
    ],
)


@pytest.fixture
def wait(monkeypatch):
    """Stops the wall clock, and moves it on by so many minutes."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda minutes: now.__setitem__(0, now[0] + minutes * 60)


@pytest.fixture
def plain_sous():
    with Assistant(starter_cookbook=False, chat_model=ScriptedModel()) as sous:
        yield sous


@pytest.fixture
def chat(plain_sous, wait):
    chat = plain_sous.conversation()
    chat.open(STEAK)
    return chat


def left(chat):
    return {each.name: round(each.left) for each in chat.cooking.timers}


def test_stepping_through(chat):
    said = [
        "let's cook",
        "done, next",
        "repeat",
        "back",
        "back",
        "step 3",
        "what's step 1",
        "step 9",
        "hang on",
        "carry on",
    ]
    assert [chat.send(each) and chat.cooking.step for each in said] == [1, 2, 2, 1, 1, 3, 3, 3, 3, 3]
    assert "last step" in chat.send("next").text
    assert chat.cooking is None
    assert "Step 3 of 3" in chat.send("back").text


def test_scaling_in_mid_cook_keeps_the_place_and_shows_the_new_amounts(chat):
    chat.go_to_step(3)
    *_, now, reply = chat.stream("/scale x2")
    assert isinstance(now, Cooking)
    assert now.card.amounts == ("400 g green beans", "60 g butter")
    assert "• 60 g butter" in reply.text


@pytest.mark.parametrize(("steps", "expected"), [("Xabc", 3), ("bc", 1), ("ac", 2), ("aBc", 2), ("a", 1)])
def test_the_place_follows_its_step_through_an_edit(steps, expected):
    assert _carried(2, *(Recipe.from_lines("", [], each) for each in ("abc", steps))) == expected


def test_each_dish_keeps_its_own_place(chat):
    chat.go_to_step(2)
    chat.open(Recipe.from_text(OMELETTE))
    assert chat.cooking is None
    chat.go_to_step(3)
    chat.send("/undo")
    assert (chat.cooking.title, chat.cooking.step) == ("Steak", 2)


def test_timers_outlast_a_restart_and_are_told_once(chat, wait):
    chat.send("step 2")
    chat.send("start the timer")
    chat.send("/cook set a pasta timer for 9 minutes")
    wait(4)
    with Assistant(starter_cookbook=False, chat_model=ScriptedModel()) as again:
        resumed = again.conversation(chat.id)
        told = resumed.send("/help").text
        assert told.startswith(
            "⏰ Sear steaks, first side: time is up (1 min ago). It may need up to 1 min more."
        )
        assert resumed.messages()[-1].text == told
        assert "⏰" not in resumed.send("/help").text
        resumed.send("stop")
        resumed.send("start the timer")
        assert left(resumed) == {"pasta": 300, "sear steaks, second side": 180}


def test_asking_how_much_gives_the_steps_share_too(chat):
    chat.go_to_step(1)
    turn = Turn(chat._kitchen, chat.id, "")
    assert cooking.follow_up(turn, "how much butter?") is None
    assert turn.lines == ["Step 1 takes: 30 g butter."]


def test_a_due_timer_is_told_in_any_conversation(plain_sous, chat, wait):
    chat.start_timer(300, "rice")
    other = plain_sous.conversation()
    assert "Rice: 5 min left" in other.send("/cook how long is left?").text
    wait(5)
    assert other.send("/help").text.startswith("⏰ Rice: time is up")
    assert "⏰" not in other.send("/help").text + chat.send("/help").text


@pytest.mark.parametrize(
    ("words", "step"),
    [("the steaks are in", 2), ("ok", 2), ("I've added the steaks", 2), ("steaks are done", 3)],
)
def test_a_report_moves_on_only_when_the_step_is_done(chat, words, step):
    chat.go_to_step(2)
    turn = Turn(chat._kitchen, chat.id, words)
    (request,) = cooking.follow_up(turn, words)
    cooking.cook(turn, request.text)
    assert chat.cooking.step == step


def test_changing_one_of_several_timers(chat, wait):
    chat.start_timer(600, "rice")
    chat.start_timer(300, "sauce")
    assert chat.send("pause the timer").text == "Which timer: rice or sauce?"
    chat.send("the second")
    wait(2)
    chat.send("resume the timer")
    chat.send("/cook add 2 minutes to the rice timer")
    assert chat.send("how long is left?").text == "Rice: 10 min left.\nSauce: 5 min left."
    assert "No timer is called that" in chat.send("cancel the oven timer").text
    chat.send("cancel the 5 minute timer")
    chat.send("set a timer")
    chat.send("4")
    assert left(chat) == {"rice": 600, "timer": 240}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("give the pasta one more minute", {"spaghetti": 600}),
        ("add 30 seconds to the spaghetti", {"spaghetti": 570}),
        ("how long until the pasta is ready?", {"spaghetti": 540}),
        ("no, make that 11", {"spaghetti": 660}),
        ("no wait, just ten minutes", {"spaghetti": 600}),
        ("they need another 3 minutes", {"spaghetti": 720}),
        ("take a minute off", {"spaghetti": 480}),
        ("halve the timer", {"spaghetti": 270}),
        ("kill the spaghetti one", {}),
        ("get rid of all the timers", {}),
        ("undo", {}),
        ("put 8 minutes on for the onions", {"spaghetti": 540, "onions": 480}),
        ("set another one for 3 minutes for the toast", {"spaghetti": 540, "toast": 180}),
        ("can you time that for me", {"spaghetti": 540, "boil green beans": 300}),
    ],
)
def test_timers_without_the_word(chat, words, expected):
    chat.go_to_step(3)
    for each in ("spaghetti timer, 9 minutes", words):
        turn = Turn(chat._kitchen, chat.id, each)
        (request,) = cooking.follow_up(turn, each)
        cooking.cook(turn, request.text)
        assert turn.finish().text
    assert left(chat) == expected


def test_timers_need_no_recipe_and_refuse_nonsense(plain_sous, wait):
    chat = plain_sous.conversation()
    assert [chat.start_timer(60, "tea").name for _ in range(2)] == ["tea", "tea 2"]
    wait(5)
    assert round(plain_sous.conversation(chat.id).extend_timer("tea", 30).left) == 30
    for seconds in (0, -1, float("nan"), 1e12):
        with pytest.raises(BadInput):
            chat.start_timer(seconds)


@pytest.mark.parametrize(
    ("words", "move", "orders"),
    [
        ("timer for forty-five minutes called bread", None, [("start", 45, "bread")]),
        ("set a timer for 1h30", None, [("start", 90, "")]),
        ("egg timer, 6 minutes 30 seconds", None, [("start", 6.5, "egg")]),
        ("timer 90s", None, [("start", 1.5, "")]),
        ("pasta's in, time 9 minutes for me", None, [("start", 9, "pasta")]),
        (
            "two timers: 10 for the rice and 4 for the beans",
            None,
            [("start", 10, "rice"), ("start", 4, "beans")],
        ),
        ("remind me to add the peas in 5", None, [("start", 5, "add the peas")]),
        ("take a minute off the timer", None, [("shorten", 1, "")]),
        ("cancel the rice timer, it's done", None, [("cancel", None, "rice")]),
        ("next, and start the timer", "next", [("start", None, "")]),
        ("it's been 10 minutes, what now?", "next", []),
        ("the oven's up to 200, what's next", "next", []),
        ("hold on a sec", "hold", []),
        ("wait, I'm not done yet", "hold", []),
    ],
)
def test_reading_orders(words, move, orders):
    found, timed = read_orders(words)
    assert (found and found.name) == move
    assert [(each.verb, each.length and each.length.least, each.name) for each in timed] == orders


@pytest.mark.parametrize(
    "words",
    [
        "why does step 3 need a lid?",
        "make step 2 shorter",
        "double it and set a timer for 10 minutes",
        "how long do I cook the pasta?",
        "what should I set the timer for?",
        "I don't have a timer",
        "add 5 minutes to the baking time",
        "go back to the original",
        "next time use less salt",
        "cook it in the air fryer",
        "I have 20 minutes",
        "can I do it in 20 minutes",
        "simmer it for 40 minutes instead",
        "the sauce is sticking",
        "I added too much salt",
    ],
)
def test_questions_and_edits_are_left_to_the_router(words):
    assert not is_plain(words, cooking=True, has_recipe=True, timers=[Timer("pasta", 60, 0)])


def test_listing_and_deleting_conversations(plain_sous, chat, wait):
    chat.send("let's cook")
    chat.send("/scale x2")
    wait(1)
    other = plain_sous.conversation()
    other.open(Recipe.from_text(OMELETTE))
    assert [(each.id, each.title) for each in plain_sous.conversation_summaries()] == [
        (other.id, "Cheese Omelette"),
        (chat.id, "Steak"),
    ]
    assert plain_sous.conversation_summaries()[1].last_words == "/scale x2"
    plain_sous.delete_conversation(chat.id)
    assert plain_sous.conversations() == [other.id]
    assert other.recipe.title == "Cheese Omelette"
    assert "Steak" not in "".join(sqlite3.connect(plain_sous.settings.home / "sous.db").iterdump())
    with pytest.raises(BadInput, match="no conversation"):
        plain_sous.delete_conversation(chat.id)


def test_a_conversation_from_before_cook_mode_goes_on(tmp_path):
    old = Database(tmp_path / "sous.db", MIGRATIONS[:2])
    body = {"recipe": STEAK.to_dict(), "asked": [], "original": None, "requests": []}
    old.rows("INSERT INTO versions VALUES (1, NULL, ?)", json.dumps(body))
    old.rows(
        "INSERT INTO conversations VALUES ('old', ?, 1)", '{"version": 1, "guests": [], "last_told": null}'
    )
    old.close()
    with Assistant(home=tmp_path, chat_model=ScriptedModel()) as sous:
        assert "Step 1 of 3" in sous.conversation("old").send("let's cook").text


def test_the_commands(tmp_path):
    def run(*words):
        result = CliRunner().invoke(app, [*map(str, words), "--json"], catch_exceptions=False)
        return json.loads(result.stdout)

    (file := tmp_path / "steak.md").write_text(str(STEAK), "utf-8")
    assert run("cook", file)[2]["amounts"] == ["200 g green beans", "30 g butter"]
    run("cook", file, "--step", 2)
    assert run("cook", "--say", "next")["step"] == 3
    assert run("cook", "--say", "timer for 1 second", "--wait")["timers"][0]["due"]
    (listed,) = run("conversations")
    assert listed["title"] == "Steak"
    run("conversations", "delete", listed["id"])
    assert run("conversations") == []


@pytest.mark.parametrize(
    ("before", "words", "intent", "rival"),
    [
        ("let's cook", "drop the bean timer, they're fine", Intent.COOK, None),
        ("let's cook", "steaks are spitting", Intent.COOK, None),
        ("let's cook", "they look a bit pale, three more minutes", Intent.COOK, None),
        ("let's cook", "leave out the butter", Intent.CUSTOMIZE, None),
        ("/shopping", "remove the butter", Intent.CUSTOMIZE, Intent.SHOPPING),
        ("/shopping", "use oil instead of butter", Intent.CUSTOMIZE, None),
    ],
)
def test_a_remark_that_was_routed_as_an_edit_makes_none(chat, monkeypatch, before, words, intent, rival):
    monkeypatch.setattr(chat._kitchen.hints, "of", None)  # Its guesses would load the text encoder.
    chat.send(before)
    routed = Routing((Request(Intent.CUSTOMIZE, words),), True, None)
    routing = guarded(Turn(chat._kitchen, chat.id, words), routed, words)
    assert (routing.requests, routing.runner_up) == ((Request(intent, words),), rival)
