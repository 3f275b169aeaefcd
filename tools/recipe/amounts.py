"""Rewriting the amounts of an ingredient line or a step for another batch size."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from tools.base.data import load_toml
from tools.recipe.foods import find_foods
from tools.recipe.line_amounts import amounts_in_line
from tools.recipe.numbers import nearest
from tools.recipe.quantity import Quantity
from tools.recipe.scanning import REACH, Amount
from tools.recipe.step_amounts import amounts_in_step
from tools.recipe.units import CONTAINERS, PIECES, PORTIONS
from tools.recipe.words import plural, singular, without_brackets, words_in

__all__ = ["Amount", "amounts_in_line", "amounts_in_step", "counted_noun", "scale_text", "splice"]

_INDIVISIBLE = frozenset(load_toml(__file__, "units.toml")["words"]["indivisible"])
_PHRASE_END = re.compile(r"[,;.]\s|$| (?:for|in|into|with|to|and|plus|on|from) ")
# Up to this is written as one.
_MANY = Fraction(17, 16)
_HEDGES = ("about ", "generous ", "heaped ", "heaping ", "rounded ", "scant ")

Change = tuple[int, int, str]


def splice(text: str, changes: Iterable[Change]) -> str:
    """Put new text at each (start, end), all measured in the original."""
    parts, position = [], 0
    for start, end, new in sorted(changes):
        parts += [text[position:start], new]
        position = max(position, end)
    return "".join(parts) + text[position:]


def scale_text(text: str, amounts: Iterable[Amount], factor: Fraction) -> str:
    """Multiply the amounts that scale, and make the counted noun agree."""
    scaling = [amount for amount in amounts if amount.scales and factor != 1]
    # In "2 large or 3 small onions" both counts reach one noun, and the nearer decides.
    changes = {change[:2]: change for amount in scaling for change in _changes(text, amount, factor)}
    if (0, 0) in changes:
        # "Pinch of salt" gains a number in front, and loses its capital.
        rest = splice(text, (change for span, change in changes.items() if span != (0, 0)))
        return changes[0, 0][2] + rest[0].lower() + rest[1:]
    return splice(text, changes.values())


def _changes(text: str, amount: Amount, factor: Fraction) -> Iterator[Change]:
    scaled = amount.quantity * factor
    noun = None if scaled.unit else counted_noun(text, amount.end)
    word = text[noun[0] : noun[1]] if noun else ""
    if amount.whole or (singular(word.lower()) in _INDIVISIBLE and scaled.low < 1):
        scaled = _in_wholes(scaled)
        if scaled == amount.quantity:
            return
    # Two numbers side by side misread: "2 400 g tins".
    is_beside_size = not scaled.unit and re.match(r" \d", text[amount.end : amount.end + 2])
    written = amount.written(scaled) + (" ×" if is_beside_size else "")
    before = text[max(0, amount.start - 12) : amount.start].lower()
    if before.endswith("between "):
        written = written.replace("–", " and ")
    elif before.endswith(_HEDGES):
        written = written.removeprefix("scant ").removeprefix("generous ")
    # "1 qt. stock" loses its full stop with its abbreviation.
    has_stop = written.endswith(("cup", "cups")) and re.match(
        r"\.(?:[/)]| [a-z(])", text[amount.end : amount.end + 3]
    )
    yield amount.start, amount.end + bool(has_stop), written
    if noun and (amount.quantity.most > 1) != (many := scaled.most > _MANY):
        yield *noun, plural(word) if many else word[0] + singular(word.lower())[1:]


def _in_wholes(count: Quantity) -> Quantity:
    low, most = (max(Fraction(1), nearest(end, ())) for end in (count.low, count.most))
    return replace(count, low=low, high=count.high and most)


def counted_noun(text: str, position: int) -> tuple[int, int] | None:
    """Where the word stands that a number before `position` counts."""
    rest = without_brackets(text[position : position + REACH])
    foods = find_foods(rest)
    stop = _PHRASE_END.search(rest, foods[0].start if foods and ")" not in rest[: foods[0].start] else 0)
    name = rest[: stop.start() if stop else None].partition(")")[0]
    words = [word for word in words_in(name) if not name.startswith("-", word.end)]
    # "2 cloves garlic" counts cloves, though it is a name of garlic; "2 round steaks" counts no rounds.
    inside = {
        word
        for word in words
        for food in foods
        if food.start <= word.start < word.end < food.end
        and not (name.startswith(" of ", word.end) or singular(word.key) in CONTAINERS)
        and (food.start < word.start or food.food.name.startswith(singular(word.key)))
    }
    pieces = (word for word in words if singular(word.key) in PIECES | PORTIONS and word not in inside)
    ends = {food.end for food in foods} - {food.start - 1 for food in foods}
    noun = next(pieces, None) or next((word for word in words if word.end in ends), None)
    return noun and (position + noun.start, position + noun.end)
