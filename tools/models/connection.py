"""One request to an OpenAI-compatible server, with its retries.

Requests are coroutines because only those can be stopped: closing the connection also frees the server.
"""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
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
from tools.base.job import Token, report
from tools.base.text import printable
from tools.models import refusals
from tools.models.replies import without_thoughts
from tools.models.slots import Slots

RETRY_PAUSES = (0.5, 2.0)
MOST_BYTES = 2_000_000
_CONNECT_SECONDS = 10.0
# A shorter one is a placeholder such as "none", which a recipe may well contain.
_SHORTEST_SECRET = 12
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


class _Chat(ChatOpenAI):
    def _create_chat_result(self, response: Any, generation_info: dict[str, Any] | None = None) -> ChatResult:
        """Keeps the reasoning, which LangChain drops and some servers put the whole answer in."""
        result = super()._create_chat_result(response, generation_info)
        message = response.choices[0].message
        reasoning = getattr(message, "reasoning_content", None) or getattr(message, "reasoning", None)
        result.generations[0].message.additional_kwargs["reasoning_content"] = str(reasoning or "")
        return result


class Connection:
    def __init__(self, name: str, url: str, api_key: str, slots: Slots) -> None:
        self._name, self._url, self._api_key, self._slots = name, url, api_key, slots
        self._refused: set[str] = set()
        self._chat = _Chat(
            model=name,
            base_url=url,
            api_key=SecretStr("unused"),
            openai_proxy=None,
            timeout=openai.Timeout(None, connect=_CONNECT_SECONDS),
            stream_chunk_timeout=None,
            max_retries=0,
            use_responses_api=False,
            http_socket_options=(),
            http_async_client=openai.DefaultAsyncHttpxClient(
                event_hooks={"request": [self._set_headers], "response": [_limit_size]},
                follow_redirects=False,
            ),
        )

    async def ask(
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
        if tools and "tools" in self._refused:
            return AIMessage("")
        text = printable(prompt)
        message = HumanMessage([*attached, {"type": "text", "text": text}] if attached else text)
        try:
            # After a timeout the server may still be at work, and another try would only queue behind it.
            async with self._slots.taken():
                with tracing_context(enabled=False):
                    return await self._with_retries(message, max_tokens, wishes or {}, tools, streams=streams)
        except TimeoutError:
            trouble = (
                f"did not answer within {self._slots.timeout:g} seconds; check it, or choose a smaller model"
            )
        except SousError:
            raise
        except Exception as error:  # noqa: BLE001 - a reply of the wrong shape can raise nearly anything
            trouble = refusals.trouble(error, self._name, self._api_key)
        # Raised out here so that nothing is chained to it: the server's own words may hold the key.
        raise ModelError(f"The server at {self._url} {trouble}.")

    async def _with_retries(
        self,
        message: HumanMessage,
        max_tokens: int,
        wishes: Mapping[str, Any],
        tools: Sequence[BaseTool],
        *,
        streams: bool,
    ) -> AIMessage:
        # Sent as they are: LangChain would rename max_tokens to a field that many servers ignore.
        body = {"max_tokens": max_tokens, "temperature": 0, **wishes}
        offer = {"tools": [convert_to_openai_tool(tool) for tool in tools]} if tools else {}
        refused = set(self._refused)
        pauses = iter(RETRY_PAUSES)
        shown: list[str] = []
        while True:
            options = {"extra_body": _without(body, refused), **offer}
            try:
                reply = await (
                    self._stream(message, options, shown) if streams else self._send(message, options)
                )
            except Exception as error:
                if tools and refusals.refuses_tools(error):
                    self._refused.add("tools")
                    return AIMessage("")
                if blamed := refusals.blamed(error, body, wishes) - refused:
                    refused |= blamed
                elif not shown and refusals.may_pass(error) and (pause := next(pauses, None)) is not None:
                    await asyncio.sleep(refusals.asked_pause(error) or pause)
                else:
                    raise
            else:
                self._refused |= refused
                return reply

    async def _send(self, message: HumanMessage, options: dict[str, Any]) -> AIMessage:
        # No callbacks, so that a surrounding graph's tracer never sees the photo.
        reply = await self._chat.ainvoke([message], {"callbacks": []}, stream=False, **options)
        reasoning = self._without_key(reply.additional_kwargs["reasoning_content"])
        update = {
            "content": self._without_key(reply.text),
            "additional_kwargs": {"reasoning_content": reasoning},
        }
        return reply.model_copy(update=update)

    async def _stream(self, message: HumanMessage, options: dict[str, Any], shown: list[str]) -> AIMessage:
        text, ending = "", None
        async for chunk in self._chat.astream([message], {"callbacks": []}, **options):
            ending = chunk.response_metadata.get("finish_reason") or ending
            if chunk.text:
                self._slots.server_is_working()
                text = self._without_key(text + chunk.text)
            if piece := without_thoughts(text)[sum(map(len, shown)) :]:
                shown.append(piece)
                report(Token(piece))
        if ending in (None, "abort", "error"):  # "Bake for 1" must not pass for "Bake for 15 minutes".
            raise refusals.BrokenOff
        return AIMessage(text)

    def _without_key(self, text: str) -> str:
        """Replies are stored, and a proxy in trouble may send the request back as one."""
        return (
            printable(text).replace(self._api_key, "***") if len(self._api_key) >= _SHORTEST_SECRET else text
        )

    async def _set_headers(self, request: Any) -> None:
        """The libraries add keys and account names from the environment, meant for other servers."""
        for header in set(request.headers) - _HEADERS:
            del request.headers[header]
        if self._api_key:
            request.headers["Authorization"] = f"Bearer {self._api_key}"


async def _limit_size(response: Any) -> None:
    """The client would read an endless reply until memory ran out."""
    unlimited = response.aiter_bytes

    async def limited() -> AsyncIterator[bytes]:
        size = 0
        async for piece in unlimited():
            if (size := size + len(piece)) > MOST_BYTES:
                raise ModelError(
                    f"The server at {response.url} sent over {MOST_BYTES:,} bytes; check its log."
                )
            yield piece

    response.aiter_bytes = limited


def _without(body: Mapping[str, Any], refused: set[str]) -> dict[str, Any]:
    kept = {field: value for field, value in body.items() if field not in refused}
    return kept if "max_tokens" in kept else {**kept, "max_completion_tokens": body["max_tokens"]}
