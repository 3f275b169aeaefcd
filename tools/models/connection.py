"""One request to an OpenAI-compatible server, with its retries and its failures."""

import re
import time
from collections.abc import Mapping, Sequence
from typing import Any

import openai
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.outputs import ChatResult
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from langchain_openai import ChatOpenAI
from langsmith import tracing_context
from pydantic import SecretStr

from tools.base.errors import ModelError, SousError
from tools.base.job import Token, check_cancelled, report
from tools.base.text import one_line, printable
from tools.models.replies import without_thoughts

RETRY_PAUSES = (0.5, 2.0)
_LONGEST_PAUSE = 10.0
_CONNECT_SECONDS = 10.0
_HEADERS = {
    "host",
    "accept",
    "accept-encoding",
    "connection",
    "content-length",
    "content-type",
    "user-agent",
    "x-stainless-raw-response",  # The client reads this one back from its own request.
}
_REFUSED_KEY = "refused the key; check api_key"
_BY_STATUS = {
    401: _REFUSED_KEY,
    403: _REFUSED_KEY,
    404: "has no model {name} at that address; check model and server_url",
    429: "is busy or over its quota; try again later",
}


class _Chat(ChatOpenAI):
    def _create_chat_result(self, response: Any, generation_info: dict[str, Any] | None = None) -> ChatResult:
        """Keeps the reasoning, which LangChain drops and some servers put the whole answer in."""
        result = super()._create_chat_result(response, generation_info)
        message = response.choices[0].message
        reasoning = getattr(message, "reasoning_content", None) or getattr(message, "reasoning", None)
        result.generations[0].message.additional_kwargs["reasoning_content"] = str(reasoning or "")
        return result


class Connection:
    def __init__(self, name: str, url: str, api_key: str, timeout: float) -> None:
        self._name, self._url, self._api_key, self._timeout = name, url, api_key, timeout
        self._refused: set[str] = set()
        self._chat = _Chat(
            model=name,
            base_url=url,
            api_key=SecretStr("unused"),
            openai_proxy=None,
            timeout=openai.Timeout(timeout, connect=min(timeout, _CONNECT_SECONDS)),
            max_retries=0,
            use_responses_api=False,
            http_socket_options=(),
            http_client=openai.DefaultHttpxClient(
                event_hooks={"request": [self._set_headers]}, follow_redirects=False
            ),
        )

    def ask(
        self,
        prompt: str,
        attached: Sequence[dict[str, Any]],
        max_tokens: int,
        *,
        wishes: Mapping[str, Any] | None = None,
        tools: Sequence[BaseTool] = (),
        streams: bool = False,
    ) -> AIMessage:
        """`wishes` are fields of the request that are left out if the server refuses them."""
        text = printable(prompt)
        message = HumanMessage([*attached, {"type": "text", "text": text}] if attached else text)
        # Sent as they are: LangChain would rename max_tokens to a field that many servers ignore.
        body = {"max_tokens": max_tokens, "temperature": 0, **(wishes or {})}
        offer = {"tools": [convert_to_openai_tool(tool) for tool in tools]} if tools else {}
        refused = set(self._refused)
        pauses = iter(RETRY_PAUSES)
        shown: list[str] = []
        while True:
            check_cancelled()
            options = {"extra_body": _without(body, refused), **offer}
            try:
                with tracing_context(enabled=False):
                    reply = self._stream(message, options, shown) if streams else self._send(message, options)
            except SousError:
                raise
            except Exception as error:  # noqa: BLE001 - a reply of the wrong shape can raise nearly anything
                if blamed := _blamed(error, body, wishes or {}) - refused:
                    refused |= blamed
                elif not shown and _may_pass(error) and (pause := next(pauses, None)) is not None:
                    time.sleep(_asked_pause(error) or pause)
                else:
                    # Not chained: the server's own words may hold the key.
                    raise ModelError(f"The server at {self._url} {self._trouble(error)}.") from None
            else:
                self._refused |= refused
                return reply

    def _send(self, message: HumanMessage, options: dict[str, Any]) -> AIMessage:
        # No callbacks, so that a surrounding graph's tracer never sees the photo.
        return self._chat.invoke([message], {"callbacks": []}, stream=False, **options)

    def _stream(self, message: HumanMessage, options: dict[str, Any], shown: list[str]) -> AIMessage:
        text = ""
        for chunk in self._chat.stream([message], {"callbacks": []}, **options):
            check_cancelled()
            text += chunk.text
            if piece := without_thoughts(text)[sum(map(len, shown)) :]:
                shown.append(piece)
                report(Token(piece))
        return AIMessage(text)

    def _set_headers(self, request: Any) -> None:
        """The libraries add keys and account names from the environment, meant for other servers."""
        for header in set(request.headers) - _HEADERS:
            del request.headers[header]
        if self._api_key:
            request.headers["Authorization"] = f"Bearer {self._api_key}"

    def _trouble(self, error: Exception) -> str:
        if isinstance(error, openai.APITimeoutError):
            return f"did not answer within {self._timeout:g} seconds; check it, or choose a smaller model"
        if isinstance(error, openai.APIConnectionError):
            return "cannot be reached; start it, or check server_url"
        if not isinstance(error, openai.APIStatusError):
            return "sent a broken reply; check that server_url names an OpenAI-compatible API"
        if error.status_code in _BY_STATUS:
            return _BY_STATUS[error.status_code].format(name=self._name)
        details = error.body if isinstance(error.body, dict) else {"message": error.body}
        said = one_line(str(details.get("message") or details.get("detail") or ""))
        if self._api_key:
            said = said.replace(self._api_key, "***")
        said = re.split(r"\.(?:\s|$)", said)[0][:160]
        return f"answered with error {error.status_code}{f' ({said})' if said else ''}; check its log"


def _without(body: Mapping[str, Any], refused: set[str]) -> dict[str, Any]:
    kept = {field: value for field, value in body.items() if field not in refused}
    return kept if "max_tokens" in kept else {**kept, "max_completion_tokens": body["max_tokens"]}


def _blamed(error: Exception, body: Mapping[str, Any], wishes: Mapping[str, Any]) -> set[str]:
    """The fields to try without: one that the refusal names, and otherwise every wish."""
    if not isinstance(error, openai.APIStatusError) or error.status_code not in (400, 422, 500, 501):
        return set()
    said = str(error.body)
    named = {field for field in body if field in said}
    if "max_completion_tokens" not in said:
        named.discard("max_tokens")
    if named & set(wishes):
        return set(wishes)
    return set() if error.status_code >= 500 else named or set(wishes)


def _may_pass(error: Exception) -> bool:
    if isinstance(error, openai.APIStatusError):
        return error.status_code in (408, 429) or error.status_code >= 500
    # After a timeout the server may still be at work, and another request would only queue behind it.
    return isinstance(error, openai.APIConnectionError) and not isinstance(error, openai.APITimeoutError)


def _asked_pause(error: Exception) -> float | None:
    asked = error.response.headers.get("retry-after", "") if isinstance(error, openai.APIStatusError) else ""
    return min(int(asked), _LONGEST_PAUSE) if asked.isdecimal() else None
