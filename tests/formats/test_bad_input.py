import gzip
import json
import socket
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.formats.kit import PHOTO, PIE, SOUP, only, read, zipped
from tools.base.errors import BadInput
from tools.base.text import printable
from tools.cookbook.files import Problem, read_recipes
from tools.cookbook.formats.documents import MB, InMemory
from tools.cookbook.formats.sources import Held
from tools.recipe.recipe import Recipe

quick = settings(max_examples=60)


def survives(name, data):
    """It gives recipes that can be shown and written, problems, or one clear error."""
    texts = []
    with suppress(BadInput):
        for found in read_recipes(Held.of(InMemory(name, name, data))):
            if not isinstance(found, Problem):
                text = found.recipe.to_text()
                assert text == printable(text)
                texts.append(text)
    assert [Recipe.from_text(text).to_text() for text in texts] == texts


PIECES = (
    *(
        "title,ingredients,steps\n",
        "# A\n",
        "## Ingredients\n",
        "## Steps\n",
        "---\n",
        "- ",
        "1. ",
        "a: ",
        "2 eggs",
    ),
    *(
        "servings: ",
        "time: ",
        "tags: ",
        "sous: ",
        ">> ",
        "--",
        "[-",
        "-]",
        "1/0",
        "\x1b[2J",
        "\n\n",
        "['",
        "**",
        "  ",
    ),
    *'\n\r\0@#~{}%()|\\=>*&,;"[]:é½',
)
KEYS = st.sampled_from(
    [
        *(
            "@type",
            "name",
            "text",
            "title",
            "slug",
            "id",
            "uid",
            "sous",
            "image",
            "photos",
            "photo_data",
            "notes",
        ),
        *(
            "ingredients",
            "steps",
            "directions",
            "instruction",
            "recipeIngredient",
            "recipeInstructions",
            "value",
        ),
        *(
            "amount",
            "quantity",
            "unit",
            "food",
            "servings",
            "recipeYield",
            "prepTime",
            "itemListElement",
            "tags",
        ),
        *("recipes", "recipes_ingredients", "position", "author", "settings"),
    ]
)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from([*PIECES, "Recipe", "data:,é", "\ud800"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)
SHAPES = [
    SOUP,
    {"name": "A", "uid": "1", "ingredients": "1 egg", "directions": "Boil."},
    {"name": "A", "slug": "a", "recipeIngredient": ["1 egg"]},
    {"name": "A", "steps": [{"instruction": "Boil.", "ingredients": []}]},
    {"recipes": [{"id": 1, "name": "A"}], "recipes_ingredients": [{"recipe_id": 1, "note": "egg"}]},
]


@quick
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
@example("****2 eggs**a")
def test_no_text_breaks_a_reader(text):
    for name, start in (
        ("a.md", ""),
        ("a.md", "# A\n---\n- "),
        ("a.cook", ""),
        ("a.csv", PIECES[0]),
        ("a", ""),
    ):
        survives(name, (start + text).encode())


@quick
@given(st.dictionaries(KEYS, VALUES, max_size=3))
@example({"servings": {"name": {"@type": 1}}})
def test_no_json_breaks_a_reader(changes):
    for shape in SHAPES:
        survives("a.json", json.dumps(shape | changes).encode())
    survives("a.json", json.dumps(SHAPES[2] | {"recipeIngredient": [changes]}).encode())
    survives(
        "a.json", json.dumps(SHAPES[3] | {"steps": [{"instruction": "", "ingredients": [changes]}]}).encode()
    )


ARCHIVE = zipped(
    {"é.md": PIE.to_text(), "b.paprikarecipe": gzip.compress(json.dumps(SHAPES[1]).encode(), mtime=0)}
)


@quick
@given(st.dictionaries(st.integers(0, len(ARCHIVE) - 1), st.integers(0, 255), max_size=4))
def test_no_damage_breaks_the_archive_reader(damage):
    survives("a.zip", bytes(damage.get(place, byte) for place, byte in enumerate(ARCHIVE)))


def test_an_archive_writes_nothing_and_reaches_no_file_outside(tmp_path):
    (secret := tmp_path / "secret.jpg").write_bytes(PHOTO)
    members = {"../out.md": f"![](secret.jpg)\n\n{PIE}", f"{tmp_path}/in.md": f"![]({secret})\n\n{PIE}"}
    found = read(tmp_path, "a.zip", zipped(members))
    assert [each.photo for each in found if not isinstance(each, Problem)] == [None, None]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.zip", "secret.jpg"]
    assert not (tmp_path.parent / "out.md").exists()


@pytest.mark.parametrize(
    "link", ["secret.jpg", "a_files/../secret.jpg", "{folder}/secret.jpg", "file://{folder}/secret.jpg"]
)
def test_a_saved_page_reaches_no_other_file(tmp_path, link):
    (tmp_path / "secret.jpg").write_bytes(PHOTO)
    (tmp_path / "a_files").mkdir()
    data = json.dumps(SOUP | {"image": link.format(folder=tmp_path)})
    assert (
        only(read(tmp_path, "a.html", f'<html><script type="application/ld+json">{data}</script>')).photo
        is None
    )


def test_importing_a_file_opens_no_connection(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a.jpg"
        data = json.dumps(SOUP | {"image": url, "@context": ["https://schema.org", url]})
        files = {
            "a.json": data,
            "a.html": f'<html><img src="{url}"><script type="application/ld+json">{data}</script>',
            "a.cook": f">> image: {url}\nBoil @egg.",
            "a.md": f"![]({url})\n\n{PIE}",
        }
        for name, content in (*files.items(), ("a.zip", zipped({"a.json": data}))):
            assert only(read(tmp_path, name, content)).photo is None
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_one_bad_member_does_not_stop_the_rest(tmp_path):
    members = {"a.json": "{", "b.pdf": "", "c.md": PIE.to_text(), "__MACOSX/._c.md": "\0"}
    broken, unread, found = read(tmp_path, "a.zip", zipped(members))
    assert (broken.place[-12:], "PDF" in unread.reason, found.recipe) == ("a.zip/a.json", True, PIE)


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"a.md": PIE.to_text()})


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.zip", lambda: zipped({"a.json": b" " * 25 * MB}), "100 times its size"),
        ("a.paprikarecipe", lambda: gzip.compress(b" " * 25 * MB), "100 times its size"),
        ("a.zip", lambda: nested(4), "at most 3 deep"),
        ("a.json", lambda: "[" * 100_000, "nested too deeply"),
        ("a.json", lambda: "," * 5_000_001, "5,000,000 values"),
        ("a.json", lambda: json.dumps(SOUP | {"notes": "a" * 50_001}), "50,000 characters"),
        ("a.jsonl", lambda: "1\n" * 1001, "1,000 recipes in a row"),
        ("a.cook", lambda: "a" * 200_001, "200,000 characters"),
        ("a.md", lambda: f"---\na: {'[' * 100_000} *a\n---\n", "1,000 brackets"),
        ("a.html", lambda: "<b>" * 100_001, "100,000 tags"),
        ("a.csv", lambda: "a" * MB, "longer than"),
    ],
    ids=range(11),
)
def test_limits(tmp_path, name, make, cause):
    try:
        said = str(read(tmp_path, name, make())[-1])
    except BadInput as error:
        said = str(error)
    assert cause in said
