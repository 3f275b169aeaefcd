"""Which tokens are verbs. Most of a kitchen's verbs are nouns too, so it is their place that tells."""

from dataclasses import replace

from tools.recipe.flow.lexicon import DETERMINERS, GERUNDS, PREPOSITIONS, VERBS, word_set
from tools.recipe.flow.tokens import Token

_ADVERBS, _NOT_ADVERBS, _JOINERS = word_set("adverbs"), word_set("not_adverbs"), word_set("joiners")
_MODALS, _AUXILIARIES, _STATES = word_set("modals"), word_set("auxiliaries"), word_set("states")
_DOUBTFUL, PARTICLES = word_set("doubtful_verbs"), word_set("particles")
UNTIL, CONDITIONS, LIGHT_VERBS = word_set("until"), word_set("conditions"), word_set("light_verbs")
_OBJECTS = DETERMINERS | {"it", "them", "everything"}
_BREAKS = frozenset(".;:!(*•")
_THINGS = ("food", "noun", "tool")
_END = Token("mark", 0, 0, ".")


def is_adverb(token: Token) -> bool:
    return token.key in _ADVERBS or (
        token.key.endswith("ly") and token.kind == "word" and token.key not in _NOT_ADVERBS
    )


def with_verbs(step: str, tokens: list[Token]) -> list[Token]:
    """The same row, with the kinds `verb` and `gerund`, whose key is the plain verb."""
    row: list[Token] = []
    has_verb = in_cue = False
    light = ""
    for place, token in enumerate(tokens):
        said = token.key if token.kind != "tool" else step[token.start : token.end].lower()
        first, _, rest = said.partition(" ")
        following = tokens[place + 1] if place + 1 < len(tokens) else _END
        if rest:
            following = replace(token, start=token.start + len(first) + 1, key=token.key.partition(" ")[2])
        before = next(
            (
                each
                for each in reversed(row[-4:])
                if each.kind == "verb" or not is_adverb(each) or each.key == "then"
            ),
            _END,
        )
        if first in VERBS and token.kind in ("word", *_THINGS):
            is_verb = _completes(light, token, before, following) if light else False
            is_verb = is_verb or _is_verb(
                token, first, before, following, row, has_verb=has_verb, in_cue=in_cue
            )
            if is_verb and not (rest and _is_one_name(token, before)):
                uses_food = token.link and token.link.is_verb
                row.append(
                    Token(
                        "verb",
                        token.start,
                        token.start + len(first),
                        first,
                        token.link if uses_food else None,
                    )
                )
                row += [following] * bool(rest)
                has_verb, in_cue, light = True, False, first if first in LIGHT_VERBS else ""
                continue
        if said in GERUNDS and _is_gerund(token, before, following):
            token = Token("gerund", token.start, token.end, GERUNDS[said])
        if token.key in UNTIL or token.key in CONDITIONS:
            in_cue, light = True, ""
        elif token.key in (",", ";", "then"):
            in_cue, light = False, ""
        elif token.key in ("and", "for"):
            light = ""
        has_verb = has_verb and token.key not in (";", ":")
        row.append(token)
    return row


def _completes(light: str, token: Token, before: Token, following: Token) -> bool:
    """As "rise" does in "let the dough rise"."""
    is_placed = before.key == "to" or (
        light == "let" and (before.kind in ("verb", *_THINGS) or before.key in ("it", "them"))
    )
    return is_placed and not (token.kind == "food" and following.key in VERBS)


def _is_one_name(token: Token, before: Token) -> bool:
    """ "Brown sugar" in a list is a food, and "brown rice" at the start of a sentence an order."""
    return before.key not in _BREAKS and before.key != "then"


def _is_verb(
    token: Token,
    verb: str,
    before: Token,
    following: Token,
    row: list[Token],
    *,
    has_verb: bool,
    in_cue: bool,
) -> bool:
    if following.key in _AUXILIARIES or following.key == "of" or following.key == ":":
        return False
    has_object = (
        following.key in _OBJECTS or following.key in PARTICLES or following.kind in ("number", "time")
    )
    takes_thing = has_object or following.kind in _THINGS
    is_thing = token.kind == "food" or (token.kind in _THINGS and verb in _DOUBTFUL)
    if before.key in _BREAKS or (before.kind == "mark" and before.key in "-–—)" and not has_verb):
        return before.key != "(" or verb not in _DOUBTFUL or has_object
    if before.key == "then":
        return not is_thing or takes_thing or verb not in _DOUBTFUL or following.key in ("with", "for")
    if before.key in _MODALS:
        return before.kind == "word" and not is_thing and not in_cue
    if before.key in _JOINERS or before.key == ",":
        earlier = next(
            (
                each
                for each in reversed(row[-5:])
                if each is not before
                and each.key not in (",", "and")
                and (each.kind == "verb" or not is_adverb(each))
            ),
            _END,
        )
        if earlier.kind == "verb" or (not has_verb and before.key == "," and (not is_thing or takes_thing)):
            return not (is_thing and earlier.kind == "verb" and following.key in (",", "."))
        if verb in _STATES and (in_cue or (verb in _DOUBTFUL and following.key in (",", ".", "and"))):
            return (
                (
                    following.key in ("the", "it", "them", "aside", "for")
                    and verb not in ("coat", "hold", "leave")
                )
                or (verb == "cool" and not in_cue)
                or (verb == "cook" and following.key != "through")
            )
        if token.kind == "food" or verb in _DOUBTFUL:
            is_ordered = (
                following.key in ("with", "each", "for", "until")
                or is_adverb(following)
                or following.key in PREPOSITIONS
            )
            if verb not in _DOUBTFUL or verb in ("top", "cool", "warm", "rest", "dry", "smooth", "crumble"):
                is_listed = token.link and token.link.ingredients and token.link.food
                return (
                    has_object
                    or (takes_thing and verb not in ("warm", "dry"))
                    or (is_ordered and not is_listed)
                )
            return (
                following.key in _OBJECTS
                or (following.key == "together" and verb == "cream" and earlier.kind != "food")
                or bool(token.link and token.link.is_verb)
            )
        if token.kind == "tool" and earlier.kind == "tool" and before.key == "or":
            return False
        return True
    if not has_verb and (before.kind in ("tool", "heat", "time") or (in_cue and has_object)):
        # "In a bowl mix the flour", "when it is cool cut the cake".
        return not is_thing or has_object
    return False


def _is_gerund(token: Token, before: Token, following: Token) -> bool:
    """ "Stirring often" and "before serving" are; "the filling" and "boiling water" are not."""
    if before.kind == "verb":
        return before.key in LIGHT_VERBS and token.kind == "word"
    if token.kind != "word" and following.key not in _OBJECTS:
        return False
    if token.key in ("boiling", "simmering") and following.kind != "mark":
        return False
    is_placed = before.key in (",", "(", "before", "after", "by", "while", "without", ".", ";")
    return (
        is_placed
        or token.key in ("using", "stirring")
        or (before.key in _JOINERS and following.kind != "tool")
    )
