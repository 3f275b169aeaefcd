"""Which units a wish asks for, and for what."""

import re
from dataclasses import dataclass, replace

from tools.base.data import load_toml
from tools.base.errors import Unclear
from tools.measure.lengths import Ruler
from tools.measure.temperatures import Dial
from tools.measure.wishes import Patterns
from tools.recipe.foods import find_foods
from tools.recipe.ingredient_names import ingredients_named
from tools.recipe.recipe import Recipe
from tools.recipe.units import UNITS

WORDS = Patterns(load_toml(__file__, "convert_wishes.toml"))
_MEASURES = load_toml(__file__, "measures.toml")
_KINDS = tuple(_MEASURES["opposites"])
_SOURCE_UNITS: dict[str, list[str]] = _MEASURES["units_called"]
_QUESTION = "Which units would you like: metric, US cups and ounces, grams, millilitres, °C, °F or gas marks?"


@dataclass(frozen=True)
class Wanted:
    """An empty field leaves that kind of measure as it is."""

    solids: str = ""
    """g, oz, cup, ml, or `us` for cups and ounces as an American recipe would use them."""
    liquids: str = ""
    """ml, g, oz, fl oz or cup."""
    dials: tuple[Dial, ...] = ()
    ruler: Ruler | None = None
    spoons: bool = False
    """Small spoons are converted too."""
    sticks: bool = False
    """Butter is listed in sticks."""
    sources: frozenset[str] = frozenset()
    """Only amounts in these units."""
    lines: frozenset[int] | None = None
    """Only these ingredients."""


SYSTEMS = {"metric": Wanted("g", "ml", ("C",), "cm"), "us": Wanted("us", "cup", ("F",), "inch")}


def _kinds(wish: str) -> tuple[set[str], set[str]]:
    """The kinds of unit that it asks for, and those that it wants rid of."""
    found = sorted(
        (match.start(), match.end(), kind) for kind in _KINDS for match in WORDS[f"{{{kind}}}"].finditer(wish)
    )
    wanted, unwanted, is_unwanted, reached = set[str](), set[str](), False, 0
    for start, end, kind in found:
        if start < reached:
            continue
        listed = is_unwanted and re.fullmatch(r" (?:and|or|&) |/", wish[reached:start])
        is_unwanted = bool(
            listed or WORDS["{rejects} $"].search(wish[:start]) or WORDS["{rejected}"].match(wish, end + 1)
        )
        (unwanted if is_unwanted else wanted).add(kind)
        reached = end
    return wanted - unwanted or wanted, unwanted


def _as_listed(recipe: Recipe, name: str) -> list[str]:
    """Without its comma, "oats, flour" reads as one food. The recipe shows that it is two."""
    words = name.split()
    lines = [set(ingredients_named(recipe, word)) if find_foods(word) else set() for word in words]
    return words if all(lines) and not set.intersection(*lines) else [name]


def _named_lines(recipe: Recipe, wish: str) -> frozenset[int] | None:
    clauses = [part for part in re.split(r"[.;!?]| but | then | also | oh ", wish) if part]
    text = " ; ".join(WORDS["{other_wish}"].sub(" ", clause) for clause in clauses)
    text, *excepted = WORDS["{except}"].split(text, maxsplit=1)

    def named(words: str) -> frozenset[int]:
        names = (
            name for found in find_foods(words) for name in _as_listed(recipe, words[found.start : found.end])
        )
        return frozenset(index for name in names for index in ingredients_named(recipe, name))

    if not WORDS.find("everything", text) and (lines := named(text)):
        return lines
    if missing := [
        found for found in find_foods(text) if re.search(r"(?:just|only) the $", text[: found.start])
    ]:
        raise Unclear(f"There is no {missing[0].food.name} in this recipe. Which ingredient did you mean?")
    kept = named(" ".join(excepted))
    return frozenset(range(len(recipe.ingredients))) - kept if kept else None


def _mostly_metric(recipe: Recipe) -> bool:
    units = [item.quantity.unit.system for item in recipe.ingredients if item.quantity and item.quantity.unit]
    return units.count("metric") > units.count("us")


def read_wanted(recipe: Recipe, wish: str) -> Wanted:
    """`wish` is plain."""
    if not (kept := WORDS.find("kept_units", wish)) or not WORDS.find(
        "any_system", rest := wish.replace(kept[0], ";")
    ):
        return _wanted(recipe, wish)
    wanted = _wanted(recipe, rest)
    spared = {name for kind in _kinds(kept[0])[0] for name in _SOURCE_UNITS.get(kind, ())}
    return replace(wanted, sources=(wanted.sources or frozenset(UNITS)) - spared)


