"""What a real pipeline comes with: a CLIP and an autoencoder that already know the pictures."""

from pathlib import Path

import torch
from torch.nn.functional import mse_loss

from benchmarks.bowls.small import save, small_clip, small_pipeline
from benchmarks.bowls.world import caption, picture, sequences
from tools.training.loop import Schedule, Task, train


def pretrain(folder: Path) -> None:
    """Saves `clip`, and `pipeline` with an untrained UNet. Neither sees an unseen choice of foods."""
    torch.manual_seed(0)
    states = {caption(state): state for each in sequences(unseen=False, each=8) for state in each.states}
    pictures = list(map(picture, states.values()))
    clip, processor = small_clip()
    pairs = processor(text=list(states), images=pictures, padding=True, return_tensors="pt")

    def some_pairs(numbers, _):
        return {name: values[numbers] for name, values in pairs.items()}

    matching = Task(len(states), some_pairs, lambda model, batch: model(**batch, return_loss=True).loss)
    print("CLIP's loss", train(clip, matching, Schedule(500, 48, 2e-3)).losses[-1], flush=True)

    pipeline = small_pipeline(clip, processor)
    pixels, vae = pipeline.image_processor.preprocess(pictures), pipeline.vae

    def restoring(model, batch):
        latents = model.encode(batch).latent_dist
        return mse_loss(model.decode(latents.sample()).sample, batch) + 1e-5 * latents.kl().mean()

    task = Task(len(pixels), lambda numbers, _: pixels[numbers], restoring)
    print("The autoencoder's loss", train(vae, task, Schedule(1200, 8, 4e-3)).losses[-1], flush=True)
    with torch.no_grad():
        vae.register_to_config(scaling_factor=1 / vae.encode(pixels).latent_dist.mode().std().item())
    save(folder, clip, processor, pipeline)
