"""A whole conversation over a server that fails. tests/models/test_server.py has the requests' details."""

import json
import logging
from functools import partial

import pytest

from assistant import Failure, Recipe
from tests.faults.stand_ins import open_home
from tests.models.test_server import KEY, answer
from tests.support import OMELETTE, starter_file
from tools.models import connection, server

FAULTS = {
    "hangs": (lambda request: request.server.closing.wait(), "did not answer within"),
    "429": (lambda request: request.reply({}, 429), "try again later"),
    "500": (
        lambda request: request.reply({"error": str(request.headers["Authorization"])}, 500),
        "error 500",
    ),
    "401": (lambda request: request.reply({"error": f"{KEY} is wrong"}, 401), "check api_key"),
    "stops": (lambda request: request.reply(b'{"choi', headers={"Content-Length": "999"}), "stopped before"),
    "nonsense": (lambda request: request.reply(KEY.encode()), "broken reply"),
}


@pytest.fixture
def chat(home, mock_server, monkeypatch, caplog):
    """Whatever the test does, the key must be in no log and no file afterwards."""
    monkeypatch.setattr(connection, "RETRY_PAUSES", (0, 0))
    caplog.set_level(logging.DEBUG)
    with open_home(home, chat_model=None, model="chef", server_url=mock_server.url, api_key=KEY) as sous:
        sous.cookbook.add(starter_file("shakshuka"))
        (opened := sous.conversation()).open(Recipe.from_text(OMELETTE))
        opened.send("/scale for 4")
        yield opened
        assert KEY not in f"{sous.describe()} {sous.settings!r}"
    logged = list(map(caplog.handler.format, caplog.get_records("call")))
    assert any("POST" in line for line in logged) and KEY not in str(logged)
    assert not [
        file for file in home.parent.rglob("*") if file.is_file() and KEY.encode() in file.read_bytes()
    ]


@pytest.mark.parametrize("fault", FAULTS)
def test_the_cook_is_told_and_the_conversation_goes_on(chat, mock_server, monkeypatch, fault):
    if fault == "hangs":
        monkeypatch.setattr(server, "ServerModel", partial(server.ServerModel, timeout=1))
    mock_server.respond, advice = FAULTS[fault]
    before = chat.recipe
    reply = chat.send("/recipe shakshuka")
    assert isinstance(reply, Failure) and advice in reply.text and KEY not in reply.text
    assert len(mock_server.requests) <= 3
    assert chat.recipe == before
    assert chat.send("/undo").recipe.servings == 2


@pytest.mark.parametrize(
    "text", ["", "lorem ipsum", '{"title": 3, "ingredients": [1], "steps": [{}]}', '{"a":' * 3000], ids=len
)
def test_a_reply_that_is_no_recipe_gives_the_cookbooks_own(chat, mock_server, text):
    mock_server.respond = lambda request: answer(request, text)
    stored = Recipe.from_text(starter_file("shakshuka").read_text("utf-8"))
    recipe = chat.send("/recipe shakshuka").recipe
    assert (recipe.ingredients, recipe.steps, recipe.origin.model) == (stored.ingredients, stored.steps, "")


def test_a_key_that_comes_back_as_the_answer_is_not_kept(chat, mock_server):
    mock_server.respond = lambda r: answer(
        r, json.dumps({"answer": f"You sent {r.headers['Authorization']}"})
    )
    assert "You sent Bearer ***" in chat.send("/ask who first wrote about this dish?").text
