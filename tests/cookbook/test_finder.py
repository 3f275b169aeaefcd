from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant import Assistant, Recipe, Unclear
from graphs import looking
from tests.cookbook.search_requests import as_answer, cases
from tests.support import ScriptedModel, draw_pizza
from tools.cookbook import search, sieve
from tools.cookbook.store import NewRecipe
from tools.generate.query import read_query
from tools.recipe.foods import food_named
from tools.recipe.restrictions import Restriction, suits
from tools.recipe.timing import Times


def dish(title, foods, step="Mix everything.", **details):
    return Recipe.from_lines(title, [f"100 g {food}" for food in foods.split(", ")], [step], **details)


@pytest.fixture
def kitchen():
    """Recipes are stored unindexed, so no model is loaded."""
    with Assistant(starter_cookbook=False, chat_model=ScriptedModel()) as sous:
        sous.keep = lambda *recipes: sous._kitchen.cookbook.stores[0].add(map(NewRecipe, recipes))
        yield sous


@pytest.fixture(scope="module")
def starter(tmp_path_factory, cache):
    with Assistant(home=tmp_path_factory.mktemp("starter"), cache=cache) as sous:
        yield sous, list(sous.cookbook)


def titles(sous, words, limit=50):
    return [recipe.title for recipe in sous.search(words, limit)]


@pytest.mark.parametrize(("words", "answer"), list(cases()))
def test_a_request_is_read_whole(words, answer):
    assert as_answer(read_query(words)) == answer


WORDS = "no not with or and , free egg nuts soup oven 5 min under ingredients - i have xq ½"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=9))
def test_any_words_can_be_read_and_said_back(words):
    assert all(read_query(" ".join(words)).labels())


@settings(max_examples=12)
@given(
    st.sampled_from(["vegan", "vegetarian", "keto", "jain", "gluten", "milk", "nuts", "mushroom", "tomato"]),
    st.sampled_from([15, 30, 45]),
    st.integers(4, 10),
)
def test_a_search_finds_just_what_reading_every_recipe_does(starter, what, minutes, most):
    sous, recipes = starter
    restriction = Restriction(what)
    small = (each for each in recipes if each.times.total <= minutes and len(each.ingredients) <= most)
    expected = {each.title for each in small if suits(each, [restriction])}
    assert (
        set(titles(sous, f"{restriction}, under {minutes} minutes, {most} ingredients or fewer", 1000))
        == expected
    )


def test_an_unstated_or_understated_time_is_not_taken_for_short(kitchen):
    kitchen.keep(
        dish("Stated", "beef", "Fry the beef.", times=Times(5, 10)),
        dish("Estimated", "beef", "Fry the beef for 6 minutes."),
        dish("Keeps", "beef", "Fry the beef for 6 minutes. It keeps for 3 days.", times=Times(5, 10)),
        dish("Open", "beef", "Simmer the beef until tender."),
        dish("Vague", "beef", "Cook the beef."),
        dish("Long", "beef", "Simmer the beef for 2 hours."),
        dish("Added Up", "beef", "Fry the beef for 15 minutes, then simmer it for 20 minutes."),
        dish("Prep Only", "beef", "Roast the beef until tender.", times=Times(prep=5)),
        dish("Soaked", "beans", "Soak the beans overnight. Boil for 9 minutes.", times=Times(5, 10)),
    )
    for _ in range(2):  # The second time with the estimates that the first kept.
        assert sorted(titles(kitchen, "under 30 minutes")) == ["Estimated", "Keeps", "Stated"]
    results = kitchen.cookbook.search("quick")
    assert [line.partition(" · ")[0] for line in map(results.line, results.found) if "estimate" in line] == [
        "Estimated"
    ]
    assert "Added Up" in titles(kitchen, "under 90 minutes")


def test_a_diet_leaves_out_the_unknown_and_what_only_a_step_names(kitchen):
    kitchen.keep(
        dish("Unknown", "rice, smorbukk"),
        dish("In a Step", "rice", "Boil the rice and top it with bacon."),
        dish("Labelled", "rice, vegan butter"),
        dish("Buttered", "rice, butter"),
    )
    assert titles(kitchen, "vegan") == ["Labelled"]
    kitchen.household.remember("dairy", "allergy", "you")
    assert sorted(titles(kitchen, "2 ingredients")) == ["In a Step", "Labelled"]


def test_what_a_recipe_does_not_say_meets_no_condition(kitchen):
    kitchen.keep(Recipe.from_lines("Rub", ["1 tsp salt"], []), Recipe.from_lines("Way", [], ["Stir it."]))
    assert (titles(kitchen, "vegan"), titles(kitchen, "no oven")) == (["Rub"], ["Way"])
    assert kitchen._kitchen.cookbook.by_foods([food_named("salt")], 5) == []
    edited = kitchen.cookbook.replace("Rub", Recipe.from_lines("Rub", ["2 tsp salt"], []))
    assert str(edited.recipe.ingredients[0]) == "2 tsp salt"


