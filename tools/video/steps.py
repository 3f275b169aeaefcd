"""Where one step ends and the next begins."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tools.video.actions import Action, actions_in
from tools.video.context import in_context, is_adding
from tools.video.grammar import HAVE
from tools.video.lines import Line
from tools.video.names import is_measured, named
from tools.video.salience import lines_stating_steps, without_asides
from tools.video.script import Script
from tools.video.terms import Term, plain_script, terms_of

# The seconds between two actions of one step: a list of foods, and what is then done with them.
_IN_A_LIST, _FOLLOWING_UP = 8, 12
_MOST_VERBS = 3


@dataclass(frozen=True)
class Narration:
    script: Script
    terms: Sequence[Term]
    actions: Sequence[Action]
    step_lines: frozenset[int]
    """The lines that state a step, whether or not an order could be made of their words."""

    @classmethod
    def of(cls, lines: Sequence[Line]) -> "Narration":
        script = plain_script(lines)
        terms = named(terms_of(script))
        actions = in_context(actions_in(script, terms))
        step_lines = lines_stating_steps(lines, terms, actions)
        return cls(script, terms, list(without_asides(actions, step_lines)), step_lines)

    @property
    def orders(self) -> list[Action]:
        return [each for each in self.actions if each.verb not in ("", HAVE)]

    @property
    def implied(self) -> list[Action]:
        """Foods that are named in the midst of cooking and in no order. If a step is seen then, it adds them."""
        ordered = {
            name for action in self.orders for each in action.foods if each.food for name in each.food.lineage
        }
        implied = []
        for action in filter(None, (each.implied for each in self.actions)):
            if new := [each for each in action.objects if not (each.food and each.food.name in ordered)]:
                ordered |= {each.food.name for each in new if each.food}
                # Any amount is listed by the action that named it.
                implied.append(replace(action, objects=[replace(each, amount=None) for each in new]))
        return implied

    def with_orders(self, orders: Sequence[Action]) -> "Narration":
        return replace(self, actions=sorted((*self.actions, *orders), key=lambda each: each.start))

    @property
    def is_cooking(self) -> bool:
        """Other trades pour oil and add water too, and anyone may put an apple on a plate."""
        orders = self.orders
        foods = {each.food for action in orders for each in action.foods if each.food}
        eaten = [
            food
            for food in foods
            if food.group != "other" and not food.is_a("water", "ice") and food.name != "oil"
        ]
        cooks = any(
            each.kind not in ("move", "handle", "dress", "add") or any(food.amount for food in each.foods)
            for each in orders
            if each.foods
        )
        measured = {each.food for action in self.actions for each in action.foods if is_measured(each.amount)}
        return (bool(eaten) and (cooks or len(eaten) > 1)) or len(measured - {None}) > 2


def grouped(orders: Sequence[Action], cuts: Sequence[float] = ()) -> list[list[Action]]:
    """`cuts` are the times at which the picture changes."""
    steps: list[list[Action]] = []
    for action in orders:
        if steps and _goes_on(steps[-1], action, cuts):
            steps[-1].append(action)
        else:
            steps.append([action])
    return steps


def _goes_on(step: Sequence[Action], action: Action, cuts: Sequence[float]) -> bool:
    last = step[-1]
    gap, verbs = action.start - last.end, {each.verb for each in (*step, action)}
    if (
        len(verbs) > _MOST_VERBS
        or last.verb == "preheat"
        or action.verb == "preheat"
        or last.optional != action.optional
    ):
        return False
    if max(last.lines) == min(action.lines) and gap <= _IN_A_LIST / 2:
        return True
    # The picture may change a moment after the words do.
    if bisect_right(cuts, last.end) < bisect_right(cuts, action.start + 1) and gap > 1:
        return False
    if action.foods or action.objects:
        return is_adding(action) and last.verb == action.verb and gap <= _IN_A_LIST
    is_new = any(each.kind == "temperature" for each in action.things) or action.verb in ("bake", "serve")
    return gap <= _FOLLOWING_UP and not is_new
