"""Drawn recipes whose pictures depend on earlier steps.

A liquid fills a bowl, and then a topping and a garnish go on, in either order, with one step that names no food. Each
has one of six colours. The table's colour is in no text, so only a photo can tell it.
"""

import json
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw

SIDE = 32
FOODS = {
    "tomato": (215, 40, 35),
    "spinach": (45, 160, 60),
    "corn": (245, 215, 50),
    "blueberry": (50, 80, 215),
    "beetroot": (185, 50, 185),
    "olive": (30, 30, 30),
}
TABLES = {"oak": (170, 115, 60), "slate": (85, 105, 125), "mint": (165, 225, 205)}
BOWL = (245, 245, 240)
WORDING = {"liquid": "Pour in the {}.", "topping": "Scatter the {}.", "garnish": "Garnish with the {}."}
IDLE = ("Simmer gently.", "Let it rest.", "Warm it through.")
_DOTS = ((13, 5), (5, 13), (21, 13), (13, 21))
_PROBES = {
    "table": ((1, 1), (29, 1), (1, 29), (29, 29)),
    "liquid": ((9, 9), (21, 9), (9, 21), (21, 21)),
    "topping": tuple((x + 2, y + 2) for x, y in _DOTS),
    "garnish": ((15, 15),),
}

State = dict[str, str]
"""The food or table in each part of the picture."""


@dataclass(frozen=True)
class Sequence:
    texts: tuple[str, ...]
    added: tuple[str, ...]
    """The part that each step fills, if any."""
    states: tuple[State, ...]


def picture(state: State) -> Image.Image:
    image = Image.new("RGB", (4 * SIDE, 4 * SIDE), TABLES[state["table"]])
    shapes = [(1, 1, 30, BOWL), (3, 3, 26, FOODS[state["liquid"]])]
    shapes += [(x, y, 6, FOODS[state["topping"]]) for x, y in _DOTS if "topping" in state]
    shapes += [(12, 12, 8, FOODS[state["garnish"]])] if "garnish" in state else []
    for x, y, size, colour in shapes:
        ImageDraw.Draw(image).ellipse((4 * x, 4 * y, 4 * (x + size) - 1, 4 * (y + size) - 1), fill=colour)
    return image.reduce(4)


def read(image: Image.Image) -> State:
    """The nearest colour at each part's place."""
    pixels, state = np.asarray(image, float), {}
    for part, places in _PROBES.items():
        colour = np.mean([pixels[y : y + 2, x : x + 2] for x, y in places], axis=(0, 1, 2))
        choices = TABLES if part == "table" else FOODS
        state[part] = min(choices, key=lambda name: np.linalg.norm(colour - choices[name]))
    return state


def caption(state: State) -> str:
    return " ".join(WORDING[part].format(name) if part in WORDING else name for part, name in state.items())


def sequences(*, unseen: bool, each: int) -> list[Sequence]:
    """A fifth of the 120 choices of three foods is kept from all training."""
    choices = list(permutations(FOODS, 3))
    random = Random(0)
    random.shuffle(choices)
    found = []
    for foods in (choices[:24] if unseen else choices[24:]) * each:
        food = dict(zip(WORDING, foods, strict=True))
        added = ("liquid", *random.sample(["topping", "garnish", ""], 3))
        table = {"table": random.choice(list(TABLES))}
        texts = tuple(WORDING[part].format(food[part]) if part else random.choice(IDLE) for part in added)
        states = (
            table | {part: food[part] for part in WORDING if part in added[:end]} for end in range(1, 5)
        )
        found.append(Sequence(texts, added, tuple(states)))
    return found


def write(folder: Path, found: list[Sequence]) -> Path:
    """In YouCook2's layout, which `sous train images` reads."""
    folder.mkdir(parents=True, exist_ok=True)
    lines = []
    for sequence in found:
        steps = []
        for text, state in zip(sequence.texts, sequence.states, strict=True):
            name = "-".join(state.get(part, "") for part in _PROBES) + ".png"
            if not (folder / name).exists():
                picture(state).save(folder / name)
            steps.append({"caption": text, "frame": name})
        lines.append(json.dumps({"steps": steps}))
    (folder / "steps.jsonl").write_text("\n".join(lines), "utf-8")
    return folder
