"""The interfaces to models, and their back ends."""
