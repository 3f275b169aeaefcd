"""Which foods an ingredient line names, and so what it contains."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tools.base.data import load_toml
from tools.recipe.foods import Mention, find_foods, food_table
from tools.recipe.line_tags import tags_of
from tools.recipe.line_words import descriptors, strange_words
from tools.recipe.mentions import foods_used
from tools.recipe.words import any_form_of, blanked, singular, without_brackets

__all__ = ["LineFoods", "descriptors", "foods_used", "read_foods"]

_LAST_WORDS = load_toml(__file__, "labels.toml")["last_words"]
_LAST_WORD = re.compile(rf"\b((?a:{any_form_of(_LAST_WORDS)}))(?=\W*$|,| for | to )", re.I)
# These patterns read a line whose foods are masked with "_".
_NOTE_START = re.compile(
    r"[,;(\[:]|\.\s|\s[-–—]\s|(?<!-)\b(?:for|to|plus|such as|like|preferably|from|cut|into|if|as needed)\b",
    re.I,
)
_NEXT_IN_LIST = re.compile(r", (?:and |or )?(?=_+(?:$|,| and | or | for | to ))", re.I)
_HEADING = re.compile(r"\W{0,3}(?:for|to make)\b[^:]{0,60}:(?=[^_]*_)", re.I)
# "For the pasta" says where the line is used and "cut into steaks" in what shape, not what it is.
_PURPOSE = re.compile(
    r"\b(?:for|to (?:coat|cover|brush|cook|fry|dust|grease|soak|seal|make|resemble)"
    r"|to (?:serve|go) with(?= the )|(?:in)?to an?"
    r"|(?:cut|sliced|shaped|formed|carved|spirali[sz]ed|shaved|grated|pulsed)"
    r"(?: \w+wise)? (?:into|like|as))\b"
    r"(?:(?!\b(?:and|or|plus|with|use|in)\b)[^,;:()+&.\d])*",
    re.I,
)
_APART = re.compile(r"[/&,+]|\b(?:and|or)\b", re.I)
_PACKED_IN = re.compile(r"(?<!-)\b(?:in|with)\b", re.I)


@dataclass(frozen=True)
class LineFoods:
    heads: tuple[Mention, ...]
    """What to buy: one food, or several in "salt and pepper" and "butter or oil"."""
    named: tuple[Mention, ...]
    """Every food that may end up in the dish, those in notes too."""
    name_end: int
    """Where the note starts."""
    _line: str
    _masked: str

    # A search reads thousands of lines for their foods alone, so the rest waits until it is asked for.
    @cached_property
    def _tags(self) -> tuple[frozenset[str], frozenset[str]]:
        return tags_of(self._line, self._masked, self.named, self.name_end)

    @property
    def contains(self) -> frozenset[str]:
        return self._tags[0]

    @property
    def may_contain(self) -> frozenset[str]:
        return self._tags[1]

    @cached_property
    def strange_words(self) -> tuple[str, ...]:
        """Words that could be a food that the table lacks."""
        return strange_words(self._masked, self.name_end)


def read_foods(line: str) -> LineFoods:
    masked = blanked(line.replace("_", " "), (mention[1:] for mention in find_foods(line)), "_")
    heading = _HEADING.match(masked)
    masked = blanked(masked, [heading.span()] if heading else [])
    used = _in_the_dish(masked, foods_used(line))
    bare = without_brackets(masked)
    outside = [mention for mention in used if bare[mention.start] == "_"] or used
    name_end = _name_end(masked, outside)
    if last := _last_word(bare[:name_end]):
        masked = blanked(masked, [last[1:]], "_")
        if not any(
            m.food.group == "bread" or "gluten" in m.food.contains for m in outside if m.end < last.end
        ):
            used, outside = (sorted([*each, last], key=lambda m: m.start) for each in (used, outside))
    heads = _heads(masked, [mention for mention in outside if mention.start < name_end])
    return LineFoods(heads, tuple(used), name_end, line, masked)


def _in_the_dish(masked: str, mentions: list[Mention]) -> list[Mention]:
    mentions = [mention for mention in mentions if masked[mention.start] == "_"]
    if not mentions:
        return []
    rest = blanked(masked, (found.span() for found in _PURPOSE.finditer(masked, mentions[0].end)))
    return [mention for mention in mentions if rest[mention.start] == "_"]


def _last_word(name: str) -> Mention | None:
    """The bread of "4 onion rolls". In a step, or in "1 roll pastry", the word is no food."""
    found = _LAST_WORD.search(name)
    return found and Mention(food_table()[_LAST_WORDS[singular(found[1].lower())]], *found.span(1))


def _name_end(masked: str, mentions: list[Mention]) -> int:
    if not mentions:
        return len(masked)
    last = mentions[0]
    # "Salt, pepper and cumin" is a list; "2 eggs, yolks and whites apart" is not.
    for mention in mentions[1:]:
        listed = _NEXT_IN_LIST.match(masked, last.end)
        if not listed or listed.end() != mention.start or mention.food.is_a(last.food.name):
            break
        last = mention
    note = _NOTE_START.search(masked, last.end)
    return note.start() if note else len(masked)


def _heads(masked: str, mentions: list[Mention]) -> tuple[Mention, ...]:
    """The last food of each compound: "chicken sausage" is a sausage, and "tuna in olive oil" tuna."""
    heads: list[Mention] = []
    for mention, following in pairwise(mentions):
        if _PACKED_IN.search(masked, mention.end, following.start):
            return (*heads, mention)
        if _APART.search(masked, mention.end, following.start):
            heads.append(mention)
    return (*heads, *mentions[-1:])
