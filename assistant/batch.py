"""Recipes for a folder of photos, as JSON Lines."""

import math
import os
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PIL.Image import Image

from assistant.api import Assistant
from assistant.configured_model import ConfiguredModel
from assistant.output import recipe_data
from assistant.scale.indexing import index
from assistant.scale.ledger import Ledger, Row
from assistant.scale.place import Work, Worker, check_place, place_for
from assistant.settings import Settings
from graphs.batching import ENCODED_AT_ONCE, Outcome, Unreadable, recipes_for
from graphs.wording import is_unsure
from tools.base.disk import exclusively, is_read_only
from tools.base.errors import BadInput, NoRecipe, NotFood, SousError
from tools.base.job import Progress, check_cancelled, report
from tools.base.text import number_of
from tools.cookbook.vectors import digest
from tools.household.profile import described
from tools.models.interfaces import ChatModel
from tools.models.photos import PHOTO_SUFFIXES, open_photo

_STATUS_OF: dict[type, str] = {NotFood: "not_food", Unreadable: "unreadable", NoRecipe: "no_recipe"}
_SETTLED = ("recipe", "not_food")
# So many failures in a row are not the photos' fault.
_MOST_FAILURES = 10
_MOST_SENT_AT_ONCE = 32


@dataclass(frozen=True)
class BatchReport:
    """The counts are of the folder's photos, those of earlier runs included."""

    out: str
    recipes: int
    not_food: int
    failed: int
    earlier: int
    """How many were done before this run."""

    def __str__(self) -> str:
        counts = [f"{number_of(self.recipes, 'recipe')}"]
        others = {"not food": self.not_food, "failed": self.failed}
        counts += [f"{count:,} {what}" for what, count in others.items() if count]
        earlier = f" {self.earlier:,} of these {'was' if self.earlier == 1 else 'were'} there already."
        again = " Each failure's row gives its reason, and the same command tries it again."
        return f"{self.out}: {', '.join(counts)}." + earlier * bool(self.earlier) + again * bool(self.failed)


class Photo(NamedTuple):
    name: str
    """Its path from the output's folder, where `sous import` would look for it."""
    size: int


Fetched = tuple[Photo, Image | Unreadable]


def batch(
    sous: Assistant,
    folder: str | Path,
    out: str | Path,
    *,
    ray: str | None = None,
    workers: int | None = None,
) -> BatchReport:
    """Writes a row to `out` for each photo under `folder` that lacks one, here or on the Ray cluster `ray`."""
    check_place(ray, workers)
    file = _real(out)
    if os.path.exists(file) and not file.is_file():  # noqa: PTH110 - never raises
        raise BadInput(f"{out} is not a file; name one, such as recipes.jsonl.")
    if not os.path.isdir(file.parent):  # noqa: PTH112
        raise BadInput(f"There is no folder {file.parent} to write {file.name} in.")
    if is_read_only(file if file.is_file() else file.parent):
        raise BadInput(f"Cannot write {out}; allow writing, or name another file.")
    lock = sous.settings.cache / "locks" / digest(os.fsencode(file))
    with sous._reporting(), exclusively(lock, f"Waiting for another Sous to finish {file.name}"):
        photos, ledger = _photos_in(_real(folder), file.parent), Ledger(file)
        if not len(sous.cookbook):
            raise NoRecipe("The cookbook is empty; import some recipes, or turn starter_cookbook on.")
        statuses, tried = _resume(ledger, _real(folder), photos, _household(sous))
        earlier = len(statuses)
        # What failed before comes last, lest it stop the run before the rest have had a turn.
        if todo := sorted(
            (each for each in photos if each.name not in statuses), key=lambda p: p.name in tried
        ):
            with closing(_rows(sous, todo, file.parent, ray, workers)) as rows:
                _write(rows, ledger, statuses, len(photos))
    counts = Counter(statuses.values())
    recipes, not_food = counts["recipe"], counts["not_food"]
    return BatchReport(str(out), recipes, not_food, len(photos) - recipes - not_food, earlier)


def _real(path: str | Path) -> Path:
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 - never raises


def _path_of(base: Path, name: str) -> Path:
    return Path(os.path.normpath(base / name))


def _photos_in(folder: Path, base: Path) -> list[Photo]:
    def refuse(error: OSError) -> None:
        raise BadInput(f"Cannot read the folder {error.filename}: {str(error.strerror).lower()}.")

    photos = []
    for place, folders, files in os.walk(folder, onerror=refuse):
        check_cancelled()
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        with suppress(ValueError):  # On Windows, no path leads from one drive to another.
            place = os.path.relpath(place, base)
        for path in (Path(place, name) for name in sorted(files) if not name.startswith(".")):
            if path.suffix.lower() in PHOTO_SUFFIXES:
                photos.append(Photo(path.as_posix(), _size_of(base / path)))
    if not photos:
        raise BadInput(f"{folder} holds no photos; use JPEG, PNG, WebP or HEIC.")
    return photos


