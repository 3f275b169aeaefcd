"""The default vision-language model for this machine."""

from math import inf

from tools.models.devices import Precision, find_device, memory_gb
from tools.models.profiles import PROFILES


def default_chat_model(device: str = "auto", precision: Precision = "auto") -> str:
    """Imports torch, unless the device is "cpu"."""
    if device == "cpu":
        return chat_model_for("cpu", 0)
    found = find_device(device)
    return chat_model_for(found.type, memory_gb(found), precision)


def chat_model_for(device_kind: str, gigabytes: float, precision: Precision = "auto") -> str:
    # However much memory a CPU has, it is too slow for a large model.
    available = 0 if device_kind == "cpu" else gigabytes
    held = precision if device_kind == "cuda" and precision != "auto" else "full"
    return next(
        name for name, profile in PROFILES.items() if profile.default_from_gb.get(held, inf) <= available
    )
