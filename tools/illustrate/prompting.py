"""A prompt for each step, which says what is in the pan. Whatever it leaves out, an edit cannot cause a redraw by."""

import re
from collections.abc import Mapping, Sequence

from prompts import render
from tools.base.data import load_toml
from tools.base.text import joined, one_line
from tools.code.scenes import Scene, scenes_of
from tools.recipe.amounts import amounts_in_step
from tools.recipe.flow.building import flow_of
from tools.recipe.flow.lexicon import OPERATIONS, TOOL_KINDS, VESSELS
from tools.recipe.foods import find_foods
from tools.recipe.recipe import Recipe
from tools.recipe.words import blanked, singular, without_brackets

_LOOKS = load_toml(__file__, "looks.toml")
_MOST_FOODS, _MOST_NEW = 5, 3
_LEAST_SHARE = 0.03
"""By weight. Less than this is lost in the rest, once the step that added it is over."""
_MOST_WORDS = 25
_MEASURE = re.compile(
    r"(?:\b(?:for|to|at|about|every|another|or) +){0,3}(?<![^\s(])[\d¼-¾⅐-⅞×]\S*?(?=[.,;:]*(?:\s|$))"
    r"(?: +(?:more )?(?:minutes?|mins?|hours?|seconds?|days?|degrees|of)\b(?: more\b)?)?"
)


def without_amounts(text: str) -> str:
    """A picture does not show grams or degrees, and stays when they are scaled or converted."""
    marked = blanked(text, ((amount.start, amount.end) for amount in amounts_in_step(text)), "0")
    return re.sub(r" (?=[.,;:])", "", one_line(_MEASURE.sub("", one_line(without_brackets(marked)))))


def step_texts(recipe: Recipe) -> list[str]:
    return [without_amounts(step.text) for step in recipe.steps]


def scene_prompts(recipe: Recipe) -> list[str]:
    flow = flow_of(recipe)
    scenes, lines = (
        scenes_of(flow),
        {item.label: item.line for item in flow.items.values() if item.line is not None},
    )
    grams = {name: weight for name, line in lines.items() if (weight := recipe.ingredients[line].grams)}
    subjects = []
    for scene, place, text in zip(scenes, _places(scenes), step_texts(recipe), strict=True):
        if scene.contents:
            where = "on" if place.split()[-1] in _LOOKS["prepositions"]["on"] else "in"
            subjects.append(
                ", ".join((f"{_food(scene, grams, recipe.title.lower())} {where} a {place}", *_cues(scene)))
            )
        else:
            subjects.append(" ".join(text.lower().split()[:_MOST_WORDS]).rstrip("."))
    return [render("picture", subject=subject) for subject in subjects]


def _food(scene: Scene, grams: Mapping[str, float], title: str) -> str:
    """The title comes only with the finished dish, or each step would look like it."""
    operation, seen = OPERATIONS[scene.operation], _seen(scene, grams)
    done = _LOOKS["methods"].get(scene.method, OPERATIONS[scene.method].done) if scene.method else ""
    solid = [each for each in seen if _group(each) in _LOOKS["solid_groups"]]
    if scene.name == title:
        name = " ".join(title.split()[:_MOST_WORDS])
        name = f"{done} {name}" if done in _LOOKS["telling_methods"] and done not in title else name
        seen = [each for each in seen if (each in scene.added or each in solid) and each not in title]
    elif form := _form(scene, grams):
        name, seen = f"{done or operation.done} {form}", solid
    else:
        done = done or (operation.done if operation.kind in ("cut", "mix") else "")
        return f"{done} {joined(seen or scene.contents[:_MOST_FOODS])}".strip()
    return (f"{name} with {joined(seen)}" if seen else name).strip()


def _form(scene: Scene, grams: Mapping[str, float]) -> str:
    if (noun := scene.name.split()[-1]) in _LOOKS["forms"]:
        return noun
    flour = sum(grams.get(name, 0) for name in scene.contents if _group(name) == "flour")
    share = flour and flour / sum(grams.get(name, 0) for name in scene.contents)
    return next((form for form, least in _LOOKS["flour_shares"].items() if share >= least), "")


def _seen(scene: Scene, grams: Mapping[str, float]) -> list[str]:
    """The bulk of it, then what has just gone on top."""
    is_topping = scene.operation in _LOOKS["topping_operations"]
    foods = [name for name in scene.contents if _is_seen(name) or (is_topping and _is_topping(name, scene))]
    weights = {name: grams.get(name, 0) for name in foods}
    heaviest = sorted(foods, key=lambda name: -weights[name])
    new = [name for name in heaviest if name in scene.added][:_MOST_NEW]
    least = _LEAST_SHARE * sum(weights.values())
    bulk = (name for name in heaviest if weights[name] >= least or name not in grams)
    chosen = list(dict.fromkeys((*new, *bulk)))[:_MOST_FOODS]
    return sorted((name for name in foods if name in chosen), key=lambda name: name in scene.added)


def _group(name: str) -> str:
    return next((mention.food.group for mention in reversed(find_foods(name))), "")


def _is_plain(name: str) -> bool:
    return any(mention.food.is_a(*_LOOKS["unseen_foods"]) for mention in find_foods(name))


def _is_seen(name: str) -> bool:
    return _group(name) not in _LOOKS["unseen_groups"] and not _is_plain(name)


def _is_topping(name: str, scene: Scene) -> bool:
    return name in scene.added and not _is_plain(name)


def _cues(scene: Scene) -> list[str]:
    return [word for word in re.findall(r"\w+", scene.until.lower()) if word in _LOOKS["seen_cues"]][:2]


def _places(scenes: Sequence[Scene]) -> list[str]:
    """A food stays where it was until a step moves it or needs another kind of heat."""
    places: list[str] = []
    for scene in scenes:
        if not scene.contents:
            places.append("")
            continue
        operation, by_default = OPERATIONS[scene.operation], _LOOKS["places"]
        before = (
            place
            for earlier, place in zip(reversed(scenes[: len(places)]), reversed(places), strict=True)
            if place and set(earlier.contents) <= set(scene.contents)
        )
        stays = operation.kind not in ("move", "cut") and operation.name not in _LOOKS["moving_operations"]
        last = next(before, "") if stays else ""
        known = (
            _vessel(scene.vessel),
            "" if operation.kind == "mix" and last in VESSELS["resting"] else last,
        )
        fits = (
            each for each in known if each and (not operation.heat or each in VESSELS.get(operation.heat, ()))
        )
        heat = OPERATIONS[scene.method].heat if scene.method else ""
        usual = (by_default[key] for key in (operation.name, operation.kind, heat, "") if key in by_default)
        places.append(next(fits, "") or next(usual))
    return places


def _vessel(words: str) -> str:
    """ "Two lined 30 cm baking sheets" is a baking sheet."""
    *first, last = words.lower().split() or [""]
    names = (" ".join((*first[start:], singular(last))) for start in range(len(first) + 1))
    return next((name for name in names if name in TOOL_KINDS), "")
