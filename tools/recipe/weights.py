"""The weight of an ingredient line."""

import re
from collections.abc import Sequence

from tools.base.data import load_toml
from tools.recipe.amounts import Amount, counted_noun
from tools.recipe.foods import Food
from tools.recipe.quantity import Quantity
from tools.recipe.units import CONTAINERS, PIECE_GRAMS, PIECES, UNITS
from tools.recipe.words import singular, stems

_DATA = load_toml(__file__, "units.toml")
# What follows these is more food or another food, not the same amount said again.
_SOMETHING_ELSE = re.compile(r"\b(?:plus|or|and|with|in|for|to)\b(?! (?:\w+ed|make|yield|equal)\b)|\+", re.I)


def line_grams(line: str, amounts: Sequence[Amount], food: Food | None) -> float | None:
    """A weight that the line states beats a volume, and a volume beats the table's weight of a piece."""
    main = next((amount for amount in amounts if amount.scales), None)
    if main is None:
        return None
    other = _SOMETHING_ELSE.search(re.sub(r"(?<=\d) (?:to|or) (?=\d)", "    ", line), main.end)
    same = [a for a in amounts if main.start <= a.start and (not other or a.start < other.start())]
    # An amount that does not scale is the size of each can or fillet, unless it is that of a cut piece.
    cut = 0 if main.quantity.unit else len(line.partition(" into ")[0])
    same = [amount for amount in same if amount.scales or amount.start < cut]
    for kind in ("mass", "volume"):
        for amount in same:
            if (
                (unit := amount.quantity.unit)
                and unit.kind == kind
                and (grams := _grams(amount.quantity, food))
            ):
                return grams * (1 if amount.scales else float(main.quantity.size))
    if not food:
        return None
    if unit := main.quantity.unit:
        per_inch = _listed_weight("inch", food) if unit.kind == "length" else None
        return per_inch and per_inch * float(main.quantity.size / UNITS["inch"].size)
    each = _piece_weight(line, main, food)
    return each and each * float(main.quantity.size)


def _grams(quantity: Quantity, food: Food | None) -> float | None:
    if quantity.unit and quantity.unit.kind == "mass":
        return float(quantity.size)
    per_cup = food.grams_per_cup if food else None
    return per_cup and per_cup * float(quantity.size / UNITS["cup"].size)


def _listed_weight(piece: str, food: Food) -> float | None:
    keys = (*(f"{piece} {name}" for name in food.lineage), piece)
    return next((PIECE_GRAMS[key] for key in keys if key in PIECE_GRAMS), None)


def _piece_weight(line: str, count: Amount, food: Food) -> float | None:
    start, end = counted_noun(line, count.end) or (count.end, count.end)
    piece = singular(line[start:end].lower())
    if piece in PIECES and ((weight := _listed_weight(piece, food)) or piece in CONTAINERS):
        return weight
    parts = [_DATA["part_shares"].get(word, 0) for word in stems(line[: count.start])]
    sizes = [
        _DATA["size_shares"].get(word, 0) for word in stems(line[count.end : start]) if food.group != "egg"
    ]
    is_whole_fruit = food.group == "fruit" and food.name not in line[: count.start].lower()
    share: float = (sum(parts) if is_whole_fruit and any(parts) else 1) * (max(sizes, default=0) or 1)
    return food.grams_each and food.grams_each * share
