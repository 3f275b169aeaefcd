"""A recipe as a program, a diagram and a schedule."""
