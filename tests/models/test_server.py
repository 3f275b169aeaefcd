import base64
import io
import json
import math
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest
from langchain_core.tools import tool
from PIL import Image

from assistant.configured_model import ConfiguredModel
from assistant.settings import load_settings
from tools.base.errors import BadInput, Cancelled, ModelError
from tools.base.job import Job, Progress, Token
from tools.models import connection
from tools.models.replies import json_in, yes_probability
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


def ended(reason):
    return [json.dumps({"choices": [{"index": 0, "delta": {}, "finish_reason": reason}]}), "[DONE]"]


def stream(request, pieces, ending=None, headers=()):
    chunks = [{"choices": [{"index": 0, "delta": {"role": "assistant", "content": p}}]} for p in pieces]
    lines = [*map(json.dumps, chunks), *(ended("stop") if ending is None else ending)]
    request.reply(
        "".join(f"data: {line}\n\n" for line in lines).encode(),
        headers={"Content-Type": "text/event-stream", **dict(headers)},
    )


def title(model):
    return model.complete(["Name it."], max_tokens=20, schema=SCHEMA)[0]


def test_one_request_a_prompt_and_no_more_at_once_than_set_whatever_the_threads(mock_server, events):
    model = ConfiguredModel(
        load_settings(model="chef", server_url=mock_server.url, api_key=KEY, concurrency=3)
    )
    three, active, most = threading.Barrier(3, timeout=20), [], []

    def echo(request):
        active.append(request)
        most.append(len(active))
        three.wait()
        time.sleep(0.03)  # For a fourth to arrive, if one was sent.
        active.remove(request)
        answer(request, request.body["messages"][0]["content"].upper())

    mock_server.respond = echo
    assert model.complete(list("abcdef"), max_tokens=7) == list("ABCDEF")
    with ThreadPoolExecutor(6) as pool:
        assert (
            list(pool.map(lambda _: model.complete(["g", "h"], max_tokens=7), range(6))) == [["G", "H"]] * 6
        )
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


def test_cancelling_hangs_up_and_frees_the_slot(mock_server):
    model, job, hung_up = ServerModel("chef", mock_server.url, concurrency=1), Job(), threading.Event()
    mock_server.respond = lambda request: (job.stop.set(), request.rfile.read(), hung_up.set())
    with job.running(), pytest.raises(Cancelled):
        model.complete(["a", "b", "c"], max_tokens=9)
    assert hung_up.wait(20)
    mock_server.respond = lambda request: answer(request, SOUP)
    assert (title(model), len(mock_server.requests)) == (SOUP, 2)


def test_a_server_that_answers_one_at_a_time_is_not_taken_for_hung(mock_server):
    queue = threading.Lock()

    def in_turn(request):
        with queue:
            time.sleep(0.2)
            answer(request, "Done")

    mock_server.respond = in_turn
    model = ServerModel("chef", mock_server.url, timeout=1.5, concurrency=9)
    assert model.complete(["How?"] * 9, max_tokens=9) == ["Done"] * 9


@pytest.mark.parametrize(
    ("piece", "pause", "timeout", "advice"),
    [(b": ping\n\n", 0.02, 0.3, r"within 0\.3 seconds"), (b"x" * 100_000, 0, 60, "over 2,000,000 bytes")],
    ids=["drip", "flood"],
)
@pytest.mark.parametrize("schema", [None, SCHEMA])
def test_a_reply_without_end_is_given_up(mock_server, piece, pause, timeout, advice, schema):
    def endless(request):
        request.reply(b"", headers={"Content-Type": "text/event-stream", "Content-Length": str(10**12)})
        while not mock_server.closing.wait(pause):
            request.wfile.write(piece)

    mock_server.respond = endless
    with pytest.raises(ModelError, match=advice):
        ServerModel("chef", mock_server.url, timeout=timeout).complete(["How?"], max_tokens=9, schema=schema)


@pytest.mark.parametrize(
    ("ending", "headers", "advice"),
    [
        ([], {}, "stopped before its reply was whole"),
        ([], {"Content-Length": "9999"}, "stopped before its reply was whole"),
        (ended("abort"), {}, "stopped before its reply was whole"),
        (['{"error": {"message": "out of memory"}}', "[DONE]"], {}, r"an error \(out of memory\)"),
        (['{"choi'], {}, "broken reply"),
    ],
)
def test_half_a_stream_is_not_taken_for_the_reply(model, mock_server, ending, headers, advice):
    mock_server.respond = lambda request: stream(request, ["Bake for 1"], ending, headers)
    with pytest.raises(ModelError, match=advice):
        model.complete(["How long?"], max_tokens=9)
    assert len(mock_server.requests) == 1


@pytest.mark.parametrize(
    "body",
    [b"", b"null", b"[]", b"\xff\xfe", b"[" * 50_000, {"choices": []}, {"choices": [{"message": 7}]}],
    ids=len,
)
def test_nonsense_in_place_of_a_reply(model, mock_server, body):
    mock_server.respond = lambda request: request.reply(body)
    with pytest.raises(ModelError, match="broken reply"):
        title(model)


@pytest.mark.parametrize("text", ['{"a":' * 5000, "{" * 1_000_000, f'{{"a": {"9" * 5000}}}'], ids=len)
def test_nonsense_in_a_reply_is_no_json(text):
    assert json_in(text, SCHEMA) is None


@pytest.mark.parametrize(
    "option", [{}, {"token": 1}, *({"token": "no", "logprob": x} for x in (None, math.nan))]
)
def test_nonsense_odds_give_way_to_the_words(option):
    assert yes_probability("Yes", {"content": [{"top_logprobs": [option]}]}) == 1


@pytest.mark.parametrize(
    ("status", "words"),
    [
        (400, "llava:7b does not support tools"),
        (400, '"auto" tool choice requires --enable-auto-tool-choice'),
        (500, "tools param requires --jinja flag"),
    ],
)
def test_a_server_without_tools_is_offered_them_once(model, mock_server, status, words):
    tools = [tool("scale", description="Scale the recipe.")(lambda servings: "")]
    mock_server.respond = lambda request: request.reply({"error": {"message": words}}, status)
    assert [model.choose_tools("We are six.", tools) for _ in range(2)] == [[], []]
    assert len(mock_server.requests) == 1


def test_too_short_a_context_is_named(model, mock_server):
    words = (
        "'max_tokens' or 'max_completion_tokens' is too large: 20. The maximum context length is 16 tokens"
    )
    mock_server.respond = lambda request: request.reply({"error": {"message": words}}, 400)
    with pytest.raises(ModelError, match="too short a context"):
        title(model)
    assert len(mock_server.requests) == 1


@pytest.mark.parametrize(
    "url", ["", "localhost:80", "ftp://localhost", "http://localhost:x", f"http://a:{KEY}@localhost"]
)
def test_bad_addresses(url):
    with pytest.raises(BadInput, match="server_url must look like") as caught:
        ServerModel("chef", url)
    assert KEY not in str(caught.value)
