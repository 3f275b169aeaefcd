"""One training loop for every module that Sous fits, on a CPU, one GPU or many.

Each step's examples and random numbers follow from the seed and the step's number alone. So a checkpoint needs no
generator's state, and a resumed run is the run that was never stopped.
"""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Any, Generic, TypeVar

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs  # type: ignore[import-untyped]
from accelerate.utils import send_to_device  # type: ignore[import-untyped]
from torch import Tensor, nn

from tools.base.errors import BadInput, Cancelled, ModelError
from tools.base.job import Progress, check_cancelled, report
from tools.models.devices import is_out_of_memory
from tools.training import checkpoint

Batch = TypeVar("Batch")
_MOST_REPORTS = 200
_LOSSES_SHOWN = 20


@dataclass(frozen=True)
class Task(Generic[Batch]):
    """What is learned from what."""

    size: int
    """How many examples there are."""
    collate: Callable[[Sequence[int], Random], Batch]
    """The examples with these numbers as one batch. Any augmentation draws from the generator given."""
    loss: Callable[[Any, Batch], Tensor]
    """Of the module on a batch, as a mean over its examples."""
    name: str = "Training"
    fingerprint: str = ""
    """Names the data and the module, so that another run's checkpoint is refused."""


@dataclass(frozen=True)
class Schedule:
    """AdamW, with a linear warm-up and a cosine decay."""

    steps: int
    batch_size: int = 32
    """Examples in a step, over all processes."""
    learning_rate: float = 1e-3
    weight_decay: float = 0.01
    warmup: float = 0.05
    """As a share of the steps."""
    max_gradient_norm: float | None = 1.0
    seed: int = 0

    def __post_init__(self) -> None:
        if min(self.steps, self.batch_size) < 1 or not 0 < self.learning_rate < math.inf:
            raise BadInput("The steps, the batch size and the learning rate must all be above zero.")

    def rate_at(self, step: int) -> float:
        rising = int(self.warmup * self.steps)
        if step < rising:
            return self.learning_rate * (step + 1) / rising
        return self.learning_rate * (1 + math.cos(math.pi * (step - rising) / (self.steps - rising))) / 2


@dataclass(frozen=True)
class Checkpoints:
    folder: Path
    every: int = 50
    """Steps between two checkpoints. One is also written on cancelling, pausing and finishing."""
    pause_after: float | None = None
    """Seconds after which this call returns, for a later one to go on."""


@dataclass(frozen=True)
class Outcome:
    losses: tuple[float, ...]
    """One for each step so far, those before a resume included."""
    finished: bool


class _Objective(nn.Module):
    """Processes share gradients only through `forward`; this lets a loss call any method of the module."""

    def __init__(self, module: nn.Module, loss: Callable[[Any, Any], Tensor]) -> None:
        super().__init__()
        self.module, self.loss = module, loss

    def forward(self, batch: Any) -> Tensor:
        return self.loss(self.module, batch)


def processes() -> Accelerator:
    """This process's place among those launched. Ask only here: the first call to accelerate settles it for good."""
    return Accelerator(
        cpu=not torch.accelerator.is_available(),
        device_placement=False,
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
    )


def train(
    module: nn.Module,
    task: Task[Any],
    schedule: Schedule,
    checkpoints: Checkpoints | None = None,
    *,
    at_once: int | None = None,
) -> Outcome:
    """Fits the parameters that require a gradient, in place, and leaves the module in evaluation mode.

    The module trains on the device where it is; under `accelerate launch`, on its process's device. `at_once`
    limits the examples in one forward pass, to save memory.
    """
    if task.size < 1:
        raise BadInput("There is nothing to train on.")
    accelerator = processes()
    if accelerator.num_processes > schedule.batch_size:
        raise BadInput(f"{accelerator.num_processes} processes need a batch size of at least that.")
    if accelerator.num_processes > 1:
        module.to(accelerator.device)
    run = _Run(accelerator, module, task, schedule, at_once or schedule.batch_size)
    devices = [] if run.device.type == "cpu" else [run.device]
    try:
        with torch.random.fork_rng(devices, device_type=run.device.type), torch.enable_grad():
            module.train()
            run.go(checkpoints)
    except (MemoryError, RuntimeError) as error:
        if is_out_of_memory(error):
            raise ModelError(
                "There is not enough memory to train; use shorter examples or a smaller model."
            ) from error
        raise
    finally:
        module.zero_grad()
        module.eval()
    return Outcome(tuple(run.losses), len(run.losses) == schedule.steps)


