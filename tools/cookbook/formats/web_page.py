"""Web pages, fetched or saved, through recipe-scrapers. They are only parsed: nothing in them is run or loaded."""

import logging
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import unquote

from tools.base.errors import BadInput
from tools.cookbook.formats import json_file, json_ld, printable
from tools.cookbook.formats.documents import MB, Document
from tools.cookbook.formats.found import Read, Reads, or_problem
from tools.cookbook.formats.rows import items, label, recipe_of, text_of, without_html
from tools.recipe.markdown import complete
from tools.recipe.recipe import Recipe

MAX_PAGE = 30 * MB
MAX_TAGS = 100_000

_NO_RECIPE = "Found no recipe on this page. If it has one, paste its text into the chat or a .txt file."
_ADDRESS = r"(https?://[^\s\"'<>]+)"
_OWN_ADDRESS = re.compile(
    rf"<!-- saved from url=\(\d+\){_ADDRESS}"
    r"|<(?:link|meta)\s(?=[^<>]{0,2000}(?:rel=[\"']?canonical|[\"'=]og:url))"
    rf"[^<>]{{0,2000}}?(?:href|content)=[\"']?{_ADDRESS}",
    re.I,
)
_NOWHERE = "https://saved.invalid/"


def read(document: Document) -> Reads:
    if printable.MARK.encode() in document.head(500):
        yield from printable.read(document)
        return
    page = _text(document)
    addresses = [document.url, *("".join(found) for found in _OWN_ADDRESS.findall(page)[:5])]
    addresses = [without_html(address) for address in addresses if address]
    for scraper in _scrapers(page, addresses):
        found = or_problem(document.place, partial(_scraped, scraper, document, next(iter(addresses), "")))
        if isinstance(found, Read):
            yield found
            return
    yield from _marked_up(page, document)


def _text(document: Document) -> str:
    from bs4 import UnicodeDammit

    data = document.read(MAX_PAGE)
    if data.count(b"<") > MAX_TAGS:
        raise BadInput(f"A page can have at most {MAX_TAGS:,} tags.")
    stated = [document.charset] if document.charset else []
    page = UnicodeDammit(data, user_encodings=["utf-8", *stated], is_html=True).unicode_markup or ""
    if 'class= "recipeIngredient"' in page and 'id = "name"' in page:
        raise BadInput("Sous does not read the exports of Copy Me That.")
    # Python's parser takes quadratic time over tags and comments that never close.
    return page[: page.rfind(">") + 1] + "<!-- -->"


def _scrapers(page: str, addresses: list[str]) -> Iterator[Any]:
    """The site's own, if there is one, and then the one for schema.org's markup."""
    handlers = list(logging.root.handlers)
    from recipe_scrapers import SCRAPERS, scrape_html

    logging.root.handlers[:] = handlers  # Importing it sends every library's log to the screen.
    hosts = {address: address.split("/")[2].lower().removeprefix("www.") for address in addresses}
    known = [address for address, host in hosts.items() if host in SCRAPERS]
    for address in [*known[:1], next((each for each in addresses if each not in known), _NOWHERE)]:
        if scraper := _attempt(partial(scrape_html, page, address, supported_only=False)):
            yield scraper


def _attempt(ask: Any) -> Any:
    """A scraper fails in any way at all over what a page lacks."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ask()
        except Exception:  # noqa: BLE001
            return None


def _scraped(scraper: Any, document: Document, address: str) -> Read:
    def get(name: str) -> Any:
        return _attempt(getattr(scraper, name))

    markup = scraper.schema.data
    address = address or text_of(markup.get("url"))
    stated = [
        # The library makes "160 servings" of "5 cups (about 160 crackers)".
        ("recipeYield", markup.get("recipeYield") or get("yields")),
        *((name, get(name)) for name in ("description", "prep_time", "cook_time", "total_time")),
        *((name, get(name)) for name in ("category", "cuisine", "keywords", "notes", "author")),
        ("source", address),
    ]
    steps = map(text_of, items(get("instructions_list")))
    recipe = complete(recipe_of(text_of(get("title")), _ingredients(scraper), steps, stated))
    image = text_of(get("image")).removeprefix(_NOWHERE[:-1])
    return _with_photo(recipe, document, image)


def _ingredients(scraper: Any) -> list[str]:
    lines = list(map(text_of, items(_attempt(scraper.ingredients))))
    groups = _attempt(scraper.ingredient_groups) or []
    if any(group.purpose for group in groups) and [x for group in groups for x in group.ingredients] == lines:
        names = [
            text_of(group.purpose) or "More ingredients" * bool(place) for place, group in enumerate(groups)
        ]
        return [
            x for name, group in zip(names, groups, strict=True) for x in (label(name), *group.ingredients)
        ]
    # Where a scraper only moves the words about, the page's own order stands.
    own = _attempt(scraper.schema.ingredients) or []
    is_same = [Counter(line.split()) for line in own] == [Counter(line.split()) for line in lines]
    return own if is_same else lines


def _marked_up(page: str, document: Document) -> Reads:
    """JSON-LD that the library passes over, such as a recipe deep inside other data."""
    for script in printable.scripts_in(page):
        try:
            nodes = list(json_ld.recipes_in(json_file.parsed(script)))
        except BadInput:
            continue
        for node in nodes:
            found = or_problem(
                document.place, partial(json_ld.read_object, {"url": document.url} | node, document)
            )
            if isinstance(found, Read) and found.recipe.ingredients and found.recipe.steps:
                yield _with_photo(found.recipe, document, found.link or "")
                return
    raise BadInput(_NO_RECIPE)


def _with_photo(recipe: Recipe, document: Document, image: str) -> Read:
    """A saved page reaches no file but those that the browser saved with it."""
    if document.url or image.startswith("data:"):
        return Read(recipe, document, image)
    name = unquote(re.split("[?#]", image)[0]).replace("\\", "/").rpartition("/")[2]
    saved = f"{document.stem}_files/{name}"
    if name and document.near(saved):
        return Read(recipe, document, saved)
    return Read(
        recipe, document, image if re.match("https?://", image) and not document.near(image) else None
    )
