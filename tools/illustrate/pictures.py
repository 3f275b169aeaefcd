"""A recipe's pictures as files."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, overload

from PIL.Image import Image

from tools.base.disk import using
from tools.base.errors import BadInput
from tools.base.text import numbered_steps
from tools.illustrate.shelf import pixel_digest, png_of, read_png, write_whole

SHEET = "sheet.png"


@dataclass(frozen=True)
class Picture:
    step: int
    """Counted from 1."""
    path: Path
    image: Image = field(repr=False, compare=False)
    prompt: str | None
    """None for your own photo."""
    new: bool = False
    """Drawn in this call, and not kept from an earlier one."""

    @property
    def generated(self) -> bool:
        return self.prompt is not None

    def __fspath__(self) -> str:
        return str(self.path)


@dataclass(frozen=True)
class Pictures(Sequence[Picture]):
    pictures: tuple[Picture, ...]
    sheet: Path
    model: str
    warnings: tuple[str, ...] = ()
    replaced: tuple[Path, ...] = ()
    """Files of this recipe's earlier pictures that were replaced or removed."""

    @overload
    def __getitem__(self, index: int) -> Picture: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Picture]: ...
    def __getitem__(self, index: int | slice) -> Picture | Sequence[Picture]:
        return self.pictures[index]

    def __len__(self) -> int:
        return len(self.pictures)

    @property
    def paths(self) -> list[Path]:
        return [each.path for each in self]

    @property
    def summary(self) -> str:
        kinds = {
            "Drew {}.": [each.step for each in self if each.new],
            "Kept the drawing of {}.": [each.step for each in self if each.generated and not each.new],
            "Used the photo of {}.": [each.step for each in self if not each.generated],
        }
        return " ".join(words.format(steps_in_words(steps)) for words, steps in kinds.items() if steps)

    def to_dict(self) -> dict[str, Any]:
        pictures = [
            {
                "step": one.step,
                "path": str(one.path),
                "generated": one.generated,
                "new": one.new,
                "prompt": one.prompt,
            }
            for one in self
        ]
        files = {"sheet": str(self.sheet), "replaced": list(map(str, self.replaced))}
        return {"pictures": pictures, **files, "model": self.model, "warnings": list(self.warnings)}


def steps_in_words(steps: Sequence[int]) -> str:
    if len(steps) > 2 and list(steps) == list(range(steps[0], steps[-1] + 1)):
        return f"steps {steps[0]} to {steps[-1]}"
    return numbered_steps(steps)


class Folder:
    """A file is replaced only if Sous wrote it for a recipe of this title, and its pixels have not changed since."""

    def __init__(self, path: Path, title: str) -> None:
        self.path, self.title = path, title

    def of_step(self, step: int) -> Path:
        return self.path / f"step-{step:02}.png"

    def in_the_way(self, steps: Collection[int]) -> Path | None:
        with using(self.path):
            files = (self.path / SHEET, *map(self.of_step, steps))
            return next((file for file in files if os.path.lexists(file) and not self._is_own(file)), None)

    def check(self, steps: Collection[int]) -> None:
        if file := self.in_the_way(steps):
            raise BadInput(
                f"{file} already exists and is not Sous' picture of this recipe; use another folder."
            )

    def write(self, images: Mapping[Path, tuple[Image, str]]) -> tuple[Path, ...]:
        """Each image with its description. Gives the files that held another picture, or one that is out of date."""
        replaced = []
        for path, (image, description) in images.items():
            old, pixels = read_png(path), pixel_digest(image)
            if old and old.info.get("Pixels") == pixels:
                continue
            write_whole(
                path,
                png_of(image, Title=self.title, Description=description, Software="Sous", Pixels=pixels),
            )
            replaced += [path] * bool(old)
        with using(self.path):
            for path in list(self._left_over(images)):
                path.unlink()
                replaced.append(path)
        return tuple(replaced)

    def _left_over(self, wanted: Collection[Path]) -> Iterator[Path]:
        for path in sorted(self.path.glob("step-[0-9][0-9].png")):
            if path not in wanted and self._is_own(path):
                yield path

    def _is_own(self, path: Path) -> bool:
        if not (path.is_file() and (image := read_png(path))):
            return False
        return (image.info.get("Title"), image.info.get("Pixels")) == (self.title, pixel_digest(image))
