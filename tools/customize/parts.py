"""A part of the dish that is made from several lines, such as the gravy: leaving it out, buying it, or more of it."""

import re
from typing import Any, NamedTuple

from tools.base.data import load_toml
from tools.base.errors import Declined, Unclear
from tools.base.text import joined
from tools.customize.adding import permitted
from tools.customize.amounts import multiply, take_share
from tools.customize.crustless import can_be_crustless, drop_crust
from tools.customize.draft import Draft, Sentence
from tools.customize.tidying import spare_oven
from tools.recipe.edits import Add, Remove, SetTitle
from tools.recipe.ingredient import Ingredient
from tools.recipe.links import links_of
from tools.recipe.measures import grams, kitchen_amount, system_of
from tools.recipe.recipe import Recipe
from tools.recipe.rewording import without, without_clauses
from tools.recipe.roles import dish_roles, is_among, portions, roles_of
from tools.recipe.substitutes import is_needed
from tools.recipe.words import any_form_of, stems

_DATA = load_toml(__file__, "parts.toml")
PART_NAMES = any_form_of({name for part in _DATA["parts"] for name in part["names"]})
_FOR_THE = re.compile(rf"\b[Ff]or the ({PART_NAMES})\b")
_APPLIES = re.compile(_DATA["applying"], re.I)
_GRAMS_OF_PASTRY_A_PORTION = 70


class Part(NamedTuple):
    name: str
    lines: list[int]
    row: dict[str, Any]
    """Its entry in parts.toml."""
    has_heading: bool


def part_named(recipe: Recipe, name: str) -> Part | None:
    word = "".join(stems(name)[-1:])
    rows = [row for row in _DATA["parts"] if word in row["names"]]
    for row in rows:
        for each in (word, *row["names"]):
            if lines := [n for n, item in enumerate(recipe.ingredients) if each in stems(item.section)]:
                return Part(word, lines, row, True)
    if word == "garnish":
        lines = [n for n in range(len(recipe.ingredients)) if "garnish" in roles_of(recipe, n)]
        return Part(word, lines, rows[0], False) if lines else None
    if word in stems(recipe.title)[-1:] and not re.search(r"\b(?:and|with)\b|crumble", recipe.title, re.I):
        return None
    found = (Part(word, lines, row, False) for row in rows if (lines := _made_together(recipe, row)))
    return next(found, None)


def _made_together(recipe: Recipe, row: dict[str, Any]) -> list[int]:
    seen: set[int] = set()
    found: list[int] = []
    step = None
    for sentence in Draft(recipe, ()).sentences() if "has" in row else ():
        new = sorted(sentence.lines - seen)
        seen.update(new)
        foods = [recipe.ingredients[n].food for n in new]
        belongs = all(is_among(food, [*row["has"], *row["with"]]) for food in foods)
        # "Rub the butter into the flour. Stir in the oats" makes one part.
        if found and belongs and sentence.step == step and row.get("goes_on"):
            found += new
        elif (
            len(new) >= row.get("least", 1)
            and any(is_among(food, row["has"]) for food in foods)
            and belongs
            and re.search(row.get("says", ""), sentence.text, re.I)
            and re.search(row.get("method", ""), " ".join(map(str, recipe.steps)), re.I)
            and all(name in row["names"] for name in _FOR_THE.findall(sentence.text))
        ):
            found, step = new, sentence.step
    always = [n for n, item in enumerate(recipe.ingredients) if is_among(item.food, row.get("always", ()))]
    return sorted({*found, *always}) if found else []


def scale_part(draft: Draft, part: Part, factor: float) -> None:
    if not [index for index in draft.each(part.lines) if multiply(draft, index, factor)]:
        raise Unclear(f"The recipe gives no amounts for the {part.name}. How much would you like?")


def drop_part(draft: Draft, part: Part) -> None:
    recipe = draft.recipe
    if "crust" in part.row["names"] and can_be_crustless(recipe):
        drop_crust(draft, part.lines)
        return
    if "refusal" in part.row:
        raise Declined(f"I cannot take out the {part.name}. {part.row['refusal']}")
    if part.name == "garnish":
        for index in draft.each(part.lines):
            draft.apply(Remove(draft.line(index)))
        return
    if part.name in ("sauce", "gravy") and _is_cooked_in(recipe, part):
        raise Declined(f"The rest cooks in the {part.name}, so it cannot go. Ask me for less of it instead.")
    names = _names_of(part)
    part = _without_companions(draft, part)
    texts = _unmade(draft, part)
    start = next((each for each in texts if each.lines & set(part.lines)), None)
    for sentence in list(texts)[list(texts).index(start) :] if start else ():
        texts[sentence] = _not_applied(texts[sentence], names, recipe)
    _take_out(draft, part, texts)
    title = re.sub(
        rf"(?: (?:with|and)(?: [\w-]+){{0,2}})? {names.pattern}", "", draft.recipe.title, flags=re.I
    )
    if title != draft.recipe.title:
        draft.apply(SetTitle(title))


def buy_part(draft: Draft, part: Part, name: str) -> None:
    """`name` is the cook's for it, such as "puff pastry"."""
    recipe = draft.recipe
    is_yeasted = any(is_among(recipe.ingredients[n].food, ["yeast"]) for n in part.lines)
    dough = "pizza dough" if "pizza" in dish_roles(recipe) else ""
    name = name if " " in name else dough if is_yeasted else part.row.get("bought", name)
    _put_in_its_place(draft, part, name, "ready-made ")


