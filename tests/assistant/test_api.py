"""The API's types, its use from threads, and its async form."""

import ast
import asyncio
import inspect
import subprocess
import sys
import threading
import time
import typing
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

import pytest

import assistant
from assistant import AsyncAssistant, Cancelled, Done, Progress, Recipe, Reply, equipment
from tests.faults.stand_ins import assert_whole, dish, settings_for
from tests.support import OMELETTE, ScriptedModel
from tools.base.job import report

FRONTS = ("Assistant", "Conversation", "Recipes", "Shopping", "Household")
PATIENCE = 30


def returned_by(kind):
    """The types in its public fields and in what its public methods return."""
    module = sys.modules[kind.__module__]
    names = dict(vars(module))
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            exec(ast.unparse(node.body), names)
    hints = typing.get_type_hints(kind, names, {})
    for name, member in vars(kind).items():
        function = getattr(member, "fget", None) or getattr(member, "func", member)
        if inspect.isfunction(function) and function.__module__ == kind.__module__:
            hints[name] = typing.get_type_hints(function, names).get("return")
    todo = [hint for name, hint in hints.items() if not name.startswith("_")]
    while todo:
        todo += typing.get_args(hint := todo.pop())
        if isinstance(hint, type) and hint.__module__.startswith(("assistant", "graphs", "tools")):
            yield hint


def test_what_the_api_returns_is_exported_with_the_types_in_it():
    exported = [getattr(assistant, name) for name in assistant.__all__]
    results = {kind for name in FRONTS for kind in returned_by(getattr(assistant, name))}
    results |= {kind for kind in assistant.Event.__subclasses__() if kind.__module__ == "graphs.events"}
    wanted = results | {inner for kind in results for inner in returned_by(kind)}
    assert {assistant.Timing, assistant.Listed} < wanted
    assert [kind for kind in wanted if kind not in exported] == []


def test_importing_the_package_loads_only_what_is_asked_for():
    code = "import sys; from assistant import BadInput; print({'pydantic', 'numpy', 'graphs'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("name", FRONTS)
def test_the_async_form_has_every_method(name):
    public = {each for each in vars(getattr(assistant, name)) if not each.startswith("_")}
    assert public - set(dir(getattr(assistant, f"Async{name}"))) == set()


def test_threads_share_one_kitchen_and_survive_closing(cheap, monkeypatch):
    equip, made = equipment.equip, []

    def slowly(*arguments):
        time.sleep(0.05)
        made.append(equip(*arguments))
        return made[-1]

    def work(number):
        cheap.cookbook.add(dish(number))
        cheap.close()
        cheap.shopping.add(f"{number + 1} lemons")

    monkeypatch.setattr(equipment, "equip", slowly)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert len(made) == 1
    assert_whole(cheap, range(4))
    assert [str(item) for item in cheap.shopping.list.items] == ["lemons: 10"]


class Endless:
    """Work that reports until it is stopped."""

    def __init__(self):
        self.ended = threading.Event()

    def __call__(self, *_, **__):
        try:
            for _ in range(PATIENCE * 100):
                report(Progress("Working"))
                time.sleep(0.01)
        except Cancelled:
            self.ended.set()
            raise

    async def was_stopped(self):
        return await asyncio.to_thread(self.ended.wait, PATIENCE)


@pytest.fixture
def endless(monkeypatch):
    monkeypatch.setattr("graphs.trials.customize", work := Endless())
    monkeypatch.setattr("tools.customize.customize.customize", work)
    return work


@pytest.fixture
async def later(cheap):
    """With `heard`, a queue of its events and the threads that they came on."""
    heard = asyncio.Queue()
    async with AsyncAssistant(
        on_event=lambda event: heard.put_nowait((event, threading.current_thread())),
        chat_model=ScriptedModel(),
        **settings_for(cheap.settings.home),
    ) as sous:
        sous.heard = heard
        yield sous


async def test_both_forms_give_the_same(later, cheap):
    recipe = Recipe.from_text(OMELETTE)
    await later.household.remember("milk", "allergy")
    scaled = await asyncio.gather(*(later.scale(recipe, f"x{factor}") for factor in (2, 3)))
    assert scaled == [cheap.scale(recipe, "x2"), cheap.scale(recipe, "x3")] and scaled[0].warnings
    assert await later.shopping.add(recipe) == await later.shopping.list() == cheap.shopping.list
    with pytest.raises(assistant.Unclear):
        await later.scale(recipe, "somewhat")


async def test_calls_that_run_together_each_stream_their_own_events(later):
    async def collect(call):
        return [event async for event in later.stream(call)]

    added, counted = await asyncio.gather(
        collect(later.cookbook.add(dish(1))), collect(later.conversations())
    )
    assert added[0] == Progress("Reading recipes", 1) and added[-1].result.added == 1
    assert counted == [Done([])] and later.heard.empty()


async def test_the_loop_runs_during_a_call_and_cancelling_its_task_stops_it(later, endless):
    task = asyncio.create_task(later.customize(dish(1), "no eggs"))
    assert await later.heard.get() == (Progress("Working"), threading.current_thread())
    assert await later.cookbook.count() == 0
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert await endless.was_stopped()


async def test_closing_stops_the_calls_that_run_and_those_that_wait(later, endless):
    tasks = [asyncio.create_task(later.customize(dish(1), "no eggs")) for _ in range(70)]
    await later.heard.get()
    await later.close()
    assert {type(each) for each in await asyncio.gather(*tasks, return_exceptions=True)} == {Cancelled}


async def test_a_turn_streams_and_one_that_is_left_changes_nothing(later, endless):
    chat = await later.conversation()
    await chat.open(Recipe.from_text(OMELETTE))
    async with aclosing(chat.stream("/customize no chives")) as events:
        async for event in events:
            if event == Progress("Working"):
                break
    assert await endless.was_stopped()
    *_, reply = [event async for event in chat.stream("/scale for 4")]
    assert type(reply) is Reply and reply.recipe == await chat.recipe()
    assert reply.recipe.servings == 4 and "chives" in str(reply.recipe)
