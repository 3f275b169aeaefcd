"""The tools that a recipe needs: those that its steps name, then those that its operations imply."""

import re

from tools.base.data import load_toml
from tools.code.tasks import needs_knife
from tools.recipe.flow.graph import Flow, quote
from tools.recipe.flow.lexicon import OPERATIONS, TOOL_KINDS, VESSELS
from tools.recipe.words import singular

_DATA = load_toml(__file__, "equipment.toml")
_PASSING = re.compile(_DATA["passing"], re.I)


def _kind(tool: str) -> str:
    """Its name in tools.toml."""
    *words, last = tool.replace("é", "e").split()
    names = (" ".join((*words[first:], singular(last))) for first in range(len(words) + 1))
    return next((name for name in names if name in TOOL_KINDS), singular(last))


def equipment_of(flow: Flow) -> tuple[str, ...]:
    named: dict[str, str] = {}
    for triple in flow.triples:
        for span in triple.spans.get("tool", ()):
            tool = _PASSING.sub("", quote(flow.recipe.steps[triple.step - 1], span)).lower()
            if not _is_said_again(tool, named):
                named[tool] = _kind(tool)
    operations = [OPERATIONS[name] for name in dict.fromkeys(triple.operation for triple in flow.triples)]
    kinds = set(named.values())
    implied = []
    loose = {
        triple.operation for triple in flow.triples if triple.output and not flow.items[triple.output].vessel
    }
    for rule in _DATA["implied"]:
        if loose.intersection(rule["operations"]) and kinds.isdisjoint(
            VESSELS.get(rule.get("unless_any"), rule.get("unless", ()))
        ):
            implied.append(rule["tool"])
    for tool in (
        tool for each in operations for tool in (each.heat, each.needs) if tool not in ("", "stove")
    ):
        if not any(kind.endswith((tool, *_DATA["stand_ins"].get(tool, ()))) for kind in kinds):
            implied.append(tool)
    if any(map(needs_knife, flow.recipe.ingredients)) and not any(kind.endswith("knife") for kind in kinds):
        implied.append("knife")
    return tuple(dict.fromkeys((*named, *implied)))


def _is_said_again(tool: str, named: dict[str, str]) -> bool:
    """As "the dish" is after "a 23 cm baking dish"."""
    words = {singular(word) for word in tool.split()}
    if words == {"pan"} and any(
        kind in VESSELS["stove"] or kind in VESSELS["oven"] for kind in named.values()
    ):
        return True
    return any(
        words <= {singular(word) for word in other.split()} or (len(words) == 1 and other.endswith(tool))
        for other in named
    )
