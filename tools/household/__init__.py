"""Who is eating, and what they cannot have."""
