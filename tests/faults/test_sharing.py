"""Several processes or threads on one home."""

import asyncio
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import pytest
from textual import events

from assistant import Assistant, Recipe
from assistant.tui.app import SousApp
from assistant.tui.backstage import Finished, Loaded
from tests.faults.children import PATIENCE, Child
from tests.faults.stand_ins import assert_whole, dish, indexed, open_home, settings_for, title, write_dishes
from tests.support import OMELETTE, ScriptedModel


def use_the_app(tell, home):
    async def cook():
        heard = defaultdict(asyncio.Queue)
        app = SousApp(settings_for(home) | {"chat_model": ScriptedModel()}, False)
        async with app.run_test(message_hook=lambda message: heard[type(message)].put_nowait(message)):
            assert not (await asyncio.wait_for(heard[Loaded].get(), PATIENCE)).problem
            tell("ready")
            for number, food in enumerate(("sesame", "celery", "soy"), 100):
                for line in (dish(number).to_text(), "/save", f"/remember I am allergic to {food}"):
                    heard.pop(Finished, None)
                    app.post_message(events.Paste(line))
                    app.post_message(events.Key("enter", None))
                    await asyncio.wait_for(heard[Finished].get(), PATIENCE)

    Assistant.route = lambda *_: []  # Warming up would fit a router that commands never use.
    asyncio.run(cook())


def import_files(_, home):
    with open_home(home) as sous:
        for start in range(0, 60, 10):
            sous.cookbook.add(write_dishes(home.parent / f"{start}.jsonl", range(start, start + 10)))


def add_and_find(sous, number):
    sous.cookbook.add(dish(number))
    sous.household.remember("milk", "allergy", f"Guest {number}")
    stored = {recipe.title for recipe in sous.cookbook}
    assert title(number) in stored <= set(indexed(sous))


def run_a_script(_, home):
    with open_home(home) as sous:
        for number in range(200, 206):
            add_and_find(sous, number)


def test_the_app_an_import_and_a_script_lose_no_write_and_find_each_others(home):
    with open_home(home) as bystander:
        bystander.cookbook.add(dish(300))
        assert indexed(bystander) == [title(300)]
        app = Child(use_the_app, home)
        app.listen()
        for child in (app, Child(import_files, home), Child(run_a_script, home)):
            child.result()
        assert_whole(bystander, [*range(60), *range(100, 103), *range(200, 206), 300])
        assert len(bystander.household.profile.restrictions) == 3 + 6
        assert len(bystander.conversation(*bystander.conversations()).messages()) == 2 * 9


def start_afresh(_, home, number):
    with open_home(home) as sous:
        add_and_find(sous, number)


def test_several_first_starts_at_once(home):
    for child in [Child(start_afresh, home, number) for number in range(4)]:
        child.result()
    with open_home(home) as sous:
        assert_whole(sous, range(4))


def test_threads_share_one_assistant(home):
    def work(number):
        chat = sous.conversation()
        chat.open(Recipe.from_text(OMELETTE))
        add_and_find(sous, number)
        chat.send(f"/scale for {number}")
        return chat.id

    with open_home(home) as sous, ThreadPoolExecutor(6) as pool:
        ids = list(pool.map(work, range(3, 15)))
        assert [sous.conversation(each).recipe.servings for each in ids] == list(range(3, 15))
        assert len(sous.household.profile.restrictions) == 12
        assert_whole(sous, range(3, 15))


def double_four_times(_, home, conversation):
    with open_home(home) as sous:
        for _ in range(4):
            sous.conversation(conversation).send("/scale x2")


def in_processes(home, conversation):
    for child in [Child(double_four_times, home, conversation) for _ in range(2)]:
        child.result()


def in_threads(home, conversation):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: double_four_times(_, home, conversation), range(2)))


@pytest.mark.parametrize("at_once", [in_processes, in_threads])
def test_two_writers_on_one_conversation_each_build_on_the_others_turns(home, at_once):
    with open_home(home) as sous:
        (chat := sous.conversation()).open(Recipe.from_text(OMELETTE.replace("Serves 2", "Serves 1")))
        at_once(home, chat.id)
        assert (chat.recipe.servings, len(chat.messages())) == (2**8, 1 + 2 * 8)
