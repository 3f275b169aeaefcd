"""A sentence as clauses: each a verb, the foods and tools that it takes, and how it is done."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import Literal

from tools.recipe.flow.lexicon import (
    DETERMINERS,
    MADE,
    MANUAL,
    OPERATIONS,
    PARTICIPLES,
    PARTS,
    PATTERNS,
    PREPOSITIONS,
    SHAPES,
    TOWARDS,
    VERBS,
    Operation,
    operation_of,
    word_set,
)
from tools.recipe.flow.tokens import Token, tokens_of
from tools.recipe.flow.verbs import CONDITIONS, LIGHT_VERBS, PARTICLES, UNTIL, is_adverb, with_verbs
from tools.recipe.links import Link

Part = Literal["main", "until", "when", "how", "purpose", "aside"]
_PRONOUNS, _NEGATIONS, _AUXILIARIES = word_set("pronouns"), word_set("negations"), word_set("auxiliaries")
_ENDS_A_PHRASE = (
    PREPOSITIONS | PARTICLES | UNTIL | CONDITIONS | _AUXILIARIES | {"and", "or", "then", "it", "them"}
)
_LONGEST_LEAD = 9


@dataclass(slots=True)
class Phrase:
    """A food or a tool, with the words before it."""

    tokens: list[Token]
    lead: list[Token]
    role: str
    """The preposition that it follows; none for the verb's own object."""
    part: Part
    verb: Token | None
    """The nearest before it, which may be a gerund."""
    owner: bool = False
    """It follows a part and "of", as the cake does in "the top of the cake"."""

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end

    @property
    def noun(self) -> str:
        return self.tokens[-1].noun

    @property
    def links(self) -> list[Link]:
        return [token.link for token in self.tokens if token.link]

    @property
    def is_pronoun(self) -> bool:
        return self.tokens[0].kind == "word"

    @property
    def is_part(self) -> bool:
        return self.noun in PARTS and not self.links

    @property
    def participles(self) -> list[Token]:
        """What the words before it say was done to it: "the chopped onion"."""
        return [token for token in self.lead if token.key in PARTICIPLES]

    def led_by(self, words: Container[str]) -> bool:
        return any(token.key in words for token in self.lead)


@dataclass
class Clause:
    start: int
    end: int = 0
    verb: Token | None = None
    operation: Operation = OPERATIONS[MANUAL]
    light: Token | None = None
    """The "let" of "let it cool"."""
    gerunds: list[Token] = field(default_factory=list)
    foods: list[Phrase] = field(default_factory=list)
    tools: list[Phrase] = field(default_factory=list)
    products: list[Phrase] = field(default_factory=list)
    """What it says comes of it: "into balls", "to make a dough"."""
    tokens: list[tuple[Token, Part]] = field(default_factory=list)

    @property
    def objects(self) -> list[Phrase]:
        return [food for food in self.foods if food.part == "main" and not food.role]


def clauses_of(step: str, start: int, end: int, links: Sequence[Link], dish: Container[str]) -> list[Clause]:
    """Of one sentence, which they cover. Where it gives no order there is one, with no verb."""
    tokens = with_verbs(step, tokens_of(step, start, end, links, dish))
    clauses = _split(tokens) or [Clause(start)]
    for clause in clauses:
        while len(clause.tokens) > 1 and clause.tokens[-1][0].key in ("and", "or", "then", "but", *",;.!:"):
            clause.tokens.pop()
        clause.end = clause.tokens[-1][0].end if clause.tokens else end
        _find_phrases(step, clause)
        clause.operation = _operation(step, clause)
    return _with_shared_objects(clauses)


