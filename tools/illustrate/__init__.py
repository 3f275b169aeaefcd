"""A picture for each step."""
