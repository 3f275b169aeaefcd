"""A pie without an oven: the filling stays in its pot, and the pastry is cooked in a pan."""

from tools.base.data import load_toml
from tools.customize.method.draft import Draft, Proposal, worded
from tools.customize.method.finishing import drop_preheating
from tools.recipe.editing import apply_edits
from tools.recipe.edits import Remove, SetTitle
from tools.recipe.links import first_uses
from tools.recipe.recipe import Recipe

_RULE = load_toml(__file__, "moves.toml")["pot_pie"]


def pot_pie_on_the_hob(recipe: Recipe) -> Proposal | None:
    draft = Draft(recipe)
    bakes = [action for action in draft.actions if action.matches(_RULE["bake"]) and action.time]
    if not bakes or not any(action.matches(_RULE["simmer"]) for action in draft.actions):
        return None
    last_on_the_hob = max(n for n, action in enumerate(draft.actions) if action.place == "hob")
    bought = [item for item in recipe.ingredients if item.food and item.food.is_a("pastry", "dough")]
    text = worded(recipe, _RULE["cook"], pastry=bought[0].name if bought else "dough")
    draft.rewrite(bakes[0], text.removesuffix("."))
    drop_preheating(draft)
    for action in draft.actions[last_on_the_hob + 1 :]:
        if action is not bakes[0] and (action.place == "oven" or action.matches(_RULE["assembly"])):
            draft.drop(action)
    edits = draft.edits()
    still_used = first_uses(apply_edits(recipe, edits))
    unused = [recipe.ingredients[line] for line in first_uses(recipe) if line not in still_used]
    if not all(item.food and item.food.is_a("egg", "milk", "water", "sesame seed") for item in unused):
        return None
    edits += [*(Remove(str(item)) for item in unused), SetTitle(f"Stovetop {recipe.title}")]
    return edits, [_RULE["remark"]]
