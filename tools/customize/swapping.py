"""Putting one food in another's place, or leaving it out."""

import re
from collections.abc import Sequence
from fractions import Fraction

from tools.base.data import load_toml
from tools.base.errors import Declined
from tools.base.text import capitalized
from tools.customize.adding import add_line, cook_first
from tools.customize.amounts import top_up
from tools.customize.cooking import follow_cooking, rewrite
from tools.customize.draft import Draft
from tools.customize.placing import join_list
from tools.customize.starches import follow_starch
from tools.customize.tidying import drop_orphaned_cues, drop_preparation, tidying
from tools.recipe.edits import Add, Remove, Replace, Reword
from tools.recipe.foods import Food, food_named
from tools.recipe.ingredient import Ingredient
from tools.recipe.ingredient_names import short_name
from tools.recipe.links import first_uses
from tools.recipe.quantity import Quantity
from tools.recipe.recipe import Recipe
from tools.recipe.restating import counted, purposes_of
from tools.recipe.restrictions import Restriction
from tools.recipe.rewording import without_clauses
from tools.recipe.roles import applies, is_among, roles_of
from tools.recipe.step_shares import amounts_of
from tools.recipe.substitutes import (
    Substitute,
    is_needed,
    substitutes_for,
    why_irreplaceable,
)
from tools.recipe.titles import everyday_name
from tools.recipe.words import stems

KINSHIP = load_toml(__file__, "kinship.toml")
_OF_WHOLE_EGGS = re.compile(r"separate the egg|^pasteuri[sz]ed", re.I)


def family_of(food: Food | None) -> str:
    """Foods of one family can take each other's place in some way."""
    return next((name for name, kinds in KINSHIP["families"].items() if is_among(food, kinds)), "")


def are_related(first: Food | None, second: Food | None) -> bool:
    families = {family_of(first), family_of(second)}
    return "" not in families and (
        len(families) == 1 or any(families <= set(each) for each in KINSHIP["neighbours"])
    )


def is_special_form(item: Ingredient) -> bool:
    return bool(re.search(KINSHIP["special_forms"], item.name, re.I))


def separate(draft: Draft, index: int) -> list[int]:
    """Give each food of "rice and lime wedges, to serve" a line of its own. Returns those lines."""
    item = Ingredient(str(draft.recipe.ingredients[index]))
    heads = item.reading.heads
    if len(heads) < 2 or re.search(r"\bor\b|/", item.text[heads[0].end : heads[-1].start]):
        return [index]
    step = first_uses(draft.recipe).get(index, len(draft.recipe.steps) - 1) + 1
    names = [
        item.text[: heads[0].end],
        *(capitalized(item.text[head.start : head.end]) for head in heads[1:]),
    ]
    lines = [", ".join([name, *purposes_of(item)]) for name in names]
    draft.apply(Reword(draft.line(index), lines[0]), *(Add(line, step) for line in lines[1:]))
    return [n for n, each in enumerate(draft.recipe.ingredients) if str(each) in lines]


def _yolks_and_whites(draft: Draft, index: int) -> list[int]:
    """They do different jobs, so each gets a line and a substitute of its own. Returns those lines."""
    count = draft.recipe.ingredients[index].quantity or Quantity(Fraction(1))
    step = first_uses(draft.recipe).get(index, 0) + 1
    lines = [counted(count, part) for part in ("egg yolk", "egg white")]
    draft.reword_each(draft.sentences(), _named_in_full)
    draft.apply(Reword(draft.line(index), lines[0]), Add(lines[1], min(step, len(draft.recipe.steps))))
    return [n for n, each in enumerate(draft.recipe.ingredients) if str(each) in lines]


def _named_in_full(sentence: str) -> str:
    sentence = without_clauses(sentence, lambda clause: bool(_OF_WHOLE_EGGS.search(clause)))
    return re.sub(r"\b(?:egg )?(yolks?|whites|white(?= of))\b(?: of the eggs?)?", r"egg \1", sentence)


def use_substitute(draft: Draft, index: int, substitute: Substitute) -> None:
    old = draft.recipe.ingredients[index]
    if not substitute.lines:
        draft.apply(Remove(draft.line(index)))
        draft.remark(substitute.effect and f"No {old.name}: {_lower(substitute.effect)}")
        return
    new = _in_the_same_voice(old, substitute.lines[0])
    twin = _twin(draft, index, new)
    called = substitute.called or _plain_name(draft, index, new)
    name = called or short_name(new)
    if substitute.effect:
        is_same = new.food is old.food or set(stems(old.name)) <= set(stems(short_name(new)))
        used = short_name(new if twin is None else draft.recipe.ingredients[twin])
        swap = used if is_same else f"{used} for the {old.name}"
        draft.remark(f"{capitalized(swap)}: {_lower(substitute.effect)}")
    sentences = draft.sentences_from(index)
    if twin is not None and top_up(draft, twin, new):
        draft.apply(Remove(draft.line(index)))
        index, is_cooked = twin - (twin > index), True
    else:
        if not called and _is_beside_its_like(draft, index, new):
            called = name = f"extra {name}"
        draft.apply(Replace(draft.line(index), new.text, called))
        with tidying(draft):
            rewrite(draft, index, name, substitute.rewrites)
            is_cooked = follow_cooking(draft, index, old, name)
            if not substitute.rewrites:
                follow_starch(draft, index, old, name)
    if not sentences:
        draft.apply(*map(Add, substitute.lines[1:]))
        return
    step = min(sentences[0].step, len(draft.recipe.steps) - 1)
    if not is_cooked:
        step = cook_first(draft, new, step)
    if substitute.method and substitute.method not in " ".join(map(str, draft.recipe.steps)):
        opening = next(each for each in draft.sentences() if each.step == step)
        draft.reword({opening: f"{substitute.method} {opening.text}"})
    for line in substitute.lines[1:]:
        _add_part(draft, index, Ingredient(line), step, is_named=bool(substitute.method))


