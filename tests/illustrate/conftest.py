"""Stable Diffusion's classes, built small with random weights and loaded through the real loading code."""

import sys

import pytest

from assistant import Assistant, Recipe
from tests.support import OMELETTE, ScriptedModel
from tools.models.diffusion.pipelines import quiet_diffusers


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """A folder with `pipeline`, `clip` and `data`."""
    quiet_diffusers()
    from benchmarks.bowls import world
    from benchmarks.bowls.small import save_untrained

    save_untrained(folder := tmp_path_factory.mktemp("small"))
    world.write(folder / "data", world.sequences(unseen=False, each=1)[:5])
    return folder


@pytest.fixture
def events():
    return []


@pytest.fixture
def artist(small, events):
    opened = []

    def open_one(**settings):
        usual = {"image_model": small / "pipeline", "image_steps": 2, "starter_cookbook": False}
        opened.append(Assistant(**{"on_event": events.append} | usual | settings, chat_model=ScriptedModel()))
        return opened[-1]

    yield open_one
    for each in opened:
        each.close()


@pytest.fixture
def omelette():
    return Recipe.from_text(OMELETTE)


@pytest.fixture
def run(small, monkeypatch, capsys):
    from assistant.cli import main

    monkeypatch.setenv("SOUS_IMAGE_MODEL", str(small / "pipeline"))
    monkeypatch.setenv("SOUS_IMAGE_STEPS", "2")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["sous", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code or 0, *capsys.readouterr())

    return run
