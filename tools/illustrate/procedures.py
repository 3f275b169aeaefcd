"""Steps with frames, to train and evaluate on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from tools.base.errors import BadInput
from tools.base.job import Progress, report
from tools.base.text import one_line
from tools.cookbook.vectors import digest
from tools.illustrate.prompting import without_amounts
from tools.models.diffusion.clip import ClipEncoder
from tools.models.photos import open_photo
from tools.recipe.reading import reading

FILE = "steps.jsonl"
MOST_STEPS = 100
_LONGEST_LINE = 1_000_000

Frame = Path | bytes


@dataclass(frozen=True)
class Filmed:
    text: str
    frames: tuple[Frame, ...] = ()
    """Moments of the step. After `with_keyframes` there is at most one."""


@dataclass(frozen=True)
class Procedure:
    steps: tuple[Filmed, ...]

    @property
    def numbers(self) -> range:
        return range(1, len(self.steps) + 1)

    @cached_property
    def texts(self) -> list[str]:
        return [without_amounts(step.text) for step in self.steps]

    @cached_property
    def keyframes(self) -> dict[int, Frame]:
        """By step number."""
        return {number: step.frames[0] for number, step in enumerate(self.steps, 1) if step.frames}

    @cached_property
    def name(self) -> str:
        return digest(repr(self.texts))


class _Step(BaseModel, str_strip_whitespace=True):
    caption: str = Field(min_length=1, max_length=4000)
    frame: str | None = None
    frames: list[str] = Field([], max_length=1000)


class _Line(BaseModel):
    steps: list[_Step] = Field(min_length=1, max_length=MOST_STEPS)


def read_procedures(path: Path, problems: list[str]) -> list[Procedure]:
    """YouCook2's steps as JSON Lines, or the folder that holds them. A bad line or frame is left out, and listed."""
    path = path / FILE if path.is_dir() else path
    procedures = []
    with reading(path), path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 1):
            if len(line) == _LONGEST_LINE:
                raise BadInput(f"Line {number} of {path} has more than {_LONGEST_LINE:,} characters.")
            try:
                steps = _Line.model_validate_json(line).steps if line.strip() else []
            except ValidationError as error:
                first = error.errors()[0]
                where = ".".join(map(str, first["loc"]))
                problems.append(one_line(f"{path}, line {number}: {where} {first['msg'].lower()}."))
                continue
            if steps:
                procedures.append(Procedure(tuple(_filmed(step, path.parent, problems) for step in steps)))
    if not any(each.keyframes for each in procedures):
        raise BadInput(f"{path} has no step with a frame that can be read. {''.join(problems[:1])}".strip())
    return procedures


def _filmed(step: _Step, folder: Path, problems: list[str]) -> Filmed:
    frames = []
    for name in filter(None, (step.frame, *step.frames)):
        try:
            open_photo(frame := folder / name)
            frames.append(frame)
        except BadInput as error:
            problems.append(str(error))
    return Filmed(one_line(step.caption), tuple(frames))


def with_keyframes(procedures: Sequence[Procedure], encoder: ClipEncoder) -> list[Procedure]:
    """Each step keeps the frame that scores best against its words."""

    def chosen(step: Filmed) -> Filmed:
        if len(step.frames) < 2:
            return step
        scores = encoder.encode_photos(list(map(open_photo, step.frames))) @ encoder.encode([step.text])[0]
        return replace(step, frames=(step.frames[scores.argmax()],))

    kept = []
    for done, procedure in enumerate(procedures):
        report(Progress("Choosing keyframes", done, len(procedures)))
        kept.append(Procedure(tuple(map(chosen, procedure.steps))))
    return kept
