"""A recipe as code, in each of its forms."""

import json
from dataclasses import asdict, dataclass
from datetime import time
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from tools.code.clock import as_serving
from tools.code.diagram import diagram_of, loose_ends, mermaid_of
from tools.code.equipment import equipment_of
from tools.code.python import python_of
from tools.code.scenes import Scene, scenes_of
from tools.code.schedule import Schedule, schedule_of
from tools.code.timeline import timeline_of
from tools.recipe.flow.building import flow_of
from tools.recipe.flow.graph import Flow, Triple
from tools.recipe.recipe import Recipe

if TYPE_CHECKING:
    from tools.models.interfaces import ChatModel

Form = Literal["python", "json", "mermaid", "diagram", "triples"]


@dataclass(frozen=True)
class Code:
    """Every form is rendered from `flow`, when it is first asked for."""

    flow: Flow
    remark: str = ""
    """What a model did, if one was asked."""

    @property
    def triples(self) -> tuple[Triple, ...]:
        return self.flow.triples

    @cached_property
    def python(self) -> str:
        return python_of(self.flow)

    @cached_property
    def json(self) -> str:
        return json.dumps(self.to_dict(), ensure_ascii=False, indent=2)

    @cached_property
    def mermaid(self) -> str:
        return mermaid_of(self.flow)

    @cached_property
    def diagram(self) -> str:
        return diagram_of(self.flow)

    @cached_property
    def schedule(self) -> Schedule:
        return schedule_of(self.flow)

    @cached_property
    def equipment(self) -> tuple[str, ...]:
        return equipment_of(self.flow)

    @cached_property
    def scenes(self) -> tuple[Scene, ...]:
        """What is in the pan after each step."""
        return scenes_of(self.flow)

    @property
    def warnings(self) -> list[str]:
        """Where the graph is incomplete."""
        return loose_ends(self.flow)

    def written(self, form: Form) -> str:
        return "\n".join(map(str, self.triples)) if form == "triples" else str(getattr(self, form))

    def timeline(self, at: str | time | None = None) -> str:
        """Backwards from a time to eat, such as "19:00" or "dinner at 7"; without one, from the start."""
        return timeline_of(self.flow, self.schedule, None if at is None else as_serving(at))

    def to_dict(self) -> dict[str, Any]:
        flow, schedule = self.flow, self.schedule
        return {
            "title": flow.recipe.title,
            "servings": flow.recipe.servings,
            "ingredients": {
                item.name: str(line)
                for item, line in zip(flow.ingredients, flow.recipe.ingredients, strict=True)
            },
            "unlisted": [item.name for item in flow.items.values() if item.kind == "unlisted"],
            "steps": list(map(str, flow.recipe.steps)),
            "triples": [triple.to_dict() for triple in flow.triples],
            "dish": flow.dish or None,
            "unused": [item.name for item in flow.unused],
            "stranded": [item.name for item in flow.stranded],
            "equipment": self.equipment,
            "scenes": list(map(asdict, self.scenes)),
            "schedule": {
                "minutes": schedule.minutes,
                "spare": schedule.spare,
                "hands_on": schedule.hands_on,
                "tasks": [
                    {
                        "start": round(task.start, 1),
                        "minutes": round(task.minutes, 1),
                        "step": task.step or None,
                    }
                    | {"hands_on": task.hands_on, "is_estimate": task.is_estimate, "text": task.text}
                    for task in schedule.tasks
                ],
            },
        }


def code_of(recipe: Recipe, model: "ChatModel | None" = None) -> Code:
    """A capable `model` is asked only about a recipe that the rules leave gaps in."""
    flow = flow_of(recipe)
    if model is None or not flow.gaps:
        return Code(flow)
    from tools.code.by_model import improved

    return Code(*improved(flow, model))
