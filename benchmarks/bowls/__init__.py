"""A world small enough to train a whole Stable Diffusion pipeline on, on one core."""
