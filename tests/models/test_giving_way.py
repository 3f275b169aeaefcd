import pytest
import torch

from tools.base.errors import ModelError
from tools.models.loading import Lazy


class Card:
    """Memory that is free again once what took it is gone."""

    def __init__(self, size):
        self.free, self.loads = size, 0

    def take(self, size):
        if size > self.free:
            raise torch.OutOfMemoryError("CUDA out of memory.")
        return Block(self, size)

    def model(self, folder, size):
        def load(*_):
            self.loads += 1
            return self.take(size)

        return Lazy(str(folder), "cpu", load)


class Block:
    def __init__(self, card, size):
        self.card, self.size = card, size
        card.free -= size

    def __del__(self):
        self.card.free += self.size


@pytest.fixture(autouse=True)
def no_other_models(monkeypatch):
    monkeypatch.setattr("tools.models.loading._in_memory", set())


def size_of(block):
    return block.size


def test_models_that_fit_together_stay(tmp_path):
    card = Card(12)
    models = [card.model(tmp_path, size) for size in (5, 7)]
    assert [model.run(size_of) for model in models * 2] == [5, 7, 5, 7]
    assert card.loads == 2


def test_models_that_do_not_fit_together_take_turns(tmp_path):
    card = Card(12)
    models = [card.model(tmp_path, size) for size in (5, 9)]
    assert [model.run(size_of) for model in models * 2] == [5, 9, 5, 9]


def test_an_idle_model_gives_way_to_work_and_a_busy_one_does_not(tmp_path):
    card = Card(12)
    other, worker = card.model(tmp_path, 5), card.model(tmp_path, 5)
    with other.use(), pytest.raises(ModelError, match="not enough memory to run"):
        worker.run(lambda _: card.take(4).size)
    assert worker.run(lambda _: card.take(4).size) == 4
