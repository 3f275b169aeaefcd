"""A UNet and a memory net, learning to denoise a step's frame."""

from pathlib import Path
from typing import Any

import torch
from diffusers import DDPMScheduler
from peft import LoraConfig, get_peft_model_state_dict
from safetensors.torch import save_file
from torch import Tensor, nn

from tools.base.errors import ModelError
from tools.illustrate import memory
from tools.illustrate.nets import MemoryNet
from tools.illustrate.training.options import MemoryOptions
from tools.models.diffusion.painter import shifted

_WIDEST = 512
_ATTENTION = ["to_q", "to_k", "to_v", "to_out.0"]


class Student(nn.Module):
    def __init__(self, pipeline: Any, options: MemoryOptions, encoding: int) -> None:
        super().__init__()
        unet = getattr(pipeline, "unet", None)
        if unet is None or unet.config.get("addition_embed_type") or unet.config.get("time_cond_proj_dim"):
            raise ModelError(
                "Memory nets train on Stable Diffusion 1 or 2, not distilled; set image_model to one."
            )
        self.unet, self._tune, self._save_lora = unet, options.tune, pipeline.save_lora_weights
        self._noising: Any = DDPMScheduler.from_config(pipeline.scheduler.config)  # type: ignore[no-untyped-call]
        time = unet.time_embedding.linear_2.out_features
        self.sizes = (encoding, min(time, _WIDEST), time)
        with torch.random.fork_rng([]):
            torch.default_generator.manual_seed(options.seed)
            self.net = None if options.net == "none" else MemoryNet(options.net, *self.sizes).to(unet.device)
            unet.requires_grad_(options.tune == "unet")
            if options.tune == "lora":
                # The memory enters each block by its time_emb_proj.
                layers = [*_ATTENTION, "time_emb_proj"]
                unet.add_adapter(LoraConfig(r=options.rank, lora_alpha=options.rank, target_modules=layers))

    def loss(self, batch: dict[str, Tensor]) -> Tensor:
        latents, config = batch["latents"], self._noising.config
        noise = torch.randn_like(latents)
        times = torch.randint(config.num_train_timesteps, (len(latents),), device=latents.device)
        if self.net:
            every = self.net(batch["texts"], batch["photos"], batch["has_photo"], batch["is_padding"])
            shifts = every[torch.arange(len(latents)), batch["place"]] * batch["is_prompted"][:, None]
        else:
            shifts = latents.new_zeros(len(latents), self.sizes[2])
        with shifted(self.unet, shifts):
            guess = self.unet(self._noising.add_noise(latents, noise, times), times, batch["prompts"]).sample
        velocity = self._noising.get_velocity(latents, noise, times)
        wanted = {"epsilon": noise, "v_prediction": velocity, "sample": latents}[config.prediction_type]
        return nn.functional.mse_loss(guess, wanted)

    def save(self, folder: Path) -> None:
        if self.net:
            save_file(self.net.state_dict(), folder / memory.WEIGHTS)
        if self._tune == "unet":
            self.unet.save_pretrained(folder / memory.UNET)
        else:
            self._save_lora(folder, unet_lora_layers=get_peft_model_state_dict(self.unet))
