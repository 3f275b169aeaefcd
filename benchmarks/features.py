"""Every feature through the API, a chat turn, the app and the command: python benchmarks/features.py

A small input is a starter recipe; a large one is 14 of them run together, near the limit of 300 lines. In one
process, each timing is on a recipe that has not been read before. The command's time includes its start.
"""

import asyncio
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from subprocess import run
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from clock import Cost, as_installed, cost_of, median, now
from textual.message import Message

from assistant import Assistant, Declined, Recipe, Unclear
from assistant.tui.app import SousApp
from assistant.tui.backstage import Finished, Loaded
from assistant.tui.prompt import Prompt
from tools.cookbook.starter_shelf import starter_texts

ROUNDS = 3
SIZES = {"small": 1, "large": 14}


class Feature(NamedTuple):
    message: str
    call: Callable[[Assistant, Recipe, str], object]
    command: str
    """Its arguments, apart from the words."""
    words: str = ""


FEATURES = {
    "scale": Feature("double it", Assistant.scale, "scale FILE", "x2"),
    "convert": Feature("put it in US units", Assistant.convert, "convert FILE", "us"),
    "customize": Feature("make it vegan", Assistant.customize, "customize FILE", "make it vegan"),
    "nutrition": Feature(
        "how many calories is that?", lambda sous, r, _: sous.nutrition(r), "nutrition FILE"
    ),
    "ask": Feature(
        "can I freeze it?", lambda sous, r, words: sous.ask(words, r), "ask --recipe FILE", "can I freeze it?"
    ),
    "search": Feature(
        "search for vegan soup", lambda sous, _, words: sous.search(words), "search", "vegan soup"
    ),
}


def recipe_texts(dishes: Iterator[Recipe], size: int) -> Iterator[str]:
    while True:
        parts = list(islice(dishes, size))
        lines = [item.text for part in parts for item in part.ingredients][:190]
        steps = [step.text for part in parts for step in part.steps][:100]
        yield Recipe.from_lines(parts[0].title, lines, steps, makes=parts[0].makes).to_text()


def by_api(sous: Assistant, feature: Feature, text: str) -> Cost:
    recipe, start = Recipe.from_text(text), now()
    with suppress(Declined, Unclear):
        str(feature.call(sous, recipe, feature.words))
    return now().plus(start, -1)


def by_turn(sous: Assistant, feature: Feature, text: str) -> Cost:
    chat = sous.conversation()
    chat.open(Recipe.from_text(text))
    return cost_of(chat.send, feature.message)


def by_command(folder: str, feature: Feature, text: str) -> Cost:
    Path(folder, "recipe.md").write_text(text, "utf-8")
    arguments = [f"{folder}/recipe.md" if each == "FILE" else each for each in feature.command.split()]
    command = [sys.executable, "-m", "assistant", *arguments, *feature.words.split()]
    return cost_of(lambda: run(command, env=as_installed(folder), capture_output=True, check=False))


async def by_app(home: str, texts: dict[str, Iterator[str]]) -> dict[tuple[str, str], list[Cost]]:
    """From sending a message to the reply being drawn. Pasting the recipe first is timed as `read`."""
    ends: asyncio.Queue[Message] = asyncio.Queue()
    costs: dict[tuple[str, str], list[Cost]] = {}

    def hear(message: Message) -> None:
        if isinstance(message, Finished | Loaded):
            ends.put_nowait(message)

    async def send(pilot: Any, text: str) -> Cost:
        start = now()
        pilot.app.post_message(Prompt.Sent(text))
        await ends.get()
        await pilot.pause(0)
        return now().plus(start, -1)

    async with SousApp({"home": home}).run_test(size=(120, 40), message_hook=hear) as pilot:
        await ends.get()
        for size in SIZES:
            for name, feature in [*FEATURES.items()] * ROUNDS:
                await send(pilot, "/new")
                costs.setdefault(("read", size), []).append(await send(pilot, next(texts[size])))
                costs.setdefault((name, size), []).append(await send(pilot, feature.message))
    return costs


def main(folder: str) -> None:
    starters = starter_texts()
    dishes = map(Recipe.from_text, cycle(random.Random(0).sample(starters, len(starters))))
    texts = {name: recipe_texts(dishes, size) for name, size in SIZES.items()}
    rows: dict[tuple[str, str], dict[str, Cost]] = {}
    with Assistant(home=f"{folder}/home") as sous:
        sous.warm_up()
        for size, fresh in texts.items():
            rows["read", size] = {"API": median(cost_of(Recipe.from_text, t) for t in islice(fresh, ROUNDS))}
            for name, feature in FEATURES.items():
                rows[name, size] = {
                    front: median(way(sous, feature, text) for text in islice(fresh, ROUNDS))
                    for front, way in (("API", by_api), ("turn", by_turn))
                }
                if size == "small" or "FILE" in feature.command:
                    rows[name, size]["command"] = by_command(folder, feature, next(fresh))
    for key, costs in asyncio.run(by_app(f"{folder}/home", texts)).items():
        rows[key]["app"] = median(costs)
    for (name, size), costs in sorted(rows.items()):
        print(f"{name}, {size}: {'; '.join(f'{front} {cost}' for front, cost in costs.items())}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(scratch)
