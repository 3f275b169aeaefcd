"""What is in the pan at the end of each step."""

from dataclasses import dataclass

from tools.recipe.flow.graph import Flow
from tools.recipe.flow.lexicon import OPERATIONS


@dataclass(frozen=True)
class Scene:
    step: int
    name: str = ""
    """Nothing where the step handles no food."""
    vessel: str = ""
    contents: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    """The contents that this step took from the list."""
    operation: str = ""
    """The one that took longest."""
    until: str = ""
    method: str = ""
    """The operation by which most of it was last cooked, in this step or an earlier one."""


def scenes_of(flow: Flow) -> tuple[Scene, ...]:
    scenes, methods = [], _methods(flow)
    for number, triples in enumerate(flow.steps, 1):
        cooked = [triple for triple in triples if triple.output and flow.items[triple.output].kind == "made"]
        if not cooked:
            scenes.append(Scene(number))
            continue
        item = flow.items[cooked[-1].output]
        main = max(
            cooked,
            key=lambda triple: triple.minutes[1] if triple.minutes else OPERATIONS[triple.operation].minutes,
        )
        taken = {name for triple in cooked for name in triple.inputs}
        contents, added = (
            tuple(dict.fromkeys(flow.items[name].label for name in item.contents if name in among))
            for among in (item.contents, taken)
        )
        scenes.append(
            Scene(
                number,
                item.label,
                item.vessel,
                contents,
                added,
                main.operation,
                main.parameters.get("until", ""),
                methods[item.name],
            )
        )
    return tuple(scenes)


def _methods(flow: Flow) -> dict[str, str]:
    """A batter is not melted because its butter was."""
    methods: dict[str, str] = {}
    for triple in filter(lambda each: each.output, flow.triples):
        half = len(flow.items[triple.output].contents) / 2
        cooked = [
            name for name in triple.inputs if methods.get(name) and len(flow.items[name].contents) >= half
        ]
        earlier = methods[max(cooked, key=lambda name: len(flow.items[name].contents))] if cooked else ""
        methods[triple.output] = triple.operation if OPERATIONS[triple.operation].heat else earlier
    return methods
