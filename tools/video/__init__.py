"""A recipe from a video."""
