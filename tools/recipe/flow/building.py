"""Cooking a recipe in the head, clause by clause, and noting each operation as a triple."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from tools.recipe.flow.clauses import Clause
from tools.recipe.flow.gathering import Gathered, Gatherer
from tools.recipe.flow.graph import LEFT, Flow, Item, Span, Triple, quote
from tools.recipe.flow.lexicon import (
    MADE,
    MANUAL,
    OPERATIONS,
    PATTERNS,
    TOOL_KINDS,
    TOWARDS,
    VERBS,
    WORDS,
    Operation,
)
from tools.recipe.flow.naming import items_of
from tools.recipe.flow.parameters import parameters_of, tool_span
from tools.recipe.flow.reading import Sentence, sentences_of
from tools.recipe.flow.references import References
from tools.recipe.flow.vessels import carry_out, lift_out
from tools.recipe.flow.worktop import Batch, Node, Source, Worktop
from tools.recipe.ingredient import Step
from tools.recipe.needs import is_aside
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems


@dataclass
class _Draft:
    sentence: Sentence
    clause: Clause
    operation: Operation
    inputs: dict[Node, Source] = field(default_factory=dict)
    left: set[Node] = field(default_factory=set)
    """The inputs of which only what stayed in the pan is meant."""
    output: Node | None = None


@lru_cache(32)
def flow_of(recipe: Recipe) -> Flow:
    """The steps are read as they were written, so scaling never changes the graph."""
    written = replace(recipe, steps=tuple(Step(step.text) for step in recipe.steps))
    return _Builder(recipe, sentences_of(written)).flow()


class _Builder:
    def __init__(self, recipe: Recipe, sentences: list[Sentence]) -> None:
        self._recipe, self._sentences = recipe, sentences
        self._worktop = Worktop(recipe)
        self._references = References(recipe, sentences, self._worktop)
        self._gatherer = Gatherer(recipe, self._worktop, self._references)
        self._drafts: list[_Draft] = []
        self._heading = ""

    def flow(self) -> Flow:
        ahead_in = -1
        for sentence in self._sentences:
            text = self._recipe.steps[sentence.step].text[sentence.start : sentence.end]
            is_keeping = ahead_in == sentence.step and all(
                each.operation.name in (MANUAL, *WORDS["keeping"]) for each in sentence.clauses
            )
            has_order = any(each.operation.name != MANUAL for each in sentence.clauses)
            is_ahead = bool(PATTERNS["made_ahead"].search(text)) and (
                not has_order or sentence.is_remark or is_aside(text)
            )
            ahead_in = sentence.step if is_ahead or is_keeping else -1
            is_remark = (
                sentence.is_remark
                or is_ahead
                or is_keeping
                or (
                    (text.startswith(("(", "*")) or not has_order)
                    and (is_aside(text) or not self._fetches(sentence))
                )
            )
            if is_remark:
                self._drafts.append(
                    _Draft(sentence, Clause(sentence.start, sentence.end), OPERATIONS[MANUAL])
                )
            else:
                self._cook(sentence)
        dish = self._dish()
        made = (draft.output for draft in self._drafts if draft.output)
        items = items_of(self._recipe, (*self._worktop.lines, *self._worktop.unlisted.values(), *made), dish)
        triples = tuple(self._triple(draft, items) for draft in self._drafts)
        used = {name for triple in triples for name in triple.inputs}
        kept = {item.name: item for item in items.values() if item.kind != "unlisted" or item.name in used}
        return Flow(self._recipe, kept, triples, items[dish].name if dish else "")

    def _fetches(self, sentence: Sentence) -> bool:
        worktop = self._worktop
        links = (
            link
            for clause in sentence.clauses
            for food in clause.foods
            if food.part == "main"
            for link in food.links
        )
        return any(worktop.lines[line] not in worktop.taken for link in links for line in link.meant)

    def _cook(self, sentence: Sentence) -> None:
        if (noun := "".join(stems(sentence.heading)[-1:])) and noun not in VERBS.keys() - MADE:
            self._heading = noun
        for place, clause in enumerate(sentence.clauses):
            operation = clause.operation
            if operation.name == "preheat":
                self._preheat(sentence, clause)
            elif self._is_only_words(clause):
                self._drafts.append(_Draft(sentence, clause, operation))
            else:
                is_new = not place and (sentence.meanwhile or bool(self._heading))
                found = self._gatherer.gather(sentence, clause, is_new=is_new)
                is_each = operation.kind == "cut" and not found.receiver and not found.roles & TOWARDS
                apart = (
                    [Gathered([each], found.others) for each in _distinct(found.objects)]
                    if is_each and len(found.objects) > 1 and not found.vessel
                    else [found]
                )
                for each in apart:
                    self._operate(sentence, clause, each)

    def _is_only_words(self, clause: Clause) -> bool:
        """ "Do not stir", "position a rack" and "make the sauce" change no food."""
        listed = any(link.ingredients for food in clause.foods for link in food.links)
        if clause.operation.name == MANUAL:
            return bool(clause.verb)
        if (
            clause.operation.name == "prepare"
            and not listed
            and clause.objects
            and clause.objects[0].noun in MADE
            and clause.objects[0].noun not in self._worktop.called
        ):
            self._heading = clause.objects[0].noun
            return True
        on_rack = any(not tool.role and tool.noun == "rack" for tool in clause.tools)
        return on_rack and not listed and any(tool.noun in ("oven", "broiler") for tool in clause.tools)

    def _preheat(self, sentence: Sentence, clause: Clause) -> None:
        tools = [tool.tokens[-1].key for tool in clause.tools if tool.part == "main"]
        name = next((tool for tool in tools if TOOL_KINDS[tool] == "appliances"), None)
        if not name and any(TOOL_KINDS[tool] in ("stove", "oven") for tool in tools):
            clause.operation = OPERATIONS["heat"]
            self._operate(sentence, clause, self._gatherer.gather(sentence, clause, is_new=True))
            return
        node = self._worktop.appliances[name or "oven"] = Node("tool", name or "oven", done="hot")
        self._drafts.append(_Draft(sentence, clause, clause.operation, output=node))

    def _operate(self, sentence: Sentence, clause: Clause, found: Gathered) -> None:
        worktop, draft = self._worktop, _Draft(sentence, clause, clause.operation)
        self._drafts.append(draft)
        sources = [*([Source(found.receiver)] if found.receiver else []), *found.sources]
        if not (sources or found.vessel):
            return
        for source in _distinct(sources):
            batch = source.of if isinstance(source.of, Batch) else None
            if not (batch and batch.is_left and not batch.contents):
                draft.inputs.setdefault(batch.node if batch else source.of, source)  # type: ignore[arg-type]
            if batch and batch.is_left:
                draft.left.add(batch.node)
        batch = lift_out(worktop, clause, found) or carry_out(worktop, clause, found, _distinct(sources))
        if (
            found.vessel
            and not (found.receiver and found.receiver.vessel)
            and found.vessel.noun != "rack"
            and not (
                batch.vessel
                and found.vessel.noun == "pan"
                and not found.vessel.lead[:-1]
                and clause.operation.kind not in ("add", "move")
            )
        ):
            batch.vessel = found.vessel.tokens[-1].key
            batch.vessel_words = quote(self._recipe.steps[sentence.step], tool_span(found.vessel))
        batch.sentence = (sentence.step, sentence.start)
        draft.output = batch.node
        batch.node.vessel = batch.vessel_words
        for noun in (
            *(product.noun for product in clause.products),
            *[self._heading] * bool(self._heading and batch.contents),
        ):
            self._references.name(batch, noun)
        self._heading = "" if batch.contents else self._heading
        places = (
            clause.operation.heat,
            *(tool.tokens[-1].key for tool in clause.tools if tool.part == "main"),
        )
        if clause.operation.heat in ("broiler", "grill"):
            places = (
                *places,
                "barbecue",
                "grill",
                "broiler",
                *["oven"] * (clause.operation.heat == "broiler"),
            )
        if appliance := next(
            (worktop.appliances.pop(name) for name in places if name in worktop.appliances), None
        ):
            draft.inputs[appliance] = Source(appliance)

    def _dish(self) -> Node | None:
        """What has the most ingredients behind it; of two, the later."""
        behind: dict[Node, int] = {node: 1 << place for place, node in enumerate(self._worktop.lines)}
        best, most = None, 0
        for draft in self._drafts:
            if draft.output and draft.output.kind == "made":
                behind[draft.output] = 0
                for node in draft.inputs:
                    behind[draft.output] |= behind.get(node, 0)
                if behind[draft.output].bit_count() >= most:
                    best, most = draft.output, behind[draft.output].bit_count()
        return best

    def _triple(self, draft: _Draft, items: dict[Node, Item]) -> Triple:
        sentence, clause = draft.sentence, draft.clause
        step = self._recipe.steps[sentence.step]
        spans, minutes = ({}, None) if not clause.tokens else parameters_of(step.text, clause)
        if draft.operation.name == MANUAL:
            spans, minutes = {}, minutes if draft.output else None
        portions: dict[str, Span] = {
            items[node].name: source.portion for node, source in draft.inputs.items() if source.portion
        }
        return Triple(
            inputs=tuple(items[node].name for node in draft.inputs),
            operation=draft.operation.name,
            parameters={name: ", ".join(quote(step, span) for span in each) for name, each in spans.items()},
            output=items[draft.output].name if draft.output else "",
            step=sentence.step + 1,
            text=quote(step, (clause.start, clause.end)),
            span=(clause.start, clause.end),
            sentence=(sentence.start, sentence.end),
            portions={items[node].name: LEFT for node in draft.left if node in draft.inputs}
            | {name: quote(step, span) for name, span in portions.items()},
            minutes=minutes,
            spans=spans,
            portion_spans=portions,
            reasons={
                items[node].name: source.reason
                for node, source in draft.inputs.items()
                if source.reason != "named"
            },
        )


def _distinct(sources: list[Source]) -> list[Source]:
    first: dict[Node | Batch, Source] = {}
    for source in sources:
        first.setdefault(source.of, source)
    return list(first.values())
