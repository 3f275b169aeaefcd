"""The workings of `LocalModel`. These modules import torch, so they are imported on first use."""
