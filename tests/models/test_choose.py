import pytest

from tools.models.choose import chat_model_for
from tools.models.local import LocalModel

SMALL = "HuggingFaceTB/SmolVLM-500M-Instruct"
LLAVA, ONEVISION = "llava-hf/llava-1.5-7b-hf", "llava-hf/llava-onevision-qwen2-7b-ov-hf"


@pytest.mark.parametrize(
    ("kind", "gigabytes", "expected"),
    [
        ("cpu", 256, SMALL),
        ("cuda", 4, SMALL),
        ("cuda", 15.8, SMALL),
        ("cuda", 17, LLAVA),
        ("cuda", 25, ONEVISION),
        ("mps", 11, SMALL),
        ("mps", 50, ONEVISION),
    ],
)
def test_the_default_fits_the_device(kind, gigabytes, expected):
    assert chat_model_for(kind, gigabytes) == expected


@pytest.mark.parametrize(
    ("name", "override", "writes"),
    [
        (SMALL, None, False),
        (SMALL, True, True),
        (LLAVA, None, True),
        (ONEVISION, False, False),
        ("models/llava-1.5-7b-hf/", None, True),
        ("someone/unknown", None, False),
    ],
)
def test_who_writes(name, override, writes):
    assert LocalModel(name, writes=override).abilities.writes is writes


@pytest.mark.parametrize(
    ("kind", "gigabytes", "precision", "expected"),
    [
        ("cuda", 12.6, "4bit", ONEVISION),
        ("cuda", 12.6, "8bit", LLAVA),
        ("cuda", 6, "4bit", SMALL),
        ("mps", 12.6, "4bit", SMALL),
    ],
)
def test_fewer_bits_allow_a_larger_default(kind, gigabytes, precision, expected):
    assert chat_model_for(kind, gigabytes, precision) == expected


@pytest.mark.parametrize(
    ("card", "weights", "expected"), [(12.6, 14.1, "4bit"), (12.6, 1, "full"), (17, 14.1, "full")]
)
def test_a_gpus_model_is_quantized_only_if_it_cannot_fit(card, weights, expected, monkeypatch):
    import torch

    from tools.models.vlm.weights import precision_for

    monkeypatch.setattr("tools.models.vlm.weights.memory_gb", lambda _: card)
    assert precision_for(torch.device("cuda"), weights) == expected
