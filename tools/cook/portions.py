"""How much of each ingredient each step takes. Where the steps leave that open, it is said and not guessed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, islice

from tools.base.text import joined
from tools.cook.lexicon import PATTERNS, WORDS
from tools.cook.uses import LAST, Use, uses_of
from tools.recipe.amounts import amounts_in_line, counted_noun
from tools.recipe.flow.graph import Flow, quote, step_amounts
from tools.recipe.flow.reading import Sentence
from tools.recipe.ingredient import Ingredient, Step
from tools.recipe.scanning import Amount, Scan
from tools.recipe.units import CONTAINERS, PIECES
from tools.recipe.words import singular, stems

_SHARE = re.compile(rf"\b(?:(two|three)[- ])?({'|'.join(WORDS['shares'])})s?\b", re.I)
_PIECE_AFTER = re.compile(r" (?:\([^)]*\) )?(\w+)")
_CRUMB = Fraction(1, 40)
# "9 of the cookies" are not 9 of these.
_HOLDERS = CONTAINERS | {"bunch", "head", "loaf", "block", "bulb"}


def amounts_by_step(flow: Flow, sentences: Sequence[Sentence]) -> dict[int, list[str]]:
    """By step, from 0, in the order in which the step names them."""
    recipe, uses = flow.recipe, uses_of(flow, sentences)
    found: list[tuple[int, int, str]] = []
    for line, item in enumerate(recipe.ingredients):
        if line in uses:
            found += _amounts(item, uses[line], recipe.steps)
        elif not (item.food and item.food.group == "other"):
            step = len(recipe.steps) - 1 if item.optional else 0
            found.append((step, LAST, str(item) if item.optional else f"{item} (no step names it)"))
    found.sort(key=lambda each: each[:2])
    return {step: [each[2] for each in rows] for step, rows in groupby(found, lambda each: each[0])}


def _amounts(item: Ingredient, uses: list[Use], steps: Sequence[Step]) -> Iterator[tuple[int, int, str]]:
    # "Butter the dish with 1 tbsp butter" takes it once.
    portioned = {(use.step, use.position) for use in uses if use.portion}
    uses = [use for use in uses if use.portion or (use.step, use.position) not in portioned]
    if item.quantity:
        _read_portions(item, uses, steps)
        uses += _unnamed_rest(item, uses, steps)
        _share_out(item, uses)
    measured = [use for use in uses if not use.is_extra]
    for step, group in groupby(uses, lambda use: use.step):
        here = list(group)
        own = [use for use in here if not use.is_extra]
        is_known = all(use.measure or use.share for use in own)
        is_whole = (own[0].share or 0) >= 1 if len(own) == 1 and is_known else not is_known
        if not item.quantity or (is_whole and len(own) == len(measured)):
            yield step, here[0].position, str(item)
        elif own and is_known:
            for use in own:
                yield step, use.position, "then " * (use is not own[0]) + _written(item, use, measured)
        else:
            lines = dict.fromkeys(_written(item, use, measured) for use in own or here)
            yield from ((step, here[0].position, line) for line in lines)


def _left(uses: Sequence[Use]) -> Fraction:
    return 1 - sum((use.share for use in uses if use.share), Fraction(0))


def _read_portions(item: Ingredient, uses: list[Use], steps: Sequence[Step]) -> None:
    left: Fraction | None = Fraction(1)
    for use in uses:
        if use.portion:
            _read_portion(item, use, steps[use.step], left)
        if not use.is_extra:
            left = None if left is None or use.share is None else left - use.share


def _unnamed_rest(item: Ingredient, uses: list[Use], steps: Sequence[Step]) -> list[Use]:
    """As in "the remaining ingredients" and "the remaining white and brown sugar"."""
    last = uses[-1]
    if not last.portion or _left(uses) < _CRUMB or any(use.is_rest for use in uses):
        return []
    words = {"ingredient", *stems(item.name)}
    rests = (
        Use(number, found.start(), is_rest=True)
        for number in range(last.step, len(steps))
        for found in PATTERNS["rest_of_what"].finditer(
            steps[number].text, last.portion[1] * (number == last.step)
        )
        if words.intersection(stems(found[0]))
    )
    return list(islice(rests, 1))


def _share_out(item: Ingredient, uses: list[Use]) -> None:
    """Where only one use gives no amount, it takes what the others leave."""
    unsaid = [use for use in uses if not (use.share or use.measure or use.is_rest or use.is_extra)]
    if PATTERNS["plus_more"].search(item.text):
        main = next((use for use in unsaid if use.operation not in WORDS["small_uses"]), None)
        for use in unsaid:
            use.is_extra = use is not (main or unsaid[0])
    # A last "season with salt" takes nothing from "the remaining salt" before it.
    rest = next((place for place, use in enumerate(uses) if use.is_rest), len(uses))
    for use in uses[rest + 1 :]:
        use.is_extra |= not (use.portion or use.is_rest)
    open_ = [use for use in uses if use.share is None and not use.is_extra]
    if (left := _left(uses)) < _CRUMB:
        for use in open_:
            use.is_extra = not use.measure
    elif len(open_) == 1 and not open_[0].measure and (open_[0].is_rest or not open_[0].portion):
        open_[0].share = left


def _read_portion(item: Ingredient, use: Use, step: Step, left: Fraction | None) -> None:
    assert use.portion and item.quantity
    start, end = use.portion
    words = step.text[start:end]
    amount = next((each for each in Scan(step.text).amounts if start <= each.start < end), None)
    after = _PIECE_AFTER.match(step.text, amount.end) if amount else None
    piece = after if after and singular(after[1].lower()) in PIECES else None
    is_measure = amount is not None and bool(amount.quantity.unit or piece)
    part = None
    if not is_measure and (found := _SHARE.search(words)):
        times = {"two": 2, "three": 3}.get((found[1] or "").lower(), 1)
        part = Fraction(WORDS["shares"][found[2].lower()]) * times
    elif amount and not is_measure and amount.quantity.most < 1:
        # "½ onion" is half of one, and "½ of the onions" half of them all.
        is_count = not (item.quantity.unit or step.text.startswith((" of", " the"), amount.end))
        part = None if is_count else amount.quantity.low
    use.is_rest = not part and bool(PATTERNS["the_rest"].search(words))
    if part:
        use.share = (left and left * part) if PATTERNS["of_the_rest"].match(step.text, end) else part
    elif amount and (is_measure or not re.match("an? ", step.text[amount.start :])):
        _read_measure(item, use, step, amount, piece.end() if piece else amount.end)
    elif PATTERNS["plus_more"].search(item.text):
        use.is_extra = bool(PATTERNS["beyond_the_list"].search(words))


def _read_measure(item: Ingredient, use: Use, step: Step, amount: Amount, end: int) -> None:
    assert item.quantity
    scales = any(each.scales and each.start == amount.start for each in step_amounts(step.text))
    if not scales and (step.factor != 1 or re.search(r"\b(?:each|at a time|per)\b", step.text)):
        return  # It is what one portion takes, or has not followed the batch.
    said, whole, counted = amount.quantity * step.factor, item.quantity, _counted(item)
    if said.unit and not whole.unit and item.food and item.food.is_a("citrus"):
        return  # It is of the juice or the zest.
    use.measure = quote(step, (amount.start, amount.end if said.unit else end))
    piece = _piece(step.text[amount.end : end])
    if said.high or whole.high:
        return
    if said.unit and whole.unit and said.unit.kind == whole.unit.kind:
        use.share = said.size / whole.size
    elif not (said.unit or whole.unit) and (piece == counted or not (piece or counted in _HOLDERS)):
        use.share, use.measure = said.low / whole.low, ""
    # A cup of sugar has one weight, and so has a stick of butter. An onion has not.
    elif (
        said.unit and (whole.unit or counted == "stick") and item.grams and (grams := _named(item, use).grams)
    ):
        use.share = Fraction(round(grams / item.grams * 48), 48)


def _piece(words: str) -> str:
    return singular(words.lower().rpartition(" ")[2])


def _counted(item: Ingredient) -> str:
    noun = counted_noun(item.text, amounts_in_line(item.text)[0].end)
    return _piece(item.text[slice(*noun)]) if noun else ""


def _name(item: Ingredient) -> str:
    return re.sub(r"^cloves? (?:of )?", "", item.name)


def _named(item: Ingredient, use: Use) -> Ingredient:
    return Ingredient(f"{use.measure} {_name(item)}")


def _written(item: Ingredient, use: Use, uses: list[Use]) -> str:
    if use.is_extra:
        return f"more {_name(item)}, as needed"
    whole = replace(item, text=PATTERNS["divided"].sub("", PATTERNS["plus_more"].sub("", item.text)))
    if not (use.measure or use.share):
        steps = joined(dict.fromkeys(str(each.step + 1) for each in uses))
        return f"{'the rest' if use.is_rest else 'part'} of {whole} (for steps {steps})"
    own = _named(item, use) if use.measure else replace(whole, factor=item.factor * (use.share or 1))
    is_short = use is uses[-1] and all(each.share for each in uses) and _left(uses) > _CRUMB
    return f"{own}; the list has {item.quantity} in all" if is_short else str(own)
