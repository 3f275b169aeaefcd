"""Is it food, and a dish or groceries?"""

from typing import Literal

from tools.models.interfaces import Vectors
from tools.recognize.captions import PRODUCE, SCENES, Embed

Scene = Literal["dish", "groceries", "other"]

# There are hundreds of recipe captions, so by chance one of them fits any photo a little.
_RECIPE_HANDICAP = 0.02


def scene_of(photo: Vectors, embed: Embed, best_recipe_fit: float) -> Scene:
    best = {scene: float((embed(captions) @ photo).max()) for scene, captions in SCENES.items()}
    groceries = max(best["groceries"], float((embed(PRODUCE.values()) @ photo).max()))
    if max(best["dish"], groceries, best_recipe_fit - _RECIPE_HANDICAP) < best["other"]:
        return "other"
    return "groceries" if groceries > max(best["dish"], best_recipe_fit) else "dish"