def _split(tokens: list[Token]) -> list[Clause]:
    clauses = [Clause(token.start) for token in tokens[:1]]
    part: Part = "main"
    outside: Part = "main"
    depth = 0
    for place, token in enumerate(tokens):
        clause, key = clauses[-1], token.key
        before = tokens[place - 1].key if place else ""
        following = tokens[place + 1] if place + 1 < len(tokens) else token
        if key == "(" and place:
            outside, part, depth = outside if depth else part, "aside", depth + 1
        elif depth:
            pass
        elif token.kind in ("verb", "gerund") and _completes(clause, token, before):
            clause.light, clause.verb, part = clause.verb, token, "main"
        elif token.kind == "verb" or (
            token.kind == "gerund" and before == "before" and clause.verb and token.key != "serve"
        ):
            if clause.verb:
                clause = _begin(clauses, token)
            clause.verb, part = token, "main"
        elif token.kind == "gerund":
            clause.gerunds.append(token)
            part = part if part == "when" or key == "use" else "how"
        elif key in UNTIL:
            part = "until"
        elif (key in CONDITIONS and token.kind == "word") or (
            key == "as" and following.key in ("soon", "the", "it", "they", "you", "needed", "necessary")
        ):
            part = part if part == "until" else "when"
        elif key == "to" and following.key in VERBS and part == "main" and _is_purpose(tokens, place + 1):
            part = "purpose"
        elif (
            key == ";"
            and clause.verb
            and following.kind != "verb"
            and any(each.kind == "verb" for each in tokens[place:])
        ):
            clauses.append(Clause(following.start))
            part = "main"
            continue
        elif key in (",", ";", ":") and _ends_part(part, clause, following):
            part = "main"
        clause.tokens.append((token, part))
        if key == ")" and depth:
            depth -= 1
            part = part if depth else outside
    return clauses


def _completes(clause: Clause, token: Token, before: str) -> bool:
    verb = clause.verb
    if not (verb and verb.key in LIGHT_VERBS) or clause.light:
        return False
    between = [each.key for each, _ in clause.tokens if each.start > verb.start]
    return not {",", "and", "then", ";"}.intersection(between) and (
        token.kind == "verb" or before == verb.key
    )


def _begin(clauses: list[Clause], verb: Token) -> Clause:
    """The adverbs before a verb go with it."""
    tokens, moved = clauses[-1].tokens, list[tuple[Token, Part]]()
    while tokens[-1][0].kind != "verb" and (
        tokens[-1][0].key in ("before", "you", "can", "may", "should")
        or (is_adverb(tokens[-1][0]) and tokens[-1][0].key != "then")
    ):
        moved.insert(0, (tokens.pop()[0], "main"))
    moved = [each for each in moved if each[0].key != "before"]
    clauses.append(Clause(moved[0][0].start if moved else verb.start, tokens=moved))
    return clauses[-1]


def _is_purpose(tokens: list[Token], place: int) -> bool:
    """ "To coat" is; "to pan", "to top of cake" and "to flour mixture" are places."""
    token = tokens[place]
    has_object = place + 1 < len(tokens) and tokens[place + 1].key in DETERMINERS
    return token.kind == "word" or (has_object and token.kind != "food")


def _ends_part(part: Part, clause: Clause, following: Token) -> bool:
    if part == "until":
        return following.kind in ("time", "number") or following.key in (
            "about",
            "at",
            "for",
            "approximately",
        )
    return part != "how" or not clause.verb or following.kind not in ("food", "noun")


def _find_phrases(step: str, clause: Clause) -> None:
    lead: list[Token] = []
    role, verb, last_part = "", None, "main"
    last: Phrase | None = None
    rows = clause.tokens
    for place, (token, part) in enumerate(rows):
        following = rows[place + 1][0] if place + 1 < len(rows) else None
        if part != last_part and "aside" not in (part, last_part):
            role, lead = "", []
        last_part = part
        if token.kind in ("verb", "gerund"):
            role, lead, last = "with" if token.key == "use" and token.kind == "gerund" else "", [], None
            verb = verb if token is clause.verb and clause.light else token
            if token.link:
                clause.foods.append(Phrase([token], [], "with", part, None))
        elif _is_thing(token, following):
            if last and not lead and last.tokens[-1] is rows[place - 1][0] and _is_compound(last, token):
                if token.kind == "tool" and last.tokens[-1].kind != "tool":
                    next(each for each in (clause.foods, clause.products) if each and each[-1] is last).pop()
                    last.lead, last.tokens = last.lead + last.tokens, []
                    clause.tools.append(last)
                last.tokens.append(token)
                continue
            is_of = (
                last is not None and any(each.key == "of" for each in lead) and last.end + 4 >= lead[0].start
            )
            if (
                is_of
                and last
                and last.is_part
                and token.kind == "tool"
                and clause.foods
                and clause.foods[-1] is last
            ):
                clause.foods.pop()
            last = Phrase(
                [token], lead[-_LONGEST_LEAD:], role, part, verb, is_of and bool(last and last.is_part)
            )
            (
                clause.tools
                if token.kind == "tool"
                else clause.products
                if _is_product(step, clause, last)
                else clause.foods
            ).append(last)
            lead = []
        elif token.key in PREPOSITIONS and token.key != "of" and not _is_in_amount(rows, place):
            role, lead = role if part == "aside" else token.key, []
        elif part == "aside":
            lead = lead if not lead else [*lead, token]
        elif (token.key in _ENDS_A_PHRASE and token.key != "of") or token.kind in (
            "time",
            "temperature",
            "heat",
            "speed",
        ):
            lead = lead if token.key in ("and", "or") and lead and lead[-1].key in PARTICIPLES else []
        elif token.key != "," or lead:
            lead.append(token)
    for phrase in (*clause.foods, *clause.tools):
        phrase.verb = phrase.verb or (
            None if phrase.tokens[0].kind == "verb" else clause.light or clause.verb
        )


