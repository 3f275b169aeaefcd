"""The loop that every kind of training shares."""
