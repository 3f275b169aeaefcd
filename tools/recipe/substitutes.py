"""What can stand in for an ingredient, given what it does in the dish and what the household cannot eat."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

from tools.base.data import data_path, load_toml
from tools.recipe.amounts import amounts_in_line
from tools.recipe.foods import Food
from tools.recipe.ingredient import Ingredient
from tools.recipe.ingredient_names import short_name
from tools.recipe.measures import kitchen_amount, system_of, times_as_much
from tools.recipe.recipe import Recipe
from tools.recipe.restating import counted, labelled, purposes_of, restated
from tools.recipe.restrictions import Restriction
from tools.recipe.roles import applies, is_among, roles_of
from tools.recipe.words import stems

_GENERAL = load_toml(__file__, "substitutes.toml")
_FREE_FROM = "free-from"
_RATIO = re.compile(r"(?P<ratio>[\d/]+) x (?P<name>.+)")


@dataclass(frozen=True)
class Substitute:
    lines: tuple[str, ...]
    """In this recipe's amounts; none where the food is best left out."""
    effect: str = ""
    """What it does to the dish."""
    method: str = ""
    """A sentence to follow before it is used."""
    called: str = ""
    """What the steps call it, where that is not the name in its first line."""
    rewrites: tuple[tuple[str, str], ...] = ()
    """Patterns and their replacements in the steps, where @ is what it is called."""

    def __str__(self) -> str:
        return " ".join(
            filter(None, (f"{' + '.join(self.lines) or 'Leave it out'}.", self.method, self.effect))
        )


@cache
def entries() -> list[dict[str, Any]]:
    files = sorted(data_path(__file__, "substitutes").glob("*.toml"))
    return [entry for path in files for entry in load_toml(__file__, f"substitutes/{path.name}")["for"]]


def _entry(recipe: Recipe, index: int) -> dict[str, Any]:
    """The first that fits the role, for the most specific kind that has one."""
    food, roles = recipe.ingredients[index].food, roles_of(recipe, index)
    kinds = (*food.lineage, f"any {food.group}") if food else ()
    # "Meat" and "sauce" are kinds too, and say less than the food's own group.
    kinds = tuple(sorted(kinds, key=lambda kind: kind in _GENERAL["broad_kinds"]))
    fitting = (
        entry for kind in kinds for entry in entries() if kind in entry["foods"] and applies(entry, roles)
    )
    return next(fitting, {})


def why_irreplaceable(recipe: Recipe, index: int) -> str:
    """Where the food is the dish, the reason and what to cook instead."""
    return str(_entry(recipe, index).get("refusal", ""))


def is_needed(recipe: Recipe, index: int) -> bool:
    """Whether the dish fails if the food is simply left out."""
    food, roles = recipe.ingredients[index].food, roles_of(recipe, index)
    if "wrapped" in roles and is_among(food, ["bread"]) and not is_among(food, ["breadcrumb"]):
        return True
    if "garnish" in roles or ("side" in roles and "in_title" not in roles):
        return False
    return any(
        applies(rule, roles)
        and ("foods" not in rule or is_among(food, rule["foods"]))
        and not is_among(food, rule.get("except", ()))
        for rule in _GENERAL["needed"]
    )


def is_made_free_from(food: Food | None) -> bool:
    """Whether shops sell it made without an allergen."""
    return is_among(food, _GENERAL["made_free_from"]) and not is_among(food, _GENERAL["never_free_from"])


def substitutes_for(recipe: Recipe, index: int, restrictions: Iterable[Restriction] = ()) -> list[Substitute]:
    """The best first. None breaks a restriction; where some brands would, its line says which to buy."""
    restrictions, old = list(restrictions), recipe.ingredients[index]
    entry, roles = _entry(recipe, index), roles_of(recipe, index)
    options = [*entry.get("options", ())]
    if "refusal" not in entry and is_made_free_from(old.food):
        options.append({"use": _FREE_FROM})
    ranked: list[tuple[int, Substitute]] = []
    for option in options:
        if applies(option, roles):
            whole = option if option["use"] == _FREE_FROM else {**entry, **option}
            made = (_made(recipe, old, whole, use, restrictions) for use in _variants(option["use"]))
            ranked += sorted(filter(None, made), key=lambda each: each[0])[:1]
    ranked.sort(key=lambda each: each[0])
    by_lines: dict[tuple[str, ...], Substitute] = {}
    for _, substitute in ranked:
        by_lines.setdefault(substitute.lines, substitute)
    return list(by_lines.values())


def known_substitute(
    recipe: Recipe,
    index: int,
    name: str,
    restrictions: Sequence[Restriction] = (),
    partners: Sequence[str] = (),
) -> Substitute | None:
    """The table's way to use a food that the cook has chosen, at best with `partners` that they have."""
    entry, old, roles = _entry(recipe, index), recipe.ingredients[index], roles_of(recipe, index)
    at_hand = [food.name for partner in partners for food in Ingredient(partner).foods]
    found = []
    for option in (*entry.get("on_request", ()), *entry.get("options", ())):
        for first, *rest in (use.split(" + ") for use in _variants(option["use"]) if applies(option, roles)):
            if part := _as_chosen(first, name):
                unmet = sum(not is_among(Ingredient(each).food, at_hand) for each in rest)
                if made := _made(recipe, old, {**entry, **option}, " + ".join([part, *rest]), restrictions):
                    found.append((unmet, made[1]))
    return min(found, key=lambda each: each[0])[1] if found else None


