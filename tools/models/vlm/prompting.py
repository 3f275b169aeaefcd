"""Prompts and photos as the tokens and pixels that a model expects."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import transformers
from PIL.Image import Image

from tools.base.text import printable
from tools.models.profiles import Architecture

_TEXT_INPUTS = {"input_ids", "attention_mask", "token_type_ids", "mm_token_type_ids"}


class Prompter:
    def __init__(self, folder: Path, architecture: Architecture) -> None:
        self._processor = without_video(getattr(transformers, architecture.processor)).from_pretrained(folder)
        self._image_options = architecture.image_options
        self.tokenizer = self._processor.tokenizer
        self.image_token: int = self._processor.image_token_id
        controls = [token.content for token in self.tokenizer.added_tokens_decoder.values() if token.special]
        self._controls = re.compile("|".join(map(re.escape, [self._processor.image_token, *controls])))

    def photo_inputs(self, photo: Image) -> tuple[list[int], dict[str, Any]]:
        """The tokens that stand for the photo in a prompt, and the inputs of the vision tower."""
        inputs = dict(
            self._processor(
                images=[photo.convert("RGB")],
                text=[self._processor.image_token],
                add_special_tokens=False,
                input_data_format="channels_last",
                return_tensors="pt",
                **self._image_options,
            )
        )
        tokens = inputs["input_ids"][0].tolist()
        return tokens, {key: value for key, value in inputs.items() if key not in _TEXT_INPUTS}

    def tokens(self, prompt: str, photo_tokens: Sequence[int] = ()) -> list[int]:
        """One turn of the user's, ready for the reply."""
        # A space keeps "<image>" or an end-of-turn mark in someone's recipe from acting as one.
        text = self._controls.sub(lambda mark: f"{mark[0][0]} {mark[0][1:]}", printable(prompt))
        content = [{"type": "image"}] * bool(photo_tokens) + [{"type": "text", "text": text}]
        chat = self._processor.apply_chat_template(
            [{"role": "user", "content": content}], add_generation_prompt=True, tokenize=False
        )
        has_start = bool(self.tokenizer.bos_token) and chat.startswith(self.tokenizer.bos_token)
        tokens: list[int] = self.tokenizer.encode(chat, add_special_tokens=not has_start)
        if photo_tokens:
            place = tokens.index(self.image_token)
            tokens[place : place + 1] = photo_tokens
        return tokens

    def text(self, tokens: Sequence[int]) -> str:
        text = self.tokenizer.decode(tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False)
        return printable(text).strip()

    def spellings(self, word: str) -> list[int]:
        """The tokens that each are the whole word, in either case, with or without a space before it."""
        forms = [space + form for space in ("", " ") for form in (word, word.capitalize())]
        tokens = {token for form in forms for token in self.tokenizer.encode(form, add_special_tokens=False)}
        return sorted(token for token in tokens if self.text([token]).lower() == word)


def without_video(processor: Any) -> Any:
    """The processor class less its video part, which needs torchvision."""
    parts = [part for part in processor.get_attributes() if part != "video_processor"]
    return type(processor.__name__, (processor,), {"get_attributes": classmethod(lambda _: parts)})
