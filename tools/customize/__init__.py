"""Changing a recipe as a cook asks, by rules and data; a capable model takes what they do not understand."""