class _Run:
    def __init__(
        self, accelerator: Accelerator, module: nn.Module, task: Task[Any], schedule: Schedule, at_once: int
    ) -> None:
        self.accelerator, self.module, self.task = accelerator, module, task
        self.schedule, self.at_once = schedule, at_once
        self.parameters = [each for each in module.parameters() if each.requires_grad]
        self.device = self.parameters[0].device
        self.objective = accelerator.prepare(_Objective(module, task.loss))
        self.optimizer = torch.optim.AdamW(self.parameters, weight_decay=schedule.weight_decay, fused=True)
        self.identity = asdict(schedule) | {"examples": task.size, "data or model": task.fingerprint}
        self.losses: list[float] = []

    def go(self, checkpoints: Checkpoints | None) -> None:
        if checkpoints:
            self.losses = checkpoint.restore(checkpoints.folder, self.identity, self.module, self.optimizer)
        started = time.monotonic()
        while len(self.losses) < self.schedule.steps:
            try:
                self._report()
                self._step(len(self.losses))
            except Cancelled:
                if checkpoints:
                    self._save(checkpoints.folder)
                raise
            if checkpoints:
                is_late = time.monotonic() - started >= (checkpoints.pause_after or math.inf)
                pauses = self._summed(is_late) > 0
                if (
                    pauses
                    or len(self.losses) % checkpoints.every == 0
                    or len(self.losses) == self.schedule.steps
                ):
                    self._save(checkpoints.folder)
                if pauses:
                    return

    def _step(self, step: int) -> None:
        rank, count = self.accelerator.process_index, self.accelerator.num_processes
        mine = _examples_at(step, self.task.size, self.schedule)[rank::count]
        random = Random(f"{self.schedule.seed} {step} {rank}")
        # torch.manual_seed visits every kind of device, which takes longer than a small head's step.
        seeder = torch.default_generator if self.device.type == "cpu" else torch
        seeder.manual_seed(random.getrandbits(63))
        self.optimizer.zero_grad()
        total = 0.0
        for start in range(0, len(mine), self.at_once):
            numbers = mine[start : start + self.at_once]
            batch = send_to_device(self.task.collate(numbers, random), self.device)
            is_last = start + self.at_once >= len(mine)
            with nullcontext() if is_last else self.accelerator.no_sync(self.objective):
                loss = self.objective(batch) * (len(numbers) / self.schedule.batch_size)
                self.accelerator.backward(loss * count)  # The processes' gradients are averaged.
            total += loss.item()
        if not math.isfinite(total := self._summed(total)):
            raise ModelError(f"The loss at step {step + 1} is not a number; try a lower learning rate.")
        if self.schedule.max_gradient_norm:
            nn.utils.clip_grad_norm_(self.parameters, self.schedule.max_gradient_norm, foreach=True)
        for group in self.optimizer.param_groups:
            group["lr"] = self.schedule.rate_at(step)
        self.optimizer.step()
        self.losses.append(total)

    def _summed(self, value: float) -> float:
        if self.accelerator.num_processes == 1:
            return value
        return float(self.accelerator.reduce(torch.tensor(float(value), device=self.device), "sum"))

    def _report(self) -> None:
        check_cancelled()
        done, steps = len(self.losses), self.schedule.steps
        if self.accelerator.is_main_process and done % math.ceil(steps / _MOST_REPORTS) == 0:
            recent = self.losses[-_LOSSES_SHOWN:]
            loss = f", loss {sum(recent) / len(recent):.3f}" if recent else ""
            report(Progress(f"{self.task.name}{loss}", done, steps))

    def _save(self, folder: Path) -> None:
        if self.accelerator.is_main_process:
            checkpoint.save(folder, self.identity, self.module, self.optimizer, self.losses)


def _examples_at(step: int, size: int, schedule: Schedule) -> list[int]:
    """The step's stretch of an endless row of shuffled epochs."""
    places = range(step * schedule.batch_size, (step + 1) * schedule.batch_size)
    return [_shuffled(size, schedule.seed, place // size)[place % size] for place in places]


@lru_cache(maxsize=2)
def _shuffled(size: int, seed: int, epoch: int) -> list[int]:
    return Random(f"{seed} epoch {epoch}").sample(range(size), size)
