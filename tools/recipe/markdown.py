"""A recipe's text form: Markdown, read as loosely as people type it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from tools.base.errors import BadInput
from tools.base.text import one_line, printable
from tools.recipe.details import details_from, key_name, read_details, stated_in
from tools.recipe.ingredient import Step
from tools.recipe.recipe import Recipe, is_label
from tools.recipe.recipemd import read_recipemd
from tools.recipe.text_asides import without_asides
from tools.recipe.text_lines import Line, escaped, read_lines
from tools.recipe.text_parts import Parts, part_started_by
from tools.recipe.timing import written_minutes

__all__ = [
    "MAX_CHARACTERS",
    "complete",
    "detail_lines",
    "front_matter",
    "has_content",
    "read_details",
    "read_markdown",
    "write_markdown",
]

MAX_CHARACTERS = 200_000

_FRONT_MATTER = re.compile(r"\A\s*--- *\n(.*?)\n--- *\n", re.S)
_BOTH_HEADINGS = frozenset({"## Ingredients", "## Steps"})
_MAX_ROWS = 3000
_MAX_BRACKETS = 1000
_LONGEST_TITLE = 100


def read_markdown(text: str, default_title: str = "") -> Recipe:
    if len(text) > MAX_CHARACTERS:
        raise BadInput(f"A recipe can have at most {MAX_CHARACTERS:,} characters; this has {len(text):,}.")
    rows = printable(text).splitlines()
    if len(rows) > _MAX_ROWS:
        raise BadInput(f"A recipe's text can have at most {_MAX_ROWS:,} lines; this has {len(rows):,}.")
    stated, body = front_matter("\n".join(rows) + "\n")
    if not stated and (recipe := read_recipemd(body)):
        return has_content(recipe)
    lines = list(read_lines(body))
    lines, asides = without_asides([*lines, *read_lines(_lists_in(stated, lines))])
    parts = Parts(lines, one_line(str(stated.get("title", ""))))
    title, intro = parts.title, parts.intro
    if not title:
        is_title = intro and len(intro[0]) < _LONGEST_TITLE and not (default_title and intro[0].endswith("."))
        title = re.sub(r"^(?:title|recipe): ", "", intro.pop(0), flags=re.I) if is_title else default_title
    details = details_from([*stated.items(), *parts.stated, ("description", " ".join(intro))])
    details["notes"] = (*asides, *parts.notes, *details["notes"])
    recipe = Recipe(title, tuple(parts.ingredients), tuple(map(Step, parts.steps)), **details)
    # With both headings there, as Sous writes them, an empty part was left empty and not misread.
    return has_content(recipe) if _BOTH_HEADINGS.issubset(rows) else complete(recipe)


def _lists_in(stated: dict[str, Any], lines: Iterable[Line]) -> str:
    """The ingredients and steps that stand in the front matter only, as text."""
    in_text = {"notes", *(started[0] for line in lines if stated and (started := part_started_by(line)))}
    named = ((key, part_started_by(Line("text", key)), value) for key, value in stated.items())
    return "".join(
        f"\n## {key}\n" + "".join(f"- {one_line(_spelled_out(each))}\n" for each in value)
        for key, started, value in named
        if started and started[0] not in in_text and isinstance(value, list)
    )


def _spelled_out(item: Any) -> str:
    """YAML takes "Sauce: melt the butter" for a key and its value."""
    if isinstance(item, dict):
        return ", ".join(f"{key}: {_spelled_out(value)}" for key, value in item.items())
    return ", ".join(map(_spelled_out, item)) if isinstance(item, list) else str(item)


def front_matter(text: str) -> tuple[dict[str, Any], str]:
    if not (found := _FRONT_MATTER.match(text)):
        return {}, text
    # YAML's scanner takes quadratic time over open brackets.
    if sum(map(found[1].count, "[{")) > _MAX_BRACKETS:
        raise BadInput(f"The front matter can have at most {_MAX_BRACKETS:,} brackets.")
    import yaml

    try:
        # No types and no references: every value is text, and none can be made to grow.
        stated = yaml.load(_without_references(found[1]), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise BadInput("The front matter between the --- lines is not valid YAML.") from error
    if not isinstance(stated, dict):
        return {}, text
    return {key_name(str(key)): value for key, value in stated.items()}, text[found.end() :]


def _without_references(text: str) -> str:
    """The same signs inside a value are left alone."""
    import yaml

    stripped = re.sub(r"(?<![^\s\[{,:])[*&]+(?=[\w-])", "", text)
    if stripped != text:
        with suppress(yaml.YAMLError):
            if not any(isinstance(each, yaml.AliasToken | yaml.AnchorToken) for each in yaml.scan(text)):
                return text
    return stripped


def complete(recipe: Recipe) -> Recipe:
    """The recipe, if it has all that a recipe must."""
    for name, part in (("ingredients", recipe.ingredients), ("steps", recipe.steps), ("title", recipe.title)):
        if not part:
            raise BadInput(f"Found no {name}: a recipe needs a title, a list of ingredients and steps.")
    return recipe


def has_content(recipe: Recipe) -> Recipe:
    """For the formats in which a spice mix needs no steps, nor a method any ingredients."""
    if not (recipe.ingredients or recipe.steps):
        raise BadInput("Found no ingredients and no steps.")
    if not recipe.title:
        raise BadInput("Found no title.")
    return recipe


def write_markdown(recipe: Recipe) -> str:
    blocks = [f"# {_heading(recipe.title)}", _paragraph(recipe.description), _bullets(detail_lines(recipe))]
    blocks.append("## Ingredients")
    for number, (section, items) in enumerate(recipe.sections()):
        if section or number:
            blocks.append(f"### {_heading(section) or 'More ingredients'}")
        blocks.append("\n".join(f"- {escaped(line, is_keyword=is_label(line))}" for line in map(str, items)))
    blocks += ["## Steps", "\n".join(f"{n}. {escaped(str(step))}" for n, step in enumerate(recipe.steps, 1))]
    if recipe.notes:
        blocks += ["## Notes", _bullets(recipe.notes)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def detail_lines(recipe: Recipe) -> list[str]:
    times = recipe.times
    minutes = {"Prep": times.prep, "Cook": times.cook, "Wait": times.wait, "Total": times.stated_total}
    lists = {"Also called": recipe.aliases, "Tags": recipe.tags}
    return [
        *([str(recipe.makes)] if recipe.makes else []),
        *(f"{name}: {written_minutes(count)}" for name, count in minutes.items() if count is not None),
        *(f"{name}: {', '.join(row)}" for name, row in lists.items() if row),
    ]


def _heading(text: str) -> str:
    is_keyword = part_started_by(Line("heading", text)) or stated_in(text) or text.endswith(":")
    return escaped(text, is_keyword=bool(is_keyword))


def _paragraph(text: str) -> str:
    line = next(read_lines(escaped(text)), None)
    is_keyword = not line or line.text != text or part_started_by(line) or stated_in(text)
    return escaped(text, is_keyword=bool(is_keyword))


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(line)}" for line in lines)
