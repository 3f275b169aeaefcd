"""Making a recipe meet diets, allergies and dislikes."""

import re
from collections.abc import Sequence

from tools.base.errors import Declined
from tools.base.text import joined
from tools.customize.draft import Draft
from tools.customize.swapping import KINSHIP, replace_or_drop, separate, use_substitute
from tools.recipe.amounts import splice
from tools.recipe.edits import Add, Replace, Reword, SetTitle
from tools.recipe.foods import find_foods
from tools.recipe.ingredient import Ingredient
from tools.recipe.links import unlisted_foods
from tools.recipe.measures import system_of
from tools.recipe.repair import list_missing_foods
from tools.recipe.restating import labelled, restated
from tools.recipe.restrictions import Restriction, conflicts
from tools.recipe.roles import is_among
from tools.recipe.substitutes import Substitute, free_from, label_for
from tools.recipe.titles import title_case

_TITLE_LABELS = ("vegan", "vegetarian", "gluten-free", "dairy-free", "egg-free", "nut-free", "alcohol-free")
_MADE = ("prepared", "sweet", "sauce", "bread", "stock", "dairy", "egg")
_MADE_NAME = {"sauce": "sauce", "stock": "liquid"}
_IMITATION = re.compile(r"\b(?:vegan|dairy-free|plant-based)\b", re.I)
_IMITATION_BASES = ("soy", "tree_nut")
_USUALLY: dict[str, list[str]] = KINSHIP["usually_contain"]


def fit_draft(draft: Draft, restrictions: Sequence[Restriction]) -> None:
    """Raises Declined, leaving the draft as it was, where the dish cannot meet them."""
    edits, title = len(draft.edits), draft.recipe.title
    with draft.all_or_nothing():
        _list_foods_of_steps(draft, restrictions)
        for index in draft.each(range(len(draft.recipe.ingredients))):
            if _breaks(draft.recipe.ingredients[index], restrictions):
                for own in draft.each(separate(draft, index)):
                    fit_line(draft, own, restrictions)
        _label_sauces(draft, {each.what for each in restrictions})
        rename_leftovers(draft)
        if left := [
            found.ingredient.name for found in conflicts(draft.recipe, restrictions) if found.certain
        ]:
            raise Declined(
                f"I could not work the {joined(dict.fromkeys(left))} out of this recipe, so I left it "
                "as it was. Choose another, or name a food to use."
            )
    if len(draft.edits) > edits:
        _label_title(draft, restrictions, is_unchanged=draft.recipe.title == title)


def rename_leftovers(draft: Draft) -> None:
    """ "The custard" was made of foods that have gone, so the steps now call it "the mixture"."""
    if not draft.edits:
        return
    known = {link.food for link in unlisted_foods(draft.original)}
    stale = {
        link.food
        for link in unlisted_foods(draft.recipe)
        if link.food not in known and is_among(link.food, _MADE)
    }
    texts = {
        sentence: splice(
            sentence.text,
            [
                (
                    link.start - sentence.start,
                    link.end - sentence.start,
                    _MADE_NAME.get(link.food.group, "mixture"),
                )
                for link in sentence.links
                if link.food and link.food in stale and not (link.ingredients or link.is_verb)
            ],
        )
        for sentence in (draft.sentences() if stale else ())
    }
    draft.reword(texts)


def _label_sauces(draft: Draft, diets: set[str]) -> None:
    for rule in KINSHIP["labelled_for"]:
        for index, item in enumerate(draft.recipe.ingredients if diets & set(rule["diets"]) else ()):
            if is_among(item.food, rule["foods"]) and rule["label"] not in item.text:
                draft.apply(Reword(draft.line(index), labelled(item, rule["label"])))


def _breaks(item: Ingredient, restrictions: Sequence[Restriction]) -> list[Restriction]:
    """Those that rule it out, one of its choices, or the kind that is usually sold."""
    usual = {tag for tag, kinds in _USUALLY.items() if is_among(item.food, kinds)}
    usual = usual.union(_IMITATION_BASES if _IMITATION.search(item.text) else ()) & item.may_contain
    choices = (
        [Ingredient(item.text[each.start : each.end]) for each in item.reading.heads]
        if len(item.foods) > 1
        else []
    )
    return [
        each
        for each in restrictions
        if each.rules_out(item)
        or (each.may_rule_out(item) and (usual & each.tags or any(map(each.rules_out, choices))))
    ]


def _list_foods_of_steps(draft: Draft, restrictions: Sequence[Restriction]) -> None:
    """A food that only a step names ("serve with rice") gets a line, to be changed like any other."""
    for edit in list_missing_foods(draft.recipe):
        if isinstance(edit, Add) and any(each.rules_out(Ingredient(edit.line)) for each in restrictions):
            draft.apply(edit)


def fit_line(draft: Draft, index: int, restrictions: Sequence[Restriction]) -> None:
    item = Ingredient(str(draft.recipe.ingredients[index]))
    if not (broken := _breaks(item, restrictions)):
        return
    names = [item.text[each.start : each.end] for each in item.reading.heads]
    allowed = [name for name in names if not _breaks(Ingredient(name), restrictions)]
    bare = restated(item, allowed[0], system_of(draft.recipe)) if allowed else ""
    is_in_note = (
        len(item.reading.named) > len(names)
        and allowed == names
        and not _breaks(Ingredient(item.text[: item.reading.name_end]), restrictions)
    )
    if bare and (len(names) > 1 or is_in_note) and not _breaks(Ingredient(bare), restrictions):
        # "Butter or oil" needs only its other choice, and "tuna, in butter" only its note dropped.
        if allowed[0] == names[0]:
            draft.apply(Reword(draft.line(index), bare))
        else:
            use_substitute(draft, index, Substitute((bare,)))
    elif len(names) == 1 and not any(each.rules_out(item) for each in broken):
        draft.apply(Replace(draft.line(index), free_from(item.text, restrictions)))
    else:
        # "No nuts" expects them gone, where "nut allergy" or "no dairy" expects the same dish by other means.
        is_extra = is_among(item.food, ["nut", "seed"])
        is_unwanted = all(
            each.reason == "dislike"
            or (not each.is_diet and (not each.tags or (is_extra and each.reason == "diet")))
            for each in broken
        )
        replace_or_drop(draft, index, draft.restrictions, prefer_dropping=is_unwanted)


def _label_title(draft: Draft, restrictions: Sequence[Restriction], *, is_unchanged: bool) -> None:
    """A title that still names what has gone says how: "Vegan Mac and Cheese"."""
    title = draft.recipe.title
    named = [Ingredient(title[each.start : each.end]) for each in find_foods(title)]
    tags = frozenset[str]().union(*(item.contains for item in named))
    labels = [
        label
        for each in restrictions
        for label in label_for(
            each, each.tags if is_unchanged and each.what in ("vegan", "vegetarian") else tags
        )
        if label in _TITLE_LABELS
        and not re.search(f"{label}|vegan" if label != "gluten-free" else label, title, re.I)
    ]
    if "vegan" in labels:
        labels = [label for label in labels if label in ("vegan", "gluten-free")]
        title = re.sub(r"\b(?:Egg-Free|Dairy-Free|Vegetarian) ", "", title)
    if labels:
        draft.apply(SetTitle(f"{title_case(' '.join(dict.fromkeys(labels)))} {title}"))
