"""What both benchmarks measure and print alike."""

import resource
import sys
from collections.abc import Mapping, Sequence


def peak_gb() -> float:
    """Resident memory at its highest, of this process plus its largest child that has ended."""
    peaks = (resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(peaks) * (1 if sys.platform == "darwin" else 1024) / 1e9


def print_table(rows: Sequence[Mapping[str, str]]) -> None:
    for cells in (rows[0], ["---"] * len(rows[0]), *(row.values() for row in rows)) if rows else ():
        print(f"| {' | '.join(cells)} |")
