"""A recipe as a graph of operations, from its ingredients to the dish."""
