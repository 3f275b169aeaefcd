"""Changing a step's words when one of its foods is swapped or left out."""

import re
from collections.abc import Callable, Sequence

from tools.base.data import load_toml
from tools.base.text import capitalized, joined
from tools.recipe.line_words import descriptors
from tools.recipe.numbers import DIGITS
from tools.recipe.step_words import HEATS, STEP_WORDS, VERB, sentence_at, sentence_spans
from tools.recipe.units import PIECES
from tools.recipe.words import any_form_of, any_of, is_plural, singular

Span = tuple[int, int]

_GRAMMAR = load_toml(__file__, "grammar.toml")
_LINKING, _DETERMINERS = frozenset(_GRAMMAR["linking"]), frozenset(_GRAMMAR["determiners"])
_TOKEN_BEFORE = re.compile(rf"(\([^()]*\)|{DIGITS}(?:[-–]{DIGITS})?\w*|[^\W\d][\w'’-]*\.?) $")
_TAIL = re.compile(
    rf"(?: {any_form_of(PIECES - {'roll', 'round', 'can', 'cube', 'slice'})}"
    r"| slices| cubes| rounds| mixture| slurry)?\b(?: \([^()]*\))?(?:,? if (?:using|desired))?",
    re.I,
)
_LIST_JOINER = re.compile(r",? (?:and|or) |, ")
_CLAUSE_JOINER = re.compile(
    rf"(?:[,;] (?:and )?(?:then )?| and (?:then )?| then )(?=(?:\w+ly )?{VERB}\b(?![,.] (?:and )?the\b))|; "
    rf"| and (?!{any_of(_DETERMINERS | _LINKING)} )(?=[a-z]+ (?:the|an?) )",
    re.I,
)
_ABOUT_THE_LAST_FOOD = [*STEP_WORDS["about_the_last_food"], *_GRAMMAR["about_the_last_food"]]
_FOLLOWS_FOOD = re.compile(
    rf"(?:\w+ly )?{any_of(_ABOUT_THE_LAST_FOOD)}\b(?! (?:from|off) )",
    re.I,
)
_IS_FOR_THE_DISH = re.compile(
    r"\bhours?\b|\b(?:[2-9]\d|1[5-9]) min|\bcover|through|°|\binto an? [^,]*\b(?:dish|tin|pan)\b", re.I
)
_ASIDE = re.compile(
    r"(?:(?:,| and) the other \w+|,? followed by|, then|,|,? and| with| in| on| over| into) $"
)
_LEADS_ON = r"(?: for the \w+)?,? (?:with|and|along with|together with|then|in) | for [^,]*, then (?=the )"
_IN_FAT = re.compile(r" in ((?:\S+ ){1,6}?(?:oil|butter|ghee|lard))\b")
_ADDS_NEXT = re.compile(r"\b(?:add|stir in|tip in|throw in)\b", re.I)
_STANDS_ALONE = re.compile(rf"(?:\w+ly )?{any_of(STEP_WORDS['stand_alone'])}\b", re.I)


def phrase_around(text: str, span: Span) -> Span:
    """A food's name with its article, amount and description: "the remaining 2 tbsp chopped parsley"."""
    start, end = span
    while found := _TOKEN_BEFORE.search(text, max(0, start - 60), start):
        word = found[1].lower()
        is_modifier = word[0] == "(" or not word[0].isalpha() or word.rstrip(".") in _DETERMINERS
        parts = word.rstrip(".").split("-")
        describes = all(
            part in descriptors() or singular(part) in descriptors() for part in parts
        ) or word.endswith("-free")
        is_verb = re.fullmatch(VERB, word) and not re.search(
            r"(?:\bthe|\ban?|\d|[¼-¾⅐-⅞]|\bof) $", text[: found.start()], re.I
        )
        ends_sentence = word.endswith(".") and text[start].isupper()
        if word in _LINKING or is_verb or ends_sentence or not (is_modifier or describes):
            break
        start = found.start()
        if word in ("the", "a", "an") and not re.search(r"\b(?:of|half|all) $", text[:start], re.I):
            break
    tail = _TAIL.match(text, end)
    return start, tail.end() if tail else end


