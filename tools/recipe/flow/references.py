"""What the words for a food stand for: an ingredient from the list, or something made of it earlier."""

from collections.abc import Iterator, Sequence

from tools.recipe.flow.clauses import Clause, Phrase
from tools.recipe.flow.graph import Reason, Span, step_amounts
from tools.recipe.flow.lexicon import (
    COLLECTIVES,
    MADE,
    PARTICIPLES,
    PATTERNS,
    SHAPES,
    TOWARDS,
    VAGUE,
    VERBS,
    WORDS,
    word_set,
)
from tools.recipe.flow.reading import Sentence, dish_nouns
from tools.recipe.flow.worktop import Batch, Node, Source, Worktop
from tools.recipe.line_names import names_of
from tools.recipe.links import Link, is_staple
from tools.recipe.recipe import Recipe
from tools.recipe.units import PIECES, UNIT_WORDS
from tools.recipe.words import singular, stems

_PORTIONS_OF_A_FOOD = word_set("portions_of_a_food")
_GROUPS = {singular(name.split()[0]): groups for name, groups in COLLECTIVES.items()}
_ADDING = ("add", "scatter", "mix")


class References:
    def __init__(self, recipe: Recipe, sentences: Sequence[Sentence], worktop: Worktop) -> None:
        self._recipe, self._worktop = recipe, worktop
        self._dish = dish_nouns(recipe.title)
        self._last_named: dict[int, tuple[int, int]] = {}
        self._last_added: dict[int, tuple[int, int]] = {}
        for sentence in sentences:
            for clause in sentence.clauses:
                for food in clause.foods:
                    is_added = food.part in ("main", "how") and (
                        clause.operation.kind in _ADDING or food.role in ("with", "except")
                    )
                    for line in (line for link in food.links for line in link.meant):
                        if food.part == "main":
                            self._last_named[line] = (sentence.step, food.start)
                        if is_added and not self._is_mixture(food):
                            self._last_added[line] = (sentence.step, food.start)

    def unnamed(self) -> Iterator[Node]:
        """The ingredients that are not yet used, and that no clause names."""
        worktop = self._worktop
        return (
            node for node in worktop.lines if node not in worktop.taken and node.line not in self._last_named
        )

    def sure(self, step: int, clause: Clause, phrase: Phrase) -> list[Source] | None:
        """None where it takes a guess, as "the sauce" does if nothing has been called so."""
        portion = self._portion(step, phrase)
        listed = [link for link in phrase.links if link.ingredients]
        if phrase.part not in ("main", "how") or phrase.role in (
            "except",
            "without",
            "like",
            "than",
            "per",
            "as",
        ):
            # "Until the butter melts" uses the butter only if nothing else ever does.
            unnamed = set(self.unnamed()) if listed and phrase.role != "except" else set()
            nodes = (self._worktop.lines[line] for link in listed for line in link.meant)
            return [Source(node) for node in nodes if node in unnamed]
        if phrase.noun in ("ingredient", "everything") and not any(link.several for link in listed):
            return self._several(step, phrase)
        if listed and not self._is_mixture(phrase):
            nodes = (node for link in listed for node in self._lines_meant(step, link, phrase, portion))
            return [self._ingredient(step, clause, phrase, node, portion) for node in dict.fromkeys(nodes)]
        if listed:
            nodes = (self._worktop.lines[line] for link in listed for line in link.ingredients)
            homes = [home for node in nodes if (home := self._worktop.home(node))]
            if not homes:
                return [Source(self._worktop.lines[listed[0].ingredients[0]], portion)]
            return [self._batch(step, self._shared(phrase) or homes[0], phrase, portion)]
        if phrase.is_pronoun or (phrase.is_part and not portion):
            return None
        if phrase.noun in _GROUPS and (sources := self._several(step, phrase)):
            return sources
        for token in reversed(phrase.tokens):
            if batch := self._worktop.called.get(token.noun):
                return [self._batch(step, batch if portion else batch.now, phrase, portion)]
        return self._unlisted(step, clause, phrase, portion)

    def guess(self, step: int, phrase: Phrase, taken: Sequence[Batch], *, is_added: bool) -> list[Source]:
        """`taken` are the batches that the clause names otherwise, and `is_added` that this goes into another."""
        worktop, noun = (
            self._worktop,
            next((token.noun for token in reversed(phrase.tokens) if token.noun not in VAGUE), ""),
        )
        others = [
            each for each in worktop.recent() if each.contents and not each.is_waiting and each not in taken
        ]
        if phrase.is_pronoun or phrase.is_part or not noun or noun in SHAPES:
            if phrase.role in TOWARDS and phrase.is_part:
                return []
            if phrase.led_by(("dry", "wet")):
                others = (
                    self._of_groups(others, _GROUPS["dry" if phrase.led_by(("dry",)) else "wet"]) or others
                )
            done = {VERBS[PARTICIPLES[each.key]].name for each in phrase.participles}
            others.sort(
                key=lambda each: (not done & each.operations, each.is_left and phrase.noun not in VAGUE)
            )
            if noun in SHAPES and others and not phrase.is_part:
                worktop.called[noun] = others[0]
            return [self._batch(step, batch, phrase, self._portion(step, phrase)) for batch in others[:1]]
        if not others:
            return [] if taken or worktop.in_hand else [Source(self._unlisted_node(step, phrase))]
        likely, is_dish = WORDS["likely"].get(noun, ()), noun in self._dish

        def fit(batch: Batch) -> tuple[float, ...]:
            in_section = sum(self._is_in_section(each, noun) for each in batch.contents)
            has_likely = any(each.is_among(likely) for each in batch.contents)
            is_solid = any(
                each.is_among(WORDS["foremost"]) or each.is_among(["pasta", "grain"])
                for each in batch.contents
            )
            if not is_added:
                return in_section > 0, has_likely and not is_dish
            return (
                in_section > 0,
                not batch.names,
                has_likely,
                not (is_solid and noun != "meat"),
                not batch.is_cut,
            )

        batch = max(others, key=fit)
        self.name(batch, noun)
        return [self._batch(step, batch, phrase, self._portion(step, phrase))]

    def name(self, batch: Batch, noun: str) -> None:
        if noun not in VAGUE:
            self._worktop.called[noun] = batch
            batch.names.add(noun)
            if noun not in SHAPES and batch.node.kind == "made" and not batch.is_left:
                batch.node.called = noun

    def _shared(self, phrase: Phrase) -> Batch | None:
        """The batch that "the cheese mixture" meant before, if some of it is left."""
        batch = self._worktop.called.get(" ".join(token.noun for token in phrase.tokens))
        return batch if batch and batch.is_shared and not batch.went_into else None

    def _is_mixture(self, phrase: Phrase) -> bool:
        """ "The flour mixture" and "the tomato sauce" that was made of tomatoes; not the listed soy sauce."""
        last = phrase.tokens[-1]
        if last.noun not in MADE or last.noun in (
            "meat",
            "juice",
            "seed",
            "green",
            "fat",
            "skin",
            "pod",
            "chip",
            "crumb",
        ):
            return False
        lines = last.link.ingredients if last.link else ()
        return not any(
            last.noun in names_of(self._recipe.ingredients[line].text).words
            or (last.link and last.link.food in self._recipe.ingredients[line].foods)
            for line in lines
        )

    def _portion(self, step: int, phrase: Phrase) -> Span | None:
        if not phrase.lead:
            return None
        text, end = self._recipe.steps[step].text, phrase.lead[-1].end
        share = PATTERNS["share"].search(text, phrase.lead[0].start, end)
        numbers = [
            token
            for token in phrase.lead
            if token.kind == "number" and not token.key.endswith(("inch", "thick", "cm"))
        ]
        if not (share or numbers):
            return None
        start = min(
            each
            for each in (share and share.start(), *(token.start for token in numbers))
            if each is not None
        )
        last = max(share.end() if share else 0, *(token.end for token in numbers), 0)
        for token in phrase.lead:
            if token.start >= last and (token.key in UNIT_WORDS or token.noun in PIECES or token.key == ")"):
                last = token.end
        start += 4 * text.startswith(("the ", "The "), start)
        return start, last - 3 * text.endswith(" of", start, last)

    def _lines_meant(self, step: int, link: Link, phrase: Phrase, portion: Span | None) -> list[Node]:
        """Of two lines for sugar: the one of that amount, or else the one that is still there."""
        worktop = self._worktop
        nodes = [worktop.lines[line] for line in link.ingredients]
        if link.several or len(nodes) == 1:
            return nodes
        free = [node for node in nodes if not worktop.taken.get(node)]
        if same := [node for node in free if self._is_whole(step, node, portion)]:
            return same[:1]
        unnamed = [
            node for node in free if node.line not in self._last_named and node.food is not nodes[0].food
        ]
        if unnamed and phrase.tokens[-1].key != phrase.noun and not portion:
            return [nodes[0], *unnamed]  # "The red and green peppers"
        said = {token.noun for token in phrase.lead}
        if described := [
            node
            for node in free
            if node.line is not None
            and said.intersection(names_of(self._recipe.ingredients[node.line].text).nouns)
        ]:
            return described[:1]
        spare = (
            node
            for node in free
            if node is nodes[0] or node.food is nodes[0].food or node.line not in self._last_named
        )
        is_again = phrase.role in TOWARDS - {"in"} and nodes[0] in worktop.taken
        return [nodes[0] if is_again else next(spare, nodes[0])]

    def _is_whole(self, step: int, node: Node, portion: Span | None) -> bool:
        if node.line is None or not portion:
            return False
        item, written = self._recipe.ingredients[node.line], self._recipe.steps[step]
        amounts = (each for each in step_amounts(written.text) if portion[0] <= each.start < portion[1])
        return any(each.quantity * written.factor == item.quantity for each in amounts)

    def _ingredient(
        self, step: int, clause: Clause, phrase: Phrase, node: Node, portion: Span | None
    ) -> Source:
        worktop, text = self._worktop, self._recipe.steps[step].text
        home = worktop.home(node)
        part = (
            phrase.noun
            if phrase.noun in _PORTIONS_OF_A_FOOD and phrase.noun not in stems(node.called)
            else ""
        )
        if part and not (home and len(home.contents) > 1):
            if batch := worktop.home(node, part):
                return self._batch(step, batch, phrase, portion)
            return Source(
                home or node,
                (portion[0] if portion else phrase.tokens[-1].start, phrase.end),
                True,
                part=part,
            )
        home = (
            home or next((found for each in _PORTIONS_OF_A_FOOD if (found := worktop.home(node, each))), None)
            if worktop.taken.get(node)
            else home
        )
        said = text[slice(*portion)] if portion else ""
        if home and not self._is_more(clause, phrase, node, home, said):
            source = self._batch(step, home, phrase, portion)
            source.named = (node,)
            return source
        if node not in worktop.taken and self._is_whole(step, node, portion):
            portion = None
        return Source(node, portion, bool(portion) and not PATTERNS["the_rest"].search(said))

    def _is_more(self, clause: Clause, phrase: Phrase, node: Node, home: Batch, portion: str) -> bool:
        """Whether an ingredient that has been used is fetched again, or means the food that it went into."""
        done = {VERBS[PARTICIPLES[each.key]].name for each in phrase.participles}
        if home.is_shared or done & home.operations or "set_aside" in done:
            return False
        is_used_up = self._worktop.taken.get(node, False)
        if portion:
            return not is_used_up or (
                node.is_pantry and len(home.contents) > 1 and bool(PATTERNS["anew"].search(portion))
            )
        if phrase.role in TOWARDS and not (phrase.role == "in" and clause.operation.kind == "mix"):
            return False
        if is_staple(node.food) and len(home.contents) > 1:
            return phrase.role == "with" or not phrase.led_by(("the",)) or node.is_among(["spice"])
        return not is_used_up and node.is_pantry

    def _batch(self, step: int, batch: Batch, phrase: Phrase, portion: Span | None) -> Source:
        said = self._recipe.steps[step].text[slice(*portion)] if portion else ""
        is_partial = bool(portion) and not PATTERNS["the_rest"].search(said) and said.lower() != "reserved"
        if is_partial and len(phrase.tokens) > 1:
            self._worktop.called[" ".join(token.noun for token in phrase.tokens)] = batch
        return Source(batch, portion, is_partial)

    def _several(self, step: int, phrase: Phrase) -> list[Source]:
        """ "The dry ingredients", "the vegetables", "everything"."""
        worktop = self._worktop
        words = [token.noun for token in (*phrase.lead, *phrase.tokens)]
        groups = next((_GROUPS[word] for word in reversed(words) if word in _GROUPS), None)
        free = [
            node
            for node in worktop.lines
            if not worktop.taken.get(node, False)
            and self._last_added.get(node.line or 0, (-1, 0)) < (step, phrase.start)
            and not (node in worktop.taken and (groups or "remaining" not in words))
        ]
        in_section = [
            node
            for node in free
            if any(
                self._is_in_section(node, word) for word in words if len(word) > 3 and word != "ingredient"
            )
        ]
        batches = [each for each in worktop.recent() if each.contents and not each.is_waiting]
        reason: Reason = "group" if groups or in_section else "catch-all"
        if in_section:
            free, batches = in_section, []
        elif groups:
            batches = self._of_groups(batches, groups)
            batches = [each for each in batches if each.is_cut] or batches[:1]
            free = [
                node
                for node in free
                if node.is_among(groups) and not (batches and node.line in self._last_named)
            ]
        else:
            free = [node for node in free if not self._is_for_later(node)]
            is_all = "remaining" not in words and "other" not in words
            batches = [
                each
                for place, each in enumerate(batches)
                if (each.is_cut and not self._is_added_later(each, step, phrase))
                or (is_all and not place and not free)
            ]
        return [*map(Source, batches), *(Source(node, reason=reason) for node in free)]

    def _is_added_later(self, batch: Batch, step: int, phrase: Phrase) -> bool:
        lines = (each.line for each in batch.contents if each.line is not None)
        return any(self._last_added.get(line, (-1, 0)) > (step, phrase.start) for line in lines)

    def _is_for_later(self, node: Node) -> bool:
        item = self._recipe.ingredients[node.line or 0]
        return node.is_among(["other"]) or (
            item.optional and ("garnish" in item.text.lower() or "serv" in item.text.lower())
        )

    @staticmethod
    def _of_groups(batches: list[Batch], groups: Sequence[str]) -> list[Batch]:
        """Those that are mostly of these food groups, the purest first."""

        def share(batch: Batch) -> float:
            foods = (
                [each for each in batch.contents if not each.is_pantry]
                if "spice" not in groups and "fat" not in groups
                else batch.contents
            )
            return sum(each.is_among(groups) for each in foods) / max(len(foods), 1)

        return sorted(
            (each for each in batches if share(each) >= 0.5), key=lambda each: -round(share(each) * 4)
        )

    def _is_in_section(self, node: Node, noun: str) -> bool:
        section = "" if node.line is None else self._recipe.ingredients[node.line].section
        return bool(section) and noun in stems(section)

    def _unlisted(
        self, step: int, clause: Clause, phrase: Phrase, portion: Span | None
    ) -> list[Source] | None:
        link = phrase.tokens[-1].link or next(iter(phrase.links), None)
        is_made = any(token.noun in MADE or token.noun in self._dish for token in phrase.tokens)
        is_bought = phrase.led_by(("your", "favorite", "favourite", "a", "an")) and phrase.role == "with"
        if not (link and link.food) or (is_made and not is_bought) or link.food.vague:
            return None
        if (
            phrase.led_by(("the",))
            and not is_staple(link.food)
            and link.food.group in ("prepared", "sweet", "bread")
        ):
            return None
        node = self._unlisted_node(step, phrase)
        home = self._worktop.home(node)
        if (
            home
            and phrase.noun == "water"
            and (phrase.led_by(("reserved", "cooking", "its", "their")) or len(phrase.tokens) > 1)
        ):
            return [Source(node, portion)]
        is_same = home and (
            not is_staple(link.food) or (home.is_ready and phrase.role in TOWARDS and not portion)
        )
        return [self._batch(step, home, phrase, portion) if home and is_same else Source(node, portion)]

    def _unlisted_node(self, step: int, phrase: Phrase) -> Node:
        name = self._recipe.steps[step].text[phrase.start : phrase.end].lower()
        food = next((link.food for link in reversed(phrase.links) if link.food), None)
        return self._worktop.unlisted.setdefault(
            food.name if food else name, Node("unlisted", name, food=food)
        )
