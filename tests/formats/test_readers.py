import base64
import gzip
import json

import pytest

from tests.formats.kit import PHOTO, PIE, SOUP, lines, only, read, zipped
from tools.base.errors import BadInput
from tools.cookbook.files import read_recipes
from tools.cookbook.formats.documents import InMemory
from tools.cookbook.formats.found import Dish
from tools.cookbook.formats.sources import Held, read_only
from tools.cookbook.formats.writing import TEXT_WRITERS
from tools.recipe.timing import Times

SOUP_LINES = (["1 leek", "1 l water"], ["Slice.", "Boil."])
UID = "0b9d1f0c-5a3e-4c57-9d65-0f6f4f6f1a11"


def page(data, head=""):
    return f'<html><head>{head}<script type="application/ld+json">{json.dumps(data)}</script></head></html>'


@pytest.mark.parametrize(
    "data",
    [
        SOUP,
        [SOUP],
        {"@graph": [{"@type": "WebSite", "name": "Site"}, SOUP | {"@type": ["Recipe", "Article"]}]},
        {"@type": "ItemList", "itemListElement": [{"item": SOUP}]},
        SOUP | {"recipeInstructions": "<ol><li>Slice.</li><li>Boil&#46;</li></ol>"},
        SOUP | {"recipeInstructions": [{"@type": "HowToStep", "name": x, "text": x} for x in SOUP_LINES[1]]},
        SOUP
        | {
            "recipeInstructions": [
                {"name": "Step 1", "text": "Slice."},
                {"itemListElement": {"text": "Boil."}},
            ]
        },
        SOUP | {"recipeIngredient": ["1 leek", {"value": 1, "unitText": "l", "name": "water"}]},
    ],
    ids=range(8),
)
def test_shapes_of_json_ld(tmp_path, data):
    assert lines(only(read(tmp_path, "a.json", json.dumps(data))).recipe) == SOUP_LINES


def test_a_recipe_deep_in_a_pages_data(tmp_path):
    found = read(tmp_path, "a.html", page({"@type": "ItemList", "itemListElement": [{"item": SOUP}]}))
    assert lines(only(found).recipe) == SOUP_LINES


def test_a_saved_page_has_its_source_and_the_photo_saved_with_it(tmp_path):
    (tmp_path / "Soup_files").mkdir()
    (tmp_path / "Soup_files/big one.jpg").write_bytes(PHOTO)
    (tmp_path / "Soup_files/advert.html").write_text("<html>")
    head = '<link href="https://example.org/soup" rel="canonical">'
    read(tmp_path, "Soup.html", page(SOUP | {"image": "https://example.org/big%20one.jpg?w=9"}, head))
    (found,) = read_recipes(tmp_path)
    assert (found.photo, found.recipe.notes) == (PHOTO, ("Source: https://example.org/soup",))


def test_nextcloud(tmp_path):
    recipe = SOUP | {
        "recipeIngredient": ["## Base", "1 leek"],
        "tool": ["pot"],
        "recipeYield": 2,
        "cookTime": "PT0H5M0S",
    }
    found = only(
        read(tmp_path, "a.zip", zipped({"Soup/recipe.json": json.dumps(recipe), "Soup/full.jpg": PHOTO}))
    )
    assert (found.photo, found.recipe.ingredients[0].section) == (PHOTO, "Base")
    assert (str(found.recipe.makes), found.recipe.times, found.recipe.notes) == (
        "Serves 2",
        Times(cook=5),
        ("Equipment: pot",),
    )


def test_paprika_prefers_the_large_photo_and_knows_a_recipe_by_its_uid(tmp_path):
    recipe = {"uid": UID, "name": "Soup", "ingredients": "**Base**\n1 leek", "directions": "First:\n1. Boil."}
    recipe |= {"photo_data": "AAAA", "photo_large": "b.jpg", "servings": "Yield: 4 servings"}
    recipe["photos"] = [{"filename": "b.jpg", "data": base64.b64encode(PHOTO).decode()}]
    archive = zipped({"Soup.paprikarecipe": gzip.compress(json.dumps(recipe).encode())})
    first, second = (only(read(tmp_path, f"{name}.paprikarecipes", archive)) for name in "ab")
    assert (first, first.photo, str(first.recipe.makes)) == (second, PHOTO, "Serves 4")
    assert (lines(first.recipe), first.recipe.ingredients[0].section) == (
        (["1 leek"], ["First: Boil."]),
        "Base",
    )


