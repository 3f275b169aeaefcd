"""The flow graph drawn: in text, with a lane for each bowl or pan, and in Mermaid."""

import re
import textwrap
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tools.base.text import capitalized, joined, one_line
from tools.recipe.flow.graph import LEFT, Flow, Triple

_WORDING = {"heat": "{} heat", "until": "until {}", "into": "into {}"}
_NARROWEST_TEXT = 24


class Row(NamedTuple):
    lead: str
    """The step's number and the lanes."""
    hang: str
    """The same for the rows that the text wraps onto."""
    text: str
    kind: Literal["operation", "detail", "manual", "dish", "warning"]


def details(triple: Triple) -> str:
    """The parameters as a cook would say them."""
    said = []
    for name, value in triple.parameters.items():
        if triple.spans[name][0][0] == triple.sentence[0]:
            value = value[0].lower() + value[1:]
        said.append(
            value if value.endswith(("power", "pressure")) else _WORDING.get(name, "{}").format(value)
        )
    return " · ".join(said)


def verb(triple: Triple) -> str:
    return triple.operation.replace("stir_fry", "stir-fry").replace("_", " ")


def _input(flow: Flow, triple: Triple, name: str) -> str:
    label, portion = flow.items[name].label, triple.portions.get(name)
    return "what is left in the pan" if portion == LEFT else f"{label} ({portion})" if portion else label


def rows_of(flow: Flow) -> Iterator[Row]:
    last_use = {name: place for place, triple in enumerate(flow.triples) for name in triple.inputs}
    last_use[flow.dish] = len(flow.triples)
    gutter, step = len(str(len(flow.steps))) + 1, 0
    lanes: list[str] = []
    for place, triple in enumerate(flow.triples):
        number = str(triple.step if triple.step != step else "").ljust(gutter)
        step, before = triple.step, list(lanes)
        joining = [lane for lane, name in enumerate(lanes) if name in triple.inputs]
        for lane in joining:
            lanes[lane] = "" if last_use[lanes[lane]] == place else lanes[lane]
        # The food keeps its lane when it meets a pan or an oven.
        ordered = sorted(joining, key=lambda lane: flow.items[before[lane]].kind == "tool")
        own = next((lane for lane in (*ordered, *range(len(lanes))) if not lanes[lane]), len(lanes))
        lanes += [""] * (own == len(lanes))
        marks = _junction(before, lanes, joining, own, "○" if triple.is_manual else "●")
        lanes[own] = triple.output if triple.output in last_use else ""
        lead, hang = number + marks, " " * gutter + _through(lanes)
        # The line that runs straight down needs no name.
        straight = before[own] if own in joining else ""
        added = [
            _input(flow, triple, name)
            for name in triple.inputs
            if name != straight or name in triple.portions
        ]
        sign = " + " if straight and straight not in triple.portions else " "
        is_resumed = (
            straight and straight not in triple.portions and straight != flow.triples[place - 1].output
        )
        is_named = is_resumed and flow.items[straight].label not in added
        action = f"{verb(triple)} {flow.items[straight].label}" if is_named else verb(triple)
        if triple.is_manual:
            yield Row(lead, hang, f"by hand: {triple.text}" if triple.output else triple.text, "manual")
        else:
            yield Row(lead, hang, action + (sign + ", ".join(added)) * bool(added), "operation")
        if said := details(triple):
            yield Row(hang + "  ", hang + "  ", said, "detail")
        while lanes and not lanes[-1]:
            lanes.pop()
    if flow.dish:
        lead = " " * gutter + "".join("◆ " if name == flow.dish else "  " for name in lanes)
        yield Row(lead, " " * len(lead), flow.recipe.title or capitalized(flow.dish), "dish")
    yield from (Row("⚠ ", "  ", text, "warning") for text in loose_ends(flow))


def loose_ends(flow: Flow) -> list[str]:
    """Either the recipe or Sous' reading of it is at fault."""
    unused, stranded = (
        joined(dict.fromkeys(item.label for item in items)) for items in (flow.unused, flow.stranded)
    )
    return [
        *[f"I found no step that uses: {unused}."] * bool(unused),
        *[f"I could not follow these to the dish: {stranded}."] * bool(stranded),
    ]


def _through(lanes: list[str]) -> str:
    return "".join("│ " if name else "  " for name in lanes)


def _junction(before: list[str], after: list[str], joining: list[int], own: int, node: str) -> str:
    first, last = min([own, *joining]), max([own, *joining])
    cells = []
    for lane, name in enumerate(after):
        if lane == own:
            cell = node
        elif lane in joining:
            cell = ("┼" if name else "┴") if first < lane < last else "├╰┤╯"[2 * (lane > own) + (not name)]
        else:
            cell = "│" if name and before[lane] else "─" if first < lane < last else " "
        cells.append(cell + ("─" if first <= lane < last else " "))
    return "".join(cells)


def diagram_of(flow: Flow, width: int = 100) -> str:
    return "\n".join(
        (row.hang if number else row.lead) + line
        for row in rows_of(flow)
        for number, line in enumerate(
            textwrap.wrap(one_line(row.text), max(width - len(row.lead), _NARROWEST_TEXT))
        )
    )


def mermaid_of(flow: Flow) -> str:
    """Ingredients are round, operations square, and what passes between two operations labels the arrow."""
    nodes = {name: f"i{number}" for number, (name, item) in enumerate(flow.items.items(), 1)}
    lines = ["flowchart TD"]
    for name, item in flow.items.items():
        if item.kind in ("ingredient", "unlisted"):
            line = name if item.line is None else str(flow.recipe.ingredients[item.line])
            lines.append(f"    {nodes[name]}([{_quoted(line)}])")
    for number, triple in enumerate(flow.triples, 1):
        title = f"{triple.step}. {triple.text if triple.is_manual else verb(triple)}"
        lines.append(f"    t{number}[{_quoted(title, details(triple))}]")
        for name in triple.inputs:
            is_made = flow.items[name].kind in ("made", "tool")
            label = _input(flow, triple, name) if is_made else triple.portions.get(name)
            lines.append(f"    {nodes[name]} -->{f'|{_quoted(label)}|' if label else ''} t{number}")
        nodes[triple.output] = f"t{number}"
    if flow.dish:
        lines += [
            f"    dish[[{_quoted(flow.recipe.title or flow.dish)}]]",
            f"    {nodes[flow.dish]} --> dish",
        ]
    return "\n".join(lines)


def _quoted(*lines: str) -> str:
    """Any character that Mermaid, Markdown or HTML could act on is written as its number."""
    safe = (
        re.sub(r"[^\w ,.()/°·–'+-]|_", lambda found: f"#{ord(found[0])};", one_line(line))
        for line in lines
        if line
    )
    # A label that starts with "1. " would be read as a list.
    return '"' + re.sub(r"^(\d+)\. ", r"\1 · ", "<br>".join(safe)) + '"'
