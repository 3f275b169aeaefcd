import gzip
import json
import zipfile
from dataclasses import replace

import cooklang
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.formats.kit import PHOTO, PIE, lines
from tools.base.errors import BadInput
from tools.base.text import one_line
from tools.cookbook.album import StepPicture
from tools.cookbook.files import read_recipes
from tools.cookbook.formats import cooklang_writer, json_ld, paprika, printable
from tools.cookbook.formats.documents import InMemory
from tools.cookbook.formats.found import Dish
from tools.cookbook.formats.sources import Held, read_only
from tools.cookbook.formats.writing import SUFFIXES, TEXT_WRITERS, AlreadyThere, write_recipes
from tools.cookbook.starter_shelf import starter_texts
from tools.models.photos import jpeg_of
from tools.recipe.ingredient import Ingredient, Step
from tools.recipe.recipe import Recipe
from tools.recipe.timing import Times
from tools.recipe.yields import Yield

PIECES = (
    *(
        "2 ",
        "1,5 kg ",
        "½ cup ",
        "1 1/2 ",
        "eggs",
        "salt",
        " 10 minutes",
        "Ingredients",
        "Steps",
        "Step 1",
        "1. ",
    ),
    *(
        "Source: x",
        "Author: y",
        "Wait: 5 min",
        "Serves 4",
        "# ",
        "- ",
        "--",
        "[-",
        "-]",
        "---",
        ">> ",
        "**",
        "../",
    ),
    *("<b>", "</script>", "<article>", "&amp;", "![a](b)", "=1+1", ", "),
    *" :.,|*_\\[]()>#=@~{}%&?é'\"",
)
text = (st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join) | st.text(max_size=8)).map(
    one_line
)
line = text.filter(bool)
minutes = st.none() | st.integers(0, 5000)
names = st.lists(st.sampled_from(["thai", "main dish", "1,5", "yes"]), max_size=2).map(tuple)
recipes = st.builds(
    Recipe,
    title=line,
    ingredients=st.lists(st.builds(Ingredient, line, st.just("") | line), min_size=1, max_size=3).map(tuple),
    steps=st.lists(st.builds(Step, line), max_size=3).map(tuple),
    makes=st.sampled_from(["", "Serves 4–6", "Makes 24", "Makes 500 ml", "Serves 2 as a side"]).map(
        Yield.read
    ),
    times=st.builds(Times, minutes, minutes, minutes, minutes),
    description=text,
    aliases=names,
    tags=names,
    notes=st.lists(line, max_size=2).map(tuple),
)


def read_back(recipe, format):
    dish = Dish(recipe)
    data = paprika.write(dish) if format == "paprika" else TEXT_WRITERS[format](dish).encode()
    suffix = "paprikarecipe" if format == "paprika" else SUFFIXES[format][0]
    return read_only(Held.of(InMemory(f"a.{suffix}", "a", data))).recipe


@settings(max_examples=60)
@given(recipes)
@example(Recipe.from_lines("0", ["<b>"], []))
def test_any_recipe_reads_back_from_every_format(recipe):
    for format in SUFFIXES:
        assert read_back(recipe, format) == recipe, format


def test_every_starter_recipe_reads_back_from_every_format():
    for recipe in map(Recipe.from_text, starter_texts()):
        for format in SUFFIXES:
            assert read_back(recipe, format) == recipe, (recipe.title, format)


def test_an_ordinary_recipe_needs_only_each_formats_own_fields():
    dish = Dish(PIE)
    assert "sous" not in json_ld.object_of(dish)
    assert "sous" not in json.loads(gzip.decompress(paprika.write(dish)))
    assert "sous:" not in cooklang_writer.write(dish)


@pytest.mark.parametrize("format", SUFFIXES)
def test_a_scaled_recipe_is_written_as_it_is_shown(format):
    assert str(read_back(PIE.scaled(1.5), format)) == str(PIE.scaled(1.5))


@pytest.mark.parametrize(
    ("name", "format"),
    [
        *((name, format) for name in ("all", "all.zip") for format in SUFFIXES),
        *((name, None) for name in ("all.json", "all.html", "all.paprikarecipes")),
    ],
)
def test_a_cookbook_reads_back_with_its_photos(tmp_path, name, format):
    dishes = [Dish(PIE, PHOTO), Dish(replace(PIE, notes=())), Dish(replace(PIE, title="../CON"), PHOTO)]
    written = write_recipes(dishes, tmp_path / name, format)
    found = {(each.recipe, each.photo) for each in read_recipes(tmp_path / name)}
    assert found == {(dish.recipe, dish.photo) for dish in dishes}
    assert set(written) == {path for path in tmp_path.rglob("*") if path.is_file()}


