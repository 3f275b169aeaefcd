"""The foods and tools of a clause, each with the words before it and the part that it plays."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import Literal

from tools.recipe.flow.graph import Span
from tools.recipe.flow.lexicon import (
    DETERMINERS,
    MADE,
    PARTICIPLES,
    PARTS,
    PATTERNS,
    PREPOSITIONS,
    SHAPES,
    TOOL_KINDS,
    TOWARDS,
    VERBS,
    word_set,
)
from tools.recipe.flow.tokens import Token
from tools.recipe.flow.verbs import AUXILIARIES, CONDITIONS, PARTICLES, UNTIL
from tools.recipe.links import Link
from tools.recipe.units import PIECES, UNIT_WORDS

Part = Literal["main", "until", "when", "how", "purpose", "aside"]
Row = tuple[Token, Part]
_PRONOUNS, _FRESH, _KNOWN = word_set("pronouns"), word_set("fresh"), word_set("known")
_ENDS_A_PHRASE = (
    (PREPOSITIONS - {"of"})
    | PARTICLES
    | UNTIL
    | CONDITIONS
    | AUXILIARIES
    | {"and", "or", "then", "it", "them"}
)
_LONGEST_LEAD = 9


@dataclass(slots=True)
class Phrase:
    tokens: list[Token]
    lead: list[Token]
    role: str
    """The preposition that it follows; none for the verb's own object."""
    part: Part
    verb: Token | None
    """The nearest before it, which may be a gerund."""
    owner: bool = False
    """It follows a part and "of", as the cake does in "the top of the cake"."""
    portion: Span | None = None
    """Where it says how much: "half", "the remaining 2 tbsp"."""

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end

    @property
    def key(self) -> str:
        return self.tokens[-1].key

    @property
    def noun(self) -> str:
        return self.tokens[-1].noun

    @property
    def said(self) -> str:
        return " ".join(token.noun for token in self.tokens)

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
    def is_place(self) -> bool:
        return self.role in TOWARDS

    @property
    def tool_kind(self) -> str:
        return TOOL_KINDS[self.key]

    @property
    def is_fresh(self) -> bool:
        """Of a vessel: it is not one that is already in use."""
        return self.led_by(_FRESH) and not self.led_by(_KNOWN)

    @property
    def participles(self) -> list[Token]:
        return [token for token in self.lead if token.key in PARTICIPLES]

    @property
    def done(self) -> set[str]:
        """The operations that it is said to have been through: "the drained noodles"."""
        return {VERBS[PARTICIPLES[token.key]].name for token in self.participles}

    def led_by(self, words: Container[str]) -> bool:
        return any(token.key in words for token in self.lead)


@dataclass
class Phrases:
    foods: list[Phrase] = field(default_factory=list)
    tools: list[Phrase] = field(default_factory=list)
    products: list[Phrase] = field(default_factory=list)
    """What the clause says comes of it: "into balls", "to make a dough"."""


def phrases_in(step: str, rows: Sequence[Row], verb: Token | None) -> Phrases:
    """`verb` is the clause's first, which also takes what stands before it."""
    found = Phrases()
    runs = _runs(rows, verb)
    for phrase, following in zip(runs, [*runs[1:], None], strict=False):
        is_tool = phrase.tokens[-1].kind == "tool"
        is_of = following is not None and step[phrase.end : following.start].startswith(" of ")
        if following and is_of and is_tool and (phrase.tool_kind == "utensils" or phrase.key in PIECES):
            following.portion = (
                phrase.lead[0].start if phrase.lead else phrase.start,
                phrase.end,
            )  # "A ladle of sauce"
        elif is_tool:
            first = next(place for place, token in enumerate(phrase.tokens) if token.kind == "tool")
            phrase.lead, phrase.tokens = phrase.lead + phrase.tokens[:first], phrase.tokens[first:]
            found.tools.append(phrase)
        elif _is_product(step, phrase):
            found.products.append(phrase)
        elif not (following and is_of and phrase.is_part and following.tokens[-1].kind == "tool"):
            phrase.portion = phrase.portion or _portion(step, phrase)
            found.foods.append(phrase)
            if following and is_of and phrase.is_part:
                following.owner = True
    return found


