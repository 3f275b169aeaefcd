"""What a message says is avoided, or no longer avoided, before asking by whom."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from tools.household.marking import Marked
from tools.household.wording import FRAMES, WORDS, is_all, next_is
from tools.recipe.foods import food_named
from tools.recipe.restrictions import Reason, Restriction, rule_names

_MARK = re.compile(r"_[fd]\d+")
# Far enough for any lead-in, and near enough to keep a pasted page quick.
REACH = 200
_MAX_WORDS_BEFORE_AN_ECHO = 4
# These lists may stand on either side of a loose cue; the others must be the last before it.
_ANYWHERE = ("pointed_at", "when_eaten")
# After a diet, a food of these groups is something to cook with: "vegan butter", "gluten-free flour".
_PANTRY = ("dairy", "cheese", "fat", "flour", "sauce", "stock", "baking", "drink", "egg")


@dataclass(frozen=True)
class Claim:
    marks: tuple[str, ...]
    reason: Reason
    start: int
    end: int
    of: Literal["person", "subject", "wish", "dish"] = "person"
    """As frames.toml has it."""
    stance: Literal["stated", "withdrawn", "void"] = "stated"
    """A void claim says nothing, and only keeps its words from being read another way."""
    who: str = ""
    """Where the phrase itself says: "eggs make me ill"."""
    follows: "Claim | None" = None
    """The claim whose person it shares: "not eggs, it's milk"."""


def lead_in(text: str, position: int) -> str:
    """The sentence up to a position."""
    return re.split(r"[.;!?] ", text[max(0, position - REACH) : position])[-1]


def claims_in(message: Marked, *, to_remember: bool, before: Claim | None = None) -> list[Claim]:
    """In order. `before` is what the last message claimed, where this one may go on from it."""
    claims: list[Claim] = []
    taken: set[str] = set()
    for frame in FRAMES["frames"] if message.things else ():
        if frame.get("withdraws") == "if remembering" and not to_remember:
            continue
        for match in WORDS[frame["pattern"]].finditer(message.text):
            if marks := tuple(mark for mark in _marks(match) if mark not in taken):
                claims.append(_claim(message, frame, match, marks, to_remember))
                taken.update(marks)
    if message.things:
        claims += _from_loose_cues(message, claims)
        claims += _from_echoes(message, claims, before)
        claims += _from_alarms(message, claims)
    return sorted(claims, key=lambda claim: claim.start)


def _group(match: re.Match[str], name: str) -> str:
    """A pattern's alternatives cannot share a group, so the later ones number theirs: `who2`."""
    return next((text for key, text in match.groupdict().items() if text and key.startswith(name)), "")


def _marks(match: re.Match[str]) -> tuple[str, ...]:
    return tuple(_MARK.findall(_group(match, "things")))


def _overlaps(match: re.Match[str], claims: Iterable[Claim]) -> bool:
    return any(claim.start < match.end() and match.start() < claim.end for claim in claims)


def _void(claim: Claim) -> Claim:
    return replace(claim, stance="void")


def _claim(
    message: Marked, frame: dict[str, Any], match: re.Match[str], marks: tuple[str, ...], to_remember: bool
) -> Claim:
    reason: Reason = "allergy" if message.thing(marks[0]).is_medical else frame["reason"]
    claim = Claim(marks, reason, *match.span(), frame.get("of", "person"), who=_group(match, "who"))
    lead = lead_in(message.text, claim.start)
    if frame.get("withdraws"):
        return _void(claim) if WORDS.find("negated", lead) else _withdrawn(message.text, claim)
    if next_is("ended", message.text, claim.end) and WORDS.find("formerly", lead):
        return _withdrawn(message.text, claim)
    if WORDS.find("not_asserted", lead) or next_is("in_the_past", message.text, claim.end):
        return _void(claim)
    if claim.of != "wish" and _is_taken_back(lead, claim, to_remember):
        return _withdrawn(message.text, claim)
    if frame.get("firm"):
        return claim
    return _as_label(message, claim, lead) if match[0].startswith("_") else _narrowed(message, claim, lead)


