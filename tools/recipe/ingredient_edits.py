"""Edits to one ingredient, carried into every step that uses it and into the title."""

import re
from dataclasses import replace
from itertools import dropwhile

from tools.base.errors import BadInput
from tools.base.text import capitalized, joined
from tools.recipe.amounts import amounts_in_line, scale_text, splice
from tools.recipe.ingredient import Ingredient, Step
from tools.recipe.ingredient_names import short_name
from tools.recipe.links import Link, counted_references, first_uses, is_staple, links_of
from tools.recipe.numbers import exact
from tools.recipe.recipe import Recipe
from tools.recipe.renaming import MADE_OF, Splice, as_one, renamed, word_span
from tools.recipe.rewording import Span, without
from tools.recipe.step_shares import amount_changes, count_changes, share_of
from tools.recipe.step_words import STEP_WORDS, sentence_at
from tools.recipe.titles import retitled
from tools.recipe.words import stems

_VESSEL = re.compile(r" (?:dish|plate|tin|pan|stone)\b")


def _with_steps(recipe: Recipe, changes: dict[int, list[Splice]]) -> Recipe:
    steps = (
        Step(splice(str(step), changes[n])) if changes.get(n) else step for n, step in enumerate(recipe.steps)
    )
    return replace(recipe, steps=tuple(steps))


def _with_ingredient(recipe: Recipe, index: int, *items: Ingredient) -> Recipe:
    return replace(
        recipe, ingredients=(*recipe.ingredients[:index], *items, *recipe.ingredients[index + 1 :])
    )


def _spelled_out(recipe: Recipe) -> Recipe:
    """ "The first 6 ingredients" would be wrong once the list changes."""
    changes: dict[int, list[Splice]] = {}
    for link in counted_references(recipe):
        if names := [short_name(recipe.ingredients[index]) for index in link.ingredients]:
            changes.setdefault(link.step, []).append((link.start, link.end, f"the {joined(names)}"))
    return _with_steps(recipe, changes)


def _own_links(recipe: Recipe, index: int) -> list[Link]:
    """Not the water that it is "mixed with", nor "the sauce" that a step has made from soy sauce."""
    item = recipe.ingredients[index]
    links = [
        link
        for link in links_of(recipe)
        if link.means(index)
        and not _VESSEL.match(str(recipe.steps[link.step]), link.end)
        and not (link.food and is_staple(link.food) and item.food and item.food.group != link.food.group)
    ]
    made = set(STEP_WORDS["made"]) - {
        "meat",
        "noodle",
        "pastry",
        "bread",
        "stock",
        "broth",
        "vegetable",
        "fruit",
    }
    by_name = [
        link for link in links if not link.food or link.food is item.food or link.food.name not in made
    ]
    # In "the semolina and flour", the flour is the line that nothing else names.
    claimed = {other for link in links_of(recipe) for other in link.meant}
    is_named = any(link.food is item.food for link in links)
    # Before the bacon is named at all, "the meat" is that of the clams.
    if is_named and any(other.food and other.food.group == "shellfish" for other in recipe.ingredients):
        by_name = list(dropwhile(lambda link: link.food and link.food.vague, by_name))
    return [
        link
        for link in by_name or links
        if link.food is item.food or not is_named or claimed.issuperset(link.ingredients)
    ]


def _part_of_name(step: str, link: Link, item: Ingredient) -> Span | None:
    if (span := word_span(step, link, item)) and span[1] < link.end:
        return span
    is_its_word = not link.ingredients and set(stems(step[link.start : link.end])) <= set(stems(item.name))
    return (link.start, link.end) if is_its_word and MADE_OF.match(step, link.end) else None


def _compounds(recipe: Recipe, index: int) -> list[tuple[int, int, int]]:
    """The step and span of its name inside that of something made from it: "the peanut sauce"."""
    item = recipe.ingredients[index]
    if not item.food or sum(other.food is item.food for other in recipe.ingredients) > 1:
        return []
    return [
        (link.step, *span)
        for link in links_of(recipe)
        if not link.means(index)
        and not any(link.food in recipe.ingredients[other].foods for other in link.ingredients)
        and (span := _part_of_name(str(recipe.steps[link.step]), link, item))
    ]


def swap(recipe: Recipe, index: int, line: str, called: str = "") -> Recipe:
    old = recipe.ingredients[index]
    new = Ingredient(line, old.section)
    name = called or short_name(new)
    links = _own_links(recipe, index)
    changes: dict[int, list[Splice]] = {}

    def change(step: int, splices: list[Splice]) -> None:
        kept = changes.setdefault(step, [])
        kept += [new for new in splices if all(new[1] <= each[0] or each[1] <= new[0] for each in kept)]

    if own := [link for link in links if not link.several]:
        for link in own:
            change(
                link.step,
                amount_changes(recipe, link, old, new, in_words=not short_name(new).endswith(name)),
            )
            change(link.step, renamed(recipe, link, old, new, name))
    shared = next((link for link in links_of(recipe) if index in link.ingredients), None)
    # "The vegetables" no longer covers it, or "the oil" also means another line.
    if shared and not own and not (shared.food and new.food and new.food.is_a(shared.food.name)):
        change(shared.step, [(shared.end, shared.end, f" and {name}")])
    for step, start, end in _compounds(recipe, index):
        # "The almond sauce" is clear, but "the soy yogurt sauce" would still read as a yogurt sauce.
        is_plain = " " not in name and new.food is not old.food
        change(step, [(start, end, as_one(name)) if is_plain else (start, end + 1, "")])
    recipe = retitled(_with_steps(recipe, changes), index, new)
    return _with_ingredient(recipe, index, replace(new, section=recipe.ingredients[index].section))


