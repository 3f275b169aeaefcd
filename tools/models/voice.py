"""Where in a recording someone speaks, by Silero's detector."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from tools.models.interfaces import SAMPLE_RATE, Samples

_BLOCK = 60 * SAMPLE_RATE
_LONGEST_SECONDS = 28


class Utterance(NamedTuple):
    start: float
    samples: Samples

    @property
    def seconds(self) -> float:
        return len(self.samples) / SAMPLE_RATE


def utterances(sound: Iterable[Samples]) -> Iterator[Utterance]:
    """Cut at pauses, and short enough for Whisper. No more than a minute of sound is held."""
    held: list[Samples] = []
    size = passed = 0
    for samples in sound:
        held.append(samples)
        size += len(samples)
        if size >= _BLOCK:
            block = np.concatenate(held)
            spans = _spoken(block)
            # What reaches the block's end may go on, so it is looked at again with the next block.
            cut = spans.pop()[0] if spans and spans[-1][1] > size - SAMPLE_RATE else size - SAMPLE_RATE
            yield from _cut_out(block, spans, passed)
            held, size, passed = [block[cut:].copy()], size - cut, passed + cut
    if size:
        block = np.concatenate(held)
        yield from _cut_out(block, _spoken(block), passed)


def _cut_out(block: Samples, spans: list[tuple[int, int]], passed: int) -> Iterator[Utterance]:
    return (Utterance((passed + start) / SAMPLE_RATE, block[start:end].copy()) for start, end in spans)


def _spoken(block: Samples) -> list[tuple[int, int]]:
    find, model = _detector()
    spans = find(
        block,
        model,
        threshold=0.4,
        max_speech_duration_s=_LONGEST_SECONDS,
        min_silence_duration_ms=500,
        speech_pad_ms=250,
    )
    return [(int(span["start"]), int(span["end"])) for span in spans]


@cache
def _detector() -> tuple[Any, Any]:
    import onnxruntime  # type: ignore[import-untyped]
    import torch

    onnxruntime.disable_telemetry_events()
    threads = torch.get_num_threads()
    import silero_vad  # type: ignore[import-untyped]

    torch.set_num_threads(threads)  # The import leaves every model with one thread.
    return silero_vad.get_speech_timestamps_sequence, silero_vad.load_silero_vad(sequence=True)
