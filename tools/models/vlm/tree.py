"""Runs many token sequences as one, reading what they have in common once.

The sequences are the branches of a tree, laid out in a single row of the attention cache. A mask lets each
token see its own ancestors and nothing else, so every branch gets the result that it would get alone, with
no padding, and no copy of the photo's part of the cache for each prompt.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from transformers import DynamicCache

Branch = list[int]
"""Where each token of a sequence lies in the cache."""

_TOKENS_A_PASS = 1024


@dataclass(frozen=True)
class SeenPhoto:
    tokens: list[int]
    """What stands for the photo in a prompt."""
    placeholder: int
    features: torch.Tensor
    """A row for each placeholder among the tokens."""


@dataclass(frozen=True)
class _Node:
    token: int
    branch: Branch
    position: int


class TokenTree:
    def __init__(self, decoder: Any, photo: SeenPhoto | None) -> None:
        self._decoder = decoder
        self._photo = photo
        self._cache: Any = None
        self._trunk: list[int] = []
        """The tokens up to the end of the photo, which stay in the cache from one start to the next."""

    def start(self, prompts: Sequence[list[int]]) -> tuple[list[Branch], torch.Tensor]:
        """A branch for each prompt, in place of any earlier ones, and each one's last hidden state."""
        trunk = self._through_photo(prompts[0])
        kept = len(trunk) if trunk == self._trunk else 0
        self._trunk = []
        if kept:
            for layer in self._cache.layers:  # One by one, as a cancelled pass leaves them unequal.
                layer.crop(kept - layer.get_seq_length())
        else:
            self._cache = DynamicCache(config=self._decoder.config)
        branches = [list(range(kept)) for _ in prompts]
        states = self.grow(branches, [prompt[kept:] for prompt in prompts])
        self._trunk = trunk
        return branches, states

    def grow(self, branches: Sequence[Branch], additions: Sequence[Sequence[int]]) -> torch.Tensor:
        """Adds at least one token to each branch, and returns each one's last hidden state."""
        first = self._cache.get_seq_length()
        nodes: list[_Node] = []
        places: dict[tuple[int, int], int] = {}
        for branch, tokens in zip(branches, additions, strict=True):
            for token in tokens:
                edge = (branch[-1] if branch else -1, token)
                if edge not in places:
                    places[edge] = first + len(nodes)
                    nodes.append(_Node(token, branch, len(branch)))
                branch.append(places[edge])
        embedded = self._embed([node.token for node in nodes])
        states = [
            self._read(nodes[start : start + _TOKENS_A_PASS], embedded[start : start + _TOKENS_A_PASS])
            for start in range(0, len(nodes), _TOKENS_A_PASS)
        ]
        return torch.cat(states)[[branch[-1] - first for branch in branches]]

    def _through_photo(self, prompt: list[int]) -> list[int]:
        if self._photo is None:
            return []
        return prompt[: len(prompt) - prompt[::-1].index(self._photo.placeholder)]

    def _embed(self, tokens: list[int]) -> torch.Tensor:
        ids = torch.tensor(tokens, device=self._decoder.device)
        embedded: torch.Tensor = self._decoder.get_input_embeddings()(ids)
        if self._photo and self._photo.placeholder in tokens:
            embedded[ids == self._photo.placeholder] = self._photo.features.to(embedded.dtype)
        return embedded

    def _read(self, nodes: Sequence[_Node], embedded: torch.Tensor) -> torch.Tensor:
        hidden = np.ones((len(nodes), self._cache.get_seq_length() + len(nodes)), dtype=bool)
        for row, node in zip(hidden, nodes, strict=True):
            row[node.branch[: node.position + 1]] = False
        mask = embedded.new_zeros(hidden.shape)
        mask.masked_fill_(torch.from_numpy(hidden).to(mask.device), torch.finfo(mask.dtype).min)
        states: torch.Tensor = self._decoder(
            inputs_embeds=embedded[None],
            attention_mask=mask[None, None],
            position_ids=torch.tensor([[node.position for node in nodes]], device=mask.device),
            cache=self._cache,
            use_cache=True,
        ).last_hidden_state[0]
        return states
