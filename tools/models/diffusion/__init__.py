"""Text-to-image models, through diffusers."""
