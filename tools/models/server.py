"""A model behind any OpenAI-compatible server."""

import base64
import json
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from PIL.Image import Image

from tools.base.address import server_address
from tools.base.errors import BadInput
from tools.models.interfaces import Abilities
from tools.models.photos import to_jpeg
from tools.models.progress import report_written
from tools.models.replies import json_in, without_thoughts, yes_probability
from tools.models.slots import Slots
from tools.models.waiting import all_awaited

if TYPE_CHECKING:
    from langchain_core.messages import ToolCall
    from langchain_core.tools import BaseTool

    from tools.models.connection import Connection

_PHOTO_SIDE = 768
_VERDICT_TOKENS = 8
_TOOL_CALL_TOKENS = 1024


class ServerModel:
    """`timeout` is the seconds for which the server may answer nothing. `concurrency` holds across threads."""

    def __init__(
        self,
        name: str,
        url: str,
        api_key: str | None = None,
        timeout: float = 180,
        writes: bool = True,
        calls_tools: bool = True,
        concurrency: int = 4,
    ) -> None:
        self.name = name
        self.abilities = Abilities(writes=writes, calls_tools=calls_tools)
        self._url = _base_url(url)
        self._api_key = (api_key or "").strip()
        if not re.fullmatch(r"[!-~]*", self._api_key):
            raise BadInput("api_key holds a space or a character that no key has; paste it again.")
        self._slots = Slots(concurrency, timeout)

    def complete(
        self,
        prompts: Sequence[str],
        *,
        photo: Image | None = None,
        max_tokens: int,
        schema: Mapping[str, Any] | None = None,
    ) -> list[str]:
        """A server may ignore the schema, so the caller still has to validate each reply."""
        if not prompts:
            return []
        attached, connection = _attached(photo), self._connection

        async def write(prompt: str) -> str:
            if schema is None:
                reply = await connection.ask(prompt, attached, max_tokens, streams=len(prompts) == 1)
                return without_thoughts(reply.text)
            reply = await connection.ask(
                f"{prompt}\n\nReply with JSON alone, in this schema: {json.dumps(dict(schema))}",
                attached,
                max_tokens,
                wishes={
                    "response_format": {
                        "type": "json_schema",
                        "json_schema": {"name": "reply", "schema": dict(schema)},
                    }
                },
            )
            text = without_thoughts(reply.text)
            reasoning = reply.additional_kwargs.get("reasoning_content", "")
            return json_in(text or reasoning, schema) or text

        report_written(0, len(prompts))
        return all_awaited(map(write, prompts), lambda done: report_written(done, len(prompts)))

    def confirm(self, photo: Image, questions: Sequence[str]) -> list[float]:
        attached, connection = _attached(photo), self._connection

        async def judge(question: str) -> float:
            reply = await connection.ask(
                f"{question}\nAnswer yes or no.",
                attached,
                _VERDICT_TOKENS,
                wishes={"logprobs": True, "top_logprobs": 5},
            )
            return yes_probability(without_thoughts(reply.text), reply.response_metadata.get("logprobs"))

        return all_awaited(map(judge, questions))

    def choose_tools(self, prompt: str, tools: Sequence["BaseTool"]) -> list["ToolCall"]:
        if not tools:
            return []
        [reply] = all_awaited([self._connection.ask(prompt, [], _TOOL_CALL_TOKENS, tools=tools)])
        offered = {tool.name for tool in tools}
        return [call for call in reply.tool_calls if call["name"] in offered]

    @cached_property
    def _connection(self) -> "Connection":
        from tools.models.connection import Connection

        return Connection(self.name, self._url, self._api_key, self._slots)


def _base_url(url: str) -> str:
    parts = server_address(
        url, "server_url must look like http://localhost:11434/v1, with any key in api_key."
    )
    path = parts.path.removesuffix("/chat/completions")
    return f"{parts.scheme}://{parts.netloc}{path or '/v1'}"


def _attached(photo: Image | None) -> list[dict[str, Any]]:
    if photo is None:
        return []
    jpeg = base64.b64encode(to_jpeg(photo, _PHOTO_SIDE)).decode()
    return [{"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{jpeg}"}}]
