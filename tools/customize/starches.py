"""One starch for another. Rice, pasta and their stand-ins are measured and cooked each in their own way."""

import re

from tools.base.data import load_toml
from tools.base.text import joined
from tools.customize.doneness import heats
from tools.customize.draft import Draft, Sentence
from tools.recipe.amounts import splice
from tools.recipe.edits import Remove
from tools.recipe.foods import Food
from tools.recipe.ingredient import Ingredient
from tools.recipe.ingredient_names import short_name
from tools.recipe.measures import grams, kitchen_amount, system_of
from tools.recipe.recipe import Recipe
from tools.recipe.restating import purposes_of, weighed_out
from tools.recipe.roles import is_among, roles_of
from tools.recipe.substitutes import why_irreplaceable
from tools.recipe.timing import durations_in

_ROWS = load_toml(__file__, "cooking.toml")["starches"]
_LIQUIDS = ("water", "salt")
_COOKED = re.compile(r"\b(?:cooked|leftover|day-old|steamed)\b")


def _row(food: Food | None) -> dict[str, str]:
    return next((row for row in _ROWS if is_among(food, row["foods"])), {})


def is_other_starch(old: Food | None, new: Food | None) -> bool:
    return bool(_row(old) and _row(new)) and _row(old) is not _row(new)


def soaks_up(draft: Draft, index: int, new: Food | None) -> bool:
    """The rice of a risotto drinks the stock, as only another grain would."""
    is_apart = roles_of(draft.recipe, index) & {"side", "precooked", "soup"} or _cooked_alone(draft, index)
    return bool(why_irreplaceable(draft.recipe, index)) and not (is_apart or is_among(new, ["grain"]))


def starch_line(recipe: Recipe, old: Ingredient, name: str) -> str:
    """Weight for weight, and cooked where the old one was."""
    food, system = Ingredient(name).food, system_of(recipe)
    is_vegetable = is_among(food, ["vegetable"])
    if _COOKED.search(old.text) and not (is_vegetable or _COOKED.search(name)):
        name = f"cooked {name}"
    if not old.grams or not old.quantity:
        return ", ".join([name.capitalize(), *purposes_of(old)])
    # A vegetable does not swell as it cooks.
    weight = old.grams * (2 if is_vegetable and not _COOKED.search(old.text) else 1)
    is_by_the_cup = old.quantity.unit and old.quantity.unit.kind == "volume"
    if is_by_the_cup and is_among(old.food, ["grain"]) and is_among(food, ["grain"]):
        line = f"{old.quantity} {name}"
    elif is_among(food, ["pasta", "vegetable"]):
        line = f"{kitchen_amount(grams(weight), food, system)} {name}"
    else:
        line = weighed_out(weight, name, system)
    return ", ".join([line, *purposes_of(old)])


def follow_starch(draft: Draft, index: int, old: Ingredient, name: str) -> None:
    """One that cooks on its own gets its own method; one that cooks in the dish gets its own time."""
    new = draft.recipe.ingredients[index]
    if not is_other_starch(old.food, new.food) or _COOKED.search(old.text):
        return
    row, sentences = _row(new.food), draft.sentences_from(index)
    if own := _cooked_alone(draft, index):
        lead = "Meanwhile, " if any(each.text.startswith("Meanwhile") for each in own) else ""
        text = row["alone"].format(name)
        text = lead + text[0].lower() + text[1:]
        if any(each.text.startswith("Drain") and each.names(index) for each in sentences if each not in own):
            text = text.replace(", and drain", "")
        named_elsewhere = {n for each in draft.sentences() if each not in own for n in each.lines}
        spare = {n for each in own for n in each.lines} - named_elsewhere - {index}
        # The measured water goes first, or it would take the new sentence's water with it.
        draft.reword(dict.fromkeys(own, "") | {own[0]: (stand_in := f"Prepare the {name}.")})
        for line in draft.each(sorted(spare)):
            draft.apply(Remove(draft.line(line)))
        draft.reword_each(draft.sentences(), lambda each: text if each == stand_in else each)
    elif steeped := _steeped(sentences):
        seasonings = [draft.recipe.ingredients[n] for n in sorted(steeped[0].lines - {index})]
        names = joined(
            ("remaining " * ("divided" in item.text)) + short_name(item)
            for item in seasonings
            if not is_among(item.food, ["water", "stock"])
        )
        text = row["alone"].format(name) + (f" Stir in the {names}." if names else "")
        if any(is_among(item.food, ["stock"]) for item in seasonings):
            text += " Use the stock for as much of the water as it will cover."
        draft.reword(dict.fromkeys(steeped, "") | {steeped[0]: text})
    elif wet := next((each for each in sentences if _is_wet_and_timed(each)), None):
        time = durations_in(wet.text)[0]
        # The time may be that of the meat, so it is never cut.
        if durations_in(row["time"])[0].least > time.most:
            draft.reword({wet: splice(wet.text, [(time.start, time.end, row["time"])])})
            draft.cook_longer(durations_in(row["time"])[0].most - time.most)
        draft.remark(row["in_dish"].format(name))


def _steeped(sentences: list[Sentence]) -> list[Sentence]:
    """Couscous is only covered with boiling water and left, which would leave another starch raw."""
    if not sentences or not re.search(r"\b(?:cover|pour)\b.*\b(?:boiling|hot)\b", sentences[0].text, re.I):
        return []
    waits = [each for each in sentences[1:2] if each.step == sentences[0].step and not each.lines]
    found = [sentences[0], *waits]
    return [] if re.search(r"simmer|bake|\bcook", " ".join(each.text for each in found), re.I) else found


def _is_wet_and_timed(sentence: Sentence) -> bool:
    return bool(durations_in(sentence.text) and re.search(r"simmer|boil|cover|ladle", sentence.text, re.I))


def _cooked_alone(draft: Draft, index: int) -> list[Sentence]:
    """The first run of sentences, if they cook it and name only it, water and salt."""
    own: list[Sentence] = []
    for sentence in draft.sentences_from(index):
        foods = [link.food for link in sentence.links if link.ingredients and not link.means(index)]
        is_elsewhere = own and (sentence.step != own[0].step or re.search(r"\bserve\b", sentence.text, re.I))
        if is_elsewhere or not all(is_among(food, _LIQUIDS) for food in foods):
            break
        own.append(sentence)
    said = " ".join(each.text for each in own)
    joins_a_dish = re.search(r"\b(?:add|stir in|tip in|toast|fry)\b", said, re.I) and "water" not in said
    is_cooked = any(heats(each.text) for each in own) or re.search(r"\bsoak\b", said, re.I)
    return own if is_cooked and not joins_a_dish else []
