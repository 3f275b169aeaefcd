"""A recipe's text form: Markdown, read as loosely as people type it."""

import re
from collections.abc import Iterable
from typing import Any

from tools.base.errors import BadInput
from tools.base.text import one_line, printable
from tools.recipe.details import details_from, key_name, read_details, stated_in
from tools.recipe.ingredient import Step
from tools.recipe.recipe import Recipe, is_label
from tools.recipe.text_lines import Line, escaped, read_lines
from tools.recipe.text_parts import Parts, part_started_by
from tools.recipe.timing import written_minutes

__all__ = ["MAX_CHARACTERS", "complete", "read_details", "read_markdown", "write_markdown"]

MAX_CHARACTERS = 200_000

_FRONT_MATTER = re.compile(r"\A\s*--- *\n(.*?)\n--- *\n", re.S)
_MAX_ROWS = 3000
_LONGEST_TITLE = 100


def read_markdown(text: str, default_title: str = "") -> Recipe:
    if len(text) > MAX_CHARACTERS:
        raise BadInput(f"A recipe can have at most {MAX_CHARACTERS:,} characters; this has {len(text):,}.")
    rows = printable(text).splitlines()
    if len(rows) > _MAX_ROWS:
        raise BadInput(f"A recipe's text can have at most {_MAX_ROWS:,} lines; this has {len(rows):,}.")
    stated, body = _front_matter("\n".join(rows) + "\n")
    parts = Parts(list(read_lines(body)), one_line(str(stated.get("title", ""))))
    title, intro = parts.title, parts.intro
    if not title:
        is_title = intro and len(intro[0]) < _LONGEST_TITLE and not (default_title and intro[0].endswith("."))
        title = re.sub(r"^(?:title|recipe): ", "", intro.pop(0), flags=re.I) if is_title else default_title
    details = details_from([*stated.items(), *parts.stated, ("description", " ".join(intro))])
    details["notes"] = (*parts.notes, *details["notes"])
    return complete(Recipe(title, tuple(parts.ingredients), tuple(map(Step, parts.steps)), **details))


def _front_matter(text: str) -> tuple[dict[str, Any], str]:
    if not (found := _FRONT_MATTER.match(text)):
        return {}, text
    import yaml

    try:
        # No types and no references: every value is text, and none can be made to grow.
        stated = yaml.load(re.sub(r"(?<=[\s\[,])[*&](?=\w)", "", found[1]), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise BadInput("The front matter between the --- lines is not valid YAML.") from error
    if not isinstance(stated, dict):
        return {}, text
    return {key_name(str(key)): value for key, value in stated.items()}, text[found.end() :]


def complete(recipe: Recipe) -> Recipe:
    """The recipe, if it has all that a recipe must."""
    for name, part in (("ingredients", recipe.ingredients), ("steps", recipe.steps), ("title", recipe.title)):
        if not part:
            raise BadInput(f"Found no {name}: a recipe needs a title, a list of ingredients and steps.")
    return recipe


def write_markdown(recipe: Recipe) -> str:
    blocks = [f"# {_heading(recipe.title)}", _paragraph(recipe.description), _bullets(_details(recipe))]
    blocks.append("## Ingredients")
    for number, (section, items) in enumerate(recipe.sections()):
        if section or number:
            blocks.append(f"### {_heading(section) or 'More ingredients'}")
        blocks.append("\n".join(f"- {escaped(line, is_keyword=is_label(line))}" for line in map(str, items)))
    blocks += ["## Steps", "\n".join(f"{n}. {escaped(str(step))}" for n, step in enumerate(recipe.steps, 1))]
    if recipe.notes:
        blocks += ["## Notes", _bullets(recipe.notes)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _details(recipe: Recipe) -> list[str]:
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
