"""The methods that can be compared, by name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tools.base.errors import BadInput
from tools.base.text import one_line

BASELINE = "nearest"
_SIZES = (1, 5, 11)
_NAME = re.compile(
    r"(?P<kind>no-retrieval|nearest|vote|write|adapt)(?:-(?P<size>1[01]|[1-9]))?(?P<variant>\+adapter|-no-look)?"
)


@dataclass(frozen=True)
class Row:
    name: str
    kind: str
    candidates: int = 1
    adapter: bool = False
    look: bool = True


def row_named(name: str, candidates: int) -> Row:
    """`candidates` is for a name that gives no number."""
    if found := _NAME.fullmatch(name):
        kind, size, variant = found.groups()
        votes = kind in ("vote", "write", "adapt")
        suits = {"+adapter": kind not in ("nearest", "vote"), "-no-look": kind == "adapt", None: True}
        if suits[variant] and (votes or not size):
            size = int(size or candidates) if votes else 1
            return Row(name, kind, size, variant == "+adapter", variant != "-no-look")
    raise BadInput(
        f'"{one_line(name)}" is not a method; use no-retrieval, nearest, vote-S, write-S, adapt-S or adapt-S-no-look '
        "with S from 1 to 11, any that asks the model with +adapter after it, or all."
    )


def rows_named(names: Sequence[str], candidates: int, *, has_adapter: bool) -> list[Row]:
    """`all` stands for the whole comparison."""
    variants = ("", "+adapter") if has_adapter else ("",)
    everything = [
        *(f"no-retrieval{variant}" for variant in variants),
        BASELINE,
        *(f"vote-{size}" for size in _SIZES[1:]),
        *(
            f"{kind}-{size}{variant}"
            for kind in ("write", "adapt")
            for variant in variants
            for size in _SIZES
        ),
        *(f"adapt-{size}-no-look" for size in _SIZES),
    ]
    wanted = dict.fromkeys(each for name in names for each in (everything if name == "all" else [name]))
    rows = [row_named(name, candidates) for name in wanted]
    if not has_adapter and (row := next((row for row in rows if row.adapter), None)):
        raise BadInput(f"The method {row.name} needs an adapter; name its folder.")
    return rows