def _runs(rows: Sequence[Row], first_verb: Token | None) -> list[Phrase]:
    phrases: list[Phrase] = []
    lead: list[Token] = []
    role, verb, last_part = "", first_verb, "main"
    for place, (token, part) in enumerate(rows):
        before = rows[place - 1][0] if place else None
        following = rows[place + 1][0] if place + 1 < len(rows) else None
        if part != last_part and "aside" not in (part, last_part):
            role, lead = "", []
        last_part = part
        if token.kind in ("verb", "gerund"):
            role, lead = "with" if (token.kind, token.key) == ("gerund", "use") else "", []
            verb = token if part != "main" else verb
            if token.link:
                phrases.append(Phrase([token], [], "with", part, None))
        elif _is_thing(token, following):
            if phrases and phrases[-1].tokens[-1] is before and _is_compound(phrases[-1], token):
                phrases[-1].tokens.append(token)
            else:
                phrases.append(Phrase([token], lead[-_LONGEST_LEAD:], role, part, verb))
            lead = []
        elif before and following and before.kind == following.kind == "number":
            lead.append(token)  # "2 to 3 tbsp", "13- by 9-inch"
        elif token.key in PREPOSITIONS and token.key != "of":
            role, lead = role if part == "aside" else token.key, []
        elif token.key in _ENDS_A_PHRASE or token.kind in ("time", "temperature", "heat", "speed"):
            is_between_participles = token.key in ("and", "or") and lead and lead[-1].key in PARTICIPLES
            lead = [*lead, token] if is_between_participles else []
        elif lead or not (token.key == "," or part == "aside"):
            lead.append(token)
    return phrases


def _is_thing(token: Token, following: Token | None) -> bool:
    if token.kind in ("food", "tool"):
        return True
    stands_alone = not following or following.kind == "mark" or following.key in _ENDS_A_PHRASE
    if token.kind == "noun":
        if token.noun in ("half", "rest", "remainder", "quarter"):
            return stands_alone
        return not (following and following.key in ("up", "down") and token.noun == "side")
    is_pronoun = token.kind == "word" and (token.key in _PRONOUNS or token.noun in _PRONOUNS)
    return is_pronoun and (stands_alone or token.key not in DETERMINERS)


def _is_compound(phrase: Phrase, token: Token) -> bool:
    last = phrase.tokens[-1]
    return (
        last.kind in ("food", "noun", "tool")
        and token.kind != "word"
        and (token.kind == "tool" or last.kind != "tool")
    )


def _is_product(step: str, phrase: Phrase) -> bool:
    verb = phrase.verb
    is_listed = any(link.ingredients and link.food for link in phrase.links)
    if (
        not verb
        or verb.key not in VERBS
        or is_listed
        or (phrase.noun not in MADE and phrase.noun not in SHAPES)
        or phrase.led_by(("the", "each"))
    ):
        return False
    operation = VERBS[verb.key]
    if (
        operation.name in ("shape", "roll", "cut")
        and not phrase.role
        and phrase.lead
        and phrase.lead[0].kind == "number"
    ):
        return True  # "Roll 24 balls"
    if not PATTERNS["makes"].search(step, max(verb.end, phrase.start - 60), phrase.start):
        return False
    is_formed = operation.kind == "cut" or operation.name in ("shape", "roll", "divide")
    return is_formed or phrase.led_by(("a", "an")) or phrase.part != "main"


def _portion(step: str, phrase: Phrase) -> Span | None:
    if not phrase.lead:
        return None
    share = PATTERNS["share"].search(step, phrase.lead[0].start, phrase.lead[-1].end)
    numbers = (
        token
        for token in phrase.lead
        if token.kind == "number" and not PATTERNS["size"].match(step, token.start)
    )
    spans = [*([share.span()] if share else []), *((token.start, token.end) for token in numbers)]
    if not spans:
        return None
    start, end = min(spans)[0], max(span[1] for span in spans)
    measures = (
        token.end
        for token in phrase.lead
        if token.key in UNIT_WORDS or token.noun in PIECES or token.key == ")"
    )
    end = max(end, *measures, 0)
    return start + 4 * step.startswith(("the ", "The "), start), end - 3 * step.endswith(" of", start, end)