def _is_in_amount(rows: list[tuple[Token, Part]], place: int) -> bool:
    """As "to" is in "2 to 3 tbsp", and "by" in "13- by 9-inch"."""
    return 0 < place < len(rows) - 1 and rows[place - 1][0].kind == rows[place + 1][0].kind == "number"


def _is_thing(token: Token, following: Token | None) -> bool:
    if token.kind in ("food", "tool"):
        return True
    stands_alone = (
        not following
        or following.kind == "mark"
        or (following.key in _ENDS_A_PHRASE and following.key != "of")
    )
    if token.kind == "noun":
        if token.noun in ("half", "rest", "remainder"):
            return stands_alone
        return not (following and following.key in ("up", "down") and token.noun == "side")
    if token.kind == "word" and (token.key in _PRONOUNS or token.noun in _PRONOUNS):
        return stands_alone or token.key not in DETERMINERS
    return False


def _is_compound(phrase: Phrase, token: Token) -> bool:
    if phrase.is_pronoun or token.kind == "word":
        return False
    return token.kind == "tool" or phrase.tokens[-1].kind != "tool"


def _is_product(step: str, clause: Clause, phrase: Phrase) -> bool:
    if any(link.ingredients and link.food for link in phrase.links) or not (
        phrase.noun in MADE or phrase.noun in SHAPES
    ):
        return False
    verb = phrase.verb
    if (
        not verb
        or phrase.led_by(("the", "each"))
        or not PATTERNS["makes"].search(step, max(verb.end, phrase.start - 60), phrase.start)
    ):
        return False
    is_formed = VERBS[verb.key].kind == "cut" or VERBS[verb.key].name in ("shape", "roll", "divide", "press")
    return is_formed or phrase.led_by(("a", "an")) or phrase.part != "main"


def _operation(step: str, clause: Clause) -> Operation:
    verb = clause.verb
    if not verb or any(
        token.key in _NEGATIONS and part == "main" and token.start < verb.start
        for token, part in clause.tokens
    ):
        return OPERATIONS[MANUAL]
    rest = step[verb.end : clause.end]
    if re.match(r" (?:sure|certain|care)\b", rest):
        return OPERATIONS[MANUAL]
    if clause.light and verb.key in ("set", "dry", "soften", "thicken"):
        return OPERATIONS["rest"]
    if verb.kind == "verb" and step[max(0, verb.start - 5) : verb.end + 4].lower().count("stir fry"):
        return OPERATIONS["stir_fry"]
    on_tool = not any(not food.is_part for food in clause.objects)
    return operation_of(verb.key, rest, on_tool=on_tool)


def _with_shared_objects(clauses: list[Clause]) -> list[Clause]:
    """In "peel and chop the onion" the onion is peeled too, and "cook and stir" is one thing to do."""
    for place in reversed(range(len(clauses) - 1)):
        clause, following = clauses[place : place + 2]
        verb, kind = clause.verb, clause.operation.kind
        if (
            not verb
            or verb.end != clause.end
            or any(food.part == "main" and food.verb for food in clause.foods)
        ):
            continue
        if kind == "fry" and following.operation.name == "stir" and following.verb:
            following.gerunds.append(following.verb)
            following.verb, following.operation, following.start = verb, clause.operation, clause.start
            following.tokens[:0] = clause.tokens
            following.tools[:0] = clause.tools
            del clauses[place]
        elif kind == "prepare" and following.operation.kind == "prepare":
            clause.tools += following.tools
            following.tools = []
        elif (kind == "cut" or clause.operation.name == "drain") and (
            following.operation.kind == "cut" or following.operation.name == "drain"
        ):
            clause.foods += following.objects
    return clauses


def is_towards(phrase: Phrase) -> bool:
    return phrase.role in TOWARDS
