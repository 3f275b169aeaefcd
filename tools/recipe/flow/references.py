"""What the words for a food stand for: an ingredient, something made earlier, or a food that the list lacks."""

from collections.abc import Sequence
from functools import cached_property

from tools.recipe.flow.clauses import Clause
from tools.recipe.flow.groups import GROUPS, groups_in, is_in_section, mostly, several
from tools.recipe.flow.lexicon import MADE, PARTS, SHAPES, VAGUE, WORDS, word_set
from tools.recipe.flow.listed import Listed
from tools.recipe.flow.phrases import Phrase
from tools.recipe.flow.reading import dish_nouns
from tools.recipe.flow.worktop import Batch, Node, Source, Worktop
from tools.recipe.foods import Food
from tools.recipe.links import is_alternative, is_staple, unlisted_foods
from tools.recipe.recipe import Recipe
from tools.recipe.words import is_plural

_NO_INPUT, _LEFT_IN_A_PAN = word_set("no_input"), word_set("left_in_a_pan")


class References:
    def __init__(self, recipe: Recipe, worktop: Worktop, listed: Listed) -> None:
        """`recipe` is as it was written, like the positions in a phrase."""
        self._recipe, self._worktop, self._listed = recipe, worktop, listed
        self._dish = dish_nouns(recipe.title)

    def sure(self, clause: Clause, phrase: Phrase, claimed: Sequence[Source]) -> list[Source] | None:
        """None where it takes a guess, as "the sauce" does if nothing has been called so."""
        worktop, listed = self._worktop, self._listed
        links = [link for link in phrase.links if link.ingredients]
        if phrase.part not in ("main", "how") or phrase.role in _NO_INPUT:
            # "Until the butter melts" uses the butter only if nothing else ever does.
            meant = {line for link in links for line in link.meant if phrase.role != "except"}
            return [Source(node) for node in listed.unnamed() if node.line in meant] if meant else []
        if phrase.noun in ("ingredient", "everything") and not any(link.several for link in links):
            return several(self._recipe, worktop, listed, phrase)
        is_group = phrase.noun in GROUPS and is_plural(phrase.key) and len(phrase.tokens) == 1
        if links and not is_group and listed.is_mixture(phrase):
            return [listed.mixture(phrase)]
        if links:
            more = (
                [node for node in listed.unnamed() if node.is_among(GROUPS[phrase.noun])] if is_group else []
            )
            return [
                *listed.sources(clause, phrase, claimed),
                *(Source(node, reason="group") for node in more),
            ]
        if phrase.is_pronoun or (phrase.is_part and not phrase.portion):
            return None
        if (
            phrase.noun in GROUPS
            and phrase.noun != "liquid"
            and (sources := several(self._recipe, worktop, listed, phrase))
        ):
            return sources
        for token in reversed(phrase.tokens):
            if batch := worktop.called.get(token.noun):
                return [listed.of_batch(batch if phrase.portion else batch.now, phrase)]
        if node := listed.described_by(phrase):
            return [Source(node, phrase.portion)]
        return self._unlisted(clause, phrase)

    def guess(self, phrase: Phrase, besides: Sequence[Batch], *, is_added: bool) -> list[Source]:
        """`besides` are the batches that it cannot be, and `is_added` says that it goes into another."""
        worktop = self._worktop
        token = next(
            (
                each
                for each in reversed(phrase.tokens)
                if each.noun not in VAGUE and each.noun not in PARTS - SHAPES
            ),
            None,
        )
        batches = [
            each for each in worktop.foods(besides) if not each.is_left or phrase.noun in _LEFT_IN_A_PAN
        ]
        if phrase.is_part and phrase.is_place:
            return []
        if phrase.is_pronoun or phrase.is_part or not token or token.noun in SHAPES:
            found = self._in_hand(phrase, batches)
            if found and token and token.noun in SHAPES and not phrase.is_part:
                worktop.called[token.noun] = found[0]
        elif batches:
            found = [max(batches, key=lambda batch: self._fit(batch, token.noun, is_added=is_added))]
            self.name(found[0], token.noun, token.key)
        else:
            return [] if besides or worktop.in_hand else [Source(self._unlisted_node(phrase), phrase.portion)]
        return [self._listed.of_batch(batch, phrase) for batch in found]

    def name(self, batch: Batch, noun: str, said: str) -> None:
        if noun not in VAGUE:
            self._worktop.called[noun] = batch
            batch.names.add(noun)
            if noun not in SHAPES and batch.node.kind == "made" and not batch.is_left:
                batch.node.called = batch.node.called or said

    def _in_hand(self, phrase: Phrase, batches: list[Batch]) -> list[Batch]:
        """For "it", "the mixture" and "the pieces"."""
        if groups := groups_in(phrase):
            batches = mostly(batches, groups) or batches
        may_be_oil = phrase.noun in _LEFT_IN_A_PAN or phrase.key == "it"
        batches.sort(key=lambda each: (not phrase.done & each.operations, each.is_ready and not may_be_oil))
        if phrase.key in ("them", "these", "both", "all") and batches and batches[0].is_cut:
            return [each for each in batches if each.is_cut and each.sentence == batches[0].sentence]
        return batches[:1]

    def _fit(self, batch: Batch, noun: str, *, is_added: bool) -> tuple[bool, ...]:
        """Of those that fit equally, the last handled is meant."""
        in_section = any(is_in_section(self._recipe, each, noun) for each in batch.contents)
        has_likely = batch.holds(WORDS["likely"].get(noun, ()))
        if not is_added:
            is_likely = has_likely and noun not in self._dish
            return in_section, not batch.is_ready, is_likely, is_likely and not batch.names
        is_solid = batch.holds(WORDS["solid"]) and noun not in WORDS["may_be_solid"]
        return (
            in_section,
            not batch.is_ready,
            not batch.names or noun in self._dish,
            has_likely,
            not is_solid,
            not batch.is_cut,
        )

    @cached_property
    def _missing(self) -> set[Food | None]:
        return {link.food for link in unlisted_foods(self._recipe)}

    def _unlisted(self, clause: Clause, phrase: Phrase) -> list[Source] | None:
        link = next((link for link in reversed(phrase.links) if link.food), None)
        if not (link and link.food):
            return None
        if not is_staple(link.food) and link.food not in self._missing:
            # Asking hashes the whole recipe, so the word "or" is looked for first.
            near = self._recipe.steps[link.step].text[max(0, link.start - 4) : link.end + 4]
            return [] if ("or " in near or "/" in near) and is_alternative(self._recipe, link) else None
        if phrase.noun in MADE and not phrase.tokens[-1].link:
            home = self._worktop.home(node) if (node := self._worktop.unlisted.get(link.food.name)) else None
            return [self._listed.of_batch(home, phrase)] if home else None
        node = self._unlisted_node(phrase)
        home = self._worktop.home(node)
        if home and clause.operation.name == "set_aside":
            return [Source(home)]  # "Save a mug of the water" is done to the pot.
        is_same = home and (
            not is_staple(link.food) or (home.is_ready and phrase.is_place and not phrase.portion)
        )
        return [self._listed.of_batch(home, phrase) if home and is_same else Source(node, phrase.portion)]

    def _unlisted_node(self, phrase: Phrase) -> Node:
        food = next((link.food for link in reversed(phrase.links) if link.food), None)
        said = self._recipe.steps[self._worktop.sentence[0]].text[phrase.start : phrase.end].lower()
        name = ("water" if food.is_a("water") else food.name) if food and is_staple(food) else said
        return self._worktop.unlisted.setdefault(
            food.name if food and name == said else name, Node("unlisted", name, food=food)
        )