def _is_taken_back(lead: str, claim: Claim, to_remember: bool) -> bool:
    if retraction := WORDS.find("retraction", lead):
        # "Forget that I'm allergic" may be two sentences without their full stop.
        is_open = claim.reason == "allergy" and retraction[0].startswith("forget that")
        return not is_open or (to_remember and not WORDS.find("change_of_mind", lead))
    return bool(WORDS.find("denial", lead))


def _withdrawn(text: str, claim: Claim) -> Claim:
    """Only a plain, certain statement takes a restriction back."""
    lead, rest = lead_in(text, claim.start), text[claim.end : claim.end + REACH]
    first = text.index(claim.marks[0], claim.start)
    listed = WORDS["{plain_list}"].match(text, first)
    is_question = re.match(r"[^,.;!]*\?", rest) and not WORDS.find("request", lead)
    is_unsure = WORDS.find("doubt_before", lead) or WORDS.find("doubt_after", rest)
    is_closed = not rest or next_is("closer", text, claim.end)
    if (
        not (listed and is_closed)
        or is_question
        or is_unsure
        or WORDS.find("qualified", text[claim.start : first])
    ):
        return _void(claim)
    return replace(claim, stance="withdrawn", marks=_marks(listed))


def _narrowed(message: Marked, claim: Claim, lead: str) -> Claim:
    """A loose phrase may be about this dish, or about no food at all: "I can't do the butter step"."""
    text = message.text
    said, things = text[claim.start : claim.end], [message.thing(mark).what for mark in claim.marks]
    if next_is("of_the_method", text, claim.end) or WORDS.find("said_of_a_thing", lead):
        return _void(claim)
    if WORDS.find("never_enough", said):
        return _void(claim)
    if claim.reason == "allergy" and any(map(is_a_major_allergen, things)):
        return claim
    if claim.of == "person" and WORDS.find("the_food", said):
        return _void(claim) if all(map(_is_a_dish, things)) else replace(claim, of="dish")
    # "Banana pancakes" are neither bananas nor pancakes.
    is_a_compound = claim.reason == "dislike" and re.fullmatch(r"[^_]*_f\d+ _f\d+", said)
    return _void(claim) if is_a_compound or next_is("of_this_meal", text, claim.end) else claim


def _as_label(message: Marked, claim: Claim, lead: str) -> Claim:
    """ "Vegan" and "nut free" may describe a product or the dish as it is."""
    if product := next_is("labelled_food", message.text, claim.end):
        food = food_named(message.thing(product[0]).what)
        if WORDS.find("cooked_with", lead) or (food and food.group in _PANTRY):
            return _void(claim)
    if claim.reason != "allergy" and WORDS.find("has_in", lead):
        return _void(claim)
    return _void(claim) if WORDS["{describes_the_dish}|{half_denial}"].search(lead) else claim


def is_a_major_allergen(what: str) -> bool:
    return bool(Restriction(what, "allergy").tags - {"meat", "pork"})


def _is_a_dish(what: str) -> bool:
    food = food_named(what)
    return bool(
        food and (food.vague or food.group in ("prepared", "sweet")) and what not in rule_names().values()
    )


def _from_loose_cues(message: Marked, claims: list[Claim]) -> list[Claim]:
    found: list[Claim] = []
    for cue in FRAMES["loose_cues"]:
        for match in WORDS[cue["pattern"]].finditer(message.text):
            is_denied = WORDS.find("unsaid", lead_in(message.text, match.start()))
            if is_denied or _overlaps(match, (*claims, *found)):
                continue
            if marks := _referred_to(message.text, claims, cue["finds"], match.start()):
                found.append(Claim(marks, cue["reason"], *match.span(), who=_group(match, "who")))
    return found


