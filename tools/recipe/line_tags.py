"""What an ingredient line contains, given its foods and the labels around them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tools.base.data import load_toml
from tools.recipe.foods import Food, Mention, food_table, name_key
from tools.recipe.mentions import sibling
from tools.recipe.words import any_of, keys_in

_LABELS = load_toml(__file__, "labels.toml")
# "Gluten- and dairy-free" has two marks between its words.
_FREE = any_of(_LABELS["free_of"]).replace(r"[\s-]", r"[\s-]{1,2}")
_FREE_OF = re.compile(
    rf"(?<!not )(?<!non[ -])\b{_FREE}\b(?![\s-](?:if|option|optional|for|fed|where)\b)", re.I
)
# "Soy sauce (gluten-free)" is labelled; "(gluten-free if needed)" is not.
_LABEL_AFTER = re.compile(
    rf"[ ,(\[–—-]{{1,3}}(?:certified |must be )?{_FREE}(?:(?:,| and) {_FREE}){{0,3}}"
    r"(?:[),\]]|$)(?!\W*(?:or|if)\b)",
    re.I,
)
_CLAUSE_BREAK = re.compile(
    r"[,;:()\[\]+&]|\s[-–—]\s|\b(?:and|or|plus|with|in|for|from)\b|(?<=[^\W\d])/", re.I
)
_ASIDE = re.compile(
    r"\b(?:or|such as|like|e\.g|preferably|ideally|substitute|swap|can use|works?|instead|for veg\w+)\b", re.I
)
_IMITATION_AFTER = re.compile(
    r"[\s-](?:substitute|alternative|replacer|replacement|style|flavou?r(?:ed|ing)?)\b", re.I
)
_IMITATION_BEFORE = re.compile(r"\b(?:imitation|mock|faux|fake|artificial) $", re.I)


class _Clause(NamedTuple):
    opener: str
    start: int
    mentions: list[Mention]


class _Tags(NamedTuple):
    certain: frozenset[str]
    maybe: frozenset[str]


def tags_of(
    line: str, masked: str, used: Sequence[Mention], name_end: int
) -> tuple[frozenset[str], frozenset[str]]:
    """What the line contains, and what it may. A tag is certain when every choice on offer has it."""
    aside = _aside_start(masked, name_end)
    is_either = re.search(r"\bor\b", masked[:name_end], re.I)
    choices: list[set[str]] = [set()]
    possible = {tag for food in _implied(masked[used[0].end if used else 0 :]) for tag in food.contains}
    for clause in _clauses(masked, used):
        first = clause.mentions[0]
        found = [_food_tags(line, masked, clause, mention) for mention in clause.mentions]
        certain = {tag for tags in found for tag in tags.certain}
        possible |= certain.union(*(tags.maybe for tags in found))
        plain = _plain_choice(line, masked, clause)
        possible |= plain.contains if plain else set()
        if first.start > aside:
            continue
        if first is not used[0] and (clause.opener in ("or", "/") or (clause.opener == "," and is_either)):
            choices.append(set())
        choices[-1] |= certain & plain.contains if plain else certain
    contains = frozenset(set.intersection(*choices))
    return contains, frozenset(possible - contains)


def _aside_start(masked: str, name_end: int) -> int:
    """Where a note begins to offer other foods, which the cook may not take."""
    if not (found := _ASIDE.search(masked, name_end)):
        return len(masked)
    return max(name_end, *(masked.rfind(mark, 0, found.start()) for mark in "([,;"))


def _clauses(masked: str, used: Sequence[Mention]) -> Iterator[_Clause]:
    """Those that name a food. Foods are masked, so "bread and butter pickles" stays in one."""
    clause = _Clause("", 0, [])
    position = 0
    for mention in used:
        for found in _CLAUSE_BREAK.finditer(masked, position, mention.start):
            opener = found[0].lower()
            if clause.mentions:
                yield clause
            # The labels in "gluten-free, low-salt soy sauce" and "vegan bone-in ham" reach the food.
            if position or opener in ("or", "/", "with", "plus"):
                clause = _Clause(opener, found.end(), [])
        clause.mentions.append(mention)
        position = mention.end
    if clause.mentions:
        yield clause


def _implied(text: str) -> list[Food]:
    names = (_LABELS["implied"].get(key) for key in keys_in(text))
    return [food_table()[name] for name in names if name]


def _food_tags(line: str, masked: str, clause: _Clause, mention: Mention) -> _Tags:
    food, start = mention.food, max(clause.start, mention.start - 80)
    lead, is_last = masked[start : mention.start], mention is clause.mentions[-1]
    # A label inside a name is left to the table: "non-dairy creamer" may have casein.
    after = _LABEL_AFTER.match(line, clause.mentions[-1].end)
    labels = _FREE_OF.findall(f"{line[start : mention.start]}; {after[0] if after else ''}")
    ruled_out = {tag for label in labels for tag in _LABELS["free_of"].get(name_key(label), ())}
    certain = food.contains.union(*(implied.contains for implied in _implied(lead)))
    # In "vegetable soup" the soup adds its doubts, and the vegetable does not.
    maybe = food.may_contain if is_last or not food.vague else frozenset()
    maybe = maybe.union(*(_LABELS["doubts"].get(key, ()) for key in keys_in(lead)))
    maybe = maybe.union(*(_LABELS["replaced_by"].get(tag, ()) for tag in certain & ruled_out))
    if _IMITATION_AFTER.match(line, mention.end) or _IMITATION_BEFORE.search(lead):
        certain, maybe = frozenset(), maybe | certain
    # "Nut-free almond flour" is not to be believed.
    doubted = food.contains & {"tree_nut", "peanut", "sesame"} if len(food.contains) == 1 else ()
    return _Tags(certain - ruled_out, (maybe - ruled_out).union(doubted))


def _plain_choice(line: str, masked: str, clause: _Clause) -> Food | None:
    """The other food in "whole or almond milk" and in "regular or gluten-free pasta"."""
    mention = clause.mentions[0]
    before = masked[max(0, clause.start - 40) : clause.start]
    word = re.search(r"([^\W\d_]+)-?(?:,? or| ?/)$", before, re.I)
    if not word or _FREE_OF.search(before):
        return None
    if _FREE_OF.search(line, clause.start, mention.start):
        return mention.food
    if line[clause.start : mention.start].strip():
        return None
    name = line[mention.start : mention.end]
    return sibling(word[1], name) or sibling("", name)
