"""A recipe's pictures from Sous, against calling the stock pipeline once a step.

    python -m benchmarks.step_pictures MODEL [--repeats N] [--pictures N] [--equal-only]
    python -m benchmarks.step_pictures FOLDER --full-size ...

With --full-size, FOLDER gets the default model's architecture with random weights, and Sous loads it as its default.
Loading is not timed. Sous' time includes its prompts, its files and the contact sheet.
"""

import argparse
import os
import tempfile
from dataclasses import replace
from itertools import count
from pathlib import Path

import torch

from assistant import Assistant, Recipe
from benchmarks.clock import cost_of, median
from benchmarks.speed.usage import peak_gb
from tools.base.job import Progress
from tools.cookbook.starter_shelf import STARTER
from tools.illustrate.illustrator import illustrator_for
from tools.illustrate.prompting import scene_prompts
from tools.models.diffusion.files import pipeline_files
from tools.models.diffusion.pipelines import quiet_diffusers
from tools.models.diffusion.samplers import DEFAULT_MODEL
from tools.models.hub import model_folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--full-size", action="store_true")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--pictures", type=int, default=5, help="The first steps of a recipe of five.")
    parser.add_argument("--equal-only", action="store_true", help="Skip the stock pipeline's 50 steps.")
    arguments = parser.parse_args()
    diffusers, model = quiet_diffusers(), arguments.model
    if arguments.full_size:
        if not Path(model, DEFAULT_MODEL).exists():
            from benchmarks.bowls.published import full_size_default

            full_size_default(Path(model))
            print("Saved the weights. Run this again, so that making them does not count as Sous' memory.")
            return
        os.chdir(model)
        model = DEFAULT_MODEL
    recipe = Recipe.from_text(next(STARTER.glob("*/shakshuka.md")).read_text("utf-8"))
    recipe, seeds = replace(recipe, steps=recipe.steps[: arguments.pictures]), count()

    events: list[Progress] = []
    with (
        tempfile.TemporaryDirectory() as home,
        Assistant(home=home, image_model=model, on_event=events.append) as sous,
    ):
        steps = illustrator_for(sous._kitchen.drawing).painter.load().steps
        ours = median(
            cost_of(lambda: sous.images(recipe, seed=next(seeds))) for _ in range(arguments.repeats)
        )
        print(
            f"Sous, {len(recipe.steps)} picture(s) at {steps} steps: {ours}; peak memory {peak_gb():.1f} GB"
        )
        print(
            f'It said "{events[-1].message}". With nothing changed: {cost_of(sous.images, recipe)}',
            flush=True,
        )

    folder = model_folder(model, pipeline_files)
    variant = "fp16" if any(folder.glob("*/*.fp16.*")) else None
    stock = diffusers.AutoPipelineForText2Image.from_pretrained(folder, variant=variant, dtype=torch.float32)
    stock.set_progress_bar_config(disable=True)
    ways = {f"at {steps} steps": {"num_inference_steps": steps}} | (
        {} if arguments.equal_only else {"at its defaults": {}}
    )
    for name, options in ways.items():

        def draw(options: dict[str, int] = options) -> None:
            for prompt in scene_prompts(recipe):
                stock(prompt, **options)

        theirs = median(cost_of(draw) for _ in range(arguments.repeats))
        print(f"Stock {name}: {theirs}, {theirs.against(ours)} Sous' time", flush=True)


if __name__ == "__main__":
    main()
