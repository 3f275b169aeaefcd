"""A recipe's text form: Markdown, read as loosely as people type it."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from tools.base.data import load_toml
from tools.base.errors import BadInput
from tools.base.text import folded, one_line, printable
from tools.recipe.recipe import Recipe
from tools.recipe.timing import Times, durations_in, written_minutes
from tools.recipe.words import any_of
from tools.recipe.yields import Yield

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MAX_CHARACTERS = 200_000

_HEADINGS = load_toml(__file__, "headings.toml")
_PART_NAMED = {name: part for part, names in _HEADINGS["parts"].items() for name in names}
_DETAIL_NAMED = {name: detail for detail, names in _HEADINGS["details"].items() for name in names}
_PART = re.compile(rf"\W*({any_of(_PART_NAMED)})\b\W*(.*?)\W*")
_DETAIL = re.compile(rf"({any_of(_DETAIL_NAMED)})(?: ?:|(?= \d)) ?(.+)", re.I)
_FRONT_MATTER = re.compile(r"\A\s*---\s*\n(.*?)\n---\s*\n", re.S)
_BULLET = re.compile(r"\s*(?:[-*+–]\s+(?:\[[ xX]\]\s+)?|[•·▢☐◦▪]\s*|-(?=\w))")
_NUMBERED = re.compile(r"\s*(?:\d{1,3}(?:\.(?!\d)|\))\s*|step \d+\W*)", re.I)
_RULE = re.compile(r"\s*(?:[-=*_]\s*){3,}|\s*```\w*\s*")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["emphasis", "link", "image", "escape", "backticks", "entity"])


def _plain(text: str) -> str:
    if re.search(r"[*_\[`\\]|&\S+;", text):
        tokens = _parser().parseInline(text)[0].children or []
        text = "".join(token.content for token in tokens if token.type in ("text", "code_inline"))
    return one_line(text)


def _escaped(text: str) -> str:
    text = text if _plain(text) == text else re.sub(r"[*_\[\]`\\&]", r"\\\g<0>", text)
    return re.sub(r"^(?=[#\[-])", r"\\", text)


def read_details(stated: Mapping[str, Any]) -> dict[str, Any]:
    """Recipe fields from a file's own keys, such as `servings`, `prep_time` and `tags`."""
    details: dict[str, Any] = {}
    times = {}
    for key, value in stated.items():
        name = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", str(key)).lower().removeprefix("recipe ")
        text = one_line(", ".join(map(str, value)) if isinstance(value, list) else str(value or ""))
        detail = _DETAIL_NAMED.get(name)
        if not text:
            continue
        if detail in ("aliases", "tags"):
            details[detail] = tuple(part.strip() for part in text.split(",") if part.strip())
        elif detail == "description":
            details[detail] = text
        elif detail and (found := durations_in(f"{text} min" if text.isdigit() else text.removeprefix("PT"))):
            times[detail] = round(found[0].most)
        elif name != "for" and (makes := Yield.read(f"{name}: {text}")):
            details["makes"] = makes
    return details | {"times": Times(**times)}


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
    return {str(key).lower(): value for key, value in stated.items()}, text[found.end() :]


def _stated_in(line: str) -> dict[str, str]:
    """The details in "Serves 4 · Prep: 10 min", if that is all that the line holds."""
    stated = {}
    for piece in re.split(r" [·|•] |(?<=\w)[,;.] (?=(?:prep|cook|total|serves|makes)\b)", line, flags=re.I):
        piece = re.sub(r"^[\W\ufe0f]+", "", piece)
        if (found := _DETAIL.fullmatch(piece)) and read_details({found[1].lower(): found[2]}) != {
            "times": Times()
        }:
            stated[found[1].lower()] = found[2]
        elif makes := Yield.read(piece):
            stated[makes.verb] = makes.text
        else:
            return {}
    return stated


