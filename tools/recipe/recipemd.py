"""RecipeMD (recipemd.org): a title and its remarks, a rule, the ingredients, a rule, the instructions."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from tools.recipe.details import details_from, listed, stated_in
from tools.recipe.ingredient import Ingredient, Step
from tools.recipe.recipe import Recipe
from tools.recipe.text_lines import Line, plain, read_lines
from tools.recipe.text_parts import Parts, part_started_by

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode as Node

_RULE = re.compile(r"^ {0,3}([-*_])(?: ?\1){2,} *$", re.M)
_LISTS = {"bullet_list", "ordered_list"}


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").disable("inline")


def read_recipemd(text: str) -> Recipe | None:
    """None for any other text. The format lets a recipe go without ingredients or instructions."""
    if not _RULE.search(text):
        return None
    from markdown_it.tree import SyntaxTreeNode

    blocks = SyntaxTreeNode(_parser().parse(text)).children
    rules = [place for place, block in enumerate(blocks) if block.type == "hr"][:2]
    if not rules or blocks[0].tag != "h1":
        return None
    intro, groups = blocks[1 : rules[0]], blocks[rules[0] + 1 : rules[1] if rules[1:] else None]
    if not _is_laid_out_so(intro, groups, is_closed=len(rules) == 2):
        return None
    after = text.splitlines()[(blocks[rules[1]].map or (0, 0))[1] :] if rules[1:] else []
    method = Parts([Line("text", "Steps"), *read_lines("\n".join(after))], "")
    details = details_from([*(pair for block in intro for pair in _stated(block)), *method.stated])
    details["notes"] = (*method.notes, *details["notes"])
    ingredients = (*_ingredients(groups), *method.ingredients)
    return Recipe(_text(blocks[0]), ingredients, tuple(map(Step, method.steps)), **details)


def _is_laid_out_so(intro: "Sequence[Node]", groups: "Sequence[Node]", *, is_closed: bool) -> bool:
    """Other Markdown has rules too, but it names its parts, or lists its ingredients above the first."""
    kinds = {block.type for block in groups} - {"heading"}
    named = (block for block in (*intro, *groups) if block.type in ("heading", "paragraph"))
    started = (part_started_by(Line("heading" if each.tag != "p" else "text", _text(each))) for each in named)
    items = (item for block in intro if block.type in _LISTS for item in block.children)
    return (
        kinds <= _LISTS
        and (is_closed or len(kinds) < 2)
        and not any(found and found[0] != "notes" for found in started)
        and all(stated_in(_text(item)) for item in items)
    )


def _marked(block: "Node") -> str:
    return " ".join(node.content for node in block.walk() if not node.children and node.content)


def _text(block: "Node") -> str:
    return plain(_marked(block))


def _stated(block: "Node") -> list[tuple[str, str]]:
    text = _text(block)
    line = Line("text", text, " ".join(_marked(block).split()))
    if block.type in _LISTS:
        return [pair for item in block.children for pair in stated_in(_text(item))]
    if line.is_wrapped_in("**") and re.match(r"\.?\d|[¼-¾⅐-⅞]", text):
        return [("recipeYield", each) for each in listed(text)]
    return stated_in(text) or [("tags" if line.is_wrapped_in("*") else "description", text)]


def _ingredients(groups: "Sequence[Node]") -> Iterator[Ingredient]:
    names: dict[str, str] = {}
    for block in groups:
        if block.type == "heading":
            names = {tag: name for tag, name in names.items() if tag < block.tag}
            names[block.tag] = _text(block).rstrip(":")
        else:
            section = ": ".join(filter(None, names.values()))
            yield from (Ingredient(text, section) for text in map(_text, block.children) if text)
