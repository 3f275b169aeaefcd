"""The open recipe as code, a diagram or a timeline."""

import re

from graphs.events import Shown
from graphs.turn import Turn
from tools.base.job import report
from tools.code.code import Form, code_of
from tools.code.questions import form_in, plan_answer, timeline_for

__all__ = ["code", "plan_answer"]

_INTRODUCTIONS: dict[Form, str] = {
    "python": "{title} as Python. Saved and run, with a number of servings if you like, it prints a dry run.",
    "json": "{title} as JSON: its triples, equipment and schedule.",
    "mermaid": "{title} as a Mermaid flowchart.",
    "diagram": "{title} as a diagram. Each line down is one bowl or pan.",
    "triples": "{title} as triples: inputs, operation and output.",
}


def code(turn: Turn, request: str) -> None:
    """Show the open recipe as Python, JSON, triples, Mermaid, a flow diagram or a timeline. Changes nothing."""
    recipe, asked = turn.recipe, form_in(request)
    if asked == "timeline":
        turn.say(timeline_for(code_of(recipe), request))
    elif not asked and (answer := plan_answer(recipe, request)):
        turn.say(answer)
    else:
        form: Form = next((each for each in _INTRODUCTIONS if each == asked), "python")
        found = code_of(recipe, turn.kitchen.model)
        report(Shown(form, found))
        turn.say(
            _INTRODUCTIONS[form].format(title=recipe.title), _fenced(form, found.written(form)), found.remark
        )
        turn.say(*found.warnings if form != "diagram" else ())


def _fenced(form: Form, text: str) -> str:
    """The fence is longer than any run of backticks in the recipe."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{form}\n{text.rstrip()}\n{fence}"
