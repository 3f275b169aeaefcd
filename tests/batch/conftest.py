import json

import pytest
from PIL import Image

from tests.faults import stand_ins
from tests.faults.test_chroma_server import chroma  # noqa: F401 - a fixture
from tests.models.conftest import free_port, mock_server  # noqa: F401 - fixtures
from tests.support import starter_file


def rows_in(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def paint(folder, colours):
    folder.mkdir(exist_ok=True)
    for number, colour in enumerate(colours):
        Image.new("RGB", (40, 30), colour).save(folder / f"{number:02}.png")
    return folder


class Painted(stand_ins.Hashed):
    """A photo's red says what it shows."""

    SHOWS = ("Shakshuka", "Pancakes", "Guacamole", None)

    def encode_photos(self, photos):
        from tools.recognize.captions import SCENES

        shown = (self.SHOWS[photo.getpixel((0, 0))[0]] for photo in photos)
        return self.encode([each or SCENES["other"][0] for each in shown])


def painted_encoders(photo, text, device):
    return stand_ins.Encoders(Painted("painted", 256), stand_ins.Hashed("hashed", 24))


def stock(sous):
    """Stored, and not yet indexed."""
    from dataclasses import replace

    from assistant import Recipe
    from tools.cookbook.store import NewRecipe

    dishes = (
        replace(Recipe.from_text(starter_file(name).read_text("utf-8")), title=title)
        for title, name in zip(Painted.SHOWS, ("shakshuka", "buttermilk-pancakes", "guacamole"), strict=False)
    )
    sous._kitchen.cookbook.stores[0].add(map(NewRecipe, dishes))


def as_completion(text):
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": text}}
    return {"id": "1", "object": "chat.completion", "created": 0, "model": "cook", "choices": [choice]}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "recipes.jsonl"
