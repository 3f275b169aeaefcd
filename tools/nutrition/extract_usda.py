"""Copy the figures that the food table refers to out of USDA SR28.

Run `python -m tools.nutrition.extract_usda SR28_FOLDER` after changing a USDA number in the food table.
"""

import argparse
import csv
import gzip
from pathlib import Path

from tools.nutrition.nutrients import FIGURES_PATH, NUTRIENTS
from tools.recipe.foods import read_rows


def extract(folder: Path, destination: Path) -> set[str]:
    """Returns the numbers that SR28 does not have."""
    wanted = {food.usda for food in read_rows() if food.usda}
    with gzip.open(folder / "ABBREV.txt.gz", "rt", encoding="utf-8") as source:
        rows = [row for row in csv.reader(source, delimiter="^", quotechar="~") if row[0] in wanted]
    with destination.open("w", encoding="utf-8", newline="") as output:
        writer = csv.writer(output, lineterminator="\n")
        writer.writerow(["usda", *NUTRIENTS])
        writer.writerows([row[0], *(row[each.column] for each in NUTRIENTS.values())] for row in rows)
    return wanted - {row[0] for row in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds ABBREV.txt.gz")
    folder = parser.parse_args().folder
    if not (folder / "ABBREV.txt.gz").is_file():
        parser.error(f"There is no ABBREV.txt.gz in {folder}.")
    if missing := extract(folder, FIGURES_PATH):
        parser.exit(1, f"Not in SR28: {', '.join(sorted(missing))}\n")


if __name__ == "__main__":
    main()
