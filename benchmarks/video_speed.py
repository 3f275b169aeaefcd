"""Time and memory of `sous video`: python -m benchmarks.video_speed FOLDER [narrated|sparse|long]...

The videos are made in FOLDER if they are not there; with no name, that is all that is done. Needs piper-tts.
"""

import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import av
import numpy as np
from PIL import Image, ImageChops

from benchmarks.clock import as_installed, cost_of
from benchmarks.speed.usage import print_table
from tests.video.filming import RATE, film, music, spoken, worktop

MINUTE = (
    "This is one of those dishes that my family asks for every single week, and I never get tired of it. "
    "Heat two tablespoons of olive oil in a large pan. I bought this one years ago and it has never let me down. "
    "People always ask me where I learned to cook, and the honest answer is by getting it wrong a lot. "
    "Now chop an onion and two carrots. It really does not matter if the pieces are not all the same. "
    "My neighbour came over last night and we talked about this for hours, which tells you how exciting my life is. "
    "Add a cup and a half of lentils and three cups of stock. Look at that colour, it is just beautiful. "
    "I wish you could smell this kitchen right now, because it is honestly the best part of the whole day. "
    "Simmer the soup for twenty five minutes. That gives you plenty of time to tidy up and sit down."
)
COLOURS = ((200, 60, 30), (40, 150, 60), (230, 200, 90), (60, 60, 160))


class Plan(NamedTuple):
    minutes: int
    spoken_every: int
    """One minute in this many is narrated. The others have music."""
    size: tuple[int, int]
    fps: int


PLANS = {
    "narrated": Plan(10, 1, (1280, 720), 30),
    "sparse": Plan(10, 10, (640, 360), 2),
    "long": Plan(100, 10, (640, 360), 2),
}


def panning(plan: Plan) -> list[tuple[Image.Image, Fraction]]:
    """A minute of four shots, in which every frame differs from the last."""
    pictures = [worktop(colour).resize(plan.size, Image.Resampling.NEAREST) for colour in COLOURS]
    moves = [*range(plan.fps), *range(plan.fps, 0, -1)]
    shifted = [[ImageChops.offset(picture, 2 * move, move) for move in moves] for picture in pictures]
    return [(shot[at % len(shot)], Fraction(1, plan.fps)) for shot in shifted for at in range(15 * plan.fps)]


def make(path: Path, plan: Plan) -> None:
    """A minute is encoded, and its packets are repeated."""
    backing, voice = music(60), spoken(MINUTE)[: 60 * RATE]
    narrated = 0.2 * backing + 0.8 * np.pad(voice, (0, len(backing) - len(voice)))
    with TemporaryDirectory() as folder, av.open(str(path), "w") as file:
        picture = film(Path(folder, "picture.mp4"), panning(plan), fps=plan.fps)
        sounds = [film(Path(folder, f"{at}.m4a"), sound=each) for at, each in enumerate((narrated, backing))]
        with av.open(str(picture)) as video, av.open(str(sounds[0])) as audio:
            streams = [file.add_stream_from_template(each.streams[0]) for each in (video, audio)]
        for minute in range(plan.minutes):
            for stream, part in zip(
                streams, (picture, sounds[bool(minute % plan.spoken_every)]), strict=True
            ):
                with av.open(str(part)) as source:
                    for packet in source.demux():
                        if packet.dts is not None and 0 <= packet.dts * packet.time_base < 60:
                            shift = int(60 * minute / packet.time_base)
                            packet.pts, packet.dts, packet.stream = (
                                packet.pts + shift,
                                packet.dts + shift,
                                stream,
                            )
                            file.mux(packet)


def measure(path: Path, plan: Plan) -> dict[str, str]:
    """In a process of its own, with start-up and the loading of the models."""
    program = (
        "import atexit, sys; from assistant.cli import main; from benchmarks.speed.usage import peak_gb;"
        "atexit.register(lambda: print(peak_gb(), file=sys.stderr)); main()"
    )
    runs = []
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-c", program, "video", str(path), "--json"]
        options = {"env": as_installed(folder), "capture_output": True, "text": True, "check": True}
        cost = cost_of(lambda: runs.append(subprocess.run(command, **options)))
    return {
        "Video": f"{path.stem}, {plan.minutes} min",
        "Steps": str(len(json.loads(runs[0].stdout)["steps"])),
        "Time": str(cost),
        "Share of its length": f"{cost.wall / 60 / plan.minutes:.0%}",
        "Peak memory": f"{float(runs[0].stderr.split()[-1]):.2f} GB",
    }


def main(folder: str, *names: str) -> None:
    paths = {name: Path(folder, f"{name}.mp4") for name in PLANS}
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name in names or PLANS:
        if not paths[name].exists():
            make(paths[name], PLANS[name])
    print_table([measure(paths[name], PLANS[name]) for name in names])


if __name__ == "__main__":
    main(*sys.argv[1:])
