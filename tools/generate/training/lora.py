"""Training a LoRA adapter with stochastic diversified retrieval augmentation."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random

import torch

from tools.base.job import Progress, report
from tools.generate.training import sdra
from tools.generate.training.corpus import Corpus
from tools.generate.training.options import LoraOptions, LoraReport
from tools.generate.training.student import Lesson, Student
from tools.models.loading import Lazy
from tools.training.loop import Checkpoints, Schedule, Task, processes, train


def train_lora(corpus: Corpus, model: str, device: str, folder: Path, options: LoraOptions) -> LoraReport:
    """Leaves the adapter and a checkpoint in `folder`, and goes on from a checkpoint that is there."""
    split = corpus.split(
        partial(sdra.is_teachable, longest=options.longest), options.held_out, options.examples
    )
    with Lazy(model, device, partial(Student, model, rank=options.rank, seed=options.seed)).use() as student:
        pass  # Training cannot happen in here, under inference mode.

    def lesson(number: int, random: Random, *, recurs: bool) -> Lesson:
        row = corpus.row(number)
        pairs = sdra.pairs(row.recipe, corpus.neighbours(row, split), random)
        return student.lesson(corpus.photo(row), pairs, folder / "features" if recurs else None)

    def collate(numbers: Sequence[int], random: Random) -> list[Lesson]:
        return [lesson(split.training[each], random, recurs=options.epochs > 1) for each in numbers]

    def loss(_: object, lessons: list[Lesson]) -> torch.Tensor:
        return torch.stack([torch.cat(student.losses(each)).mean() for each in lessons]).mean()

    size = len(split.training)
    steps = math.ceil(size * options.epochs / options.batch_size)
    outcome = train(
        student.module,
        Task(size, collate, loss, "Training the adapter", f"{split.fingerprint} {model} {options.rank}"),
        Schedule(steps, options.batch_size, options.learning_rate, seed=options.seed),
        Checkpoints(folder, options.checkpoint_every, options.minutes and 60 * options.minutes),
        at_once=1,
    )
    before: dict[str, float] = {}
    after: dict[str, float] = {}
    if is_main := processes().is_main_process:
        student.save(folder)
        if outcome.finished:
            before, after = _held_out_losses(
                student, split.held_out, lambda number: lesson(number, Random(number), recurs=True)
            )
    counts = (size, split.left_out, len(split.held_out))
    return LoraReport(
        str(folder),
        model,
        *counts,
        before,
        after,
        steps_done=len(outcome.losses),
        steps=steps,
        is_main=is_main,
    )


@torch.no_grad()
def _held_out_losses(
    student: Student, numbers: Sequence[int], lesson_of: Callable[[int], Lesson]
) -> tuple[dict[str, float], dict[str, float]]:
    """Without the adapter and with it, on the same prompts."""
    before, after = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
    for done, number in enumerate(numbers):
        report(Progress("Measuring the held-out loss", done, len(numbers)))
        lesson = lesson_of(number)
        with student.module.disable_adapter():
            plain = student.losses(lesson)
        for kind, old, new in zip(sdra.KINDS, plain, student.losses(lesson), strict=True):
            before[kind] += old.tolist()
            after[kind] += new.tolist()
    return _means(before), _means(after)


def _means(losses: dict[str, list[float]]) -> dict[str, float]:
    return {kind: sum(each) / len(each) for kind, each in losses.items()}
