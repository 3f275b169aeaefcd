"""Scaling a recipe, fitting it to a pan, and converting its units."""
