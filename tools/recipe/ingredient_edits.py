"""Edits to one ingredient, carried into every step that uses it and into the title."""

import re
from dataclasses import replace
from fractions import Fraction

from tools.base.errors import BadInput
from tools.base.text import capitalized, joined, one_line
from tools.recipe.amounts import Amount, amounts_in_line, amounts_in_step, scale_text, splice
from tools.recipe.foods import find_foods
from tools.recipe.ingredient import Ingredient, Step
from tools.recipe.links import Link, counted_references, first_uses, links_of
from tools.recipe.numbers import exact
from tools.recipe.recipe import Recipe
from tools.recipe.rewording import phrase_around, title_without, without
from tools.recipe.words import stems, words_in

_LABEL_BEFORE = re.compile(r"(?:\b(?:\w+-free|vegan|vegetarian|plant-based),? )+$", re.I)


def ingredients_named(recipe: Recipe, name: str) -> list[int]:
    """The lines that a cook would mean by "the cheese", "feta" or a whole line; none if there is none."""
    name = one_line(name)
    if exact_lines := [index for index, item in enumerate(recipe.ingredients) if str(item) == name]:
        return exact_lines
    probe = replace(recipe, steps=(Step(f"Add the {name}."),))
    links = [link for link in links_of(probe) if link.ingredients]
    return list(links[-1].ingredients) if links else []


def find_ingredient(recipe: Recipe, name: str) -> int:
    if not (found := ingredients_named(recipe, name)):
        raise BadInput(f"There is no {name} in this recipe.")
    return found[0]


def short_name(item: Ingredient) -> str:
    """What a step should call it. A label that matters stays: "gluten-free flour"."""
    label = _LABEL_BEFORE.search(item.text, 0, max(0, item.text.find(item.name)))
    name = f"{label[0] if label else ''}{item.name}"
    return name[0].lower() + name[1:] if item.text.startswith(name) else name


def _with_steps(recipe: Recipe, changes: dict[int, list[tuple[int, int, str]]]) -> Recipe:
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
    changes: dict[int, list[tuple[int, int, str]]] = {}
    for link in counted_references(recipe):
        if names := [short_name(recipe.ingredients[index]) for index in link.ingredients]:
            changes.setdefault(link.step, []).append((link.start, link.end, f"the {joined(names)}"))
    return _with_steps(recipe, changes)


def amounts_of(recipe: Recipe, link: Link) -> list[Amount]:
    """The part of an ingredient that a step takes: the "½ cup" of "½ cup of the pecans"."""
    step = str(recipe.steps[link.step])
    start, end = phrase_around(step, (link.start, link.end))
    return [amount for amount in amounts_in_step(step) if amount.scales and start <= amount.start < end]


def _share(part: Amount, whole: Ingredient) -> Fraction | None:
    total = whole.quantity
    same_kind = total and (total.unit and total.unit.kind) == (part.quantity.unit and part.quantity.unit.kind)
    return part.quantity.size / total.size if total and same_kind else None


def _amount_changes(
    recipe: Recipe, link: Link, old: Ingredient, new: Ingredient
) -> list[tuple[int, int, str]]:
    """The step takes the same share of the new line as it took of the old."""
    amounts = amounts_of(recipe, link)
    if not amounts or old.quantity == new.quantity or not new.quantity:
        return []
    if (share := next(filter(None, (_share(amount, old) for amount in amounts)), None)) is None:
        return []
    closing = str(recipe.steps[link.step]).startswith(")", amounts[-1].end) and len(amounts) > 1
    return [(amounts[0].start, amounts[-1].end + closing, str(new.quantity * share))]


def span_in_title(recipe: Recipe, index: int) -> tuple[int, int] | None:
    """Where the title names this ingredient, unless another line still answers to that name."""
    item = recipe.ingredients[index]
    for mention in find_foods(recipe.title):
        meant = [
            n for n, each in enumerate(recipe.ingredients) if each.food and each.food.is_a(mention.food.name)
        ]
        if meant == [index] and not (
            mention.food.vague and item.food is not mention.food and mention.food.group != "fish"
        ):
            return mention.start, mention.end
    return None


def _retitled(recipe: Recipe, index: int, title: str) -> Recipe:
    """A description or a note that speaks of a food that has gone would mislead."""
    old = set(stems(recipe.ingredients[index].name))
    return replace(
        recipe,
        title=title,
        aliases=recipe.aliases if title == recipe.title else (),
        description="" if old & set(stems(recipe.description)) else recipe.description,
        notes=tuple(note for note in recipe.notes if not old <= set(stems(note))),
    )


