"""Which lines of a recipe a request means."""

from tools.base.data import load_toml
from tools.customize.parts import Part, part_named
from tools.customize.starches import is_other_starch
from tools.customize.swapping import KINSHIP, are_related, family_of, is_special_form
from tools.customize.wishes import Thing
from tools.recipe.ingredient_names import ingredients_named
from tools.recipe.links import links_of
from tools.recipe.recipe import Recipe
from tools.recipe.roles import is_among, roles_of
from tools.recipe.substitutes import is_needed, known_substitute
from tools.recipe.words import stems

_REQUESTS = load_toml(__file__, "requests.toml")
LAST_PARTS: list[str] = _REQUESTS["last_parts"]
_FORMS = set(_REQUESTS["forms"])


def lines_for(recipe: Recipe, thing: Thing) -> list[int]:
    items = list(enumerate(recipe.ingredients))
    kinds = [_REQUESTS["also_means"].get(thing.name, ""), thing.food.name if thing.food else ""]
    found: list[int] = []
    for kind in filter(None, kinds):
        found = found or [n for n, item in items if any(is_among(food, [kind]) for food in item.foods)]
    found, said = _in_place(recipe, found, thing.where) or found, set(stems(thing.name))
    if thing.food and not thing.food.vague:
        found = [n for n in found if said <= set(stems(str(items[n][1])))] or found
        found = [n for n in found if not is_special_form(items[n][1])] or found
    if (
        thing.food and thing.food.group != "nut" and thing.food.name in ("nut", "fruit")
    ) or thing.what == "nuts":
        found = [n for n in found if not is_among(items[n][1].food, ["coconut milk", "coconut cream"])]
    if not found:
        found = [
            n
            for n, item in items
            if said in (set(stems(item.name)[-len(said) :]), set(stems(item.name)) - _FORMS)
        ]
    if not found and not (thing.food and thing.food.vague):
        found = [n for n in ingredients_named(recipe, thing.name)[:1] if _is_called(recipe, n, thing)]
    return _in_place(recipe, found, thing.where) or found


def part_meant(recipe: Recipe, thing: Thing) -> Part | None:
    """ "The sauce" is a part of the dish, but "the soy sauce" and a listed jar of salsa are lines."""
    part = part_named(recipe, thing.name)
    if not part or (thing.where and thing.where != "top"):
        return None
    is_listed = any(item.food is thing.food for item in recipe.ingredients if item.food)
    return part if not is_listed and (" " not in thing.name or not lines_for(recipe, thing)) else None


def is_in(recipe: Recipe, thing: Thing) -> bool:
    """As a line, or as a part that the recipe makes."""
    return bool(lines_for(recipe, thing) or (" " not in thing.name and part_meant(recipe, thing)))


def _is_called(recipe: Recipe, index: int, thing: Thing) -> bool:
    """ "Chicken breast" may mean the listed thighs, but "chicken" is not the chicken stock."""
    food = recipe.ingredients[index].food
    return not (food and thing.food) or family_of(food) == family_of(thing.food)


def _in_place(recipe: Recipe, lines: list[int], where: str) -> list[int]:
    if where in ("top", "side", "raw"):
        role = {"top": "topping"}.get(where, where)
        return [n for n in lines if role in roles_of(recipe, n)]
    if not where:
        return lines
    links = links_of(recipe)
    by_heading = [
        n for n in lines if where in f"{recipe.ingredients[n].section} {recipe.ingredients[n]}".lower()
    ]
    by_step = [
        n
        for n in lines
        if any(link.means(n) and where in str(recipe.steps[link.step]).lower() for link in links)
    ]
    # Recipes list what goes on top last.
    return by_heading or by_step or (lines[-1:] if where in LAST_PARTS else lines[:1])


def lines_in_part(recipe: Recipe, where: str) -> list[int]:
    """All of them, unless a heading or their use marks out that part of the dish."""
    lines = range(len(recipe.ingredients))
    headed = [n for n in lines if where and where in recipe.ingredients[n].section.lower()]
    return headed or [n for n in lines if where == "topping" and where in roles_of(recipe, n)] or list(lines)


def lines_of_part(recipe: Recipe, where: str) -> list[int]:
    """The part's own lines, or else the one that is the body of it."""
    if part := part_named(recipe, where):
        return part.lines
    bodies = _REQUESTS["bodies"].get(where, ())
    return [n for kind in bodies for n, item in enumerate(recipe.ingredients) if is_among(item.food, [kind])][
        :1
    ]


def kinship(recipe: Recipe, index: int, thing: Thing) -> int:
    """How naturally the thing takes this line's place: 0 for not at all."""
    old, new = recipe.ingredients[index].food, thing.food
    if not (old and new):
        return 0
    shared = set(old.lineage) & set(new.lineage) - {"vegetable", "fruit", "meat", "spice", "sauce"}
    is_known = known_substitute(recipe, index, thing.name) is not None
    is_namesake = stems(old.name)[-1] == stems(new.name)[-1]
    is_family = family_of(old) == family_of(new) != ""
    return (
        2 * is_family
        + are_related(old, new)
        + 2 * is_known
        + len(shared)
        + 2 * (is_namesake and are_related(old, new))
    )


def line_described(recipe: Recipe, word: str, thing: Thing) -> int | None:
    """Of the lines that have the word, the one whose place the thing would best take."""
    scores = {
        n: kinship(recipe, n, thing) + 2 * (stems(thing.name)[-1] in stems(item.name))
        for n, item in enumerate(recipe.ingredients)
        if word and set(stems(word)) <= set(stems(item.text))
    }
    return max(filter(scores.get, scores), key=scores.__getitem__, default=None)


def line_to_replace(recipe: Recipe, thing: Thing, *, surely: bool = False) -> int | None:
    """For "use tofu" or "make it with lamb": the line that it would stand in for, if one is clearly that.

    With `surely`, the cook said "instead", so the likest line will do.
    """
    starches = [n for n, item in enumerate(recipe.ingredients) if is_other_starch(item.food, thing.food)]
    if starches and is_among(thing.food, ["vegetable"]):
        return starches[0]
    titled = [n for n in range(len(recipe.ingredients)) if "in_title" in roles_of(recipe, n)]
    is_meaty = surely and is_among(thing.food, KINSHIP["meaty"])
    if is_meaty and [family_of(recipe.ingredients[n].food) for n in titled if is_needed(recipe, n)][:1] == [
        "protein"
    ]:
        return next(n for n in titled if is_needed(recipe, n))
    has_beans = is_among(thing.food, ["bean", "chickpea"])
    main = ["bean", "chickpea"] if has_beans else ["meat", "poultry", "fish", "shellfish"]
    scores = {
        n: (
            min(kinship(recipe, n, thing), 3)
            if family_of(thing.food) == "protein"
            else kinship(recipe, n, thing),
            is_among(item.food, main),
            item.grams or 0,
        )
        for n, item in enumerate(recipe.ingredients)
        if are_related(item.food, thing.food) or (item.food and item.food.group in ("egg", "dairy"))
    }
    best = max(scores, key=scores.__getitem__, default=None)
    least = (
        4
        if family_of(thing.food) in ("vegetable", "seasoning", "sauce", "fruit", "mix-in") or thing.where
        else 3
    )
    # The fruit of a pie is there to be changed, unlike the banana of a banana bread.
    is_filling = best is not None and roles_of(recipe, best) >= {"in_title", "pie"}
    least = 3 if surely or is_filling else least
    return best if best is not None and scores[best][0] >= least else None
