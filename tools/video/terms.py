"""Speech as a row of foods, amounts, tools, times and other words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tools.base.text import folded
from tools.recipe.flow.lexicon import MADE, PARTS, SHAPES, TOOL_KINDS
from tools.recipe.foods import Food, food_named
from tools.recipe.step_foods import foods_of_step
from tools.recipe.units import CONTAINERS
from tools.recipe.words import any_form_of, any_of, singular
from tools.video.lines import Line
from tools.video.numbers import CONTAINER, NUMBER, PIECE, RANGE, TIME_UNIT, UNCLEAR, UNIT, with_digits
from tools.video.script import SPEECH, Moment, Script, word_set

Kind = Literal[
    "food", "tool", "noun", "amount", "time", "temperature", "heat", "size", "word", "comma", "stop"
]

_NOT_NOUNS = word_set("not_nouns")
_NOUNS = (PARTS | SHAPES | MADE | word_set("nouns")) - _NOT_NOUNS
_EVERYDAY = word_set("everyday_words")
_REWRITES = [(re.compile(pattern), to) for pattern, to in SPEECH["rewrites"].items()]
_COUNT = rf"(?:{RANGE}|{UNCLEAR})"
_HEAPED = r"(?:(?:heaped|heaping|level|good|generous|scant|full|large|big|small|thick|thin|more|whole) )?"
_LEVEL = r"(?:(?:low|medium|moderate|high)(?:[ -](?:to )?(?:low|medium|high))?|gentle)"
_SCALE = "(?:celsius|centigrade|fahrenheit)"
# The first that fits is taken.
_KINDS: dict[Kind, list[str]] = {
    "time": [
        rf"(?:at least |up to )?(?:{_COUNT}|a few|several|few) (?:more )?{TIME_UNIT}(?: (?:and )?{NUMBER} minutes)?"
        r"(?: (?:on each|on both|each|per|a) sides?)?"
    ],
    "temperature": [
        rf"{_COUNT} ?(?:(?:°|degrees?\b) ?(?:(?:[cf]|{_SCALE})\b)?|(?<=\d\d\d) ?[cf]\b|{_SCALE})(?:,? fan\b)?",
        r"gas(?: mark)? \d",
    ],
    "heat": [
        rf"{_LEVEL} (?:heat|flame|speed)\b",
        rf"(?:(?<=\bon )|(?<=\bto )|(?<=\bover )){_LEVEL}(?=[,.]| and| for| until)",
    ],
    "size": [
        rf"{_COUNT}(?: (?:by|x) {NUMBER})? (?:inch(?:es)?|[cm]m|(?:centi|milli)met\w+)\b"
        r"(?! (?:piece )?of)(?: thick)?",
        rf"{NUMBER} ?(?:%|percent)",
    ],
    "amount": [
        rf"(?:(?:{_COUNT}|an?) )?\(?{_COUNT} {UNIT}[,)]? {CONTAINER}",
        rf"{_COUNT}(?: {_COUNT}){{0,3}}(?: {_HEAPED}(?:{UNIT}(?: {PIECE})?|{PIECE})| more)?(?!\w)",
        rf"(?:a few|several)(?: {UNIT}| {PIECE})?",
        rf"(?:an? {_HEAPED}{PIECE}|pinch|dash|splash|handful|{UNIT})(?= of)",
    ],
    "tool": [rf"{any_form_of(TOOL_KINDS.keys() - _NOT_NOUNS)}\b"],
    "word": [r"each of\b", r"\w+(?:['-]\w+)*"],
    "comma": ["[,;:]"],
    "stop": ["[.!?]+"],
}
_TERM = re.compile("|".join(f"(?P<{kind}>{'|'.join(patterns)})" for kind, patterns in _KINDS.items()))
# A sentence, or a piece of one that runs on.
_SENTENCE = re.compile(r"(?:[^.!?]|\.(?=\w)){1,600}(?:[.!?]+|(?= (?:and|so|then|the) )|$)|.{1,600}\b|.")
_TWO_NUMBERS = re.compile(rf"{RANGE} {RANGE}(?![\d–])(?! (?:ounce|oz|pound|lb)\b| {UNIT},? {CONTAINER})")
_PACKED = re.compile(rf"{any_form_of(CONTAINERS | {'clove'})} of ")
_MISHEARD = re.compile(rf"\b(?P<word>{any_of(SPEECH['misheard'])})\b")
_FOOD_IS_DUE = re.compile(
    rf"(?:(?:{UNIT}|{PIECE})(?: of)?|\badd(?: in)?(?: the| some| our| my| your)?|\b(?:fresh|dried|chopped|melted)) $"
)


@dataclass(frozen=True)
class Term:
    kind: Kind
    text: str
    start: int
    """In the script."""
    moment: Moment
    food: Food | None = None
    amount: "Term | None" = None
    described: str = ""
    """The words before a food or a thing that say which: "finely chopped", "large"."""
    article: str = ""
    is_said: bool = True

    @property
    def unclear(self) -> bool:
        return self.moment.unsure or UNCLEAR in self.text

    def measured(self, amount: "Term", at: "Term") -> "Term":
        """This food's name, with an amount that was said `at` another mention of it."""
        return replace(at, text=self.text, food=self.food, described=self.described, amount=amount)

    def doubted(self) -> "Term":
        """With its amount taken as misheard."""
        amount = self.amount
        return replace(self, amount=amount and replace(amount, moment=amount.moment._replace(unsure=True)))


