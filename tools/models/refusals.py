"""What a failed request to a model's server means: leave a field out, try again, or tell the cook."""

import re
from collections.abc import Collection

import openai

from tools.base.text import one_line

_LONGEST_PAUSE = 10.0
_REFUSED_KEY = "refused the key; check api_key"
_BY_STATUS = {
    401: _REFUSED_KEY,
    403: _REFUSED_KEY,
    404: "has no model {name} at that address; check model and server_url",
    429: "is busy or over its quota; try again later",
}
_SHORT_CONTEXT = re.compile(r"context[ _](?:length|size|window)", re.IGNORECASE)


class BrokenOff(Exception):
    """A stream ended before the reply did."""


def _refusal(error: Exception) -> str | None:
    if isinstance(error, openai.APIStatusError) and error.status_code in (400, 422, 500, 501):
        return str(error.body)
    return None


def refuses_tools(error: Exception) -> bool:
    return "tool" in (_refusal(error) or "")


def blamed(error: Exception, fields: Collection[str], wishes: Collection[str]) -> set[str]:
    """The fields to try without: one that the refusal names, and otherwise every wish."""
    if (said := _refusal(error)) is None or _SHORT_CONTEXT.search(said):
        return set()
    named = {field for field in fields if field in said}
    if "max_completion_tokens" not in said:
        named.discard("max_tokens")
    if named & set(wishes):
        return set(wishes)
    return set() if isinstance(error, openai.InternalServerError) else named or set(wishes)


def may_pass(error: Exception) -> bool:
    if isinstance(error, openai.APIStatusError):
        return error.status_code in (408, 429) or error.status_code >= 500
    return isinstance(error, openai.APIConnectionError | BrokenOff)


def asked_pause(error: Exception) -> float | None:
    asked = error.response.headers.get("retry-after", "") if isinstance(error, openai.APIStatusError) else ""
    return min(float(asked), _LONGEST_PAUSE) if asked.isdecimal() else None


def _failed_to_connect(error: BaseException | None) -> bool:
    """By name, as releases of openai differ in which HTTP library they wrap."""
    return error is not None and (
        type(error).__name__ in ("ConnectError", "ConnectTimeout") or _failed_to_connect(error.__cause__)
    )


def trouble(error: Exception, name: str, api_key: str) -> str:
    """The end of a sentence that begins "The server"."""
    if _failed_to_connect(error):
        return "cannot be reached; start it, or check server_url"
    if isinstance(error, openai.APIConnectionError | BrokenOff):
        return "stopped before its reply was whole; check its log"
    if not isinstance(error, openai.APIError):
        return "sent a broken reply; check that server_url names an OpenAI-compatible API"
    status = getattr(error, "status_code", None)
    if status in _BY_STATUS:
        return _BY_STATUS[status].format(name=name)
    details = error.body if isinstance(error.body, dict) else {"message": error.body}
    said = one_line(str(details.get("message") or details.get("detail") or ""))
    if _SHORT_CONTEXT.search(said):
        return f"gives {name} too short a context; raise it to 8,192 tokens or more"
    if api_key:
        said = said.replace(api_key, "***")
    said = re.split(r"\.(?:\s|$)", said)[0][:160]
    return f"answered with {f'error {status}' if status else 'an error'}{f' ({said})' if said else ''}; check its log"
