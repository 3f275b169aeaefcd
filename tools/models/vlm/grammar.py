"""Holds a reply to a JSON schema, token by token."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from llguidance import LLMatcher, LLTokenizer

from tools.base.errors import ModelError
from tools.base.text import one_line


class JsonGrammar:
    def __init__(self, vocabulary: LLTokenizer, schema: Mapping[str, Any]) -> None:
        # Given the choice, small models spend their tokens on whitespace.
        grammar = LLMatcher.grammar_from_json_schema(dict(schema), overrides={"whitespace_flexible": False})
        self._matcher = LLMatcher(vocabulary, grammar, log_level=0)
        self._check()

    @property
    def finished(self) -> bool:
        return self._matcher.is_stopped()

    def choose(self, logits: torch.Tensor) -> list[int]:
        """The likeliest token that is allowed, and any that must follow it."""
        allowed = np.frombuffer(self._matcher.compute_logit_bias(), np.uint8)[: len(logits)]
        self._check()
        token = int(logits.masked_fill(torch.from_numpy(allowed == 0), -torch.inf).argmax())
        self._matcher.consume_token(token)
        forced = [] if self.finished else self._matcher.compute_ff_tokens()
        if forced:
            self._matcher.consume_tokens(forced)
        self._check()
        return [token, *forced]

    def _check(self) -> None:
        if self._matcher.is_error():
            cause = one_line(self._matcher.get_error().partition("\n")[0]).rstrip(".")
            raise ModelError(f"The model cannot be held to this JSON schema ({cause}).")