def without_mention(recipe: Recipe, link: Link) -> str:
    """The link's step less that one mention; empty if nothing else was in it."""
    others = [
        (other.start, other.end) for other in links_of(recipe) if other.step == link.step and other != link
    ]
    return without(str(recipe.steps[link.step]), (link.start, link.end), others)


def remove(recipe: Recipe, index: int) -> Recipe:
    recipe = _spelled_out(recipe)
    compounds: dict[int, list[Splice]] = {}
    for number, start, end in _compounds(recipe, index):
        compounds.setdefault(number, []).append((start, end + 1, ""))
    item = recipe.ingredients[index]
    for link in _own_links(recipe, index):
        if link.is_verb and len(link.ingredients) == 1:
            compounds.setdefault(link.step, []).extend(renamed(recipe, link, item, item, item.name))
    recipe = _with_steps(recipe, compounds)
    links, steps = links_of(recipe), []
    own = [link for link in _own_links(recipe, index) if not link.several and not link.is_verb]
    for number, step in enumerate(recipe.steps):
        text = str(step)
        spans = [(link.start, link.end) for link in links if link.step == number]
        unwanted = [(link.start, link.end) for link in own if link.step == number]
        # From the last to the first, so that the positions of those still to go hold.
        while unwanted and text:
            span = unwanted.pop()
            if text[slice(*span)] == str(step)[slice(*span)]:
                text = without(text, span, [each for each in spans if each != span])
                spans = [each for each in spans if each[1] <= span[0]] + _spans_after(recipe, text, span[0])
        if text not in ("", "Serve."):
            steps.append(step if text == str(step) else Step(text))
    return _with_ingredient(replace(retitled(recipe, index, None), steps=tuple(steps)), index)


def _spans_after(recipe: Recipe, step: str, position: int) -> list[tuple[int, int]]:
    links = links_of(replace(recipe, steps=(Step(step),)))
    return [(link.start, link.end) for link in links if link.end > position]


def add(recipe: Recipe, line: str, step: int, sentence: str) -> Recipe:
    """The line goes beside the food that its step names nearest to it, or after those in use by then."""
    recipe = _spelled_out(recipe)
    if sentence and recipe.steps:
        end = len(str(recipe.steps[step]))
        recipe = _with_steps(recipe, {step: [(end, end, f" {capitalized(sentence)}")]})
    last = len(recipe.ingredients)
    earlier = [index for index, first in first_uses(recipe).items() if first <= step]
    place = max(earlier, default=-1) + 1 if step < len(recipe.steps) - 1 else last
    links = [link for link in links_of(_with_ingredient(recipe, last, Ingredient(line))) if link.step == step]
    if own := next((link for link in links if link.means(last)), None):
        start, end = sentence_at(str(recipe.steps[step]), own.start)
        beside = [
            link for link in links if start <= link.start < end and link.ingredients[:1] not in ((), (last,))
        ]
        if beside:
            place = (
                min(
                    beside, key=lambda link: (link.start > own.start, abs(link.start - own.start))
                ).ingredients[0]
                + 1
            )
    section = recipe.ingredients[max(place - 1, 0)].section if recipe.ingredients else ""
    items = (*recipe.ingredients[:place], Ingredient(line, section), *recipe.ingredients[place:])
    return replace(recipe, ingredients=items)


def set_amount(recipe: Recipe, index: int, amount: str) -> Recipe:
    old = recipe.ingredients[index]
    line = str(old)
    if not (wanted := next((each for each in amounts_in_line(f"{amount} {old.name}") if each.scales), None)):
        raise BadInput(f'"{amount}" is not an amount.')
    amounts = [each for each in amounts_in_line(line) if each.scales]
    shown = Ingredient(line)
    ratio = share_of(wanted, shown)
    if ratio is None and shown.grams and (grams := Ingredient(f"{amount} {old.name}").grams):
        ratio = exact(grams / shown.grams)
    if not amounts:
        text = f"{amount} {re.sub(r',? (?:to taste|as needed)', '', line[0].lower() + line[1:])}"
    elif ratio and wanted.quantity.unit is amounts[0].quantity.unit and not amounts[0].quantity.high:
        text = scale_text(line, amounts, ratio)
    else:
        rest = scale_text(line, amounts[1:], ratio) if ratio else line
        text = splice(rest, [(amounts[0].start, amounts[0].end, amount)])
    new = Ingredient(text, old.section)
    changes: dict[int, list[Splice]] = {}
    for link in _own_links(recipe, index):
        if not link.several:
            changes.setdefault(link.step, []).extend(
                amount_changes(recipe, link, old, new) or count_changes(recipe, link, old, new)
            )
    changes = {step: sorted(set(splices)) for step, splices in changes.items()}
    return _with_ingredient(_with_steps(recipe, changes), index, new)
