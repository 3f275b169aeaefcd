"""Bulk work as a Ray Data pipeline: tasks on this machine fetch, and actors anywhere work."""

import logging
import pickle
import shutil
import uuid
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ray
import ray.data
from ray import cloudpickle
from ray.util.annotations import RayDeprecationWarning

from assistant.scale.place import ClusterError, Here, Item, Result, Ticket, Work, Worker
from tools.base.database import Database
from tools.base.disk import exclusively, using
from tools.base.errors import SousError
from tools.base.job import Progress, report
from tools.base.text import one_line
from tools.cookbook.excerpt import write_excerpt

# Each worker holds its own models, so one for every core would fill the memory.
_CPUS_A_WORKER = 4
_MOST_FETCHERS = 8
# Ray Data's own default would try for ever what crashes each worker that takes it.
_RETRIES = 5
_PIECE_BYTES = 32_000_000
_TIDYING_SECONDS = 20
_ON_NODE = "ray.io/node-id"


class Cluster(ExitStack):
    def __init__(self, workers: int | None, most: int, device: str, *, is_local: bool) -> None:
        super().__init__()
        self._is_local = is_local
        nodes = [node["Resources"] for node in _nodes()]
        self.workers, self._needs = staffing(nodes, workers, most, device)

    def lend(self, store: Database) -> Callable[[], Path]:
        if self._is_local:
            return Here().lend(store)
        report(Progress("Sending the cookbook to the cluster"))
        with TemporaryDirectory(prefix="sous-") as folder, using(Path(folder)):
            files = {path.name: _put(path) for path in write_excerpt(store, Path(folder))}
        loan = _Loan(f"sous-{uuid.uuid4().hex}", files)
        self.callback(_on_every_node, replace(loan, files={}).end)
        return loan.home

    def run(self, work: Work[Ticket, Item, Result]) -> Iterator[Result]:
        self.enter_context(ray.data.DataContext.current(_quiet_context()))
        # The limits on retries have no other spelling yet.
        with warnings.catch_warnings(action="ignore", category=RayDeprecationWarning):
            pipeline = self._pipeline(work)
        # Prefetching would hold each parcel's results back until the next one's came.
        blocks: Any = iter(pipeline.iter_batches(batch_size=None, batch_format="pyarrow", prefetch_batches=0))
        self.callback(blocks.close)  # Stops the workers while Ray is still there.
        return _results_in(blocks)

    def _pipeline(self, work: Work[Ticket, Item, Result]) -> ray.data.Dataset:
        starts = range(0, len(work.tickets), work.at_once)
        rows = [{"pickled": pickle.dumps(work.tickets[start : start + work.at_once])} for start in starts]
        fetched = ray.data.from_items(rows, override_num_blocks=len(rows)).map(
            partial(_fetched, work.fetch),
            compute=ray.data.TaskPoolStrategy(size=min(self.workers, _MOST_FETCHERS)),
            num_cpus=0,  # A head node often offers none.
            label_selector={_ON_NODE: ray.get_runtime_context().get_node_id()},
            max_retries=_RETRIES,
        )
        return fetched.map(
            _Actor,
            fn_constructor_args=(_Sealed(cloudpickle.dumps(work.hire)),),  # type: ignore[no-untyped-call]
            compute=ray.data.ActorPoolStrategy(size=self.workers),
            max_task_retries=_RETRIES,
            **self._needs,
        )


