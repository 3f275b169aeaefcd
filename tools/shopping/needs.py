"""An ingredient line as things to buy, each with its amount."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tools.base.errors import BadInput
from tools.recipe.amounts import Amount, amounts_in_line, counted_noun
from tools.recipe.foods import Food, Mention, food_table
from tools.recipe.ingredient import Ingredient
from tools.recipe.numbers import as_decimal, exact
from tools.recipe.quantity import Quantity
from tools.recipe.units import CONTAINERS, PIECES, UNITS
from tools.recipe.words import blanked, singular, stems, without_brackets
from tools.shopping.goods import DATA, WORDS, Good, good_of, plain_good

_PLUS = re.compile(r"(?:,? \(?(?:plus|\+)|, and|;) (?:an additional |about |another )?(?=[\d¼-¾])", re.I)
_MORE = re.compile(r"\b(?:plus|and|or) (?:a (?:little|bit) )?(?:more|extra|additional)\b", re.I)
_OPTIONAL = re.compile(r"\boptional\b|\bif desired\b|\bif you like\b", re.I)
_LABEL = re.compile(r"^[^\d:]{1,30}:(?= *[^\d\s])")
_PART_OF = re.compile(
    r"^.{0,40}?\b(juice|zest|rind|peel)\b.{0,25}?\b(?:of|from) (?=[\d¼-¾]|an? |one |two |half )", re.I
)
# Each part reads the rest of the line again.
_MOST_PARTS = 20
_PARTS = {"juice": "juice", "zest": "zest", "rind": "zest"}
_PART = re.compile(rf"\b((?a:{'|'.join(_PARTS)}))(?:d|ed)?\b", re.I)
_FREE_FROM = re.compile(r"\b(?:(?:gluten|dairy|lactose|nut|egg|soy|sugar)[ -]free|vegan)\b", re.I)
_SOMETHING_ELSE = re.compile(r" or (?![\d¼-¾]+ (?:large|medium|small))(?=.*\d)| into | plus ")
_NO_INGREDIENT = re.compile(r":$|^\*.*\b(?:available|found|sold)\b", re.I)
_AND = re.compile(r" ?(?:,|,? and|&) ", re.I)


class Measure(NamedTuple):
    """Amounts of one measure can be added as they stand."""

    kind: str
    """`mass`, `volume`, `length` or `count`."""
    piece: str = ""
    """What is counted, unless it is the food itself: "can", "sprig"."""
    each: str = ""
    """The size of one piece."""


WHOLE, MASS, VOLUME = Measure("count"), Measure("mass"), Measure("volume")


@dataclass(frozen=True)
class Need:
    good: Good
    line: Ingredient
    quantity: Quantity | None = None
    measure: Measure = WHOLE
    weight: Quantity | None = None
    """What the line says that a count weighs in all."""
    size: str = ""
    """As in "2 large onions"."""
    part: str = ""
    """It is only for its juice, zest or yolk."""
    is_rough: bool = False
    is_open: bool = False
    """The line asks for more than it measures."""

    @property
    def amount(self) -> Fraction:
        """The top of a range, in grams, millilitres, millimetres or pieces."""
        return (
            self.quantity.most * (self.quantity.unit.size if self.quantity.unit else 1)
            if self.quantity
            else Fraction(0)
        )

    @property
    def is_measured(self) -> bool:
        """A pinch is not."""
        return self.quantity is not None and self.measure.piece not in WORDS["traces"]

    @property
    def is_optional(self) -> bool:
        return bool(_OPTIONAL.search(f"{self.line.section} {self.line.text}"))


@lru_cache(8192)
def needs_of(line: Ingredient) -> tuple[Need, ...]:
    """Several for "salt and pepper" and "2 eggs plus 1 yolk"; none for a heading or a footnote."""
    if _NO_INGREDIENT.search(line.text) and not line.quantity:
        return ()
    return tuple(_as_bought(need) for part in _halves(line) for need in _needs(part))


def _halves(line: Ingredient) -> list[Ingredient]:
    """Of "1 cup flour, plus 2 tbsp for dusting", each with the food's name."""
    text, amounts = line.text, amounts_in_line(line.text)
    starts = {each.start for each in amounts[1:] if each.scales}
    joint = next((found for found in _PLUS.finditer(text) if found.end() in starts), None)
    if joint and len(starts) >= _MOST_PARTS:
        raise BadInput(f"A line of the shopping list can add up at most {_MOST_PARTS} amounts.")
    if not joint or text.count("(", 0, joint.start()) > text.count(")", 0, joint.start()):
        return [line]
    first, second = (
        replace(line, text=part.strip()) for part in (text[: joint.start()], text[joint.end() :])
    )
    if not (first.quantity and second.quantity and (first.food or second.food)):
        return [line]

    def named(part: Ingredient, other: Ingredient) -> Ingredient:
        if part.food:
            return part
        amount = amounts_in_line(part.text)[0]
        is_sized = amount.quantity.unit or not other.quantity or not other.quantity.unit
        end = amount.end if is_sized else len(part.text.partition(",")[0].partition(" for ")[0])
        return replace(part, text=f"{part.text[:end]} {next(_needs(other)).good.name}")

    return [named(first, second), *_halves(named(second, first))]


