"""What the graphs call. Nothing here knows of graphs, screens or settings."""
