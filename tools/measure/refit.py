"""Moving a bake to another pan: its amounts, its steps and its time."""

import math
import re
from dataclasses import replace
from fractions import Fraction

from tools.base.data import load_toml
from tools.base.errors import Declined, Unclear
from tools.base.text import capitalized
from tools.measure.minutes import written_time
from tools.measure.pans import Pan, pan_of, pans_in
from tools.measure.scale_advice import measuring_advice
from tools.measure.wishes import Patterns
from tools.recipe.amounts import splice
from tools.recipe.edits import Edit, RewriteStep, Scale, SetTimes
from tools.recipe.links import first_uses
from tools.recipe.numbers import exact, nearest
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import sentence_at
from tools.recipe.timing import Duration, durations_in

_DATA = load_toml(__file__, "refit.toml")
_WORDS = Patterns(_DATA["words"])


def wanted_pan(wish: str) -> Pan | None:
    """The pan that a plain wish asks for, and not the one that it lacks."""
    wish = _WORDS["{as_muffins}"].sub(lambda found: f"a {'mini ' * ('mini' in found[0])}muffin pan", wish)
    wish = _WORDS["{as_mini_loaves}"].sub("a mini loaf pan", wish)
    wish = _WORDS["{as_loaf}"].sub("a loaf pan", wish)
    wish = re.sub(r"\b(bundt|springform|traybake)\b(?! (?:cake )?(?:pan|tin))", r"\1 pan", wish)
    wish = re.sub(r"(?:(?<=cm)|(?<=inch)) cakes?\b(?! (?:pan|tin))", " pan", wish)
    wish = _WORDS["{size_last}"].sub(r"\g<size> \g<pan>", wish)
    pans = [pan for pan in pans_in(wish) if not _WORDS["{lacks} $"].search(wish[: pan.start])]
    pans = [pan for pan in pans if not _WORDS["{is_gone}"].match(wish, pan.end + 1)] or pans
    if not pans and (size := _WORDS.find("bare_size", wish)) and _WORDS.find("pan", wish):
        return next(iter(pans_in(f"{size['size']} pan")), None)
    return pans[-1] if pans else None


def refit(recipe: Recipe, new: Pan, *, keep_amounts: bool) -> tuple[list[Edit], list[str]]:
    """With `keep_amounts`, the batch is scaled only where it would not fit."""
    if (old := pan_of(recipe)) is None:
        raise Unclear("This recipe names no baking pan to compare yours with. How many servings do you want?")
    for rule in _DATA["declined"]:
        if (
            new.shape in rule["shapes"]
            and new.shape != old.shape
            and _WORDS[rule["dish"]].search(recipe.title)
        ):
            raise Declined(rule["reason"])
    new = _like(new, old)
    if new.shape == old.shape and not new.is_sized and new.count == 1:
        return [], [f"It is made in {old} already."]
    factor = _factor(recipe, old, new, keep_amounts=keep_amounts)
    holes = new.facts.get("holes")
    if not new.is_sized and not holes:
        new = replace(new, count=max(new.count, round(_room_needed(recipe, old) * new.count / new.volume)))
    scaled = recipe.scaled(factor)
    steps = [_with_pan(str(step), old, new) for step in scaled.steps]
    edits: list[Edit] = [Scale(float(factor))] if factor != 1 else []
    remarks = [
        f"The amounts are {float(factor):.0%} of what they were, to fit {new}"
        + (f", and it now {str(scaled.makes).lower()}." if scaled.makes else ".")
        if factor != 1
        else f"The same amounts go into {new}."
    ]
    if holes:
        remarks.append(
            f"Expect about {round(old.volume / (new.facts['area'] * new.depth) * holes)}, filled two thirds full."
        )
    if bake := _bake(steps):
        index, time = bake
        least, most = _time(recipe, time, old, new, factor)
        if not 0.9 < most / time.most < 1.1:
            steps[index] = _with_time(recipe, steps[index], time, written_time(least, most))
            remarks.append(
                f"It bakes in about {written_time(least, most)}. That is an estimate, so check early."
            )
            if recipe.times.cook:
                edits.append(SetTimes(cook=max(round(most), round(recipe.times.cook + most - time.most))))
        else:
            remarks.append("The depth is much the same, and so is the time. Check 5 minutes early.")
    if bake and new.count == 1 < old.count and _WORDS.find("stacks", " ".join(steps[bake[0] :])):
        steps[bake[0]] += f" {_DATA['split']}"
    edits += [
        RewriteStep(n, text)
        for n, (step, text) in enumerate(zip(scaled.steps, steps, strict=True), 1)
        if text != str(step)
    ]
    return edits, [*remarks, *measuring_advice(scaled)]


