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
