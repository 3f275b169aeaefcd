"""Numbers as cooks say them, turned into numbers as cooks write them."""

import re
from collections.abc import Callable
from fractions import Fraction

from tools.recipe.number_words import SCALES, VALUES, whole_numbers
from tools.recipe.numbers import as_fraction, parse_number
from tools.recipe.units import CONTAINERS, PIECES, UNIT_WORDS, unit_named
from tools.recipe.words import any_form_of, any_of
from tools.video.script import SPEECH, Script

_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "eighth": 8}

_SIGN = "[¼-¾⅐-⅞]"
NUMBER = rf"(?:\d{{1,6}}(?:[.,]\d{{1,3}})?{_SIGN}?|{_SIGN})"
RANGE = rf"{NUMBER}(?:–{NUMBER})?"
UNCLEAR = "‽"
"""Stands for a number that can be read in two ways."""
UNIT = rf"{any_of(word for word in UNIT_WORDS if word.isascii() and word not in ('t', 'c', chr(34)))}\b"
PIECE = (
    rf"{any_form_of((PIECES | {'spoon', 'bowl'}) - {'half', 'recipe', 'round', 'chop', 'roll', 'batch'})}\b"
)
CONTAINER = rf"{any_form_of(CONTAINERS | {'block', 'fillet', 'steak', 'piece', 'bar', 'ball', 'stick'})}\b"
TIME_UNIT = r"(?:second|sec|minute|min|hour|hr|day|week)s?\b"

_COUNTED = rf"(?:{UNIT}|{PIECE}|{TIME_UNIT})"
_WORD = any_of((*VALUES, *SCALES))
_PART = any_of(_PARTS)
_CORRECTION = (
    r"(?:no|sorry|wait|actually|i mean|make that|or rather"
    r"|but i(?:'m| am)? (?:only |just )?(?:use|using|add|adding))"
)
_SLIGHTLY = r"\b(?:just |slightly |a (?:little|bit|touch) (?:bit )?)*"
_START = r"(?<![\w./–])"
_RUN = re.compile(
    rf"\b(?:(?P<name>{any_of(SPEECH['numbered_names'])})"
    rf"|(?:a (?=hundred|thousand))?{_WORD}"
    rf"(?:(?:(?<=dred) and |(?<=sand) and |(?<=ty), (?!\w+ty)|[ -]){_WORD}\b){{0,7}})\b"
)
_SIZED = re.compile(rf"[ -](?:inch|cm|centimet|{UNIT},? {CONTAINER})")
_IN_HUNDREDS = re.compile(rf" (?:degree|gram|g\b|ml|millil)|(?! {_COUNTED})")


def _run(found: re.Match[str]) -> str:
    if found["name"]:
        return found[0].replace(" ", "-")
    values = list(dict.fromkeys(whole_numbers(re.findall(r"\w+", found[0]))))
    if found.string.endswith("point ", 0, found.start()):
        return "".join(map(str, whole_numbers(found[0].split())))
    if len(values) == 1:
        return str(values[0])
    low, high, *more = values
    if more:
        return UNCLEAR
    if _SIZED.match(found.string, found.end()):
        return f"{low} {high}"
    if low < 10 <= high < 100 and _IN_HUNDREDS.match(found.string, found.end()):
        return str(100 * low + high)
    return f"{low}–{high}" if low < high <= 2 * low else UNCLEAR


def _fraction(found: re.Match[str]) -> str:
    count = found["count"] if found["count"] and found["count"].isdigit() else 1
    return f"{as_fraction(Fraction(int(count), _PARTS[found['part']]))} "


def _slashed(found: re.Match[str]) -> str:
    """Whisper runs "2 1/2" together as "21/2"."""
    top, bottom = int(found[1]), int(found[2])
    return as_fraction(Fraction(top, bottom)) if 0 < top < bottom and bottom in (2, 3, 4, 8) else UNCLEAR


def _dozens(found: re.Match[str]) -> str:
    return as_fraction(12 * parse_number(found[1] or "1"))


def _range(found: re.Match[str]) -> str:
    ends = found[1], found.groups()[-1]
    low, high = map(parse_number, ends)
    # And it writes "3/4 cup" as "3-4 cup".
    is_fraction = found[0] in ("1-2", "1-3", "1-4", "1-8", "2-3", "3-4") and re.match(
        r" ?(?:of an? |(?:cup|\w+spoon|pound)\b)", found.string[found.end() : found.end() + 14]
    )
    return UNCLEAR if is_fraction or not low < high <= 5 * low else "–".join(ends)


