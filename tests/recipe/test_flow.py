import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.recipe.checks import check
from tools.recipe.flow.building import flow_of
from tools.recipe.flow.graph import LEFT
from tools.recipe.flow.lexicon import OPERATIONS, VERBS, WORDS
from tools.recipe.recipe import Recipe
from tools.recipe.repair import drop_unused_foods

CORPUS = Path(__file__).parents[3] / "shared/data/flow-graphs/dev.conllu"


def flow(ingredients, *steps, title="Supper"):
    return flow_of(Recipe.from_lines(title, ingredients.split("; "), steps))


def saying(graph, words):
    return next(triple for triple in graph.triples if words in triple.text)


def held(graph, words):
    return set(graph.items[saying(graph, words).output].contents)


def test_triples_lead_from_the_ingredients_to_the_dish():
    graph = flow(
        "2 tbsp olive oil; 1 onion; 400 g tomatoes",
        "Heat the oil in a large skillet over medium heat. Fry the onion for 8–10 minutes, stirring often, until soft.",
        "Add the tomatoes and simmer.",
        title="Red Sauce",
    )
    assert [(each.inputs, each.operation, dict(each.parameters), each.output) for each in graph.triples] == [
        (("olive oil",), "heat", {"tool": "large skillet", "heat": "medium"}, "hot olive oil"),
        (
            ("hot olive oil", "onion"),
            "fry",
            {"time": "8–10 minutes", "how": "stirring often", "until": "soft"},
            "fried onion",
        ),
        (("fried onion", "tomatoes"), "add", {}, "onion and tomatoes"),
        (("onion and tomatoes",), "simmer", {}, "red sauce"),
    ]
    assert (graph.dish, graph.gaps) == ("red sauce", ())


@pytest.mark.parametrize(
    ("step", "operations"),
    [
        ("Peel and dice the potato.", "peel chop"),
        ("Cream the butter, sugar and cream.", "beat"),
        ("Top with the butter, cream and sugar.", "top"),
        ("Cook and stir the potato until golden and set.", "cook"),
        (
            "Bring the cream to a boil, then reduce the heat and let it simmer.",
            "bring_to_boil adjust_heat simmer",
        ),
        ("Heat the oven to 200°C. Butter a pan.", "preheat grease"),
        ("Take the pan off the heat and set it aside.", "remove_from_heat set_aside"),
        ("In a bowl whisk the cream; leave to cool before slicing.", "whisk cool slice"),
        ("Tip in the potato. Do not stir.", "add manual"),
        ("Chill the cream while the oven heats to 180°C.", "chill preheat"),
    ],
)
def test_verbs_are_told_from_nouns(step, operations):
    graph = flow("1 potato; 50 g butter; 50 g sugar; 100 ml cream", step)
    assert [triple.operation for triple in graph.triples] == operations.split()


@pytest.mark.parametrize(
    ("step", "parameters", "minutes"),
    [
        (
            "Bake the fish at 200°C (400°F) for 1 hour 10 minutes.",
            {"temperature": "200°C (400°F)", "time": "1 hour 10 minutes"},
            (70, 70),
        ),
        (
            "Grill the fish until it reaches 63°C, about 4 minutes a side.",
            {"time": "about 4 minutes a side", "until": "it reaches 63°C"},
            (8, 8),
        ),
        ("Fry the fish without letting it color.", {"how": "without letting it color"}, None),
        ("Chill the fish overnight.", {"time": "overnight"}, (480, 480)),
        ("Roast the fish, basting every 5 minutes.", {"how": "basting every 5 minutes"}, None),
        (
            "When it is cold, cut the fish into thin strips.",
            {"into": "thin strips", "when": "When it is cold"},
            None,
        ),
        ("Blend the fish on high speed to loosen it.", {"speed": "high", "purpose": "to loosen it"}, None),
        (
            "Rest the fish for 20 minutes before serving.",
            {"time": "20 minutes", "when": "before serving"},
            (20, 20),
        ),
    ],
)
def test_parameters_are_the_steps_own_words(step, parameters, minutes):
    (triple,) = flow("500 g fish", step).triples
    assert (triple.parameters, triple.minutes) == (parameters, minutes)


