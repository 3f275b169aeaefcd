"""A method being rewritten, and the typed edits that it comes to."""

import re
from collections.abc import Iterable

from tools.base.text import capitalized
from tools.customize.method.actions import Action, actions_in, minutes_in
from tools.measure.temperatures import converted_degrees
from tools.recipe.amounts import splice
from tools.recipe.editing import apply_edits
from tools.recipe.edits import Edit, RemoveStep, RewriteStep, SetTimes
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import sentence_at
from tools.recipe.timing import temperatures_in

Proposal = tuple[list[Edit], list[str]]


class Draft:
    """Positions refer to the recipe as it was. A change that overlaps an earlier one is ignored."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.actions = actions_in(recipe)
        self._changes: dict[int, list[tuple[int, int, str]]] = {}

    def __bool__(self) -> bool:
        return bool(self._changes)

    def text(self, step: int) -> str:
        return str(self.recipe.steps[step])

    def put(self, step: int, start: int, end: int, new: str) -> None:
        changes = self._changes.setdefault(step, [])
        for index, (first, last, text) in enumerate(changes):
            if first == last == start == end:
                changes[index] = (first, last, text + new)
                return
            if start < last and first < end:
                return
        changes.append((start, end, new))

    def rewrite(self, action: Action, text: str) -> None:
        is_first = action.text[:1].isupper()
        self.put(
            action.step,
            action.start,
            action.end,
            capitalized(text) if is_first else text[0].lower() + text[1:],
        )

    def follow(self, action: Action, sentence: str) -> None:
        """Put a sentence after the one that holds the action."""
        end = sentence_at(self.text(action.step), action.start)[1]
        self.put(action.step, end, end, f" {sentence}")

    def precede(self, action: Action, sentence: str) -> None:
        start = sentence_at(self.text(action.step), action.start)[0]
        self.put(action.step, start, start, f"{sentence} ")

    def drop(self, action: Action) -> None:
        self.put(action.step, action.start, action.end, "\0")

    def substitute(self, pattern: re.Pattern[str], new: str, steps: Iterable[int] | None = None) -> None:
        for step in range(len(self.recipe.steps)) if steps is None else steps:
            for found in pattern.finditer(self.text(step)):
                text = found.expand(new)
                self.put(step, *found.span(), capitalized(text) if found[0][:1].isupper() else text)

    def edits(self) -> list[Edit]:
        """From the last step back, so that a removal renumbers none of the others."""
        edits: list[Edit] = []
        for step in sorted(self._changes, reverse=True):
            text = _closed_up(splice(self.text(step), self._changes[step]))
            if text != self.text(step):
                edits.append(RewriteStep(step + 1, text) if text else RemoveStep(step + 1))
        return edits


def _closed_up(text: str) -> str:
    """Without the dropped clauses, and the commas and conjunctions that held them."""
    joiner = r"(?:[,;] (?:and )?(?:then )?| and (?:then )?| then )"
    text = re.sub(rf"\0(?:{joiner}\0)+", "\0", text)
    text = re.sub(r"(^|(?<=[.!] ))(?:\w+, )?\0[.!]? ?(?:$|(?=[A-Z]))", "", text)
    text = re.sub(rf"(^|(?<=[.!] ))\0{joiner}(\w)", lambda found: found[2].upper(), text)
    text = re.sub(r", (?!until |\w+ing )([^,.;]+) and \0(?=\.)", r" and \1", text)
    return re.sub(rf"{joiner}?\0", "", text).lstrip("., ").rstrip()


def with_times(recipe: Recipe, edits: list[Edit]) -> list[Edit]:
    """The recipe's stated times move by as much as its steps have."""
    times = recipe.times
    if not times.total or any(isinstance(edit, SetTimes) for edit in edits):
        return edits
    (cooked, waited), (cooks, waits) = minutes_in(recipe), minutes_in(apply_edits(recipe, edits))
    if round(cooked) == round(cooks) and round(waited) == round(waits):
        return edits
    if not (times.cook or times.wait or times.prep):
        return [*edits, SetTimes(max(0, round(times.total - cooked - waited)), round(cooks), round(waits))]

    def moved(stated: int | None, before: float, after: float) -> int:
        minutes = (stated or 0) + after - before
        return round(minutes if minutes > after / 2 else after)

    if not times.wait and (times.cook or 0) >= cooked + waited > cooked:
        return [*edits, SetTimes(cook=moved(times.cook, cooked + waited, cooks + waits))]
    return [*edits, SetTimes(cook=moved(times.cook, cooked, cooks), wait=moved(times.wait, waited, waits))]


def degrees(recipe: Recipe, celsius: int) -> str:
    """In the scale that the recipe uses, or in both."""
    scales = {found.scale for step in recipe.steps for found in temperatures_in(str(step))}
    both = {"C": f"{celsius}°C", "F": f"{converted_degrees(celsius, 'C', exactly=celsius < 100)}°F"}
    return both[scales.pop()] if len(scales) == 1 else f"{both['C']} ({both['F']})"


def worded(recipe: Recipe, template: str, **values: str) -> str:
    """In a template, {74C} is a temperature and {name} one of the values."""
    text = re.sub(r"\{(\d+)C\}", lambda found: degrees(recipe, int(found[1])), template)
    return re.sub(r"\{(\w+)\}", lambda found: values[found[1]], text)
