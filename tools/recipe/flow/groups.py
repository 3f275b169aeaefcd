"""Words for several ingredients at once: "the spices", "the dry ingredients", "everything"."""

from collections.abc import Sequence

from tools.recipe.flow.graph import Reason
from tools.recipe.flow.lexicon import COLLECTIVES, PURPOSES
from tools.recipe.flow.listed import Listed
from tools.recipe.flow.phrases import Phrase
from tools.recipe.flow.worktop import Batch, Node, Source, Worktop
from tools.recipe.recipe import Recipe
from tools.recipe.words import singular, stems

GROUPS = {singular(name.split()[0]): groups for name, groups in COLLECTIVES.items()}


def groups_in(phrase: Phrase) -> list[str]:
    return next(
        (GROUPS[token.noun] for token in reversed((*phrase.lead, *phrase.tokens)) if token.noun in GROUPS), []
    )


def is_in_section(recipe: Recipe, node: Node, noun: str) -> bool:
    return (
        node.line >= 0
        and len(noun) > 2
        and noun not in ("the", "for", "ingredient")
        and noun in stems(recipe.ingredients[node.line].section)
    )


def mostly(batches: Sequence[Batch], groups: Sequence[str]) -> list[Batch]:
    """Those that are mostly of these food groups, the purest first."""
    counts_pantry = "spice" in groups or "fat" in groups

    def share(batch: Batch) -> float:
        foods = [each for each in batch.contents if counts_pantry or not each.is_pantry]
        return sum(each.is_among(groups) for each in foods) / max(len(foods), 1)

    return sorted((each for each in batches if share(each) >= 0.5), key=lambda each: -round(share(each) * 4))


def several(recipe: Recipe, worktop: Worktop, listed: Listed, phrase: Phrase) -> list[Source]:
    """An ingredient that a later clause adds is not among them."""
    groups, is_the_rest = groups_in(phrase), phrase.led_by(("remaining", "other", "rest"))
    free = [
        node
        for node in worktop.lines
        if not worktop.taken.get(node)
        and not listed.is_added_after(node, phrase)
        and (not worktop.home(node) or (is_the_rest and not groups))
    ]
    words = [token.noun for token in (*phrase.lead, *phrase.tokens)]
    reason: Reason = "group"
    batches: list[Batch] = []
    if in_section := [node for node in free if any(is_in_section(recipe, node, word) for word in words)]:
        free = in_section
    elif groups:
        batches = mostly(worktop.foods(), groups)
        batches = [each for each in batches if each.is_cut] or batches[:1]
        is_mixed = batches and phrase.noun == "ingredient"
        free = [
            node
            for node in free
            if node.is_among(groups)
            and not (listed.is_named(node) and (batches or phrase.noun != "ingredient"))
        ]
        batches = batches if is_mixed or not free else [each for each in batches if each.is_cut]
    else:
        reason = "catch-all"
        free = [
            node
            for node in free
            if not (node.is_among(["other"]) or PURPOSES["serve"].search(recipe.ingredients[node.line].text))
        ]
        batches = [
            batch
            for place, batch in enumerate(worktop.foods())
            if (batch.is_cut and not any(listed.is_added_after(each, phrase) for each in batch.contents))
            or not (place or free or is_the_rest)
        ]
    return [*map(Source, batches), *(Source(node, reason=reason) for node in free)]