def test_bowls_stay_apart_until_a_step_joins_them():
    graph = flow(
        "200 g flour; 1 tsp baking powder; 100 g butter; 100 g sugar; 2 eggs",
        "Heat the oven to 180°C and grease a loaf pan.",
        "Whisk the flour and baking powder.",
        "Beat the butter and sugar. Beat in the eggs. Stir well.",
        "Fold in the dry ingredients. Pour the batter into the prepared pan and bake.",
    )
    assert held(graph, "Stir well") == {"butter", "sugar", "eggs"}
    assert held(graph, "Fold") == {"butter", "sugar", "eggs", "flour", "baking powder"}
    assert set(saying(graph, "Pour").inputs) == {"greased loaf pan", "batter"}
    assert "hot oven" in saying(graph, "bake").inputs


def test_meanwhile_starts_another_pan_and_draining_leaves_the_water():
    graph = flow(
        "300 g spaghetti; 2 tbsp olive oil; 2 garlic cloves",
        "Bring a pot of water to a boil. Cook the spaghetti for 9 minutes.",
        "Meanwhile, fry the garlic in the oil.",
        "Drain the spaghetti and toss it with the garlic mixture.",
    )
    assert held(graph, "Cook the") == {"water", "spaghetti"}
    assert held(graph, "fry") == {"garlic cloves", "olive oil"}
    assert held(graph, "toss") == {"spaghetti", "garlic cloves", "olive oil"}


def test_food_that_is_lifted_out_leaves_its_pan_and_comes_back():
    graph = flow(
        "2 tbsp oil; 4 chicken thighs; 1 onion; 300 ml stock",
        "Heat the oil in a pot. Brown the chicken and transfer it to a plate.",
        "Add the onion and stock. Return the chicken and simmer.",
    )
    assert held(graph, "transfer") == {"chicken thighs"}
    assert held(graph, "Add the onion") == {"oil", "onion", "stock"}
    assert saying(graph, "Add the onion").portions == {"browned chicken thighs": LEFT}
    assert held(graph, "simmer") == {"oil", "onion", "stock", "chicken thighs"}


def test_hot_oil_is_not_what_is_fried():
    graph = flow("2 potatoes; 1 l oil", "Slice the potatoes.", "Heat the oil to 180°C.", "Fry in batches.")
    assert set(graph.triples[-1].inputs) == {"hot oil", "sliced potatoes"}


def test_portions_and_the_rest():
    graph = flow(
        "100 g sugar; 2 eggs; 200 ml cream",
        "Whisk the eggs with 60 g of the sugar.",
        "Whip the cream with the remaining sugar, then fold it into the egg mixture.",
    )
    assert saying(graph, "Whisk").portions == {"sugar": "60 g"}
    assert saying(graph, "Whip").portions == {"sugar": "remaining"}
    assert held(graph, "Whip") == {"cream", "sugar"}
    assert saying(flow_of(graph.recipe.scaled(2)), "Whisk").portions == {"sugar": "120 g"}


def test_two_lines_for_one_food_are_told_apart_by_their_amounts():
    graph = flow(
        "100 g butter; 20 g butter; 200 g flour", "Melt 20 g butter.", "Rub 100 g butter into the flour."
    )
    assert [triple.inputs[0] for triple in graph.triples] == ["butter 2", "butter"]


def test_a_catch_all_is_marked_and_leaves_what_is_added_later():
    graph = flow(
        "1 cucumber; 200 g yogurt; 1 tbsp mint", "Mix all the ingredients.", "Sprinkle with the mint."
    )
    assert graph.triples[0].reasons == {"cucumber": "catch-all", "yogurt": "catch-all"}
    assert "cucumber" not in graph.sources(graph.dish, without=["catch-all"])


