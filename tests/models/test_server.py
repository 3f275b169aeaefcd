import base64
import io
import json
import math
import threading
import traceback

import pytest
from langchain_core.tools import tool
from PIL import Image

from tools.base.errors import BadInput, Cancelled, ModelError
from tools.base.job import Job, Progress, Token
from tools.models import connection
from tools.models.replies import json_in
from tools.models.server import ServerModel

KEY = "sk-kitchen-secret"
SCHEMA = {"type": "object", "properties": {"title": {"type": "string"}}}
SOUP = '{"title": "Soup"}'


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(connection, "RETRY_PAUSES", (0.01, 0.01))


@pytest.fixture
def model(mock_server):
    return ServerModel("chef", mock_server.url, KEY)


def answer(request, content, logprobs=None, **fields):
    message = {"role": "assistant", "content": content, **fields}
    request.reply(
        {"choices": [{"index": 0, "message": message, "finish_reason": "stop", "logprobs": logprobs}]}
    )


def stream(request, pieces):
    chunks = [{"choices": [{"index": 0, "delta": {"role": "assistant", "content": p}}]} for p in pieces]
    lines = "".join(f"data: {line}\n\n" for line in [*map(json.dumps, chunks), "[DONE]"])
    request.reply(lines.encode(), headers={"Content-Type": "text/event-stream"})


def title(model):
    return model.complete(["Name it."], max_tokens=20, schema=SCHEMA)[0]