def _needs(line: Ingredient) -> Iterator[Need]:
    text, amounts, heads = line.text, amounts_in_line(line.text), line.reading.heads
    main = next((each for each in amounts if each.scales), None)
    noun = counted_noun(text, main.end) if main and not main.quantity.unit else None
    piece = singular(text[slice(*noun)].lower()) if noun else ""
    piece = piece if piece in PIECES else ""
    in_name = noun is not None and any(head.start <= noun[0] < head.end for head in heads)
    name = _only_the_name(
        line,
        [*((each.start, each.end) for each in amounts), *([noun] if noun and piece and not in_name else [])],
    )
    quantity, measure, weight = _measured(line, main, amounts, piece)
    is_open = bool(_MORE.search(text))
    if _is_a_list(line, is_shared=main is not None and piece not in WORDS["traces"]):
        for start, each in zip([0, *(each.end for each in heads)], heads, strict=False):
            good = good_of(blanked(name[: each.end], [(0, start)]), each)
            yield Need(good, line, quantity, measure, is_open=is_open)
        return
    head = heads[0] if len({each.food for each in heads}) == 1 else None
    name = name[: head.end] if head and heads[1:] else name
    # "Pasta (gluten-free)" must not be added to pasta.
    name += "".join(f" {label}" for label in _FREE_FROM.findall(text) if label not in name)
    good = good_of(name, head, piece if piece in CONTAINERS else "")
    sizes = WORDS["sizes"].intersection(stems(text[: head.start] if head else ""))
    size = min(sizes) if len(sizes) == 1 else ""
    measure = _own_measure(good, head, measure, in_name=in_name)
    yield Need(good, line, quantity, measure, weight, size, _part(text, head), is_open=is_open)


def _only_the_name(line: Ingredient, amounts: list[tuple[int, int]]) -> str:
    """With the rest blanked out, so that positions still hold."""
    text = line.text
    blanks = [*amounts, *(found.span() for found in (_PART_OF.match(text), _LABEL.match(text)) if found)]
    # Without a food, nothing else says where the note starts.
    end = line.reading.name_end if line.food else len(re.split(r", |; | - | for | to ", text)[0])
    names = (blanked(without_brackets(text), blanks)[:end], blanked(text, amounts))
    return next((name for name in names if re.search(r"\w", name)), text)


def _is_a_list(line: Ingredient, *, is_shared: bool) -> bool:
    """As "salt and pepper" and "1 tsp each cumin and paprika" are, and "1 cup peas and corn" is not."""
    text, heads = line.text, line.reading.heads
    gaps = [text[one.end : other.start] for one, other in pairwise(heads)]
    is_joined = bool(gaps) and all(_AND.match(gap) and " or " not in gap for gap in gaps)
    return is_joined and (not is_shared or "each" in stems(text[: heads[0].start]))