def test_a_guess_and_a_word_that_may_be_a_denial_are_told(kitchen):
    kitchen.keep(dish("Leek Soup", "leek, celery"), dish("Pea Soup", "peas"))
    guessed = kitchen.cookbook.search("soups, celery is the devil")
    assert [each.entry.title for each in guessed.found] == ["Pea Soup"]
    assert 'I took it that you want no celery. If you do, add "with celery".' in guessed.notes
    (doubt,) = looking._doubts(kitchen._kitchen.cookbook, read_query("soups eschewing celery"))
    assert doubt.startswith('⚠ I did not understand "eschewing"')
    (doubt,) = looking._doubts(
        kitchen._kitchen.cookbook, read_query("I used to like celery but not now, find soups")
    )
    assert doubt.endswith('say "no celery".')


def test_courses_and_equipment_are_known_without_tags(kitchen):
    kitchen.keep(
        dish("Leek Soup with Croutons", "leeks, stock", "Simmer in a Dutch oven."),
        dish("Soup Beans", "beans, bacon", "Bake for 1 hour."),
        dish("Fudge", "chocolate, sugar", "Melt, then chill on a baking sheet."),
    )
    assert titles(kitchen, "my own soups") == ["Leek Soup with Croutons"]
    assert titles(kitchen, "dessert with chocolate") == ["Fudge"]
    assert sorted(titles(kitchen, "no oven")) == ["Fudge", "Leek Soup with Croutons"]


def test_a_rare_match_is_found_without_reading_the_others(kitchen, monkeypatch):
    kitchen.keep(dish("Rare", "rice, peas"), *(dish(f"Pilaf {n}", "rice, mushrooms") for n in range(600)))
    checked = []
    monkeypatch.setattr(
        sieve, "suits", lambda recipe, avoid: checked.append(recipe.title) or suits(recipe, avoid)
    )
    assert titles(kitchen, "vegan, no mushrooms") == checked == ["Rare"]


@pytest.mark.parametrize("few", [0, 1000], ids=["by the index", "one by one"])
def test_conditions_hold_beside_a_dish_and_a_photo(sous, monkeypatch, few):
    monkeypatch.setattr(search, "_FEW", few)
    assert [each.entry.title for each in sous.cookbook.search(draw_pizza(), "vegan").found] == ["Guacamole"]
    assert titles(sous, "eggs, under 45 minutes, no pork, no flour") == ["Shakshuka"]
    assert "Brownies is left out" in " ".join(sous.cookbook.search("vegan brownies").notes)


@pytest.mark.parametrize("content", [b"", b"nonsense" * 999], ids=["emptied", "corrupt"])
def test_a_damaged_trait_index_is_rebuilt(kitchen, content):
    kitchen.keep(dish("Rice", "rice"), dish("Ham", "ham"))
    assert titles(kitchen, "vegan") == ["Rice"]
    kitchen.close()
    (kitchen.settings.home / "traits.db").write_bytes(content)
    assert titles(kitchen, "with ham") == ["Ham"]


def test_what_can_i_make_names_what_is_missing_and_counts_the_pantry(kitchen):
    kitchen.keep(
        dish("Quiche", "eggs, spinach, flour, cream"),
        dish("Omelette", "eggs, spinach, salt, olive oil"),
        dish("Menemen", "eggs, spinach, tomatoes, tomato paste"),
        dish("Toast", "bread"),
    )

    def missing(words):
        return [(each.entry.title, *each.missing) for each in kitchen.cookbook.search(words).found]

    assert missing("what can I make with eggs, spinach and tomatoes?") == [
        ("Omelette",),
        ("Menemen", "tomato paste"),
        ("Quiche", "flour", "cream"),
    ]
    with pytest.raises(Unclear, match="What do you have"):
        missing("what can I make?")
    kitchen.shopping.have("bread", "500 g flour", "cream")
    assert missing("what can I make?")[0] == ("Toast",)
    assert sorted(missing("I have eggs and spinach, no tomatoes")) == [("Omelette",), ("Quiche",)]


def test_the_chat_says_the_conditions_back_and_goes_on_from_its_list(kitchen):
    rice = dish("Rice", "rice", times=Times(5, 10))
    kitchen.keep(*(replace(rice, title=f"Rice {n}") for n in range(6)), dish("Ham", "ham", times=Times(5, 0)))
    chat = kitchen.conversation()
    first = chat.send("under 30 minutes, no mushrooms").text
    assert first.startswith("Looking for: no mushroom · 30 min or less\n1. Ham")
    assert chat.send("more").text.count(" · yours") == 2
    assert "Ham" not in chat.send("only the vegan ones").text
    assert "The list before this still stands." in chat.send("only those with tofu").text
    assert "vegan · 20 min or less" in chat.send("make it under 20 minutes").text
    assert chat.send("2").recipe.title == "Rice 4"
    assert "2. Rice 4" in chat.send("back to the results").text