def _size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0  # Opening it will say what is wrong.


def _household(sous: Assistant) -> list[str]:
    return sorted(map(described, sous._restrictions))


def _resume(
    ledger: Ledger, folder: Path, photos: Sequence[Photo], household: list[str]
) -> tuple[dict[str, str], set[str]]:
    """The status of each photo that needs no more work, and all that had a row. The others' rows are dropped."""
    sizes, statuses, tried = dict(photos), {}, set()
    for row in ledger.rows():
        if row["status"] == "recipe" and row.get("household") != household:
            raise BadInput(
                f"The recipes in {ledger.path} were made for other allergies or diets than the household has now,"
                " so their warnings do not hold. Name another file."
            )
        tried.add(row["photo"])
        if row["status"] in _SETTLED and row["bytes"] == sizes.get(row["photo"]):
            statuses[row["photo"]] = row["status"]
    if tried and not any(_path_of(ledger.path.parent, name).is_relative_to(folder) for name in tried):
        raise BadInput(
            f"{ledger.path} is another folder's, or it or the photos were moved. Name another file."
        )
    ledger.keep_only(lambda row: row["photo"] in statuses or row["photo"] not in sizes)
    return statuses, tried


def _write(rows: Iterator[Row], ledger: Ledger, statuses: dict[str, str], total: int) -> None:
    failures = 0
    for row in rows:
        ledger.add(row)
        statuses[row["photo"]] = status = row["status"]
        report(Progress("Making recipes", len(statuses), total))
        # A photo that is unreadable or not food never reached the model, so it says nothing of it.
        failures = 0 if status == "recipe" else failures + (status == "failed")
        if failures == _MOST_FAILURES and len(statuses) < total:
            raise SousError(
                f"Stopped, as {failures} photos in a row failed. {row['error']} The same command carries on."
            )


def _rows(
    sous: Assistant, photos: Sequence[Photo], base: Path, ray: str | None, workers: int | None
) -> Generator[Row, None, None]:
    settings = sous.settings
    index(sous, ray=ray, workers=workers)  # Or each worker would do it for itself.
    most = math.ceil(len(photos) / ENCODED_AT_ONCE)
    if settings.server_url:
        most = min(most, settings.concurrency)
    with place_for(ray, workers, most, settings.device) as place:
        hire = partial(_worker, sous)
        if ray is not None:
            # The workers share the bound on requests.
            settings = settings.model_copy(
                update={"concurrency": max(settings.concurrency // place.workers, 1)}
            )
            own_model = None if isinstance(sous._model, ConfiguredModel) else sous._model
            hire = partial(_hire, settings, own_model, place.lend(sous._database))
        sent = min(max(ENCODED_AT_ONCE, _at_once(settings)), _MOST_SENT_AT_ONCE)
        yield from place.run(Work(photos, partial(_fetch, base), hire, sent))


def _at_once(settings: Settings) -> int:
    """A local model works on one photo at a time."""
    return settings.concurrency if settings.server_url else 1


def _fetch(base: Path, photo: Photo) -> Fetched:
    """Only pixels go on: no location or other metadata."""
    try:
        return photo, open_photo(_path_of(base, photo.name))
    except BadInput as error:
        return photo, Unreadable(str(error))


def _hire(settings: Settings, model: ChatModel | None, home: Callable[[], Path]) -> Worker[Fetched, Row]:
    given: dict[str, Any] = dict(settings) | {"home": (folder := home())}
    if folder != settings.home:
        del given["cache"]  # Another machine has its own.
    return _worker(Assistant(chat_model=model, **given))


def _worker(sous: Assistant) -> Worker[Fetched, Row]:
    return partial(_work, sous)


def _work(sous: Assistant, photos: Iterable[Fetched]) -> Iterator[Row]:
    for photo, outcome in recipes_for(sous._kitchen, photos, _at_once(sous.settings)):
        yield {"photo": photo.name, "bytes": photo.size} | _fields(sous, outcome)


def _fields(sous: Assistant, outcome: Outcome) -> Row:
    if isinstance(outcome, Exception):
        reason = str(outcome) if isinstance(outcome, SousError) else f"Sous met a bug: {outcome!r}."
        return {"status": _STATUS_OF.get(type(outcome), "failed"), "error": reason}
    return {
        "status": "recipe",
        **recipe_data(outcome),
        "unsure": is_unsure(outcome),
        "household": _household(sous),
        "warnings": sous.warnings(outcome),
    }
