"""Keeps the model libraries off the screen and their telemetry off the network."""

import logging
import os
import threading
import warnings
from functools import cache

_LIBRARIES = ("huggingface_hub", "transformers", "sentence_transformers", "peft", "accelerate", "torch")


@cache
def silence_libraries() -> None:
    """Call before importing one of them."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "critical")
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")

    import tqdm  # type: ignore[import-untyped]
    from huggingface_hub import constants
    from huggingface_hub import logging as hub_logging
    from huggingface_hub.utils.tqdm import disable_progress_bars

    # Even a disabled bar makes a multiprocessing lock, which fails where stderr is not a real file.
    tqdm.tqdm.set_lock(threading.RLock())
    # The client reads the environment once, and something else may have imported it first.
    constants.HF_HUB_DISABLE_TELEMETRY = True
    hub_logging.set_verbosity(logging.CRITICAL)
    for library in _LIBRARIES:
        logging.getLogger(library).setLevel(logging.CRITICAL)
        warnings.filterwarnings("ignore", module=rf"{library}(\.|$)")
    disable_progress_bars()
