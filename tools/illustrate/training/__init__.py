"""Fitting the memory nets."""
