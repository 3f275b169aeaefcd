import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from assistant import Assistant, BadInput, Recipe
from assistant.cli import app
from graphs import shopping
from graphs.events import Listed
from graphs.turn import Turn
from tests.support import OMELETTE, ScriptedModel

EGGS = Recipe.from_text(OMELETTE)
CREPES = Recipe.from_lines("Crepes", ["2 eggs", "100 g flour", "300 ml milk"], ["Whisk it all, and fry."])


@pytest.fixture
def plain_sous():
    with Assistant(starter_cookbook=False, chat_model=ScriptedModel()) as sous:
        yield sous


@pytest.fixture
def chat(plain_sous):
    chat = plain_sous.conversation()
    chat.open(CREPES)
    return chat


def tell(sous, chat, words):
    """Past the reader of allergies, which would load the text encoder."""
    turn = Turn(sous._kitchen, chat.id, words)
    shopping.shopping(turn, words)
    turn.finish()


def to_buy(sous):
    return {item.name: item.amount for item in sous.shopping.list.items if not item.ticked}


def test_a_recipe_takes_its_own_place_and_the_list_is_stored(plain_sous):
    plain_sous.shopping.add(EGGS, CREPES, EGGS)
    assert to_buy(plain_sous)["eggs"] == "6"
    plain_sous.shopping.add(EGGS.scaled(2), replace(EGGS, title="Crepes"))
    with Assistant() as again:
        assert to_buy(again)["eggs"] == "14"
        again.shopping.remove(EGGS, CREPES)
    assert to_buy(plain_sous)["eggs"] == "4"


def test_a_tick_goes_when_more_is_needed(plain_sous):
    plain_sous.shopping.add(CREPES)
    plain_sous.shopping.tick("egg", "flour")
    items = {item.name: item for item in plain_sous.shopping.add(EGGS).items}
    assert (items["eggs"].ticked, items["eggs"].note, items["flour"].ticked) == (
        False,
        "2 bought already",
        True,
    )
    assert "flour" not in str(plain_sous.shopping.clear(only_ticked=True))


@pytest.mark.parametrize("line", ["", "42", "x" * 500])
def test_a_bad_item_changes_nothing(plain_sous, line):
    with pytest.raises(BadInput):
        plain_sous.shopping.add("2 lemons", line)
    assert to_buy(plain_sous) == {}


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        ("add this to my list", {}),
        ("add another batch", {"eggs": "4", "flour": "200 g", "milk": "600 ml"}),
        (
            "add 1,5 l milk, macaroni and cheese and a dozen eggs",
            {"milk": "1.8 l", "macaroni and cheese": "", "eggs": "14"},
        ),
        ("tick off the eggs and flour", {"eggs": None, "flour": None}),
        ("they were out of milk, tick the rest", {"eggs": None, "flour": None}),
        ("I've already got 100 ml milk", {"milk": "200 ml"}),
        ("take the tofu and the flour off the list", {"flour": None}),
        ("make it 6 eggs on the list", {"eggs": "6"}),
        ("double the eggs on my list", {"eggs": "4"}),
        ("swap the milk for oat milk on the list", {"milk": None, "oat milk": "300 ml"}),
        ("remove the crepes", {"eggs": None, "flour": None, "milk": None}),
        ("clear the list except the milk", {}),
    ],
)
def test_requests(plain_sous, chat, words, changes):
    chat.send("/shopping")
    expected = to_buy(plain_sous) | changes
    tell(plain_sous, chat, words)
    assert to_buy(plain_sous) == {name: amount for name, amount in expected.items() if amount is not None}


def test_scaling_changes_the_list_only_when_asked(plain_sous, chat):
    chat.send("shopping list")
    chat.send("/scale x2")
    assert "update the list" in chat.send("show my list").text
    assert to_buy(plain_sous)["eggs"] == "2"
    *_, listed, _ = chat.stream("update the list")
    assert listed == Listed(plain_sous.shopping.list)
    chat.open(EGGS)
    chat.send("one shopping list for both recipes")
    assert to_buy(plain_sous)["eggs"] == "8"


def test_asking_again_keeps_a_second_batch(plain_sous, chat):
    for words in ("shopping list", "/shopping add another batch", "shopping list"):
        chat.send(words)
    assert to_buy(plain_sous)["eggs"] == "4"


def test_undo_after_the_list_leaves_the_recipe_alone(plain_sous, chat):
    for words in ("/scale x2", "shopping list", "clear my list", "show my list", "undo"):
        chat.send(words)
    assert (to_buy(plain_sous)["eggs"], str(chat.recipe.ingredients[0])) == ("4", "4 eggs")


def test_fresh_food_is_at_home_only_until_the_list_is_cleared(plain_sous, chat):
    tell(plain_sous, chat, "I have eggs and flour")
    assert set(plain_sous.shopping.pantry) == {"eggs", "flour"}
    plain_sous.shopping.clear()
    assert plain_sous.shopping.pantry == ("flour",)


@pytest.mark.parametrize(
    "words",
    [
        "add more milk",
        "remove the eggs",
        "I have a nut allergy",
        "what can I make from my pantry?",
        "add sugar to the batter",
        "give me the list of ingredients",
        "replace the milk with something from my pantry",
    ],
)
def test_edits_and_questions_after_the_list_are_left_to_the_router(plain_sous, chat, words):
    chat.send("/shopping")
    assert shopping.follow_up(Turn(plain_sous._kitchen, chat.id, words), words) is None


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("also toothpaste", "Added: toothpaste."),
        ("I don't need the flour", "Off the shopping list: flour."),
        ("got the eggs", "Ticked off: eggs."),
        ("make it 12 eggs", "Now 12 eggs."),
        ("how much flour do I need to buy?", "On the list: flour (100 g)."),
        ("do I have rice?", "Not in the pantry"),
        ("put limes on the list for next time", "Added: limes."),
        ("remind me to buy coffee", "Added: coffee."),
        ("I always have flour and salt at home", "In the pantry: flour and salt."),
        ("could you put everything I need for this on a shopping list", "Crepes is on the list already."),
    ],
)
def test_what_follows_the_list_needs_no_router(plain_sous, chat, words, said):
    chat.send("/shopping")
    turn = Turn(plain_sous._kitchen, chat.id, words)
    (request,) = shopping.follow_up(turn, words)
    shopping.shopping(turn, request.text)
    assert turn.finish().text.startswith(said)


def test_the_command(tmp_path):
    def run(*words):
        result = CliRunner().invoke(app, ["shopping", *map(str, words), "--json"], catch_exceptions=False)
        return json.loads(result.stdout)

    (file := tmp_path / "crepes.md").write_text(str(CREPES), "utf-8")
    assert run("pantry", "flour") == ["flour"]
    run("add", file, "1.5 kg apples", "--scale", "x2")
    run("tick", "apples")
    run("remove", "milk")
    found = run()
    assert [(each["name"], each["amount"], each["ticked"]) for each in found["items"]] == [
        ("apples", "1.5 kg", True),
        ("eggs", "4", False),
    ]
    assert found["at_home"] == ["flour"]
    assert run("clear")["items"] == []
    assert run("undo") == found
