"""Writing Cooklang. The ingredients have a section of their own, which keeps their order and every word."""

import re
from collections.abc import Iterator

import yaml

from tools.cookbook.formats.cooklang import parse
from tools.cookbook.formats.cooklang_lines import declaration, line_of
from tools.cookbook.formats.cooklang_syntax import Component, escaped, pieces
from tools.cookbook.formats.exact import exact_fields
from tools.cookbook.formats.found import Dish
from tools.cookbook.formats.rows import Row, credited, yield_text
from tools.recipe.recipe import Recipe
from tools.recipe.timing import written_minutes

_TIMER = re.compile(r"(?<![\w.,/⁄–])(?<!\d )(\d+(?:–\d+)?) (second|minute|min|hour|day)(s?)\b")


def write(dish: Dish) -> str:
    recipe = dish.recipe
    notes, stated = _metadata(recipe)
    blocks = [*_ingredients(recipe), "= Steps", *(_step(str(step)) for step in recipe.steps)]
    body = "\n\n".join((*blocks, *(f"> {escaped(note)}" for note in notes)))

    def text(more: Row) -> str:
        front = yaml.safe_dump(stated | more, allow_unicode=True, sort_keys=False, width=10**6)
        return f"---\n{front}---\n\n{body}\n"

    return text(exact_fields(recipe, lambda: parse(text({}), "")[0]))


def _metadata(recipe: Recipe) -> tuple[list[str], Row]:
    notes, credits = credited(recipe)
    times = recipe.times
    minutes = {
        "prep time": times.prep,
        "cook time": times.cook,
        "wait time": times.wait,
        "time": times.stated_total,
    }
    makes = yield_text(recipe.makes)
    stated = {
        "title": recipe.title,
        "description": recipe.description,
        "servings": int(found[1]) if (found := re.fullmatch(r"([1-9][0-9]*) servings", makes)) else makes,
        **{name: written_minutes(count) for name, count in minutes.items() if count is not None},
        "tags": list(recipe.tags),
        "also called": list(recipe.aliases),
        "author": credits.pop("author", ""),
        "source": {"name": credits["source"], "url": credits["url"]}
        if len(credits) > 1
        else "".join(credits.values()),
    }
    return notes, {key: value for key, value in stated.items() if value}


def _ingredients(recipe: Recipe) -> Iterator[str]:
    for section, items in recipe.sections():
        yield f"= Ingredients: {escaped(section, '=')}" if section else "= Ingredients"
        yield "\n".join(_ingredient(str(item)) for item in items)


def _ingredient(line: str) -> str:
    """Where Cooklang's spelling differs, a comment keeps ours. It is heeded only while the two agree."""
    declared = declaration(line)
    is_same = [line_of(piece) for piece in pieces(declared) if isinstance(piece, Component)] == [line]
    return declared if is_same else f"{declared} -- {line}"


def _step(text: str) -> str:
    return _TIMER.sub(lambda found: f"~{{{found[1].replace('–', '-')}%{found[2]}{found[3]}}}", escaped(text))
