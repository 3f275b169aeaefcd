"""Which tokens are verbs. Most of a kitchen's verbs are nouns too, so it is their place that tells."""

from dataclasses import dataclass, replace

from tools.recipe.flow.lexicon import DETERMINERS, GERUNDS, PARTICIPLES, PREPOSITIONS, VERBS, word_set
from tools.recipe.flow.tokens import Token

_ADVERBS, _NOT_ADVERBS, _JOINERS = word_set("adverbs"), word_set("not_adverbs"), word_set("joiners")
_MODALS, _STATES, _DOUBTFUL = word_set("modals"), word_set("states"), word_set("doubtful_verbs")
_LESS_DOUBTFUL, _NO_VERBS = word_set("less_doubtful_verbs"), word_set("no_verbs")
AUXILIARIES, PARTICLES = word_set("auxiliaries"), word_set("particles")
UNTIL, CONDITIONS, LIGHT_VERBS = word_set("until"), word_set("conditions"), word_set("light_verbs")
_OBJECTS = DETERMINERS | {"it", "them", "everything"}
_KNOWN_WORDS = DETERMINERS | PREPOSITIONS | AUXILIARIES | UNTIL | CONDITIONS | _JOINERS | _MODALS | _NO_VERBS
_BREAKS = frozenset(".;:!(*•")
_THINGS = ("food", "noun", "tool")
_EDGE = Token("mark", 0, 0, ".")


def is_adverb(token: Token) -> bool:
    return token.key in _ADVERBS or (
        token.key.endswith("ly") and token.kind == "word" and token.key not in _NOT_ADVERBS
    )


@dataclass
class _Place:
    """A word that may be a verb, and what stands around it. Adverbs before it are passed over."""

    token: Token
    word: str
    earlier: Token
    before: Token
    following: Token
    has_verb: bool
    in_cue: bool
    """It follows "until", "when" or the like."""

    @property
    def has_object(self) -> bool:
        return (
            self.following.key in _OBJECTS
            or self.following.key in PARTICLES
            or self.following.kind in ("number", "time")
        )

    @property
    def takes_thing(self) -> bool:
        return self.has_object or self.following.kind in _THINGS

    @property
    def is_thing(self) -> bool:
        return self.token.kind == "food" or (self.token.kind in _THINGS and self.word in _DOUBTFUL)

    @property
    def opens(self) -> bool:
        return self.before.key in _BREAKS or self.before.key == "then"


def with_verbs(step: str, tokens: list[Token]) -> list[Token]:
    """The same row, with the kinds `verb` and `gerund`, whose key is the plain verb."""
    row: list[Token] = []
    has_verb = in_cue = False
    light = ""
    for token, following in zip(tokens, [*tokens[1:], _EDGE], strict=False):
        word, _, rest = (
            step[token.start : token.end].lower() if token.kind == "tool" else token.key
        ).partition(" ")
        if rest:
            # "Brown rice" at the start of a sentence is an order.
            following = replace(token, start=token.start + len(word) + 1, key=token.key.partition(" ")[2])
        earlier, before = [_EDGE, _EDGE, *(each for each in row[-5:] if _counts(each))][-2:]
        if before.key == "and" and earlier.key == ",":
            earlier = next(
                (each for each in reversed(row[-7:]) if _counts(each) and each.key not in (",", "and")), _EDGE
            )
        place = _Place(token, word, earlier, before, following, has_verb, in_cue)
        if (
            token.kind in ("word", *_THINGS)
            and (not rest or (place.opens and token.kind != "tool"))
            and _is_verb(place, light)
        ):
            row.append(
                Token(
                    "verb",
                    token.start,
                    token.start + len(word) if rest else token.end,
                    word,
                    token.link if token.link and token.link.is_verb else None,
                )
            )
            row += [following] * bool(rest)
            has_verb, in_cue, light = True, False, word if word in LIGHT_VERBS else ""
            continue
        if not rest and word in GERUNDS and _is_gerund(place):
            token = Token("gerund", token.start, token.end, GERUNDS[word])
        if token.key in UNTIL or token.key in CONDITIONS:
            in_cue, light = True, ""
        elif token.key in (",", ";", "then"):
            in_cue, light = False, ""
        elif token.key in ("and", "for"):
            light = ""
        has_verb = has_verb and token.key not in (";", ":")
        row.append(token)
    return row


