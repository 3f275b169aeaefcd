"""Which amounts of an ingredient line follow the batch."""

import re
from dataclasses import replace
from fractions import Fraction

from tools.recipe.quantity import Quantity
from tools.recipe.scanning import CONTAINER, PIECE, REACH, Amount, Scan
from tools.recipe.words import is_plural

_ONE = Quantity(Fraction(1))
_ABOUT = r"(?:about|approx\.?|approximately|around|roughly|ca\.?)"
_LEAD = re.compile(
    rf"\W*(?:(?:{_ABOUT}|(?:a )?(?:scant|generous|good|heaped|heaping)"
    r"|up to|at least|between|optional:?|plus) )*"
    r"|.{0,40}\b(?:juice|zest|rind|peel|seeds|leaves|whites?|yolks?|flesh|pulp|kernels)"
    r"(?: only)? (?:of|from) (?:about )?",
    re.I,
)
_VAGUE_AFTER_ARTICLE = re.compile(
    r" (?:few|little|bit|lot|touch|hint|mix|selection|variety|(?:\w+ )?amount|scant|generous \d|good \d)",
    re.I,
)
_UNSAID_ONE = re.compile(rf"(?:(?:small|large|big|generous|good|tiny) )?({PIECE}) (?!and\b|or\b)", re.I)
_CUT_LENGTH = re.compile(r"\.?[ -](?:long )?(?:piece|knob|length|chunk|of|fresh|ginger|root|galangal|stick)")
_PER_HEAD = re.compile(r"[^,;()\d]*\b(?:per|for each) (?!cent|pound|lb|kg|package|the\b|recipe)\w", re.I)
_PER_ITEM_BEFORE = re.compile(rf"\b(?:each|into|in|per|every)\b(?: weighing| of)?(?: {_ABOUT})? $", re.I)
_PER_ITEM_AFTER = re.compile(
    r"\.?\)? ?(?:each|apiece|a piece|ea\b|per\b|/ ?(?:person|serving|piece))"
    r"|[^,;()]{0,20}\b(?:each|apiece)\W*$",
    re.I,
)
_SAME_AGAIN = re.compile(rf"\.? ?(?:[(/\[,=]|or|to)? ?(?:{_ABOUT} |~)?", re.I)
_TOTAL_AFTER = re.compile(r"[^,;()]{0,20}\b(?:total|altogether|in all|combined)\b", re.I)
_TOTAL_BEFORE = re.compile(rf"\b(?:total|altogether|in all)(?: weight)?(?: of|:)?(?: {_ABOUT})? $", re.I)
_BESIDE_COUNT = re.compile(rf" ?[x×*-]? ?(?:(?:small|medium|large|whole) )?[(\[]?(?:{_ABOUT} )?", re.I)
_IN_CONTAINER = re.compile(rf"\b{CONTAINER}\b(?!.*\b(?:plus|or|and)\b)", re.I)
_ANOTHER_COUNT = re.compile(rf"(?:[(+,;/]|\b(?:{_ABOUT}|from|or|plus|and|of|with|use))\s*$", re.I)


def amounts_in_line(line: str) -> list[Amount]:
    """Those that scale, and the sizes that do not."""
    scan = Scan(line)
    amounts = [amount for amount in scan.amounts if not _is_mere_article(scan, amount)]
    if not amounts or not _leads(scan, amounts[0]):
        amounts = _unsaid_one(scan) + amounts
    elif _is_size_of_one(scan, amounts[0]):
        amounts.insert(0, Amount(_ONE, amounts[0].start, amounts[0].start))
    marked: list[Amount] = []
    has_main = False
    for amount in amounts:
        if not has_main and _leads(scan, amount):
            scales = not _PER_HEAD.match(scan.after(amount))
        elif amount.quantity.unit:
            scales = _measure_scales(scan, amount, marked[-1] if marked else None, has_main=has_main)
        else:
            scales = _count_scales(scan, amount, has_main=has_main)
        has_main |= scales
        marked.append(replace(amount, scales=scales))
    return [amount for amount in marked if amount.scales or amount.quantity.unit]


