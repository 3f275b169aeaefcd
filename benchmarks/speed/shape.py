"""A LLaVA with random weights and replies of a fixed length. Drafting is off: random weights say nothing of it."""

import string
import time
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import torch
import transformers as hf
from PIL import Image
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

from benchmarks.speed.plain import PlainModel
from benchmarks.speed.usage import print_table
from tools.models.devices import fast_dtype, find_device, release_memory
from tools.models.vlm.engine import Engine, Pace
from tools.models.vlm.prompting import Prompter
from tools.models.vlm.weights import architecture_of, load_weights

Writer = Callable[..., list[str]]

_SIZES = ("hidden_size", "intermediate_size", "num_hidden_layers", "num_attention_heads")
# Of the vision tower, the language model and the vocabulary.
_LLAVA_7B = ((1024, 4096, 24, 16), (4096, 11008, 32, 32), 32064)
_TINY = ((32, 64, 2, 4), (64, 128, 2, 4), 320)
_TEMPLATE = (
    "USER: {% for part in messages[0]['content'] %}"
    "{{ '<image>\n' if part['type'] == 'image' else part['text'] }}{% endfor %} ASSISTANT:"
)


def _save_random_llava(folder: Path, device: torch.device, *, tiny: bool) -> None:
    """Each character is a token, and none ends a reply."""
    vision, text, vocabulary = _TINY if tiny else _LLAVA_7B
    tokens = ["<image>", "<pad>", "</s>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    tokenizer = Tokenizer(models.BPE({token: number for number, token in enumerate(tokens)}, []))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.ByteLevel(False), decoders.ByteLevel()
    tokenizer.add_special_tokens(tokens[:3])
    hf.LlavaProcessor(
        hf.CLIPImageProcessorPil(size={"shortest_edge": 336}, crop_size={"height": 336, "width": 336}),
        hf.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="<pad>", eos_token="</s>"),
        patch_size=14,
        vision_feature_select_strategy="default",
        num_additional_image_tokens=1,
        chat_template=_TEMPLATE,
    ).save_pretrained(folder)
    config = hf.LlavaConfig(
        vision_config=hf.CLIPVisionConfig(
            **dict(zip(_SIZES, vision, strict=True)), image_size=336, patch_size=14
        ),
        text_config=hf.LlamaConfig(
            **dict(zip(_SIZES, text, strict=True)),
            vocab_size=vocabulary,
            max_position_embeddings=4096,
            pad_token_id=1,
        ),
        image_token_index=0,
    )
    torch.manual_seed(0)
    with device, torch.no_grad():
        model = hf.AutoModelForImageTextToText.from_config(config, dtype=fast_dtype(device))
        # Some character always scores above zero.
        model.lm_head.weight[:3] = model.lm_head.weight[len(tokens) :] = 0
    model.save_pretrained(folder)


def _plain(folder: Path, device: torch.device, *, batched: bool) -> Writer:
    model = hf.AutoModelForImageTextToText.from_pretrained(
        folder, dtype=fast_dtype(device), device_map=device
    )
    return PlainModel(
        model, hf.AutoProcessor.from_pretrained(folder), batched=batched, image_options={}
    ).complete


def _sous(folder: Path, device: torch.device, options: Namespace, *, cuda_graphs: bool) -> Writer:
    engine = Engine(
        load_weights(folder, device, None, options.precision),
        Prompter(folder, architecture_of(folder, "LLaVA")),
        replace(Pace.on(device, cuda_graphs, options.precision), longest_draft=0),
    )
    return torch.inference_mode()(partial(engine.complete, schema=None))


def _measure(write: Writer, prompts: list[str], tokens: int, device: torch.device) -> tuple[float, str]:
    write(prompts, photo=Image.new("RGB", (336, 336), "red"), max_tokens=4)
    if device.type == "cuda":
        torch.cuda.reset_peak_memory_stats(device)
    start = time.perf_counter()
    # The replies come back as text, so the GPU has finished.
    write(prompts, photo=Image.new("RGB", (336, 336), "green"), max_tokens=tokens)
    seconds = time.perf_counter() - start
    return seconds, f"{torch.cuda.max_memory_allocated(device) / 1e9:.1f}" if device.type == "cuda" else ""


def run(options: Namespace) -> None:
    device, random = find_device(options.device), Random(0)
    prompts = [
        "".join(random.choices(string.ascii_letters, k=options.tokens)) for _ in range(options.candidates)
    ]
    sides: dict[str, Callable[[Path, torch.device], Writer]] = {
        "A": partial(_plain, batched=False),
        "B": partial(_plain, batched=True),
        "Sous": partial(_sous, options=options, cuda_graphs=False),
    }
    if options.cuda_graphs:
        sides["Sous, CUDA graphs"] = partial(_sous, options=options, cuda_graphs=True)
    rows = []
    with TemporaryDirectory() as folder:
        _save_random_llava(Path(folder), device, tiny=options.tiny)
        for side, load in sides.items():
            release_memory()
            try:
                seconds, peak = _measure(load(Path(folder), device), prompts, options.tokens, device)
                rows.append({"": side, "Seconds": f"{seconds:.2f}", "Peak GPU GB": peak})
            except torch.OutOfMemoryError:
                rows.append({"": side, "Seconds": "out of memory", "Peak GPU GB": ""})
    print_table(rows)