def _referred_to(text: str, claims: list[Claim], finds: list[str], position: int) -> tuple[str, ...]:
    """What the message wants rid of, or else what it last named."""
    owned = [claim for claim in claims if claim.stance == "stated" and claim.of == "person"]
    settled = {mark for claim in owned for mark in claim.marks}
    loose = [claim for claim in claims if claim.start < position or claim.stance == "stated"]
    unowned = [mark for claim in loose for mark in claim.marks if mark.startswith("_f")]
    for name in finds:
        lists = list(WORDS[f"{{{name}}}"].finditer(text))
        if name not in _ANYWHERE:
            lists = [match for match in lists if match.end() <= position][-1:]
        named = dict.fromkeys((*unowned, *(mark for match in lists for mark in _marks(match))))
        if marks := tuple(mark for mark in named if mark not in settled):
            return marks
    # "I hate nuts, and my son is allergic to them."
    last = _last_before(position, owned)
    return last.marks if last and "longed_for" in finds else ()


def _last_before(position: int, claims: Iterable[Claim]) -> Claim | None:
    return max(
        (claim for claim in claims if claim.end <= position), key=lambda claim: claim.end, default=None
    )


def _from_echoes(message: Marked, claims: list[Claim], before: Claim | None) -> list[Claim]:
    found: list[Claim] = []
    for echo in FRAMES["echoes"]:
        for match in WORDS[echo["pattern"]].finditer(message.text):
            earlier = (claim for claim in (*claims, *found) if claim.of != "wish")
            last = _last_before(match.start(), earlier) or before
            if not last or last.stance not in echo["after"] or _overlaps(match, (*claims, *found)):
                continue
            is_near = len(message.text[last.end : match.start()].split()) <= _MAX_WORDS_BEFORE_AN_ECHO
            is_personal = last.of == "person" or (last.stance != "void" and not _marks(match))
            if is_near and is_personal:
                marks, who = _marks(match) or last.marks, _group(match, "who")
                found.append(Claim(marks, last.reason, *match.span(), who=who, follows=last))
    return found


def _from_alarms(message: Marked, claims: list[Claim]) -> list[Claim]:
    """Whatever the wording, a major allergen named near talk of harm is avoided, unless it is welcomed."""
    text = message.text
    if any(claim.stance == "withdrawn" for claim in claims):
        return []
    read = {mark for claim in claims if claim.of != "wish" for mark in claim.marks}
    # Once an allergy is known, the other foods are mostly about the cooking.
    is_explained = any(claim.reason == "allergy" and claim.of == "person" for claim in claims)
    alarms = _asserted("{alarm}", text)
    is_alarmed = any(is_all("allergy_word", each[0]) or not _is_asked(text, each.end()) for each in alarms)
    cues = [each for each in (*alarms, *_asserted("{wariness}", text)) if not _is_asked(text, each.end())]
    cues = [each for each in cues if not _overlaps(each, claims)]
    cues += _asserted("{afterthought}", text) if is_explained else []
    found = []
    for match in WORDS["{things}"].finditer(text):
        lead = lead_in(text, match.start())
        if WORDS["{welcomed_before}|{question}"].search(lead) or next_is("welcomed_after", text, match.end()):
            continue
        gaps = (text[cue.end() : match.start()] + text[match.end() : cue.start()] for cue in cues)
        is_near = not match[0].startswith("the ") and any(not WORDS.find("break", gap) for gap in gaps)
        marks = tuple(
            mark
            for mark in _marks(match)
            if mark not in read and is_a_major_allergen(message.thing(mark).what)
        )
        # "No dairy, it wrecks my stomach" gives its reason in another clause.
        is_refused = any(claim.of == "wish" and set(claim.marks) & set(marks) for claim in claims)
        if marks and (
            is_near or (is_refused and cues and not is_explained) or (is_alarmed and not is_explained)
        ):
            found.append(Claim(marks, "allergy", *match.span()))
    return found


def _asserted(pattern: str, text: str) -> list[re.Match[str]]:
    found = WORDS[pattern].finditer(text)
    return [each for each in found if not WORDS["{unsaid}|{question}"].search(lead_in(text, each.start()))]


def _is_asked(text: str, position: int) -> bool:
    return bool(re.match(r"[^.;!]*\?", text[position : position + REACH]))
