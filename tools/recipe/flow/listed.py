"""Words that name a line of the list. They fetch the ingredient, or mean the food that it has gone into."""

from collections.abc import Iterator, Sequence

from tools.recipe.flow.clauses import Clause
from tools.recipe.flow.graph import Span, step_amounts
from tools.recipe.flow.lexicon import MADE, PATTERNS, VAGUE, word_set
from tools.recipe.flow.phrases import Phrase
from tools.recipe.flow.reading import Sentence
from tools.recipe.flow.worktop import Batch, Node, Source, Worktop
from tools.recipe.line_names import names_of
from tools.recipe.links import Link, is_staple
from tools.recipe.recipe import Recipe
from tools.recipe.words import is_plural, stems

_PORTIONS_OF_A_FOOD, _STILL_THE_FOOD = word_set("portions_of_a_food"), word_set("still_the_food")
_ADDING = ("add", "scatter", "mix")


class Listed:
    def __init__(self, recipe: Recipe, sentences: Sequence[Sentence], worktop: Worktop) -> None:
        self._recipe, self._worktop = recipe, worktop
        self._named: set[int] = set()
        self._last_added: dict[int, tuple[int, int]] = {}
        for sentence in sentences:
            for clause in sentence.clauses:
                for food in clause.foods:
                    self._note(sentence.step, clause, food)

    def _note(self, step: int, clause: Clause, food: Phrase) -> None:
        lines = [line for link in food.links for line in link.meant]
        if lines and not self.is_mixture(food):
            self._named.update(lines if food.part == "main" else ())
            if food.part in ("main", "how") and (
                clause.operation.kind in _ADDING or food.role in ("with", "except")
            ):
                self._last_added.update(dict.fromkeys(lines, (step, food.start)))

    def is_named(self, node: Node) -> bool:
        return node.line in self._named

    def is_added_after(self, node: Node, phrase: Phrase) -> bool:
        return self._last_added.get(node.line, (-1, 0)) > (self._worktop.sentence[0], phrase.start)

    def unnamed(self) -> Iterator[Node]:
        """The ingredients that are not yet used, and that no clause names."""
        return (
            node
            for node in self._worktop.lines
            if node not in self._worktop.taken and not self.is_named(node)
        )

    def described_by(self, phrase: Phrase) -> Node | None:
        """A line that no step names, and that has the phrase's words: "1 egg, for egg wash"."""
        nouns = {token.noun for token in phrase.tokens}
        if nouns <= VAGUE or phrase.is_part:
            return None
        return next((node for node in self.unnamed() if nouns <= set(stems(self._text(node)))), None)

    def is_mixture(self, phrase: Phrase) -> bool:
        """ "The flour mixture" and "the tomato sauce" that was made of tomatoes; not the listed soy sauce."""
        last = phrase.tokens[-1]
        if last.noun not in MADE or last.noun in _STILL_THE_FOOD:
            return False
        items = (self._recipe.ingredients[line] for line in (last.link.ingredients if last.link else ()))
        return not any(
            last.noun in names_of(item.text).words or (last.link and last.link.food in item.foods)
            for item in items
        )

    def mixture(self, phrase: Phrase) -> Source:
        worktop = self._worktop
        nodes = [worktop.lines[line] for link in phrase.links for line in link.ingredients]
        shared = worktop.called.get(phrase.said)
        if shared and shared.is_shared and not shared.went_into:
            return self.of_batch(shared, phrase)
        home = next(filter(None, map(worktop.home, nodes)), None)
        return self.of_batch(home, phrase) if home else Source(nodes[0], phrase.portion)

    def of_batch(self, batch: Batch, phrase: Phrase) -> Source:
        is_partial = self._leaves_some(phrase) and self._portion_words(phrase).lower() != "reserved"
        if is_partial and len(phrase.tokens) > 1:
            self._worktop.called[phrase.said] = batch
        return Source(batch, phrase.portion, is_partial)

    def sources(self, clause: Clause, phrase: Phrase, claimed: Sequence[Source]) -> list[Source]:
        """`claimed` is what the clause has named so far."""
        links = (link for link in phrase.links if link.ingredients)
        nodes = dict.fromkeys(
            node for link in links for node in self._lines_meant(clause, phrase, link, claimed)
        )
        return [self._source(clause, phrase, node) for node in nodes]

    def _text(self, node: Node) -> str:
        return self._recipe.ingredients[node.line].text

    def _portion_words(self, phrase: Phrase) -> str:
        return (
            self._recipe.steps[self._worktop.sentence[0]].text[slice(*phrase.portion)]
            if phrase.portion
            else ""
        )

    def _leaves_some(self, phrase: Phrase) -> bool:
        return bool(phrase.portion) and not PATTERNS["the_rest"].search(self._portion_words(phrase))

    def _lines_meant(
        self, clause: Clause, phrase: Phrase, link: Link, claimed: Sequence[Source]
    ) -> list[Node]:
        """Of two lines for sugar: the one of that amount or description, or else the one that is still there."""
        worktop = self._worktop
        nodes = [worktop.lines[line] for line in link.ingredients]
        if link.several or len(nodes) == 1:
            return nodes
        gone = [each.of for each in claimed]
        nodes.sort(key=lambda node: (node in gone, not node.food))
        first, free = nodes[0], [node for node in nodes if not worktop.taken.get(node) and node not in gone]
        said = {token.noun for token in phrase.lead}
        for node in free:
            if self._is_whole(node, phrase.portion):
                return [node]
        others = [
            node for node in free if node.food and node.food is not first.food and not self.is_named(node)
        ]
        if others and first in free and is_plural(phrase.tokens[-1].key) and not phrase.portion:
            return [first, *others]  # "The red and green peppers"
        if described := [node for node in free if said & names_of(self._text(node)).nouns]:
            return described[:1]
        homes = {node: home for node in nodes if (home := worktop.home(node))}
        is_fetched = (
            phrase.portion
            or phrase.role == "with"
            or clause.is_put_in(phrase)
            or (not phrase.role and (len(clause.foods) > 1 or clause.operation.kind == "add"))
        )
        if homes and not (is_fetched and clause.operation.kind not in ("handle", "cut")):
            return [max(homes, key=lambda node: homes[node].touched)]
        spare = (
            node
            for node in free
            if node is first or node.food is first.food or (node.food and not self.is_named(node))
        )
        return [next(spare, first)]

    def _is_whole(self, node: Node, portion: Span | None) -> bool:
        step, wanted = self._recipe.steps[self._worktop.sentence[0]], self._recipe.ingredients[node.line]
        return bool(portion) and any(
            each.quantity * step.factor == wanted.quantity
            for each in step_amounts(step.text)
            if portion and portion[0] <= each.start < portion[1]
        )

    def _source(self, clause: Clause, phrase: Phrase, node: Node) -> Source:
        worktop, portion = self._worktop, phrase.portion
        home = worktop.home(node)
        is_part = phrase.noun in _PORTIONS_OF_A_FOOD and phrase.noun not in stems(node.called)
        if is_part and not (home and len(home.contents) > 1):
            if batch := worktop.home(node, phrase.noun):
                return self.of_batch(batch, phrase)
            return Source(
                home or node,
                (portion[0] if portion else phrase.tokens[-1].start, phrase.end),
                True,
                part=phrase.noun,
            )
        if home and not self._is_fetched_again(clause, phrase, node, home):
            source = self.of_batch(home, phrase)
            source.named = (node,)
            return source
        if node not in worktop.taken and self._is_whole(node, portion):
            return Source(node)
        return Source(node, portion, self._leaves_some(phrase) or phrase.tokens[0].kind == "verb")

    def _is_fetched_again(self, clause: Clause, phrase: Phrase, node: Node, home: Batch) -> bool:
        if home.is_shared or phrase.done & {*home.operations, "set_aside"}:
            return False
        is_used_up, is_mixed = self._worktop.taken.get(node, False), len(home.contents) > 1
        if phrase.portion:
            return not is_used_up or (
                node.is_pantry and is_mixed and bool(PATTERNS["anew"].search(self._portion_words(phrase)))
            )
        if phrase.is_place and not clause.is_put_in(phrase):
            return False
        if is_staple(node.food) and is_mixed:
            return phrase.role == "with" or not phrase.led_by(("the",)) or node.is_among(["spice"])
        return not is_used_up and node.is_pantry
