"""The default model's three repositories as the hub lays them out, with random weights, small or at full size."""

import json
from pathlib import Path

import torch
from diffusers import (
    AutoencoderKL,
    AutoencoderTiny,
    PNDMScheduler,
    StableDiffusionPipeline,
    UNet2DConditionModel,
)
from diffusers.pipelines.stable_diffusion import StableDiffusionSafetyChecker
from safetensors.torch import load_file, save_file
from torch import nn
from transformers import CLIPConfig, CLIPImageProcessorPil, CLIPTextConfig, CLIPTextModel

from benchmarks.bowls.small import small_clip, small_pipeline
from tools.models.diffusion.samplers import DEFAULT_DECODER, DEFAULT_LORA, DEFAULT_MODEL

_ADAPTED = ("to_q", "to_k", "to_v", "to_out.0", "proj_in", "proj_out", "ff.net.0.proj", "ff.net.2")
_ADAPTED += ("conv1", "conv2", "conv_shortcut", "samplers.0.conv", "time_emb_proj")


def small_default(root: Path) -> None:
    clip, processor = small_clip()
    parts = small_pipeline(clip, processor).components
    parts |= {
        "safety_checker": StableDiffusionSafetyChecker(CLIPConfig.from_dict(clip.config.to_dict())),
        "feature_extractor": processor.image_processor,
    }
    channels = {f"{half}_block_out_channels": (8, 8, 8) for half in ("encoder", "decoder")}
    blocks = {f"num_{half}_blocks": (1, 1, 1) for half in ("encoder", "decoder")}
    _publish(root, StableDiffusionPipeline(**parts), AutoencoderTiny(**channels, **blocks), rank=2)


def full_size_default(root: Path) -> None:
    """Stable Diffusion 1.5's sizes, so its time and memory, but not its pictures."""
    tokenizer = small_clip(77)[1].tokenizer
    text = {"hidden_size": 768, "intermediate_size": 3072, "num_attention_heads": 12}
    vision = {"hidden_size": 1024, "intermediate_size": 4096, "num_attention_heads": 16}
    vision |= {"num_hidden_layers": 24, "patch_size": 14}
    blocks = {"down_block_types": ("DownEncoderBlock2D",) * 4, "up_block_types": ("UpDecoderBlock2D",) * 4}
    pipeline = StableDiffusionPipeline(
        AutoencoderKL(
            block_out_channels=(128, 256, 512, 512), layers_per_block=2, sample_size=512, **blocks
        ).half(),
        CLIPTextModel(CLIPTextConfig(**text)).half(),
        tokenizer,
        UNet2DConditionModel(sample_size=64, cross_attention_dim=768).half(),
        PNDMScheduler(
            beta_start=0.00085,
            beta_end=0.012,
            beta_schedule="scaled_linear",
            skip_prk_steps=True,
            steps_offset=1,
        ),
        StableDiffusionSafetyChecker(CLIPConfig(vision_config=vision, projection_dim=768)).half(),
        CLIPImageProcessorPil(),
    )
    _publish(root, pipeline, AutoencoderTiny(), rank=64)


def _publish(root: Path, pipeline: StableDiffusionPipeline, decoder: AutoencoderTiny, rank: int) -> None:
    folder = root / DEFAULT_MODEL
    pipeline.to(torch.float16).save_pretrained(folder, variant="fp16")
    index = json.loads((folder / "model_index.json").read_bytes())
    index["feature_extractor"] = ["transformers", "CLIPImageProcessor"]
    (folder / "model_index.json").write_text(json.dumps(index), "utf-8")
    _name_as_published(folder / "text_encoder", "", "text_model.")
    _name_as_published(folder / "safety_checker", "vision_model.", "vision_model.vision_model.")
    decoder.save_pretrained(root / DEFAULT_DECODER)
    (root / DEFAULT_LORA).mkdir(parents=True)
    save_file(_kohya_lora(pipeline.unet, rank), root / DEFAULT_LORA / "pytorch_lora_weights.safetensors")


def _name_as_published(component: Path, today: str, published: str) -> None:
    """transformers has renamed CLIP's weights since then."""
    weights = load_file(file := component / "model.fp16.safetensors")
    renamed = {
        published + name.removeprefix(today)
        if name.startswith(today) and not name.startswith(published)
        else name: each.clone()
        for name, each in weights.items()
    }
    save_file(renamed, file, {"format": "pt"})


def _kohya_lora(unet: nn.Module, rank: int) -> dict[str, torch.Tensor]:
    weights = {}
    for name, layer in unet.named_modules():
        if name.endswith(_ADAPTED):
            outputs, inputs, *kernel = layer.weight.shape
            key = f"lora_unet_{name.replace('.', '_')}"
            weights[f"{key}.lora_down.weight"] = 0.02 * torch.randn(rank, inputs, *kernel).half()
            weights[f"{key}.lora_up.weight"] = 0.02 * torch.randn(outputs, rank, *(1 for _ in kernel)).half()
            weights[f"{key}.alpha"] = torch.tensor(8.0).half()
    return weights
