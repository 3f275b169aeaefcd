"""A page to print, in one file. It loads and runs nothing, and carries each recipe as JSON-LD to be read back."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from html import escape
from typing import TYPE_CHECKING

from tools.base.data import data_path
from tools.base.text import clock
from tools.cookbook.formats import json_file, json_ld
from tools.cookbook.formats.documents import MAX_BYTES, Document
from tools.cookbook.formats.found import Dish, Read, Reads, or_problem
from tools.cookbook.formats.rows import keyed
from tools.recipe.markdown import detail_lines

if TYPE_CHECKING:
    from tools.cookbook.album import StepPicture

MARK = '<meta name="generator" content="Sous">'

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_SCRIPT = re.compile(r"<script\b[^<>]{0,200}application/ld\+json[^<>]{0,200}>", re.I)
_PHOTO = re.compile(r'<img class="photo" id="photo-\d+" src="(data:[^"]+)"')


def write(dish: Dish) -> str:
    return "".join(write_all([dish], dish.recipe.title))


def write_all(dishes: Iterable[Dish], title: str = "Cookbook") -> Iterator[str]:
    yield f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
{MARK}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{escape(title)}</title>
<style>
{data_path(__file__, "printable.css").read_text("utf-8")}</style>
</head>
<body>
"""
    for place, dish in enumerate(dishes, 1):
        yield "\n".join(("<article>", *_article(dish, f"photo-{place}"), "</article>\n"))
    yield "</body>\n</html>\n"


def _tag(name: str, text: object, attributes: str = "") -> str:
    return f"<{name}{attributes}>{escape(str(text), quote=False)}</{name}>"


def _article(dish: Dish, photo_id: str) -> Iterator[str]:
    recipe = dish.recipe
    data = json.dumps(json_ld.object_of(dish, f"#{photo_id}"), ensure_ascii=False).replace("<", r"\u003c")
    yield f'<script type="application/ld+json">{data}</script>'
    if dish.photo:
        source = json_ld.data_address(dish.photo)
        yield f'<img class="photo" id="{photo_id}" src="{source}" alt="{escape(recipe.title)}">'
    yield _tag("h1", recipe.title)
    if recipe.description:
        yield _tag("p", recipe.description)
    if facts := detail_lines(recipe):
        yield _tag("p", " · ".join(facts), ' class="facts"')
    yield _tag("h2", "Ingredients")
    for place, (section, items) in enumerate(recipe.sections()):
        if section or place:
            yield _tag("h3", section or "More ingredients")
        yield from ("<ul>", *(_tag("li", item) for item in items), "</ul>")
    yield from (_tag("h2", "Steps"), "<ol>")
    pictures = {picture.step: _picture(picture) for picture in dish.pictures}
    for number, step in enumerate(recipe.steps, 1):
        yield f"<li>{escape(str(step), quote=False)}{pictures.get(number, '')}</li>"
    yield "</ol>"
    if recipe.notes:
        yield from (_tag("h2", "Notes"), "<ul>", *(_tag("li", note) for note in recipe.notes), "</ul>")


def _picture(picture: "StepPicture") -> str:
    caption = "Generated picture, not a photo" if picture.generated else "From the video"
    if picture.seconds is not None:
        caption += f" at {clock(picture.seconds)}"
    if not picture.jpeg:
        return f' <span class="moment">({caption.removeprefix("From the video ")})</span>' * (
            picture.seconds is not None
        )
    image = f'<img src="{json_ld.data_address(picture.jpeg)}" alt="Step {picture.step}">'
    return f"<figure>{image}<figcaption>{caption}</figcaption></figure>"


def scripts_in(page: str) -> Iterator[str]:
    end = 0
    while (found := _SCRIPT.search(page, end)) and (end := page.find("</script", found.end())) >= 0:
        yield page[found.end() : end]


def read(document: Document) -> Reads:
    for number, found in enumerate(
        re.finditer("<article>(?:[^<]++|<(?!/?article>))*+", document.text(MAX_BYTES)), 1
    ):
        place = f"{document.place}, recipe {number}"
        yield or_problem(place, partial(_read_article, found[0], document, place))


def _read_article(article: str, document: Document, place: str) -> Read:
    node = json_file.parsed(next(scripts_in(article), ""))
    photo = _PHOTO.search(article)
    recipe = json_ld.recipe_from(node if keyed(node) else {})
    return Read(recipe, document, photo and photo[1], place=place)