def without(text: str, span: Span, others: Sequence[Span]) -> str:
    """The step less the food at `span`. `others` are its other foods, whose instructions must stay."""
    begin, finish = sentence_at(text, span[0])
    sentence = text[begin:finish]
    inside = [(start - begin, end - begin) for start, end in others if begin <= start < finish]
    own = (span[0] - begin, span[1] - begin)
    phrases = sorted(phrase_around(sentence, each) for each in (own, *inside))
    phrase = phrase_around(sentence, own)
    shorter = _less_list_item(sentence, phrase, phrases) or _less_clause(
        sentence, phrase, inside, text[finish:]
    )
    if (
        re.fullmatch(r"(?:In|On|Using|With|Meanwhile|Next|Then|Finally)\b[^,]*\.", shorter)
        and "," in sentence
        and not inside
    ):
        shorter = shorter if re.search(rf"(?<!\ba)(?<!\ban)(?<!\bthe) {VERB}\b", shorter) else ""
    # "Boil the eggs. Cool, peel and chop." has nothing left once the eggs go.
    for start, end in sentence_spans(text) if not shorter else ():
        is_next = (
            0 < start - finish < 3
            and _FOLLOWS_FOOD.match(text, start)
            and not _IS_FOR_THE_DISH.search(text, start, end)
        )
        if is_next and not any(start <= other[0] < end and not _is_medium(text, other) for other in others):
            finish = end
    return " ".join(f"{text[:begin]}{shorter} {text[finish:]}".split())


def _is_medium(text: str, span: Span) -> bool:
    return text[slice(*span)].lower().split()[-1] in ("water", "ice", "fat", "shells", "skins")


def _run(text: str, phrase: Span, phrases: list[Span]) -> list[Span]:
    """The list of foods in which `phrase` stands."""
    first = last = phrases.index(phrase)
    while first and _LIST_JOINER.fullmatch(text, phrases[first - 1][1], phrases[first][0]):
        first -= 1
    while last + 1 < len(phrases) and _LIST_JOINER.fullmatch(text, phrases[last][1], phrases[last + 1][0]):
        last += 1
    return phrases[first : last + 1]


def _less_list_item(sentence: str, phrase: Span, phrases: list[Span]) -> str | None:
    if len(run := _run(sentence, phrase, phrases)) == 1:
        return None
    items = [sentence[start:end] for start, end in run if (start, end) != phrase]
    has_own_article = items[0].split()[0].lower() in _DETERMINERS or not items[0][0].isalpha()
    if phrase == run[0] and re.search(r"\bthe\b", sentence[slice(*phrase)], re.I) and not has_own_article:
        items[0] = f"the {items[0]}"
    closing = re.search(r"\b(?:and|or)\b", sentence[run[-2][1] : run[-1][0]])
    listed = joined(items, closing[0]) if closing else ", ".join(items)
    head, rest = sentence[: run[0][0]], sentence[run[-1][1] :]
    if len(items) == 1:
        rest = rest.removeprefix(" together")
        # The list began with things that are not foods: "the rice, patties, gravy and eggs".
        head = re.sub(r"(, \w+), $", rf"\1 {closing[0]} ", head) if closing else head
        if not is_plural(items[0].split()[-1]) and run[-1] == phrases[-1]:
            rest = re.sub(r"\bthem\b", "it", rest)
    return capitalized(head + listed + rest)


def with_item(text: str, span: Span, name: str, others: Sequence[Span]) -> str:
    """The step with another food listed after the one at `span`."""
    phrases = sorted({phrase_around(text, each) for each in (span, *others)})
    run = _run(text, phrase_around(text, span), phrases)
    items = [text[start:end] for start, end in run]
    place = run.index(phrase_around(text, span)) + 1
    # After "half the salt", a bare name would read as half of that too.
    is_part = any(re.search(r"\d|[¼-¾⅐-⅞]|\b(?:half|remaining|rest|some)\b", item) for item in items[:place])
    items.insert(place, f"the {name}" if is_part else name)
    is_open = len(run) > 1 and not re.search(r"\b(?:and|or)\b", text[run[-2][1] : run[-1][0]])
    return text[: run[0][0]] + (", ".join(items) if is_open else joined(items)) + text[run[-1][1] :]


def _clauses(sentence: str, foods: Sequence[Span]) -> tuple[list[str], list[Span]]:
    """What joins each clause to the one before it, and where each stands."""
    joiners = [
        found
        for found in _CLAUSE_JOINER.finditer(sentence)
        if not any(start <= found.end() < end for start, end in foods)
    ]
    starts = [0, *(found.end() for found in joiners)]
    ends = [*(found.start() for found in joiners), len(sentence.rstrip(".!"))]
    return ["", *(found[0] for found in joiners)], list(zip(starts, ends, strict=True))


