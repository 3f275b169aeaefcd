"""The flow graph: symbolic triples, and the foods that pass between them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Literal

from tools.recipe.amounts import amounts_in_step, scale_text
from tools.recipe.flow.lexicon import MANUAL
from tools.recipe.ingredient import Step
from tools.recipe.recipe import Recipe

Span = tuple[int, int]
"""Of a step's text as it was written, before any scaling."""
Reason = Literal["named", "group", "catch-all", "implied"]
"""Why an ingredient is an input: "the onion", "the spices", "the remaining ingredients", or "season"."""
PARAMETERS = ("tool", "temperature", "heat", "speed", "time", "how", "into", "until", "when", "purpose")
LEFT = "what is left"

step_amounts = lru_cache(1024)(amounts_in_step)


def quote(step: Step, span: Span) -> str:
    """Those words of a step, with their amounts scaled as the step's are."""
    start, end = span
    if step.factor == 1:
        return step.text[start:end]
    inside = (each for each in step_amounts(step.text) if start <= each.start and each.end <= end)
    moved = (replace(each, start=each.start - start, end=each.end - start) for each in inside)
    return scale_text(step.text[start:end], moved, step.factor)


@dataclass(frozen=True)
class Item:
    name: str
    """No other item of the graph has it."""
    label: str
    """The name, without the number that may tell it from another."""
    kind: Literal["ingredient", "unlisted", "made", "tool"]
    """`unlisted` is a food that only the steps name, and `tool` a hot oven or an empty pan."""
    line: int | None = None
    """An ingredient's place in the list."""
    contents: tuple[str, ...] = ()
    """The names of the ingredients that are in it now: not the water, once it is drained."""
    vessel: str = ""


@dataclass(frozen=True)
class Triple:
    inputs: tuple[str, ...]
    operation: str
    parameters: Mapping[str, str]
    """In the step's own words, under the names in PARAMETERS."""
    output: str
    """Nothing for a remark."""
    step: int
    """From 1."""
    text: str
    span: Span = field(repr=False)
    sentence: Span = field(repr=False)
    portions: Mapping[str, str] = field(default_factory=dict)
    """For an input that is not used whole, how much of it."""
    minutes: tuple[float, float] | None = None
    """The least and the most, where the step gives a time."""
    spans: Mapping[str, tuple[Span, ...]] = field(default_factory=dict, repr=False)
    """Where each parameter stands in the step."""
    portion_spans: Mapping[str, Span] = field(default_factory=dict, repr=False)
    reasons: Mapping[str, Reason] = field(default_factory=dict, repr=False)
    """For the inputs that the clause does not name."""

    @property
    def is_manual(self) -> bool:
        return self.operation == MANUAL

    def __str__(self) -> str:
        inputs = (
            f"{name} [{self.portions[name]}]" if name in self.portions else name for name in self.inputs
        )
        details = {"text": self.text} if self.is_manual else self.parameters
        how = ", ".join(f"{name}={value!r}" for name, value in details.items())
        return f"([{', '.join(inputs)}], {self.operation}({how}), {self.output or '-'})"

    def to_dict(self) -> dict[str, Any]:
        return {
            "step": self.step,
            "inputs": list(self.inputs),
            "operation": self.operation,
            "parameters": dict(self.parameters),
            "output": self.output or None,
            "portions": dict(self.portions),
            "minutes": self.minutes and list(self.minutes),
            "text": self.text,
        }


@dataclass(frozen=True)
class Flow:
    """Every input is an ingredient, an unlisted food or the output of an earlier triple."""

    recipe: Recipe
    items: Mapping[str, Item]
    triples: tuple[Triple, ...]
    dish: str
    """The name of the finished item; nothing where no step handles a food."""

    def sources(self, name: str, without: Iterable[Reason] = ()) -> set[str]:
        """The item and all that it comes from, leaving out inputs that are there for these reasons."""
        found, ignored = {name}, set(without)
        for triple in reversed(self.triples):
            if triple.output in found:
                found.update(each for each in triple.inputs if triple.reasons.get(each) not in ignored)
        return found

    @cached_property
    def ingredients(self) -> tuple[Item, ...]:
        """In the order of the list."""
        return tuple(item for item in self.items.values() if item.kind == "ingredient")

    @cached_property
    def unused(self) -> tuple[Item, ...]:
        used = {name for triple in self.triples for name in triple.inputs}
        return tuple(item for item in self.ingredients if item.name not in used)

    @cached_property
    def stranded(self) -> tuple[Item, ...]:
        """The ingredients that a step uses, and that no path takes to the dish."""
        elsewhere = self.sources(self.dish) | {item.name for item in self.unused}
        return tuple(item for item in self.ingredients if item.name not in elsewhere)

    @cached_property
    def gaps(self) -> tuple[str, ...]:
        """The ingredients that do not reach the dish, and the words that handle food in no known way."""
        unread = (triple.text for triple in self.triples if triple.is_manual and triple.output)
        return (*(item.name for item in (*self.unused, *self.stranded)), *unread)

    @cached_property
    def steps(self) -> tuple[tuple[Triple, ...], ...]:
        """The triples of each step."""
        steps: list[list[Triple]] = [[] for _ in self.recipe.steps]
        for triple in self.triples:
            steps[triple.step - 1].append(triple)
        return tuple(map(tuple, steps))
