"""The store, its index, search, file formats and the starter cookbook."""
