"""Errors, progress and cancellation: what every layer may use."""
