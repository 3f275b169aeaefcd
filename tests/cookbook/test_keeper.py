import json
import shlex
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from assistant import Assistant, BadInput, NoRecipe, Recipe
from assistant.cli import app
from graphs import searching
from graphs.turn import Turn
from tests.support import OMELETTE, ScriptedModel
from tools.cookbook.keeper import Ambiguous, Keeper
from tools.cookbook.schema import open_store
from tools.cookbook.store import NewRecipe, Store

RECIPE = Recipe.from_text(OMELETTE)
FIVE_EGGS = Recipe.from_text(OMELETTE.replace("4 eggs", "5 eggs"))


@pytest.fixture
def kitchen():
    """Recipes are stored unindexed, so no model is loaded."""
    with Assistant(chat_model=ScriptedModel()) as sous:
        titles = ("Spinach Lasagne", "Beef Lasagne", "Cheese Omelette")
        sous.own = sous._kitchen.cookbook.stores[0]
        sous.own.add(NewRecipe(replace(RECIPE, title=title), title, b"jpeg") for title in titles)
        yield sous


@pytest.fixture
def editor(monkeypatch):
    def use(old, new, status=0):
        code = f"""import pathlib, sys
file = pathlib.Path(sys.argv[1])
file.write_bytes(file.read_bytes().replace({old.encode()}, {new.encode()}))
sys.exit({status})"""
        monkeypatch.setenv("VISUAL", shlex.join([sys.executable, "-c", code]))

    return use


def found(sous, words):
    return [each.title for each in sous.search(words, 1000)]


def test_pages_join_up_and_a_filter_puts_titles_first(kitchen):
    book = kitchen.cookbook
    whole = book.page(limit=1000)
    assert whole.total == len(whole.entries) == len(book)
    assert [each for at in (0, 2, 4) for each in book.page(offset=at, limit=2).entries] == list(
        whole.entries[:6]
    )
    assert [each.title for each in book.page("LASA").entries][:3] == [
        "Beef Lasagne",
        "Spinach Lasagne",
        "Lasagna",
    ]
    assert book.page("chive", own=True).total == book.page('chive" OR *', own=True).total == 3


@pytest.mark.parametrize("title", ["Cheese Omelette", "Shakshuka"])
def test_a_deleted_recipe_is_nowhere_until_it_is_restored(kitchen, title):
    book, count = kitchen.cookbook, len(kitchen.cookbook)
    before = book.get(title)
    book.delete(title.lower())
    assert title not in (
        *found(kitchen, "with eggs"),
        *(each.title for each in (*book, *book.page(title).entries)),
    )
    assert len(book) == count - 1
    with pytest.raises(NoRecipe, match="changed or deleted"):
        book.delete(before)
    back = book.restore(title)
    assert (back.recipe, book.photo(back), book.deleted()) == (
        before.recipe,
        b"jpeg" if back.own else None,
        [],
    )
    assert title in found(kitchen, "with eggs")


def test_a_starter_recipe_is_hidden_in_one_home_only(kitchen, tmp_path):
    kitchen.cookbook.delete("shakshuka")
    with Assistant(home=tmp_path / "other") as other:
        assert other.cookbook.get("shakshuka").title == "Shakshuka"


def test_a_deleted_recipe_is_not_found_by_meaning_or_made_into_a_dish(sous):
    sous.cookbook.delete("brownies")
    assert "Brownies" not in (*found(sous, "chocolate brownies"), *sous.recipe("chocolate pancakes").sources)


@pytest.mark.parametrize("name", ["lasagne", "shakshukka"])
def test_an_ambiguous_or_misspelled_title_is_asked_about(kitchen, name):
    with pytest.raises(Ambiguous, match="Which do you mean"):
        kitchen.cookbook.delete(name)
    assert kitchen.cookbook.deleted() == []


def test_a_starter_recipes_edit_becomes_your_own_and_can_be_taken_back(kitchen, editor):
    book, count = kitchen.cookbook, len(kitchen.cookbook)
    editor("Shakshuka", "Sunday Eggs")
    new = book.edit(old := book.get("shakshuka"))
    assert (new.own, new.recipe.steps, len(book)) == (True, old.recipe.steps, count)
    assert book.restore(old.id) == old
    assert ([each.title for each in book.deleted()], len(book)) == (["Sunday Eggs"], count)


@pytest.mark.parametrize("status", [0, 1])
def test_a_bad_edit_loses_neither_the_recipe_nor_the_typing(kitchen, editor, status):
    book = kitchen.cookbook
    editor("## Ingredients\n\n- 4 eggs", "## Notes\n\n- 5 eggs", status)
    with pytest.raises(BadInput, match="is kept in"):
        book.edit("cheese omelette")
    assert book.get("cheese omelette").recipe == RECIPE
    editor("## Notes", "## Ingredients")
    new = book.edit("cheese omelette")
    assert (new.recipe, book.photo(new), book.edit(new)) == (FIVE_EGGS, b"jpeg", new)
    assert not list((kitchen.settings.home / "drafts").iterdir())


