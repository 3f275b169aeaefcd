"""Do the memory nets carry a step's state into later pictures?

    python -m benchmarks.memory_nets FOLDER [--minutes N] [--sheets docs/images]

Trains a small Stable Diffusion pipeline on drawn recipes, then fits four copies of it alike: one with each memory net,
and one with none. All get a step's own words as the prompt. The same command again resumes.
"""

import argparse
import shutil
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import fmean

from PIL import Image, ImageDraw, ImageFont

from assistant import Assistant
from assistant.training import train_images
from benchmarks.bowls import world
from tools.illustrate.illustrator import Commission, Illustrator
from tools.illustrate.options import Drawing
from tools.illustrate.shelf import Shelf
from tools.models.diffusion.pipelines import quiet_diffusers

NETS = ("none", "text", "image", "multi")
EPOCHS = {"base": 20, "fitted": 26}


def trained(work: Path, deadline: float) -> bool:
    if not (work / "pipeline").exists():
        from benchmarks.bowls.pretrain import pretrain

        pretrain(work)
    data = world.write(work / "train", world.sequences(unseen=False, each=8))
    runs = [("first", "pipeline", "none", "base"), *((net, "base", net, "fitted") for net in NETS)]
    for name, model, net, stage in runs:
        if not (work / name / "memory.json").exists():
            if (minutes := (deadline - time.monotonic()) / 60) <= 0:
                return False
            with Assistant(home=work / "home", image_model=work / model) as sous:
                options = {"net": net, "tune": "unet", "encoder": str(work / "clip"), "held_out": 0}
                options |= {"epochs": EPOCHS[stage], "batch_size": 32, "learning_rate": 2e-3}
                print(report := train_images(sous, work / name, data, minutes=minutes, **options), flush=True)
            if not report.finished:
                return False
        if not (work / "base").exists():
            shutil.copytree(work / "pipeline", work / "base")
            shutil.copytree(work / "first/unet", work / "base/unet", dirs_exist_ok=True)
    return True


def drawn(
    work: Path, net: str, guidance: float | None, unseen: list[world.Sequence]
) -> list[dict[int, Image.Image]]:
    """The image net sees each earlier step's true picture. The multi-modal net sees one, which is not drawn."""
    illustrator, pictures = Illustrator(Drawing(memory=str(work / net), guidance=guidance)), []
    for seed, sequence in enumerate(unseen):
        photos = dict(enumerate(map(world.picture, sequence.states), 1))
        steps = set(photos)
        if net == "multi":
            steps.remove(shown := Random(seed).randint(1, len(steps)))
            photos = {shown: photos[shown]}
        commission = Commission(sequence.texts, steps, photos if net in ("image", "multi") else {}, seed)
        pictures.append(illustrator.draw(commission, Shelf(work / "drawn", most=10**4)).images)
    return pictures


def scored(unseen: list[world.Sequence], pictures: list[dict[int, Image.Image]]) -> dict[str, list[bool]]:
    right = defaultdict(list)
    for sequence, images in zip(unseen, pictures, strict=True):
        for step, image in images.items():
            state, found, own = sequence.states[step - 1], world.read(image), sequence.added[step - 1]
            carried = [found[part] == state[part] for part in state if part not in (own, "table")]
            right["Carried colours"] += carried
            right["Pictures with all of them"] += [all(carried)] if carried else []
            right["The step's own colour"] += [found[own] == state[own]] if own else []
            right["The table, after step 1"] += [found["table"] == state["table"]] if step > 1 else []
    return right


def sheet(sequences: list[world.Sequence], pictures: dict[str, list[dict[int, Image.Image]]]) -> Image.Image:
    side, left, top, font = 2 * world.SIDE, 84, 34, ImageFont.load_default(11)
    rows = {"True": [dict(enumerate(map(world.picture, each.states), 1)) for each in sequences]}
    rows |= {"No memory" if net == "none" else f"{net.title()} net": pictures[net] for net in NETS}
    block = 4 * (side + 2) + 14
    image = Image.new("RGB", (left + len(sequences) * block, top + len(rows) * (side + 2)), "white")
    draw = ImageDraw.Draw(image)
    for row, (label, images) in enumerate(rows.items()):
        draw.text((4, (y := top + row * (side + 2)) + side // 2 - 6), label, "black", font)
        for column, sequence in enumerate(sequences):
            for step, text in enumerate(sequence.texts, 1):
                x, words = left + column * block + (step - 1) * (side + 2), text.rstrip(".").split()
                if step in images[column]:
                    image.paste(images[column][step].resize((side, side), Image.Resampling.NEAREST), (x, y))
                else:
                    draw.text((x + 16, y + 18), "given\nphoto", "dimgrey", font)
                if row == 0:
                    draw.text((x, 3), f"{words[0]}\n{words[-1]}", "black", font)
    return image


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=10**6, help="Pause after training this long.")
    parser.add_argument(
        "--sheets", type=Path, help="A folder for the first six unseen recipes' contact sheets."
    )
    arguments = parser.parse_args()
    quiet_diffusers()
    if not trained(work := arguments.folder.absolute(), time.monotonic() + 60 * arguments.minutes):
        return
    unseen = world.sequences(unseen=True, each=2)
    world.write(work / "unseen", unseen)
    for name, guidance in (("The pipeline's guidance, 7.5", None), ("No guidance", 0)):
        print(name)
        pictures = {net: drawn(work, net, guidance, unseen) for net in NETS}
        for net in NETS:
            shares = (
                f"{what}: {fmean(right):.0%} of {len(right)}"
                for what, right in scored(unseen, pictures[net]).items()
            )
            print(f"  {net:6}", "; ".join(shares), flush=True)
    for number in (1, 2) if arguments.sheets else ():
        some = slice(3 * number - 3, 3 * number)
        image = sheet(unseen[some], {net: images[some] for net, images in pictures.items()})
        arguments.sheets.mkdir(parents=True, exist_ok=True)
        image.quantize().save(arguments.sheets / f"memory-{number}.png", optimize=True)


if __name__ == "__main__":
    main()
