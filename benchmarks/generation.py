"""Sous beside its baselines: python -m benchmarks.generation {photos,shape}. docs/speed.md has the method."""

from argparse import ArgumentParser
from pathlib import Path
from typing import get_args

from tools.models.devices import Precision


def main(arguments: list[str] | None = None) -> None:
    shared = ArgumentParser(add_help=False)
    shared.add_argument("--device", default="auto")
    shared.add_argument("--precision", default="auto", choices=get_args(Precision), help="of Sous' weights")
    shared.add_argument("--cuda-graphs", action="store_true")
    parser = ArgumentParser(description=__doc__)
    kinds = parser.add_subparsers(dest="kind", required=True)

    photos = kinds.add_parser("photos", parents=[shared], help="a real model: time, memory and quality")
    photos.add_argument("cases", type=Path, help="JSON Lines of recipes with photos; the last one warms up")
    photos.add_argument("home", type=Path, help="a home whose cookbook has other recipes")
    photos.add_argument("--model", default="HuggingFaceTB/SmolVLM-500M-Instruct")
    photos.add_argument("--candidates", type=int, default=5)
    photos.add_argument("--photos", type=int, default=2)
    sides = ["A", "B", "C", "write", "default"]
    photos.add_argument("--sides", nargs="+", choices=sides, default=sides)
    photos.add_argument("--llama", help="the command that starts llama-server with the same model")
    photos.add_argument("--results", type=Path, help="a JSON file from which a stopped run resumes")

    shape = kinds.add_parser("shape", parents=[shared], help="LLaVA-1.5-7B's shape with random weights")
    shape.add_argument("--tiny", action="store_true", help="a shape that a CPU runs in seconds")
    shape.add_argument("--candidates", type=int, default=11)
    shape.add_argument("--tokens", type=int, default=400, help="of each reference and each reply")

    options = parser.parse_args(arguments)
    if options.kind == "photos":
        from benchmarks.speed.photos import run
    else:
        from benchmarks.speed.shape import run
    run(options)


if __name__ == "__main__":
    main()
