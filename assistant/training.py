"""Training and evaluation from Python: what `sous train` and `sous eval` call."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from assistant.api import Assistant
from assistant.configured_model import ConfiguredModel
from tools.base.errors import BadInput, StoreError
from tools.generate.training.options import LoraOptions, LoraReport
from tools.illustrate.training.options import CLIP, MemoryOptions, MemoryReport

if TYPE_CHECKING:
    from tools.cookbook.files import Problem
    from tools.evaluate.report import Evaluation
    from tools.illustrate.scoring import Scores
    from tools.recognize.comparison import HeadsReport


def train_lora(
    sous: Assistant, folder: str | Path, source: str | Path | None = None, **options: Any
) -> LoraReport:
    """Trains an adapter for the configured model into `folder`, or goes on with the run that is there.

    `source` is a JSON Lines file, a folder of recipes or Recipe1M's folder; by default, your cookbook.
    The keywords are those of `LoraOptions`.
    """
    from tools.generate.training.corpus import Corpus, corpus_from

    chosen, settings, folder = LoraOptions(**options), sous.settings, Path(folder).expanduser().absolute()
    if settings.server_url:
        raise BadInput("Sous cannot train a server's model; unset server_url and name a local one.")
    kitchen = sous._kitchen
    problems: list[Problem] = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (
            sous._reporting(),
            corpus_from(Path(source).expanduser(), folder / "corpus", kitchen.encoders, problems)
            if source
            else nullcontext(Corpus(kitchen.cookbook, kitchen.database, kitchen.encoders)) as corpus,
        ):
            from tools.generate.training import lora

            report = lora.train_lora(corpus, ConfiguredModel(settings).name, settings.device, folder, chosen)
    except OSError as error:
        raise StoreError(f"Cannot write in {folder}: {(error.strerror or str(error)).lower()}.") from error
    return replace(report, problems=tuple(map(str, problems)))


def train_heads(
    sous: Assistant, *, photos: int | None = None, epochs: int = 30, seed: int = 0
) -> "HeadsReport":
    """Trains the recogniser's heads on your cookbook's photos, or on the first `photos`. A stopped run resumes."""
    if min(epochs, 1 if photos is None else photos) < 1 or not 0 <= seed <= 2**32:
        raise BadInput("The epochs and photos must be at least 1, and the seed from 0 to 4,294,967,296.")
    from tools.recognize import training

    kitchen, checkpoints = sous._kitchen, sous.settings.home / "checkpoints"
    with sous._reporting():
        return training.train_heads(
            kitchen.recogniser,
            kitchen.encoders.photo,
            photos=photos,
            epochs=epochs,
            checkpoints=checkpoints,
            seed=seed,
        )


def train_images(sous: Assistant, folder: str | Path, *sources: str | Path, **options: Any) -> MemoryReport:
    """Trains a memory net for the configured picture model into `folder`, or goes on with the run that is there.

    A source is a `steps.jsonl`, its folder, or a cooking video. The keywords are those of `MemoryOptions`.
    """
    chosen, folder = MemoryOptions(**options), Path(folder).expanduser().absolute()
    from graphs.filming import procedures_from
    from tools.illustrate.training.fitting import fit

    problems: list[str] = []
    try:
        with sous._reporting():
            procedures = procedures_from(sous._kitchen, sources, problems)
            report = fit(procedures, sous._kitchen.drawing, folder, chosen)
    except OSError as error:
        raise StoreError(f"Cannot write in {folder}: {(error.strerror or str(error)).lower()}.") from error
    return replace(report, problems=tuple(problems))


def evaluate_images(
    sous: Assistant, source: str | Path, *, encoder: str = CLIP, limit: int | None = None
) -> "Scores":
    """Draws the steps of the source's recipes, or of the first `limit`, and gives Avg-PCon and FID."""
    _check_limit(limit)
    from graphs.filming import procedures_from
    from tools.illustrate.scoring import score

    problems: list[str] = []
    with sous._reporting():
        procedures = procedures_from(sous._kitchen, [source], problems)
        scores = score(procedures, sous._kitchen.drawing, encoder, limit, sous.settings.home / "evaluation")
    return replace(scores, problems=tuple(problems))


def evaluate(
    sous: Assistant, source: str | Path, methods: Sequence[str] = (), limit: int | None = None
) -> "Evaluation":
    """Scores each method on the source's recipes that have a photo, or on the first `limit` of them.

    By default the methods are `nearest` and the one that the settings choose.
    """
    from graphs import evaluation
    from tools.evaluate.rows import BASELINE, rows_named
    from tools.generate.training.sources import read_source
    from tools.models.hub import version_of

    _check_limit(limit)
    settings = sous.settings
    has_adapter = bool(settings.adapter and not settings.server_url)
    rows = rows_named(
        methods or (BASELINE, _configured_method(sous, has_adapter)),
        settings.candidates,
        has_adapter=has_adapter,
    )
    version = f"{settings.server_url} {settings.precision} {version_of(settings.model)}"
    plain = ConfiguredModel(settings.model_copy(update={"adapter": None})) if has_adapter else sous._model
    models = {False: (plain, version), True: (sous._model, f"{version} {version_of(settings.adapter)}")}
    problems: list[Problem] = []
    with sous._reporting():
        found = read_source(Path(source).expanduser(), "test", problems)
        examples = list(islice((each for each in found if each.photo), limit))
        result = evaluation.evaluate(sous._kitchen, examples, rows, models, settings.home / "evaluation.db")
    return replace(result, problems=(*result.problems, *map(str, problems)))


def _check_limit(limit: int | None) -> None:
    if limit is not None and limit < 1:
        raise BadInput(f"The limit must be at least 1, not {limit}.")


def _configured_method(sous: Assistant, has_adapter: bool) -> str:
    name = f"{sous._kitchen.strategy}-{sous.settings.candidates}"
    if name.startswith("adapt") and not sous.settings.look:
        return f"{name}-no-look"
    return f"{name}+adapter" if has_adapter else name
