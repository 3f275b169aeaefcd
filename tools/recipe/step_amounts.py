"""Which amounts of a step follow the batch. What one portion, pan or ladle takes does not."""

import re
from dataclasses import replace

from tools.base.data import load_toml
from tools.recipe.scanning import CONTAINER, PIECE, Amount, Scan
from tools.recipe.units import CONTAINERS, PORTIONS
from tools.recipe.words import any_form_of, any_of, blanked

_WORDS = load_toml(__file__, "units.toml")["words"]
_PORTION = any_form_of(PORTIONS)
# Above this many grams or millilitres, "spoon 1 cup of the batter" is a share of the batch.
_LARGEST_PORTION = 180

_PER_PORTION = re.compile(
    r"\b(?:each(?! side| addition| other)|per(?! side)|every(?! \d| few)|apiece|at a time)\b", re.I
)
_EACH_OF_A_LIST = re.compile(r"\.? each (?:of )?(?:the )?\w+(?: \w+){0,2}(?:,| and) ")
_ONE_ITEM = re.compile(
    r"(?:^|[.;] )(?:(?:for|top|fill|into|onto|on|in) each\b|working with (?:1|one)\b)"
    r"|\b(?:place|lay|put|take|set|arrange|dip|hold|onto|on|over|of|with) (?:1|one) (?!/|\d|side\b)(?=[a-z])",
    re.I,
)
_REPEAT = re.compile(r"\brepeat\b(?! (?:the )?layer)", re.I)
_SAME_AGAIN = re.compile(r"\.? ?[(/] ?(?:about )?")
_OTHER_UNITS = re.compile(r"\.? ?(?:\([^()]*\)|/ ?[\d¼-¾][^ ]*(?: (?:fl )?(?:oz|lb|pints?|cups?))?)")
_VESSEL = re.compile(
    r"\.?\)? (?:(?!(?:in|into|to|of|from|on|and|with|over)\b)[\w-]+,? ){0,3}?"
    rf"(?P<vessel>{any_form_of([*_WORDS['vessels'], *CONTAINERS])})\b",
    re.I,
)
_SIZE_OF_PORTION = re.compile(
    rf"\.? (?:sized? )?{any_form_of(['ball', 'portion', 'mound', 'patty', 'scoop'])}\b"
)
_SIZE_BEFORE = re.compile(
    rf"\b(?:{_PORTION} (?:of|weighing|holding)|capacity of|holds?)(?: about| at least)? $"
)
_PORTIONED = re.compile(rf"\.? (?:of )?(?:the )?(?:\w+ )?{any_of(_WORDS['portioned'])}\b", re.I)
_PORTIONING_BY_MEASURE = re.compile(
    r"\b(?:scoop|drop|shape|form|roll|ladle|spoon|place|put|pour|take|us(?:e|ing))\b", re.I
)
_PORTIONS_AFTER = re.compile(
    r" (?:(?:[a-z]+ )?\(?\d[\d./]*[ -]?\w+\.?\)? )?(?:(?!minute|hour|of\b|to\b)[a-z-]+ ){0,2}?"
    rf"(?:{_PORTION}|cups)\b",
    re.I,
)
# Reads a clause up to its noun, with the count as "0".
_PORTIONING = re.compile(
    r"\b(?:divide|shape|form|makes?|roll|portion|split|among|between|fill|pipe|scoop)\b"
    r"|\b(?:cut|stamp)\b.*(?:dough|pastry|log|\b0 .*(?:squares|bars|rounds|dis[ck]s)$)"
    r"|\binto 0 (?!.*(?:pieces|portions|rounds|dis[ck]s)$)"
    r"|(?:plates|ramekins|skewers|(?:muffin|custard) cups)$",
    re.I,
)
_DIVIDED_INTO = re.compile(r"\bdivide\b.* in(?:to)? $", re.I)
_IN_EACH = re.compile(r" (?:at a time|per|(?:on|in)(?:to)? each)")
_EACH_TAKES = re.compile(r"\beach\b(?! side| addition)(?:(?!\bthen\b).)* (?:with|of|add|has) .*(?:,|and) $")
# These say how the whole amount goes in, or for how long.
_MANNER = re.compile(r"\b(?:an?|one|two|\d)(?: \w+){0,2} at a time|\b(?:minute|second)s? (?:each|per)")
_PIECES_BEFORE = re.compile(r"\b(?:into|lay|place|take|top with|stack|layer|(?:batches|groups) of)\s$", re.I)
_NO_FOOD_AFTER = re.compile(r" (?:part|side|layer)s?\b")
_NUMBERED = re.compile(r"\b(?:steps?|first|last|next|mark|gas|speed|number|setting|level|page)\s$", re.I)
_CAN_OF = re.compile(rf" \(?\d[\d./]*[ -]?[a-z]+\.?\)? {CONTAINER} (?:of )?(?=[a-z])", re.I)


def amounts_in_step(step: str) -> list[Amount]:
    """Those that scale, and the measures that do not."""
    scan = Scan(step)
    batch = blanked(step, _one_at_a_time(scan), "\0")
    amounts: list[Amount] = []
    for amount in scan.amounts:
        unit, previous = amount.quantity.unit, amounts[-1] if amounts else None
        # "A cup" or "a tablespoon" is as often a tool.
        if unit and re.match(r"an? ", scan.words_of(amount)) and not scan.after(amount).startswith(" of"):
            continue
        if (
            unit
            and previous
            and previous.quantity.unit
            and _SAME_AGAIN.fullmatch(scan.between(previous, amount))
        ):
            amounts.append(replace(amount, scales=previous.scales and unit.kind != "length"))
        elif not unit and _counts_portions(scan, amount):
            amounts.append(replace(amount, scales=True, whole=True))
        else:
            scales = batch[amount.start] != "\0" and not _is_per_portion(scan, amount)
            scales = scales and (_measure_scales if unit else _count_scales)(scan, amount)
            amounts.append(replace(amount, scales=scales))
    return [amount for amount in amounts if amount.scales or amount.quantity.unit]