def test_nothing_is_joined_to_the_dish_without_cause():
    graph = flow(
        "1 egg; 1 carrot; 1 lemon; 1 potato; 1 leek", "Grate the carrot.", "Boil the egg, leek and potato."
    )
    assert ([item.name for item in graph.unused], [item.name for item in graph.stranded]) == (
        ["lemon"],
        ["carrot"],
    )


def test_unread_text_stays_and_its_food_goes_on():
    graph = flow("1 squid", "Frizzle the squid. It looks odd.", "Serve.")
    frizzle, remark, serve = graph.triples[-3:]
    assert (frizzle.operation, frizzle.text, frizzle.inputs[-1]) == ("manual", "Frizzle the squid", "squid")
    assert (remark.operation, remark.text, remark.output) == ("manual", "It looks odd.", "")
    assert serve.inputs == (frizzle.output,)


def test_notes_on_making_ahead_are_no_part_of_the_cooking():
    graph = flow("1 leek", "Boil the leek. (Can be made 2 days ahead. Cover and chill.)")
    assert [triple.operation for triple in graph.triples] == ["boil", "manual", "manual"]


_WORDS = "add stir the onion eggs it and , . ; ( ) until let to in a pan 2 cups of mixture before cooling remaining"


@settings(max_examples=150)
@given(st.lists(st.lists(st.sampled_from(_WORDS.split()), min_size=1, max_size=14).map(" ".join), max_size=4))
def test_any_steps_give_a_graph_that_drops_no_word(steps):
    graph = flow("1 onion; 2 eggs", *steps)
    there = {item.name for item in graph.items.values() if item.kind in ("ingredient", "unlisted")}
    for triple in graph.triples:
        assert there.issuperset(triple.inputs) and triple.output not in there
        there |= {triple.output} - {""}
    for step, triples in zip(graph.recipe.steps, graph.steps, strict=True):
        kept = re.findall(r"\w+", " ".join(triple.text for triple in triples))
        assert set(re.findall(r"\w+", step.text)) - {"and"} <= set(kept)


def test_the_data_files_agree():
    verbs = [verb for operation in OPERATIONS.values() for verb in (operation.name, *operation.verbs)]
    assert sorted(verbs) == sorted([*VERBS, "manual"])
    for name in (
        "needing_two",
        "needing_food",
        "of_the_stove",
        "past_frying",
        "lifting",
        "keeping",
        "unsaid",
        "purposes",
    ):
        assert set(WORDS[name]) <= set(OPERATIONS)


def test_the_checker_finds_a_line_that_is_listed_twice_and_repair_keeps_both():
    twice = flow("1 leek; 200 ml milk; 50 ml milk", "Simmer the leek in 200 ml milk.").recipe
    assert list(map(str, check(twice))) == ['The milk is listed twice, and no step uses "50 ml milk".']
    assert drop_unused_foods(twice) == []
    assert (
        check(flow("1 leek; 200 ml milk; 50 ml milk", "Simmer the leek in milk. Add the milk.").recipe) == []
    )


@pytest.mark.skipif(not CORPUS.exists(), reason="the annotated corpus is not part of the project")
def test_the_reader_agrees_with_peoples_annotations():
    from benchmarks.flow_corpus import scores

    f1 = {name: row[2] for name, row in scores(CORPUS).items()}
    assert f1["actions"] >= 90 and f1["foods"] >= 85 and f1["links"] >= 70


@pytest.mark.parametrize("name", ["oil", "Dijon mustard"])
def test_the_full_stop_of_a_unit_ends_no_phrase(name):
    graph = flow(f"3 tbsp {name}; 200 g rice", f"Stir 2 Tbsp. {name} into the rice.")
    assert str(graph.triples[0]).startswith(f"([{name.lower()} [2 Tbsp], rice], stir(")
