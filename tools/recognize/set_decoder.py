"""FIRE's ingredient decoder: it attends to a photo's regions and names one food after another, as a set."""

import torch
from torch import Tensor, nn
from torch.nn import functional

MOST_FOODS = 16
_WIDTH, _BLOCKS = 128, 2
# The paper's weights for the foods, the end of the set and its size.
_FOODS_LOSS, _END_LOSS, _SIZE_LOSS = 100, 1, 1
_TINY = 1e-6


class SetDecoder(nn.Module):
    def __init__(self, feature_width: int, food_count: int) -> None:
        super().__init__()
        self.end = food_count
        self.features = nn.Sequential(nn.Dropout(0.2), nn.Linear(feature_width, _WIDTH), nn.LayerNorm(_WIDTH))
        # The end of a set is also the start of one. There are no positions, as a set has no order.
        self.named = nn.Embedding(food_count + 1, _WIDTH)
        block = nn.TransformerDecoderLayer(_WIDTH, 4, 2 * _WIDTH, dropout=0.0, batch_first=True)
        self.decoder = nn.TransformerDecoder(block, _BLOCKS)
        self.next_food = nn.Linear(_WIDTH, food_count + 1)

    def forward(self, features: Tensor) -> Tensor:
        """For each step, the probability of each food that is not yet named, and last of the end."""
        memory = self.features(features)
        named = torch.full((len(features), 1), self.end, device=features.device)
        taken = [torch.zeros(len(features), self.end + 1, device=features.device)]
        with torch.no_grad():
            for _ in range(MOST_FOODS - 1):
                logits = self.next_food(self._states(named, memory)[:, -1]) + taken[-1]
                chosen = logits[:, : self.end].argmax(dim=-1, keepdim=True)
                named = torch.cat([named, chosen], dim=1)
                taken.append(taken[-1].scatter(1, chosen, -torch.inf))
        steps: Tensor = self.next_food(self._states(named, memory)) + torch.stack(taken, dim=1)
        return steps.softmax(dim=-1)

    def _states(self, named: Tensor, memory: Tensor) -> Tensor:
        causal = nn.Transformer.generate_square_subsequent_mask(named.shape[1], named.device)
        states: Tensor = self.decoder(self.named(named), memory, causal, tgt_is_causal=True)
        return states

    def foods(self, features: Tensor) -> Tensor:
        """Each food's highest probability at any step before the end."""
        steps = self(features)
        return _pooled(steps, (steps[..., -1] > 0.5).cumsum(dim=1) == 0)


def _pooled(steps: Tensor, counted: Tensor) -> Tensor:
    return (steps[..., :-1] * counted[..., None]).amax(dim=1)


def set_loss(steps: Tensor, truth: Tensor) -> Tensor:
    size = truth.sum(dim=1, keepdim=True).clamp(max=MOST_FOODS - 1)
    is_over = torch.arange(MOST_FOODS, device=steps.device) >= size
    foods = _pooled(steps, ~is_over)
    return (
        _FOODS_LOSS * functional.binary_cross_entropy(foods.clamp(_TINY, 1 - _TINY), truth)
        + _END_LOSS * functional.binary_cross_entropy(steps[..., -1].clamp(_TINY, 1 - _TINY), is_over.float())
        + _SIZE_LOSS * ((foods.sum(dim=1, keepdim=True) - size).abs() / size.clamp(min=1)).mean()
    )
