"""Which words of a step mean which ingredients. Positions refer to the step as it is shown."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from tools.recipe.foods import Food
from tools.recipe.ingredient import Ingredient
from tools.recipe.line_names import KIND, LOOSE, SAME, closeness, names_of
from tools.recipe.needs import Makings, is_aside
from tools.recipe.numbers import NUMBER, parse_number
from tools.recipe.recipe import Recipe
from tools.recipe.step_foods import StepFood, foods_of_step, nouns_of_step
from tools.recipe.step_words import STEP_WORDS, VERBS, sentence_at
from tools.recipe.words import any_of, is_plural, stems

_COUNTED = re.compile(rf"\b(?:the )?(?P<which>first|next|last) (?P<count>{NUMBER}) ingredients\b", re.I)
_EVERYTHING = re.compile(r"\b(?:ingredients|everything|toppings|garnishes|accompaniments)\b")
_COLLECTIVE = re.compile(rf"\b{any_of(STEP_WORDS['collectives'])}\b")
_SEASONING_BEFORE = re.compile(r"salt\b[^.]{0,25}$|season[^.]*$", re.I)
# The characters of a sentence, on either side of a word, that can bear on it.
_REACH = 200
_OR = (" or ", "/", " and/or ")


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
        return ingredient in self.meant

    @property
    def meant(self) -> tuple[int, ...]:
        return self.ingredients if self.several else self.ingredients[:1]


def is_staple(food: Food | None) -> bool:
    return food is not None and (food.name in STEP_WORDS["staples"] or food.is_a("water", "salt", "ice"))


class _Matcher:
    """Finds the lines of one list that a step's words may mean."""

    def __init__(self, items: Sequence[Ingredient]) -> None:
        self.lines = [names_of(item.text) for item in items]
        self._scores: dict[tuple[Food, tuple[str, ...]], dict[int, int]] = {}
        self._called: dict[str, list[int]] = {}
        for index, line in enumerate(self.lines):
            for noun in line.nouns:
                self._called.setdefault(noun, []).append(index)

    def links(self, number: int, step: str) -> Iterator[tuple[int, Link]]:
        """Each with how close its best match is."""
        for word in foods_of_step(step):
            yield self._food_link(number, step, word)
        for noun, start, end in nouns_of_step(step, self._called):
            yield LOOSE, Link(number, start, end, None, tuple(self._called[noun]))

    def _food_link(self, number: int, step: str, word: StepFood) -> tuple[int, Link]:
        food = word.food
        scores = self._closeness(food, word.said)
        if food.name == "black pepper" and _SEASONING_BEFORE.search(
            step, max(0, word.start - 80), word.start
        ):
            scores = {index: score for index, score in scores.items() if "spice" in self.lines[index].groups}
        best = max(scores.values(), default=0)
        # "The oil" may be the listed "oil" or the listed "olive oil".
        close = [index for index, score in scores.items() if score >= min(best, KIND)]
        several = False
        if len(close) > 1:
            before = set(stems(step[max(0, word.start - 20) : word.start])[-2:]) - {"and", "of"}
            close.sort(key=lambda index: (-len(before.intersection(self.lines[index].words)), -scores[index]))
            is_general = food.vague or is_plural(step[word.start : word.end].split()[-1])
            several = best < SAME and is_general and len({self.lines[index].foods[:1] for index in close}) > 1
        return best, Link(number, word.start, word.end, food, tuple(close), several, word.is_verb)

    def _closeness(self, food: Food, said: tuple[str, ...]) -> dict[int, int]:
        if (food, said) not in self._scores:
            self._scores[food, said] = closeness(food, said, self.lines)
        return self._scores[food, said]


@lru_cache(64)
def links_of(recipe: Recipe) -> tuple[Link, ...]:
    """In the order of the text."""
    matcher, steps = _Matcher(recipe.ingredients), [str(step) for step in recipe.steps]
    scored = [found for number, step in enumerate(steps) for found in matcher.links(number, step)]
    # A loose match counts only where nothing names the line better: "garlic" beside "garlic powder".
    named = {index for score, link in scored if score > LOOSE for index in link.ingredients}
    links = []
    for score, link in sorted(scored, key=lambda found: (found[1].step, found[1].start)):
        is_outdone = score == LOOSE and named.issuperset(link.ingredients)
        if not is_outdone or _is_short_for(steps[link.step], link, recipe.ingredients[link.ingredients[0]]):
            links.append(link)
        elif link.food:
            links.append(replace(link, ingredients=(), several=False))
    by_step = groupby(links, attrgetter("step"))
    return tuple(link for _, each in by_step for link in _by_context(list(each), recipe.ingredients))


def _is_short_for(step: str, link: Link, item: Ingredient) -> bool:
    """ "Brown the thighs" is the chicken again; "cut into pieces" is not."""
    line = names_of(item.text)
    if link.food:
        return line.is_any(STEP_WORDS["also_called"].get(link.food.name, ()))
    before = step[max(0, link.start - 16) : link.start].lower().rstrip().rpartition(" ")[2]
    is_last_word = tuple(stems(step[link.start : link.end])) == line.words[-1:]
    return is_last_word and (before == "the" or before in VERBS)


