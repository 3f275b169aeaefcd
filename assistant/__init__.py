from tools.base.errors import NotFood
from tools.recipe.recipe import Recipe

__all__ = ["NotFood", "Recipe"]
