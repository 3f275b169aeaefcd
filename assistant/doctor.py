"""What Sous needs, and whether it is there. Nothing is downloaded, and no model is loaded."""

# os.path never raises on what a setting may hold, such as an unknown ~user; pathlib does.
# ruff: noqa: PTH110, PTH111, PTH112, PTH113

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from assistant import equipment
from assistant.configured_model import ConfiguredModel
from assistant.settings import Settings
from tools.base.address import server_address
from tools.base.data import load_toml
from tools.base.errors import Cancelled, ModelError, SousError, StoreError
from tools.base.job import Job, Progress, report
from tools.base.text import number_of
from tools.cookbook.index import chroma_settings
from tools.cookbook.schema import open_store
from tools.cookbook.shelf import Shelf
from tools.cookbook.store import Store
from tools.models.devices import find_device, memory_gb
from tools.models.diffusion.files import lora_files, pipeline_files
from tools.models.diffusion.samplers import DEFAULT_MODEL
from tools.models.hub import Needed, cached_folder, needed_files, readable_size
from tools.models.interfaces import ChatModel
from tools.models.waiting import cancellable
from tools.models.whisper import default_whisper

PATIENCE_SECONDS = 30.0
_LEAST_FREE_BYTES = 50_000_000

State = Literal["ok", "note", "problem"]
_Finding = tuple[State, str]


@dataclass(frozen=True)
class Check:
    name: str
    state: State
    """A `note` is something that Sous will put right itself, such as a download."""
    text: str
    """What was found, and what to do about it."""
    about: Literal["model", "store"]


@dataclass(frozen=True)
class Checkup:
    checks: tuple[Check, ...]

    @property
    def problems(self) -> list[Check]:
        return [each for each in self.checks if each.state == "problem"]

    def __str__(self) -> str:
        width, count = max(len(each.name) for each in self.checks), len(self.problems)
        lines = (f"{each.state:<7}  {each.name:<{width}}  {each.text}" for each in self.checks)
        return "\n".join((*lines, "", f"{count or 'No'} problem{'s' * (count != 1)} found."))


def checkup(settings: Settings, model: ChatModel) -> Checkup:
    return Checkup((*_models(settings, model), *_stores(settings)))


def _checked(name: str, about: Literal["model", "store"], look: Callable[[], _Finding]) -> Check:
    try:
        return Check(name, *look(), about)
    except Cancelled:
        raise
    except (SousError, OSError) as error:
        return Check(name, "problem", str(error), about)


def _models(settings: Settings, model: ChatModel) -> Iterator[Check]:
    report(Progress("Checking the device and the models"))
    yield (device := _checked("device", "model", partial(_device, settings.device)))
    has_device = device.state == "ok"  # The default models depend on it.
    is_local = isinstance(model, ConfiguredModel) and not settings.server_url
    chat_model = model.name if is_local and (has_device or settings.model) else None
    writes_unbidden = bool(chat_model) and settings.strategy == "auto" and model.abilities.writes
    is_asked = settings.look or settings.strategy == "write" or writes_unbidden
    speech_model = settings.speech_model or (default_whisper(settings.device) if has_device else None)
    wanted: list[tuple[str, str | None, Needed, bool]] = [
        ("text encoder", settings.text_encoder, needed_files, True),
        ("photo encoder", settings.photo_encoder, needed_files, True),
        ("model", chat_model, needed_files, is_asked),
        ("adapter", settings.adapter if is_local else None, needed_files, True),
        ("speech model", speech_model, needed_files, False),
        ("detector", settings.detector, needed_files, False),
        ("image model", settings.image_model or DEFAULT_MODEL, pipeline_files, False),
        ("image LoRA", settings.image_lora, lora_files, False),
    ]
    for role, name, needed, is_essential in wanted:
        if name:
            yield _checked(role, "model", partial(_weights, name, needed, is_essential=is_essential))
    if settings.server_url:
        report(Progress("Asking the model's server"))
        yield _checked("model server", "model", partial(_model_server, settings, model))


def _device(name: str) -> _Finding:
    gigabytes = memory_gb(device := find_device(name))
    return "ok", f"{device}, {gigabytes:.1f} GB" if gigabytes else f"{device}, {os.cpu_count()} cores"


def _weights(name: str, needed: Needed, *, is_essential: bool) -> _Finding:
    place = os.path.expanduser(name)
    if os.path.isfile(place) and needed is lora_files:
        return "ok", f"{name}, {readable_size(Path(place).stat().st_size)}"
    if not (folder := Path(place) if os.path.isdir(place) else cached_folder(name, needed)):
        return _download(name, is_essential=is_essential)
    paths = (*folder.glob("*"), *folder.glob("*/*"))
    if not (files := needed(each.relative_to(folder).as_posix() for each in paths if each.is_file())):
        raise ModelError(f"{folder} holds no weights for this; name another folder or a hub name.")
    size = readable_size(sum((folder / file).stat().st_size for file in files))
    return "ok", f"{name}, {'on disk' if os.path.isdir(place) else 'downloaded'}, {size}"


