"""Work in bulk, in this process or on a Ray cluster."""
