"""Calling a food by another's name in a step, with the words around it agreeing."""

import re

from tools.base.data import load_toml
from tools.base.text import capitalized
from tools.recipe.foods import food_named
from tools.recipe.ingredient import Ingredient
from tools.recipe.links import Link, links_of
from tools.recipe.recipe import Recipe
from tools.recipe.rewording import Span, phrase_around
from tools.recipe.step_words import sentence_at
from tools.recipe.words import any_of, is_plural, singular, stems, words_in

Splice = tuple[int, int, str]
LABELS_BEFORE = re.compile(r"(?:\b(?:\w+-free|vegan|vegetarian|plant-based),? )+$", re.I)
_GRAMMAR = load_toml(__file__, "grammar.toml")
_PLURAL_OF: dict[str, str] = _GRAMMAR["agreeing"]
_SINGULAR_OF = {many: one for one, many in _PLURAL_OF.items()}
MADE_OF = re.compile(rf" {any_of(_GRAMMAR['made_of'])}\b")


def word_span(step: str, link: Link, item: Ingredient) -> Span | None:
    """Where the ingredient's name opens the link's words: "lemon" in "lemon juice"."""
    said = words_in(step[link.start : link.end])
    for name in (stems(item.name), stems(item.name)[-1:]):
        if name and [singular(word.key) for word in said[: len(name)]] == name:
            return link.start, link.start + said[len(name) - 1].end
    return None


def as_one(name: str) -> str:
    first, space, last = name.rpartition(" ")
    return f"{first}{space}{singular(last)}"


def renamed(recipe: Recipe, link: Link, old: Ingredient, new: Ingredient, name: str) -> list[Splice]:
    step = str(recipe.steps[link.step])

    def put(start: int, end: int, text: str) -> Splice:
        return start, end, capitalized(text) if sentence_at(step, start)[0] == start else text

    if link.is_verb:
        is_fat = link.food and link.food.group in ("fat", "dairy")
        return [put(link.start, link.end, "grease")] if is_fat else []
    is_alike = old.food and new.food and old.food.group == new.food.group == "fruit"
    if is_alike and (span := word_span(step, link, old)) and span[1] < link.end:
        return [put(*span, as_one(name))]
    is_still_true = link.food and link.food is not old.food and new.food and new.food.is_a(link.food.name)
    is_loose = link.food and (
        link.food.vague or link.food.group not in ("vegetable", "fruit", "legume", "herb", "dairy")
    )
    # Whoever has asked for panko looks for that word.
    is_said = stems(step[link.start : link.end])[-1] in stems(name) or bool(link.food and link.food.vague)
    if is_still_true and is_loose and is_said and name == new.name and new.contains >= old.contains:
        return []
    start, end = _described(step, link, old, new)
    article = re.search(r"\b(?:an?|one|each) $", step[:start], re.I)
    is_counted = new.quantity is not None and new.quantity.unit is None
    if step.startswith(f" {name.split()[-1]}", end) and " " in name:
        return [put(start, end + len(name.split()[-1]) + 1, name)]
    if MADE_OF.match(step, end) or any(
        each.step == link.step and each.start == end + 1 and step[end] == " " for each in links_of(recipe)
    ):
        end += len(" mixture") * (name.endswith(("slurry", "batter")) and step.startswith(" mixture", end))
        return [put(start, end, as_one(name) if food_named(as_one(name)) else name)]
    if article and article[0].lower() != "each ":
        one = "an" if name[0] in "aeiou" else "a"
        return [put(article.start(), end, f"{one} {as_one(name)}" if is_counted else f"some of the {name}")]
    if article:
        return [put(start, end, as_one(name) if is_counted else f"piece of {as_one(name)}")]
    agreeing = _agreement(recipe, link, end, was_many=is_plural(step[start:end].split()[-1]), name=name)
    return [put(start, end, name), *agreeing]


def _described(step: str, link: Link, old: Ingredient, new: Ingredient) -> Span:
    """The name with the words that were true only of the old food: "melted butter", "garlic cloves"."""
    stale = {*stems(str(old)), *_GRAMMAR["states"]} - set(stems(str(new))) - {"of", "the", "a", "more"}
    begin, finish = phrase_around(step, (link.start, link.end))
    label = LABELS_BEFORE.search(step, 0, link.start)
    start = label.start() if label else link.start
    measure = set(stems(str(old.quantity or ""))) | {"cup", "tablespoon", "teaspoon", "tbsp", "tsp", "slice"}
    for word in reversed(words_in(step[begin:start])):
        if singular(word.key) not in stale - measure or not word.key.isalpha():
            break
        start = begin + word.start
    tail = re.match(r" \w+", step[link.end : finish])
    is_piece = (
        tail
        and tail[0] != " if"
        and singular(tail[0].strip()) not in {*stems(str(new)), "slice", "cube", "piece", "strip", "mixture"}
    )
    return start, link.end + (len(tail[0]) if tail and is_piece else 0)


def _agreement(recipe: Recipe, link: Link, end: int, *, was_many: bool, name: str) -> list[Splice]:
    """The verb and the pronouns that follow, as far as the next food."""
    step = str(recipe.steps[link.step])
    is_listed = re.search(r"(?:,| and) (?:the )?$", step[: link.start]) and not re.search(
        r"\buntil\b", step[: link.start]
    )
    many = is_plural(name.split()[-1])
    # "Shrimp" and "fish" show their number only in the verb.
    was_many |= bool(re.match(r" (?:are|have|turn)\b", step[end:]))
    if was_many == many or is_listed:
        return []
    later = [other.start for other in links_of(recipe) if other.step == link.step and other.start >= end]
    rest = step[end : min([sentence_at(step, link.start)[1], *later])]
    verbs, pronouns = (
        (_PLURAL_OF, {"it": "them", "its": "their"})
        if many
        else (_SINGULAR_OF, {"them": "it", "their": "its"})
    )
    splices = []
    if (verb := re.match(r" (\w+)", rest)) and verb[1] in verbs:
        splices.append((end + 1, end + verb.end(), verbs[verb[1]]))
    for found in re.finditer(r"\b(it|they) (\w+)|\b(?:its?|them|their)\b", rest):
        if re.search(r"\b(?:into|over|on|onto|to|between|with|around|across|of) $", rest[: found.start()]):
            continue
        if found[2] in verbs:
            text = f"{'they' if many else 'it'} {verbs[found[2]]}"
            splices.append((end + found.start(), end + found.end(), text))
        elif (word := found[1] or found[0]) in pronouns:
            splices.append((end + found.start(), end + found.start() + len(word), pronouns[word]))
    return splices