def _download(name: str, *, is_essential: bool) -> _Finding:
    from huggingface_hub import constants, errors
    from huggingface_hub.utils._validators import validate_repo_id

    try:
        validate_repo_id(name)
    except errors.HFValidationError:
        raise ModelError(f"There is no model folder at {name}; give a folder or a hub name.") from None
    size = load_toml(__file__, "downloads.toml").get(name, 0) * 1_000_000
    missing = f"{name}{f' (about {readable_size(size)})' * bool(size)} is not downloaded"
    if constants.HF_HUB_OFFLINE:
        obstacle = "offline mode is on; unset HF_HUB_OFFLINE"
    elif shutil.disk_usage(_nearest(Path(constants.HF_HUB_CACHE))).free < size:
        obstacle = f"{constants.HF_HUB_CACHE} has no room for it; free some space, or set HF_HOME"
    else:
        return "note", f"{missing}; it will be when first needed."
    return "problem" if is_essential else "note", f"{missing}, and {obstacle}."


def _model_server(settings: Settings, model: ChatModel) -> _Finding:
    """One token, as only a real request shows that the key and the model's name are right."""
    job = Job()

    def ask() -> None:
        with job.running():
            model.complete(["Say OK."], max_tokens=1)

    try:
        cancellable(ask, PATIENCE_SECONDS)
    except TimeoutError:
        raise ModelError(
            f"{settings.server_url} did not answer within {PATIENCE_SECONDS:g} seconds. "
            "If it is loading the model, try again; if not, check its log."
        ) from None
    finally:
        job.stop.set()
    return "ok", f"{model.name} answers at {settings.server_url}"


def _stores(settings: Settings) -> Iterator[Check]:
    report(Progress("Checking the store and the index"))
    checks = [_checked("store", "store", partial(_store, settings.home))]
    if settings.chroma_url:
        checks.append(_checked("Chroma server", "store", partial(_chroma_server, settings.chroma_url)))
    yield from checks
    if all(each.state != "problem" for each in checks):
        yield _checked("index", "store", partial(_index, settings))
    yield _checked("cache", "store", lambda: ("ok", f"{settings.cache}, {_room_in(settings.cache, 'cache')}"))


def _nearest(path: Path) -> Path:
    return next(each for each in (path, *path.parents) if os.path.exists(each))


def _room_in(folder: Path, setting: str) -> str:
    if not (nearest := _nearest(folder)).is_dir():
        raise StoreError(f"{nearest} is not a folder; set {setting} to one.")
    if not os.access(nearest, os.W_OK):
        raise StoreError(f"{nearest} is read-only; allow writing, or set {setting} to another folder.")
    if (free := shutil.disk_usage(nearest).free) < _LEAST_FREE_BYTES:
        raise StoreError(f"The disk of {folder} is nearly full; free some space.")
    return f"{readable_size(free)} free"


def _store(home: Path) -> _Finding:
    room = _room_in(home, "home")
    with closing(open_store(home)) as database:
        if not (file := database.path).exists():
            return "ok", f"{file} will be made when there is something to keep; {room}"
        if not os.access(file, os.W_OK):
            raise StoreError(f"{file} is read-only; allow writing, or set home to another folder.")
        if database.rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise StoreError(
                f"{file} is damaged; put a backup in its place, or move it away to start afresh."
            )
        count, size = len(Store(database)), readable_size(file.stat().st_size)
    return "ok", f"{file}, {number_of(count, 'recipe')} of your own, {size}; {room}"


def _chroma_server(url: str) -> _Finding:
    import chromadb

    url = server_address(url, "chroma_url must look like http://localhost:8000.").geturl()

    def ask() -> None:
        with closing(chromadb.HttpClient(url, settings=chroma_settings())) as client:  # type: ignore[type-var]
            client.heartbeat()

    try:
        cancellable(ask, PATIENCE_SECONDS)
    except Cancelled:
        raise
    except Exception as error:  # The client raises its own errors, httpx's, and plain Exceptions.
        raise StoreError(f"No Chroma server answers at {url}; start it, or check chroma_url.") from error
    return "ok", f"answers at {url}"


def _index(settings: Settings) -> _Finding:
    database = open_store(settings.home)
    encoders = equipment.encoders(settings.photo_encoder, settings.text_encoder, settings.device)
    with closing(Shelf(database, encoders, lambda _: 0, settings.chroma_url)) as shelf:
        if not (database.path.exists() and shelf.store.last_id):
            return "ok", "you have no recipes of your own to index"
        behind = shelf.store.last_id - shelf.indexed_through()
    if behind <= 0:
        return "ok", "in step with the store"
    return "note", f"{behind:,} behind the store; run `sous index`, or the next search will catch up."