def _summed(found: re.Match[str]) -> str:
    """ "A pound four ounces". With "and", the first may be of another food."""
    large, small = unit_named(found[2]), unit_named(found[5])
    is_sum = "plus" in found[3] or (large.name, small.name) in (("lb", "oz"), ("kg", "g"))
    if large.kind != small.kind or large.size <= small.size or not (is_sum or found[3] == " and "):
        return found[0]
    total = parse_number(found[1]) * large.size / small.size + parse_number(found[4])
    return f"{as_fraction(total) if is_sum and total.denominator <= 4 else UNCLEAR} {found[5]}"


def _corrected(found: re.Match[str]) -> str:
    """A cook who corrects a number means the second. "Two eggs, wait five minutes" corrects nothing."""
    units = found["unit"] or "", found["own"] or ""
    if units[1] and len({bool(re.search(TIME_UNIT, unit)) for unit in units}) > 1:
        return found[0]
    amount, rest = found["meant"] + (units[1] or units[0]), found.string[found.end() : found.end() + 60]
    if rest.startswith(found["food"]):
        return amount
    return amount + found["food"] if re.match(r" ?[,.]| +(?:and|then|so|because)\b|\s*$", rest) else found[0]


_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (rf"(?<=[\d¼-¾])-?(?={UNIT}|{TIME_UNIT}|degree)", " "),
    (r"\b(tsps?|tbsps?|oz|lbs?)\.(?= (?!then|now|add|next))", r"\1"),
    (r"(?<=\d) mils?\b", " ml"),
    # Or "200 grams flour" would be gram flour.
    (r"(?<=\d) (?:grams?|grammes?)\b", " g"),
    (rf"\banother (?:({NUMBER}) |(?={_COUNTED}|egg))", lambda found: f"{found[1] or 1} more "),
    (r"\b(?:(\d+) )?point (\d+)(?= )", lambda found: f"{found[1] or 0}.{found[2]}"),
    (r"(?<![\w.])\.(?=\d)", "0."),
    (r" or so\b", ""),
    (r"\b(\d) oh (\d)\b", r"\g<1>0\2"),
    (r"\b(?:a )?half(?= (?:to|or) (?:\d|an? ))", "½"),
    (rf"(?<=\d) ?(?:x|×|times) ?(?={NUMBER} {UNIT},? {CONTAINER})", " "),
    # Whisper may write "three fifty" as 3.50, 3:50 or "3, 50".
    (rf"(?<=\b(?:at|to) )([1-4])(?:[.:-]|, )(\d[05])\b(?! {_COUNTED})", r"\1\2"),
    (rf"{_START}\d[.:]\d0(?= g\b| ml\b| millil)", UNCLEAR),
    (rf"{_START}(\d), (?=\d+ {UNIT})", r"\1 "),
    (r"(?<=[,.] )(?=hour and a half)", "an "),
    (r"\b(?:a )?couple(?: of)?\b(?! more)|\ba couple(?= more)", "2"),
    (rf"{_START}(\d+)/(\d+)(?:th|rd)?s?\b", _slashed),
    (r"(?<![\w-])(?:a |1 )?half(?: of)?[ -]an? ", "½ "),
    (
        rf"(?<![\w-])(?:(?P<count>an?|[1-7])[ -])?(?P<part>{_PART})s?[ -]"
        rf"(?:of an? |an? (?={_COUNTED})|(?=(?:of )?{UNIT}|hour|dozen|stick))",
        _fraction,
    ),
    (r"(?:(?<=\d and )|(?<=\d-and-))(?P<count>an?|[1-7])[ -](?P<part>half|third|quarter)s?\b ?", _fraction),
    (r"(?<!and )\b(?P<count>a|1) (?P<part>half) ", _fraction),
    (rf"({_SIGN}|{UNCLEAR})(?: of)? an? ", r"\1 "),
    # "Most of a cup" and "a tenth of a cup" are no whole one.
    (rf"\b(?:\d \w+|(?:an? )?(?:most|part|rest|fraction|bit|\w+ths?)) of an?(?= {UNIT})", UNCLEAR),
    (rf"(?<=\d)(?: and |-and-| & |[ -])(?={_SIGN})", ""),
    (r"\ba (?:second|third|fourth)(?= egg| onion| clove| can\b| tin\b)", "1 more"),
    (rf"{_START}(?:({NUMBER}) |a )?dozen\b", _dozens),
    (rf"\ban? (?={NUMBER} )(?!{NUMBER} {UNIT},? {CONTAINER}|{NUMBER} (?:inch|cm|degree))", ""),
    (rf"\ban?(?= (?:(?:heaped|heaping|level|good|generous|scant|full) )?(?:{UNIT}|minute|hour))", "1"),
    (
        rf"{_START}(\d+|an?) ({_COUNTED}|[a-z]+(?= and a half[,.])) and a (half|quarter)\b(?! of an? )",
        lambda found: (
            f"{found[1] if found[1].isdigit() else 1}{'½' if found[3] == 'half' else '¼'} {found[2]}"
        ),
    ),
    (
        rf"{_START}(\d+) ({UNIT}) and ({_SIGN})(?= )(?! +{_COUNTED})(?=( +of\b)?)",
        lambda found: f"{found[1] + found[3] if found[4] else UNCLEAR} {found[2]}",
    ),
    (rf"{_START}([½¼¾]) hours?\b", lambda found: f"{60 * parse_number(found[1])} minutes"),
    (r"(?<=1[½¼]) (hour|minute)\b", r" \1s"),
    (r"\b(\d\d) minutes (?:to|or) 1 hour\b", r"\1 to 60 minutes"),
    (rf"{_SLIGHTLY}(?:less than|(?<=just )under|not quite) ({NUMBER})(?= {UNIT})", r"\1 scant"),
    (rf"{_SLIGHTLY}(?:(?<!no )more than|(?<=just )over) ({NUMBER})(?= {UNIT})", r"\1 generous"),
    (rf"{_START}1 ({_COUNTED}) or 2\b(?! {_COUNTED})", r"1–2 \1"),
    (rf"{_START}({NUMBER})(?: ?[-–] ?| to | or |, maybe )({NUMBER})(?![\d/])", _range),
    (rf"{_START}(\d\d?), (\d\d?)(?= {TIME_UNIT})", _range),
    (rf"{_START}({NUMBER}) ([a-z]+?)s?(?: to| or|, maybe) ({NUMBER})(?= \2)", _range),
    (rf"(?:{_START}{RANGE}|{UNCLEAR}) of 1(?= {UNIT})", UNCLEAR),
    (rf"\bbetween ({NUMBER}) and ({NUMBER})", _range),
    # What Whisper may leave of "two and a half cups".
    (rf"{_START}\d and [1-3](?= {UNIT})", UNCLEAR),
    (rf"\b(?:to|too|for|won|ate)(?= {UNIT}(?<=s) of)", UNCLEAR),
    # An amount for each portion is not the whole amount.
    (
        rf"{_START}{RANGE}(?= {_COUNTED}(?: [a-z]+){{0,3}} (?:for every|for each|per) (?!side))(?! {TIME_UNIT})",
        UNCLEAR,
    ),
    (rf"{_START}({NUMBER}) ({UNIT})(,? plus | and |,? )({NUMBER}) ({UNIT})(?!,? {CONTAINER})", _summed),
    (
        rf"{_START}{RANGE}(?P<unit> {_COUNTED})?(?P<food>(?: [a-z]+){{0,4}}?)[,.]? (?:{_CORRECTION}[,.]? )+"
        rf"(?P<meant>{RANGE})(?P<own> {_COUNTED})?",
        _corrected,
    ),
]
_COMPILED = [(_RUN, _run), *((re.compile(pattern), to) for pattern, to in _REWRITES)]


def with_digits(script: Script) -> Script:
    for pattern, to in _COMPILED:
        script = script.rewritten(pattern, to)
    return script


def value_of(word: str) -> str:
    """What a lone word says of an amount, in one spelling: "2" for "Two", "cup" for "cups". Else empty."""
    word = word.lower().strip(".,!?;:")
    if word in UNIT_WORDS and len(word) > 1:
        return unit_named(word).name
    return str(VALUES[word]) if word in VALUES else word if word[:1].isdigit() else ""
