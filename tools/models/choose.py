"""The default vision-language model for this machine."""

from tools.models.devices import find_device, memory_gb
from tools.models.profiles import PROFILES


def default_chat_model(device: str = "auto") -> str:
    """Imports torch, unless the device is "cpu"."""
    if device == "cpu":
        return chat_model_for("cpu", 0)
    found = find_device(device)
    return chat_model_for(found.type, memory_gb(found))


def chat_model_for(device_kind: str, gigabytes: float) -> str:
    # However much memory a CPU has, it is too slow for a large model.
    available = 0 if device_kind == "cpu" else gigabytes
    return next(
        name
        for name, profile in PROFILES.items()
        if profile.default_from_gb is not None and profile.default_from_gb <= available
    )