def swap(recipe: Recipe, index: int, line: str, called: str = "") -> Recipe:
    old = recipe.ingredients[index]
    new = Ingredient(line, old.section)
    name = called or short_name(new)
    old_words = set(stems(str(old))) - set(stems(line))
    links = [link for link in links_of(recipe) if link.means(index)]
    shared = not links and [link for link in links_of(recipe) if index in link.ingredients][:1]
    changes: dict[int, list[tuple[int, int, str]]] = {}
    for link in links or shared or []:
        step, edits = str(recipe.steps[link.step]), changes.setdefault(link.step, [])
        still_true = link.food and new.food and new.food.is_a(link.food.name) and link.food is not old.food
        if link.several or shared:
            if not still_true and link is (links or shared or [])[0]:
                edits.append((link.end, link.end, f" and {name}"))
            continue
        amounts = _amount_changes(recipe, link, old, new)
        edits += amounts
        if link.is_verb:
            verb = "grease" if link.food and link.food.group in ("fat", "dairy") else "dust"
            edits.append((link.start, link.end, capitalized(verb) if step[link.start].isupper() else verb))
        elif not (still_true and name == new.name and new.contains >= old.contains):
            # "The melted butter" becomes "the oil", and "the garlic cloves" lose their cloves.
            begin, finish = phrase_around(step, (link.start, link.end))
            begin = max([begin, *(amount.end for amount in amounts_of(recipe, link))])
            start = link.start
            for word in reversed(words_in(step[begin:start])):
                if stems(word.key)[0] not in old_words or word.key in ("of", "the", "a"):
                    break
                start = begin + word.start
            end = (
                finish
                if re.fullmatch(r"[\w ]*", step[link.end : finish]) and " if " not in step[link.end : finish]
                else link.end
            )
            if all(end <= other[0] or other[1] <= start for other in edits):
                edits.append((start, end, capitalized(name) if start == 0 else name))
    title = recipe.title
    if span := span_in_title(recipe, index):
        title = splice(
            title, [(*span, " ".join(map(capitalized, name.split())) if title[span[0]].isupper() else name)]
        )
    return _with_ingredient(_with_steps(_retitled(recipe, index, title), changes), index, new)


def remove(recipe: Recipe, index: int) -> Recipe:
    recipe = _spelled_out(recipe)
    steps = []
    for number, step in enumerate(recipe.steps):
        text = str(step)
        links = [link for link in links_of(recipe) if link.step == number]
        own = [link for link in links if link.means(index) and not link.several and not link.is_verb]
        for _ in own:
            # Each removal moves the words after it, so the step is read afresh.
            current = links_of(replace(recipe, steps=(Step(text),)))
            said = {str(step)[link.start : link.end] for link in own}
            target = next(
                (
                    link
                    for link in current
                    if index in link.ingredients and text[link.start : link.end] in said
                ),
                None,
            )
            if target:
                others = [(link.start, link.end) for link in current if link is not target]
                text = without(text, (target.start, target.end), others)
        if text:
            steps.append(Step(text) if own else step)
    span = span_in_title(recipe, index)
    recipe = _retitled(recipe, index, title_without(recipe.title, span) if span else recipe.title)
    return _with_ingredient(replace(recipe, steps=tuple(steps)), index)


def add(recipe: Recipe, line: str, step: int, sentence: str) -> Recipe:
    """The line goes after those that are in use by the end of its step."""
    recipe = _spelled_out(recipe)
    earlier = [index for index, first in first_uses(recipe).items() if first <= step]
    place = max(earlier, default=-1) + 1 if step < len(recipe.steps) - 1 else len(recipe.ingredients)
    section = recipe.ingredients[max(place - 1, 0)].section if recipe.ingredients else ""
    if sentence:
        end = len(str(recipe.steps[step]))
        recipe = _with_steps(recipe, {step: [(end, end, f" {sentence}")]})
    items = (*recipe.ingredients[:place], Ingredient(line, section), *recipe.ingredients[place:])
    return replace(recipe, ingredients=items)


def set_amount(recipe: Recipe, index: int, amount: str) -> Recipe:
    old = recipe.ingredients[index]
    line = str(old)
    if not (wanted := next((each for each in amounts_in_line(f"{amount} {old.name}") if each.scales), None)):
        raise BadInput(f'"{amount}" is not an amount.')
    amounts = [each for each in amounts_in_line(line) if each.scales]
    shown = Ingredient(line)
    ratio = _share(wanted, shown)
    if ratio is None and shown.grams and (grams := Ingredient(f"{amount} {old.name}").grams):
        ratio = exact(grams / shown.grams)
    if not amounts:
        text = f"{amount} {re.sub(r',? (?:to taste|as needed)', '', line[0].lower() + line[1:])}"
    elif ratio and wanted.quantity.unit is amounts[0].quantity.unit:
        text = scale_text(line, amounts, ratio)
    else:
        rest = scale_text(line, amounts[1:], ratio) if ratio else line
        text = splice(rest, [(amounts[0].start, amounts[0].end, amount)])
    new = Ingredient(text, old.section)
    changes: dict[int, list[tuple[int, int, str]]] = {}
    for link in links_of(recipe):
        if link.means(index) and not link.several:
            changes.setdefault(link.step, []).extend(_amount_changes(recipe, link, old, new))
    return _with_ingredient(_with_steps(recipe, changes), index, new)
