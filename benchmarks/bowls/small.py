"""Stable Diffusion's own classes, built small."""

from collections.abc import Iterable
from pathlib import Path

import torch
from diffusers import AutoencoderKL, PNDMScheduler, StableDiffusionPipeline, UNet2DConditionModel
from tokenizers.pre_tokenizers import ByteLevel
from transformers import (
    CLIPConfig,
    CLIPImageProcessorPil,
    CLIPModel,
    CLIPProcessor,
    CLIPTextModel,
    CLIPTokenizer,
)

from benchmarks.bowls.world import FOODS, IDLE, SIDE, TABLES, WORDING

_TOWER = {"hidden_size": 48, "intermediate_size": 96, "num_hidden_layers": 2, "num_attention_heads": 4}


def _tokenizer(words: Iterable[str]) -> CLIPTokenizer:
    merges = {}
    for word in words:
        letters = [*word[:-1], f"{word[-1]}</w>"]
        merges |= dict.fromkeys(("".join(letters[:end]), letters[end]) for end in range(1, len(letters)))
    alphabet = sorted(ByteLevel.alphabet())
    tokens = [*alphabet, *(f"{each}</w>" for each in alphabet), *map("".join, merges)]
    vocab = {
        token: number
        for number, token in enumerate(dict.fromkeys([*tokens, "<|startoftext|>", "<|endoftext|>"]))
    }
    return CLIPTokenizer(vocab=vocab, merges=list(merges))


def small_clip(tokens: int = 32) -> tuple[CLIPModel, CLIPProcessor]:
    words = " ".join((*FOODS, *TABLES, *WORDING.values(), *IDLE)).lower().replace(".", "").replace("{}", "")
    tokenizer = _tokenizer(words.split())
    tokenizer.model_max_length = tokens
    ids = {f"{name}_token_id": getattr(tokenizer, f"{name}_token_id") for name in ("bos", "eos", "pad")}
    config = CLIPConfig(
        text_config=_TOWER | ids | {"vocab_size": len(tokenizer), "max_position_embeddings": tokens},
        vision_config=_TOWER | {"image_size": SIDE, "patch_size": 8},
        projection_dim=48,
    )
    photos = CLIPImageProcessorPil(size={"shortest_edge": SIDE}, crop_size=SIDE)
    return CLIPModel(config), CLIPProcessor(photos, tokenizer)


def small_pipeline(clip: CLIPModel, processor: CLIPProcessor) -> StableDiffusionPipeline:
    """As in Stable Diffusion, the text encoder is CLIP's."""
    text_encoder = CLIPTextModel(clip.config.text_config)
    tower = getattr(text_encoder, "text_model", text_encoder)
    tower.load_state_dict(clip.text_model.state_dict())
    vae = AutoencoderKL(
        down_block_types=("DownEncoderBlock2D",) * 3,
        up_block_types=("UpDecoderBlock2D",) * 3,
        block_out_channels=(8, 16, 16),
        norm_num_groups=2,
        mid_block_add_attention=False,
        sample_size=SIDE,
    )
    unet = UNet2DConditionModel(
        sample_size=SIDE // 4,
        block_out_channels=(32, 48),
        down_block_types=("DownBlock2D", "CrossAttnDownBlock2D"),
        up_block_types=("UpBlock2D", "UpBlock2D"),
        layers_per_block=1,
        norm_num_groups=4,
        attention_head_dim=2,
        cross_attention_dim=_TOWER["hidden_size"],
    )
    scheduler = PNDMScheduler(
        beta_start=0.00085,
        beta_end=0.012,
        beta_schedule="scaled_linear",
        prediction_type="v_prediction",
        skip_prk_steps=True,
        steps_offset=1,
    )
    return StableDiffusionPipeline(
        vae, text_encoder, processor.tokenizer, unet, scheduler, None, None, requires_safety_checker=False
    )


def save_untrained(folder: Path) -> None:
    """`pipeline` and `clip`, with random weights."""
    with torch.random.fork_rng([]):
        torch.manual_seed(0)
        clip, processor = small_clip()
        save(folder, clip, processor, small_pipeline(clip, processor))


def save(folder: Path, clip: CLIPModel, processor: CLIPProcessor, pipeline: StableDiffusionPipeline) -> None:
    clip.save_pretrained(folder / "clip")
    processor.save_pretrained(folder / "clip")
    pipeline.save_pretrained(folder / "pipeline")
