"""What the recipe pane shows. It reads the food table, so it is imported and run off the screen's thread."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from rich.text import Span

from assistant.tui.pane import CHANGED, Line, heading
from graphs.wording import doubt, headline, provenance
from tools.base.text import capitalized
from tools.recipe.difference import difference
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import tags_in

_WORD = re.compile(r"\w+(?:[.,/]\d+)?")
_NEW_WORDS = "bold underline"


def is_same_dish(before: Recipe, after: Recipe) -> bool:
    """An edit may rename a dish, but it leaves most of the lines."""
    old, new = ({item.text for item in each.ingredients} for each in (before, after))
    return before.title == after.title or 2 * len(old & new) > max(len(old), len(new))


def recipe_lines(recipe: Recipe, warnings: Sequence[str], before: Recipe | None = None) -> Iterator[Line]:
    """Lines that `before` lacks are marked in the margin, and their new words underlined."""
    changed = difference(before or recipe, recipe)
    yield Line(recipe.title, "title")
    if facts := capitalized(headline(recipe).removeprefix(recipe.title).removeprefix(" · ")):
        is_new = before and str(before.makes) != str(recipe.makes)
        yield Line(facts, "added", f"{CHANGED} ") if is_new else Line(facts)
    yield from (Line(warning, "alert", "⚠ ") for warning in warnings)
    yield from (Line(text, "warning", "? ") for text in [doubt(recipe)] if text)
    yield from (Line(text, "quiet") for text in [provenance(recipe)] if text)

    yield from heading("Ingredients")
    for number, (section, items) in enumerate(recipe.sections()):
        yield from [Line()] * bool(number) + [Line(section, "quiet")] * bool(section)
        for text in map(str, items):
            if text in changed.added:
                yield Line(text, "added", f"{CHANGED} ", marks=_new_words(text, changed.removed))
            else:
                yield Line(text, lead="• ")

    yield from heading("Steps")
    for number, step in enumerate(recipe.steps, 1):
        is_changed = number in changed.steps
        margin = (f"{CHANGED} " if is_changed else "  ") * bool(changed.steps)
        lead = f"{margin}{number:>{len(str(len(recipe.steps)))}}. "
        marks = _new_words(str(step), before.steps) if before and is_changed else ()
        yield Line(str(step), "added" if is_changed else "plain", lead, marks=marks)

    if notes := (*recipe.notes, *(recipe.origin.remarks if recipe.origin else ())):
        yield from heading("Notes")
        yield from (Line(note, lead="• ") for note in dict.fromkeys(notes))

    yield from heading("Allergens")
    yield from _contents(recipe)


def _new_words(text: str, earlier: Iterable[object]) -> tuple[Span, ...]:
    """The stretches that the likest earlier line lacks; none where the whole line is new."""
    found = list(_WORD.finditer(text))
    words = [each[0] for each in found]
    olds = (_WORD.findall(str(line)) for line in earlier)
    likest = max(olds, key=lambda old: len({*old} & {*words}) / (len({*old, *words}) or 1), default=[])
    changes = SequenceMatcher(None, likest, words).get_opcodes()
    if all(kind != "equal" for kind, *_ in changes):
        return ()
    return tuple(
        Span(found[first].start(), found[last - 1].end(), _NEW_WORDS)
        for kind, _, _, first, last in changes
        if kind in ("replace", "insert")
    )


def _contents(recipe: Recipe) -> Iterator[Line]:
    """What was found, in foods that only the steps name too. Never that a dish is safe."""
    contains, doubtful = (", ".join(tags).replace("_", " ") for tags in tags_in(recipe))
    yield Line(contains or "none that I track", lead="Contains: ")
    if doubtful:
        yield Line(doubtful, lead="May contain: ")
    if unchecked := dict.fromkeys(item.name for item in recipe.ingredients if not item.known):
        yield Line(", ".join(unchecked), "warning", "Unchecked: ")
    yield Line("Brands differ, so read the labels.", "quiet")
