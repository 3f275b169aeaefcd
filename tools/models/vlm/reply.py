"""One reply as it is written: its greedy choices, its drafts and its end."""

from collections import Counter
from collections.abc import Collection

import torch

from tools.models.vlm.drafts import Drafter
from tools.models.vlm.grammar import JsonGrammar

# JSON in which so many tokens stand three times over is a loop, and would run on to the limit.
_LOOP_TOKENS = 40


class Reply:
    def __init__(
        self,
        prompt: list[int],
        text_from: int,
        limit: int,
        ends: Collection[int],
        grammar: JsonGrammar | None,
    ) -> None:
        """Drafts come from the prompt's tokens from `text_from` on, which lie after the photo."""
        self.prompt, self.limit = prompt, limit
        self.tokens: list[int] = []
        self.finished = False
        self._ends, self._grammar = ends, grammar
        self._drafter = Drafter(prompt[text_from:])
        self._passages: Counter[tuple[int, ...]] = Counter()
        self._add(grammar.forced() if grammar else [])

    def draft(self, most: int) -> list[int]:
        return self._drafter.draft(min(most, self.limit - len(self.tokens) - 1))

    def advance(self, draft: list[int], logits: torch.Tensor, best: list[int]) -> int:
        """Goes on for as long as the draft is what would have been written, and says how much of it was.

        `logits` and their `best` tokens have a row for the reply as it stands, and one after each drafted token.
        """
        start = len(self.tokens)
        while not self.finished and (new := self.tokens[start:]) == draft[: len(new)]:
            token = best[len(new)]
            self._add(self._grammar.choose(token, logits[len(new)]) if self._grammar else [token])
        agreeing = [ours == drafted for ours, drafted in zip(self.tokens[start:], draft, strict=False)]
        return [*agreeing, False].index(False)

    def _add(self, tokens: list[int]) -> None:
        for token in tokens:
            if self.finished or token in self._ends or len(self.tokens) >= self.limit:
                self.finished = True
                return
            self.tokens.append(token)
            self._drafter.extend([token])
            if self._grammar:
                passage = tuple(self.tokens[-_LOOP_TOKENS:])
                self._passages[passage] += 1
                self.finished |= self._passages[passage] > 2
        self.finished |= len(self.tokens) >= self.limit or bool(self._grammar and self._grammar.finished)
