"""Loading weights once, on first use, with failures put in a sentence."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar
from weakref import WeakSet

from tools.base.errors import ModelError, SousError
from tools.base.job import Progress, check_cancelled, report
from tools.base.text import one_line
from tools.models.devices import find_device, is_out_of_memory, release_memory
from tools.models.hub import Needed, model_folder, needed_files
from tools.models.waiting import holding

if TYPE_CHECKING:
    import torch

T = TypeVar("T")
Result = TypeVar("Result")

# transformers changes torch's global defaults while it builds a model, so only one is built at a time.
_building = threading.Lock()
_in_memory: "WeakSet[Lazy[Any]]" = WeakSet()
"""Guarded by `_building`."""


class Lazy(Generic[T]):
    """A model that is loaded by the first thread to use it, and used by one thread at a time.

    When memory runs out, idle models on the same device give way. They are loaded again on their next use.
    """

    def __init__(
        self, name: str, device: str, load: Callable[[Path, "torch.device"], T], needed: Needed = needed_files
    ) -> None:
        self._name, self._device, self._load, self._needed = name, device, load, needed
        self._loaded: T | None = None
        self._place: torch.device | None = None
        self._lock = threading.Lock()

    @contextmanager
    def use(self) -> Iterator[T]:
        with holding(self._lock):
            if self._loaded is None:
                self._loaded = self._with_room(self._build)
            import torch

            try:
                with torch.inference_mode():
                    yield self._loaded
            except (MemoryError, RuntimeError) as error:
                raise failure(self._name, "run", error) from error

    def run(self, work: Callable[[T], Result]) -> Result:
        """As `use`, and tried again if memory ran out and another model gave way."""

        def attempt() -> Result:
            with self.use() as loaded:
                return work(loaded)

        return self._with_room(attempt)

    def _with_room(self, attempt: Callable[[], Result]) -> Result:
        try:
            return attempt()
        except ModelError as error:
            if not (error.__cause__ and is_out_of_memory(error.__cause__) and self._unload_others()):
                raise
        release_memory()  # Only here has the error let go of the attempt's tensors.
        return attempt()

    def _unload_others(self) -> bool:
        with holding(_building):
            others = [other for other in _in_memory if other is not self and other._place == self._place]
            return bool([other for other in others if other._unload_if_idle()])

    def _unload_if_idle(self) -> bool:
        if not self._lock.acquire(blocking=False):
            return False
        self._loaded = None
        _in_memory.discard(self)
        self._lock.release()
        return True

    def _build(self) -> T:
        folder = model_folder(self._name, self._needed)
        report(Progress(f"Loading {self._name}"))
        with holding(_building):
            self._place = find_device(self._device)
            from transformers.utils import logging

            logging.disable_progress_bar()  # type: ignore[no-untyped-call]
            try:
                loaded = self._load(folder, self._place)
            except SousError:
                raise
            except Exception as error:  # A damaged folder can raise nearly anything.
                raise failure(self._name, "load", error, f"; check the files in {folder}") from error
            _in_memory.add(self)
            return loaded


def pretrained(
    kind: Any, folder: Path, device: "torch.device", dtype: "torch.dtype | str", **options: Any
) -> Any:
    """A transformers model that stops between layers when the job is cancelled."""
    model, found = kind.from_pretrained(
        folder, dtype=dtype, device_map=device, local_files_only=True, output_loading_info=True, **options
    )
    # transformers would fill the gaps with random numbers.
    if found["missing_keys"]:
        raise ValueError(f"it lacks weights that {type(model).__name__} needs")
    stop_between_layers(model)
    return model


def stop_between_layers(model: "torch.nn.Module") -> None:
    import torch

    for layers in model.modules():
        if isinstance(layers, torch.nn.ModuleList):
            for layer in layers.children():
                layer.register_forward_pre_hook(lambda *_: check_cancelled())


def failure(name: str, verb: str, error: Exception, advice: str = "") -> ModelError:
    cause = re.split(r"\.\s|\n", str(error).strip())[0].rstrip(".:") or type(error).__name__
    if is_out_of_memory(error):
        return ModelError(f"There is not enough memory to {verb} {name}; choose a smaller model.")
    return ModelError(one_line(f"Could not {verb} {name} ({cause[:200]}){advice}."))
