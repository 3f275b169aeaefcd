"""Asking a capable model for the triples that the rules could not find. It supplies data, never code."""

import json
import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pydantic import TypeAdapter, ValidationError

from prompts import render
from tools.base.errors import BadInput, ModelError
from tools.base.job import Progress, report
from tools.base.text import one_line
from tools.recipe.flow.graph import PARAMETERS, Flow, Item, Span, Triple, quote
from tools.recipe.flow.lexicon import MANUAL, OPERATIONS
from tools.recipe.flow.naming import Names
from tools.recipe.step_words import sentence_at
from tools.recipe.timing import durations_in

if TYPE_CHECKING:
    from tools.models.interfaces import ChatModel

_TRIES = 2
_MOST_TRIPLES = 60
_TOKENS_A_TRIPLE = 110
_NAME = re.compile(r"[^\W_](?:[^\W_]|[ '’-]){0,59}")


@dataclass(frozen=True)
class Proposed:
    step: int
    text: str
    inputs: list[str]
    operation: str
    output: str
    parameters: dict[str, str] = field(default_factory=dict)
    portions: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Proposal:
    triples: list[Proposed]


def improved(flow: Flow, model: "ChatModel") -> tuple[Flow, str]:
    """The better graph, and a remark on whose it is. The model sees why it was refused, and may try once more."""
    if len(flow.triples) > _MOST_TRIPLES or not model.abilities.writes:
        return flow, ""
    adapter, faults, problem = TypeAdapter(Proposal), "", ""
    report(Progress("Asking the model about the steps that I could not follow"))
    for _ in range(_TRIES):
        try:
            [reply] = model.complete(
                [_prompt(flow, faults)],
                max_tokens=_TOKENS_A_TRIPLE * (len(flow.triples) + 5),
                schema=adapter.json_schema(),
            )
            return validated(
                flow, adapter.validate_json(reply)
            ), f"The triples were proposed by {model.name}, and checked against the steps."
        except ModelError as error:
            return flow, f"The triples come from the rules alone. {error}"
        except ValidationError:
            problem = "The reply was not a list of triples."
        except BadInput as error:
            problem = str(error)
        faults = render("triples_retry", problem=problem)
    return flow, f"The triples come from the rules, as those of {model.name} were refused: {problem}"


def _prompt(flow: Flow, faults: str) -> str:
    def as_proposed(triple: Triple) -> str:
        words = _Step(flow, triple.step).text
        said = {
            "step": triple.step,
            "text": words[slice(*triple.span)],
            "inputs": triple.inputs,
            "operation": triple.operation,
            "output": triple.output,
        }
        parameters = {name: words[slice(*spans[0])] for name, spans in triple.spans.items()}
        portions = {name: words[slice(*span)] for name, span in triple.portion_spans.items()}
        return json.dumps(said | {"parameters": parameters, "portions": portions}, ensure_ascii=False)

    return render(
        "triples",
        foods="\n".join(item.name for item in flow.items.values() if item.kind in ("ingredient", "unlisted")),
        steps="\n".join(f"{number}. {step.text}" for number, step in enumerate(flow.recipe.steps, 1)),
        triples="\n".join(map(as_proposed, flow.triples)),
        gaps=", ".join(flow.gaps),
        operations=", ".join(OPERATIONS),
        parameters=", ".join(PARAMETERS),
        faults=faults,
    )


class _Step:
    def __init__(self, flow: Flow, number: int) -> None:
        if not 1 <= number <= len(flow.steps):
            raise BadInput(f"There is no step {number}.")
        self.number, self.step = number, flow.recipe.steps[number - 1]
        self.text = self.step.text

    def find(self, words: str, within: Span | None = None) -> Span:
        """Whole words only, so that "5 minutes" is not found in "25 minutes"."""
        pattern = re.compile(rf"(?<![\w/–-])(?<!\d[.,]){re.escape(words.strip())}(?![\w/])", re.I)
        if not (words.strip() and (found := pattern.search(self.text, *within or (0, len(self.text))))):
            raise BadInput(f'"{one_line(words)[:60]}" is not in that part of step {self.number}.')
        return found.span()