def _part(text: str, head: Mention | None) -> str:
    parts = (
        {_PARTS[each.lower()] for each in _PART.findall(text)} if head and head.food.is_a("citrus") else set()
    )
    return parts.pop() if len(parts) == 1 and head and head.food.kind_of == "citrus" else ""


def _measured(
    line: Ingredient, main: Amount | None, amounts: list[Amount], piece: str
) -> tuple[Quantity | None, Measure, Quantity | None]:
    if not main:
        return None, WHOLE, None
    other = _SOMETHING_ELSE.search(line.text, main.end)
    same = [each for each in amounts if each.quantity.unit and (not other or each.start < other.start())]
    weighed = next((each for each in same if each.scales and _kind(each.quantity) == "mass"), None)
    quantity, weight = main.quantity * line.factor, weighed.quantity * line.factor if weighed else None
    if main.quantity.unit:
        quantity = weight if weight and _kind(quantity) == "volume" and not _is_liquid(line) else quantity
        return quantity, Measure(_kind(quantity)), None
    # A length after the name, or that of a slice, is the cut's.
    is_cut = piece in ("slice", "strip") or re.search(r"\dx\d", line.text)
    reach = 0 if is_cut else line.reading.name_end
    sizes = (each for each in same if _kind(each.quantity) != "length" or each.start < reach)
    each = next((_as_labelled(each.quantity) for each in sizes if not each.scales), "")
    return quantity, Measure("count", DATA["spelled"].get(piece, piece), each), weight


def _as_labelled(size: Quantity) -> str:
    """A can says "28 oz", and not "1¾ lb"."""
    assert size.unit
    return f"{'–'.join(dict.fromkeys(as_decimal(round(end, 2)) for end in (size.low, size.most)))} {size.unit.name}"


def _kind(quantity: Quantity) -> str:
    return quantity.unit.kind if quantity.unit else "count"


def _is_liquid(line: Ingredient) -> bool:
    return line.food is not None and "liquid" in line.food.traits


def own_pieces(good: Good) -> list[str]:
    return list(DATA["own_pieces"].get(good.food and good.food.name, [""]))


def _own_measure(good: Good, head: Mention | None, measure: Measure, *, in_name: bool) -> Measure:
    """Cloves of garlic and chicken breasts are the food itself, counted."""
    if head and head.food.name == "garlic head":
        return measure._replace(piece="head") if measure.kind == "count" else measure
    is_its_name = (
        in_name and good.food and measure.piece in stems(good.food.name) and measure.piece not in CONTAINERS
    )
    return measure._replace(piece="") if is_its_name or measure.piece in own_pieces(good) else measure


def _as_bought(need: Need) -> Need:
    """Lemons for lemon juice, and eggs for yolks. A stick of butter is a weight."""
    food = need.good.food
    if (
        food
        and need.quantity
        and need.measure == WHOLE
        and own_pieces(need.good)[0] == "stick"
        and "stick" in stems(need.line.text)
    ):
        return replace(need, quantity=Quantity(need.amount * 4, unit=UNITS["oz"]), measure=MASS)
    if food and (dried := _dried(need, food)):
        return replace(need, good=plain_good(dried))
    rule = DATA["parts"].get(food.name) if food and not need.good.words else None
    grams = need.line.grams
    if not rule or (need.quantity and not grams) or need.measure.piece in CONTAINERS:
        return need
    is_counted = need.measure == WHOLE and rule["part"] != "wedges"
    count = need.amount if is_counted else exact((grams or 0) / rule["grams"])
    return replace(
        need,
        good=plain_good(rule["of"]),
        quantity=need.quantity and Quantity(count),
        measure=WHOLE,
        weight=None,
        part=rule["part"],
        is_rough=not is_counted,
    )


def _dried(need: Need, food: Food) -> str | None:
    is_spooned = need.quantity and need.quantity.unit == UNITS["tsp"] and not need.good.words
    name = "ground ginger" if food.name == "ginger" else f"dried {food.name}" * (food.group == "herb")
    return (
        name
        if is_spooned and name in food_table() and WORDS["fresh"].isdisjoint(stems(need.line.text))
        else None
    )