def staffing(
    nodes: list[dict[str, float]], workers: int | None, most: int, device: str
) -> tuple[int, dict[str, Any]]:
    """How many workers, and what each needs. More than fit now may be asked for, as a cluster can grow."""
    cpus = [int(node.get("CPU", 0)) for node in nodes]
    gpus = 0 if device == "cpu" else int(sum(node.get("GPU", 0) for node in nodes))
    fitting = sum(max(count // _CPUS_A_WORKER, 1) for count in cpus if count)
    if not (count := min(workers or gpus or fitting, most)):
        raise ClusterError("The Ray cluster offers no CPUs; add a node, or give --workers if it will grow.")
    if gpus:
        return count, {"num_cpus": 1, "num_gpus": 1}
    sizes = range(max(cpus), 0, -1)
    return count, {"num_cpus": next((n for n in sizes if sum(each // n for each in cpus) >= count), 1)}


def _nodes() -> list[dict[str, Any]]:
    return [node for node in ray.nodes() if node["Alive"]]  # type: ignore[no-untyped-call]


def _quiet_context() -> ray.data.DataContext:
    for handler in logging.getLogger("ray.data").handlers:
        if handler.name == "console":
            handler.setLevel(logging.CRITICAL)
    context = ray.data.DataContext.get_current().copy()
    context.enable_progress_bars = context.print_on_execution_start = False
    context.execution_no_progress_timeout_s = (
        -1
    )  # A worker may first have to download models or build an index.
    return context


def _results_in(blocks: Iterator[Any]) -> Iterator[Any]:
    try:
        for row in (row for block in blocks for row in block.to_pylist()):
            results, failure = pickle.loads(row["pickled"])
            yield from results
            if failure:
                raise type(failure)(f"On a Ray worker: {failure}")
    except ray.exceptions.RayError as error:
        cause = one_line(str(error).strip().splitlines()[-1])[:300]
        raise ClusterError(
            f"Ray gave up ({cause}). Check that every node has this version of Sous, and memory for its workers."
            " What was finished is kept."
        ) from error


def _fetched(fetch: Callable[[Any], Any], row: dict[str, bytes]) -> dict[str, bytes]:
    return {"pickled": pickle.dumps(list(map(fetch, pickle.loads(row["pickled"]))))}


@dataclass(repr=False)
class _Sealed:
    """Ray logs an actor's arguments, and the settings may hold a key."""

    pickled: bytes


class _Actor:
    def __init__(self, hire: _Sealed) -> None:
        self._hire = hire
        self._worker: Worker[Any, Any] | None = None

    def __call__(self, row: dict[str, bytes]) -> dict[str, bytes]:
        """Sous' own errors go back as values, which Ray would otherwise bury in a traceback."""
        results: list[Any] = []
        try:
            self._worker = self._worker or pickle.loads(self._hire.pickled)()
            results.extend(self._worker(pickle.loads(row["pickled"])))
        except SousError as error:
            return {"pickled": pickle.dumps((results, error))}
        return {"pickled": pickle.dumps((results, None))}


@dataclass(frozen=True)
class _Loan:
    """Files in Ray's object store, which the first worker on a machine writes out for all of them."""

    name: str
    files: dict[str, list[Any]]

    @property
    def _folder(self) -> Path:
        return Path(ray.get_runtime_context().get_temp_dir(), self.name)

    def home(self) -> Path:
        home, unfinished = self._folder / "home", self._folder / "part"
        with using(self._folder):
            self._folder.mkdir(mode=0o700, exist_ok=True)
            with exclusively(self._folder / "lock", "Waiting for another worker"):
                if not home.exists():
                    unfinished.mkdir(exist_ok=True)
                    for name, pieces in self.files.items():
                        with (unfinished / name).open("wb") as file:
                            file.writelines(map(ray.get, pieces))
                    unfinished.rename(home)
        return home

    def end(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


def _put(path: Path) -> list[Any]:
    with path.open("rb") as file:
        return [ray.put(piece) for piece in iter(partial(file.read, _PIECE_BYTES), b"")]


def _on_every_node(call: Callable[[], None]) -> None:
    task = ray.remote(lambda: call())
    calls = [
        task.options(num_cpus=0, label_selector={_ON_NODE: node["NodeID"]}).remote() for node in _nodes()
    ]
    ray.wait(calls, num_returns=len(calls), timeout=_TIDYING_SECONDS)
