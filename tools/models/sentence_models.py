"""Loading a sentence-transformers folder.

Most are a transformer whose tokens are averaged. Those are run directly, as importing the library would add
more than a second to every command.
"""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tools.models.loading import pretrained, stop_between_layers

if TYPE_CHECKING:
    import torch

SentenceModel = Callable[[Sequence[str]], "torch.Tensor"]
"""A vector of any length for each text."""


def load_sentence_model(folder: Path, device: "torch.device") -> SentenceModel:
    if most_tokens := _tokens_averaged(folder):
        return _averaging(folder, device, most_tokens)
    from sentence_transformers import SentenceTransformer

    model: Any = SentenceTransformer(str(folder), device=str(device), local_files_only=True)
    stop_between_layers(model)
    return lambda texts: model.encode(
        texts, batch_size=len(texts), convert_to_tensor=True, show_progress_bar=False
    )


def _tokens_averaged(folder: Path) -> int | None:
    """How many tokens the model reads, if averaging them is all that it does."""

    def chosen(name: str) -> Any:
        return json.loads(path.read_text("utf-8")) if (path := folder / name).is_file() else {}

    modules = [module["path"] for module in chosen("modules.json")]
    pooling = {name for name, value in chosen("1_Pooling/config.json").items() if value is True}
    reading = {name: value for name, value in chosen("sentence_bert_config.json").items() if value}
    is_plain = (
        modules in (["", "1_Pooling"], ["", "1_Pooling", "2_Normalize"])
        and pooling - {"include_prompt"} == {"pooling_mode_mean_tokens"}
        and set(reading) == {"max_seq_length"}
        and chosen("config.json").get("model_type") == "bert"
        and not chosen("config_sentence_transformers.json").get("default_prompt_name")
    )
    return reading["max_seq_length"] if is_plain else None


def _averaging(folder: Path, device: "torch.device", most_tokens: int) -> SentenceModel:
    from transformers import AutoTokenizer, BertModel

    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = pretrained(BertModel, folder, device, "float32")

    def encode(texts: Sequence[str]) -> "torch.Tensor":
        tokens = tokenizer(texts, padding=True, truncation=True, max_length=most_tokens, return_tensors="pt")
        tokens = tokens.to(device)
        summed: torch.Tensor = (model(**tokens).last_hidden_state * tokens.attention_mask[..., None]).sum(1)
        return summed

    return encode
