"""Reading which form of a recipe is asked for, and answering questions about its plan."""

from tools.base.data import load_toml
from tools.base.text import joined
from tools.code.clock import serving_in
from tools.code.code import Code, code_of
from tools.code.timeline import ESTIMATED, parallel_work, summary, timeline_of
from tools.measure.wishes import Patterns, plain
from tools.recipe.recipe import Recipe
from tools.recipe.timing import written_minutes

_DATA = load_toml(__file__, "requests.toml")
_FORMS = Patterns(_DATA["forms"])
_QUESTIONS = Patterns(_DATA["words"] | _DATA["questions"])
_LONG_ENOUGH_TO_LEAVE = 10


def form_in(request: str) -> str | None:
    words = plain(request)
    return next((form for form in _DATA["forms"] if _FORMS.find(form, words)), None)


def timeline_for(code: Code, request: str) -> str:
    serving = serving_in(request)
    hint = "" if serving else '\nFor times on the clock, say when you eat: "timeline for dinner at 7".'
    return timeline_of(code.flow, code.schedule, serving) + hint


def plan_answer(recipe: Recipe, question: str) -> str | None:
    """When to start, the hands-on time, what can overlap, or the equipment. None for any other question."""
    words = plain(question)
    asked = [name for name in ("start", "hands_on", "parallel", "equipment") if _QUESTIONS.find(name, words)]
    if not asked and _QUESTIONS.find("deadline", words) and serving_in(question):
        asked = ["start"]
    if not asked or _QUESTIONS.find("other", words) or not recipe.steps:
        return None
    code = code_of(recipe)
    answers = {"hands_on": _hands_on, "parallel": _parallel, "equipment": _equipment}
    return "\n".join(
        answers[name](code) if name in answers else timeline_for(code, question) for name in asked
    )


def _hands_on(code: Code) -> str:
    waits = [
        f"{written_minutes(task.minutes)} in step {task.step} ({task.triple.operation.replace('_', ' ')})"
        for task in code.schedule.tasks
        if task.triple
        and not task.hands_on
        and not task.is_estimate
        and task.minutes >= _LONG_ENOUGH_TO_LEAVE
    ]
    free = f" It needs little attention for {joined(waits)}." if waits else ""
    return f"{summary(code.schedule)}{free} {ESTIMATED}"


def _parallel(code: Code) -> str:
    lines = parallel_work(code.schedule)
    return (
        "\n".join(f"• {line}" for line in lines)
        or "Nothing overlaps: each step needs the one before it, or needs you."
    )


def _equipment(code: Code) -> str:
    return f"You need: {joined(code.equipment)}." if code.equipment else "The steps call for no equipment."