def _rejoined(sentence: str, joiners: list[str], spans: list[Span], kept: list[int]) -> str:
    if not kept:
        return ""
    links = ["", *(joiners[number] for number in kept[1:])]
    # "Drain, rinse and peel" less its last clause still needs its "and".
    if links[-1] == ", " and kept[-1] < len(spans) - 1 and sentence[slice(*spans[kept[-2]])] != "Meanwhile":
        links[-1] = " and "
    clauses = (link + sentence[slice(*spans[number])] for link, number in zip(links, kept, strict=True))
    return capitalized("".join(clauses)) + "."


def without_clauses(sentence: str, is_unwanted: Callable[[str], object]) -> str:
    joiners, spans = _clauses(sentence, ())
    kept = [number for number, span in enumerate(spans) if not is_unwanted(sentence[slice(*span)])]
    return sentence if len(kept) == len(spans) else _rejoined(sentence, joiners, spans, kept)


def _cut_at(head: str, joiner: re.Match[str]) -> str:
    """A list that loses its last item keeps an "and"."""
    kept = head[: joiner.start()].rstrip(",")
    return re.sub(r", (?!.*(?:,| and ))", " and ", kept) if " and " in joiner[0] else kept


def _less_clause(sentence: str, phrase: Span, others: list[Span], after: str) -> str:
    joiners, spans = _clauses(sentence, (phrase, *others))
    starts, ends = zip(*spans, strict=True)
    index = max(number for number, start in enumerate(starts) if start <= phrase[0])
    start, end = starts[index], ends[index]
    head, tail = sentence[start : phrase[0]], sentence[phrase[1] : end]

    def has_food(begin: int, finish: int) -> bool:
        return any(begin <= other[0] < finish and not _is_medium(sentence, other) for other in others)

    # "Boil the pasta, adding the peas at the end" still boils the pasta.
    if (meanwhile := re.search(r", (?:\w+ing(?: in)?|\w+ed with) $", head)) and not has_food(phrase[1], end):
        return sentence[: start + meanwhile.start()] + sentence[end:]
    if preposition := re.search(r" (in|with|into|to|over|on|onto|and|plus|by|of|or)(?: the)? $", head):
        is_particle = re.fullmatch(rf"(?:\w+ly )?{VERB} (?:in|on|over) ", head, re.I)
        if not is_particle and (preposition[1] != "with" or _STANDS_ALONE.match(head)):
            return sentence[:start] + _cut_at(head, preposition) + sentence[phrase[1] :]
    if has_food(start, phrase[0]) and (aside := _ASIDE.search(head)):
        # "Cut the tomatoes into wedges, the cucumber into slices and ..." loses only its middle.
        own = (
            re.match(r" (?:into|in|on|over|to) (?:(?!,| and ).)*", tail)
            if aside[0] in (", ", " and ")
            else None
        )
        cut = phrase[1] + (own.end() if own and not has_food(phrase[1], phrase[1] + own.end()) else 0)
        return sentence[:start] + (head[: aside.start()] if own else _cut_at(head, aside)) + sentence[cut:]
    if has_food(phrase[1], end):
        # "Mix the yogurt with the cumin" keeps its second half; "scatter the feta over the eggs" does not.
        joiner = re.match(_LEADS_ON, tail)
        if joiner and not (joiner[0] == " in " and HEATS.search(head)):
            return sentence[: phrase[0]] + sentence[phrase[1] + joiner.end() :]
        # "Fry the bacon in the oil" leaves the oil, for whatever is fried next.
        if (fat := _IN_FAT.match(tail)) and _ADDS_NEXT.search(f"{sentence[end:]}{after}"):
            return capitalized(f"{sentence[:start]}heat {fat[1]}{sentence[end:]}")
    elif re.search(r"\b(?:until|when|once|while)\b", head):
        cue = re.search(r",? ?\b(?:until|when|once|while|and)\b(?!.*\b(?:until|and)\b)", head)
        return capitalized((sentence[: start + (cue.start() if cue else 0)] + sentence[end:]).lstrip(", "))
    kept = [number for number in range(len(starts)) if number != index]
    for number in range(index + 1, len(starts)):
        if has_food(starts[number], ends[number]) or not _FOLLOWS_FOOD.match(sentence, starts[number]):
            break
        # "Stir in the wine and cook for 2 hours" was never about the wine.
        if _IS_FOR_THE_DISH.search(sentence, starts[number], ends[number]):
            break
        kept.remove(number)
    return _rejoined(sentence, joiners, spans, kept)
