"""What a photo shows: food or not, a dish or groceries, and which foods."""
