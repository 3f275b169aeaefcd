"""A sentence as clauses: each a verb, the foods and tools that it takes, and how it is done."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from tools.recipe.flow.lexicon import (
    DETERMINERS,
    MANUAL,
    OPERATIONS,
    PATTERNS,
    PREPOSITIONS,
    VERBS,
    Operation,
    operation_of,
    word_set,
)
from tools.recipe.flow.phrases import Part, Phrase, Row, phrases_in
from tools.recipe.flow.tokens import Token, tokens_of
from tools.recipe.flow.verbs import CONDITIONS, LIGHT_VERBS, UNTIL, is_adverb, with_verbs
from tools.recipe.links import Link

_NEGATIONS, _MODALS = word_set("negations"), word_set("modals")
_LOOSE_ENDS = word_set("joiners") | {*",;.!:"}


@dataclass
class Clause:
    start: int
    end: int = 0
    verb: Token | None = None
    operation: Operation = OPERATIONS[MANUAL]
    light: Token | None = None
    """The "let" of "let it cool"."""
    rest: str = ""
    """The words after the verb."""
    is_warning: bool = False
    """ "Do not stir", "make sure that it is cold"."""
    gerunds: list[Token] = field(default_factory=list)
    foods: list[Phrase] = field(default_factory=list)
    tools: list[Phrase] = field(default_factory=list)
    products: list[Phrase] = field(default_factory=list)
    tokens: list[Row] = field(default_factory=list)

    @property
    def objects(self) -> list[Phrase]:
        return [food for food in self.foods if food.part == "main" and not food.role]

    def names(self, tool: str) -> bool:
        return any(each.key.startswith(tool) and each.part == "main" for each in self.tools)

    def is_put_in(self, phrase: Phrase) -> bool:
        """As the flour is in "stir in the flour", and the oil is not in "fry in the oil"."""
        return (
            phrase.role == "in"
            and not self.objects
            and self.operation.kind in ("add", "move", "mix", "scatter", "cut")
        )


def clauses_of(step: str, start: int, end: int, links: Sequence[Link], dish: Container[str]) -> list[Clause]:
    """Of one sentence, which they cover. Where it gives no order there is one, with no verb."""
    clauses = _split(with_verbs(step, tokens_of(step, start, end, links, dish))) or [Clause(start)]
    for clause in clauses:
        while len(clause.tokens) > 1 and clause.tokens[-1][0].key in _LOOSE_ENDS:
            clause.tokens.pop()
        clause.end = clause.tokens[-1][0].end if clause.tokens else end
        phrases = phrases_in(step, clause.tokens, clause.light or clause.verb)
        clause.foods, clause.tools, clause.products = phrases.foods, phrases.tools, phrases.products
        if clause.verb:
            _read_operation(step, clause, clause.verb)
    return [each for clause in _with_shared_objects(clauses) for each in (clause, *_preheating(step, clause))]


def _split(tokens: list[Token]) -> list[Clause]:
    clauses = [Clause(token.start) for token in tokens[:1]]
    last_verb = max((place for place, token in enumerate(tokens) if token.kind == "verb"), default=0)
    part: Part = "main"
    depth = 0
    for place, token in enumerate(tokens):
        clause, before = clauses[-1], tokens[place - 1].key if place else ""
        following = tokens[place + 1 : place + 3]
        depth += token.key == "(" and place > 0
        if depth:
            clause.tokens.append((token, "aside"))
            depth -= token.key == ")"
            continue
        if token.kind in ("verb", "gerund") and _completes(clause, token, before):
            clause.light, clause.verb, part = clause.verb, token, "main"
        elif token.kind == "verb" or (clause.verb and before == "before" and _is_next_task(token, following)):
            clause = _begin(clauses, token) if clause.verb else clause
            clause.verb, part = token, "main"
        elif token.key == ";" and clause.verb and place + 1 < last_verb and following[0].kind != "verb":
            clauses.append(Clause(following[0].start))
            part = "main"
            continue
        else:
            # "Until smooth and bubbling" says nothing of what the cook does.
            if (
                token.kind == "gerund"
                and part == "until"
                and before not in (",", "by", "while")
                and token.key != "stir"
            ):
                token.kind = "word"
            clause.gerunds += [token] * (token.kind == "gerund")
            part = _part_from(token, following, part, has_verb=bool(clause.verb))
        clause.tokens.append((token, part))
    return clauses


def _is_next_task(token: Token, following: list[Token]) -> bool:
    """ "Before slicing" is, and so is "before serving with the rice"; a bare "before serving" is not."""
    return token.kind == "gerund" and (
        token.key != "serve" or any(each.key in PREPOSITIONS for each in following[:1])
    )


def _part_from(token: Token, following: list[Token], part: Part, *, has_verb: bool) -> Part:
    """The part of its clause that the token is in, given the part so far."""
    key, after = token.key, following[0] if following else token
    if token.kind == "gerund":
        return part if part == "when" or key == "use" else "how"
    if key in ("without", "by") and after.kind == "gerund":
        return "how" if part in ("main", "purpose") else part
    if key == "once" and (
        after.kind == "mark" or after.key in ("to", "or", "during", "more", "again", "halfway")
    ):
        return part
    if key in UNTIL:
        return "until"
    if key in CONDITIONS or (
        key == "as" and after.key in ("soon", "the", "it", "they", "you", "needed", "necessary")
    ):
        return "until" if part == "until" else "when"
    if key == "to" and part == "main" and after.key in VERBS:
        # "To coat" is a purpose; "to top of cake" and "to flour mixture" are places.
        has_object = following[-1].key in DETERMINERS
        return "purpose" if after.kind == "word" or (has_object and after.kind != "food") else part
    if key == "with" and part == "purpose":
        return "main"  # "Season to taste with salt"
    if key not in (",", ";", ":"):
        return part
    if part == "until":
        return (
            "main"
            if after.kind in ("time", "number") or after.key in ("about", "at", "for", "approximately")
            else part
        )
    return part if part == "how" and has_verb and after.kind in ("food", "noun") else "main"


def _completes(clause: Clause, token: Token, before: str) -> bool:
    verb = clause.verb
    if not (verb and verb.key in LIGHT_VERBS) or clause.light:
        return False
    between = [each.key for each, _ in clause.tokens if each.start > verb.start]
    return {",", "and", "then", ";"}.isdisjoint(between) and (token.kind == "verb" or before == verb.key)


def _begin(clauses: list[Clause], verb: Token) -> Clause:
    """The adverbs before a verb go with it, and so does the "before" of "before slicing"."""
    rows, moved = clauses[-1].tokens, list[Row]()
    while (
        (last := rows[-1][0]).kind not in ("verb", "gerund")
        and last.key != "then"
        and (is_adverb(last) or last.key in _MODALS or last.key == "before")
    ):
        moved.insert(0, (rows.pop()[0], "main"))
    clauses.append(Clause(moved[0][0].start if moved else verb.start, tokens=moved))
    return clauses[-1]


def _read_operation(step: str, clause: Clause, verb: Token) -> None:
    clause.rest = step[verb.end : clause.end]
    is_denied = any(
        token.key in _NEGATIONS and part == "main" and token.start < verb.start
        for token, part in clause.tokens
    )
    clause.is_warning = is_denied or bool(PATTERNS["warning"].match(clause.rest))
    on_tool = all(food.is_part for food in clause.objects)
    clause.operation = operation_of(verb.key, clause.rest, on_tool=on_tool, is_let=bool(clause.light))


def _with_shared_objects(clauses: list[Clause]) -> list[Clause]:
    """In "peel and chop the onion" the onion is peeled too, and "cook and stir" is one thing to do."""
    for place in reversed(range(len(clauses) - 1)):
        clause, following = clauses[place : place + 2]
        if not clause.verb or clause.rest or not following.verb:
            continue
        kinds = {
            "cut" if each.operation.name == "drain" else each.operation.kind for each in (clause, following)
        }
        if clause.operation.kind == "fry" and following.operation.name == "stir":
            following.gerunds.append(following.verb)
            following.verb, following.operation, following.start = clause.verb, clause.operation, clause.start
            following.tokens[:0] = clause.tokens
            following.tools[:0] = clause.tools
            del clauses[place]
        elif kinds == {"prepare"}:
            clause.tools, following.tools = clause.tools + following.tools, []
        elif kinds == {"cut"}:
            clause.foods += following.objects
    return clauses


def _preheating(step: str, clause: Clause) -> list[Clause]:
    """ "While the oven heats to 200°C" is an order too."""
    found = PATTERNS["oven_heats"].search(step, clause.start, clause.end)
    if not found or clause.operation.name == "preheat":
        return []
    rows: list[Row] = [
        (token, "main") for token, _ in clause.tokens if found.start() <= token.start < found.end()
    ]
    return [
        Clause(
            *found.span(),
            operation=OPERATIONS["preheat"],
            tools=phrases_in(step, rows, None).tools,
            tokens=rows,
        )
    ]
