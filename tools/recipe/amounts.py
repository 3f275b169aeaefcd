"""Finding the amounts in an ingredient line or a step, and which of them follow the batch."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from tools.base.data import load_toml
from tools.recipe.foods import Mention, find_foods
from tools.recipe.line_foods import descriptors
from tools.recipe.numbers import NUMBER, parse_number
from tools.recipe.quantity import Quantity
from tools.recipe.units import CONTAINERS, PIECES, UNIT, unit_named
from tools.recipe.words import any_form_of, any_of, is_plural, plural, singular, words_in

_WORDS = load_toml(__file__, "units.toml")["words"]
_CONTAINER, _PIECE = any_form_of(CONTAINERS), any_form_of(PIECES)
_HEAPED = r"(?:heap(?:ed|ing)|level|rounded|scant|generous|packed|good)"
_AMOUNT = re.compile(
    rf"(?:(?<![\w.,/⁄#'’])|(?<=\dx)|(?<=\bx)|(?<=[a-z][/,]))(?P<low>\d \d{{3}}(?= (?:g|ml)\b(?!.*\b{_PIECE}\b))|{NUMBER})"
    rf"(?:(?: ?[-–—] ?|-? (?:to|or) |-to-)(?P<high>{NUMBER}))?(?P<dozen>[ -]dozen\b)?"
    rf"(?:(?P<gap> ?-? ?|(?: of an?| {_HEAPED}) )(?P<unit>{UNIT}))?",
    re.I,
)
_LEAD = re.compile(
    r"\W*(?:(?:about|approx\.?|approximately|around|roughly|scant|generous|up to|at least|optional:?|plus|ca\.?) )*"
    r"|.{0,40}\b(?:juice|zest|rind|peel|seeds|leaves|whites?|yolks?|flesh|pulp|kernels)(?: only)? (?:of|from) (?:about )?",
    re.I,
)
_NOT_A_COUNT = re.compile(
    r" ?[%°º℃℉/⁄]|-[^\W\d]|\d|[.,]\d|(?:st|nd|rd|th)\b| ?[x×] ?\d[^ ]* ?(?:in|cm|[\"”])"
    r"| ?(?:more )?(?:percent|degrees?|[cf]\b|days?|hours?|hrs?|h\b|min|sec|weeks?|months?|years?|proof|count|ct\b|in\b|times)",
    re.I,
)
_PER_ITEM_AFTER = re.compile(r"\.?\)? ?(?:each|apiece|a piece|ea\b|per\b|/ ?(?:person|serving|piece))", re.I)
_PER_ITEM_BEFORE = re.compile(
    r"\b(?:each|into|in)\b(?: weighing| of)?(?: about| approx\.?| roughly| around)? $", re.I
)
_PER_PORTION = re.compile(
    r"\b(?:each(?! side| addition)|per(?! side)|every(?! \d| few)|apiece|at a time)\b", re.I
)
_VESSEL_AFTER = re.compile(
    rf"\.?\)? (?:\w+[ -]){{0,2}}?{any_form_of([*_WORDS['vessels'], *CONTAINERS])}\b", re.I
)
_PORTIONED_AFTER = re.compile(rf"\.? (?:of )?(?:the )?(?:\w+ )?{any_of(_WORDS['portioned'])}\b", re.I)
_PORTIONS_AFTER = re.compile(rf" (?:[\w-]+ ){{0,2}}?({any_form_of(_WORDS['portions'])})\b", re.I)
_PORTIONING = re.compile(r"\b(?:divide|shape|form|make|roll|portion|split|among|between)\b[^.;]*$", re.I)


@dataclass(frozen=True)
class Amount:
    """A quantity at a place in a text."""

    quantity: Quantity
    start: int
    end: int
    spelling: str = ""
    gap: str = " "
    scales: bool = False
    """False for the size of a can, a pan or one piece."""

    def written(self, quantity: Quantity) -> str:
        """Another quantity in this one's style."""
        if self.start == self.end:
            return f"{quantity} × "
        return quantity.written(self.spelling, self.gap)