def _in_the_same_voice(old: Ingredient, line: str) -> Ingredient:
    if re.search(r"\bmince\b", old.text):
        line = re.sub(r"\bground (beef|pork|lamb|turkey|chicken)\b", r"\1 mince", line)
    return Ingredient(re.sub(r"\bripe (?=canned|tinned|frozen|fresh)", "", line))


def _is_beside_its_like(draft: Draft, index: int, new: Ingredient) -> bool:
    """A sentence would name the same food twice."""
    same = [n for n, item in enumerate(draft.recipe.ingredients) if n != index and item.name == new.name]
    return any(each.names(index) and each.names(n) for each in draft.sentences() for n in same)


def _plain_name(draft: Draft, index: int, new: Ingredient) -> str:
    """Steps say "the tofu", not "the extra-firm tofu", unless there is another."""
    name = everyday_name(new)
    kind = food_named(name)
    others = [item for n, item in enumerate(draft.recipe.ingredients) if n != index]
    is_main = (
        family_of(new.food) == "protein" and not re.search("bacon|sausage|deli", new.name)
    ) or is_among(new.food, ["mushroom"])
    is_unique = kind and not any(is_among(item.food, [kind.name]) for item in others)
    return name if is_main and is_unique and short_name(new) == new.name != name else ""


def _lower(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]


def _is_interchangeable(listed: Ingredient, new: Ingredient) -> bool:
    if listed.food is not new.food and is_special_form(listed):
        return False
    if is_among(listed.food, ["stock"]) and is_among(new.food, ["vegetable stock"]):
        return True
    if not (listed.food and new.food) or (listed.contains, listed.may_contain) != (
        new.contains,
        new.may_contain,
    ):
        return False
    is_plain = new.food.kind_of == listed.food.name == "sugar" and "brown" not in new.name
    return (
        listed.food.is_a(new.food.name)
        or is_plain
        or (listed.food.kind_of == new.food.kind_of == "flour" and "gluten" in new.contains)
    )


def _twin(draft: Draft, index: int, new: Ingredient) -> int | None:
    """A line for the same food that goes in at the same moment, and so can take the amount."""
    sentences = draft.sentences()
    mine = [sentence for sentence in sentences if sentence.names(index)]
    for other, item in enumerate(draft.recipe.ingredients):
        if (
            other != index
            and _is_interchangeable(item, new)
            and mine
            and all(sentence.names(other) for sentence in mine)
        ):
            links = [
                link for each in sentences for link in each.links if link.means(other) or link.means(index)
            ]
            if not any(amounts_of(draft.recipe, link) for link in links):
                return other
    return None


def _add_part(draft: Draft, index: int, part: Ingredient, step: int, *, is_named: bool) -> None:
    """The second food of a substitute."""
    same = [n for n, item in enumerate(draft.recipe.ingredients) if item.food is part.food]
    if is_named:
        draft.apply(Add(part.text, step + 1))
    elif part.food and part.food.group == "baking":
        if not (same and top_up(draft, same[0], part)):
            add_line(draft, part.text)
    elif link := next((link for each in draft.sentences() for link in each.links if link.means(index)), None):
        join_list(draft, link, short_name(part))
        draft.apply(Add(part.text, link.step + 1))


def replace_or_drop(
    draft: Draft, index: int, restrictions: Sequence[Restriction], *, prefer_dropping: bool
) -> None:
    """Get rid of a line by the best means that the dish allows. Raises Declined where it allows none."""
    recipe, item = draft.recipe, draft.recipe.ingredients[index]
    if {"separated", "airy"} & roles_of(recipe, index) == {"separated"}:
        for part in draft.each(_yolks_and_whites(draft, index)):
            replace_or_drop(draft, part, [*restrictions, Restriction("egg")], prefer_dropping=False)
        return
    is_spare = prefer_dropping and _is_spare(recipe, index)
    needed = is_needed(recipe, index) and not is_spare
    options = [] if prefer_dropping and not needed else substitutes_for(recipe, index, restrictions)
    group = item.food.group if item.food else ""
    # "No brown sugar" is about one kind, where "no sugar" is about them all.
    is_one_kind = group == "sweetener" and not any(
        each.rules_out(Ingredient("sugar")) for each in restrictions
    )
    if prefer_dropping and needed and not is_one_kind and (diet := KINSHIP["rather"].get(group)):
        options = substitutes_for(recipe, index, [*restrictions, Restriction(diet)]) or options
    if options:
        if prefer_dropping and options[0].lines:
            draft.remark(f"The dish needs something in place of the {item.name}, so I swapped it.")
        use_substitute(draft, index, options[0])
    elif needed or (why_irreplaceable(recipe, index) and "in_title" in roles_of(recipe, index)):
        reason = (
            why_irreplaceable(recipe, index)
            or "I know nothing that would do its job here. Choose another dish, or name a food to use."
        )
        raise Declined(f"I cannot take out the {item.name}. {reason}")
    else:
        with tidying(draft):
            if is_spare:
                drop_preparation(draft, index)
            draft.apply(Remove(draft.line(index)))
            drop_orphaned_cues(draft)


def _is_spare(recipe: Recipe, index: int) -> bool:
    others = [
        item.food for n, item in enumerate(recipe.ingredients) if n != index and (item.grams or 0) > 200
    ]
    return any(
        is_among(recipe.ingredients[index].food, rule["foods"])
        and applies(rule, roles_of(recipe, index))
        and ("beside" not in rule or any(is_among(food, rule["beside"]) for food in others))
        for rule in KINSHIP["spare"]
    )
