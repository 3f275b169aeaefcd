"""Wishes about equipment: what the cook has, and what the cook lacks."""

from tools.base.data import load_toml
from tools.base.errors import Unclear
from tools.customize.method.actions import WORDS
from tools.customize.method.bars import as_bars
from tools.customize.method.cookers import has_a_simmer, in_cooker
from tools.customize.method.draft import Draft, Proposal
from tools.customize.method.finishing import finishing_bake
from tools.customize.method.moves import can_move, move
from tools.customize.method.pot_pie import pot_pie_on_the_hob
from tools.customize.method.stand_ins import stand_in
from tools.customize.method.wishes import WISHES, lacks, owned, word_forms
from tools.measure.pans import pan_of, pans_in
from tools.measure.refit import refit, wanted_pan
from tools.recipe.editing import apply_edits
from tools.recipe.edits import Edit
from tools.recipe.foods import find_foods
from tools.recipe.recipe import Recipe

# In order of preference, where a wish allows more than one.
_LACKING = {
    "oven": "no_oven",
    "hob": "no_hob",
    "grill": "no_barbecue",
    "broiler": "no_broiler",
    "pressure": "no_cooker",
    "slow": "no_cooker",
    "air_fryer": "no_cooker",
    "microwave": "no_cooker",
}
_WANTED = {
    "not_fried": "not_fried",
    "on_grill": "barbecue",
    "under_broiler": "broiler",
    "on_hob": "hob",
    "in_oven": "oven",
}
_GADGETS = ("waffle_iron", "rice_cooker", "bread_machine", "contact_grill", "smoker")
_TOOLS = {"mixer": "no_mixer", "blender": "no_blender", "processor": "no_blender"}


def _lacks(wish: str, name: str) -> bool:
    return lacks(wish, f"{{{name}}}")


def _has(wish: str, name: str) -> bool:
    return bool(owned(wish, f"{{{name}}}"))


def other_heat(recipe: Recipe, wish: str) -> Proposal | None:
    for cooker in ("pressure", "slow"):
        if _has(wish, cooker):
            if cooker == "pressure" and (pasta := _pasta_under_pressure(recipe)):
                return pasta
            is_part = WISHES.find("simmered_part", wish) and has_a_simmer(recipe)
            if not is_part and _is_moist_bake(Draft(recipe), cooker):
                return move(recipe, f"{cooker}_bake")
            return in_cooker(recipe, cooker, wish)
    if gadget := next((each for each in _GADGETS if _has(wish, each)), None):
        return move(recipe, gadget)
    if _has(wish, "sheet_pan") and not pan_of(recipe) and can_move(recipe, "sheet_pan"):
        return move(recipe, "sheet_pan")
    if _has(wish, "dutch_oven") and can_move(recipe, "dutch_oven"):
        return move(recipe, "dutch_oven")
    if _lacks(wish, "oven") and _has(wish, "top_grill") and finishing_bake(Draft(recipe)):
        return move(recipe, "broiled_top")
    verbs = [word for word in word_forms(wish) if WISHES["{side_job}"].fullmatch(word)]
    verbs += ["melt"] * bool(WISHES["{bain_marie}|the chocolate(?! \\w)"].search(wish))
    only = (*(found.food.name for found in find_foods(wish)), *verbs)
    for appliance in ("air_fryer", "microwave"):
        if _has(wish, appliance) and not (
            appliance == "microwave" and (_has(wish, "hob") or WISHES["reheat\\w*"].search(wish))
        ):
            return move(recipe, "microwave_job" if verbs and appliance == "microwave" else appliance, only)
    lacking = next((name for thing, name in _LACKING.items() if _lacks(wish, thing)), None)
    wanted = next((name for words, name in _WANTED.items() if WISHES.find(words, wish)), None)
    if lacking == "no_oven" and _lacks(wish, "hob") and wanted != "barbecue":
        raise Unclear(
            "What can you cook with: a microwave, an air fryer, a slow cooker, a pressure cooker or a barbecue?"
        )
    if (wanted == "hob" or (lacking == "no_oven" and not wanted)) and (pie := pot_pie_on_the_hob(recipe)):
        return pie
    if (
        wanted == "not_fried"
        and not WISHES["bak\\w+|oven"].search(wish)
        and can_move(recipe, "shallow_fried")
    ):
        return move(recipe, "shallow_fried")
    if wanted == "hob" and lacking in ("no_broiler", "no_barbecue"):
        return move(recipe, "no_barbecue")
    if wanted == "broiler" and lacking == "no_broiler":
        wanted = None
    if wanted == "hob" and not lacking and can_move(recipe, "pan_fried"):
        return move(recipe, "pan_fried")
    # With no oven or no hob at all, everything that needs one has to move.
    is_whole = lacking in ("no_oven", "no_hob") and wanted != "barbecue"
    if wanted and not is_whole and not (wanted == "barbecue" and _lacks(wish, "grill")):
        return move(recipe, wanted, only)
    return move(recipe, lacking) if lacking else None


