"""What children are forked from: everything imported and compiled, with no thread and no Chroma client yet."""

import gc
import tempfile
from pathlib import Path

import chromadb  # noqa: F401
import pytest  # noqa: F401
import torch  # noqa: F401

import assistant.equipment
import assistant.tui.app
from assistant import Recipe
from tests.faults import stand_ins
from tests.support import OMELETTE

assistant.equipment.encoders = stand_ins.encoders
with tempfile.TemporaryDirectory() as folder, stand_ins.open_home(Path(folder, "home")) as sous:
    chat = sous.conversation()
    chat.open(Recipe.from_text(OMELETTE))
    chat.send("/scale for 3")
    chat.send("/remember Ann is allergic to peanuts")
gc.freeze()
