"""`sous train` and `sous eval`."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Context, Option

from assistant import output
from assistant.commands.common import Json, opened
from tools.base.errors import BadInput
from tools.generate.training.options import LoraOptions
from tools.illustrate.training.options import CLIP, MemoryOptions

app = typer.Typer()
train = typer.Typer(
    help="Train an adapter for the vision-language model, the recogniser's heads, or a memory net."
)
app.add_typer(train, name="train")

_DEFAULT, _IMAGES = LoraOptions(), MemoryOptions()
_MOST_PROBLEMS = 10


@train.command()
def lora(
    context: Context,
    out: Annotated[Path, Option("--out", "-o", help="The folder for the adapter and its checkpoint.")],
    source: Annotated[
        Path | None,
        Argument(help="JSON Lines, a folder of recipes or Recipe1M's folder. By default, your cookbook."),
    ] = None,
    examples: Annotated[int | None, Option(help="How many recipes to train on; all by default.")] = None,
    epochs: int = _DEFAULT.epochs,
    batch_size: Annotated[int, Option(help="Recipes in a step, over all processes.")] = _DEFAULT.batch_size,
    learning_rate: float = _DEFAULT.learning_rate,
    rank: int = _DEFAULT.rank,
    held_out: Annotated[int, Option(help="Recipes kept for measuring the loss.")] = _DEFAULT.held_out,
    longest: Annotated[int, Option(help="Leave out recipes of more characters.")] = _DEFAULT.longest,
    checkpoint_every: Annotated[int, Option(help="In steps.")] = _DEFAULT.checkpoint_every,
    minutes: Annotated[float | None, Option(help="Pause after training this long.")] = None,
    seed: int = _DEFAULT.seed,
    as_json: Json = False,
) -> None:
    """Fine-tune the model to write recipes from photos. The same command again resumes."""
    from assistant.training import train_lora

    options = {name: context.params[name] for name in asdict(_DEFAULT)}
    with opened(context) as sous:
        report = train_lora(sous, out, source, **options)
    _warn(report.problems)
    if report.is_main:
        output.result(report, asdict(report) | {"finished": report.finished}, as_json=as_json)


@train.command()
def heads(
    context: Context,
    photos: Annotated[int | None, Option(help="How many of the cookbook's photos; all by default.")] = None,
    epochs: int = 30,
    seed: int = 0,
    as_json: Json = False,
) -> None:
    """Train the recogniser's set decoder and food groups on your cookbook. The same command again resumes."""
    from assistant.training import train_heads

    with opened(context) as sous:
        report = train_heads(sous, photos=photos, epochs=epochs, seed=seed)
    output.result(report, asdict(report), as_json=as_json)


@train.command()
def images(
    context: Context,
    sources: Annotated[list[Path], Argument(help="YouCook2's steps.jsonl or its folder, or cooking videos.")],
    out: Annotated[Path, Option("--out", "-o", help="The folder for the result and its checkpoint.")],
    net: Annotated[
        Literal["text", "image", "multi", "none"], Option(help="What the net reads of the other steps.")
    ] = _IMAGES.net,
    tune: Annotated[Literal["lora", "unet"], Option(help="What is fitted with it.")] = _IMAGES.tune,
    encoder: Annotated[str, Option(help="A CLIP or SigLIP model.")] = CLIP,
    epochs: int = _IMAGES.epochs,
    batch_size: Annotated[int, Option(help="Frames in a step, over all processes.")] = _IMAGES.batch_size,
    learning_rate: Annotated[float | None, Option(help="0.0001 for a LoRA, 0.00001 for the UNet.")] = None,
    rank: int = _IMAGES.rank,
    held_out: Annotated[float, Option(help="The share of recipes not trained on.")] = _IMAGES.held_out,
    checkpoint_every: Annotated[int, Option(help="In steps.")] = _IMAGES.checkpoint_every,
    minutes: Annotated[float | None, Option(help="Pause after training this long.")] = None,
    seed: int = _IMAGES.seed,
    as_json: Json = False,
) -> None:
    """Fit a memory net, so that a step's picture follows from the others. The same command again resumes."""
    from assistant.training import train_images

    options = {name: context.params[name] for name in asdict(_IMAGES)}
    with opened(context) as sous:
        report = train_images(sous, out, *sources, **options)
    _warn(report.problems)
    if report.is_main:
        output.result(report, asdict(report) | {"finished": report.finished}, as_json=as_json)


@app.command("eval")
def evaluate(
    context: Context,
    file: Annotated[
        Path, Argument(metavar="FILE", help="Recipes with photos: JSON Lines, a folder or Recipe1M's folder.")
    ],
    method: Annotated[
        list[str] | None,
        Option(
            "--method",
            "-m",
            help="no-retrieval, nearest, vote-S, write-S, adapt-S, adapt-S-no-look, or all; +adapter may follow. "
            "Repeat it for more rows. By default, nearest and the method of your settings.",
        ),
    ] = None,
    adapter: Annotated[str | None, Option(help="The adapter for the +adapter rows.")] = None,
    limit: Annotated[int | None, Option(help="Use only the first recipes.")] = None,
    pictures: Annotated[
        bool,
        Option("--images", help="Score step pictures by Avg-PCon and FID; FILE is then as for train images."),
    ] = False,
    encoder: Annotated[
        str | None, Option(help=f"With --images, a CLIP or SigLIP model; {CLIP} by default.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Score recipes made from photos against the true ones, or step pictures. The same command again resumes."""
    from assistant import training

    if (method or adapter) if pictures else encoder:
        raise BadInput("--method and --adapter go without --images, and --encoder goes with it.")
    with opened(context, adapter=adapter) as sous:
        result = (
            training.evaluate_images(sous, file, encoder=encoder or CLIP, limit=limit)
            if pictures
            else training.evaluate(sous, file, method or (), limit)
        )
    _warn(result.problems)
    output.result(result, asdict(result), as_json=as_json)


def _warn(problems: Sequence[str]) -> None:
    more = len(problems) - _MOST_PROBLEMS
    output.warn(
        [*problems[:_MOST_PROBLEMS], *([f"And {more:,} more; --json lists all."] if more > 0 else [])]
    )
