"""Baselines A and B: transformers' own `generate`, held to the same JSON grammar as Sous."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from llguidance import LLMatcher
from llguidance.hf import from_tokenizer
from PIL.Image import Image
from transformers import LogitsProcessor

from tools.models.interfaces import Abilities
from tools.models.vlm.grammar import matcher_for, without_forbidden


class _Grammar(LogitsProcessor):
    def __init__(self, matchers: list[LLMatcher]) -> None:
        self._matchers, self._started = matchers, False

    def __call__(self, tokens: Any, scores: Any) -> Any:
        for row, matcher in enumerate(self._matchers):
            if self._started and not matcher.is_stopped():
                matcher.consume_token(int(tokens[row, -1]))
            scores[row] = without_forbidden(scores[row], matcher)
        self._started = True
        return scores


class PlainModel:
    """`options` go to `generate`, and `image_options` to the processor."""

    abilities = Abilities(writes=True)

    def __init__(
        self,
        model: Any,
        processor: Any,
        *,
        batched: bool,
        image_options: Mapping[str, object],
        **options: Any,
    ) -> None:
        self.name = model.name_or_path
        self._model, self._processor, self._batched = model, processor, batched
        self._image_options, self._options = image_options, options
        self._vocabulary = from_tokenizer(processor.tokenizer, n_vocab=model.config.text_config.vocab_size)

    def complete(
        self,
        prompts: Sequence[str],
        *,
        photo: Image,
        max_tokens: int,
        schema: Mapping[str, Any] | None = None,
    ) -> list[str]:
        batches = [prompts] if self._batched else [[prompt] for prompt in prompts]
        return [reply for batch in batches for reply in self._generate(batch, photo, max_tokens, schema)]

    @torch.inference_mode()
    def _generate(
        self, prompts: Sequence[str], photo: Image, max_tokens: int, schema: Mapping[str, Any] | None
    ) -> list[str]:
        chats = [
            self._processor.apply_chat_template(
                [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": prompt}]}],
                add_generation_prompt=True,
            )
            for prompt in prompts
        ]
        inputs = self._processor(
            text=chats,
            images=[[photo]] * len(chats),
            padding=True,
            padding_side="left",
            return_tensors="pt",
            **self._image_options,
        ).to(self._model.device, self._model.dtype)
        tokens = self._model.generate(
            **inputs,
            max_new_tokens=max_tokens,
            do_sample=False,
            suppress_tokens=[self._processor.image_token_id],
            logits_processor=[_Grammar([matcher_for(self._vocabulary, schema) for _ in chats])]
            if schema
            else [],
            **self._options,
        )
        replies = self._processor.batch_decode(
            tokens[:, inputs.input_ids.shape[1] :],
            skip_special_tokens=True,
            clean_up_tokenization_spaces=False,
        )
        return [reply.strip() for reply in replies]
