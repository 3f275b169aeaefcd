import zlib
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphs.routing import router as router_module
from graphs.routing.examples import read_labelled, training_examples
from graphs.routing.intents import Intent, Request
from graphs.routing.message import KNOWLEDGE, Message
from graphs.routing.router import Router
from graphs.routing.train import DEFAULT_ENCODER
from graphs.routing.weights import SHIPPED, Weights, weights_key
from graphs.routing.wording import classes_of, respelled
from tools.models.encoders import SentenceEncoder

HELD_OUT = read_labelled(Path(__file__).with_name("routing_held_out.txt"))
CHATTY = read_labelled(Path(__file__).with_name("routing_held_out_chatty.txt"))


def shipped_weights():
    return Weights.load(SHIPPED, weights_key(DEFAULT_ENCODER))


@pytest.fixture(scope="module")
def router(tmp_path_factory):
    assert shipped_weights(), "Run `python -m graphs.routing.train`."
    return Router(SentenceEncoder(DEFAULT_ENCODER, "cpu"), tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module")
def held_out_routings(router):
    def route(example):
        usual = KNOWLEDGE["recipe_is_open"].get(example.intents[0], 0.5) >= 0.5
        has_recipe = usual if example.has_recipe is None else example.has_recipe
        return router.route(example.text, has_recipe=has_recipe, attachment=example.attachment)

    return [(example, route(example)) for example in HELD_OUT]


def intents(routing):
    return tuple(request.intent for request in routing.requests)


def test_shipped_weights_are_fresh_and_small():
    assert shipped_weights(), "Run `python -m graphs.routing.train`."
    assert SHIPPED.stat().st_size < 1_500_000


def test_no_example_has_two_meanings_in_one_context():
    meanings = {(e.text.lower(), e.has_recipe, e.attachment, e.intents) for e in training_examples()}
    assert [key for key, count in Counter(meaning[:3] for meaning in meanings).items() if count > 1] == []


def test_held_out_messages_are_not_examples():
    assert not {e.text.lower() for e in HELD_OUT + CHATTY} & {e.text.lower() for e in training_examples()}


def test_every_marked_split_is_a_possible_cut():
    for example in training_examples():
        assert len(example.parts) == len(example.intents), example
        cuts = Message(example.text, True, example.attachment).cuts() if example.marks else []
        assert all(any(mark in cut.span for cut in cuts) for mark in example.marks), example


def test_held_out_accuracy(held_out_routings):
    wrong = [example.text for example, routing in held_out_routings if intents(routing) != example.intents]
    assert len(wrong) <= 0.06 * len(HELD_OUT), wrong


def test_accuracy_on_chatty_messages_while_a_recipe_is_open(router):
    def route(example):
        has_recipe = example.has_recipe is not False
        return router.route(example.text, has_recipe=has_recipe, attachment=example.attachment)

    wrong = [example.text for example in CHATTY if intents(route(example)) != example.intents]
    assert len(wrong) <= 0.07 * len(CHATTY), wrong


def test_it_seldom_asks_and_then_has_another_reading(held_out_routings):
    unsure = [routing for _, routing in held_out_routings if not routing.sure]
    assert 0 < len(unsure) <= 0.05 * len(HELD_OUT)
    assert all(routing.runner_up for routing in unsure)


def test_no_question_is_acted_on_as_a_change(held_out_routings):
    for example, routing in held_out_routings:
        if example.intents == (Intent.QUESTION,) and routing.sure:
            assert not set(intents(routing)) & set(KNOWLEDGE["changes"]), example.text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Make it vegan and tell me the calories",
            [("customize", "Make it vegan"), ("nutrition", "tell me the calories")],
        ),
        ("no onion, add spinach", [("customize", "no onion, add spinach")]),
        (
            "add salt and pepper, then make it for 6",
            [("customize", "add salt and pepper"), ("scale", "make it for 6")],
        ),
        (
            "make it dairy free, halve it and save it",
            [("customize", "make it dairy free"), ("scale", "halve it"), ("save", "save it")],
        ),
        ("thanks! now double it", [("scale", "thanks! now double it")]),
    ],
)
def test_each_request_gets_its_own_words_in_order(router, text, expected):
    requests = router.route(text, has_recipe=True, attachment=None).requests
    assert requests == tuple(Request(Intent(intent), words) for intent, words in expected)


@pytest.mark.parametrize(
    ("text", "attachment", "expected"),
    [
        ("", None, "chat"),
        ("", "photo", "recipe"),
        ("", "video", "video"),
        ("", "url", "import"),
        (" ", "file", "import"),
        ("/tmp/save/undo.JPG", "photo", "recipe"),
        ("https://youtu.be/abc", "url", "video"),
        ("https://www.youtube.com/watch?v=abc", None, "video"),
        ("https://example.com/vegan-shopping-list", "url", "import"),
        ("https://notyoutube.com/stew", "url", "import"),
    ],
)
def test_an_attachment_alone(router, text, attachment, expected):
    routing = router.route(text, has_recipe=False, attachment=attachment)
    assert (intents(routing), routing.sure) == ((expected,), True)


def test_the_open_recipe_decides_between_a_change_and_a_fact(router):
    text = "my daughter hates leeks"
    assert intents(router.route(text, has_recipe=True, attachment=None)) == ("customize",)
    assert intents(router.route(text, has_recipe=False, attachment=None)) == ("remember",)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(st.text(max_size=12) | st.sampled_from([" and ", ", ", "double it", "save", " a.jpg", "\n"])),
    st.booleans(),
    st.sampled_from([None, "photo", "video", "url", "file"]),
)
def test_any_text_gives_requests_made_of_its_own_words(router, pieces, has_recipe, attachment):
    text = "".join(pieces)
    requests = router.route(text, has_recipe=has_recipe, attachment=attachment).requests
    assert requests
    assert all(request.text.removesuffix("?") in text for request in requests)


def test_typos_are_put_right_and_foods_are_left_alone():
    assert respelled("remmeber the shoppnig for sorrel") == "remember the shopping for sorrel"


def test_words_fall_into_classes():
    assert classes_of("swap the red wine for 2 cups") == ["SWAP", "the", "FOOD", "for", "NUMBER", "UNIT"]


class BagOfWords:
    name = "bag-of-words"

    def __init__(self):
        self.encoded = 0

    def encode(self, texts):
        self.encoded += len(texts)
        vectors = np.full((len(texts), 16), 0.01, np.float32)
        for row, text in enumerate(texts):
            for word in text.split():
                vectors[row, zlib.crc32(word.encode()) % 16] += 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def test_another_encoder_is_fitted_once_and_a_damaged_file_again(tmp_path, monkeypatch):
    few = training_examples()[::12]
    monkeypatch.setattr(router_module, "training_examples", lambda: few)

    def texts_encoded_to_route():
        encoder = BagOfWords()
        routing = Router(encoder, tmp_path).route("how many calories", has_recipe=True, attachment=None)
        assert intents(routing) == ("nutrition",)
        return encoder.encoded

    assert texts_encoded_to_route() > len(few)
    assert texts_encoded_to_route() == 1
    (stored,) = tmp_path.iterdir()
    stored.write_bytes(stored.read_bytes()[:100])
    assert texts_encoded_to_route() > len(few)
