"""Telling the foods that a text uses from those that it only names."""

import re

from tools.base.data import load_toml
from tools.recipe.foods import Food, Mention, find_foods, food_named
from tools.recipe.line_words import LINKS, descriptors
from tools.recipe.units import PIECES
from tools.recipe.words import any_form_of, is_plural, singular, stems

_LABELS = load_toml(__file__, "labels.toml")
_SHAPE_OF = {singular(word): groups for word, groups in _LABELS["shape_of"].items()}
_TRIMMINGS = frozenset(map(singular, _LABELS["trimmings"]))
_UNUSED_AFTER = re.compile(
    r"[\s-]free\b(?![\s-](?:range|run|of|from)\b)|-(?:sized?|shaped?|colou?red|like|fed)\b"
    r"|(?:-|(?<=gluten)),? (?:and |& )?\w+[ -]free\b"
    r"| (?:sized|shaped)\b(?! into| like)| size (?:piece|ball|chunk|knob|lump)"
    rf"| {any_form_of(_LABELS['tools'])}\b",
    re.I,
)
_UNUSED_BEFORE = re.compile(
    r"\b(?:not|not? use|n[’']t use|no|non|never|avoid|without|instead of|in place of|rather than|size of"
    r"|free of|free from|(?:shaped|shredded|sliced|scored) like|against|across)"
    r"[\s-](?:an? |the |any |added )?(?:small |large )?$",
    re.I,
)
_FAT_CONTENT = re.compile(
    r"(?:\b(?:low|lower|reduced|full|half|high|less|light|zero)|%|percent)[\s-]?$", re.I
)
_TAKEN_OFF = re.compile(
    r"[\w ,-]{0,30}?\b(?:removed|discarded|trimmed|reserved"
    r"|scraped|scooped|picked|skimmed|squeezed|only|intact)\b| on$",
    re.I,
)
_LISTED = re.compile(r"(?:\b(?:and|or|plus)|[,&+/]) ?(?:[\d¼-¾][^a-z]*\w* )?$", re.I)


def foods_used(text: str) -> list[Mention]:
    """The foods of a text, less those that it only compares with, rules out or counts by."""
    mentions = [mention for mention in find_foods(text) if not _is_unused(text, mention)]
    used: list[Mention] = []
    for index, mention in enumerate(mentions):
        describes = index + 1 < len(mentions) and _describes(text, mention, mentions[index + 1])
        if not describes and not (used and _is_part(text, mention, used[-1])):
            used.append(mention)
    return _with_shared_nouns(text, used)


def sibling(word: str, name: str) -> Food | None:
    """The food that "chicken" stands for before "or vegetable stock"."""
    words = name.replace("-", " ").split()
    names = (" ".join((word, *words[first:])) for first in range(1, len(words)))
    return next(filter(None, map(food_named, names)), None)


def _word(text: str, mention: Mention) -> str:
    return text[mention.start : mention.end].lower()


def _is_unused(text: str, mention: Mention) -> bool:
    before = max(0, mention.start - 32), mention.start
    return bool(
        _UNUSED_AFTER.match(text, mention.end)
        or _UNUSED_BEFORE.search(text, *before)
        or (mention.food.name == "fat" and _FAT_CONTENT.search(text, *before))
    )


def _describes(text: str, mention: Mention, following: Mention) -> bool:
    """As in "vanilla yogurt", "2 cloves of garlic" and "seeds from 1 pomegranate"."""
    word, between = _word(text, mention), text[mention.end : following.start]
    is_piece = singular(word) in PIECES and following.food.group in _SHAPE_OF.get(singular(word), ())
    if singular(word) in ("seed", "juice") and re.search(r"\b(?:of|from)\b", between):
        return following.food.group in _SHAPE_OF[singular(word)]
    if not (is_piece or word in _LABELS["modifiers"]) or re.search(r"[,;.()/+\d]", between):
        return False
    return all(
        (word in descriptors() and word not in LINKS) or (is_piece and word == "of")
        for word in stems(between)
    )


def _is_part(text: str, mention: Mention, whole: Mention) -> bool:
    """As in "tuna steak", "garlic, 3 cloves" and "1 pepper, seeds removed"."""
    word = singular(_word(text, mention))
    if whole.food.group not in _SHAPE_OF.get(word, ()):
        return False
    between = text[whole.end : mention.start]
    is_counted = word in PIECES and re.fullmatch(r"[ :,(–-]{1,3}[\d–-]+ ", between)
    if between in (" ", "-") or is_counted or _TAKEN_OFF.match(text, mention.end):
        return True
    return word in _TRIMMINGS and not _LISTED.search(text, max(0, mention.start - 16), mention.start)


def _with_shared_nouns(text: str, mentions: list[Mention]) -> list[Mention]:
    """In "chicken, beef or vegetable stock" all three are stocks."""
    last_name = ""
    for index in reversed(range(len(mentions) - 1)):
        mention, following = mentions[index : index + 2]
        between, word = text[mention.end : following.start].lower(), _word(text, mention)
        if between in (" or ", ", or ", "/", " and/or "):
            last_name = _word(text, following)
        elif between != ", ":
            last_name = ""
        if not is_plural(word) and (food := sibling(word, last_name)):
            mentions[index] = mention._replace(food=food)
    return mentions
