"""Food groups by learned prompts and a graph network over which groups go together (LLM-MLR)."""

from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn import functional

from tools.base.data import load_toml
from tools.recognize.vocabulary import GROUPS

Matrix = Literal["written", "counted", "none"]

# The paper's: a group keeps this much of itself, and takes the rest from the others.
_OWN_SHARE = 0.8
_SCALE = 20
_EASY_NEGATIVE = 0.05
_FOCUS_POSITIVE, _FOCUS_NEGATIVE = 1, 2


def adjacency(matrix: Matrix, groups: Tensor) -> Tensor:
    """`groups` says for each training recipe which groups it has. With `none`, no group hears of another."""
    own = torch.eye(len(GROUPS))
    if matrix == "none":
        return own
    if matrix == "counted":
        together = groups.T @ groups
    else:
        rows = load_toml(__file__, "groups.toml")["together"]
        lower = torch.tensor([rows[group] + [0] * (len(GROUPS) - len(rows[group])) for group in GROUPS])
        together = lower + lower.T
    return _OWN_SHARE * own + (1 - _OWN_SHARE) * functional.normalize(together * (1 - own), p=1, dim=1)


class GroupNet(nn.Module):
    """The prompts are learned where the text tower puts them, so that no step has to run that tower."""

    adjacency: Tensor

    def __init__(self, prompts: Tensor, adjacency: Tensor) -> None:
        """A group's positive prompt starts as its caption in `prompts`, and its negative one as the opposite."""
        super().__init__()
        self.positive, self.negative = nn.Parameter(prompts / 2), nn.Parameter(-prompts / 2)
        self.bias = nn.Parameter(torch.zeros(len(prompts)))
        self.register_buffer("adjacency", adjacency)
        self.layers = nn.ModuleList(nn.Linear(*sizes, bias=False) for sizes in ((1, 4), (4, 4), (4, 1)))

    def forward(self, features: Tensor) -> Tensor:
        """Log odds of each group. Each is judged in the regions that look most like it."""
        positive, negative = features @ self.positive.T, features @ self.negative.T
        attention = (_SCALE / 2 * positive).softmax(dim=1)
        logits = _SCALE * (attention * (positive - negative)).sum(dim=1) + self.bias
        passed = logits[..., None]
        for number, layer in enumerate(self.layers):
            passed = layer(self.adjacency @ (functional.leaky_relu(passed, 0.2) if number else passed))
        return logits + passed[..., 0]


def asymmetric_loss(logits: Tensor, truth: Tensor) -> Tensor:
    """Most groups are absent from a dish, so easy negatives count for little or nothing."""
    present = logits.sigmoid()
    wrongly = (present - _EASY_NEGATIVE).clamp(min=0)
    positives = (1 - present) ** _FOCUS_POSITIVE * functional.logsigmoid(logits)
    negatives = wrongly**_FOCUS_NEGATIVE * torch.log1p(-wrongly)
    return -(truth * positives + (1 - truth) * negatives).sum(dim=1).mean()
