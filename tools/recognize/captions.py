"""The captions that photos are compared with."""

from tools.base.data import load_toml

_DATA: dict[str, list[str]] = load_toml(__file__, "scenes.toml")

SCENES = {scene: [f"a photo of {each}" for each in _DATA[scene]] for scene in ("dish", "groceries", "other")}
PRODUCE = {name: f"a photo of fresh raw {name}" for name in _DATA["produce"]}
IN_A_DISH = {name: f"a photo of a dish with {name}" for name in (*_DATA["produce"], *_DATA["visible"])}


def all_captions() -> list[str]:
    return [
        *(caption for captions in SCENES.values() for caption in captions),
        *PRODUCE.values(),
        *IN_A_DISH.values(),
    ]
