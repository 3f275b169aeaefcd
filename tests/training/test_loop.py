import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from torch import nn

from tools.base.errors import BadInput, Cancelled, ModelError
from tools.base.job import Job
from tools.training.loop import Checkpoints, Schedule, Task, processes, train

INPUTS = torch.randn(40, 3, generator=torch.Generator().manual_seed(1))
TARGETS = INPUTS @ torch.tensor([[2.0], [-1.0], [0.5]]) + 3
SCHEDULE = Schedule(steps=30, batch_size=7, learning_rate=0.05)


def squared_error(module, batch):
    return nn.functional.mse_loss(module(batch[0]), batch[1])


PLAIN = Task(40, lambda numbers, _: (INPUTS[numbers], TARGETS[numbers]), squared_error)
NOISY = replace(PLAIN, collate=lambda numbers, random: (INPUTS[numbers] + random.random(), TARGETS[numbers]))


def network(dropout=0.0):
    torch.manual_seed(0)
    return nn.Sequential(nn.Linear(3, 8), nn.Dropout(dropout), nn.Linear(8, 1))


def weights(module):
    return nn.utils.parameters_to_vector(module.parameters()).detach()


def test_it_finds_the_line():
    line = nn.Linear(3, 1)
    outcome = train(line, PLAIN, Schedule(steps=300, learning_rate=0.1, weight_decay=0))
    assert weights(line).tolist() == pytest.approx([2, -1, 0.5, 3], abs=0.01)
    assert outcome.finished and len(outcome.losses) == 300 and not line.training


def test_an_epoch_shows_each_example_once():
    seen = Counter()
    task = replace(PLAIN, collate=lambda numbers, _: seen.update(numbers) or PLAIN.collate(numbers, None))
    train(network(), task, Schedule(steps=15, batch_size=8))
    assert seen == dict.fromkeys(range(40), 3)


def test_cancelled_and_resumed_equals_uninterrupted(tmp_path):
    whole, resumed = network(0.3), network(0.3)
    expected = train(whole, NOISY, SCHEDULE)
    job = Job(lambda progress: progress.done == 12 and job.stop.set())
    with job.running(), pytest.raises(Cancelled):
        train(network(0.3), NOISY, SCHEDULE, Checkpoints(tmp_path))
    events = []
    with Job(events.append).running():
        assert train(resumed, NOISY, SCHEDULE, Checkpoints(tmp_path)) == expected
    assert [event.done for event in events] == list(range(13, 30))
    assert torch.equal(weights(resumed), weights(whole))


def test_a_pause_keeps_the_step_and_no_frozen_weight(tmp_path):
    module = network()
    module[0].requires_grad_(False)
    for steps in (1, 2):
        outcome = train(module, PLAIN, SCHEDULE, Checkpoints(tmp_path, pause_after=1e-9))
        assert (len(outcome.losses), outcome.finished) == (steps, False)
    assert set(torch.load(tmp_path / "checkpoint.pt")["weights"]) == {"2.weight", "2.bias"}


def test_smaller_passes_make_the_same_step():
    whole, pieces = network(), network()
    train(whole, PLAIN, SCHEDULE)
    train(pieces, PLAIN, SCHEDULE, at_once=3)
    assert torch.allclose(weights(whole), weights(pieces), atol=1e-5)


def test_the_callers_random_numbers_are_left_alone():
    module, before = network(0.3), torch.get_rng_state()
    train(module, PLAIN, SCHEDULE)
    assert torch.equal(torch.get_rng_state(), before)


def test_another_runs_checkpoint_and_a_broken_one_are_refused(tmp_path):
    train(network(), PLAIN, SCHEDULE, Checkpoints(tmp_path))
    with pytest.raises(BadInput, match="differs in batch size"):
        train(network(), PLAIN, replace(SCHEDULE, batch_size=8), Checkpoints(tmp_path))
    (tmp_path / "checkpoint.pt").write_bytes(b"half a file")
    with pytest.raises(BadInput, match="delete it"):
        train(network(), PLAIN, SCHEDULE, Checkpoints(tmp_path))


def test_a_loss_that_is_no_number_stops_the_run():
    with pytest.raises(ModelError, match="step 1 is not a number"):
        train(network(), replace(PLAIN, loss=lambda *given: squared_error(*given) * torch.nan), SCHEDULE)


def test_two_processes_learn_what_one_does(tmp_path):
    environment = {"ACCELERATE_USE_CPU": "true", "WORLD_SIZE": "2", "LOCAL_WORLD_SIZE": "2"}
    environment |= {"OMP_NUM_THREADS": "1", "PYTHONPATH": str(Path(__file__).parents[2])}
    started = [
        subprocess.Popen(
            [sys.executable, __file__, tmp_path],
            env=os.environ | environment | {"RANK": rank, "LOCAL_RANK": rank},
        )
        for rank in "01"
    ]
    try:
        assert [process.wait(120) for process in started] == [0, 0]
    finally:
        for process in started:
            process.kill()
    alone, together = network(), network()
    expected = train(alone, PLAIN, SCHEDULE)
    restored = train(together, PLAIN, SCHEDULE, Checkpoints(tmp_path))
    assert restored.losses == pytest.approx(expected.losses, rel=1e-4)
    assert torch.allclose(weights(alone), weights(together), atol=1e-5)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    rank = int(os.environ["RANK"])
    torch.distributed.init_process_group("gloo", (folder / "meeting").as_uri(), world_size=2, rank=rank)
    assert processes().num_processes == 2
    train(network(), PLAIN, SCHEDULE, Checkpoints(folder), at_once=3)
    torch.distributed.destroy_process_group()