CUP = {"name": "cup", "plural_name": "cups"}


@pytest.mark.parametrize(
    ("item", "line"),
    [
        ({"quantity": 1, "note": "2 eggs", "disableAmount": True}, "2 eggs"),
        ({"quantity": 1, "note": "salt"}, "salt"),
        ({"quantity": 1, "note": "egg", "disableAmount": False}, "1 egg"),
        ({"quantity": 3, "note": "eggs"}, "3 eggs"),
        ({"quantity": 0.333, "unit": CUP, "food": {"name": "milk"}, "note": "warm"}, "⅓ cup milk, warm"),
        ({"quantity": 2.5, "unit": CUP, "food": {"name": "milk"}}, "2½ cups milk"),
        ({"quantity": 1.125, "unit": {"name": "g"}, "food": {"name": "yeast"}}, "1.1250 g yeast"),
        ({"quantity": 1, "referencedRecipe": {"name": "Pesto"}}, "1 Pesto"),
        ("2 eggs", "2 eggs"),
    ],
)
def test_mealies_ingredients(tmp_path, item, line):
    recipe = {
        "slug": "a",
        "name": "A",
        "recipeIngredient": [item],
        "recipeInstructions": [{"text": "**Mix** well."}],
    }
    assert lines(only(read(tmp_path, "a.json", json.dumps(recipe))).recipe) == ([line], ["Mix well."])


def test_a_backup_of_mealie(tmp_path):
    own = {"recipe_id": UID.replace("-", "")}
    tables = {
        "recipes": [{"id": own["recipe_id"], "name": "Soup", "slug": "soup", "recipe_servings": 4}],
        "recipes_ingredients": [
            own | {"position": 1, "quantity": 1, "unit_id": "u", "food_id": "f"},
            own | {"position": 0, "quantity": 0, "note": "1 leek", "title": "Base"},
        ],
        "ingredient_foods": [{"id": "f", "name": "water"}],
        "ingredient_units": [{"id": "u", "name": "litre", "abbreviation": "l", "use_abbreviation": True}],
        "recipe_instructions": [
            own | {"position": 1, "text": "Boil."},
            own | {"position": 0, "text": "Slice."},
        ],
        "notes": [own | {"title": "Keeps", "text": "3 days."}],
        "tags": [{"id": "t", "name": "winter"}],
        "recipes_to_tags": [own | {"tag_id": "t"}],
    }
    members = {"database.json": json.dumps(tables), f"data/recipes/{UID}/images/original.webp": PHOTO}
    found = only(read(tmp_path, "backup.zip", zipped(members)))
    assert (lines(found.recipe), found.photo) == (SOUP_LINES, PHOTO)
    assert (found.recipe.servings, found.recipe.tags, found.recipe.notes) == (
        4,
        ("winter",),
        ("Keeps: 3 days.",),
    )


def test_tandoors_templates_are_filled_and_never_run(tmp_path):
    items = [
        {"is_header": True, "note": "Batter"},
        {"amount": "2.0000", "unit": CUP, "food": {"name": "milk"}},
        {"amount": 1, "no_amount": True, "unit": CUP, "food": {"name": "salt"}},
    ]
    text = "Warm {{ ingredients[1] }}{# milk #}.\n\nAdd {{ ingredients[2].food }} {{ scale(2) }} times {{ 7*7 }}."
    recipe = {
        "name": "A",
        "steps": [{"instruction": text, "ingredients": items}],
        "servings": 8,
        "servings_text": "buns",
    }
    inner = zipped({"recipe.json": json.dumps(recipe), "image.png": PHOTO})
    found = only(read(tmp_path, "export.zip", zipped({"1.zip": inner})))
    assert lines(found.recipe) == (
        ["2 cups milk", "salt"],
        ["Warm 2 cups milk.", "Add salt 2 times {{ 7*7 }}."],
    )
    assert (found.photo, str(found.recipe.makes), found.recipe.ingredients[0].section) == (
        PHOTO,
        "Makes 8 buns",
        "Batter",
    )


