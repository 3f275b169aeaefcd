import pytest
import torch

from tools.models.cpu_linear import _Int8Linear, _Levels, has_int8

pytestmark = pytest.mark.skipif(not has_int8(), reason="needs an x86 processor")


@pytest.fixture
def layer():
    torch.manual_seed(0)
    return torch.nn.Linear(192, 80).requires_grad_(False)


def test_huge_inputs_leave_the_rest_their_precision(layer):
    inputs = torch.randn(6, 192)
    inputs[0] *= 1000
    inputs[1:, 5] = 30
    exact = layer(inputs)
    errors = (_Int8Linear(layer, _Levels())(inputs) - exact).norm(dim=1) / exact.norm(dim=1)
    assert errors.max() < 0.03


def test_a_token_does_not_depend_on_its_batch(layer):
    inputs, rounded = torch.randn(1, 9, 192), _Int8Linear(layer, _Levels())
    assert torch.allclose(rounded(inputs)[:, 3:4], rounded(inputs[:, 3:4]), atol=1e-5)


def test_zeros_give_the_bias(layer):
    assert torch.equal(_Int8Linear(layer, _Levels())(torch.zeros(1, 192))[0], layer.bias)
