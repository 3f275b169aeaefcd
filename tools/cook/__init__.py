"""Cooking a recipe step by step, with timers."""
