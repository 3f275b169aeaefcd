"""Runs many token sequences through one decoder, reading the start that they share once.

Each sequence has a row in an attention cache that is allocated once. To take tokens back, as when a draft
was wrong, is only to shorten the row.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import torch
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface

_ATTENTION = "sous_rows"
# A CPU's attention computes what the mask hides too, so its spans are short.
_TOKENS_A_SPAN = {"cpu": 128}
_TOKENS_A_PASS = 512


@dataclass(frozen=True)
class SeenPhoto:
    tokens: list[int]
    """What stands for the photo in a prompt."""
    placeholder: int
    features: torch.Tensor
    """A row for each placeholder among the tokens."""


class Pass(Protocol):
    def attend(
        self, layer: int, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, scale: float
    ) -> torch.Tensor:
        """Stores the keys and values. Takes (batch, head, token, size) and gives (batch, token, head, size)."""
        ...


def _attention(
    module: Any, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, _mask: None, **options: Any
) -> tuple[torch.Tensor, None]:
    return options["rows_pass"].attend(module.layer_idx, query, key, value, options["scaling"]), None


AttentionInterface.register(_ATTENTION, _attention)


def attend(
    query: torch.Tensor, keys: torch.Tensor, values: torch.Tensor, mask: torch.Tensor, scale: float
) -> torch.Tensor:
    """Heads that share their keys count as further tokens, so a fused kernel runs and no key is copied."""
    stacked = query.reshape(len(query), keys.shape[1], -1, query.shape[-1])
    found = scaled_dot_product_attention(stacked, keys, values, mask, scale=scale)
    return found.reshape(query.shape).transpose(1, 2)


class Rows:
    def __init__(self, decoder: Any, count: int, capacity: int) -> None:
        config, like = decoder.config, decoder.norm.weight
        config._attn_implementation = _ATTENTION
        self.decoder = decoder
        self.device: torch.device = like.device
        self.lengths = [0] * count
        self._dtype = like.dtype
        self._heads_a_key = config.num_attention_heads // config.num_key_value_heads
        shape = (count, config.num_key_value_heads, capacity, decoder.layers[0].self_attn.head_dim)
        self.cache = [(like.new_empty(shape), like.new_empty(shape)) for _ in decoder.layers]

    def start(self, prompts: Sequence[list[int]], photo: SeenPhoto | None) -> torch.Tensor:
        """Reads a prompt into each row, and returns each one's last hidden state."""
        shared = 0
        while all(shared < len(prompt) - 1 and prompt[shared] == prompts[0][shared] for prompt in prompts):
            shared += 1
        if shared:
            self._read({0: self._embed(prompts[0][:shared], photo)}, {0: 1})
            for part in (part for layer in self.cache for part in layer):
                part[1:, :, :shared] = part[:1, :, :shared]
            self.lengths = [shared] * len(prompts)
        rests = {row: self._embed(prompt[shared:], photo) for row, prompt in enumerate(prompts)}
        return self._read(rests, dict.fromkeys(rests, 1))

    def grow(self, additions: dict[int, list[int]], wanted: dict[int, int]) -> torch.Tensor:
        """Adds tokens to some rows, and returns the hidden states of each one's last `wanted`, end to end."""
        return self._read({row: self._embed(tokens, None) for row, tokens in additions.items()}, wanted)

    def mask(self, positions: torch.Tensor, length: int) -> torch.Tensor:
        """For positions of shape (batch, token): each sees its row up to itself."""
        hidden = torch.arange(length, device=self.device) > positions.repeat(1, self._heads_a_key)[..., None]
        return torch.zeros_like(hidden, dtype=self._dtype).masked_fill_(hidden, -torch.inf)[:, None]

    def run(self, embedded: torch.Tensor, positions: torch.Tensor, rows_pass: Pass) -> torch.Tensor:
        states: torch.Tensor = self.decoder(
            inputs_embeds=embedded, position_ids=positions, use_cache=False, rows_pass=rows_pass
        ).last_hidden_state
        return states

    def _embed(self, tokens: list[int], photo: SeenPhoto | None) -> torch.Tensor:
        ids = torch.tensor(tokens, device=self.device)
        embedded: torch.Tensor = self.decoder.get_input_embeddings()(ids)
        if photo and photo.placeholder in tokens:
            embedded[ids == photo.placeholder] = photo.features.to(embedded.dtype)
        return embedded

    def _read(self, additions: dict[int, torch.Tensor], wanted: dict[int, int]) -> torch.Tensor:
        states = []
        for spans in self._passes(additions):
            embedded = torch.cat([span.embedded for span in spans])[None]
            positions = torch.cat([span.positions for span in spans], dim=1)
            states.append(self.run(embedded, positions, _EndToEnd(self, spans))[0])
        by_row = torch.split(torch.cat(states), [len(embedded) for embedded in additions.values()])
        return torch.cat([found[-wanted[row] :] for row, found in zip(additions, by_row, strict=True)])

    def _passes(self, additions: dict[int, torch.Tensor]) -> Iterator[list["_Span"]]:
        spans: list[_Span] = []
        for row, embedded in additions.items():
            for piece in torch.split(embedded, _TOKENS_A_SPAN.get(self.device.type, _TOKENS_A_PASS)):
                if sum(len(span.embedded) for span in spans) >= _TOKENS_A_PASS:
                    yield spans
                    spans = []
                start, end = self.lengths[row], self.lengths[row] + len(piece)
                positions = torch.arange(start, end, device=self.device)[None]
                spans.append(_Span(row, start, end, piece, positions, self.mask(positions, end)))
                self.lengths[row] = end
        yield spans


@dataclass(frozen=True)
class _Span:
    row: int
    start: int
    end: int
    embedded: torch.Tensor
    positions: torch.Tensor
    mask: torch.Tensor


@dataclass(frozen=True)
class _EndToEnd:
    """A pass over spans of any lengths, with no padding."""

    rows: Rows
    spans: list[_Span]

    def attend(
        self, layer: int, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, scale: float
    ) -> torch.Tensor:
        sizes = [span.end - span.start for span in self.spans]
        pieces = zip(self.spans, *(torch.split(part, sizes, 2) for part in (query, key, value)), strict=True)
        found = []
        for span, queries, new_keys, new_values in pieces:
            keys, values = (part[span.row : span.row + 1, :, : span.end] for part in self.rows.cache[layer])
            keys[:, :, span.start :] = new_keys
            values[:, :, span.start :] = new_values
            found.append(attend(queries, keys, values, span.mask, scale))
        return torch.cat(found, dim=1)