def splice(text: str, changes: Iterable[tuple[int, int, str]]) -> str:
    """Put new text at each (start, end), all measured in the original."""
    for start, end, new in sorted(changes, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def _scan(text: str, foods: list[Mention]) -> list[Amount]:
    amounts: list[Amount] = []
    for found in _AMOUNT.finditer(text):
        # "Five-spice powder" and "half and half" are names.
        if any(food.start <= found.start() < food.end for food in foods):
            continue
        if found["unit"] and not found["gap"] and (found["high"] or found["low"])[-1].isalpha():
            continue
        unit = unit_named(found["unit"]) if found["unit"] else None
        thousands = unit is None or unit.size <= 1
        low, high = (
            parse_number(number, thousands=thousands) * (12 if found["dozen"] else 1) if number else None
            for number in (found["low"], found["high"])
        )
        if not low:
            continue
        gap = found["gap"] if unit and "of" not in found["gap"] else " "
        amount = Amount(Quantity(low, high, unit), *found.span(), found["unit"] or "", gap)
        if amounts and (total := _sum(amounts[-1], amount, text)):
            amounts[-1] = total
        else:
            amounts.append(amount)
    return amounts


def _sum(large: Amount, small: Amount, text: str) -> Amount | None:
    """ "1 lb 4 oz" and "1 cup plus 2 tbsp" are one amount."""
    first, second = large.quantity, small.quantity
    if not (first.unit and second.unit and first.unit.kind == second.unit.kind) or first.high or second.high:
        return None
    joiner = re.fullmatch(r"\.?,? ?(plus|\+|and|minus|less|) ?", text[large.end : small.start])
    same_system = (first.unit.system == "metric") == (second.unit.system == "metric")
    if not joiner or not same_system or second.unit.size >= first.unit.size or second.size >= first.size:
        return None
    sign = -1 if joiner[1] in ("minus", "less") else 1
    total = replace(first, low=first.low + sign * second.to(first.unit).low)
    return replace(large, quantity=total, end=small.end)


def amounts_in_line(line: str) -> list[Amount]:
    foods = find_foods(line)
    amounts = [
        amount
        for amount in _scan(line, foods)
        if amount.quantity.unit or not _NOT_A_COUNT.match(line, amount.end)
        if not _is_article(line, amount)
        or (_LEAD.fullmatch(line, 0, amount.start) and _counts_one(line, amount))
    ]
    if not amounts:
        return _implied_one(line)
    first = amounts[0]
    if _LEAD.fullmatch(line, 0, first.start) and _is_size_of_one(line, amounts):
        amounts.insert(0, Amount(Quantity(Fraction(1)), first.start, first.start))
    if len(amounts) > 1 and _is_article(line, first) and line[first.end : amounts[1].start] == " ":
        amounts[0] = replace(first, quantity=Quantity(Fraction(1)))
    marked: list[Amount] = []
    for amount in amounts:
        marked.append(replace(amount, scales=_scales_in_line(line, amount, marked, foods)))
    return [amount for amount in marked if amount.scales or amount.quantity.unit]


def _is_article(text: str, amount: Amount) -> bool:
    return text[amount.start : amount.end].lower() in ("a", "an")


def _counts_one(line: str, article: Amount) -> bool:
    return not re.match(
        r" (?:few|little|bit|lot|touch|hint|mix|selection|variety|good amount)", line[article.end :]
    )


def _implied_one(line: str) -> list[Amount]:
    """ "Pinch of salt" is one pinch."""
    single = re.match(rf"(?:(?:small|large|big|generous|good) )?({_PIECE}) (?!and\b|or\b)", line, re.I)
    if single and not is_plural(single[1]) and not any(m.start <= single.start(1) for m in find_foods(line)):
        return [Amount(Quantity(Fraction(1)), 0, 0, gap="", scales=True)]
    return []


def _is_size_of_one(line: str, amounts: list[Amount]) -> bool:
    """ "400 g tin tomatoes" and "9-inch pie crust" leave out their count of one."""
    first = amounts[0]
    if not (unit := first.quantity.unit):
        return False
    after = re.sub(r"^\.? ?(?:\([^)]*\)|/\S+)", "", line[first.end :])
    if unit.kind == "length":
        return not re.match(
            r"\.?[ -](?:long )?(?:piece|knob|length|chunk|of|fresh|ginger|root|galangal|stick)", after
        )
    return bool((found := re.match(rf"\.? ({_CONTAINER})\b", after, re.I)) and not is_plural(found[1]))


def _scales_in_line(line: str, amount: Amount, earlier: list[Amount], foods: list[Mention]) -> bool:
    before, after, unit = line[: amount.start], line[amount.end :], amount.quantity.unit
    main = next((each for each in earlier if each.scales), None)
    if main is None and _LEAD.fullmatch(before):
        return True
    if unit is None:
        if main is None and re.search(r"(?:[:,(=]| [-–—x×])\s*(?:about )?$", before):
            return True
        if main is None and foods and re.fullmatch(rf"(?: {_PIECE})?\W*", after, re.I):
            return not re.search(r"\b(?:type|tipo|no|number|size|grade|into|in)\W*$", before, re.I)
        is_another = re.search(
            r"(?:[(+,;]|\b(?:about|from|or|plus|and|of|approx\.?|roughly|around))\s*$", before, re.I
        )
        return (
            bool(is_another)
            and not _PER_PORTION.search(re.split("[),;]", after)[0])
            and (line[amount.start].isalpha() <= _counts_food(line, amount, foods))
        )
    if unit.kind == "length" or "-" in amount.gap or _PER_ITEM_BEFORE.search(before):
        return False
    # "1 tsp each cumin and coriander" scales; "2 steaks, 200 g each" does not.
    if main and (_PER_ITEM_AFTER.match(after) or re.match(r"[^,;()]{0,20}\b(?:each|apiece)\W*$", after)):
        return False
    previous = earlier[-1] if earlier else None
    between = line[previous.end : amount.start] if previous else ""
    if previous and previous.quantity.unit and re.fullmatch(r"\.? ?(?:[(/\[,]|or|to)? ?(?:about )?", between):
        return previous.scales
    if main is None:
        return True
    if re.match(rf"\.?\)? {_CONTAINER}\b", after, re.I):
        return False
    if re.match(r"[^,;()]{0,20}\b(?:total|altogether|in all|combined)\b", after) or before.endswith(
        ("total ", "total: ")
    ):
        return True
    if previous and not previous.quantity.unit:
        # "2 (14 oz) cans", "2 x 400 g" and "2 cans (14 oz)" give the size of one.
        beside_count = re.fullmatch(r" ?[x×*]? ?(?:(?:small|medium|large|whole) )?[(\[]?(?:about )?", between)
        return not beside_count and not re.search(
            rf"\b{_CONTAINER}\b(?!.*\b(?:plus|or|and)\b)", between, re.I
        )
    return True


def _counts_food(text: str, amount: Amount, foods: list[Mention]) -> bool:
    food = next((food for food in foods if food.start >= amount.end), None)
    if not food or not re.fullmatch(r"[\w -]*", between := text[amount.end : food.start]):
        return False
    links = {"and", "or", "to", "with", "for", "in", "into", "on", "at", "from", "a", "the", "x"}
    words = {singular(word.key) for word in words_in(between.replace(" of the ", " "))}
    return len(words) < 4 and words <= descriptors() - links


def amounts_in_step(step: str) -> list[Amount]:
    foods = find_foods(step)
    amounts: list[Amount] = []
    for amount in _scan(step, foods):
        unit, after = amount.quantity.unit, step[amount.end :]
        # "180 C" is a temperature, and "a cup" or "a tablespoon" often a tool.
        if amount.spelling.lower() in ("c", "t") and amount.quantity.low > 20:
            continue
        if re.match(r"an? \D", step[amount.start :], re.I) and not (unit and after.startswith(" of")):
            continue
        if unit is None and (_NOT_A_COUNT.match(after) or step[amount.start : amount.end].lower() == "half"):
            continue
        previous = amounts[-1] if amounts else None
        if unit and previous and previous.quantity.unit and step[previous.end : amount.start] in (" (", "/"):
            amounts.append(replace(amount, scales=previous.scales))
        elif (scales := _scales_in_step(step, amount, foods)) or unit:
            amounts.append(replace(amount, scales=scales))
    return amounts


def _scales_in_step(step: str, amount: Amount, foods: list[Mention]) -> bool:
    before, after, unit = step[: amount.start], step[amount.end :], amount.quantity.unit
    sentence = re.split(r"[.;] ", before)[-1]
    clause = re.split(r", | and | then ", sentence)[-1] + re.split(r"[.;,] | and | then | until ", after)[0]
    lists_foods = (
        unit and re.match(r" each (?:of )?\w+(?: \w+)?(?:,| and) ", after) and not sentence.endswith("about ")
    )
    if (_PER_PORTION.search(clause) and not lists_foods) or re.match(
        r"(?:for|top|fill) each\b", sentence, re.I
    ):
        return False
    if unit:
        food = next((food for food in foods if food.start >= amount.end), None)
        vessel = _VESSEL_AFTER.match(after)
        is_capacity = vessel and not (
            food and food.end < amount.end + vessel.start() + len(vessel[0].rpartition(" ")[0])
        )
        is_capacity = is_capacity and not re.search(
            r"\b(?:in|into|to|of|from)\b", vessel[0] if vessel else ""
        )
        return not (
            unit.kind == "length" or "-" in amount.gap or is_capacity or _PORTIONED_AFTER.match(after)
        )
    if re.search(
        r"\b(?:steps?|first|last|next|mark|gas|speed|number|about)\s$", before, re.I
    ) and not _PORTIONS_AFTER.match(after):
        return False
    if _PORTIONS_AFTER.match(after) and amount.quantity.low > 1:
        return bool(_PORTIONING.search(sentence))
    # "One" is as often a pronoun: "one egg at a time", "take one tortilla".
    is_one = amount.quantity.most == 1 and not re.search(r"(?:add|remaining|in|with|and|,) $", before, re.I)
    is_piece = re.search(r"\b(?:into|lay|place|put|take|top with|stack|layer)\s$", before, re.I)
    return _counts_food(step, amount, foods) and not (is_one or is_piece or step[amount.start].isalpha())


def scale_text(text: str, amounts: Iterable[Amount], factor: Fraction) -> str:
    """Multiply the amounts that scale, and make the counted noun agree."""
    changes = []
    for amount in amounts:
        if not amount.scales or factor == 1:
            continue
        scaled = amount.quantity * factor
        if amount.start == amount.end and not amount.gap:
            if factor < 1:
                continue
            changes.append((0, 1, f"{scaled} {text[0].lower()}"))
        else:
            # Two numbers side by side misread: "1½ 400 g tins".
            beside_size = (
                re.match(r" \d", text[amount.end :]) and not scaled.unit and scaled.most.denominator > 1
            )
            changes.append((amount.start, amount.end, amount.written(scaled) + " ×" * bool(beside_size)))
        if not scaled.unit and (amount.quantity.most > 1) != (many := scaled.most >= Fraction(9, 8)):
            changes.extend(_agreement(text, amount.end, many=many))
    return splice(text, _merged(changes))


def _merged(changes: list[tuple[int, int, str]]) -> list[tuple[int, int, str]]:
    """An implied count and the noun that it counts can start at the same letter."""
    if len(changes) > 1 and changes[0][:2] == (0, 1) and changes[1][0] == 0:
        return [(0, changes[1][1], changes[0][2][:-1] + changes[1][2].lower()), *changes[2:]]
    return list(dict.fromkeys(changes))


def counted_noun(text: str, position: int) -> tuple[int, int] | None:
    """Where the word stands that a number before `position` counts."""
    masked = re.sub(r"\([^)]*\)", lambda found: " " * len(found[0]), text[position:])
    foods = find_foods(masked)
    stop = re.compile(r"[,;.]\s|$| (?:for|in|into|with|to|and|plus) ").search(
        masked, foods[0].start if foods else 0
    )
    name = masked[: stop.start() if stop else None]
    words = [word for word in words_in(name) if not name.startswith("-", word.end)]
    ends = {food.end for food in foods}
    inside = {word for word in words for food in foods if food.start <= word.start and word.end < food.end}
    nouns = [
        word
        for word in words
        if singular(word.key) in PIECES | set(_WORDS["portions"]) and word not in inside
    ]
    if not nouns:
        nouns = [word for word in words if word.end in ends]
        nouns = [word for word in nouns if not any(food.start == word.end + 1 for food in foods)]
    return (position + nouns[0].start, position + nouns[0].end) if nouns else None


def _agreement(text: str, position: int, *, many: bool) -> list[tuple[int, int, str]]:
    if not (noun := counted_noun(text, position)):
        return []
    word = text[noun[0] : noun[1]]
    return [(*noun, plural(word) if many else word[0] + singular(word.lower())[1:])]
