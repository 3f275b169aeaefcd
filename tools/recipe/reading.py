"""A recipe file's text."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.base.errors import BadInput
from tools.recipe.markdown import MAX_CHARACTERS


@contextmanager
def reading(path: Path | str, *damage: type[Exception]) -> Iterator[None]:
    """Turns a failure to read into a sentence. `damage` lists the errors of the file's format."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise BadInput(f"{path} is not UTF-8 text; save it as UTF-8.") from error
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {(error.strerror or str(error)).lower()}.") from error
    except damage as error:
        raise BadInput(f"{path} is truncated or damaged.") from error


def read_text(path: Path) -> str:
    """No more than it takes to know that it is too long for a recipe."""
    with reading(path), path.open(encoding="utf-8-sig") as file:
        return file.read(MAX_CHARACTERS + 1)
