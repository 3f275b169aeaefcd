"""Keeping a recipe's title, headings and notes true when one of its foods changes."""

import re
from dataclasses import replace
from itertools import combinations_with_replacement

from tools.recipe.foods import Food, find_foods, food_named
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.renaming import LABELS_BEFORE, as_one
from tools.recipe.rewording import Span
from tools.recipe.words import stems, words_in

# Nobody names a dish for these: pancakes made with milk in place of buttermilk are just pancakes.
_UNREMARKABLE = ("dairy", "drink", "fat", "stock", "flour", "baking")
_FLAVOR = re.compile(
    r"(soy|sesame|maple|peanut|almond|mustard|balsamic) (sauce|oil|seed|syrup|butter|extract|vinegar)"
)


def title_case(name: str) -> str:
    return re.sub(r"(?<![\w'’])\w", lambda found: found[0].upper(), name)


def _span_in(text: str, recipe: Recipe, index: int) -> Span | None:
    """Where a heading names the ingredient, unless another line still answers to that name."""
    food = recipe.ingredients[index].food

    def is_meant(named: Food) -> bool:
        names = (named.name, f"dried {named.name}")
        meant = [n for n, item in enumerate(recipe.ingredients) if item.food and item.food.is_a(*names)]
        return meant == [index] and (named is food or not named.vague or named.group == "fish")

    for mention in find_foods(text):
        if is_meant(mention.food):
            return mention.start, mention.end
        # "Banana Bread" and "Chicken Curry" are in the table as dishes, and still name their food.
        if not any(mention.food in item.foods for item in recipe.ingredients):
            words = words_in(text[mention.start : mention.end])
            for first, last in sorted(
                combinations_with_replacement(words, 2), key=lambda pair: pair[0].start - pair[1].end
            ):
                start, end = mention.start + first.start, mention.start + last.end
                if (named := food_named(text[start:end])) and is_meant(named):
                    return start, end
    return None


def span_in_title(recipe: Recipe, index: int) -> Span | None:
    return _span_in(recipe.title, recipe, index)


def _without(title: str, span: Span) -> str:
    before, after = title[: span[0]], title[span[1] :]
    if joiner := re.match(r"(?:,| and| &|-and-|-) ?", after, re.I):
        return before + after[joiner.end() :]
    if before.endswith("-"):
        return before[:-1] + after
    if not after:
        return re.sub(r"(?:,| with| and| &| in| on)? ?$", "", before, flags=re.I) or title
    if not before and re.match(r" (?:with|in|on|alla|au|à la)\b", after, re.I):
        return re.sub(r"^ (?:with|in|on|alla|au|à la) ", "", after, flags=re.I)
    return re.sub(r"(?<= )(?:and|&) $", "", before, flags=re.I) + after.lstrip()


def _without_flavor(text: str, recipe: Recipe, index: int, new: Ingredient | None) -> str:
    """ "Soy" and "Sesame" in a title stand for the sauce and the oil, and go with the last of them."""
    flavor = _FLAVOR.search(recipe.ingredients[index].name)
    left = [*recipe.ingredients[:index], *recipe.ingredients[index + 1 :], *filter(None, [new])]
    if not flavor or any(re.search(rf"\b{flavor[1]}(?!-free)", item.name, re.I) for item in left):
        return text
    said = re.search(rf"\b{flavor[1]}\b(?!-free| {flavor[2]})(?=.)", text, re.I)
    return _without(text, said.span()) if said else text


def _heading(text: str, recipe: Recipe, index: int, new: Ingredient | None) -> str:
    if not (span := _span_in(text, recipe, index)):
        return _without_flavor(text, recipe, index, new)
    if span == (0, len(text)):
        return text
    if new is None:
        return _without(text, span)
    if " " in text[slice(*span)] and set(stems(text[slice(*span)])) <= set(stems(new.name)):
        return text
    said, food = food_named(text[slice(*span)]), new.food
    if LABELS_BEFORE.search(f"{new.name.rpartition(' ')[0]} ") or (said and food and food.is_a(said.name)):
        return text
    if food and (
        food.group in _UNREMARKABLE
        or food.is_a("vegan yogurt", "vegan cheese")
        or food.name.endswith("cream")
    ):
        shorter = _without(text, span)
        rest = food_named(shorter)
        is_no_dish = rest and any(item.food and item.food.is_a(rest.name) for item in recipe.ingredients)
        return text if is_no_dish or re.search(r" (?:au|al|alla|la|de|con)$", shorter) else shorter
    name = everyday_name(new)
    is_last = re.match(r"$| (?:with|in|on)\b| (?:and|&) \w+$", text[span[1] :], re.I)
    name = name if is_last else as_one(name)
    return text[: span[0]] + (title_case(name) if text[span[0]].isupper() else name) + text[span[1] :]


def everyday_name(item: Ingredient) -> str:
    """ "Tofu" for extra-firm tofu, "chicken" for its thighs, "orange" for its zest."""
    said = stems(item.name)
    general = [name for name in (item.food.lineage[1:] if item.food else ()) if name in said]
    if (
        general
        and not item.name.endswith("chips")
        and (food := food_named(general[-1]))
        and not (food.vague or food.is_a("nut", "seed", "bean", "pea", "syrup", "sugar"))
    ):
        return general[-1] + "s" * (item.name.endswith("s") and said[-1] == general[-1])
    return re.sub(r"^(?:young|canned|cooked|ground|unsweetened) | fillets$", "", item.name)


def retitled(recipe: Recipe, index: int, new: Ingredient | None) -> Recipe:
    """For a line that `new` is about to replace, or that is to go. Prose about the old food goes too."""
    old = recipe.ingredients[index]
    gone = set(stems(old.name)[-2:]) - set(stems(new.name) if new else ())
    title = _heading(recipe.title, recipe, index, new)
    sections = {
        item.section: _heading(item.section, recipe, index, new)
        for item in recipe.ingredients
        if item.section
    }
    if sections.get(old.section, "").lower() in ("for the", "for", "the"):
        del sections[old.section]
    return replace(
        recipe,
        title=title,
        ingredients=tuple(
            item
            if sections.get(item.section, item.section) == item.section
            else replace(item, section=sections[item.section])
            for item in recipe.ingredients
        ),
        aliases=recipe.aliases if title == recipe.title else (),
        description="" if gone & set(stems(recipe.description)) else recipe.description,
        notes=tuple(note for note in recipe.notes if not (gone and gone <= set(stems(note)))),
    )