def _like(new: Pan, old: Pan) -> Pan:
    """ "A 23 cm tin" is the recipe's own kind of tin in another size."""
    if re.fullmatch(r"[\d.½]+(?: cm|-inch) (?:cake |baking )?\w+", new.name) and old.shape in (
        "square",
        "pie",
        "ring",
        "round",
    ):
        size = re.split(r"(?<=cm|ch) ", new.name)[0]
        kind = re.split(r"(?<=cm|ch) ", old.name)[-1]
        return replace(next(iter(pans_in(f"{size} {kind}")), new), count=new.count)
    return new


def _factor(recipe: Recipe, old: Pan, new: Pan, *, keep_amounts: bool) -> Fraction:
    is_layers = new.count > old.count and _WORDS.find("for_layers", new.name)
    if not new.is_sized or new.facts.get("holes") or is_layers:
        return Fraction(1)
    ratio = new.volume / old.volume
    if ratio < 1 and new.shape != old.shape:
        ratio = min(1, new.volume / _room_needed(recipe, old))
    least, most = _DATA["fits" if keep_amounts else "same"]
    if least <= ratio <= most:
        return Fraction(1)
    eggs = sum(
        item.quantity.size
        for item in recipe.ingredients
        if item.quantity and item.food and item.food.name == "egg" and not item.quantity.unit
    )
    options = [nearest(exact(ratio), denominators) for denominators in ((2,), (3, 4), (8,), (100,))]
    least, most = _DATA["for_whole_eggs"]
    if eggs and least < (whole := round(eggs * exact(ratio)) / Fraction(eggs)) / ratio < most:
        return whole
    return next((option for option in options if abs(option / ratio - 1) < 0.1), exact(ratio))


def _room_needed(recipe: Recipe, pan: Pan) -> float:
    """In ml. Layer pans are far from full, so there the batter's own weight decides."""
    bake = _bake(list(map(str, recipe.steps)))
    if pan.count == 1 or not bake or not _WORDS.find("cake", recipe.title):
        return pan.volume
    weights = [recipe.ingredients[line].grams for line, step in first_uses(recipe).items() if step <= bake[0]]
    if not (weights and all(weights)):
        return pan.volume
    return min(pan.volume, sum(filter(None, weights)) / float(_DATA["batter_grams_per_ml"]))