def test_saving_a_changed_recipe_replaces_it_and_keeps_the_earlier_one(kitchen):
    book = kitchen.cookbook
    assert book.add(FIVE_EGGS).replaced == 1
    assert book.get("cheese omelette").recipe == FIVE_EGGS
    assert (book.page(own=True).total, [each.recipe for each in book.deleted()]) == (3, [RECIPE])
    # Importing its unchanged file again neither undoes the edit nor adds the old one.
    assert kitchen.own.add([NewRecipe(RECIPE, "Cheese Omelette")]) == 0


def test_the_chat_says_that_saving_replaced_and_how_to_restore(kitchen):
    (chat := kitchen.conversation()).open(FIVE_EGGS)
    assert chat.send("/save").text.endswith('To have that back, say "restore Cheese Omelette".')
    chat.send("restore Cheese Omelette")
    assert kitchen.cookbook.get("cheese omelette").recipe == RECIPE


def test_the_chat_opens_a_recipe_by_its_whole_title_only(kitchen):
    chat = kitchen.conversation()
    assert chat.send("open my beef lasagne").recipe.title == "Beef Lasagne"
    assert searching.follow_up(Turn(kitchen._kitchen, chat.id, "open the cheese"), "open the cheese") is None


@pytest.mark.parametrize(
    ("words", "is_search"),
    [
        ("list some salads, I can't stand olives", True),
        ("any desserts that don't need eggs or an oven?", True),
        ("find a substitute in this dish, I can't eat eggs", False),
        ("show me the steps without the cheese", False),
    ],
)
def test_a_search_keeps_its_denial(kitchen, words, is_search):
    (chat := kitchen.conversation()).open(RECIPE)
    requests = searching.follow_up(Turn(kitchen._kitchen, chat.id, words), words)
    assert [each.text for each in requests or ()] == [words] * is_search


def test_the_chat_asks_which_then_deletes_and_undoes(kitchen):
    chat = kitchen.conversation()
    assert "1. Cheese Omelette" in chat.send("show my recipes").text
    assert "2. Spinach Lasagne" in chat.send("Please delete the lasagne from my cookbook.").text
    assert kitchen.cookbook.deleted() == []
    assert chat.send("the second one").text.startswith("Deleted Spinach Lasagne")
    assert chat.send("undo").text == "Spinach Lasagne is back in your cookbook."


@pytest.mark.parametrize(
    "words",
    [
        "remove the cheese",
        "delete the cheese",
        "remove the cheese from the recipe",
        "no oven",
        "bring back the cheese",
        "edit the omelette",
    ],
)
def test_a_change_to_the_open_recipe_is_left_to_the_router(kitchen, words):
    kitchen.cookbook.delete("cheese omelette")
    (chat := kitchen.conversation()).open(RECIPE)
    assert searching.follow_up(Turn(kitchen._kitchen, chat.id, words), words) is None


def test_the_command(kitchen):
    def run(*arguments, **options):
        return json.loads(
            CliRunner().invoke(app, [*arguments, "--json"], catch_exceptions=False, **options).stdout
        )

    assert [each["id"] for each in run("cookbook", "list", "--own")] == ["3", "2", "1"]
    assert run("cookbook", "delete", "beef", "lasagne")["state"] == "deleted"
    assert [each["id"] for each in run("cookbook", "list", "--deleted")] == ["2"]
    assert run("cookbook", "show", run("cookbook", "restore")["id"])["title"] == "Beef Lasagne"
    assert run("search", "my own, I have eggs, milk and butter")[0]["missing"] == ["cheddar", "chives"]


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(["edit", "delete", "restore"]), st.integers(0, 9)), max_size=10))
def test_no_order_of_edits_deletions_and_restorations_loses_or_doubles_a_version(tmp_path_factory, actions):
    store = Store(open_store(tmp_path_factory.mktemp("store")))
    keeper, ever = Keeper(store, lambda: None), {RECIPE}
    store.add([NewRecipe(RECIPE, "a.md")])
    for count, (action, pick) in enumerate(actions, 5):
        if entries := keeper.deleted() if action == "restore" else keeper.page("", 0, 9, None).entries:
            entry = entries[pick % len(entries)]
            if action == "edit":
                ever.add(
                    keeper.replace(
                        entry, Recipe.from_text(OMELETTE.replace("4 eggs", f"{count} eggs"))
                    ).recipe
                )
            else:
                getattr(keeper, action)(entry)
        kept = keeper.page("", 0, 9, None).entries
        assert len(kept) == len(store) <= 1
        assert sorted(str(each.recipe) for each in (*kept, *keeper.deleted())) == sorted(map(str, ever))
    store.database.close()