def test_an_edit_made_elsewhere_wins_over_what_sous_kept(tmp_path):
    odd = replace(PIE, ingredients=(Ingredient("Either of:"), *PIE.ingredients))
    for recipe, name, old, new in ((odd, "a.json", '"250 g', '"300 g'), (PIE, "a.cook", "{1/2%", "{3/4%")):
        (path,) = write_recipes(Dish(recipe), tmp_path / name)
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    assert "300 g flour" in lines(read_only(tmp_path / "a.json").recipe)[0]
    assert "3/4 tsp salt" in lines(read_only(tmp_path / "a.cook").recipe)[0]


def test_the_reference_parser_reads_our_cooklang():
    parsed = cooklang.parse(cooklang_writer.write(Dish(PIE)))
    assert [(each.name, each.quantity.value, each.quantity.unit) for each in parsed.ingredients] == [
        ("flour", 250, "g"),
        ("salt", 0.5, "tsp"),
        ("leeks", 3, None),
        ("cream", 2, "(200 ml) cartons"),
    ]
    assert len(parsed.timers) == 2


def test_paprikas_archive_holds_gzipped_json(tmp_path):
    (path,) = write_recipes(Dish(PIE, PHOTO), tmp_path / "a.paprikarecipes")
    with zipfile.ZipFile(path) as archive:
        fields = json.loads(gzip.decompress(archive.read("leek-pie.paprikarecipe")))
    assert (fields["source_url"], fields["cook_time"]) == ("https://example.org/pie", "1 h 5 min")
    assert fields["ingredients"].splitlines()[:2] == ["Pastry:", "250 g flour"]


def test_the_page_says_where_each_picture_came_from():
    recipe = replace(PIE, steps=(*PIE.steps, Step("Serve.")))
    pictures = [
        StepPicture(1, PHOTO, True),
        StepPicture(2, PHOTO, False, 75.5),
        StepPicture(3, b"", False, 3700),
    ]
    page = printable.write(Dish(recipe, PHOTO, pictures))
    assert page.count("<img") == 3
    assert all(words in page for words in ("Generated picture", "From the video at 1:15", "(at 1:01:40)"))


def test_markup_stays_text_on_the_page():
    attack = '"></title></script><script>alert(1)</script><img src=x>'
    recipe = Recipe.from_lines(
        attack, [attack], [attack], description=attack, notes=(attack,), tags=(attack,)
    )
    page = printable.write(Dish(recipe, PHOTO))
    assert (page.count("<script"), page.count("</script"), page.count("<img")) == (1, 1, 1)


@pytest.mark.parametrize("taken", ["pie.md", "pie.jpg"])
def test_nothing_is_overwritten_unasked(tmp_path, taken):
    (tmp_path / taken).write_text("mine")
    with pytest.raises(AlreadyThere, match=taken):
        write_recipes(Dish(PIE, PHOTO), tmp_path / "pie.md")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(taken, "mine")]
    assert len(write_recipes(Dish(PIE, PHOTO), tmp_path / "pie.md", overwrite=True)) == 2


def test_the_original_of_the_photo_is_never_replaced_by_its_copy(tmp_path):
    Image.new("RGB", (900, 900), "red").save(original := tmp_path / "pie.jpg")
    written = write_recipes(Dish(PIE, jpeg_of(original)), tmp_path / "pie.cook", overwrite=True)
    assert written == [tmp_path / "pie.cook"]


@pytest.mark.parametrize(
    ("dishes", "name", "format", "cause"),
    [
        (Dish(PIE), "a.pdf", None, "print the HTML"),
        (Dish(PIE), "a.md", "html", "end it in .html"),
        ([Dish(PIE)], "a.cook", None, "holds one recipe"),
        (Dish(PIE), "x" * 300 + ".md", None, "too long"),
    ],
    ids=range(4),
)
def test_a_refusal_names_its_cause_and_leaves_nothing(tmp_path, dishes, name, format, cause):
    with pytest.raises(BadInput, match=cause):
        write_recipes(dishes, tmp_path / name, format)
    assert not list(tmp_path.iterdir())
