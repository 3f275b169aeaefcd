"""Rows that grow in steps of a few fixed shapes. Padding costs a GPU little, and launching kernels much."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch

from tools.models.vlm.rows import Rows, attend

Step = Callable[[torch.Tensor], torch.Tensor]
Recorder = Callable[[Step, torch.Tensor], Step]
"""Given a step and inputs for it, makes a faster one for inputs of that shape."""

WIDTHS = (1, 4, 16)
_LENGTH_STEP = 256


def as_cuda_graph(step: Step, example: torch.Tensor) -> Step:
    """Running a step twice does no harm: it stores the same keys in the same places."""
    inputs, graph = example.clone(), torch.cuda.CUDAGraph()
    with torch.cuda.device(inputs.device):
        # Libraries set themselves up on a first call, which must come before the capture, on a side stream.
        stream = torch.cuda.Stream()  # type: ignore[no-untyped-call]
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            step(inputs)
        torch.cuda.current_stream().wait_stream(stream)
        # Another thread may be running an encoder on the same card.
        with torch.cuda.graph(graph, stream=stream, capture_error_mode="thread_local"):
            outputs = step(inputs)

    def replay(given: torch.Tensor) -> torch.Tensor:
        inputs.copy_(given)
        graph.replay()
        return outputs

    return replay


class FixedRows(Rows):
    def __init__(self, decoder: Any, count: int, capacity: int, recorder: Recorder | None = None) -> None:
        super().__init__(decoder, count, _rounded(capacity + WIDTHS[-1]))
        for keys, values in self.cache:
            # A mask does not hide a NaN that was left in the memory.
            keys.zero_()
            values.zero_()
        self._recorder = recorder
        self._recorded: dict[tuple[int, int], Step] = {}

    def grow(self, additions: dict[int, list[int]], wanted: dict[int, int]) -> torch.Tensor:
        longest = max(map(len, additions.values()))
        if longest > WIDTHS[-1]:
            return super().grow(additions, wanted)
        width = next(width for width in WIDTHS if width >= longest)
        # Padding is stored past the end of its row, where the next tokens replace it.
        tokens = [[*additions.get(row, ()), *[0] * width][:width] for row in range(len(self.lengths))]
        positions = [list(range(length, length + width)) for length in self.lengths]
        inputs = torch.tensor([tokens, positions], device=self.device)
        states = self._step_for(inputs, _rounded(max(self.lengths) + width))(inputs)
        for row, added in additions.items():
            self.lengths[row] += len(added)
        return torch.cat(
            [states[row, len(added) - wanted[row] : len(added)] for row, added in additions.items()]
        )

    def _step_for(self, inputs: torch.Tensor, length: int) -> Step:
        step, shape = partial(self._step, length), (inputs.shape[-1], length)
        if self._recorder and shape not in self._recorded:
            self._recorded[shape] = self._recorder(step, inputs)
        return self._recorded.get(shape, step)

    def _step(self, length: int, inputs: torch.Tensor) -> torch.Tensor:
        tokens, positions = inputs[0], inputs[1]
        side_by_side = _SideBySide(self, positions, self.mask(positions, length))
        return self.run(self.decoder.get_input_embeddings()(tokens), positions, side_by_side)


def _rounded(length: int) -> int:
    return -(-length // _LENGTH_STEP) * _LENGTH_STEP


@dataclass(frozen=True)
class _SideBySide:
    rows: Rows
    positions: torch.Tensor
    mask: torch.Tensor

    def attend(
        self, layer: int, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, scale: float
    ) -> torch.Tensor:
        places, length = self.positions[:, None, :, None].expand_as(key), self.mask.shape[-1]
        keys, values = self.rows.cache[layer]
        keys.scatter_(2, places, key)
        values.scatter_(2, places, value)
        return attend(query, keys[:, :, :length], values[:, :, :length], self.mask, scale)
