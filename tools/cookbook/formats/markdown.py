"""Markdown, RecipeMD and plain text: `Recipe`'s own text form, with a photo beside it."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote

from tools.base.text import capitalized, printable
from tools.cookbook.formats.documents import Document
from tools.cookbook.formats.found import Dish, Read, Reads
from tools.cookbook.formats.rows import photo_link
from tools.recipe.markdown import MAX_CHARACTERS, front_matter
from tools.recipe.recipe import Recipe

_PICTURE = re.compile(
    r"(?<!\\)!\[[^\[\]\n]*\]\(<?((?:[^()>\"\n]|\([^()\n]{0,20}\)){1,300}?)>?(?: \"[^\"\n]{0,300}\")?\)"
    r"|(?<!\\)<img [^<>]{0,300}?src=\"([^\"<>]{1,300})\""
)


def title_of(document: Document) -> str:
    return capitalized(re.sub("[-_]", " ", document.stem).strip()) or "Recipe"


def read(document: Document) -> Reads:
    text = document.text(MAX_CHARACTERS)
    recipe = Recipe.from_text(text, title=title_of(document))
    stated = photo_link(front_matter("\n".join(printable(text).splitlines()) + "\n")[0])
    links = filter(None, (stated, *(unquote("".join(found)) for found in _PICTURE.findall(text))))
    link = next((each for each in links if document.url or "://" not in each), None)
    # Jekyll sites keep their photos in one folder, and name only the file.
    in_site = [f"../images/{PurePosixPath(link).stem}"] if link and link == stated else []
    yield Read(recipe, document, link, [*in_site, document.stem], anywhere=True)


def write(dish: Dish) -> str:
    return dish.recipe.to_text()
