"""Greedy replies and yes-or-no probabilities from a loaded vision-language model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeVar

import torch
from llguidance import LLTokenizer
from llguidance.hf import from_tokenizer
from PIL.Image import Image

from tools.base.errors import ModelError
from tools.base.job import Token, report
from tools.models.devices import Precision, is_out_of_memory, release_memory
from tools.models.progress import report_written
from tools.models.vlm.fixed_rows import WIDTHS, FixedRows, as_cuda_graph
from tools.models.vlm.grammar import JsonGrammar
from tools.models.vlm.prompting import Prompter
from tools.models.vlm.reply import Reply
from tools.models.vlm.rows import Rows, SeenPhoto
from tools.models.vlm.weights import Weights

T = TypeVar("T")


@dataclass(frozen=True)
class Pace:
    """How a device gets through the work. No choice here changes a reply."""

    rows: Callable[[Any, int, int], Rows] = Rows
    longest_draft: int = 32

    @classmethod
    def on(cls, device: torch.device, cuda_graphs: bool = False, precision: Precision = "auto") -> "Pace":
        if device.type == "cpu":
            return cls()
        # bitsandbytes' 8-bit product looks for outliers as it runs, which a graph cannot record.
        recorder = as_cuda_graph if cuda_graphs and device.type == "cuda" and precision != "8bit" else None
        # Room is left for the last chosen token and those that the grammar forced after it.
        return cls(partial(FixedRows, recorder=recorder), WIDTHS[-1] - 4)


class Engine:
    """For one thread at a time."""

    def __init__(self, weights: Weights, prompter: Prompter, pace: Pace) -> None:
        self._model = model = weights.model
        self._before_writing = weights.before_writing
        self._decoder = model.get_decoder()
        self._prompter = prompter
        self._pace = pace
        declared = model.generation_config.eos_token_id
        ends = [prompter.tokenizer.eos_token_id, *(declared if isinstance(declared, list) else [declared])]
        self._ends = [token for token in dict.fromkeys(ends) if token is not None]
        self._last_photo: tuple[Image, SeenPhoto] | None = None

    def confirm(self, photo: Image, questions: Sequence[str]) -> list[float]:
        seen, states = self._look(photo), []

        def read(prompts: Sequence[list[int]]) -> None:
            states.append(Rows(self._decoder, len(prompts), max(map(len, prompts))).start(prompts, seen))

        _in_batches_that_fit(read, [self._tokens(question, seen.tokens) for question in questions])
        yes, no = (self._prompter.spellings(word) for word in ("yes", "no"))
        # Only these rows of the output layer matter, and it is the model's largest.
        odds = (torch.cat(states).float() @ self._head.weight[yes + no].float().T).softmax(dim=-1)
        return [min(1.0, float(row[: len(yes)].sum())) for row in odds.cpu()]

    def complete(
        self, prompts: Sequence[str], photo: Image | None, max_tokens: int, schema: Mapping[str, Any] | None
    ) -> list[str]:
        report_written(0, len(prompts))
        self._before_writing()
        seen = None if photo is None else self._look(photo)
        replies = [self._reply_to(prompt, seen, max_tokens, schema) for prompt in prompts]
        done, shown = 0, ""

        def tell() -> None:
            nonlocal done, shown
            if schema is None and len(replies) == 1:
                shown = self._stream(replies[0], shown)
            while done < sum(reply.finished for reply in replies):
                done += 1
                report_written(done, len(replies))

        _in_batches_that_fit(lambda batch: self._write(batch, seen, tell), replies)
        return [self._prompter.text(reply.tokens) for reply in replies]

    def _reply_to(
        self, prompt: str, seen: SeenPhoto | None, max_tokens: int, schema: Mapping[str, Any] | None
    ) -> Reply:
        tokens = self._tokens(prompt, seen.tokens if seen else ())
        return Reply(
            tokens,
            text_from=len(tokens) - tokens[::-1].index(seen.placeholder) if seen else 0,
            limit=min(max_tokens, self._context - len(tokens)),
            ends=self._ends,
            grammar=None if schema is None else JsonGrammar(self._vocabulary, schema),
        )

    def _write(self, batch: Sequence[Reply], seen: SeenPhoto | None, tell: Callable[[], None]) -> None:
        """Each pass reads what every reply has chosen since the last, and checks a draft of what follows."""
        rows = self._pace.rows(
            self._decoder, len(batch), max(len(each.prompt) + each.limit for each in batch)
        )
        states = rows.start([reply.prompt + reply.tokens for reply in batch], seen)
        drafts: dict[int, list[int]] = {row: [] for row in range(len(batch))}
        while True:
            logits = self._head(states)
            logits[:, self._prompter.image_token] = -torch.inf  # Read back, it would stand for a photo.
            best, start = logits.max(dim=-1).indices.tolist(), 0
            for row, draft in drafts.items():
                end = start + len(draft) + 1
                rows.lengths[row] -= len(draft) - batch[row].advance(
                    draft, logits[start:end], best[start:end]
                )
                start = end
            tell()
            drafts = {
                row: batch[row].draft(self._pace.longest_draft) for row in drafts if not batch[row].finished
            }
            if not drafts:
                return
            unread = {row: batch[row].tokens[rows.lengths[row] - len(batch[row].prompt) :] for row in drafts}
            states = rows.grow(
                {row: unread[row] + draft for row, draft in drafts.items()},
                wanted={row: len(draft) + 1 for row, draft in drafts.items()},
            )

    def _stream(self, reply: Reply, shown: str) -> str:
        text = self._prompter.text(reply.tokens)
        if not reply.finished:
            text = text.rstrip("\ufffd")  # The first bytes of a character whose rest is yet to come.
        if len(text) <= len(shown):
            return shown
        report(Token(text[len(shown) :]))
        return text

    def _look(self, photo: Image) -> SeenPhoto:
        """The last photo is known again by its pixels."""
        pixels = photo.convert("RGB")
        pixels.info = {}
        if self._last_photo is None or self._last_photo[0] != pixels:
            self._last_photo = None
            tokens, inputs = self._prompter.photo_inputs(pixels)
            inputs = {key: value.to(self._model.device) for key, value in inputs.items()}
            inputs["pixel_values"] = inputs["pixel_values"].to(self._model.dtype)
            features = self._model.get_image_features(**inputs, return_dict=True).pooler_output[0]
            self._last_photo = pixels, SeenPhoto(tokens, self._prompter.image_token, features)
        return self._last_photo[1]

    def _tokens(self, prompt: str, photo_tokens: Sequence[int]) -> list[int]:
        tokens = self._prompter.tokens(prompt, photo_tokens)
        if len(tokens) >= self._context:
            raise ModelError(
                f"That is too long for the model: {len(tokens):,} tokens, where it reads {self._context:,}."
            )
        return tokens

    @property
    def _head(self) -> Any:
        return self._model.get_output_embeddings()

    @property
    def _context(self) -> int:
        return int(self._decoder.config.max_position_embeddings)

    @cached_property
    def _vocabulary(self) -> LLTokenizer:
        size = max(len(self._head.weight), len(self._prompter.tokenizer))
        return from_tokenizer(self._prompter.tokenizer, n_vocab=size, eos_token=self._ends)


def _in_batches_that_fit(work: Callable[[Sequence[T]], None], items: Sequence[T]) -> None:
    """All at once, or in halves of what ran out of memory."""
    size, done = len(items), 0
    while batch := items[done : done + size]:
        try:
            work(batch)
        except (MemoryError, RuntimeError) as error:
            if len(batch) == 1 or not is_out_of_memory(error):
                raise
            size = (len(batch) + 1) // 2
        else:
            done += len(batch)
            continue
        release_memory()  # Only here has the error let go of the batch's tensors.