def _is_moist_bake(draft: Draft, cooker: str) -> bool:
    rule = load_toml(__file__, "moves.toml")[f"{cooker}_bake"]
    is_finishing = cooker == "slow" and finishing_bake(draft)
    return bool(is_finishing) or any(action.matches(rule) for action in draft.actions)


def _pasta_under_pressure(recipe: Recipe) -> Proposal | None:
    """Where boiling the pasta is the longest job on the hob. A bake that only browns it gives way too."""
    draft = Draft(recipe)
    longest = max(
        (each for each in draft.actions if each.place == "hob"), key=lambda each: each.minutes, default=None
    )
    if not (
        longest and longest.matches(load_toml(__file__, "moves.toml")["moves"]["pressure_pasta"]["from"][0])
    ):
        return None
    edits = move(recipe, "no_oven")[0] if finishing_bake(draft) else []
    more_edits, remarks = move(apply_edits(recipe, edits), "pressure_pasta")
    return edits + more_edits, remarks


def other_tool(recipe: Recipe, wish: str) -> Proposal | None:
    draft = Draft(recipe)
    for lacked, other in (("blender", "processor"), ("processor", "blender")):
        if _lacks(wish, lacked) and _has(wish, other):
            draft.substitute(
                WORDS[f"(?:food |stick |immersion )?{lacked}"], other.replace("proc", "food proc")
            )
            return draft.edits(), [f"Your {other} will do: work in small batches and scrape it down often."]
    has_a_jug = WISHES.find("jug_blender", wish)
    if not has_a_jug and (name := next((name for tool, name in _TOOLS.items() if _lacks(wish, tool)), None)):
        return move(recipe, name)
    if WISHES.find("by_hand", wish):
        proposal = move(recipe, "no_mixer")
        return proposal if proposal[0] else move(recipe, "no_blender")
    if _has(wish, "small_oven"):
        return [], [load_toml(__file__, "moves.toml")["small_oven"]["remark"]]
    return stand_in(recipe, wish)


def other_pan(recipe: Recipe, wish: str) -> Proposal | None:
    pan = wanted_pan(wish)
    is_slab = WISHES.find("as_bars", wish) or (pan and pan.shape in ("square", "oblong"))
    if is_slab and (bars := as_bars(recipe, pan)):
        return bars
    if (pan or lacks(wish, "cast[ -]iron|skillet")) and (edits := _skillet_as_tin(recipe)):
        if not pan:
            return edits, ["A metal cake pan holds less heat, so the crust will be paler."]
        more, remarks = refit(apply_edits(recipe, edits), pan, keep_amounts=True)
        return [*edits, *more], remarks
    if pan:
        if pan.shape == "sheet" and not pan_of(recipe):
            return move(recipe, "oven")
        return refit(recipe, pan, keep_amounts=True) if pan_of(recipe) else None
    if pan_of(recipe) and (
        (pans_in(wish, named=True) and not stand_in(recipe, wish))
        or WISHES["{lack}{filler} (?:right |that )?(?:cake )?(?:tin|pan)(?! of)"].search(wish)
    ):
        raise Unclear(
            'Which pans do you have? Give the shape and size, such as "a 23 cm round tin" or "a muffin pan".'
        )
    return None


def _skillet_as_tin(recipe: Recipe) -> list[Edit]:
    """A batter that is baked in a skillet would bake in a round pan of its size."""
    draft = Draft(recipe)
    if pan_of(recipe) or not WORDS["{cake}"].search(recipe.title):
        return []
    draft.substitute(WORDS["(?<=inch |..cm )(?:cast[ -]iron |ovenproof )*skillet"], "round pan")
    draft.substitute(WORDS["(?:cast[ -]iron )?skillet"], "pan")
    edits = draft.edits()
    return edits if pan_of(apply_edits(recipe, edits)) else []
