"""Fits a memory net, with the UNet or a LoRA on it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import torch
from accelerate.utils import send_to_device  # type: ignore[import-untyped]

from tools.base.errors import BadInput
from tools.base.job import Progress, report
from tools.cookbook.vectors import digest
from tools.illustrate.memory import CARD, Card
from tools.illustrate.options import Drawing
from tools.illustrate.procedures import Procedure, with_keyframes
from tools.illustrate.training.lessons import Example, Lessons, examples_of
from tools.illustrate.training.options import MemoryOptions, MemoryReport
from tools.illustrate.training.student import Student
from tools.models.diffusion.clip import ClipEncoder
from tools.models.diffusion.files import pipeline_files
from tools.models.diffusion.painter import native_size
from tools.models.diffusion.pipelines import load_pipeline
from tools.models.diffusion.samplers import DEFAULT_MODEL
from tools.models.loading import Lazy
from tools.training import checkpoint
from tools.training.loop import Checkpoints, Schedule, Task, processes, train

_PAPERS_SIZE = 256
_PIXELS_AT_ONCE = 2 * 256**2
_MOST_MEASURED = 64


def fit(
    procedures: Sequence[Procedure], drawing: Drawing, folder: Path, options: MemoryOptions
) -> MemoryReport:
    """Leaves the result and a checkpoint in `folder`, and goes on from a checkpoint that is there."""
    if not (procedures := [each for each in procedures if each.keyframes]):
        raise BadInput("No step has a frame, so there is nothing to train on.")
    if any(folder.glob("*")) and not any(folder.glob(f"{checkpoint.FILE}*")):
        raise BadInput(f"{folder} already holds other files; use a new folder.")
    model, encoder = (
        _settled(drawing.model or DEFAULT_MODEL),
        ClipEncoder(_settled(options.encoder), drawing.device),
    )
    with Lazy(
        model,
        drawing.device,
        lambda place, device: load_pipeline(place, device, torch.float32),
        pipeline_files,
    ).use() as pipeline:
        pass  # Training cannot happen in here, under inference mode.
    training, held_out = _split(with_keyframes(procedures, encoder), options.held_out)
    examples, size = examples_of(training), drawing.size or min(native_size(pipeline), _PAPERS_SIZE)
    lessons, at_once = Lessons(pipeline, encoder, options.net, size), max(1, _PIXELS_AT_ONCE // size**2)
    student = Student(pipeline, options, lessons.encoding)
    if student.net:
        student.net.load_state_dict(lessons.centres(examples), strict=False)
    before = _loss(student, lessons, examples_of(held_out), at_once)

    data = digest(repr([(each.name, list(each.keyframes)) for each in training]))
    task = Task(
        len(examples),
        lambda numbers, random: lessons.batch([examples[each] for each in numbers], random),
        Student.loss,
        "Training the picture model",
        f"{data} {model} {encoder.name} {options.net} {options.tune} {options.rank} {size}",
    )
    steps = math.ceil(len(examples) * options.epochs / options.batch_size)
    outcome = train(
        student,
        task,
        Schedule(steps, options.batch_size, options.rate, seed=options.seed),
        Checkpoints(folder, options.checkpoint_every, options.minutes and 60 * options.minutes),
        at_once=at_once,
    )
    result = MemoryReport(
        str(folder),
        options.net,
        len(training),
        len(examples),
        len(held_out),
        steps_done=len(outcome.losses),
        steps=steps,
    )
    if not ((is_main := processes().is_main_process) and outcome.finished):
        return replace(result, is_main=is_main)
    student.save(folder)
    names = tuple(sorted({each.name for each in training}))
    card = Card(
        net=options.net, model=model, encoder=encoder.name, sizes=student.sizes, size=size, trained_on=names
    )
    (folder / CARD).write_text(card.model_dump_json(indent=1), "utf-8")
    after = _loss(student, lessons, examples_of(held_out), at_once)
    return replace(result, loss_before=before, loss_after=after)


def _settled(name: str) -> str:
    """A folder's name must hold wherever the result is used from."""
    return str(folder.absolute()) if (folder := Path(name).expanduser()).is_dir() else name


def _split(procedures: Sequence[Procedure], share: float) -> tuple[list[Procedure], list[Procedure]]:
    """By their words, so that no recipe is on both sides."""
    names = sorted({each.name for each in procedures})
    kept_out = set(names[: int(share * len(names))])
    return (
        [each for each in procedures if each.name not in kept_out],
        [each for each in procedures if each.name in kept_out],
    )


def _loss(student: Student, lessons: Lessons, examples: Sequence[Example], at_once: int) -> float | None:
    if not (some := examples[:_MOST_MEASURED]):
        return None
    total, random, device = 0.0, Random(0), student.unet.device
    with (
        torch.no_grad(),
        torch.random.fork_rng([] if device.type == "cpu" else [device], device_type=device.type),
    ):
        torch.manual_seed(0)
        for start in range(0, len(some), at_once):
            report(Progress("Measuring the loss", start, len(some)))
            part = some[start : start + at_once]
            total += student.loss(send_to_device(lessons.batch(part, random), device)).item() * len(part)
    return total / len(some)