def read_markdown(text: str, default_title: str = "") -> Recipe:
    if len(text) > MAX_CHARACTERS:
        raise BadInput(f"A recipe can have at most {MAX_CHARACTERS:,} characters; this has {len(text):,}.")
    stated, body = _front_matter("\n".join(printable(text).splitlines()) + "\n")
    title = one_line(str(stated.get("title", "")))
    parts: dict[str, list[str]] = {"intro": [], "ingredients": [], "steps": [], "notes": []}
    part, part_level, can_continue = "intro", 0, False
    lines = body.splitlines()
    has_headings = any(_part_started_by(line, "intro") for line in lines)
    for raw in lines:
        heading = re.match(r" {0,3}(#{1,6})(?!#) *(.*?)[ #]*$", raw)
        bullet, numbered = _BULLET.match(raw), _NUMBERED.match(raw)
        marker = bullet or numbered
        line = (
            ""
            if _RULE.fullmatch(raw)
            else _plain(heading[2] if heading else raw[marker.end() if marker else 0 :])
        )
        if not line:
            can_continue = False
        elif (title or not heading or len(heading[1]) > 1) and (started := _part_started_by(raw, part)):
            part, rest = started
            part_level, can_continue = len(heading[1]) if heading else 0, False
            if details := _stated_in(rest):
                stated |= details
            elif part == "ingredients" and (rest or parts[part]):
                parts[part].append(f"{rest}:")
            elif rest and part == "notes" and not heading:
                parts[part].append(line)
        elif part == "intro" and heading and len(heading[1]) == 1 and not title:
            title = line
        elif not (marker and part != "intro") and (details := _stated_in(line)):
            stated |= details
        elif heading and part == "ingredients":
            parts[part].append(f"{line.rstrip(':')}:")
        elif heading and part == "steps":
            if len(heading[1]) == 1 and parts["ingredients"] and part_level != 1:
                raise BadInput(f'There is a second recipe, "{line}"; put each in a file of its own.')
            can_continue = False
        else:
            if not has_headings and marker and (part != "steps"):
                part = "steps" if numbered else "ingredients"
            elif not has_headings and part == "ingredients" and not can_continue and not line.endswith(":"):
                part = "steps"
            is_wrapped = can_continue and not marker and (part != "ingredients" or raw[0].isspace())
            if is_wrapped:
                parts[part][-1] += f" {line}"
            elif part == "ingredients" and re.fullmatch(r"\*\*[^*]+\*\*", raw.strip()):
                parts[part].append(f"{line.rstrip(':')}:")
            else:
                parts[part].append(line)
            can_continue = (
                is_wrapped
                or bool(marker)
                or (part != "ingredients" and line[-1] not in ".!?" and bool(title))
            )
    intro = parts["intro"]
    if not title:
        title = intro.pop(0) if intro and len(intro[0]) < 100 else default_title
    details = {"description": " ".join(intro), "notes": tuple(parts["notes"])} | read_details(stated)
    return complete(Recipe.from_lines(title, parts["ingredients"], parts["steps"], **details))


def complete(recipe: Recipe) -> Recipe:
    """The recipe, if it has all that a recipe must."""
    for name, part in (("ingredients", recipe.ingredients), ("steps", recipe.steps), ("title", recipe.title)):
        if not part:
            raise BadInput(f"Found no {name}: a recipe needs a title, a list of ingredients and steps.")
    return recipe


def _part_started_by(raw: str, current: str) -> tuple[str, str] | None:
    """The part that a heading such as "INGREDIENTS (serves 4):" starts, and the rest of its words."""
    if len(raw) > 120 or _BULLET.match(raw) or _NUMBERED.match(raw):
        return None
    line = _plain(raw)
    if not (found := _PART.fullmatch(folded(line).replace("’", "'"))):
        return None
    part, rest = _PART_NAMED[re.sub("-", " ", found[1])], line[found.start(2) : found.end(2)]
    is_heading = raw.lstrip().startswith("#")
    # "### Preparation" among the ingredients starts the steps; "Preparation time: 5 min" starts nothing.
    if rest and (
        _DETAIL.fullmatch(line.lstrip("# ")) or not (is_heading or _stated_in(rest) or line.endswith(":"))
    ):
        return ("notes", rest) if part == "notes" and current == "steps" and ":" in line[:12] else None
    return (part, rest) if part != "notes" or current != "intro" or is_heading else None


def write_markdown(recipe: Recipe) -> str:
    times = {"Prep": recipe.times.prep, "Cook": recipe.times.cook, "Wait": recipe.times.wait}
    times["Total"] = recipe.times.stated_total
    details = [
        *([str(recipe.makes)] if recipe.makes else []),
        *(f"{name}: {written_minutes(minutes)}" for name, minutes in times.items() if minutes is not None),
        *(
            f"{name}: {', '.join(row)}"
            for name, row in (("Also called", recipe.aliases), ("Tags", recipe.tags))
            if row
        ),
    ]
    blocks = [
        f"# {_escaped(recipe.title)}",
        _escaped(recipe.description),
        _bullets(details),
        "## Ingredients",
    ]
    for section, items in recipe.sections():
        blocks += [section and f"### {_escaped(section)}", _bullets(map(str, items))]
    blocks += ["## Steps", "\n".join(f"{n}. {_escaped(str(step))}" for n, step in enumerate(recipe.steps, 1))]
    if recipe.notes:
        blocks += ["## Notes", _bullets(recipe.notes)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {_escaped(line)}" for line in lines)
