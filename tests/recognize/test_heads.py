from dataclasses import replace

import numpy as np
import pytest
import torch

from assistant import BadInput, StoreError
from tools.recognize import training
from tools.recognize.group_net import adjacency, asymmetric_loss
from tools.recognize.heads import Heads
from tools.recognize.set_decoder import MOST_FOODS, SetDecoder, set_loss
from tools.recognize.vocabulary import GROUPS


@pytest.mark.parametrize("matrix", ["written", "counted"])
def test_a_group_keeps_four_fifths_of_itself(matrix):
    passed = adjacency(matrix, torch.ones(3, len(GROUPS)))
    assert passed.diagonal().tolist() == pytest.approx([0.8] * len(GROUPS))
    assert passed.sum(dim=1).tolist() == pytest.approx([1] * len(GROUPS))


def test_the_written_matrix_puts_pasta_nearer_cheese_than_rice():
    pasta = dict(zip(GROUPS, adjacency("written", torch.empty(0))[GROUPS.index("pasta")], strict=True))
    assert pasta["cheese"] > 10 * pasta["grain"]


def test_an_easy_negative_costs_nothing_and_a_missed_group_more_than_a_false_one():
    def loss(logit, truth):
        return asymmetric_loss(torch.tensor([[logit]]), torch.tensor([[truth]])).item()

    assert loss(-4.0, 0.0) == 0
    assert loss(-1.0, 1.0) > loss(1.0, 0.0) > 0


def test_the_decoder_names_no_food_twice():
    steps = SetDecoder(8, 30).eval()(torch.ones(2, 3, 8))
    assert [len(set(row)) for row in steps[..., :-1].argmax(dim=-1).tolist()] == [MOST_FOODS] * 2


def test_the_set_loss_ignores_order_and_minds_the_end():
    def loss(*named):
        steps = torch.eye(5)[[*named, *[4] * (MOST_FOODS - len(named))]]
        return set_loss(steps[None], torch.tensor([[1.0, 0, 1, 0]])).item()

    assert loss(0, 2) == loss(2, 0) < 0.01
    assert loss(0, 1) > loss(0, 2, 1) > 0.5


def test_trained_heads_learn_the_dishes_and_are_used(sous, made, monkeypatch):
    recogniser = sous._kitchen.recogniser
    examples = [replace(each, jpeg=bytes) for each in made.examples(260)]
    monkeypatch.setattr(recogniser.cookbook, "examples", lambda most, own=True: examples)
    monkeypatch.setattr(recogniser, "embed", made.embed)
    monkeypatch.setattr(training, "_views", lambda _, __, some: np.array([[e.photo] * 2 for e in some]))
    report = training.train_heads(recogniser, None, epochs=12)
    assert (report.taught, report.held_out) == (208, 52)
    assert report.foods_f1["the set decoder"] > 60
    assert report.groups_map["graph network, matrix: written"] > 60
    assert report.foods_f1["the best mix"] >= report.foods_f1["as fitted on import"]

    heads = Heads.load(recogniser.heads_path)
    heads.shares[:] = 1
    heads.save(recogniser.heads_path)
    views = made.direction("Stew")[None]
    decoded = heads.set_decoder.foods(heads.features(torch.from_numpy(views)[None]))[0]
    assert recogniser.read(views, []).foods["beef"] == pytest.approx(
        decoded[heads.names.index("beef")].item(), abs=1e-4
    )


def test_too_few_photos_are_refused(sous):
    with pytest.raises(BadInput, match="250 recipes with photos, and have 0"):
        training.train_heads(sous._kitchen.recogniser, sous._kitchen.encoders.photo)


def test_damaged_heads_are_named(tmp_path):
    (path := tmp_path / "heads.safetensors").write_text("no")
    with pytest.raises(StoreError, match="sous train heads"):
        Heads.load(path)