def _leads(scan: Scan, amount: Amount) -> bool:
    return amount.start < REACH and bool(_LEAD.fullmatch(scan.before(amount)))


def _is_mere_article(scan: Scan, amount: Amount) -> bool:
    """The "a" of "a lemon" is a count; that of "a little oil" or "cut with a knife" is not."""
    if scan.words_of(amount) not in ("a", "an"):
        return False
    return not _leads(scan, amount) or bool(_VAGUE_AFTER_ARTICLE.match(scan.after(amount)))


def _unsaid_one(scan: Scan) -> list[Amount]:
    """One pinch in "Pinch of salt", but no count in "Leaf lettuce"."""
    found = _UNSAID_ONE.match(scan.text)
    if not found or is_plural(found[1]):
        return []
    if any(
        food.start == found.start(1) and food.food.name.startswith(found[1].lower()) for food in scan.foods
    ):
        return []
    return [Amount(_ONE, 0, 0, gap="")]


def _is_size_of_one(scan: Scan, first: Amount) -> bool:
    """As in "400 g tin tomatoes" and "9-inch pie crust", which leave out their count."""
    if not (unit := first.quantity.unit):
        return False
    after = re.sub(r"^\.? ?(?:\([^)]*\)|/ ?\S+(?: (?:fl )?oz)?)", "", scan.after(first))
    if unit.kind == "length":
        return not _CUT_LENGTH.match(after)
    return bool((found := re.match(rf"\.? ({CONTAINER})\b", after, re.I)) and not is_plural(found[1]))


def _count_scales(scan: Scan, count: Amount, *, has_main: bool) -> bool:
    before, after = scan.before(count), scan.after(count)
    if not has_main:
        # "Eggs: 3", "eggs x 3" and "garlic 3 cloves" put the count last.
        if re.search(r"(?:[:,(=]| [-–—x×])\s*(?:about )?$", before):
            return True
        if scan.foods and re.fullmatch(rf"(?: {PIECE}| large| medium| small)?\W*", after, re.I):
            return not re.search(
                r"\b(?:type|tipo|no|number|size|grade|into|in|per|step|page|note)\W*$", before, re.I
            )
    if not _ANOTHER_COUNT.search(before) or re.match(
        r"[^),;]*\b(?:each|per|apiece|at a time)\b", after, re.I
    ):
        return False
    # "Or two lemons" counts lemons; "a mild one" and "half of it" count nothing.
    is_spelled = scan.words_of(count)[0].isalpha() or re.match(r" of (?:the|it|them)\b", after)
    return not is_spelled or (scan.counts_food(count) and not after.startswith(" of "))


def _measure_scales(scan: Scan, amount: Amount, previous: Amount | None, *, has_main: bool) -> bool:
    before, after, unit = scan.before(amount), scan.after(amount), amount.quantity.unit
    between = scan.between(previous, amount) if previous else ""
    if previous and previous.quantity.unit and _SAME_AGAIN.fullmatch(between):
        is_each = previous.scales and re.match(r"\.? each\W*$", after) and "(" in between
        return previous.scales and not is_each and not (unit and unit.kind == "length")
    if (unit and unit.kind == "length") or "-" in amount.gap or _PER_ITEM_BEFORE.search(before):
        return False
    # "1 tsp each cumin and coriander" scales; "2 steaks, 200 g each" does not.
    if not has_main:
        return not _PER_HEAD.match(after)
    if _PER_ITEM_AFTER.match(after) or re.match(rf"\.?\)? {CONTAINER}\b", after, re.I):
        return False
    if _TOTAL_AFTER.match(after) or _TOTAL_BEFORE.search(before):
        return True
    # "2 (14 oz) cans", "2 x 400 g" and "2 cans (14 oz)" give the size of one.
    if previous and not previous.quantity.unit:
        return not (_BESIDE_COUNT.fullmatch(between) or _IN_CONTAINER.search(between))
    return True
