"""Cooking a recipe in the head, clause by clause, and noting each operation as a triple."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from tools.recipe.flow.clauses import Clause
from tools.recipe.flow.gathering import Gathered, Gatherer
from tools.recipe.flow.graph import LEFT, Flow, Item, Triple, quote
from tools.recipe.flow.lexicon import MADE, MANUAL, OPERATIONS, SHAPES, TOWARDS, WORDS
from tools.recipe.flow.listed import Listed
from tools.recipe.flow.naming import items_of
from tools.recipe.flow.parameters import parameters_of, tool_span
from tools.recipe.flow.reading import Sentence, sentences_of
from tools.recipe.flow.references import References
from tools.recipe.flow.vessels import carry_out, lift_out
from tools.recipe.flow.worktop import Batch, Node, Source, Worktop
from tools.recipe.ingredient import Step
from tools.recipe.recipe import Recipe
from tools.recipe.words import singular

# The last food to be handled is the dish, unless it has less than this share of what the largest has behind it.
_LEAST_OF_A_DISH = 0.5


@dataclass
class _Draft:
    sentence: Sentence
    clause: Clause
    inputs: dict[Node, Source] = field(default_factory=dict)
    left: set[Node] = field(default_factory=set)
    """The inputs of which only what stayed in the pan is meant."""
    output: Node | None = None


@lru_cache(32)
def flow_of(recipe: Recipe) -> Flow:
    """The steps are read as they were written, so scaling never changes the graph."""
    return _Builder(recipe).flow()


class _Builder:
    def __init__(self, recipe: Recipe) -> None:
        written = replace(recipe, steps=tuple(Step(step.text) for step in recipe.steps))
        self._recipe, self._sentences = recipe, sentences_of(written)
        self._worktop = Worktop(recipe)
        listed = Listed(recipe, self._sentences, self._worktop)
        self._references = References(written, self._worktop, listed)
        self._gatherer = Gatherer(recipe, self._worktop, listed, self._references)
        self._drafts: list[_Draft] = []
        self._heading = ""

    def flow(self) -> Flow:
        worktop = self._worktop
        for sentence in self._sentences:
            worktop.sentence = (sentence.step, sentence.start)
            if sentence.is_remark or (sentence.may_be_remark and not self._fetches(sentence)):
                self._drafts.append(_Draft(sentence, Clause(sentence.start, sentence.end)))
                continue
            self._heading = sentence.heading or self._heading
            for place, clause in enumerate(sentence.clauses):
                self._cook(sentence, clause, is_new=not place and (sentence.meanwhile or bool(self._heading)))
        dish = self._dish()
        made = (draft.output for draft in self._drafts if draft.output)
        used = {node for draft in self._drafts for node in draft.inputs}
        unlisted = (node for node in worktop.unlisted.values() if node in used)
        items = items_of(self._recipe, (*worktop.lines, *unlisted, *made), dish)
        triples = tuple(self._triple(draft, items) for draft in self._drafts)
        return Flow(
            self._recipe,
            {item.name: item for item in items.values()},
            triples,
            items[dish].name if dish else "",
        )

    def _fetches(self, sentence: Sentence) -> bool:
        links = (
            link
            for clause in sentence.clauses
            for food in clause.foods
            if food.part == "main"
            for link in food.links
        )
        return any(
            self._worktop.lines[line] not in self._worktop.taken for link in links for line in link.meant
        )

    def _cook(self, sentence: Sentence, clause: Clause, *, is_new: bool) -> None:
        if clause.operation.name == "preheat":
            appliance = next((tool.key for tool in clause.tools if tool.tool_kind == "appliances"), "oven")
            node = self._worktop.appliances[appliance] = Node("tool", appliance, done="hot")
            self._drafts.append(_Draft(sentence, clause, output=node))
        elif self._is_only_words(clause):
            self._drafts.append(_Draft(sentence, clause))
        else:
            found = self._gatherer.gather(clause, is_new=is_new)
            is_each = clause.operation.kind == "cut" and not (
                found.receiver or found.vessel or found.roles & TOWARDS
            )
            apart = (
                [Gathered([each], found.others) for each in Gathered(found.objects).sources]
                if is_each
                else []
            )
            for each in apart or [found]:
                self._operate(sentence, clause, each)

    def _is_only_words(self, clause: Clause) -> bool:
        """ "Do not stir", "position a rack" and "make the sauce" change no food."""
        if clause.is_warning:
            return True
        if any(link.ingredients for food in clause.foods for link in food.links):
            return False
        made = next(
            (food for food in clause.objects if food.noun in MADE and food.noun not in self._worktop.called),
            None,
        )
        if made and clause.operation.name == "prepare":
            self._heading = made.key
            return True
        return any(not tool.role and tool.noun == "rack" for tool in clause.tools) and clause.names("oven")

    def _operate(self, sentence: Sentence, clause: Clause, found: Gathered) -> None:
        draft = _Draft(sentence, clause)
        self._drafts.append(draft)
        if not (found.sources or found.vessel):
            return
        for source in found.sources:
            is_left = isinstance(source.of, Batch) and source.of.is_left
            if not (isinstance(source.of, Batch) and is_left and not source.of.contents):
                draft.inputs.setdefault(source.node, source)
                draft.left |= {source.node} if is_left else set()
        batch = lift_out(self._worktop, clause, found) or carry_out(self._worktop, clause, found)
        self._note_vessel(sentence, clause, found, batch)
        draft.output = batch.node
        for product in clause.products:
            batch.node.called = batch.node.called if product.noun in SHAPES else ""
            self._references.name(batch, product.noun, product.key)
        if self._heading and batch.contents:
            self._references.name(batch, singular(self._heading.rpartition(" ")[2]), self._heading)
            self._heading = ""
        places = (
            *WORDS["appliances"].get(clause.operation.heat, ()),
            *(tool.key for tool in clause.tools if tool.part == "main"),
        )
        if name := next((name for name in places if name in self._worktop.appliances), None):
            appliance = self._worktop.appliances.pop(name)
            draft.inputs[appliance] = Source(appliance)

    def _note_vessel(self, sentence: Sentence, clause: Clause, found: Gathered, batch: Batch) -> None:
        vessel = found.vessel
        is_known = batch.vessel and vessel and not vessel.is_fresh and (found.receiver or not vessel.role)
        if vessel and not is_known and vessel.noun != "rack":
            batch.vessel, batch.vessel_words = (
                vessel.key,
                quote(self._recipe.steps[sentence.step], tool_span(vessel)),
            )
        elif not vessel and clause.operation.name in WORDS["out_of_the_vessel"] and not found.receiver:
            batch.vessel = batch.vessel_words = ""
        batch.node.vessel = batch.vessel_words

    def _dish(self) -> Node | None:
        behind = {node: 1 << place for place, node in enumerate(self._worktop.lines)}
        sizes: dict[Node, int] = {}
        for draft in self._drafts:
            if draft.output:
                behind[draft.output] = 0
                for node in draft.inputs:
                    behind[draft.output] |= behind.get(node, 0)
                if draft.output.kind == "made":
                    sizes[draft.output] = behind[draft.output].bit_count()
        least = _LEAST_OF_A_DISH * max(sizes.values(), default=0)
        return next((node for node in reversed(sizes) if sizes[node] >= least), None)

    def _triple(self, draft: _Draft, items: dict[Node, Item]) -> Triple:
        sentence, clause = draft.sentence, draft.clause
        step, operation = (
            self._recipe.steps[sentence.step],
            OPERATIONS[MANUAL] if clause.is_warning else clause.operation,
        )
        spans, minutes = parameters_of(step.text, clause)
        if operation.name == MANUAL:
            spans, minutes = {}, minutes if draft.output else None
        inputs = {items[node].name: source for node, source in draft.inputs.items()}
        portions = {name: source.portion for name, source in inputs.items() if source.portion}
        return Triple(
            inputs=tuple(inputs),
            operation=operation.name,
            parameters={name: ", ".join(quote(step, span) for span in each) for name, each in spans.items()},
            output=items[draft.output].name if draft.output else "",
            step=sentence.step + 1,
            text=quote(step, (clause.start, clause.end)),
            span=(clause.start, clause.end),
            sentence=(sentence.start, sentence.end),
            portions={items[node].name: LEFT for node in draft.inputs if node in draft.left}
            | {name: quote(step, span) for name, span in portions.items()},
            minutes=minutes,
            spans=spans,
            portion_spans=portions,
            reasons={name: source.reason for name, source in inputs.items() if source.reason != "named"},
        )
