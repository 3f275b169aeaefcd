"""The vision-language model with a LoRA patch on its language layers, and its loss on an answer."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from peft import LoraConfig, get_peft_model
from PIL.Image import Image
from safetensors.torch import load_file, save_file
from torch import Tensor
from transformers import AutoModelForImageTextToText

from tools.base.disk import replacing
from tools.base.errors import ModelError
from tools.cookbook.vectors import digest
from tools.generate.training.sdra import Pair
from tools.models.devices import fast_dtype
from tools.models.loading import pretrained
from tools.models.photos import open_photo
from tools.models.vlm.prompting import Prompter
from tools.models.vlm.weights import architecture_of
from tools.training.loop import processes

_MOST_KEPT_BYTES = 20 * 10**9


class Turn(NamedTuple):
    question: Tensor
    answer: Tensor


class Lesson(NamedTuple):
    """One photo's features, and the tokens of each question about it."""

    features: Tensor
    turns: list[Turn]


class Student:
    def __init__(self, name: str, folder: Path, device: torch.device, rank: int, seed: int) -> None:
        if processes().num_processes > 1:
            device = processes().device
        self.name, self.device = name, device
        self._prompter = Prompter(folder, architecture_of(folder, name))
        # float16 would need its gradients scaled.
        dtype = torch.bfloat16 if fast_dtype(device) == torch.bfloat16 else torch.float32
        self._base = base = pretrained(AutoModelForImageTextToText, folder, device, dtype)
        if device.type != "cpu":
            base.get_decoder().gradient_checkpointing_enable({"use_reentrant": False})
        decoder = next(path for path, module in base.named_modules() if module is base.get_decoder())
        config = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=rf"{re.escape(decoder)}\..*_proj")
        with torch.random.fork_rng([]):
            torch.default_generator.manual_seed(seed)
            self.module: Any = get_peft_model(base, config).eval()

    def lesson(self, photo: bytes, pairs: Sequence[Pair], kept_in: Path | None) -> Lesson:
        """In the tokens that the engine will see. `kept_in` is a folder for the features of photos that recur."""
        seen = self._kept(photo, kept_in) if kept_in else self._seen(open_photo(photo))
        tokenizer, turns = self._prompter.tokenizer, []
        for pair in pairs:
            question = self._prompter.tokens(pair.question, seen["tokens"].tolist())
            answer = tokenizer.encode(pair.answer, add_special_tokens=False, split_special_tokens=True)
            if len(question) + len(answer) >= self._base.get_decoder().config.max_position_embeddings:
                raise ModelError(f"An example is too long for {self.name}; train on shorter recipes.")
            turns.append(Turn(torch.tensor(question), torch.tensor([*answer, tokenizer.eos_token_id])))
        return Lesson(seen["features"], turns)

    def losses(self, lesson: Lesson) -> list[Tensor]:
        """For each turn, the cross-entropy of each token of its answer."""
        found = []
        for turn in lesson.turns:
            tokens = torch.cat([turn.question, turn.answer[:-1]]).to(self.device)
            inputs = self._base.get_input_embeddings()(tokens)
            places = (turn.question == self._prompter.image_token).nonzero()[:, 0].to(self.device)
            inputs = inputs.index_copy(0, places, lesson.features.to(inputs))
            states = self._base.get_decoder()(inputs_embeds=inputs[None], use_cache=False).last_hidden_state
            # The output layer is the model's largest, and the question needs none of it.
            logits = self._base.get_output_embeddings()(states[0, -len(turn.answer) :]).float()
            found.append(
                torch.nn.functional.cross_entropy(logits, turn.answer.to(self.device), reduction="none")
            )
        return found

    def save(self, folder: Path) -> None:
        self.module.peft_config["default"].base_model_name_or_path = self.name
        self.module.save_pretrained(str(folder), save_embedding_layers=False)

    @torch.no_grad()
    def _seen(self, photo: Image) -> dict[str, Tensor]:
        tokens, inputs = self._prompter.photo_inputs(photo)
        inputs = {key: value.to(self.device) for key, value in inputs.items()}
        inputs["pixel_values"] = inputs["pixel_values"].to(self._base.dtype)
        features = self._base.get_image_features(**inputs, return_dict=True).pooler_output[0]
        return {"tokens": torch.tensor(tokens), "features": features.cpu().contiguous()}

    def _kept(self, photo: bytes, folder: Path) -> dict[str, Tensor]:
        path = folder / f"{digest(self.name)}-{digest(photo)}.safetensors"
        if path.exists():
            return load_file(path)
        seen = self._seen(open_photo(photo))
        folder.mkdir(parents=True, exist_ok=True)
        if sum(1 for _ in folder.iterdir()) * seen["features"].nbytes < _MOST_KEPT_BYTES:
            with replacing(path) as unfinished:
                save_file(seen, unfinished)
        return seen
