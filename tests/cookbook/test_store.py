import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tools.base.database import Database
from tools.base.errors import BadInput
from tools.cookbook import keywords
from tools.cookbook.schema import MIGRATIONS, open_store
from tools.cookbook.store import NewRecipe, Store, summary_of, to_json
from tools.models.photos import jpeg_of
from tools.recipe.recipe import Recipe

FOODS = ("salt", "onion", "rice", "chicken", "lemon", "leek", "saffron", "quince")


def dish(title, *foods, origin=""):
    return NewRecipe(Recipe.from_lines(title, [f"100 g {food}" for food in foods], ["Cook."]), origin)


def dishes(count, seed):
    chance = random.Random(seed)

    def some(most):
        return chance.choices(FOODS, weights=range(len(FOODS), 0, -1), k=chance.randint(1, most))

    return [dish(f"{' '.join(some(2))} {seed} {n}", *some(6), origin=f"{seed} {n}") for n in range(count)]


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr(keywords, "_COMMON", 60)
    yield (opened := Store(open_store(tmp_path)))
    opened.database.close()


def test_kept_scores_rank_as_fts5_does(store):
    store.add(dishes(200, seed=1))
    store.keywords.keep_common_scores(store.last_id)
    kept = {word for (word,) in store.database.rows("SELECT word FROM common_words")}
    assert "onion" in kept and "quince" not in kept
    chance = random.Random(2)
    for _ in range(40):
        words, limit = chance.sample(FOODS, chance.randint(1, 4)), chance.choice((1, 10, 500))
        sql = "SELECT rowid, bm25(keywords, 8, 2, 1) FROM keywords WHERE keywords MATCH ?"
        scores = dict(store.database.rows(sql, " OR ".join(words)))
        found = [scores[number] for number in store.matching(words, limit)]
        assert found == pytest.approx(sorted(scores.values())[:limit], rel=1e-5)


def test_kept_scores_hide_no_new_recipe_and_show_no_replaced_one(store):
    store.add([*dishes(200, seed=1), dish("Lemon Lemon Lemon", "lemon", origin="a.md")])
    store.keywords.keep_common_scores(store.last_id)
    assert store.matching(["lemon"], 1) == [201]
    store.add([dish("Lemon Lemon Lemon", "lemon", "lemon", origin="a.md")])
    store.keywords.keep_common_scores(store.last_id)
    found = store.matching(["lemon"], 500)
    assert (found[0], 201 in found, len(store)) == (202, False, 201)


@pytest.mark.parametrize("words", [[], ["absent"], ['"'], ["NEAR(", "*"]])
def test_words_that_no_recipe_has_find_nothing(store, words):
    assert store.matching(words, 5) == []
    store.add([dish("Leek Soup", "leek")])
    assert store.matching(words, 5) == []


def test_a_corrected_title_takes_its_slip_out_of_the_known_words(store):
    store.add([dish("Zuchini Soup", "leek", origin="a.md"), dish("Pea Soup", "peas")])
    store.add([dish("Zucchini Stew", "leek", origin="a.md")])
    assert (store.words_starting("z"), store.words_starting("so")) == (["zucchini"], ["soup"])


def test_a_store_of_the_first_schema_keeps_its_words_and_summaries(tmp_path):
    recipe = dish("Leek Soup", "leek").recipe
    first = Database(tmp_path / "sous.db", MIGRATIONS[:1])
    first.rows("INSERT INTO recipes (digest, origin, body) VALUES ('d', '', ?)", to_json(recipe))
    first.rows("INSERT INTO keywords (rowid, names, tags, foods) VALUES (1, 'leek soup', '', 'leek')")
    first.close()
    store = Store(open_store(tmp_path))
    assert (len(store), store.words_starting("l"), store.matching(["soup"], 5)) == (1, ["leek"], [1])
    assert store.rows([1])[0].summary == summary_of(recipe) == "Leek Soup. . leek"
    store.database.close()