def validated(rules: Flow, proposal: Proposal) -> Flow:
    """Raises BadInput unless the triples are a graph of this recipe, in its words, with fewer gaps than the rules'."""
    items = {name: item for name, item in rules.items.items() if item.kind in ("ingredient", "unlisted")}
    known, names = {name: name for name in items}, Names()
    for name in items:
        names.unique(name)
    triples: list[Triple] = []
    for proposed in proposal.triples[: 2 * _MOST_TRIPLES]:
        if proposed.operation not in OPERATIONS:
            raise BadInput(f'"{one_line(proposed.operation)[:40]}" is not one of the operations.')
        if strange := next(
            (
                name
                for name in (*proposed.inputs, *proposed.portions)
                if name not in known or name not in proposed.inputs
            ),
            None,
        ):
            raise BadInput(f'"{one_line(strange)[:60]}" is neither a food nor an earlier output.')
        if proposed.output and not _NAME.fullmatch(proposed.output):
            raise BadInput("An output must be a short name of plain words.")
        output = proposed.output and names.unique(proposed.output.lower())
        triples.append(triple := _triple(rules, proposed, known, output, triples[-1] if triples else None))
        if output:
            contents = tuple(
                dict.fromkeys(
                    each
                    for name in triple.inputs
                    for each in (items[name].contents if items[name].kind in ("made", "tool") else (name,))
                )
            )
            vessel = triple.parameters.get("tool") or next(
                (items[name].vessel for name in triple.inputs if items[name].vessel), ""
            )
            items[output] = Item(
                output, proposed.output.lower(), "made" if contents else "tool", None, contents, vessel
            )
            known[proposed.output] = output
    dish = next(
        (each.output for each in reversed(triples) if each.output and items[each.output].kind == "made"), ""
    )
    flow = Flow(rules.recipe, items, tuple(triples), dish)
    _compare(flow, rules)
    return flow


def _triple(
    rules: Flow, proposed: Proposed, known: dict[str, str], output: str, last: Triple | None
) -> Triple:
    step = _Step(rules, proposed.step)
    if last and last.step > step.number:
        raise BadInput("The triples are not in the order of the steps.")
    span = step.find(
        proposed.text, (last.span[0], len(step.text)) if last and last.step == step.number else None
    )
    sentence = (sentence_at(step.text, span[0])[0], sentence_at(step.text, span[1] - 1)[1])
    if strange := proposed.parameters.keys() - PARAMETERS:
        raise BadInput(f'"{one_line(min(strange))[:40]}" is not one of the parameters.')
    spans = {
        name: step.find(proposed.parameters[name], sentence)
        for name in PARAMETERS
        if proposed.parameters.get(name) and proposed.operation != MANUAL
    }
    portions = {known[name]: step.find(words, sentence) for name, words in proposed.portions.items()}
    times = durations_in(step.text[slice(*spans["time"])]) if "time" in spans else []
    return Triple(
        inputs=tuple(dict.fromkeys(known[name] for name in proposed.inputs)),
        operation=proposed.operation,
        parameters={name: quote(step.step, each) for name, each in spans.items()},
        output=output,
        step=step.number,
        text=quote(step.step, span),
        span=span,
        sentence=sentence,
        portions={name: quote(step.step, each) for name, each in portions.items()},
        minutes=(times[0].least, times[0].most) if times else None,
        spans={name: (each,) for name, each in spans.items()},
        portion_spans=portions,
    )


def _compare(flow: Flow, rules: Flow) -> None:
    """Nothing that the rules read may be lost."""
    for ours, theirs in zip(rules.steps, flow.steps, strict=True):
        for triple in ours:
            if not any(each.span[0] < triple.span[1] and triple.span[0] < each.span[1] for each in theirs):
                raise BadInput(f'No triple covers "{triple.text[:60]}" in step {triple.step}.')
            for name in ("time", "temperature"):
                if name in triple.spans and not any(
                    triple.spans[name][0] in each.spans.get(name, ()) for each in theirs
                ):
                    raise BadInput(
                        f'The {name} "{triple.parameters[name]}" of step {triple.step} is missing.'
                    )
    if len(flow.gaps) >= len(rules.gaps):
        raise BadInput("They leave as many gaps as before.")