def plain_script(lines: Sequence[Line]) -> Script:
    script = with_digits(Script.of(lines))
    for pattern, to in _REWRITES:
        script = script.rewritten(pattern, to)
    return script.rewritten(re.compile("  +"), " ").rewritten(_MISHEARD, _as_meant)


def _as_meant(found: re.Match[str]) -> str:
    """ "A cup of flower", "soy source" and "the flower" are foods; "the time" is not."""
    meant, before = (
        str(SPEECH["misheard"][found[0]]),
        found.string[max(0, found.start() - 30) : found.start()],
    )
    named = food_named(f"{before.rstrip().rpartition(' ')[2]} {meant}")
    is_sure = found[0] in SPEECH["always_misheard"]
    return meant if is_sure or named or _FOOD_IS_DUE.search(before) else found[0]


def terms_of(script: Script) -> list[Term]:
    terms: list[Term] = []
    done = 0
    for start, end, food in _foods(script.text):
        terms += _between(script, done, start)
        terms.append(Term("food", script.text[start:end], start, script.moments[start], food))
        done = end
    return [*terms, *_between(script, done, len(script.text))]


def _foods(text: str) -> Iterator[tuple[int, int, Food]]:
    for sentence in _SENTENCE.finditer(text):
        start = sentence.end() - len(sentence[0].lstrip())
        for each in foods_of_step(_unmistakable(sentence[0].lstrip())):
            name = text[start + each.start : start + each.end]
            skipped = len(found[0]) if (found := _PACKED.match(name)) else 0
            is_used = each.is_verb and re.match(" (?:the|a|your|both|each) ", text[start + each.end :][:6])
            if not (is_used or name in _EVERYDAY or singular(name) in TOOL_KINDS):
                # "Put the chicken back" names no cut of chicken.
                name = name.removesuffix(" back")[skipped:]
                first = start + each.start + skipped
                yield first, first + len(name), food_named(name) or each.food


def _unmistakable(sentence: str) -> str:
    """In writing, "like nuts" is a simile and "milk water" is water. In speech each may be a food that goes in."""
    return re.sub(r"(?<=milk|ream|lour|eggs|tter) (?=water)", ",", re.sub(r"\blike\b", "with", sentence))


def _between(script: Script, start: int, end: int) -> Iterator[Term]:
    for found in _TERM.finditer(script.text, start, end):
        text = found[0].strip()
        term = Term(found.lastgroup, text, found.start(), script.at(*found.span()))  # type: ignore[arg-type]
        if term.kind == "amount" and (re.fullmatch(UNIT, text) or _TWO_NUMBERS.match(text)):
            term = replace(term, text=f"{UNCLEAR} {text}")
        elif term.kind == "word":
            term = replace(term, text=folded(text), kind="noun" if singular(text) in _NOUNS else "word")
        yield term
