"""An ingredient line restated for another food: the amount converted, and only the notes that still fit."""

import re
from fractions import Fraction

from tools.base.data import load_toml
from tools.base.text import capitalized
from tools.recipe.amounts import amounts_in_line, counted_noun
from tools.recipe.foods import Food
from tools.recipe.ingredient import Ingredient
from tools.recipe.measures import System, as_volume, grams, kitchen_amount
from tools.recipe.numbers import exact
from tools.recipe.quantity import Quantity
from tools.recipe.roles import is_among
from tools.recipe.units import CONTAINERS, PIECES
from tools.recipe.words import any_form_of, plural, singular, stems

_DATA = load_toml(__file__, "preparations.toml")
_MEASURE_WORD = re.compile(
    rf"\)?\.? ?(?:(?:small|large|big|thick|thin|generous|good) )?"
    rf"(?P<piece>{any_form_of(PIECES)})\b(?: \([^)]*\))?(?: of)?|\)",
    re.I,
)


def labelled(old: Ingredient, labels: str) -> str:
    """The same line, asking for the free-from version."""
    line = str(old)
    line = re.sub(
        r"\b(?:(?:un)?salted (?=butter)|(?:egg|all-butter) (?=\w+ wrappers|\w+ pastry|pasta))",
        "",
        line,
        flags=re.I,
    )
    named = Ingredient(line).reading.named
    start = named[0].start if named else 0
    if start == 0:
        return capitalized(f"{labels} {line[0].lower()}{line[1:]}")
    # "Unsalted" is no way to ask for a dairy-free butter, nor "whole" for a milk.
    lead = re.sub(r"(?:full-fat|low-fat|whole) $", "", line[:start], flags=re.I)
    return f"{lead}{labels} {line[start:]}"


def counted(quantity: Quantity, name: str) -> str:
    """The amount and the name, which agree in number."""
    if quantity.unit is None and (noun := counted_noun(name, 0)):
        word = name[noun[0] : noun[1]]
        name = name[: noun[0]] + (plural(word) if quantity.most > 1 else singular(word)) + name[noun[1] :]
    return f"{quantity} {name}"


def purposes_of(old: Ingredient) -> list[str]:
    """Its notes that hold for any food: "divided", "to serve"."""
    return [note for note in _notes(Ingredient(str(old))) if re.match(_DATA["purposes"], note, re.I)]


def restated(old: Ingredient, name: str, system: System, ratio: Fraction = Fraction(1)) -> str:
    """`name` may bring its own preparation after a comma, which then takes the place of the old."""
    old, food = Ingredient(str(old)), Ingredient(name).food
    name, _, preparation = name.partition(", ")
    if re.match("cubed|cut into", preparation) and "cut into" in " ".join(_fitting_notes(old, food)):
        preparation = ""
    start = old.reading.named[0].start if old.reading.named else max(0, old.text.find(old.name))
    amounts = [amount for amount in amounts_in_line(old.text) if amount.end <= start]
    end = amounts[-1].end if amounts else 0
    measure = _MEASURE_WORD.match(old.text, end, start)
    end = measure.end() if measure else end
    adjectives = [word for word in re.findall(r"[\w-]+", old.text[end:start]) if _suits(word, old.food, food)]
    if not preparation and (adjectives or [""])[-1].endswith(("ly", "very")):
        adjectives.pop()
    name = " ".join([*(word.lower() for word in adjectives if not preparation and word not in name), name])
    notes = [preparation, *purposes_of(old)] if preparation else _fitting_notes(old, food)
    piece = singular(((measure and measure["piece"]) or "").lower())
    line = _with_amount(old, old.text[:end].strip(), piece, name, food, system, ratio)
    return ", ".join([line, *notes])


def _notes(old: Ingredient) -> list[str]:
    tail = re.sub(r"\((?!optional\))[^)]*\)", "", old.text[old.reading.name_end :])
    return [note for part in re.split(r"[,;()]| [-–—] ", tail) if (note := part.strip(" ."))]


def _fitting_notes(old: Ingredient, food: Food | None) -> list[str]:
    notes = []
    for note in _notes(old):
        if re.match(_DATA["purposes"], note, re.I):
            notes.append(note)
        elif parts := [part for part in note.split(" and ") if _suits(part, old.food, food)]:
            notes.append(" and ".join(parts))
    return notes


