"""The formats' own test cases and real exports, where ../shared has them."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest
import yaml

from tests.formats.kit import lines, only
from tools.cookbook.files import Problem, read_recipes
from tools.cookbook.formats.cooklang import parse
from tools.cookbook.formats.sources import recipes_of
from tools.recipe.numbers import parse_number
from tools.recipe.recipemd import read_recipemd
from tools.recipe.text_lines import plain

DATA = Path(__file__).parents[3] / "shared/data"
pytestmark = pytest.mark.skipif(not (DATA / "formats").exists(), reason="needs ../shared")


def tidy(text):
    return " ".join(re.sub(r"(?<![\d])([1-9])/(\d)", lambda x: f"{int(x[1]) / int(x[2]):g}", text).split())


def shown(item):
    if item["type"] == "timer":
        return f"{item['quantity']} {item['units']}".strip() or item["name"]
    if item["type"] == "cookware" and item["quantity"] != 1:
        return f"{item['quantity']} {item['name']}"
    return item.get("value") or item["name"]


def test_cooklangs_canonical_cases():
    cases = yaml.safe_load((DATA / "formats/cooklang/canonical.yaml").read_text("utf-8"))["tests"]
    assert len(cases) == 60
    for name, case in cases.items():
        recipe, stated = parse(case["source"], "Title")
        steps = case["result"]["steps"]
        foods = [item for step in steps for item in step if item["type"] == "ingredient"]
        listed = [f"{x['quantity']} {x['units']} {x['name']}".removeprefix("some ") for x in foods]
        expected = (listed, ["".join(map(shown, step)) for step in steps])
        assert [list(map(tidy, part)) for part in lines(recipe)] == [list(map(tidy, x)) for x in expected], (
            name
        )
        assert stated == {key.lower(): value for key, value in case["result"]["metadata"].items()}, name


def flattened(group, names=()):
    yield from ((": ".join(names), each) for each in group["ingredients"])
    for inner in group["ingredient_groups"]:
        yield from flattened(inner, (*names, inner["title"]))


def words(markdown):
    return re.findall(r"\w+", plain(re.sub(r"(?m)^\[\w+\]: .*", "", markdown or "")))


def test_recipemds_cases():
    cases = sorted((DATA / "formats/recipemd/cases").glob("*.md"))
    assert len(cases) == 20
    for path in cases:
        recipe, expected = (
            read_recipemd(path.read_text("utf-8")),
            json.loads(path.with_suffix(".json").read_bytes()),
        )
        assert (recipe.title, list(recipe.tags)) == (expected["title"], expected["tags"]), path.name
        assert words(" ".join(lines(recipe)[1])) == words(expected["instructions"]), path.name
        for item, (section, wanted) in zip(recipe.ingredients, flattened(expected), strict=True):
            amount, rest = re.fullmatch(r"([\d¼][\d /.]*)?(.*)", item.text).groups()
            stated = wanted["amount"] or {}
            assert (amount and parse_number(amount.strip())) == (
                (stated and Fraction(stated["factor"])) or None
            )
            assert (item.section, words(rest)) == (
                section,
                words(f"{stated.get('unit') or ''} {wanted['name']}"),
            )


def test_web_pages():
    folder = DATA / "formats/web-pages"
    pages = sorted(folder.glob("*.html.gz"))
    assert len(pages) == 25
    for path in pages:
        expected = json.loads((folder / path.name.replace(".html.gz", ".json")).read_bytes())
        recipe = only(read_recipes(path)).recipe
        assert (recipe.title, *lines(recipe)) == (
            expected["title"],
            expected["ingredients"],
            [" ".join(step.split()) for step in expected["instructions_list"]],
        ), path.name


@pytest.mark.parametrize(
    ("app", "count", "photos"),
    [("paprika", 5, 5), ("mealie", 3, 3), ("tandoor", 1, 1), ("nextcloud", 3, 2), ("chowdown", 2, 2)],
)
def test_an_apps_export_imports_whole(app, count, photos):
    found = list(read_recipes(DATA / f"formats/app-exports/from-mealie/{app}.zip"))
    assert not any(each.skipped for each in found if isinstance(each, Problem))
    recipes = [each for each in found if not isinstance(each, Problem)]
    assert (len(recipes), sum(bool(each.photo) for each in recipes)) == (count, photos)
    assert all(each.recipe.ingredients and each.recipe.steps for each in recipes)


def test_the_public_domain_cookbook():
    folder = DATA / "public-domain-recipes"
    whole = [recipe for recipe in recipes_of(folder) if recipe.ingredients and recipe.steps]
    assert len(whole) == len(list(folder.glob("*.md")))