def _counts(token: Token) -> bool:
    return token.kind == "verb" or token.key == "then" or not is_adverb(token)


def _is_verb(place: _Place, light: str) -> bool:
    word, before, following = place.word, place.before, place.following
    if word not in VERBS:
        return _is_strange_verb(place)
    if light and (before.key == "to" or (light == "let" and before.key not in ("the", "a", *PREPOSITIONS))):
        # "Let the dough rise", though not the oil of "let oil heat".
        return not (place.token.kind == "food" and (following.key in VERBS or before.kind == "verb"))
    if word == "do":
        return place.opens and following.key in ("this", "that", "the", "it")
    if following.key in ("of", ":", "side") or (following.key in AUXILIARIES and following.key != "can"):
        return False
    if before.key in _BREAKS or (before.key in "-–—)" and not place.has_verb):
        return before.key != "(" or word not in _DOUBTFUL or place.has_object
    if before.key == "then":
        return (
            not place.is_thing
            or place.takes_thing
            or word not in _DOUBTFUL
            or following.key in ("with", "for")
        )
    if before.key in _MODALS:
        is_the_cook = before.key not in AUXILIARIES or place.earlier.key in _MODALS
        return is_the_cook and not (place.is_thing or place.in_cue)
    if before.key in _JOINERS or before.key == ",":
        return _is_next_in_a_series(place)
    # "In a bowl mix the flour", "when it is cool cut the cake".
    ends_a_state = (
        before.key in PARTICIPLES or before.key in _STATES or before.key in ("hot", "cold", "ready", "done")
    )
    is_placed = before.kind in ("tool", "heat", "time") or (
        place.in_cue and place.has_object and ends_a_state
    )
    return not place.has_verb and is_placed and (not place.is_thing or place.has_object)


def _is_strange_verb(place: _Place) -> bool:
    """ "Scrunch the onions": no operation fits, but it is an order."""
    token = place.token
    is_plain = (
        token.kind == "word"
        and token.key not in _KNOWN_WORDS
        and not is_adverb(token)
        and not token.key.endswith(("ing", "ed", "s"))
    )
    return (
        is_plain
        and place.opens
        and place.before.key != "("
        and place.following.key in ("the", "it", "them", "each")
    )


def _is_next_in_a_series(place: _Place) -> bool:
    """After "and" or a comma, where the next food of a list could stand as well."""
    token, word, following = place.token, place.word, place.following
    if place.earlier.kind == "verb":
        return not (place.is_thing and following.key in (",", "."))
    if not place.has_verb and place.before.key == "," and (not place.is_thing or place.takes_thing):
        return True
    if word in _STATES and (place.in_cue or (word in _DOUBTFUL and following.key in (",", ".", "and"))):
        has_object = following.key in ("the", "it", "them", "aside", "for") and word not in (
            "coat",
            "hold",
            "leave",
        )
        return (
            has_object
            or (word == "cool" and not place.in_cue)
            or (word == "cook" and following.key != "through")
        )
    if word in _DOUBTFUL and word not in _LESS_DOUBTFUL:
        is_creamed = (word, following.key) == ("cream", "together") and place.earlier.kind != "food"
        return following.key in _OBJECTS or is_creamed or bool(token.link and token.link.is_verb)
    if token.kind == "food" or word in _DOUBTFUL:
        is_ordered = following.key in PREPOSITIONS or following.key in UNTIL or is_adverb(following)
        is_listed = token.link and token.link.ingredients and token.link.food
        return (
            place.has_object
            or (place.takes_thing and word not in ("warm", "dry"))
            or (is_ordered and not is_listed)
        )
    return not (token.kind == place.earlier.kind == "tool" and place.before.key == "or")


def _is_gerund(place: _Place) -> bool:
    """ "Stirring often" and "before serving" are; "the filling" and "boiling water" are not."""
    token, before, following = place.token, place.before, place.following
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
