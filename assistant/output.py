"""What the command prints: results on stdout, everything else on stderr."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, TextIO

from tools.base.errors import SousError
from tools.base.job import Event, Progress
from tools.base.text import printable

if TYPE_CHECKING:
    from collections.abc import Callable

    from tools.recipe.change import Change
    from tools.recipe.recipe import Recipe


def result(text: object, data: object, *, as_json: bool) -> None:
    written = json.dumps(data, ensure_ascii=False, indent=2) if as_json else printable(str(text)).rstrip("\n")
    try:
        print(written, flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        discard(sys.stdout)
        raise SousError(f"Cannot write the result: {str(error.strerror).lower()}.") from error


def discard(stream: TextIO) -> None:
    """What cannot be written would fail again, noisily, as Python ends."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def aside(*lines: str) -> None:
    for line in filter(None, lines):
        print(printable(line), file=sys.stderr)


def warn(warnings: "list[str] | tuple[str, ...]") -> None:
    aside(*(f"⚠ {warning}" for warning in warnings))


def allergen_data(recipe: "Recipe") -> dict[str, list[str]]:
    from tools.recipe.restrictions import tags_in

    contains, may_contain = tags_in(recipe)
    unchecked = [str(item) for item in recipe.ingredients if not item.known]
    return {"contains": contains, "may_contain": may_contain, "unchecked": unchecked}


def recipe_data(recipe: "Recipe") -> dict[str, Any]:
    """The first four fields are those that `sous import` reads from JSON Lines."""
    return {
        "title": recipe.title,
        "servings": recipe.servings,
        "ingredients": list(map(str, recipe.ingredients)),
        "steps": list(map(str, recipe.steps)),
        "minutes": recipe.times.total,
        "notes": recipe.notes,
        **allergen_data(recipe),
        **(asdict(recipe.origin) if recipe.origin else {}),
    }


def change_data(change: "Change") -> dict[str, Any]:
    data = {"recipe": recipe_data(change.recipe), "edits": list(map(asdict, change.edits))}
    return data | {"remarks": change.remarks, "warnings": change.warnings}


def changed(change: "Change", *, as_json: bool) -> None:
    result(change.recipe, change_data(change), as_json=as_json)
    aside(change.summary)
    warn(change.warnings)


@contextmanager
def progress_on_stderr() -> "Iterator[Callable[[Event], None]]":
    """A bar on a terminal; elsewhere each stage once, on a line of its own."""
    bar: Any = None
    shown: set[str] = set()

    def listen(event: Event) -> None:
        nonlocal bar
        if not isinstance(event, Progress):
            return
        if not sys.stderr.isatty():
            aside("" if event.message in shown else f"{event.message}…")
        else:
            bar = bar or _start_bar()
            if event.message not in shown:
                for task in bar.task_ids:
                    bar.remove_task(task)
                shown.clear()
                bar.add_task(printable(event.message), total=event.total)
            bar.update(bar.task_ids[0], completed=event.done)
        shown.add(event.message)

    try:
        yield listen
    finally:
        if bar:
            bar.stop()


def _start_bar() -> Any:
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.start()
    return bar