def _suits(words: str, old: Food | None, new: Food | None) -> bool:
    if Ingredient(words).reading.named or re.search(r"-free\b|\bvegan\b", words, re.I):
        return False
    rules = [rule for rule in _DATA["words"] if re.search(rf"\b(?:{rule['pattern']})\b", words, re.I)]
    if not rules:
        return bool(
            old and new and old.kind_of == new.kind_of and old.group in ("fruit", "vegetable", "herb")
        )
    is_fine = new is not None and ("liquid" in new.traits or bool(re.match("ground |dried ", new.name)))
    if is_fine and not re.search(r"cold|chilled|warm|hot|room|melted", words):
        return False
    return all(is_among(new, rule["suits"]) and not is_among(new, rule.get("except", ())) for rule in rules)


def _with_amount(
    old: Ingredient, measure: str, piece: str, name: str, food: Food | None, system: System, ratio: Fraction
) -> str:
    """`measure` is the old line up to its description, and `piece` the "can" or "slice" in it."""
    if not (quantity := old.quantity):
        return f"{measure} {name}" if measure else capitalized(name)
    is_alike = bool(old.food and food and old.food.group == food.group)
    if quantity.unit:
        amount = quantity * ratio
        if quantity.unit.kind == "volume" and old.grams and is_among(food, _DATA["weighed"]) and not is_alike:
            amount = grams(old.grams) * ratio
        elif (
            quantity.unit.kind == "mass"
            and food
            and _is_poured(food, amount)
            and not _is_poured(old.food, quantity)
        ):
            amount = as_volume(amount, food)
        elif old.grams and is_among(food, ["avocado", "banana"]) and "mashed" not in name:
            return weighed_out(old.grams * float(ratio), name, system)
        if amount == quantity and measure:
            return f"{measure} {name}"
        return f"{kitchen_amount(amount, food, system)} {name}"
    if piece and ratio == 1 and _shares_measure(piece, name, food, is_alike=is_alike):
        return f"{measure} {name}"
    is_one_for_one = stems(old.name)[-1:] == stems(name)[-1:] == ["sausage"]
    is_one_for_one |= is_among(old.food, ["bread"]) and name.endswith("leaves")
    if not old.grams or (not piece and (is_one_for_one or (is_alike and _similar_in_size(old.food, food)))):
        lead = re.match(r"\D*? of (?=[\d¼-¾])", measure)
        noun = counted_noun(old.text, len(measure))
        part = old.text[noun[0] : noun[1]] if noun and is_alike else ""
        if singular(part) in ("sprig", "leaf") and not name.endswith(("leaves", "sprigs")):
            name = f"{name} {part}"
        elif re.search(r"(?<!flat)(?:bread|sourdough|toast|brioche)$", name):
            name = f"slices {name}"
        count = quantity if ratio == 1 else kitchen_amount(quantity * ratio, food, system)
        return (lead[0] if lead else "") + counted(count, name)
    return weighed_out(old.grams * float(ratio), name, system)


def weighed_out(weight: float, name: str, system: System) -> str:
    """That many grams of a food, in the way that it is usually measured."""
    food = Ingredient(name).food
    amount = grams(weight)
    is_weighed = is_among(food, _DATA["weighed"])
    if (
        food
        and not is_weighed
        and food.group in ("fruit", "vegetable", "egg", "bread")
        and 25 <= (each := food.grams_each or 0) <= 300
    ):
        if 0.4 < weight / each < 9 and "liquid" not in food.traits:
            return counted(kitchen_amount(Quantity(exact(weight / each)), food, system), name)
    elif food and not is_weighed and (system == "us" or _is_poured(food, amount)):
        amount = as_volume(amount, food)
    return f"{kitchen_amount(amount, food, system)} {name}"


def _is_poured(food: Food | None, weight: Quantity) -> bool:
    """Liquids and small amounts go by volume."""
    return food is not None and ("liquid" in food.traits or food.group == "spice" or weight.size < 12)


def _shares_measure(piece: str, name: str, food: Food | None, *, is_alike: bool) -> bool:
    if piece in CONTAINERS:
        is_loose = is_among(
            food, ["meat", "poultry", "fish", "vegetable", "fruit", "mushroom"]
        ) and not is_among(food, ["bean", "tuna"])
        return is_alike and (not is_loose or "canned" in name)
    if piece == "slice":
        return is_among(
            food,
            ["bread", "cheese", "vegan cheese", "ham", "bacon", "turkey bacon", "vegan bacon", "deli turkey"],
        )
    return piece in _DATA["loose_measures"] or (
        is_alike and is_among(food, ["herb", "fat", "dairy", "bread", "greens"])
    )


def _similar_in_size(old: Food | None, new: Food | None) -> bool:
    if not (old and new and old.grams_each and new.grams_each):
        return is_among(new, ["bread", "herb"])
    return is_among(new, ["bread", "citrus", "herb", "chile"]) or 0.65 < old.grams_each / new.grams_each < 1.5
