"""A recipe as data: its text form, amounts, foods, edits and checks. Pure Python, no models."""
