"""Prompts in, pictures out: a stock pipeline with a few-step sampler, in batches."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import ImageOps
from PIL.Image import Image

from tools.base.errors import ModelError, SousError
from tools.models.devices import fast_dtype
from tools.models.diffusion.files import decoder_files, pipeline_files
from tools.models.diffusion.pipelines import fuse_lora, load_pipeline, lora_file, quiet_diffusers
from tools.models.diffusion.samplers import DEFAULT_DECODER, DEFAULT_LORA, DEFAULT_MODEL, sampler_for
from tools.models.hub import model_folder
from tools.models.loading import Lazy, failure

if TYPE_CHECKING:
    import torch

_PIXELS_A_BATCH = 8 * 512**2
_RENOISED = 0.75
"""How much of a starting picture is drawn over."""


@dataclass(frozen=True)
class Canvas:
    """All that a picture depends on, beside the model."""

    prompt: str
    seed: int
    shift: "torch.Tensor | None" = None
    """Added to the time embedding."""
    start: Image | None = None


@dataclass(frozen=True)
class Plan:
    """What the settings come to for a loaded model."""

    size: int
    steps: int
    guidance: float | None

    @property
    def batch_size(self) -> int:
        """As many pictures as keep a step's memory small. Guidance doubles a batch."""
        passes = 2 if self.guidance is None or self.guidance > 1 else 1
        return max(1, _PIXELS_A_BATCH // (passes * self.size**2))


@contextmanager
def shifted(unet: Any, shifts: "torch.Tensor") -> Iterator[None]:
    """Adds a row to each picture's time embedding. Under guidance the unprompted half of the batch, which is
    the first, gets none: with it, guidance would strengthen the prompt alone and drown the rest.
    """

    def add(_module: object, _inputs: object, time: "torch.Tensor") -> "torch.Tensor":
        added = time.clone()
        added[-len(shifts) :] += shifts.to(time)
        return added

    hook = unet.time_embedding.register_forward_hook(add)
    try:
        yield
    finally:
        hook.remove()


def native_size(pipeline: Any) -> int:
    side = getattr(pipeline, "default_sample_size", None) or pipeline.unet.config.sample_size
    return int(side * getattr(pipeline, "vae_scale_factor", 8))


class Painter:
    def __init__(
        self,
        model: str = DEFAULT_MODEL,
        loras: Sequence[str] = (),
        *,
        unet: Path | None = None,
        steps: int | None = None,
        size: int | None = None,
        guidance: float | None = None,
        device: str = "auto",
    ) -> None:
        """`unet` is a folder with one to use in place of the model's."""
        self.model, self._unet, self._steps, self._size, self._guidance = model, unet, steps, size, guidance
        is_slow = model == DEFAULT_MODEL and sampler_for(loras).guidance is None
        self._loras = (*loras, DEFAULT_LORA) if is_slow else tuple(loras)
        self._pipeline = Lazy(model, device, self._load, pipeline_files)

    @cached_property
    def _helpers(self) -> tuple[list[Path], Path | None]:
        """Fetched before loading, which holds up every other model's."""
        try:
            model_folder(self.model, pipeline_files)
        except ModelError as error:
            if self.model != DEFAULT_MODEL:
                raise
            cause = str(error).rstrip(".")
            raise ModelError(f"{cause}; or set image_model to another diffusers model or folder.") from error
        decoder = model_folder(DEFAULT_DECODER, decoder_files) if self.model == DEFAULT_MODEL else None
        return list(map(lora_file, self._loras)), decoder

    def _load(self, folder: Path, device: "torch.device") -> tuple[Any, Plan]:
        diffusers, dtype, (loras, decoder) = quiet_diffusers(), fast_dtype(device), self._helpers
        others = (
            ("vae", diffusers.AutoencoderTiny, decoder),
            ("unet", diffusers.UNet2DConditionModel, self._unet),
        )
        parts = {name: kind.from_pretrained(place, dtype=dtype) for name, kind, place in others if place}
        pipeline = load_pipeline(folder, device, dtype, **parts)
        for lora in loras:
            fuse_lora(pipeline, lora)
        traits = [type(pipeline.scheduler).__name__]
        if hasattr(pipeline, "unet") and pipeline.unet.config.get("time_cond_proj_dim"):
            traits.append("guidance-embedding")
        sampler = sampler_for((self.model, *self._loras), traits)
        if sampler.scheduler:
            kind = getattr(diffusers, sampler.scheduler)
            pipeline.scheduler = kind.from_config(pipeline.scheduler.config, **sampler.options)
        if hasattr(getattr(pipeline, "vae", None), "enable_slicing"):
            pipeline.vae.enable_slicing()  # Decoding takes far more memory than a step does.
        guidance = sampler.guidance if self._guidance is None else self._guidance
        return pipeline, Plan(self._size or native_size(pipeline), self._steps or sampler.steps, guidance)

    def load(self) -> Plan:
        _ = self._helpers
        with self._pipeline.use() as (_, plan):
            return plan

    def paint(
        self, canvases: Sequence[Canvas], on_step: Callable[[float], None] = lambda _: None
    ) -> list[Image | None]:
        """One batch. None stands for a picture that came out blank. `on_step` hears the share that is done."""
        self.load()
        try:
            return self._pipeline.run(lambda loaded: self._paint(*loaded, canvases, on_step))
        except SousError:
            raise
        except (ValueError, TypeError, AttributeError) as error:
            raise failure(self.model, "run", error, "; check the image settings") from error

    def _paint(
        self, pipeline: Any, plan: Plan, canvases: Sequence[Canvas], on_step: Callable[[float], None]
    ) -> list[Image | None]:
        import torch

        def after_step(running: Any, step: int, _time: object, state: dict[str, Any]) -> dict[str, Any]:
            on_step(min(1, (step + 1) / running.num_timesteps))
            return state

        size, steps = plan.size, plan.steps
        options: dict[str, Any] = {"height": size, "width": size, "num_inference_steps": steps}
        if starts := [ImageOps.fit(each.start, (size, size)) for each in canvases if each.start]:
            pipeline = quiet_diffusers().AutoPipelineForImage2Image.from_pipe(pipeline)
            pipeline.set_progress_bar_config(disable=True)
            options = {"image": starts, "strength": _RENOISED}
            options["num_inference_steps"] = max(steps, math.ceil(1 / _RENOISED))
        if plan.guidance is not None:
            options["guidance_scale"] = plan.guidance
        shifts = [each.shift for each in canvases if each.shift is not None]
        with shifted(pipeline.unet, torch.stack(shifts)) if shifts else nullcontext():
            result = pipeline(
                prompt=[each.prompt for each in canvases],
                # One each, so that a picture does not depend on what shares its batch.
                generator=[torch.Generator().manual_seed(each.seed) for each in canvases],
                callback_on_step_end=after_step,
                **options,
            )
        # A safety checker blacks out what it withholds, and so does an overflow.
        return [
            None if all(low == high for low, high in each.getextrema()) else each for each in result.images
        ]