def _by_context(links: list[Link], items: Sequence[Ingredient]) -> Iterator[Link]:
    """Of two lines for the same food, a step means the one listed near the other things that it uses."""
    sure = [link for link in links if len(link.ingredients) == 1]
    for link in links:
        if link.several or len(link.ingredients) < 2 or not sure:
            yield link
            continue
        food = names_of(items[link.ingredients[0]].text).foods[:1]
        twins = [index for index in link.ingredients if names_of(items[index].text).foods[:1] == food]
        place = bisect_left(sure, link.start, key=attrgetter("start"))
        nearest = min(sure[max(0, place - 1) : place + 1], key=lambda other: abs(other.start - link.start))
        near = nearest.ingredients[0]
        best = min(twins, key=lambda index: (items[index].section != items[near].section, abs(index - near)))
        yield replace(link, ingredients=(best, *(index for index in link.ingredients if index != best)))


def counted_references(recipe: Recipe) -> Iterator[Link]:
    """ "The first 6 ingredients" and "the next 3 ingredients"."""
    phrases = [
        (number, found)
        for number, step in enumerate(map(str, recipe.steps))
        if "ingredients" in step.lower()
        for found in _COUNTED.finditer(step)
    ]
    if not phrases:
        return
    links = [link for link in links_of(recipe) if link.ingredients]
    total, reached, passed = len(recipe.ingredients), 0, 0
    unnamed = set(range(total)).difference(*(link.meant for link in links))
    for number, found in phrases:
        count, which = min(int(parse_number(found["count"])), total), found["which"].lower()
        place = bisect_left(links, (number, found.start()), key=attrgetter("step", "start"))
        if which == "first":
            first = _start_of_group(recipe.ingredients, unnamed, count)
        elif which == "last":
            first = total - count
        elif place and (last := links[place - 1]).step == number and found.start() - last.end < 8:
            first = last.ingredients[0] + 1
        else:  # They follow a food named since the last group, or that group: "Heat oil. Add next 3".
            after = [index + 1 for link in reversed(links[passed:place]) for index in link.ingredients]
            first = _likeliest_start([*after, reached], unnamed, count)
        reached, passed = min(total, first + count), place
        unnamed.difference_update(range(first, reached))
        yield Link(number, *found.span(), None, tuple(range(first, reached)), several=True)


def _start_of_group(items: Sequence[Ingredient], unnamed: set[int], count: int) -> int:
    """Each part of a dish has its own "first 4 ingredients", though the list may have lost its headings."""
    starts = [index for index in range(1, len(items)) if items[index].section != items[index - 1].section]
    if not starts and len(unnamed.intersection(range(count))) * 2 < count:
        starts = sorted(index for index in unnamed if index - 1 not in unnamed)
    return _likeliest_start([0, *starts], unnamed, count)


def _likeliest_start(starts: Sequence[int], unnamed: set[int], count: int) -> int:
    """The first whose group has the most lines that no step names."""
    return max(starts, key=lambda start: len(unnamed.intersection(range(start, start + count))))


def first_uses(recipe: Recipe) -> dict[int, int]:
    """For each ingredient that the steps use, the first step that does."""
    first: dict[int, int] = {}
    links = sorted((*links_of(recipe), *counted_references(recipe)), key=attrgetter("step"))
    for which in (attrgetter("meant"), attrgetter("ingredients")):
        for link in links:
            for index in which(link):
                first.setdefault(index, link.step)
    for number, step in enumerate(recipe.steps):
        if len(first) == len(recipe.ingredients):
            break
        text = _COUNTED.sub("", str(step)).lower()
        words = (word.replace("-", " ") for word in _COLLECTIVE.findall(text))
        groups = {group for word in words for group in STEP_WORDS["collectives"][word]}
        takes_all = _EVERYTHING.search(_COLLECTIVE.sub("", text))
        for index, item in enumerate(recipe.ingredients):
            if takes_all or (item.food and item.food.group in groups):
                first.setdefault(index, number)
    return first


def unlisted_foods(recipe: Recipe) -> list[Link]:
    """The first mention of each food that the steps use and the list lacks."""
    links, makings = links_of(recipe), Makings(recipe)
    found: dict[Food, Link] = {}
    made: set[Food] = set()
    for link in links:
        food = link.food
        if link.ingredients or not food or food in found or food in made:
            continue
        if is_staple(food) or food.group == "other":
            continue
        step = str(recipe.steps[link.step])
        start, end = sentence_at(step, link.start)
        start, end = max(start, link.start - _REACH), min(end, link.end + _REACH)
        if makings.makes(food, step[link.start : link.end], step[start : link.start], step[link.end : end]):
            made.add(food)
        elif not (is_aside(step[start:end]) or (makings.covers(food) and is_alternative(recipe, link))):
            found[food] = link
    return list(found.values())


def is_alternative(recipe: Recipe, link: Link) -> bool:
    """As margarine is in "butter or margarine", where butter is listed."""
    step, links = str(recipe.steps[link.step]), links_of(recipe)
    place = bisect_left(links, (link.step, link.start), key=attrgetter("step", "start"))
    return any(
        other.step == link.step
        and (other.ingredients or is_staple(other.food))
        and step[min(other.end, link.end) : max(other.start, link.start)] in _OR
        for other in links[max(0, place - 1) : place + 2]
    )
