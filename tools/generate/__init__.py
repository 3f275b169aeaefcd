"""From a photo or words to a recipe: candidates from retrieved recipes, and the vote among them."""