def _wanted(recipe: Recipe, wish: str) -> Wanted:
    no_scales = WORDS.find("no_scales", wish)
    kinds, unwanted = _kinds(WORDS["{no_scales}"].sub(" ", wish))
    ovens: tuple[Dial, ...] = ("fan", "gas")
    dials: list[Dial] = [dial for dial in ovens if WORDS.find(dial, wish)]
    if no_scales:
        kinds = kinds - {"grams", "weight", "ounces"} | (set() if "ml" in kinds else {"cups"})
    if not kinds:
        kinds = {_MEASURES["opposites"][kind] for kind in unwanted}
    if not (kinds or dials):
        if not WORDS.find("just_convert", wish):
            raise Unclear(_QUESTION)
        kinds = {"us" if _mostly_metric(recipe) else "metric"}
    # The units that a cook names outrank those of their country.
    kinds -= {system for system, others in _MEASURES["overruled_by"].items() if kinds.issuperset(others)}
    if {"metric", "us"} <= kinds:
        # "This is an American recipe and I am in France."
        kinds.remove("metric" if _mostly_metric(recipe) else "us")
    wanted = _amounts(kinds, unwanted, wish)
    scale: tuple[Dial, ...] = (
        ("C",) if "celsius" in kinds else ("F",) if "fahrenheit" in kinds else wanted.dials
    )
    ruler: Ruler | None = "cm" if "cm" in kinds else "inch" if "inch" in kinds else wanted.ruler
    lines = _named_lines(recipe, wish) if wanted.solids or wanted.liquids else None
    if wanted.solids and scale and lines is None:
        ruler = ruler or ("cm" if scale == ("C",) else "inch")
    wanted = replace(wanted, dials=(*scale, *dials), ruler=ruler, lines=lines)
    if lines is not None and not WORDS.find("except", wish):
        liquids = wanted.solids if kinds & {"grams", "weight"} and "ml" not in kinds else wanted.liquids
        named_only = replace(
            wanted, liquids=liquids or wanted.solids, solids=wanted.solids or wanted.liquids, spoons=True
        )
        return (
            named_only
            if kinds & {"celsius", "fahrenheit"}
            else replace(named_only, dials=tuple(dials), ruler=None)
        )
    return _narrowed(wanted, wish) if kinds & {"metric", "us"} else wanted


def _amounts(kinds: set[str], unwanted: set[str], wish: str) -> Wanted:
    wanted = next((SYSTEMS[name] for name in SYSTEMS if name in kinds), Wanted())
    solids, liquids = wanted.solids, wanted.liquids
    if "grams" in kinds or ("weight" in kinds and "ounces" not in kinds):
        solids, liquids = "g", "g" if WORDS.find("weigh_liquids", wish) and "ml" not in kinds else "ml"
    elif kinds & {"cups", "spoons", "sticks"}:
        solids, liquids = "us" if "ounces" in kinds else "cup", "cup"
    elif "ounces" in kinds:
        solids, liquids = "oz", "fl oz"
    if "ml" in kinds:
        liquids = "ml"
        solids = solids or ("ml" if unwanted & {"cups", "spoons"} and not WORDS.find("liquids", wish) else "")
    elif "fluid_ounces" in kinds:
        liquids = "fl oz"
    if WORDS.find("dry_only", wish) and not WORDS.find("liquids", wish):
        liquids = ""
    elif WORDS.find("liquids", wish) and not WORDS["{dry_only}|{weigh_liquids}|{ml}"].search(wish):
        solids = ""
    only = unwanted <= _SOURCE_UNITS.keys() and WORDS.find("from_to", wish) and not kinds & SYSTEMS.keys()
    sources = frozenset(name for kind in unwanted for name in _SOURCE_UNITS[kind]) if only else frozenset()
    spoons = "spoons" in unwanted or bool(WORDS.find("spoons_too", wish))
    return replace(
        wanted, solids=solids, liquids=liquids, sources=sources, spoons=spoons, sticks="sticks" in kinds
    )


def _narrowed(wanted: Wanted, wish: str) -> Wanted:
    """ "Just the temperatures in metric"."""
    if WORDS.find("only_temperatures", wish):
        return Wanted(dials=wanted.dials)
    return Wanted(ruler=wanted.ruler) if WORDS.find("only_sizes", wish) else wanted