def _one_at_a_time(scan: Scan) -> list[tuple[int, int]]:
    """The stretches that describe one item: "For each pancake, ..." and "Lay 1 tortilla ... Repeat"."""
    step, measures = scan.text, {amount.start for amount in scan.amounts if amount.quantity.unit}
    repeat = max((found.start() for found in _REPEAT.finditer(step)), default=0)
    spans: list[tuple[int, int]] = []
    for found in _ONE_ITEM.finditer(step):
        number = step.rfind(" ", found.start(), found.end() - 1) + 1
        if number in measures or (spans and found.end() < spans[-1][1]):
            continue
        if found.end() < repeat:
            spans.append((found.start(), repeat))
        elif re.search("each|working|lay|place|take|hold", found[0], re.I):
            stop = re.compile(r"[.;] (?=[A-Z])|$").search(step, found.end())
            spans.append((found.start(), stop.start() if stop else len(step)))
    return spans


def _sentence_before(scan: Scan, amount: Amount) -> str:
    return re.split(r"; |\. (?=[A-Z])", scan.before(amount))[-1]


def _clause_before(scan: Scan, amount: Amount) -> str:
    return re.split(r", | and | then ", _sentence_before(scan, amount))[-1]


def _is_per_portion(scan: Scan, amount: Amount) -> bool:
    before, after, sentence = _clause_before(scan, amount), scan.after(amount), _sentence_before(scan, amount)
    if amount.quantity.unit and _EACH_OF_A_LIST.match(after) and not re.search(r"\beach\b|about $", sentence):
        return False
    # "Top each with 1 egg and 2 tbsp salsa": "each" reaches over the whole list.
    if _EACH_TAKES.search(sentence):
        return True
    # "Press each piece into 120 g cornstarch" has one dish for all.
    before = "" if before.endswith((" in ", " into ")) else before
    rest = re.split(r"[;,] |\. (?=[A-Z])| and (?![\d¼-¾])| then | until ", after)[0]
    return bool(_PER_PORTION.search(f"{before} {_MANNER.sub('', rest)}"))


def _counts_portions(scan: Scan, count: Amount) -> bool:
    """As in "divide into 12 balls" and "onto each of 8 skewers"."""
    after, clause = scan.after(count), _clause_before(scan, count)
    if count.quantity.low < 2 or count.quantity.low.denominator > 1:
        return False
    if not (noun := _PORTIONS_AFTER.match(after)):
        return (count.quantity.low > 2 or bool(re.match(r" and \w+ each", after))) and bool(
            _DIVIDED_INTO.search(clause) and re.match(r"[.,;]| and", after)
        )
    if clause.endswith("each of "):
        return True
    if _PER_PORTION.search(clause) or _IN_EACH.match(after, noun.end()):
        return False
    return bool(_PORTIONING.search(f"{clause}0{noun[0]}"))


def _measure_scales(scan: Scan, amount: Amount) -> bool:
    unit, after = amount.quantity.unit, scan.after(amount)
    if other_units := _OTHER_UNITS.match(after):
        after = after[other_units.end() :]
    if (unit and unit.kind == "length") or "-" in amount.gap or _is_capacity(scan, amount, after):
        return False
    clause = _clause_before(scan, amount)
    if _SIZE_OF_PORTION.match(after) or _SIZE_BEFORE.search(clause):
        return False
    is_small = amount.quantity.size <= _LARGEST_PORTION and "remaining" not in clause
    return not (is_small and _PORTIONED.match(after) and _PORTIONING_BY_MEASURE.search(clause))


def _is_capacity(scan: Scan, amount: Amount, after: str) -> bool:
    """True of "2 lb loaf tin", and not of "2 tbsp pan drippings"."""
    if not (vessel := _VESSEL.match(after)):
        return False
    food = scan.food_after(amount)
    end = amount.end + len(scan.after(amount)) - len(after) + vessel.end()
    is_named = food and food.start < end and food.end >= end and not re.fullmatch(CONTAINER, vessel["vessel"])
    return not is_named and not re.match(r" (?:juice|dripping|sauce|liquid)", after[vessel.end() :])


def _count_scales(scan: Scan, count: Amount) -> bool:
    before, after, words = scan.before(count), scan.after(count), scan.words_of(count)
    if _CAN_OF.match(after):
        return bool(re.search(r"\b(?:add|in|and|with|drain|open|empty),? $|, $", before, re.I))
    # "Half the flour" and "⅓ of the whites" are shares, and "a" and "one" as often no count at all.
    is_share = count.quantity.most < 1 and (words[0].isalpha() or re.match(r" (?:of|the|full)\b", after))
    is_pronoun = words[0].isalpha() and (count.quantity.most == 1 or words.startswith("a "))
    is_piece = _PIECES_BEFORE.search(before) or _NO_FOOD_AFTER.match(after)
    food = scan.food_after(count)
    if (
        is_share
        or is_pronoun
        or is_piece
        or _NUMBERED.search(before)
        or not (food and scan.counts_food(count))
    ):
        return False
    # "½ onion" is half of one; "the remaining ⅓ cheese" is a share again.
    if count.quantity.most < 1:
        return food.food.group in ("vegetable", "fruit") or bool(re.match(f" {PIECE}", after))
    # "Fry four cakes" is what one pan holds.
    is_made = food.food.group in ("prepared", "sweet") and re.search(
        r"\b(?:fry|stand|cook|drop) $", before, re.I
    )
    return food.food.group != "other" and not is_made
