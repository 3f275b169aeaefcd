"""Each folder here is a home as a version of Sous stored it, named for its format. Never remake one: add another."""

import io
import shutil
from pathlib import Path

import pytest
from PIL import Image

from assistant import Assistant
from tests.support import ScriptedModel
from tools.cookbook.schema import MIGRATIONS

HOMES = sorted(path.parent for path in Path(__file__).parent.glob("*/sous.db"))


@pytest.fixture(params=HOMES, ids=lambda home: home.name)
def stored(request, tmp_path):
    with Assistant(home=shutil.copytree(request.param, tmp_path / "old"), chat_model=ScriptedModel()) as sous:
        yield sous


def lines(recipe):
    return list(map(str, recipe.ingredients))


def test_the_present_format_has_a_home():
    assert str(len(MIGRATIONS)) in [home.name for home in HOMES]


def test_recipes(stored):
    assert [recipe.title for recipe in stored.cookbook] == ["Pan Pizza", "Crêpes"]
    crepes = stored.cookbook.get("Crêpes").recipe
    assert (crepes.servings, lines(crepes)) == (
        4,
        ["125 g plain flour", "2 eggs", "300 ml milk", "1½ tbsp butter"],
    )
    assert str(crepes.steps[1]) == "Fry thin crêpes in the butter for 1 minute a side."
    assert Image.open(io.BytesIO(stored.cookbook.photo("Pan Pizza"))).size == (64, 64)
    assert [(each.step, each.generated, each.seconds) for each in stored.pictures(crepes)] == [
        (1, False, 12),
        (2, True, None),
    ]
    assert stored.search("thin pancakes")[0].title == "Crêpes"
    assert lines(stored.cookbook.restore().recipe) == ["2 eggs"]


def test_settings_and_household(stored):
    profile = stored.household.profile
    assert (stored.settings.candidates, profile.servings, profile.units) == (3, 4, "metric")
    assert [(each.what, each.reason, each.person) for each in profile.restrictions] == [
        ("peanuts", "allergy", "daughter")
    ]


def test_conversation(stored):
    (chat,) = map(stored.conversation, stored.conversations())
    assert [each.text for each in chat.messages() if each.role == "cook"] == [
        "double it",
        "my guest tonight is allergic to sesame",
        "use oat milk instead of milk",
        "undo",
    ]
    assert (chat.cooking.step, list(map(str, chat.cooking.timers))) == (2, ["Batter: 10 min left, paused"])
    assert "600 ml milk" in lines(chat.recipe)
    assert "600 ml unsweetened oat milk" in lines(chat.send("/redo").recipe)
    refusal = chat.send("/customize add tahini")
    assert refusal.recipe is None and "sesame" in refusal.text


def test_shopping(stored):
    assert stored.shopping.pantry == ("butter",)
    assert [(each.name, each.amount, each.ticked) for each in stored.shopping.list.items] == [
        ("lemons", "2", False),
        ("eggs", "2", True),
        ("milk", "300 ml", False),
        ("plain flour", "125 g", False),
    ]