def replace_part(draft: Draft, part: Part, name: str) -> None:
    """Another ready thing for the whole part, such as lemon curd for the buttercream."""
    names = _names_of(part)
    _put_in_its_place(draft, part, name, "", names)
    title = names.sub(name.title(), draft.recipe.title)
    if title != draft.recipe.title and name not in draft.recipe.title.lower():
        draft.apply(SetTitle(title))


def _put_in_its_place(
    draft: Draft, part: Part, name: str, label: str, renamed: re.Pattern[str] | None = None
) -> None:
    recipe, part = draft.recipe, _without_companions(draft, part)
    part = part._replace(lines=[n for n in part.lines if "glaze" not in roles_of(recipe, n)] or part.lines)
    texts = _unmade(draft, part)
    first = next((each for each, text in texts.items() if not text), None)
    weight = sum(recipe.ingredients[n].grams or 0 for n in part.lines)
    if not (first and weight and name and (food := Ingredient(name).food)):
        raise Unclear(f"Which ingredients should the {label}{name or part.name} take the place of?")
    if renamed and is_among(food, ["pastry"]):
        weight = min(weight, _GRAMS_OF_PASTRY_A_PORTION * portions(recipe))
    line = permitted(draft, f"{kitchen_amount(grams(weight), food, system_of(recipe))} {label}{name}")
    if renamed:
        texts |= {each: renamed.sub(name, text) for each, text in texts.items() if each > first}
    texts[first] = f"Have the {name} to hand."
    _take_out(draft, part, texts)
    step = next(each.step for each in draft.sentences() if each.text == texts[first])
    draft.apply(Add(line, step + 1))


def _names_of(part: Part) -> re.Pattern[str]:
    return re.compile(rf"\b{any_form_of(part.row['names'])}\b(?! sugar| over| with| it\b)", re.I)


def _without_companions(draft: Draft, part: Part) -> Part:
    """In "sandwich with the buttercream and jam" the jam is no part of it, whatever heading it is under."""
    beside = re.compile(rf"{_names_of(part).pattern},? and (?:the )?$", re.I)
    links = links_of(draft.recipe)
    companions = {
        line
        for link in links
        if beside.search(str(draft.recipe.steps[link.step])[: link.start])
        for line in link.meant
    }
    return part._replace(lines=[n for n in part.lines if n not in companions] or part.lines)


def _is_cooked_in(recipe: Recipe, part: Part) -> bool:
    return (part.name == "sauce" and not part.has_heading) or any(
        is_needed(recipe, n) and roles_of(recipe, n) & {"braised", "casserole", "soup"} for n in part.lines
    )


def _unmade(draft: Draft, part: Part) -> dict[Sentence, str]:
    """Every sentence, and empty for those that only make the part."""
    items, texts, making = draft.recipe.ingredients, {}, None
    for sentence in draft.sentences():
        lines = sentence.lines
        others = [n for n in lines - set(part.lines) if not is_among(items[n].food, ["salt", "water", "oil"])]
        if lines & set(part.lines) and not others and not _is_served(draft.recipe, sentence, part):
            making = sentence.step
        elif making == sentence.step and re.search(_DATA["finishes"], sentence.text):
            pass
        elif others or re.search(_DATA["moves_on"], sentence.text, re.I) or _APPLIES.match(sentence.text):
            making = None
        texts[sentence] = "" if making == sentence.step else sentence.text
    return texts


def _is_served(recipe: Recipe, sentence: Sentence, part: Part) -> bool:
    """It goes on to the dish as a whole, so only its mentions of the part can go."""
    is_first_use = not any(
        link.step < sentence.step for link in links_of(recipe) if set(link.meant) & sentence.lines
    )
    is_own_baking = part.name == "crouton" and is_first_use
    return bool(re.search(_DATA["moves_on"], sentence.text, re.I)) and not is_own_baking


def _not_applied(text: str, names: re.Pattern[str], recipe: Recipe) -> str:
    def names_food(clause: str) -> bool:
        return any(word in stems(clause) for item in recipe.ingredients for word in stems(item.name)[-1:])

    def applies_it(clause: str) -> bool:
        is_loose = _APPLIES.match(clause) and not names_food(clause)
        return bool(is_loose or re.search(r"\bthe (?:toasted|crisp) (?:pieces|cubes)\b", clause))

    text = (
        re.sub(r"^Toss (?:half|it) with\b", "Start with", without_clauses(text, applies_it)) if text else ""
    )
    if found := names.search(text):
        nouns = [each.span() for each in re.finditer(r"\w{3,}", text) if names_food(each[0])]
        return without(text, found.span(), [span for span in nouns if span != found.span()])
    return text


def _take_out(draft: Draft, part: Part, texts: dict[Sentence, str]) -> None:
    """A line that is also used elsewhere only loses its share."""
    recipe = draft.recipe
    gone = [link for sentence, text in texts.items() if not text for link in sentence.links]
    shared = {
        line: link
        for link in gone
        for line in link.meant
        if (line not in part.lines or (not part.has_heading and "divided" in recipe.ingredients[line].text))
        and any(text and sentence.names(line) for sentence, text in texts.items())
    }
    unused = {line for link in gone for line in link.meant} | set(part.lines)
    draft.reword(texts)
    for line, link in shared.items():
        take_share(draft, line, recipe, link)
    lines = sorted(unused - set(shared))
    if not part.has_heading:
        draft.remark(f"I took the {part.name} to be the {joined(recipe.ingredients[n].name for n in lines)}.")
    for index in draft.each(lines):
        draft.apply(Remove(draft.line(index)))
    spare_oven(draft)
