"""Published recipes as programs: whether they run, how much of each the graph covers, and how fast it is made.

python benchmarks/flow_recipes.py recipes.jsonl.gz --count 1000 --seed 0

Each program runs in its own interpreter, with the standard library alone. A step yields an operation if one of
its triples is not manual; remarks and credits count as steps. An ingredient reaches the dish if a path of
triples leads from its line to the last food made; headings such as "For the sauce:" are not ingredients.
"""

import argparse
import gc
import gzip
import json
import random
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from tools.code.code import Code, code_of
from tools.recipe.flow.graph import Reason
from tools.recipe.recipe import Recipe

_WITHOUT: dict[str, tuple[Reason, ...]] = {
    "reach the dish": (),
    'reach it without "the remaining ingredients" and the like': ("catch-all",),
    'reach it also without groups ("the spices") and implied uses ("season")': (
        "catch-all",
        "group",
        "implied",
    ),
}


def drawn(path: Path, count: int, seed: int) -> list[Recipe]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        rows = map(json.loads, random.Random(seed).sample(file.readlines(), count))
    return [Recipe.from_lines(row["title"], row["ingredients"], row["steps"]) for row in rows]


def timed(recipe: Recipe) -> tuple[Code, float]:
    """The processor's milliseconds for the graph and the program, from lines that have not been read before."""
    start = time.process_time()
    code = code_of(recipe)
    assert code.python
    return code, 1000 * (time.process_time() - start)


def runs(source: str) -> bool:
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-", "3"], input=source.encode(), capture_output=True, check=False
    )
    return done.returncode == 0 and bool(done.stdout) and not done.stderr


def coverage(recipes: list[Recipe]) -> None:
    counts: Counter[str] = Counter()
    times = []
    for recipe in recipes:
        code, milliseconds = timed(recipe)
        flow = code.flow
        times.append(milliseconds)
        counts.update(runs=runs(code.python), steps=len(flow.steps), lines=len(flow.ingredients))
        counts["operations"] += sum(any(not triple.is_manual for triple in step) for step in flow.steps)
        for name, reasons in _WITHOUT.items():
            counts[name] += len(flow.sources(flow.dish, reasons) & {item.name for item in flow.ingredients})
    print(f"{counts['runs']:,} of {len(recipes):,} programs run")
    print(f"{counts['operations'] / counts['steps']:.1%} of {counts['steps']:,} steps yield an operation")
    for name in _WITHOUT:
        print(f"{counts[name] / counts['lines']:.1%} of {counts['lines']:,} ingredients {name}")
    median, slow = statistics.median(times[1:]), statistics.quantiles(times[1:], n=20)[-1]
    print(
        f"A recipe takes {median:.0f} ms (median) and {slow:.0f} ms (95th percentile); the first, {times[0]:.0f} ms"
    )


def growth(recipes: list[Recipe]) -> None:
    """Steps of many recipes over one list of 40 lines; each length has steps of its own, so nothing is cached."""
    steps = iter(
        dict.fromkeys(step.text for recipe in recipes for step in recipe.steps if 100 < len(step.text) < 200)
    )
    lines = [item.text for recipe in recipes for item in recipe.ingredients][:40]
    gc.collect()
    gc.freeze()  # A full collection would walk the whole sample, which is no part of one recipe's cost.
    for length in (25, 50, 100, 200):
        recipe = Recipe.from_lines("A long recipe", lines, [f"{next(steps)} Wait." for _ in range(length)])
        milliseconds = timed(recipe)[1]
        print(f"{length:3} steps: {milliseconds:4.0f} ms, {milliseconds / length:.1f} ms a step")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "recipes", type=Path, help="JSON Lines, plain or .gz, with title, ingredients and steps"
    )
    parser.add_argument("--count", type=int, default=1000, help="at least 500, which the long recipes need")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    recipes = drawn(args.recipes, args.count, args.seed)
    coverage(recipes)
    growth(recipes)


if __name__ == "__main__":
    main()