def test_a_photo_is_decoded_again_only_when_its_file_changes(store, tmp_path, monkeypatch):
    decoded = []
    monkeypatch.setattr("tools.cookbook.store.jpeg_of", lambda file: decoded.append(file) or jpeg_of(file))
    Image.new("RGB", (40, 40), "red").save(file := tmp_path / "pie.png")
    assert store.jpeg_of(file) == store.jpeg_of(file) == jpeg_of(file)
    assert len(decoded) == 1
    Image.new("RGB", (60, 40), "blue").save(file)
    assert store.jpeg_of(file) == jpeg_of(file)
    with pytest.raises(BadInput, match="does not exist"):
        store.jpeg_of(tmp_path / "none.png")


def kept(store):
    return [row.recipe for row in store.rows_after(0, 100)]


def soup(*lines, steps=("Fry the leeks.", "Add the water and simmer."), **details):
    return Recipe.from_lines("Leek Soup", lines or ("1½ kg leeks, sliced", "1 l water"), steps, **details)


def test_one_recipe_from_two_files_is_kept_once_with_all_that_either_says(store):
    first = NewRecipe(soup(tags=("soup",), description="Mild."), "a.md")
    retyped = soup("1 1/2kg Leeks (sliced)", "1 l water.", steps=["Fry the leeks. Add the water, and simmer"])
    second = NewRecipe(replace(retyped, notes=("Freezes.",), description="Green."), "b.json", b"jpeg")
    assert [store.add([each]) for each in (first, second, first, second)] == [1, 1, 0, 0]
    assert kept(store) == [replace(first.recipe, notes=("Freezes.", "Green."))]
    assert store.photo(store.rows_after(0, 1)[0].photo) == b"jpeg"


@pytest.mark.parametrize(
    "other", ["15 kg leeks", "1-5 kg leeks", "1/5 kg leeks", ".15 kg leeks", "1.5 g leeks"]
)
def test_another_amount_is_another_recipe(store, other):
    assert store.add([NewRecipe(soup("1.5 kg leeks"), "a.md"), NewRecipe(soup(other), "b.md")]) == 2
    assert len(store) == 2


def test_a_changed_file_does_not_retire_what_another_file_still_has(store):
    old, new = soup(), soup("2 kg leeks", "1 l water")
    store.add([NewRecipe(old, "a.md"), NewRecipe(old, "b.md"), NewRecipe(new, "a.md")])
    assert kept(store) == [old, new]
    store.add([NewRecipe(new, "b.md")])
    assert kept(store) == [new]


def test_another_recipe_under_an_old_file_name_retires_nothing(store):
    other = soup("3 leeks", "2 potatoes", steps=["Boil and blend."])
    store.add([NewRecipe(soup(), "download.md"), NewRecipe(other, "download.md")])
    assert kept(store) == [soup(), other]


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from("ab"), st.lists(st.integers(1, 4), max_size=4)), max_size=5))
def test_all_that_the_files_hold_is_kept_once_however_their_rows_move(tmp_path_factory, imports):
    store, files = Store(open_store(tmp_path_factory.mktemp("store"))), {}
    for name, kilos in imports:
        files[name] = [soup(f"{count} kg leeks", "1 l water") for count in kilos]
        store.add(NewRecipe(each, f"{name} Leek Soup {n}") for n, each in enumerate(files[name]))
        assert {each for rows in files.values() for each in rows} <= set(kept(store))
        assert len(set(kept(store))) == len(store)
    store.database.close()


def test_a_store_with_digests_of_whole_texts_knows_its_recipes_again(store):
    store.add([NewRecipe(soup(), "a.md")])
    store.database.rows("UPDATE recipes SET digest = 'of the text'")
    store.database.rows("DELETE FROM facts WHERE name = 'digests'")
    assert store.add([NewRecipe(soup(), "b.md")]) == 0
