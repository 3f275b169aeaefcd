"""Finds a model's folder: on disk, in the Hugging Face cache, or by downloading it."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PurePosixPath
from typing import Any, Self

from tools.base.errors import ModelError, SousError
from tools.base.job import Progress, report
from tools.base.text import one_line
from tools.models.quiet import silence_libraries
from tools.models.waiting import cancellable

_HUB_SECONDS = 30
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")
# The top folder, and the numbered modules of a sentence-transformers model: not onnx/ or openvino/.
_NEEDED_FOLDER = re.compile(r"\.|\d+_\w+")
_SETTINGS_SUFFIXES = {".json", ".txt", ".model", ".jinja"}
_WEIGHTS_BY_PREFERENCE = (
    re.compile(r"(adapter_)?model(-\d+-of-\d+)?\.safetensors"),
    re.compile(r"(adapter|pytorch)_model(-\d+-of-\d+)?\.bin"),
)

Needed = Callable[[Iterable[str]], list[str]]
"""Chooses among a repository's files; none, if it is not the kind of model wanted."""


def needed_files(paths: Iterable[str]) -> list[str]:
    """For transformers: the settings and one copy of the weights."""
    files = [file for file in map(PurePosixPath, paths) if _NEEDED_FOLDER.fullmatch(str(file.parent))]
    weights = first_matching(files, _WEIGHTS_BY_PREFERENCE)
    return settings_among(files) + weights if weights else []


def first_matching(files: Sequence[PurePosixPath], patterns: Iterable[re.Pattern[str]]) -> list[str]:
    """Those whose names match the first pattern that any matches."""
    found = ([str(file) for file in files if pattern.fullmatch(file.name)] for pattern in patterns)
    return next(filter(None, found), [])


def settings_among(files: Iterable[PurePosixPath]) -> list[str]:
    return [str(file) for file in files if file.suffix in _SETTINGS_SUFFIXES]


def model_folder(name: str | Path, needed: Needed = needed_files) -> Path:
    """The folder of a model given by path or hub name. The network is used only for what is missing."""
    silence_libraries()
    name = str(name)
    try:
        if name and (folder := Path(name).expanduser()).is_dir():
            return folder
    except (OSError, RuntimeError) as error:
        raise ModelError(f"The model folder {one_line(name)} cannot be read; check its path.") from error
    if not _HUB_NAME.fullmatch(name):
        raise ModelError(f"There is no model folder at {one_line(name)}; give a folder or a hub name.")
    return cached_folder(name, needed) or cancellable(lambda: _download(name, needed))


def cached_folder(name: str, needed: Needed = needed_files) -> Path | None:
    """The cache's folder for a hub name, if every file that the model needs is in it."""
    silence_libraries()
    from huggingface_hub import snapshot_download

    try:
        files = _needed_sizes(name, needed)
        folder = snapshot_download(name, allow_patterns=list(files), local_files_only=True)
    except (LookupError, OSError, ValueError):
        return None
    return Path(folder) if files else None


def version_of(name: str | None) -> str:
    """A hub name stands for itself. A folder's files count too, as training again keeps its name."""
    if not (name and os.path.exists(path := os.path.expanduser(name))):  # noqa: PTH110, PTH111 - never raise
        return name or ""
    place = Path(path).resolve()
    files = sorted((place, *place.glob("*.*"), *place.glob("*/*.*")))
    weights = [file for file in files if file.suffix in (".safetensors", ".bin") and file.is_file()]
    return f"{place} {[file.stat().st_mtime_ns for file in weights]}"


def readable_size(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{max(1, round(size / 1e6))} MB"


def _needed_sizes(name: str, needed: Needed) -> dict[str, int]:
    from huggingface_hub import get_cached_repo_tree
    from huggingface_hub.errors import CachedRepoTreeNotFoundError

    try:
        sizes = {file.path: file.size for file in get_cached_repo_tree(name)}
    except CachedRepoTreeNotFoundError as error:
        raise LookupError(name) from error
    return {path: sizes[path] for path in needed(sizes)}


def _download(name: str, needed: Needed) -> Path:
    from huggingface_hub import HfApi, constants, hf_hub_download, snapshot_download

    constants.HF_HUB_DISABLE_XET = True  # A Xet transfer cannot be stopped from its progress callback.
    try:
        Path(constants.HF_HUB_CACHE).mkdir(parents=True, exist_ok=True)
        # The calls below would wait for a silent hub for ever, and retry a dead one for half a minute.
        HfApi().model_info(name, timeout=_HUB_SECONDS)
        # This fetches no file, but stores the listing by which a complete download is known later.
        folder = Path(snapshot_download(name, allow_patterns=[]))
        sizes = _needed_sizes(name, needed)
        if not sizes:
            library = "transformers" if needed is needed_files else "diffusers"
            raise ModelError(f"{name} has no PyTorch weights; choose a model made for {library}.")
        missing = {file: size for file, size in sizes.items() if not (folder / file).is_file()}
        total, done = sum(missing.values()), 0

        def advance(size: int) -> None:
            nonlocal done
            done += size
            report(Progress(f"Downloading {name} ({readable_size(total)})", min(done, total), total))

        for file, size in missing.items():
            advance(0)
            expected = done + size
            hf_hub_download(name, file, revision=folder.name, tqdm_class=_bar(advance))
            advance(expected - done)
    except SousError:
        raise
    except Exception as error:  # The client lets through the errors of whichever HTTP library it uses.
        raise ModelError(f"Could not download {name}: {_advice(error)}.") from error
    return folder


def _advice(error: BaseException) -> str:
    from huggingface_hub import constants, errors

    status = getattr(getattr(error.__cause__ or error, "response", None), "status_code", None)
    if constants.HF_HUB_OFFLINE:
        return "offline mode is on, so unset HF_HUB_OFFLINE and try again"
    if isinstance(error, errors.GatedRepoError):
        return "accept its terms on huggingface.co, then set HF_TOKEN"
    if isinstance(error, errors.HFValidationError) or status in (401, 403, 404):
        return "the hub offers no such model, so check the name, or set HF_TOKEN if it is private"
    if isinstance(error, OSError) and error.strerror and not isinstance(error, ConnectionError):
        return f"{error.strerror.lower()} in {constants.HF_HUB_CACHE}, so fix that or set HF_HOME"
    if status:
        return f"the hub answered with error {status}, so try again later"
    return "check your internet connection and try again"


def _bar(advance: Callable[[int], None]) -> Any:
    """What the client takes for a tqdm class."""

    class Bar:
        def __init__(self, **_: object) -> None: ...

        def __enter__(self) -> Self:
            return self

        def __exit__(self, *_: object) -> None: ...

        def update(self, size: int) -> None:
            advance(size)

    return Bar