@pytest.mark.parametrize(
    ("text", "ingredients", "steps"),
    [
        ("Chop @onion{1}(peeled). Fry @onion.", ["1 onion, peeled"], ["Chop onion. Fry onion."]),
        (
            "Oil: @oil{1%tsp}, then @&oil{=2%tsp}.",
            ["1 tsp oil", "2 tsp oil"],
            ["Oil: 1 tsp oil, then 2 tsp oil."],
        ),
        ("Add @?thyme and @white wine|wine{}.", ["thyme (optional)", "white wine"], ["Add thyme and wine."]),
        ("Rest @&(~1)dough{} for ~5 min; a@b.org #2", [], ["Rest dough for ~5 min; a@b.org #2"]),
        ("Pour @./sauces/Pesto{50%g} [- a\n\nb -]on.", ["50 g Pesto"], ["Pour Pesto on."]),
        ("= Dough\nMix @flour.\n\nRest.\n\n> Old.", ["flour"], ["Dough: Mix flour.", "Rest."]),
        (">> [mode]: ingredients\n@egg{2}\n>> [mode]: steps\nBoil @egg.", ["2 egg"], ["Boil egg."]),
        (">> servings: 2|4\nBoil @rice{100|200%g}.", ["100 g rice"], ["Boil rice."]),
        ("Mix\n-- a comment\n@rice{1,5%kg}.", ["1,5 kg rice"], ["Mix rice."]),
    ],
    ids=range(9),
)
def test_cooklang(tmp_path, text, ingredients, steps):
    assert lines(only(read(tmp_path, "a.cook", text)).recipe) == (ingredients, steps)


@pytest.mark.parametrize(
    "table",
    [
        'title,ingredients,steps\nSoup,"1 leek\n1 l water","Slice.\nBoil."\n',
        '\ufeffsep=;\r\nMine\r\n\r\nName;Ingredients;Method\r\n;;\r\nSoup;"1 leek; 1 l water";1. Slice. 2. Boil.',
        "Recipe Name\tIngredients\tDirections\nSoup\t1 leek, 1 l water\tSlice.|Boil.\n",
        ",title,ingredients,directions\n0,Soup,\"['1 leek', '1 l water']\",\"['Slice.', 'Boil.']\"\n",
        "recipe,amount,unit,ingredient,step\nSoup,1,,leek,Slice.\n,1,l,water,Boil.\n",
        "title,ingredient 1,ingredient 2,step 1,step 2\nSoup,1 leek,1 l water,Slice.,Boil.\n",
    ],
    ids=range(6),
)
def test_shapes_of_a_table(tmp_path, table):
    assert lines(only(read(tmp_path, "a.csv", table)).recipe) == SOUP_LINES


def test_a_bad_row_of_a_table_is_named_and_a_formula_is_text(tmp_path):
    problem, found = read(
        tmp_path, "a.csv", "title,ingredients,steps\nA,1,5 kg rice,Boil.\n=1+1,salt,\x1b[2JMix."
    )
    assert str(problem).endswith("line 2: It has more cells than the header; quote those that hold ','.")
    assert (found.recipe.title, lines(found.recipe)) == ("=1+1", (["salt"], ["Mix."]))


@pytest.mark.parametrize("format", TEXT_WRITERS)
@pytest.mark.parametrize(
    "save", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["unix", "windows"]
)
def test_a_stream_is_known_by_how_it_begins(format, save):
    data = save(TEXT_WRITERS[format](Dish(PIE))).encode()
    assert read_only(Held.of(InMemory("", "input", data))).recipe == PIE


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.mx2", "", "MasterCook"),
        ("a.txt", "MMMMM----- Recipe via Meal-Master (tm) v8", "Meal-Master"),
        ("a.dat", "\0\1", r"\.dat files"),
        ("a.json", '{"version": 1}', "no recipe"),
        ("a.json", '{\n"name": }', "line 2"),
        ("a.html", "<html><p>News</p>", "no recipe on this page"),
        ("a.csv", "a,b\n1,2", "needs the columns"),
        ("a.zip", "text", "not a zip"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_is_named(tmp_path, name, content, cause):
    with pytest.raises(BadInput, match=cause):
        read(tmp_path, name, content)
