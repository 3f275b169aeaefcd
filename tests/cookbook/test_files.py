import gzip
import json

import pytest
from PIL import Image

from tools.base.errors import BadInput
from tools.cookbook.files import Problem, read_recipes
from tools.recipe.recipe import Recipe
from tools.recipe.timing import Times

ROW = {"title": "Soup", "ingredients": ["1 leek", "1 l water"], "steps": ["Slice.", "Boil."]}
SOUP = Recipe.from_lines(*ROW.values())


def read_rows(folder, *rows):
    path = folder / "recipes.jsonl"
    path.write_text("\n".join(row if isinstance(row, str) else json.dumps(row) for row in rows))
    return list(read_recipes(path))


@pytest.mark.parametrize(
    "row",
    [
        ROW,
        {"Name": "Soup", "Ingredients": "- 1 leek\n- 1 l water", "Directions": "1. Slice.\r\n2. Boil."},
        ROW | {"steps": [{"text": "Slice."}, None, "", {"text": "Boil."}]},
        {"name": "Soup", "recipeIngredient": ROW["ingredients"], "recipeInstructions": ROW["steps"]},
    ],
)
def test_forms_of_a_row(tmp_path, row):
    assert [found.recipe for found in read_rows(tmp_path, row)] == [SOUP]


def test_details_and_sections_of_steps(tmp_path):
    section = {"name": "Base", "itemListElement": [{"text": "Slice."}, {"text": "Boil."}]}
    details = {"servings": 4, "prepTime": "PT10M", "tags": ["soup"], "notes": "Freezes.", "source": "A card"}
    (found,) = read_rows(tmp_path, ROW | details | {"steps": [section]})
    recipe = found.recipe
    assert (recipe.servings, recipe.times, recipe.tags) == (4, Times(prep=10), ("soup",))
    assert recipe.notes == ("Freezes.", "Source: A card")
    assert [str(step) for step in recipe.steps] == ["Base: Slice.", "Boil."]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('{"title": "Soup"', "Not valid JSON"),
        ([1], "Not a JSON object"),
        (ROW | {"steps": []}, "no steps"),
        (ROW | {"title": 7}, "title must be text"),
        (ROW | {"ingredients": [{"name": "leek"}]}, "list of lines of text"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_are_read(tmp_path, row, cause):
    first, problem, last = read_rows(tmp_path, ROW, row, ROW)
    assert first.recipe == last.recipe == SOUP
    assert problem.place.endswith("line 2")
    assert cause in problem.reason


def test_a_folder_with_photos(tmp_path):
    for name in ("beside.png", "linked one.png", ".hidden/x.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        Image.new("RGB", (64, 64), "red").save(tmp_path / name)
    (tmp_path / "beside.md").write_text(SOUP.to_text())
    (tmp_path / "link.md").write_text(f"![](/linked%20one.png)\n\n{SOUP}")
    (tmp_path / "none.txt").write_text(SOUP.to_text())
    (tmp_path / ".hidden/x.md").write_text(SOUP.to_text())
    found = [(each.recipe, each.photo is not None) for each in read_recipes(tmp_path)]
    assert found == [(SOUP, True), (SOUP, True), (SOUP, False)]


@pytest.mark.parametrize("photo", ["gone.jpg", "https://example.org/soup.jpg", [{"url": "gone.jpg"}]])
def test_a_recipe_is_kept_without_its_photo(tmp_path, photo):
    problem, found = read_rows(tmp_path, ROW | {"image": photo})
    assert not problem.skipped
    assert (found.recipe, found.photo) == (SOUP, None)


def test_a_file_name_is_the_title_of_last_resort(tmp_path):
    (tmp_path / "leek-soup.txt").write_text("Ingredients\n1 leek\nMethod\nBoil.")
    assert [found.recipe.title for found in read_recipes(tmp_path)] == ["Leek soup"]


def test_gzip(tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(json.dumps(ROW).encode()))
    assert [found.recipe for found in read_recipes(tmp_path)] == [SOUP]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", b"\n\n", "empty"),
        ("a.jsonl.gz", gzip.compress(json.dumps(ROW).encode(), mtime=0)[:30], "truncated"),
        ("a.md", "Crème".encode("latin-1"), "not UTF-8"),
    ],
    ids=range(3),
)
def test_a_bad_file_is_one_problem(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    (problem,) = read_recipes(tmp_path)
    assert isinstance(problem, Problem)
    assert cause in problem.reason


@pytest.mark.parametrize(
    ("name", "cause"), [("gone.md", "not exist"), ("a.pdf", r"\.pdf"), (".", "holds no")]
)
def test_nothing_to_read(tmp_path, name, cause):
    (tmp_path / "a.pdf").touch()
    with pytest.raises(BadInput, match=cause):
        list(read_recipes(tmp_path / name))