def _with_pan(step: str, old: Pan, new: Pan) -> str:
    holes, noun = new.facts.get("holes"), new.name.split()[-1]
    changes = []
    for pan in pans_in(step, named=True):
        if pan.shape == old.shape and (pan.name == old.name or not pan.is_sized):
            said = step[pan.start : pan.end]
            is_first = pan.is_sized or re.match(r"an? ", said, re.I)
            short = " ".join(
                word for word in str(new).split()[1:] if not re.search(r"\d|^(?:cm|lb|×)$", word)
            )
            name = str(new) if is_first else f"the {short}"
            if pan.is_sized and pan.count == 1 and not re.match(r"(?:an?|the|one|1|your) ", said, re.I):
                # Its article stands before words that stay: "a greased and floured 9-inch pan".
                name = re.sub(r"^an? ", "", name)
            changes.append((pan.start, pan.end, capitalized(name) if said[0].isupper() else name))
    step = splice(step, changes)
    if old.count != new.count or old.name.split()[-1] != noun:
        now = str(new).split()[-1]
        step = re.sub(
            rf"\b(the (?:prepared )?)(?:baking |cake )?{old.name.split()[-1]}(?:e?s)?\b(?! (?:over|from|off))",
            rf"\g<1>{now}",
            step,
        )
    if new.count == 1 < old.count:
        step = _WORDS["{shares_out}"].sub(
            lambda found: f"{'S' if found[0][0].isupper() else 's'}crape{found['what'] or ''} into", step
        )
    if old.facts.get("holes") and not holes:
        step = _WORDS["{into_holes}"].sub(
            lambda found: f"{'S' if found[0][0].isupper() else 's'}crape into the {noun}", step
        )
        step = re.sub(r"\bwith (?:\d+ )?(?:paper |muffin )*(?:cases|liners|cups)", "with baking paper", step)
        step = _WORDS["{hot_for_muffins}"].sub(
            lambda found: _DATA["for_a_deep_pan"][found["scale"].upper()], step
        )
    if holes:
        step = re.sub(r"\bwith (?:parchment|baking|greaseproof)(?: paper)?", "with paper cases", step)
        step = re.sub(
            rf"\b((?:in)?to the (?:prepared )?(?:(?:mini )?muffin )?{noun})\b(?<!in the {noun})",
            r"\1, filling each hole two thirds full,",
            step,
            count=1,
        )
        step = re.sub(r",([.,])", r"\1", re.sub(r",? (?:and|then) (?:slice|cut into [\w ]+)(?=\.)", "", step))
    return step


def _bake(steps: list[str]) -> tuple[int, Duration] | None:
    """The longest time in the oven."""
    times = [
        (index, time)
        for index, step in enumerate(steps)
        for time in durations_in(step)
        if _WORDS["{baking}$"].search(step[sentence_at(step, time.start)[0] : time.start])
    ]
    filled = next((index for index, step in enumerate(steps) if pans_in(step, named=True)), 0)
    return max(
        (found for found in times if found[0] >= filled), key=lambda found: found[1].most, default=None
    )


def _time(recipe: Recipe, time: Duration, old: Pan, new: Pan, factor: Fraction) -> tuple[float, float]:
    if old.facts.get("holes") or new.facts.get("holes") or new.shape == "mini loaf":
        least, most = new.facts["minutes"]
        # Small portions bake sooner than the whole did, however quick that was.
        sooner = 1 if old.facts.get("holes") else min(1, _DATA["in_portions"] * time.most / most)
        least, most = least * sooner, most * sooner
        extra = _DATA["meat_minutes"] if _has_raw_meat(recipe) else 0
        return least + extra, most + extra
    deeper = float(factor) * old.area * old.count / (new.area * new.count)
    change = math.pow(deeper, _DATA["depth_exponent"]) * math.pow(
        old.count / new.count, _DATA["count_exponent"]
    )
    if old.shape == "loaf" != new.shape and _WORDS.find("cake", recipe.title):
        change *= _DATA["out_of_a_loaf"]
    if _has_raw_meat(recipe):
        change = max(change, 1)
    return time.least * change, max(time.most * change, time.least * change + 5 * (time.most > 20))


def _has_raw_meat(recipe: Recipe) -> bool:
    return any(
        item.food and "raw" in item.food.traits and item.food.group in ("meat", "poultry")
        for item in recipe.ingredients
    )


def _with_time(recipe: Recipe, step: str, old: Duration, time: str) -> str:
    """An estimated time needs a sign to go by."""
    start, end = sentence_at(step, old.start)
    if "until" in step[start : old.start] or not _WORDS["{no_cue}"].fullmatch(
        step[old.end : end].strip(",. ")
    ):
        return splice(step, [(old.start, old.end, time)])
    is_cake = _WORDS.find("cake", recipe.title)
    cue = _DATA["cues"]["meat" if _has_raw_meat(recipe) else "cake" if is_cake else "other"]
    return splice(step, [(old.start, end, f"{time}, {cue}.")])
