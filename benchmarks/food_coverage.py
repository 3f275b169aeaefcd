"""How many ingredient lines resolve to the food table.

python benchmarks/food_coverage.py recipes.jsonl.gz --sample 100
"""

import argparse
import gzip
import json
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe


def read_lines(path: Path) -> Iterator[str]:
    """Without headings such as "For the sauce:"."""
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as rows:
        for row in rows:
            recipe = Recipe.from_lines("", json.loads(row)["ingredients"], [])
            yield from (item.text for item in recipe.ingredients)


def main() -> None:
    parser = argparse.ArgumentParser(description="How many ingredient lines resolve to the food table.")
    parser.add_argument("recipes", type=Path, help="JSON Lines, plain or .gz, each with a list `ingredients`")
    parser.add_argument("--sample", type=int, default=0, help="print this many random lines with their foods")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    lines = list(read_lines(args.recipes))
    for line in random.Random(args.seed).sample(lines, min(args.sample, len(lines))):
        item = Ingredient(line)
        print(f"{line} -> {', '.join(food.name for food in item.foods) if item.known else 'unknown'}")
    unknown = {line: count for line, count in Counter(lines).items() if not Ingredient(line).known}
    strange: Counter[str] = Counter()
    for line, count in unknown.items():
        strange.update(dict.fromkeys(Ingredient(line).reading.strange_words, count))
    print(
        "Commonest unknown words:", ", ".join(f"{word} ({count})" for word, count in strange.most_common(20))
    )
    print(f"{1 - sum(unknown.values()) / max(len(lines), 1):.2%} of {len(lines):,} lines are known")


if __name__ == "__main__":
    main()
