"""Which foods an ingredient line names, and so what it contains."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from tools.base.data import data_path, load_toml
from tools.recipe.foods import Food, Mention, find_foods, food_named
from tools.recipe.units import PIECES, UNIT_WORDS
from tools.recipe.words import any_of, singular, words_in

_LABELS = load_toml(__file__, "labels.toml")
_FREE_OF = re.compile(rf"\b{any_of(_LABELS['free_of'])}\b", re.I)
_IMPLIED = re.compile(rf"\b{any_of(_LABELS['implied'])}\b", re.I)
# Inside a name "and" and "or" are hidden, so "bread and butter pickles" stays in one clause.
_CLAUSE_BREAK = re.compile(
    r"[,;:()\[\]+]|\s[-–—]\s|\b(?:and|or|plus|with|for|from)\b|(?<=[a-z])/(?=[a-z])", re.I
)
_NOTE_START = re.compile(
    r"[,;(\[]|\s[-–—]\s|\b(?:for|to (?:serve|taste|garnish)|plus|such as|from|cut into)\b", re.I
)
_NAMED_NOT_USED_AFTER = re.compile(
    r"[\s-](?:free\b(?![\s-]range)|sized?\b|shaped?\b|colou?red\b|like\b)", re.I
)
_NAMED_NOT_USED_BEFORE = re.compile(
    r"\b(?:not|no|non|without|instead of|in place of|size of|free of|free from)[\s-](?:an? |the |any |added )?$",
    re.I,
)
# "For the pasta" and "for frying the fish" say where the line is used, not what it is.
_PURPOSE = re.compile(r"\b(?:for|to (?:coat|cover|brush|cook|fry|dust|grease|soak))\b[^,;()]*$", re.I)
_IMITATION = re.compile(
    r"[\s-](?:substitute|alternative|replacer|replacement|style|flavou?r(?:ed|ing)?)\b", re.I
)


@dataclass(frozen=True)
class LineFoods:
    heads: tuple[Mention, ...]
    """What to buy: one food, or several in "salt and pepper" and "butter or oil"."""
    named: tuple[Mention, ...]
    """Every food that may end up in the dish, those in notes too."""
    contains: frozenset[str]
    may_contain: frozenset[str]
    strange_words: tuple[str, ...]
    """Words of the name that are neither a food nor a description of one."""
    name_end: int
    """Where the note starts."""


@cache
def descriptors() -> frozenset[str]:
    listed = data_path(__file__, "descriptors.txt").read_text("utf-8").split()
    labels = (
        word for table in ("free_of", "implied") for phrase in _LABELS[table] for word in phrase.split()
    )
    return frozenset({*listed, *labels, *PIECES, *UNIT_WORDS, *load_toml(__file__, "words.toml")["numbers"]})


def foods_used(text: str) -> list[Mention]:
    """The foods of a text, less those that it only compares with, rules out or counts by."""
    mentions = [
        mention
        for mention in find_foods(text)
        if not _NAMED_NOT_USED_AFTER.match(text, mention.end)
        and not _NAMED_NOT_USED_BEFORE.search(text, max(0, mention.start - 24), mention.start)
    ]
    shapes: set[Mention] = set()
    for first, second in pairwise(mentions):
        between = {word.key for word in words_in(text[first.end : second.start])}
        if re.search("[,;.()]", text[first.end : second.start]) or between & {"and", "or", "with"}:
            continue
        for shape, food in ((second, first), (first, second)):
            word = singular(text[shape.start : shape.end].lower())
            adjacent = not between if shape is second else word in PIECES and between <= descriptors()
            if adjacent and food.food.group in _LABELS["shape_of"].get(word, ()):
                shapes.add(shape)
    return _with_shared_nouns(text, [mention for mention in mentions if mention not in shapes])


def _with_shared_nouns(text: str, mentions: list[Mention]) -> list[Mention]:
    """In "chicken or vegetable stock" the first food is chicken stock."""
    for index, (first, second) in enumerate(pairwise(mentions)):
        noun = text[second.start : second.end].rpartition(" ")
        either = noun[0] and text[first.end : second.start] in (" or ", "/")
        if either and (food := food_named(f"{text[first.start : first.end]} {noun[2]}")):
            mentions[index] = first._replace(food=food)
    return mentions


def read_foods(line: str) -> LineFoods:
    every = find_foods(line)
    used = foods_used(line)
    used = [m for m in used if m is used[0] or not _PURPOSE.search(line, used[0].end, m.start)]
    masked = line
    for mention in every:
        masked = masked[: mention.start] + "_" * (mention.end - mention.start) + masked[mention.end :]
    outside = [m for m in used if line.count("(", 0, m.start) == line.count(")", 0, m.start)] or used
    note = _NOTE_START.search(masked, outside[0].end) if outside else None
    name_end = note.start() if note else len(line)
    in_name = [mention for mention in outside if mention.start < name_end]
    heads = [
        mention
        for mention, following in zip(in_name, [*in_name[1:], None], strict=False)
        if not following or _is_apart(masked[mention.end : following.start])
    ]
    # "Tuna in olive oil" is tuna.
    heads = [
        m for m in heads if m is heads[0] or not re.search(r"\b(?:in|with)\b", masked[heads[0].end : m.start])
    ]
    contains, may_contain = _tags(line, masked, used, name_end)
    name = re.sub(r"\([^)]*\)", " ", masked[:name_end])
    strange = tuple(
        word.key
        for word in words_in(name)
        if not (word.key.isdigit() or word.key in descriptors() or singular(word.key) in descriptors())
    )
    return LineFoods(tuple(heads), tuple(used), contains, may_contain - contains, strange, name_end)


def _is_apart(between: str) -> bool:
    return bool(re.search(r"[/&]|\b(?:and|or|in|with)\b", between, re.I))


def _tags(
    line: str, masked: str, used: list[Mention], name_end: int
) -> tuple[frozenset[str], frozenset[str]]:
    """A tag is certain when every choice that the line offers has it."""
    breaks = list(_CLAUSE_BREAK.finditer(masked))
    starts, ends = [0, *(found.end() for found in breaks)], [*(found.start() for found in breaks), len(line)]
    openers = ["", *(found[0].lower() for found in breaks)]
    choices: list[set[str]] = [set()]
    possible: set[str] = set()
    carried = ""
    is_aside = False
    for index, (opener, start, end) in enumerate(zip(openers, starts, ends, strict=True)):
        clause = line[start:end]
        mentions = [mention for mention in used if start <= mention.start < end]
        is_aside |= start >= name_end and bool(
            re.search(r"\b(?:or|such as|like)\b", f"{opener} {clause}", re.I)
        )
        if not mentions:
            # "Gluten-free, low-salt soy sauce": the label belongs to the food that follows.
            carried = f"{carried} {clause}" if not used or start < used[0].start else ""
            continue
        # "Soy sauce (gluten-free)" is labelled; "(gluten-free if needed)" is not.
        following = line[ends[index] : len(line)].strip(" ,;()[]-–—")
        label = f"{carried if opener not in ('or', '/') else ''} {clause}"
        certain, maybe = _clause_tags(
            line, mentions, f"{label} {following}" if _FREE_OF.fullmatch(following) else label
        )
        carried = ""
        possible |= certain | maybe
        if is_aside:
            continue
        if opener in ("or", "/") and mentions[0] is not used[0]:
            choices.append(set())
        choices[-1] |= certain
    return frozenset(set.intersection(*choices)), frozenset(possible)


def _clause_tags(line: str, mentions: list[Mention], label: str) -> tuple[set[str], set[str]]:
    foods: list[Food] = []
    certain: set[str] = set()
    maybe: set[str] = set()
    for mention in mentions:
        if _IMITATION.match(line, mention.end):
            maybe |= mention.food.contains | mention.food.may_contain
        else:
            foods.append(mention.food)
    names = " ".join(line[mention.start : mention.end] for mention in mentions).lower()
    implied = (
        _LABELS["implied"][word.lower()] for word in _IMPLIED.findall(label) if word.lower() not in names
    )
    for food in (*foods, *filter(None, map(food_named, implied))):
        certain |= food.contains
        # In "chicken sausage" or "vegetable soup" the class adds its doubts; in "mixed vegetable curry" it does not.
        maybe |= food.may_contain if not food.vague or food is foods[-1] else set()
    ruled_out = {
        tag
        for phrase in _FREE_OF.findall(label)
        for tag in _LABELS["free_of"][re.sub("-", " ", phrase.lower())]
    }
    # "Dairy-free almond milk" still has almonds, and "nut-free almond flour" is not to be believed.
    raw = {tag for food in foods if food.group in ("nut", "seed") for tag in food.contains}
    maybe |= {other for tag in certain & ruled_out for other in _LABELS["replaced_by"].get(tag, ())}
    return certain - ruled_out, maybe - ruled_out | raw & ruled_out
