"""Greedy replies and yes-or-no probabilities from a loaded vision-language model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import torch
from llguidance import LLTokenizer
from llguidance.hf import from_tokenizer
from PIL.Image import Image

from tools.base.errors import ModelError
from tools.base.job import Token, report
from tools.models.progress import report_written
from tools.models.vlm.grammar import JsonGrammar
from tools.models.vlm.prompting import Prompter
from tools.models.vlm.tree import Branch, SeenPhoto, TokenTree


@dataclass
class _Reply:
    prompt: list[int]
    limit: int
    grammar: JsonGrammar | None
    streams: bool
    tokens: list[int] = field(default_factory=list)
    shown: str = ""
    finished: bool = False


class Engine:
    """For one thread at a time."""

    def __init__(self, model: Any, prompter: Prompter) -> None:
        self._model = model
        self._decoder = model.get_decoder()
        self._head = model.get_output_embeddings()
        self._prompter = prompter
        declared = model.generation_config.eos_token_id
        ends = [prompter.tokenizer.eos_token_id, *(declared if isinstance(declared, list) else [declared])]
        self._ends = [token for token in dict.fromkeys(ends) if token is not None]
        self._last_photo: tuple[Image, SeenPhoto, TokenTree] | None = None

    def confirm(self, photo: Image, questions: Sequence[str]) -> list[float]:
        photo_tokens, tree = self._look(photo)
        _, states = tree.start([self._tokens(question, photo_tokens) for question in questions])
        yes, no = (self._prompter.spellings(word) for word in ("yes", "no"))
        # Only these rows of the output layer matter, and it is the model's largest.
        odds = (states.float() @ self._head.weight[yes + no].float().T).softmax(dim=-1)
        return [min(1.0, float(row[: len(yes)].sum())) for row in odds.cpu()]

    def complete(
        self, prompts: Sequence[str], photo: Image | None, max_tokens: int, schema: Mapping[str, Any] | None
    ) -> list[str]:
        report_written(0, len(prompts))
        photo_tokens, tree = ([], TokenTree(self._decoder, None)) if photo is None else self._look(photo)
        replies = [
            _Reply(
                prompt=tokens,
                limit=min(max_tokens, self._context - len(tokens)),
                grammar=None if schema is None else JsonGrammar(self._vocabulary, schema),
                streams=schema is None and len(prompts) == 1,
            )
            for tokens in (self._tokens(prompt, photo_tokens) for prompt in prompts)
        ]
        batch = len(replies)
        while waiting := [reply for reply in replies if not reply.finished][:batch]:
            try:
                self._write(tree, waiting, replies)
            except torch.OutOfMemoryError:
                if len(waiting) == 1:
                    raise
                batch = len(waiting) // 2
        return [self._prompter.text(reply.tokens) for reply in replies]

    def _write(self, tree: TokenTree, batch: list[_Reply], replies: list[_Reply]) -> None:
        branches, states = tree.start([reply.prompt + reply.tokens for reply in batch])
        writing: list[tuple[_Reply, Branch]] = list(zip(batch, branches, strict=True))
        while True:
            additions = []
            for (reply, _), logits in zip(writing, self._head(states).float().cpu(), strict=True):
                tokens = self._advance(reply, logits)
                if reply.finished:
                    report_written(sum(each.finished for each in replies), len(replies))
                else:
                    additions.append(tokens)
            writing = [(reply, branch) for reply, branch in writing if not reply.finished]
            if not writing:
                return
            states = tree.grow([branch for _, branch in writing], additions)

    def _advance(self, reply: _Reply, logits: torch.Tensor) -> list[int]:
        logits[self._prompter.image_token] = -torch.inf  # Read back, it would stand for a photo.
        tokens = reply.grammar.choose(logits) if reply.grammar else [int(logits.argmax())]
        ended = tokens[0] in self._ends
        if not ended:
            reply.tokens += tokens[: max(0, reply.limit - len(reply.tokens))]
        reply.finished = (
            ended or len(reply.tokens) >= reply.limit or bool(reply.grammar and reply.grammar.finished)
        )
        if reply.streams:
            self._stream(reply)
        return tokens

    def _stream(self, reply: _Reply) -> None:
        text = self._prompter.text(reply.tokens)
        if not reply.finished:
            text = text.rstrip("\ufffd")  # The first bytes of a character whose rest is yet to come.
        if len(text) > len(reply.shown):
            report(Token(text[len(reply.shown) :]))
            reply.shown = text

    def _look(self, photo: Image) -> tuple[list[int], TokenTree]:
        """The photo's tokens and its tree. The last photo is known again by its pixels."""
        pixels = photo.convert("RGB")
        pixels.info = {}
        if self._last_photo is None or self._last_photo[0] != pixels:
            self._last_photo = None
            tokens, inputs = self._prompter.photo_inputs(pixels)
            inputs = {key: value.to(self._model.device) for key, value in inputs.items()}
            inputs["pixel_values"] = inputs["pixel_values"].to(self._model.dtype)
            features = self._model.get_image_features(**inputs, return_dict=True).pooler_output[0]
            seen = SeenPhoto(tokens, self._prompter.image_token, features)
            self._last_photo = pixels, seen, TokenTree(self._decoder, seen)
        return self._last_photo[1].tokens, self._last_photo[2]

    def _tokens(self, prompt: str, photo_tokens: Sequence[int]) -> list[int]:
        tokens = self._prompter.tokens(prompt, photo_tokens)
        if len(tokens) >= self._context:
            raise ModelError(
                f"That is too long for the model: {len(tokens):,} tokens, where it reads {self._context:,}."
            )
        return tokens

    @property
    def _context(self) -> int:
        return int(self._decoder.config.max_position_embeddings)

    @cached_property
    def _vocabulary(self) -> LLTokenizer:
        size = max(len(self._head.weight), len(self._prompter.tokenizer))
        return from_tokenizer(self._prompter.tokenizer, n_vocab=size, eos_token=self._ends)
