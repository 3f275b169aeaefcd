from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from tests.video.hearing import listed, recipe_of, steps
from tools.models.interfaces import SAMPLE_RATE, Heard
from tools.models.voice import Utterance
from tools.recipe.checks import check
from tools.video.lines import Line
from tools.video.listening import is_unsure, listen
from tools.video.media import Media
from tools.video.steps import Narration, grouped

AMOUNTS = [
    row.split("|") for row in Path(__file__).with_name("spoken_amounts.psv").read_text("utf-8").splitlines()
]
SMALL = "_ one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"  # noqa: E501
TENS = "_ _ twenty thirty forty fifty sixty seventy eighty ninety"


def in_words(number):
    if number >= 100:
        return f"{in_words(number // 100)} hundred" + (
            f" and {in_words(number % 100)}" if number % 100 else ""
        )
    if number >= 20:
        return TENS.split()[number // 10] + (f" {in_words(number % 10)}" if number % 10 else "")
    return SMALL.split()[number]


@pytest.mark.parametrize(("said", "lines"), AMOUNTS)
def test_amounts_are_as_said_or_left_open(said, lines):
    assert listed(recipe_of(said)) == lines.split(";")


@given(st.integers(1, 999))
@examples(max_examples=60)
def test_any_spoken_number(number):
    assert listed(recipe_of(f"add {in_words(number)} grams of rice")) == [f"{number} g rice"]


@pytest.mark.parametrize(
    ("said", "step"),
    [
        (
            "bake the fish at three fifty for twenty five minutes",
            "Bake the fish at 350 degrees for 25 minutes.",
        ),
        ("Bake the fish at 3.50 for 20 minutes.", "Bake the fish at 350 degrees for 20 minutes."),
        ("roast the beets at four twenty five", "Roast the beets at 425 degrees."),
        ("bake the bread at two hundred degrees celsius", "Bake the bread at 200°C."),
        ("Roast the leeks at 400°F for 10-12 minutes.", "Roast the leeks at 400°F for 10–12 minutes."),
        ("simmer the beans for an hour and a half", "Simmer the beans for 1½ hours."),
        ("simmer the beans for half an hour", "Simmer the beans for 30 minutes."),
        ("fry the onions for five ten minutes", "Fry the onions for 5–10 minutes."),
        ("fry the onions for a couple of minutes until soft", "Fry the onions for 2 minutes until soft."),
        ("Boil the rice. That will take about ten minutes.", "Boil the rice for 10 minutes."),
        ("so now we're gonna go ahead and chop up our onion", "Chop the onion."),
        ("Here I have a leek. I'm going to slice it thinly.", "Thinly slice the leek."),
        ("In a large bowl, whisk two eggs.", "Whisk the eggs in a large bowl."),
        ("Deglaze with the wine.", "Deglaze with the wine."),
        ("I chopped two carrots and I fried them in butter.", "Chop the carrots and fry in butter."),
    ],
)
def test_speech_becomes_an_order(said, step):
    assert steps(recipe_of(said))[0] == step


@pytest.mark.parametrize(
    "said",
    [
        "I like to add peanuts",
        "what I'm going to add next is some peanuts",
        "and in go the peanuts",
        "the peanuts go in last",
        "the peanuts are added at the end",
        "we'll finish with a sprinkle of peanuts",
        "topped with crushed peanuts",
        "add some nuts like cashews or peanuts",
        "add salt because it needs it, and some peanuts",
        "my secret is two spoons of peanut butter",
        "if you like you can throw in some peanuts",
        "I've already added the peanuts",
        "don't forget to add the peanuts",
        "pour over the peanut sauce",
        "you'll also need peanut oil",
        "a handful of peanuts",
        "hit it with some peanuts",
        "add milk water and peanuts",
        "now add peanuts and don't forget to subscribe",
        "add peanuts today we are going all out",
        "add the peanuts I showed you in the last video",
        "add the mixture of sugar and peanuts",
        "instead of almonds I'm using peanuts",
        "I don't have almonds so I'll add peanuts",
        "serve it with satay sauce",
        "peanuts go really well, so let's put some in",
        "and last but not least, peanuts",
        "now the peanuts",
        "it needs peanuts",
        "whack in the peanuts",
        "add as many peanuts as you like",
        "don't be shy with the peanuts",
    ],
)
def test_a_food_that_goes_in_is_listed(said):
    recipe = recipe_of("Fry the rice in a wok.", said, apart=5)
    assert any("peanut" in item.contains for item in recipe.ingredients)


@pytest.mark.parametrize(
    "said",
    [
        "Don't add peanuts.",
        "I never use peanuts.",
        "My son is allergic to peanuts.",
        "Add cashews instead of peanuts.",
        "It smells like peanuts.",
        "This video is sponsored by Nutco. Add their roasted peanuts to your basket with my code.",
    ],
)
def test_a_food_that_stays_out_is_only_noted(said):
    recipe = recipe_of("Fry the rice in a wok.", said, apart=5)
    assert not any("peanut" in item.contains for item in recipe.ingredients)
    assert "peanuts (0:0" in " ".join(recipe.notes)


@pytest.mark.parametrize("said", ["Add some zorblax.", "Top it with zorblax.", "Add salt, zorblax and oil."])
def test_a_strange_food_is_listed_as_unchecked(said):
    assert [item.text for item in recipe_of(said).ingredients if not item.known] == ["zorblax"]


def test_a_whole_narration():
    recipe = recipe_of(
        "Hey guys, welcome back to my channel. Today we're making banana bread.",
        "This video is sponsored by FreshBox. They deliver salmon to your door, just add two meals with my code.",
        "First preheat your oven to three fifty.",
        "In a large bowl, mash three ripe bananas with a fork until they're nice and smooth.",
        "Next goes in one egg and three quarters of a cup of brown sugar.",
        "Then we're gonna fold in one and a half cups of flour. Don't overmix it.",
        "If you like, you can throw in a handful of walnuts.",
        "Pour the batter into a loaf pan and bake for about an hour. This serves eight.",
        "Thanks for watching and don't forget to hit subscribe.",
    )
    assert (recipe.title, recipe.servings, check(recipe)) == ("Banana Bread", 8, [])
    assert listed(recipe) == [
        "3 ripe bananas",
        "1 egg",
        "¾ cup brown sugar",
        "1½ cups flour",
        "1 handful walnuts, optional",
    ]
    assert steps(recipe) == [
        "Preheat the oven to 350 degrees.",
        "Mash the bananas in a large bowl with a fork until they are smooth.",
        "Add the egg and brown sugar to the bowl.",
        "Fold in the flour and do not overmix.",
        "Add the walnuts to the bowl (optional).",
        "Pour the batter into a loaf pan and bake for 1 hour.",
    ]
    assert recipe.scaled(2).ingredients[3].quantity.low == 3


def test_an_amount_said_twice_counts_once_and_two_additions_count_twice():
    laid_out = recipe_of("You'll need two eggs.", "Hello there.", "Hello again.", "Beat two eggs.")
    assert listed(laid_out) == ["2 eggs"]
    twice = recipe_of("Heat a tablespoon of oil.", "Add another tablespoon of oil.")
    assert sum(item.quantity.low for item in twice.ingredients) == 2
    assert all("1 tablespoon oil" in step for step in steps(twice))
    shared = recipe_of(
        "You need one cup of sugar.", "Melt a quarter cup of the sugar.", "Add the rest of the sugar."
    )
    assert listed(shared) == ["1 cup sugar"]
    assert steps(shared) == ["Melt ¼ cup sugar.", "Add the remaining sugar to the pan."]


def test_a_number_may_run_over_two_subtitles():
    recipe = recipe_of(Line(0, 2, "add two and"), Line(2, 4, "a half cups of"), Line(4, 5, "flour"))
    assert recipe.ingredients[0].quantity.low == Fraction(5, 2)


def test_a_doubtful_number_is_not_given_as_said():
    recipe = recipe_of(
        Line(65, 68, "Add 50 grams of sugar.", frozenset({1})),
        Line(90, 93, "Bake for 15 minutes.", frozenset({2})),
    )
    assert listed(recipe) == ["sugar"]
    assert recipe.notes == ("I am not sure of the amount of sugar; listen at 1:05. It sounded like 50 g.",)
    assert steps(recipe)[1] == "Bake for 15 minutes (time not heard clearly)."


@pytest.mark.parametrize(
    ("word", "rival", "unsure"),
    [
        ("15", "50", True),
        ("fifty", "15", True),
        ("teaspoons", "tablespoons", True),
        ("1/2", "1/4", True),
        ("2", "two", False),
        ("3-quarters", "3-4", False),
        ("350", "three", False),
        ("cups", "cup", False),
        ("tablespoon", "tbsp", False),
        ("and", "1", False),
    ],
)
def test_only_another_value_is_a_doubt(word, rival, unsure):
    assert is_unsure(Heard(word, 0, 1, (rival,))) is unsure


def test_speech_that_whisper_skips_is_heard_again(monkeypatch):
    voice = [Utterance(start, np.zeros(3 * SAMPLE_RATE, np.float32)) for start in (10, 50)]
    monkeypatch.setattr("tools.video.listening.utterances", lambda _: iter(voice))
    replies = iter(
        [[Heard("[Music]", 0, 1), Heard("Stir.", 1, 3)], [Heard("Add", 0, 1), Heard("nuts.", 1, 3)]]
    )
    transcriber = SimpleNamespace(transcribe=lambda windows: [next(replies) for _ in windows])
    lines = listen(Media(Path("note.wav"), 60, True, False), transcriber)
    assert [(line.start, line.text) for line in lines] == [(10, "Stir."), (50, "Add nuts.")]


def test_a_loop_loses_no_speech_unannounced(monkeypatch):
    voice = [Utterance(start, np.zeros(3 * SAMPLE_RATE, np.float32)) for start in (10, 50, 70)]
    monkeypatch.setattr("tools.video.listening.utterances", lambda _: iter(voice))
    looping = [Heard(word, at / 10, at / 10 + 0.1) for at, word in enumerate(["Add", *["1"] * 89])]
    replies = iter([looping, [Heard("Add", 0, 1), Heard("nuts.", 1, 3)], [Heard("Stir.", 0, 3)], []])
    transcriber = SimpleNamespace(transcribe=lambda windows: [next(replies) for _ in windows])
    lines = listen(Media(Path("note.wav"), 80, True, False), transcriber)
    assert [(line.start, line.text) for line in lines[1:]] == [(10, "Add nuts."), (50, "Stir."), (70, "")]
    assert listed(recipe_of(*lines)) == ["nuts"]


def test_a_comma_at_a_pause_begins_a_line(monkeypatch):
    voice = [Utterance(start, np.zeros(3 * SAMPLE_RATE, np.float32)) for start in (10, 50)]
    monkeypatch.setattr("tools.video.listening.utterances", lambda _: iter(voice))
    words = [
        Heard(word, at, at + 1) for at, word in enumerate(["Add", "salt,", "oil,", "then", "stir", "well."])
    ]
    lines = listen(Media(Path("note.wav"), 60, True, False), SimpleNamespace(transcribe=lambda _: [words]))
    assert [(line.start, line.text) for line in lines] == [(10, "Add salt, oil,"), (50, "then stir well.")]


def test_what_the_video_leaves_out_is_marked():
    recipe = recipe_of("You need a pound of chicken and two eggs.", "Slice the chicken.")
    assert steps(recipe) == [
        "Have the eggs ready.",
        "Slice the chicken.",
        "Not in the video: cook the chicken through before eating.",
    ]
    assert check(recipe) == []


def test_a_cut_in_the_picture_ends_a_step():
    orders = Narration.of([Line(0, 2, "Add the flour."), Line(5, 7, "Add the eggs.")]).orders
    assert (len(grouped(orders)), len(grouped(orders, cuts=[4]))) == (1, 2)


@pytest.mark.parametrize(
    "said",
    [
        "Add some oil to the chain and wipe it. Pour water on it. Afterwards I had a sandwich and an apple.",
        "Mix the cement with two litres of water and spread it on the wall.",
        "I put the apple on the table and left.",
    ],
)
def test_other_work_is_not_cooking(said):
    assert not Narration.of([Line(0, 9, said)]).is_cooking


WORDS = (
    "add the a of and half two three fifty 1/2 0 7-3 cup cups grams flour eggs chicken salt until not don't "
    "pan oven bake "
    "for minutes it , . or each let rest take out i have to degrees another point dozen sponsor with in <b> ‽ ½"
)


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=25))
@examples(max_examples=150)
def test_no_jumble_of_words_breaks_it(words):
    recipe = recipe_of(" ".join(words))
    assert "‽" not in str(recipe)
    assert not {fault.kind for fault in check(recipe)} & {"unlisted", "loop"}
