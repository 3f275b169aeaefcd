"""Fine-tuning the vision-language model for `write`."""
