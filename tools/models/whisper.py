"""Speech to words, with their times and what else each might have been."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tools.models.devices import exact_dtype, find_device, memory_gb
from tools.models.interfaces import SAMPLE_RATE, Heard, Samples
from tools.models.loading import Lazy, pretrained

if TYPE_CHECKING:
    import torch

WINDOW_SECONDS = 30
_SECONDS_A_STAMP = 0.02
# Twice what the quickest speaker fills a window with. Only a loop gets this far.
_MOST_TOKENS = 224
_RIVALS = 4
# Another token is a rival if it is at least this likely, beside the one that was chosen.
_RIVAL_ODDS = 0.2
# Below this mean log probability, a segment is a guess at a noise.
_LEAST_LIKELY = -1.5


class _Token(NamedTuple):
    id: int
    log_chance: float
    rivals: list[int]


def default_whisper(device: str) -> str:
    has_room = memory_gb(find_device(device)) >= 6
    return "openai/whisper-large-v3-turbo" if has_room else "openai/whisper-base"


class Whisper:
    def __init__(self, name: str, device: str = "auto") -> None:
        self.name = name
        self._model = Lazy(name, device, _load)

    def transcribe(self, windows: Sequence[Samples]) -> list[list[Heard]]:
        """English words for each window of at most 30 seconds."""
        return self._model.run(lambda loaded: _transcribe(*loaded, windows))


def _transcribe(processor: Any, model: Any, windows: Sequence[Samples]) -> list[list[Heard]]:
    features = processor.feature_extractor(list(windows), sampling_rate=SAMPLE_RATE, return_tensors="pt")
    likeliest: list[Any] = []

    def note(_: "torch.Tensor", scores: "torch.Tensor") -> "torch.Tensor":
        likeliest.append(scores.float().log_softmax(-1).topk(1 + _RIVALS))
        return scores

    settings = model.generation_config
    tokens = model.generate(
        features.input_features.to(model.device, model.dtype),
        return_timestamps=True,
        force_unique_generate_call=True,
        max_new_tokens=_MOST_TOKENS,
        logits_processor=[note],
        **({"language": "en", "task": "transcribe"} if settings.is_multilingual else {}),
    )[:, -len(likeliest) :]
    heard = []
    for row, window in enumerate(windows):
        read = [
            _token(id, chances[row].tolist(), ids[row].tolist())
            for id, (chances, ids) in zip(tokens[row].tolist(), likeliest, strict=True)
        ]
        first_stamp, seconds = settings.no_timestamps_token_id + 1, len(window) / SAMPLE_RATE
        heard.append(
            [
                word
                for segment in _segments(read, first_stamp, settings.eos_token_id, seconds)
                for word in _words(processor.tokenizer, *segment)
            ]
        )
    return heard


def _token(id: int, chances: list[float], ids: list[int]) -> _Token:
    own = chances[ids.index(id)] if id in ids else chances[-1]
    least = own + math.log(_RIVAL_ODDS)
    return _Token(
        id, own, [each for each, chance in zip(ids, chances, strict=True) if each != id and chance >= least]
    )


def _segments(
    tokens: list[_Token], first_stamp: int, stop: int, seconds: float
) -> Iterator[tuple[list[_Token], float, float]]:
    start, text = 0.0, list[_Token]()
    for token in (*tokens, _Token(stop, 0, [])):
        if token.id < stop:
            text.append(token)
            continue
        at = min(seconds, (token.id - first_stamp) * _SECONDS_A_STAMP) if token.id >= first_stamp else seconds
        if text and sum(each.log_chance for each in text) / len(text) >= _LEAST_LIKELY:
            yield text, start, at
        if token.id == stop:
            return
        start, text = at, []


def _words(tokenizer: Any, tokens: list[_Token], start: float, end: float) -> Iterator[Heard]:
    """Whisper times only a segment's ends, so its words are spread evenly between them."""
    words: list[list[_Token]] = []
    for token in tokens:
        if not words or tokenizer.decode([token.id]).startswith(" "):
            words.append([])
        words[-1].append(token)
    for place, word in enumerate(words):
        ids = [token.id for token in word]
        rivals = (
            tokenizer.decode([*ids[:index], rival], skip_special_tokens=True).strip()
            for index, token in enumerate(word)
            for rival in token.rivals
        )
        if text := "".join(tokenizer.decode(ids).split()):
            times = (start + (end - start) * at / len(words) for at in (place, place + 1))
            yield Heard(text, next(times), next(times), tuple(filter(None, rivals)))


def _load(folder: Path, device: "torch.device") -> tuple[Any, Any]:
    from transformers import WhisperForConditionalGeneration, WhisperProcessor

    return WhisperProcessor.from_pretrained(folder), pretrained(
        WhisperForConditionalGeneration, folder, device, exact_dtype(device)
    )
