"""Every side from the same photos to a voted recipe. Only the writer differs: retrieval, checks and vote are Sous'."""

import json
import shlex
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from statistics import mean
from typing import Any

import numpy as np
import psutil

from assistant import Assistant, Draft, Event, Recipe
from benchmarks.speed.llama import serving
from benchmarks.speed.usage import peak_gb, print_table
from tools.evaluate.measures import MEASURES
from tools.generate.candidate import Candidate, checked
from tools.generate.write import recipe_in
from tools.models.local import LocalModel

SIDES = {
    "A": "A: one candidate after another",
    "B": "B: one batch",
    "C": "C: llama.cpp",
    "write": "Sous, *write*",
    "default": "Sous, default",
}
_SCORED = ("sacrebleu", "rouge_l", "f1")
Row = dict[str, Any]


class _Recording:
    """Keeps a model's last replies, and cuts them short while it warms up."""

    def __init__(self, model: Any) -> None:
        self._model, self.is_warm = model, False
        self.replies: list[str] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._model, name)

    def complete(self, prompts: Sequence[str], *, max_tokens: int, **given: Any) -> list[str]:
        if not self.is_warm:
            return self._model.complete(prompts[:1], max_tokens=8, **given) * len(prompts)
        self.replies = self._model.complete(prompts, max_tokens=max_tokens, **given)
        return self.replies


@contextmanager
def _model_of(side: str, options: Namespace) -> Iterator[Any]:
    if side == "C":
        with serving(shlex.split(options.llama), options.candidates) as model:
            yield model
    elif side in ("A", "B"):
        yield _plain_model(options, batched=side == "B")
    else:
        yield LocalModel(
            options.model, options.device, precision=options.precision, cuda_graphs=options.cuda_graphs
        )


def _plain_model(options: Namespace, *, batched: bool) -> Any:
    from transformers import AutoModelForImageTextToText, AutoProcessor

    from benchmarks.speed.plain import PlainModel
    from tools.models.devices import fast_dtype, find_device
    from tools.models.hub import model_folder
    from tools.models.vlm.weights import architecture_of

    folder, device = model_folder(options.model), find_device(options.device)
    return PlainModel(
        AutoModelForImageTextToText.from_pretrained(folder, dtype=fast_dtype(device), device_map=device),
        AutoProcessor.from_pretrained(folder),
        batched=batched,
        image_options=architecture_of(folder, options.model).image_options,
    )


def _cpu_seconds() -> float:
    process = psutil.Process()
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children(recursive=True)))


def _measure(side: str, cases: list[Row], warm_up: Row, options: Namespace) -> list[Row]:
    rows, drafts = [], []

    def hear(event: Event) -> None:
        if isinstance(event, Draft):
            drafts.append(time.perf_counter())

    with (
        _model_of(side, options) as inner,
        Assistant(
            home=options.home,
            starter_cookbook=False,
            chat_model=(model := _Recording(inner)),
            strategy="adapt" if side == "default" else "write",
            candidates=options.candidates,
            device=options.device,
            on_event=hear,
        ) as sous,
    ):
        sous.recipe(options.cases.parent / warm_up["photo"])
        model.is_warm = True
        for case in cases:
            drafts.clear()
            cpu, start = _cpu_seconds(), time.perf_counter()
            recipe = sous.recipe(options.cases.parent / case["photo"])
            end = time.perf_counter()
            rows.append(
                {
                    "side": side,
                    "photo": case["photo"],
                    "seconds": end - start,
                    "cpu_seconds": _cpu_seconds() - cpu,
                    # Where the checker holds the draft back, the first thing shown is the recipe.
                    "draft_seconds": min(drafts, default=end) - start,
                    "replies": model.replies,
                    "recipe": recipe.to_dict(),
                }
            )
    return [row | {"peak_gb": peak_gb()} for row in rows]


def _summary(rows: list[Row], truths: dict[str, Recipe], by_a: dict[str, list[str]]) -> dict[str, str]:
    pairs = [(Recipe.from_dict(row["recipe"]), truths[row["photo"]]) for row in rows]
    written = [recipe_in(reply) for row in rows for reply in row["replies"]]
    passed = sum(bool(each and checked(Candidate(each, each, 1, written=True), ())) for each in written)
    same = sum(reply in by_a.get(row["photo"], ()) for row in rows for reply in row["replies"])
    return {
        "": SIDES[rows[0]["side"]],
        "Photos": str(len(rows)),
        "Seconds": f"{mean(row['seconds'] for row in rows):.2f}",
        "CPU seconds": f"{mean(row['cpu_seconds'] for row in rows):.2f}",
        "Draft": f"{mean(row['draft_seconds'] for row in rows):.2f}",
        "Peak GB": f"{max(row['peak_gb'] for row in rows):.2f}",
        "Whole, pass, same as A": f"{sum(map(bool, written))}, {passed}, {same} of {len(written)}"
        if written
        else "",
        **{
            measure.label: f"{measure.score(np.sum([measure.count(*pair) for pair in pairs], axis=0)):.1f}"
            for measure in (MEASURES[name] for name in _SCORED)
        },
    }


def run(options: Namespace) -> None:
    *cases, warm_up = (json.loads(line) for line in options.cases.read_text("utf-8").splitlines())
    cases = cases[: options.photos]
    kept = options.results and options.results.exists()
    rows: list[Row] = json.loads(options.results.read_text("utf-8")) if kept else []
    for side in options.sides:
        done = {row["photo"] for row in rows if row["side"] == side}
        if side == "C" and not options.llama:
            print("C is left out, as there is no --llama command.")
        elif missing := [case for case in cases if case["photo"] not in done]:
            # A process for each side, so that each has its own peak memory.
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                rows += process.submit(_measure, side, missing, warm_up, options).result()
            if options.results:
                options.results.write_text(json.dumps(rows), "utf-8")
    truths = {
        case["photo"]: Recipe.from_lines(case["title"], case["ingredients"], case["steps"]) for case in cases
    }
    by_side = {
        side: [row for row in rows if row["side"] == side and row["photo"] in truths] for side in SIDES
    }
    by_a = {row["photo"]: row["replies"] for row in by_side["A"]}
    print_table([_summary(own, truths, by_a) for own in by_side.values() if own])
