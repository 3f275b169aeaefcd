"""The captions that photos are compared with."""

from collections.abc import Callable, Iterable

from tools.base.data import load_toml
from tools.models.interfaces import Vectors
from tools.recognize.vocabulary import GROUPS

Embed = Callable[[Iterable[str]], Vectors]

_DATA: dict[str, list[str]] = load_toml(__file__, "scenes.toml")

SCENES = {scene: [f"a photo of {each}" for each in _DATA[scene]] for scene in ("dish", "groceries", "other")}
PRODUCE = {name: f"a photo of fresh raw {name}" for name in _DATA["produce"]}
FOODS = {
    name: f"a photo of a dish with {name}"
    for kind in ("produce", "visible", "unseen")
    for name in _DATA[kind]
}
GROUP_CAPTIONS = {group: f"a photo of a dish with {group}" for group in GROUPS}
VISIBLE = {name: caption for name, caption in FOODS.items() if name not in _DATA["unseen"]}


def all_captions() -> list[str]:
    return [
        *(caption for captions in SCENES.values() for caption in captions),
        *PRODUCE.values(),
        *FOODS.values(),
        *GROUP_CAPTIONS.values(),
    ]