def test_one_request_a_prompt_three_at_a_time(model, mock_server, events):
    three, active, most = threading.Barrier(3, timeout=20), [], []

    def echo(request):
        active.append(request)
        most.append(len(active))
        three.wait()
        active.remove(request)
        answer(request, request.body["messages"][0]["content"].upper())

    mock_server.respond = echo
    assert model.complete(list("abcdef"), max_tokens=7) == list("ABCDEF")
    assert max(most) == 3
    assert events == [Progress("Writing", done, 6) for done in range(7)]
    request = mock_server.requests[0]
    assert (request.path, request.headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert (request.body["max_tokens"], request.body["temperature"], request.body.get("n")) == (7, 0, None)


def test_a_single_reply_is_streamed_without_its_thoughts(model, mock_server, events):
    mock_server.respond = lambda request: stream(request, ["<think>", "hm</think>\n", "Simmer ", "it."])
    assert model.complete(["How?"], max_tokens=9) == ["Simmer it."]
    assert [event.text for event in events if isinstance(event, Token)] == ["Simmer", " it."]


def test_the_photo_is_a_jpeg_without_metadata(model, mock_server, disc):
    photo = disc("red").resize((2000, 1500))
    photo.info["comment"] = b"my street"
    mock_server.respond = lambda request: answer(request, "Yes.")
    assert model.confirm(photo, ["Red?"]) == [1]
    url = mock_server.requests[0].body["messages"][0]["content"][0]["image_url"]["url"]
    data = base64.b64decode(url.removeprefix("data:image/jpeg;base64,"))
    sent = Image.open(io.BytesIO(data))
    assert (sent.format, sent.size, b"my street" in data) == ("JPEG", (768, 576), False)


def test_nothing_from_the_environment_is_sent_or_traced(mock_server, monkeypatch):
    from langchain_core.tracers.langchain import wait_for_all_tracers
    from langsmith.utils import get_env_var

    for name in (
        "OPENAI_API_KEY",
        "OPENAI_ADMIN_KEY",
        "OPENAI_ORG_ID",
        "OPENAI_PROJECT_ID",
        "LANGSMITH_API_KEY",
    ):
        monkeypatch.setenv(name, "private")
    for name in ("OPENAI_BASE_URL", "OPENAI_API_BASE", "LANGSMITH_ENDPOINT"):
        monkeypatch.setenv(name, f"{mock_server.url}/elsewhere")
    monkeypatch.setenv("LANGSMITH_TRACING", "true")
    get_env_var.cache_clear()
    mock_server.respond = lambda request: answer(request, SOUP)
    try:
        assert title(ServerModel("chef", mock_server.url)) == SOUP
        wait_for_all_tracers()
    finally:
        get_env_var.cache_clear()
    [request] = mock_server.requests
    assert request.path == "/v1/chat/completions"
    assert "private" not in str(request.headers) and "Authorization" not in request.headers


@pytest.mark.parametrize(
    ("content", "fields"),
    [
        (f"Here you are:\n```json\n{SOUP}\n```\nEnjoy {{it}}!", {}),
        (f'<think>{{"title": "Stew"}}</think>{SOUP}', {}),
        (None, {"reasoning_content": f'Maybe {{"title": "Stew"}}, or rather {SOUP}'}),
        ("", {"reasoning": SOUP}),
    ],
)
def test_json_is_found_wherever_the_server_put_it(model, mock_server, content, fields):
    mock_server.respond = lambda request: answer(request, content, **fields)
    assert title(model) == SOUP


@pytest.mark.parametrize("text", ['{"steps": [{"text": "Boil."}, {"te', '{"a": 1/2, "b": {"c": 1}}', "Soup"])
def test_a_piece_of_broken_json_is_not_taken_for_the_whole(text):
    assert json_in(text, SCHEMA) is None


@pytest.mark.parametrize(("status", "words"), [(400, "Bad request"), (500, "response_format is unsupported")])
def test_a_refused_schema_is_left_out_from_then_on(model, mock_server, status, words):
    mock_server.respond = lambda request: (
        request.reply({"error": words}, status)
        if "response_format" in request.body
        else answer(request, SOUP)
    )
    assert [title(model), title(model)] == [SOUP, SOUP]
    assert ["response_format" in request.body for request in mock_server.requests] == [True, False, False]
    assert json.dumps(SCHEMA) in mock_server.requests[-1].body["messages"][0]["content"]


def test_a_server_that_wants_the_newer_name_for_max_tokens(model, mock_server):
    refusal = {"error": {"message": "max_tokens is not supported; use max_completion_tokens"}}
    mock_server.respond = lambda r: r.reply(refusal, 400) if "max_tokens" in r.body else answer(r, SOUP)
    assert title(model) == SOUP
    assert mock_server.requests[-1].body["max_completion_tokens"] == 20
    assert "response_format" in mock_server.requests[-1].body


@pytest.mark.parametrize(
    ("content", "odds", "expected"),
    [("Yes", {"Yes": 0.6, " no": 0.2, "It": 0.2}, 0.75), ("**No**, none", {}, 0), ("Not sure", {}, 0.5)],
)
def test_confirm(model, mock_server, disc, content, odds, expected):
    options = [{"token": token, "logprob": math.log(chance)} for token, chance in odds.items()]
    logprobs = {"content": [{**options[0], "top_logprobs": options}]} if odds else None
    mock_server.respond = lambda request: answer(request, content, logprobs)
    assert model.confirm(disc("red"), ["Rice?"]) == pytest.approx([expected])


def test_only_offered_tools_are_chosen_and_none_is_run(model, mock_server):
    @tool
    def scale(servings: int) -> str:
        """Scale the recipe."""
        raise AssertionError

    calls = [
        {"id": name, "type": "function", "function": {"name": name, "arguments": '{"servings": 6}'}}
        for name in ("scale", "invented")
    ]
    mock_server.respond = lambda request: answer(request, None, tool_calls=calls)
    [call] = model.choose_tools("We are six.", [scale])
    assert (call["name"], call["args"]) == ("scale", {"servings": 6})
    assert mock_server.requests[0].body["tools"][0]["function"]["name"] == "scale"


@pytest.mark.parametrize(
    ("status", "tries", "advice"),
    [
        (400, 2, r"error 400 \(Bad key \*\*\*\)"),
        (401, 1, "check api_key"),
        (404, 1, "no model chef"),
        (429, 3, "try again later"),
        (500, 3, "error 500"),
        (200, 1, "broken reply"),
    ],
)
def test_faults_get_bounded_retries_and_a_sentence(model, mock_server, status, tries, advice):
    mock_server.respond = lambda request: request.reply(
        {"error": {"message": f"Bad key {KEY}. Sorry."}}, status
    )
    with pytest.raises(ModelError, match=advice) as caught:
        title(model)
    assert len(mock_server.requests) == tries
    assert KEY not in "".join(traceback.format_exception(caught.value))
    assert ". " not in str(caught.value)


def test_a_web_page_is_not_taken_for_an_empty_reply(model, mock_server):
    mock_server.respond = lambda request: request.reply(b"<html>", headers={"Content-Type": "text/html"})
    with pytest.raises(ModelError, match="broken reply"):
        model.complete(["How?"], max_tokens=9)


def test_a_passing_fault_is_retried(model, mock_server):
    mock_server.respond = lambda r: r.reply({}, 503) if len(mock_server.requests) == 1 else answer(r, SOUP)
    assert title(model) == SOUP


def test_a_server_that_is_down(free_port):
    with pytest.raises(ModelError, match="cannot be reached"):
        title(ServerModel("chef", f"http://127.0.0.1:{free_port()}"))


def test_a_hanging_server_times_out_or_is_cancelled(model, mock_server):
    job = Job()
    mock_server.respond = lambda _: mock_server.closing.wait()
    with pytest.raises(ModelError, match=r"within 0\.2 seconds"):
        title(ServerModel("chef", mock_server.url, timeout=0.2))
    mock_server.respond = lambda _: (job.stop.set(), mock_server.closing.wait())
    with job.running(), pytest.raises(Cancelled):
        title(model)


def test_a_stream_that_stalls_times_out(mock_server):
    def stall(request):
        request.reply(b"\n", headers={"Content-Type": "text/event-stream", "Content-Length": "999"})
        mock_server.closing.wait()

    mock_server.respond = stall
    with pytest.raises(ModelError, match=r"within 0\.2 seconds"):
        ServerModel("chef", mock_server.url, timeout=0.2).complete(["How?"], max_tokens=9)


@pytest.mark.parametrize(
    "url", ["", "localhost:80", "ftp://localhost", "http://localhost:x", f"http://a:{KEY}@localhost"]
)
def test_bad_addresses(url):
    with pytest.raises(BadInput, match="server_url must look like") as caught:
        ServerModel("chef", url)
    assert KEY not in str(caught.value)
