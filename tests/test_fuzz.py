"""Whatever is typed, said or subtitled, a parser gives a result or a SousError."""

from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from benchmarks.stand_in import StandIn
from graphs.routing.examples import lines_in
from tests.support import OMELETTE
from tools.answer.answerer import Answerer
from tools.base.errors import BadInput, SousError
from tools.code.code import code_of
from tools.code.questions import plan_answer, timeline_for
from tools.cook.cards import cards_of
from tools.cook.orders import read_orders
from tools.cook.timekeeping import carry_out
from tools.cook.timers import Timers
from tools.cookbook.schema import open_store
from tools.generate.query import read_query
from tools.generate.wish import read_wish
from tools.household.defaults import servings_told
from tools.household.statements import restrictions_told
from tools.illustrate.prompting import scene_prompts
from tools.illustrate.requests import wanted_in
from tools.measure.convert import convert
from tools.measure.scale import scale
from tools.nutrition.reply import nutrition_reply
from tools.nutrition.totals import nutrition
from tools.recipe.recipe import Recipe
from tools.shopping.basket import Basket
from tools.shopping.errands import run_errand
from tools.shopping.requests import actions_in
from tools.video.assembly import assemble
from tools.video.lines import Line
from tools.video.listing import Listing
from tools.video.scenes import spoken_scenes
from tools.video.steps import Narration, grouped
from tools.video.subtitles import read_subtitles

RECIPE = Recipe.from_text(OMELETTE)
EXAMPLES = Path(__file__).parents[1] / "graphs/routing/data/examples"
NUMBERS = ["0", "0.0", "1/0", "0/1", "½", "-1", "5-2", "1e9", "²", "٣", "1,5", "0 x 0", "9" * 25, "9" * 400]
MARKS = [*"()[]{}\\*+?.,;:%/-–'\"\n\t\0İſß", "", "and", "not", "half", "it"]


@cache
def answerer():
    encoder = StandIn("sentence-transformers/all-MiniLM-L6-v2")
    return Answerer(encoder, encoder.encode, None, lambda words: [RECIPE])


def shop(words):
    basket = Basket()
    basket.add_recipe(RECIPE)
    for action in actions_in(words):
        if action.name in ("add", "have", "out", "tick", "remove"):
            run_errand(basket, action)
    return str(basket.shown(()))


def keep_time(words):
    with TemporaryDirectory() as home, closing(open_store(Path(home))) as database:
        timers = Timers(database, "chat")
        for order in read_orders("set a timer for 5 minutes")[1] + read_orders(words)[1]:
            carry_out(order, timers, cards_of(RECIPE), 2)


def hear(words):
    narration = Narration.of([Line(0, 5, "crack two eggs into a bowl"), Line(5, 9, words)])
    scenes = spoken_scenes(grouped(narration.orders), 10)
    return assemble(scenes, narration, Listing.of(narration.actions, "Eggs"), "Eggs")


def use(recipe):
    code = code_of(recipe)
    compile(code.python, "recipe", "exec")
    (basket := Basket()).add_recipe(recipe)
    forms = code.mermaid, code.diagram, code.timeline("7pm"), scene_prompts(recipe), str(basket.shown(()))
    cards = [card.written(len(recipe.steps)) for card in cards_of(recipe)]
    return forms, cards, nutrition(recipe).written(), convert(recipe, "metric"), scale(recipe, "double")


def with_step(words):
    return use(Recipe.from_text(f"{OMELETTE}4. {words}\n"))


def with_line(words):
    return use(Recipe.from_text(OMELETTE.replace("- 4 eggs", f"- 4 eggs\n- {words}")))


STEPS = [
    "Bake the eggs in a 20 x 30 cm tin at 180°C for 25-30 minutes, turning every 5 minutes.",
    "Add 2 tbsp of the milk and half of the butter, then chill for 2 hours 30 minutes or overnight.",
    "Meanwhile, divide into 4 portions of 50 g, roll 3 mm thick, and repeat steps 1 to 2 with the rest.",
    "now add two and a half cups of flour and like 3 eggs and bake at 350 for 20 minutes",
]
LINES = [
    "2 (400 g) cans tomatoes, drained",
    "1 cup plus 2 tbsp flour",
    "2-3 cloves garlic",
    "juice of 1 lemon",
]
# Each parser, with real input to damage: the router's examples of an intent, or a list.
PARSERS = {
    "scale": (lambda words: scale(RECIPE, words), "scale"),
    "convert": (lambda words: convert(RECIPE, words), "convert"),
    "nutrition": (lambda words: nutrition_reply(RECIPE, words), "nutrition"),
    "question": (lambda words: answerer().answer(words, RECIPE), "question"),
    "plan": (lambda words: (plan_answer(RECIPE, words), timeline_for(code_of(RECIPE), words)), "code"),
    "pictures": (lambda words: wanted_in(RECIPE, words), "images"),
    "search": (read_query, "search"),
    "dish": (read_wish, "recipe"),
    "household": (lambda words: (restrictions_told(words), servings_told(words)), "remember"),
    "shopping": (shop, "shopping"),
    "timers": (keep_time, "cook"),
    "speech": (hear, STEPS),
    "step": (with_step, STEPS),
    "line": (with_line, LINES),
}


