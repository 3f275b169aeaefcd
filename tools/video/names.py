"""Joining each food or thing to its amount and to the words that describe it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tools.recipe.flow.lexicon import GERUNDS, PARTICIPLES, VERBS
from tools.recipe.line_words import descriptors
from tools.recipe.words import is_plural
from tools.video.numbers import PIECE, UNIT
from tools.video.script import word_set
from tools.video.terms import Term

FILLERS, DETERMINERS = word_set("fillers"), word_set("determiners")
_ADJECTIVES, _COMPOUNDS = word_set("adjectives"), word_set("compounds")
_GRAMMAR = frozenset({"and", "or", "by", "each", "each of", "both"}).union(
    *map(
        word_set, ("leads", "remarks", "determiners", "pronouns", "prepositions", "particles", "predicates")
    ),
    word_set("fillers") | word_set("not_foods") | {"until", "have"},
)
_MEASURED = re.compile(rf" (?:{UNIT}|{PIECE})")
_ADDING = word_set("adding")
_NO_FOOD_ENDINGS = ("ly", "ness", "self", "tion", "tions", "ment", "ous", "ful", "ity", "ing", "ic", "able")
_MOST_WORDS = 4


def is_measured(amount: Term | None) -> bool:
    """More than a bare number."""
    return bool(amount and _MEASURED.search(f" {amount.text}"))


def named(terms: Sequence[Term]) -> list[Term]:
    """ "2 cups of finely chopped onion" becomes one term."""
    joined: list[Term] = []
    for term in _with_strange_foods(_with_compounds(terms)):
        if term.kind == "food" and joined and _is_first_word(joined[-1], term):
            first = joined.pop()
            term = replace(first, text=f"{first.text} {term.text}", food=term.food)
        elif term.kind == "food":
            term = _with_shared_amount(_food(term, joined), joined)
        elif term.kind in ("tool", "noun"):
            term = _thing(term, joined)
        joined.append(term)
    return joined


def _is_first_word(first: Term, second: Term) -> bool:
    """ "A cup of mango yogurt" is no cup of mango, but "a teaspoon of salt pepper" is a list."""
    is_seasoning = all(
        each.food and each.food.group in ("spice", "herb", "baking") for each in (first, second)
    )
    is_next = first.kind == "food" and first.moment.line == second.moment.line
    return (
        is_next
        and bool(first.amount)
        and " " not in first.text
        and not (is_plural(first.text) or is_seasoning)
    )


def _with_compounds(terms: Sequence[Term]) -> list[Term]:
    joined: list[Term] = []
    for term in terms:
        last = joined[-1] if joined else None
        is_name = term.text in _COMPOUNDS and not (
            term.text == "oil" and last and last.text in ("salt", "pepper")
        )
        if last and last.kind == "food" and is_name and not last.text.endswith(tuple(_COMPOUNDS)):
            joined[-1] = replace(last, text=f"{last.text} {term.text}")
        else:
            joined.append(term)
    return joined


def _is_strange(term: Term) -> bool:
    word = term.text
    return (
        term.kind == "word"
        and len(word) > 2
        and not any(word in known for known in (_GRAMMAR, descriptors(), VERBS, GERUNDS, PARTICIPLES))
        and not word.endswith(_NO_FOOD_ENDINGS)
    )


def _with_strange_foods(terms: list[Term]) -> list[Term]:
    """What is measured or added is a food, though the table may not know it."""
    found: list[Term] = []
    for index, term in enumerate(terms):
        if _is_strange(term) and not any(each.kind == "food" for each in terms[index + 1 : index + 2]):
            last = found[-1] if found else None
            if last and last.kind == "food" and not last.food and last.text.count(" ") < 2:
                term = replace(found.pop(), text=f"{last.text} {term.text}")
            elif _is_food_due(found[-14:], terms[index + 1 : index + 2]):
                term = replace(term, kind="food")
        found.append(term)
    return found


def _is_food_due(before: list[Term], after: list[Term]) -> bool:
    said = [
        each
        for each in before
        if each.kind != "word" or not (each.text in DETERMINERS | FILLERS or _describes(each))
    ]
    if not said:
        return False
    if said[-1].kind == "amount":
        return is_measured(said[-1]) or (len(said) > 1 and said[-2].text in _ADDING)
    words = [each.text for each in said if each.text not in ("it", "them")]
    if words[-1:] in (["and"], [","]) and len(said) > 2 and said[-2].kind == "food":
        is_adding = any(
            word in _ADDING or " ".join(pair) in _ADDING
            for word, pair in zip(words, pairwise(words), strict=False)
        )
        return is_adding and all(
            each.kind in ("stop", "comma") or each.text in ("to", "into", "and") for each in after
        )
    return not _ADDING.isdisjoint((*words[-1:], " ".join(words[-2:])))


def _describes(term: Term) -> bool:
    word = term.text
    return (
        term.kind == "word"
        and word not in _GRAMMAR
        and (word in descriptors() or word in PARTICIPLES or word.endswith("-free"))
        and (word not in VERBS or word in ("warm", "dry", "light", "brown", "thin"))
    )


def _food(food: Term, before: list[Term]) -> Term:
    """Takes its words off the end of `before`."""
    words: list[str] = []
    is_more = any(each.text in ("more", "remaining") for each in before[-2:])
    is_whole = not any(each.text in ("little", "bit", "more") for each in before[-3:])
    while before and len(words) < _MOST_WORDS:
        last = before[-1]
        # "Zorblax sauce" is no plain sauce.
        is_kind = not words and _is_strange(last) and (not food.food or food.food.vague)
        if (
            _describes(last)
            or is_kind
            or last.kind == "size"
            or (words[:1] == ["free"] and last.kind == "word")
        ):
            words.insert(0, last.text)
        elif last.text not in FILLERS and not (_is_strange(last) and _follows_measure(before[-4:-1])):
            break
        elif _is_strange(last):
            words.insert(0, last.text)
        before.pop()
    articles = _articles(before)
    amount = before.pop() if before and before[-1].kind == "amount" else None
    if (
        amount
        and not is_measured(amount)
        and ("the" in articles or ("of" in articles and amount.text.isdigit()))
    ):
        amount = None
    elif not amount and articles[-1:] in (["a"], ["an"]) and is_whole and _is_counted(food):
        amount = replace(food, kind="amount", text="1", food=None)
    if amount and [each.text for each in before[-2:]] in (["juice", "of"], ["zest", "of"]):
        amount = replace(amount, text=f"{before[-2].text} of {amount.text}")
        del before[-2:]
    is_known = not {"the", "my", "our", "your", "this", "that", "these", "those"}.isdisjoint(articles)
    article = "the" if is_known else "some" if articles else ""
    article = "more" if is_more and not amount else article
    if before and before[-1].text == "half" and is_known:
        article = f"{before.pop().text} the"
    return replace(food, amount=amount, described=" ".join(words), article=article)


def _with_shared_amount(food: Term, before: list[Term]) -> Term:
    """As in "a teaspoon each of cumin and paprika"."""
    near = before[-12:]
    while near and (near[-1].text in (",", "and") or (near[-1].kind == "food" and near[-1].article != "the")):
        near.pop()
    if food.amount or food.article == "the" or len(near) < 2 or near[-1].text != "each of":
        return food
    listed = [each for each in before[-12:][len(near) :] if each.kind == "food" or each.text == "and"]
    has_ended = any(each.text == "and" for each in listed[:-1]) or any(
        each.kind == "food" and each.amount is not near[-2] for each in listed
    )
    return replace(food, amount=near[-2]) if is_measured(near[-2]) and not has_ended else food


def _follows_measure(before: list[Term]) -> bool:
    return len(before) > 1 and before[-1].text == "of" and is_measured(before[-2])


def _is_counted(food: Term) -> bool:
    """ "An onion" is one; "a little onion" and "a tomato sauce" are not."""
    known = food.food
    return bool(
        known and known.grams_each and not is_plural(food.text) and food.text.split()[-1] not in _COMPOUNDS
    )


def _articles(before: list[Term]) -> list[str]:
    articles: list[str] = []
    while before and before[-1].kind == "word" and before[-1].text in DETERMINERS | FILLERS:
        articles.insert(0, before.pop().text)
    return articles


def _thing(thing: Term, before: list[Term]) -> Term:
    words: list[str] = []
    place = len(before)
    while place and len(before) - place < _MOST_WORDS:
        last = before[place - 1]
        is_count = last.kind == "amount" and not is_measured(last) and is_plural(thing.text)
        if last.text in _ADJECTIVES or (
            (last.kind in ("size", "temperature") or is_count) and not last.unclear
        ):
            words.insert(0, last.text)
        elif not (_describes(last) or last.text in FILLERS):
            break
        place -= 1
    article = before[place - 1].text if place and before[place - 1].text in DETERMINERS else ""
    if words or article:
        del before[place - bool(article) :]
    article = "a" if article in ("a", "an", "another") else "the" if article not in ("", "some", "of") else ""
    return replace(thing, described=" ".join(words), article=article)
