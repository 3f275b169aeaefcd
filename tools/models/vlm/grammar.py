"""Holds a reply to a JSON schema, token by token."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from llguidance import LLMatcher, LLTokenizer

from tools.base.errors import ModelError
from tools.base.text import one_line


def matcher_for(vocabulary: LLTokenizer, schema: Mapping[str, Any]) -> LLMatcher:
    # Given the choice, small models spend their tokens on whitespace.
    grammar = LLMatcher.grammar_from_json_schema(dict(schema), overrides={"whitespace_flexible": False})
    return LLMatcher(vocabulary, grammar, log_level=0)


def without_forbidden(logits: torch.Tensor, matcher: LLMatcher) -> torch.Tensor:
    allowed = np.frombuffer(matcher.compute_logit_bias(), np.uint8)[: len(logits)]
    return logits.masked_fill(torch.from_numpy(allowed == 0).to(logits.device), -torch.inf)


class JsonGrammar:
    def __init__(self, vocabulary: LLTokenizer, schema: Mapping[str, Any]) -> None:
        self._matcher = matcher_for(vocabulary, schema)
        self._check()

    @property
    def finished(self) -> bool:
        return self._matcher.is_stopped()

    def choose(self, best: int, logits: torch.Tensor) -> list[int]:
        """The likeliest token that is allowed, and any that must follow it."""
        # The best is nearly always allowed, and asking about one token is far cheaper than about all.
        if not self._matcher.try_consume_tokens([best]):
            best = int(without_forbidden(logits, self._matcher).argmax())
            self._check()
            self._matcher.consume_token(best)
        return [best, *self.forced()]

    def forced(self) -> list[int]:
        """Moves past the tokens about which there is no choice."""
        tokens = [] if self.finished else self._matcher.compute_ff_tokens()
        if tokens:
            self._matcher.consume_tokens(tokens)
        self._check()
        return tokens

    def _check(self) -> None:
        if self._matcher.is_error():
            cause = one_line(self._matcher.get_error().partition("\n")[0]).rstrip(".")
            raise ModelError(f"The model cannot be held to this JSON schema ({cause}).")
