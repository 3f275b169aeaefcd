"""Finds the answer in what a server's model wrote."""

import json
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from tools.base.text import printable

_THOUGHTS = re.compile(r"\A\s*<think>.*?(?:</think>|\Z)", re.DOTALL)
_VERDICT = re.compile(r"\W*(yes|no)\b", re.IGNORECASE)
# Far above any token limit of ours. Each false start costs a pass over the text before it.
_MOST_CHARACTERS = 60_000


def without_thoughts(text: str) -> str:
    return _THOUGHTS.sub("", printable(text)).strip()


def json_in(text: str, schema: Mapping[str, Any]) -> str | None:
    """The last whole JSON value among prose or code fences; never a part of one that was cut off."""
    if len(text) > _MOST_CHARACTERS:
        return None
    opener = "[" if schema.get("type") == "array" else "{"
    found, end = None, 0
    while (start := text.find(opener, end)) >= 0:
        try:
            _, end = json.JSONDecoder().raw_decode(text, start)
            found = text[start:end]
        except json.JSONDecodeError as error:
            if error.pos > start + 1 and '"' in text[start : error.pos + 1]:
                return None  # It began as JSON and broke, so what follows may be only a piece of it.
            end = start + 1
        except (RecursionError, ValueError):  # Too deep, or a number with too many digits.
            return None
    return found


def yes_probability(text: str, logprobs: Mapping[str, Any] | None) -> float:
    """From the first token's odds if the server gave them, else 1 or 0 by the words, else 0.5."""
    odds = {"yes": 0.0, "no": 0.0}
    with suppress(LookupError, TypeError, AttributeError):  # None at all, or not in OpenAI's form.
        for option in (logprobs or {})["content"][0]["top_logprobs"]:
            if (word := option["token"].strip().lower()) in odds:
                odds[word] += math.exp(min(option["logprob"], 0))
    if (total := sum(odds.values())) > 0:
        return odds["yes"] / total
    verdict = _VERDICT.match(text)
    return float(verdict[1].lower() == "yes") if verdict else 0.5