def _as_chosen(part: str, name: str) -> str:
    """An option's food under the cook's name for it; empty if it is another food."""
    item, chosen = Ingredient(re.sub(r"^[\d/]+ x ", "", part)), Ingredient(name)
    if not (item.food and chosen.food):
        return ""
    if item.food is chosen.food:
        return part if set(stems(name)) <= set(stems(part)) else part.replace(item.name, name)
    if (
        item.food.is_a(chosen.food.name)
        and chosen.food.name in _GENERAL["stand_for_any"]
        and chosen.food.group != "dairy"
    ):
        return part
    is_any = chosen.food.is_a(item.food.name) and item.food.name in _GENERAL["stand_for_any"]
    return part.replace(item.name, name) if is_any else ""


def label_for(restriction: Restriction, tags: frozenset[str]) -> list[str]:
    """The words that ask for a version without those of the tags that the restriction rules out."""
    own = _GENERAL["diet_labels"].get(restriction.what)
    return list(dict.fromkeys(own or _GENERAL["labels"][tag] for tag in sorted(tags & restriction.tags)))


def free_from(line: str, restrictions: Sequence[Restriction], *, certain: bool = False) -> str:
    """The line with the labels that rule out what some brands contain, or with `certain` what all do."""
    item = Ingredient(line)
    for restriction in sorted(restrictions, key=lambda each: not each.tags & item.contains):
        tags = (item.contains if certain else frozenset()).union(
            item.may_contain if restriction.reason != "dislike" else ()
        )
        if labels := [label for label in label_for(restriction, tags) if label not in item.text.lower()]:
            item = Ingredient(labelled(item, " ".join(labels)))
    return item.text


def _variants(use: str) -> Iterator[str]:
    """Each way to fill in a family such as $milk."""
    parts = re.split(r"\$(\w+)", use)
    choices = [_GENERAL["families"][part] if place % 2 else [part] for place, part in enumerate(parts)]
    return map("".join, product(*choices))


def _made(
    recipe: Recipe, old: Ingredient, option: dict[str, Any], use: str, restrictions: Sequence[Restriction]
) -> tuple[int, Substitute] | None:
    """The option in this recipe's amounts, and how much doubt is left in it: 0 for none."""
    if use == _FREE_FROM:
        # "(With shrimp paste)" is no longer true of the one to buy.
        bare = re.sub(r" \((?:with|contains|made with) [^)]*\)", "", str(old))
        plain = [free_from(bare, restrictions, certain=True)]
        if plain == [str(old)] or is_among(old.food, _GENERAL["never_free_from"]):
            return None
    else:
        parts = [_line(recipe, old, part, option.get("per", "")) for part in filter(None, use.split(" + "))]
        plain = list(filter(None, parts))
        if len(plain) < len(parts) or (len(plain) == 1 and _is_same(old, Ingredient(plain[0]))):
            return None
    # Before any label goes on, or chicken sausages would pass as "vegan chicken sausages".
    if any(restriction.rules_out(Ingredient(line)) for line in plain for restriction in restrictions):
        return None
    items = [Ingredient(free_from(line, restrictions)) for line in plain]
    is_doubtful = any(restriction.may_rule_out(item) for item in items for restriction in restrictions)
    needs_label = use != _FREE_FROM and [item.text for item in items] != plain and not option.get("best")
    names = [short_name(item) for item in items]
    listed = {item.food for item in recipe.ingredients}
    names[1:] = [
        f"extra {name}" if item.food in listed else name
        for name, item in zip(names[1:], items[1:], strict=True)
    ]
    lines = [item.text for item in items]
    if len(items) > 1 and items[-1].name == "water":
        lines[0] += f", mixed with {lines.pop()}"
    if lines and option.get("per") and amounts_in_line(use.split(" + ")[0]) and not _RATIO.match(use):
        lines[0] = ", ".join([lines[0], *purposes_of(old)])
    substitute = Substitute(
        tuple(lines),
        option.get("effect", ""),
        option.get("method", "").format(*names),
        option.get("called", "").format(*names),
        tuple(option.get("rewrites", {}).items()),
    )
    return 2 * (is_doubtful and use != _FREE_FROM) + needs_label + 3 * option.get("last", False), substitute


def _is_same(old: Ingredient, new: Ingredient) -> bool:
    return old.food is new.food and old.contains == new.contains


def _line(recipe: Recipe, old: Ingredient, part: str, per: str) -> str:
    """Empty where the old line's amount cannot be compared with `per`."""
    system = system_of(recipe)
    if found := _RATIO.fullmatch(part):
        return restated(old, found["name"], system, Fraction(found["ratio"]))
    if not (part[0].isnumeric() and amounts_in_line(part)):
        return restated(old, part, system)
    amount = amounts_in_line(part)[0]
    name, unit = part[amount.end :].strip(), Ingredient(f"{per} {old.name}")
    if not (old.quantity and unit.quantity):
        return restated(old, name, system)
    if (times := times_as_much(old, unit)) is None:
        return ""
    return counted(kitchen_amount(amount.quantity * times, Ingredient(name).food, system), name)
