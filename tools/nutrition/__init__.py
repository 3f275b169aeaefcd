"""What a recipe gives to eat, estimated from the USDA's figures. Pure Python, no models."""

from tools.nutrition.reply import nutrition_reply
from tools.nutrition.totals import Nutrition, nutrition

__all__ = ["Nutrition", "nutrition", "nutrition_reply"]
