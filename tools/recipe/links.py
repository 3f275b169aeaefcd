"""Which words of a step mean which ingredients. Positions refer to the step as it is shown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from tools.recipe.foods import Food, Mention
from tools.recipe.ingredient import Ingredient
from tools.recipe.line_words import descriptors
from tools.recipe.mentions import foods_used
from tools.recipe.numbers import NUMBER, parse_number
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import STEP_WORDS, VERB
from tools.recipe.units import PIECES
from tools.recipe.words import any_form_of, any_of, is_plural, singular, stems, words_in

_EQUIPMENT_AFTER = re.compile(rf" {any_form_of(STEP_WORDS['equipment'])}\b", re.I)
_SIMILE_BEFORE = re.compile(
    r"\b(?:like|resembl\w+|(?:size|consistency|texture|colou?r|thickness|shape) of|as \w+ as|than)(?: [\w-]+){0,3} $",
    re.I,
)
_VERB_PLACE = re.compile(r"(?:^|[.;:,] |\b(?:and|then|to|not|\w+ly) )$", re.I)
_OBJECT_AFTER = re.compile(r" (?:the|an?|each|it|them|your|both|all|one|two|together|out|\d)\b", re.I)
_COUNTED = re.compile(rf"\b(?:the )?(?P<which>first|next|last) (?P<count>{NUMBER}) ingredients\b", re.I)
_EVERYTHING = re.compile(r"\b(?:ingredients|everything|toppings|garnishes|accompaniments)\b", re.I)
_COLLECTIVE = re.compile(rf"\b{any_of(STEP_WORDS['collectives'])}\b", re.I)


@dataclass(frozen=True)
class Link:
    step: int
    start: int
    end: int
    food: Food | None
    ingredients: tuple[int, ...]
    """Those it may mean, the likeliest first; none where the food is not listed."""
    several: bool = False
    """It means all of them: "the cheeses", "the vegetables"."""
    is_verb: bool = False
    """As in "butter the pan"."""

    def means(self, ingredient: int) -> bool:
        return ingredient in (self.ingredients if self.several else self.ingredients[:1])


def is_staple(food: Food | None) -> bool:
    return food is not None and (food.name in STEP_WORDS["staples"] or food.is_a("water", "salt", "ice"))


@lru_cache(4096)
def _mentions(step: str) -> tuple[tuple[Mention, bool], ...]:
    """The foods of a step, and whether each is used as a verb."""
    found = []
    for mention in foods_used(step):
        word, near = step[mention.start : mention.end].lower(), max(0, mention.start - 60)
        at_start = _VERB_PLACE.search(step[near : mention.start])
        is_verb = bool(at_start and (_OBJECT_AFTER.match(step, mention.end) or at_start[0] in ("", ". ")))
        is_verb = is_verb and not step.startswith((",", " and pepper"), mention.end)
        is_tool = _EQUIPMENT_AFTER.match(step, mention.end) and mention.food.group not in (
            "vegetable",
            "fruit",
        )
        is_only_verb = word in STEP_WORDS["only_verbs"] and (
            is_verb or (at_start and re.fullmatch(VERB, word) and word != "cream")
        )
        if not (is_tool or is_only_verb or _SIMILE_BEFORE.search(step, near, mention.start)):
            found.append((mention, is_verb and word in STEP_WORDS["using_verbs"]))
    return tuple(found)


def _name_stems(item: Ingredient) -> list[str]:
    return stems(re.sub(r"\([^)]*\)", "", item.text[: item.reading.name_end]))


def _closeness(food: Food, said: list[str], item: Ingredient, name: list[str]) -> int:
    """From 0, unrelated, to 5, the same food."""
    if food in item.foods:
        return 5
    if any(own.is_a(food.name) for own in item.foods) or (said == name[-len(said) :] and not food.vague):
        return 4
    # "Lemon juice" comes from the listed lemon; "sesame oil" is not the listed oil.
    if food.contains <= item.contains | item.may_contain:
        for own in item.foods:
            shares_a_word = own.kind_of == food.kind_of and set(said) & set(name) - descriptors()
            if (food.is_a(own.name) and not own.vague) or shares_a_word:
                return 3
    if any(named.food is food or named.food.is_a(food.name) for named in item.reading.named):
        return 2
    return 1 if set(said) <= set(name) or any(food.is_a(own.name) for own in item.foods if own.vague) else 0


def _step_links(
    number: int, step: str, items: Sequence[Ingredient], names: list[list[str]]
) -> Iterator[tuple[int, Link]]:
    mentions = _mentions(step)
    for mention, is_verb in mentions:
        text = step[mention.start : mention.end]
        said = stems(text)
        scores = [_closeness(mention.food, said, item, name) for item, name in zip(items, names, strict=True)]
        best = max(scores, default=0)
        is_seasoning = is_staple(mention.food) and re.search(
            r"salt\b[^.]{0,25}$|season[^.]*$", step[: mention.start], re.I
        )
        if best < 5 and is_seasoning and mention.food.name == "black pepper":
            scores = [
                score * bool(item.food and item.food.group == "spice")
                for score, item in zip(scores, items, strict=True)
            ]
            best = max(scores, default=0)
        # "The oil" may be the listed "oil" or the listed "olive oil".
        close = [index for index, score in enumerate(scores) if score and score >= min(best, 4)]
        before = set(stems(step[max(0, mention.start - 20) : mention.start])[-2:])
        close.sort(key=lambda index: (-len(before & set(names[index]) - {"and", "of"}), -scores[index]))
        kinds = {items[index].food for index in close}
        several = len(kinds) > 1 and best < 5 and (mention.food.vague or is_plural(text.split()[-1]))
        yield best, Link(number, mention.start, mention.end, mention.food, tuple(close), several, is_verb)
    for word in words_in(step):
        key = singular(word.key)
        if any(mention.start <= word.start < mention.end for mention, _ in mentions):
            continue
        close = [
            index for index, name in enumerate(names) if key in name and _is_called(key, items[index], name)
        ]
        if close and not (
            _VERB_PLACE.search(step[max(0, word.start - 12) : word.start]) and re.fullmatch(VERB, word.key)
        ):
            yield 1, Link(number, word.start, word.end, None, tuple(close))


def _is_called(word: str, item: Ingredient, name: list[str]) -> bool:
    """Whether a word that names no food can stand for the ingredient: "the fillets", "the yolks"."""
    if word.isdigit() or len(word) < 3:
        return False
    if word in descriptors():
        return word == name[-1] and (word in PIECES or word in ("white", "zest", "juice"))
    return True


@lru_cache(64)
def links_of(recipe: Recipe) -> tuple[Link, ...]:
    items = recipe.ingredients
    names = [_name_stems(item) for item in items]
    scored = [
        found
        for number, step in enumerate(recipe.steps)
        for found in _step_links(number, str(step), items, names)
    ]
    # A loose match counts only for an ingredient that nothing names better: "garlic" is not the "garlic powder" named too.
    named = {index for score, link in scored if score > 1 for index in link.ingredients}
    links = []
    for score, link in scored:
        if score == 1 and named.issuperset(link.ingredients):
            if link.food is None and not _is_piece_word(recipe, link):
                continue
            link = replace(link, ingredients=() if link.food else link.ingredients)
        links.append(link)
    return tuple(
        _by_context(link, links, items) for link in sorted(links, key=lambda link: (link.step, link.start))
    )


def _is_piece_word(recipe: Recipe, link: Link) -> bool:
    """ "The thighs" is the chicken again; in "garlic cloves" or "cut into pieces" the word adds nothing."""
    step = str(recipe.steps[link.step])
    word = singular(step[link.start : link.end].lower())
    return (
        step[: link.start].lower().endswith("the ")
        and word == _name_stems(recipe.ingredients[link.ingredients[0]])[-1]
    )


def _by_context(link: Link, links: list[Link], items: Sequence[Ingredient]) -> Link:
    """Of two lines for the same food, a step means the one listed near the other things that it uses."""
    if link.several or len(link.ingredients) < 2:
        return link
    twins = [index for index in link.ingredients if items[index].food is items[link.ingredients[0]].food]
    sure = [other for other in links if other.step == link.step and len(other.ingredients) == 1]
    if len(twins) < 2 or not sure:
        return link
    neighbour = min(sure, key=lambda other: abs(other.start - link.start)).ingredients[0]
    best = min(
        twins, key=lambda index: (items[index].section != items[neighbour].section, abs(index - neighbour))
    )
    return replace(link, ingredients=(best, *(index for index in link.ingredients if index != best)))


def counted_references(recipe: Recipe) -> Iterator[Link]:
    """ "The first 6 ingredients" and "the next 3 ingredients"."""
    links, total, reached = links_of(recipe), len(recipe.ingredients), 0
    for number, step in enumerate(recipe.steps):
        for found in _COUNTED.finditer(str(step)):
            count, which = int(parse_number(found["count"])), found["which"].lower()
            earlier = [
                link
                for link in links
                if link.step == number and link.end <= found.start() and link.ingredients
            ]
            if earlier and found.start() - earlier[-1].end < 8:
                reached = earlier[-1].ingredients[0] + 1
            first = {"first": 0, "next": reached, "last": max(0, total - count)}[which]
            reached = min(total, first + count)
            yield Link(number, *found.span(), None, tuple(range(first, reached)), several=True)


def first_uses(recipe: Recipe) -> dict[int, int]:
    """For each ingredient that the steps use, the first step that does."""
    first: dict[int, int] = {}
    links = sorted((*links_of(recipe), *counted_references(recipe)), key=lambda link: link.step)
    for is_sure in (True, False):
        for link in links:
            for index in link.ingredients:
                if link.means(index) or not is_sure:
                    first.setdefault(index, link.step)
    for number, step in enumerate(recipe.steps):
        text = _COUNTED.sub("", str(step))
        groups = {
            group
            for word in _COLLECTIVE.findall(text)
            for group in STEP_WORDS["collectives"][word.lower().replace("-", " ")]
        }
        takes_all = _EVERYTHING.search(_COLLECTIVE.sub("", text))
        for index, item in enumerate(recipe.ingredients):
            if takes_all or (item.food and item.food.group in groups):
                first.setdefault(index, number)
    return first


def unlisted_foods(recipe: Recipe) -> list[Link]:
    """The first mention of each food that the steps use and the list lacks."""
    own_names = " ".join((recipe.title, *recipe.aliases, *(item.section for item in recipe.ingredients)))
    is_made = {*STEP_WORDS["made"]}
    named = set(stems(own_names))
    found: dict[Food, Link] = {}
    for link in links_of(recipe):
        if link.ingredients or link.food is None or is_staple(link.food) or link.food.group == "other":
            continue
        step = str(recipe.steps[link.step])
        said = stems(step[link.start : link.end])
        # "The tomato sauce" and "the garlic butter" are made of what is listed; "the soy sauce" is not.
        have = {word for item in recipe.ingredients for word in _name_stems(item)} | descriptors()
        is_compound = len(said) > 1 and set(said[:-1]) <= have and (said[-1] in is_made or said[-1] in have)
        is_dish = said[-1] in named and link.food.group in (
            "prepared",
            "sweet",
            "bread",
            "pasta",
            "sauce",
            "dairy",
            "drink",
            "alcohol",
        )
        tags = {tag for item in recipe.ingredients for tag in item.contains | item.may_contain}
        if not (
            (len(said) == 1 and said[0] in is_made) or is_dish or (is_compound and link.food.contains <= tags)
        ):
            found.setdefault(link.food, link)
    return list(found.values())
