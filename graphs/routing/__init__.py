"""Telling what a message asks for."""