@cache
def real_input(name):
    source = PARSERS[name][1]
    lines = lines_in(EXAMPLES / f"{source}.txt") if isinstance(source, str) else source
    return [line.rpartition("} ")[2] for line in lines]


@st.composite
def damaged(draw, texts):
    """One of them, with odd numbers for its own, and other words put in or over."""
    words = draw(st.sampled_from(texts)).split(" ")
    words = [draw(st.sampled_from([word, *NUMBERS])) if word.isdigit() else word for word in words]
    odd = st.sampled_from([*NUMBERS, *MARKS, *draw(st.sampled_from(texts)).split()]) | st.text(max_size=3)
    for _ in range(draw(st.integers(0, 3))):
        place = draw(st.integers(0, len(words)))
        words[place : place + draw(st.integers(0, 1))] = [draw(odd)]
    return " ".join(words)


def read_or_refuse(parse, text):
    try:
        parse(text)
    except SousError as error:
        assert str(error)


@pytest.mark.parametrize("name", PARSERS)
@settings(max_examples=15)
@given(data=st.data())
def test_damaged_words_are_read_or_refused(name, data):
    read_or_refuse(PARSERS[name][0], data.draw(damaged(real_input(name))))


@pytest.mark.parametrize("wish", ["fewer 1/0", "make 1/0 of it", "increase by 1/0"])
def test_a_fraction_that_is_none_scales_nothing(wish):
    with pytest.raises(SousError):
        scale(RECIPE, wish)
    read_or_refuse(PARSERS["scale"][0], f"{wish}, or 3 1/1")


def test_the_end_of_a_long_message_is_read():
    story = "we talked and talked about that weekend. " * 90
    assert "4 eggs" in answerer().answer(f"{story}How many eggs?", RECIPE).text
    assert "7:00 pm" in plan_answer(RECIPE, f"{story}When do I start for dinner at 7?")


@pytest.mark.parametrize(
    ("name", "words", "limit"),
    [
        ("scale", f"double it{', please' * 300} except the salt", "2,000 characters"),
        ("convert", f"metric{', please' * 300} except the milk", "2,000 characters"),
        ("question", "why? " * 21, "20 questions"),
        ("line", f"1 cup flour{' plus 2 g' * 500}", "20 amounts"),
    ],
    ids=["scale", "convert", "question", "line"],
)
def test_too_much_is_refused_and_not_half_read(name, words, limit):
    with pytest.raises(BadInput, match=limit):
        PARSERS[name][0](words)


@pytest.mark.parametrize(
    ("name", "words"),
    [("household", "my kıds hate olıves"), ("step", "Chıll overnıght."), ("line", "juİce of 1 lemon")],
)
def test_the_letters_of_a_turkish_keyboard_are_read(name, words):
    assert PARSERS[name][0](words)[0]


SUBTITLES = [
    "1 \n00:00: 01 ,000 --> 00:00: 04 ,000 \n <i> Chop </i> it. \n\n2\n00:00:05,000 --> 00:00:06,000\n Fry it.",
    "WEBVTT \n\n00: 01 .000 --> 00: 04 .000 align:start \n <v Cook> Add salt &amp; &#1114112; pepper [music]",
]


@settings(max_examples=40)
@given(damaged(SUBTITLES))
@example(text=SUBTITLES[1].replace("1114112", "9" * 5000))
def test_damaged_subtitles_give_lines_that_end_after_they_start(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "soup.srt"
    path.write_text(text.replace(": ", ":").replace(" ,", ",").replace(" .", "."), "utf-8")
    with suppress(BadInput):
        assert all(line.text and line.start <= line.end for line in read_subtitles(path))
