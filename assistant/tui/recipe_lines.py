"""What the recipe pane shows. It reads the food table, so it is imported and run off the screen's thread."""

from collections.abc import Iterator, Sequence

from assistant.tui.pane import CHANGED, Line
from graphs.wording import doubt, headline, provenance
from tools.base.text import capitalized
from tools.recipe.difference import difference
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import tags_in


def is_same_dish(before: Recipe, after: Recipe) -> bool:
    """An edit may rename a dish, but it leaves most of the lines."""
    old, new = ({item.text for item in each.ingredients} for each in (before, after))
    return before.title == after.title or 2 * len(old & new) > max(len(old), len(new))


def recipe_lines(recipe: Recipe, warnings: Sequence[str], before: Recipe | None = None) -> Iterator[Line]:
    """Lines that `before` lacks are marked in the margin."""
    changed = difference(before or recipe, recipe)
    yield Line(recipe.title, "title")
    if facts := capitalized(headline(recipe).removeprefix(recipe.title).removeprefix(" · ")):
        is_new = before and str(before.makes) != str(recipe.makes)
        yield Line(facts, "added", f"{CHANGED} ") if is_new else Line(facts)
    yield from (Line(warning, "alert", "⚠ ") for warning in warnings)
    yield from (Line(text, "warning", "? ") for text in [doubt(recipe)] if text)
    yield from (Line(text, "quiet") for text in [provenance(recipe)] if text)

    yield from _heading("Ingredients")
    for number, (section, items) in enumerate(recipe.sections()):
        yield from [Line()] * bool(number) + [Line(section, "quiet")] * bool(section)
        for text in map(str, items):
            yield Line(text, "added", f"{CHANGED} ") if text in changed.added else Line(text, lead="• ")

    yield from _heading("Steps")
    for number, step in enumerate(recipe.steps, 1):
        is_changed = number in changed.steps
        margin = (f"{CHANGED} " if is_changed else "  ") * bool(changed.steps)
        lead = f"{margin}{number:>{len(str(len(recipe.steps)))}}. "
        yield Line(str(step), "added" if is_changed else "plain", lead)

    if notes := (*recipe.notes, *(recipe.origin.remarks if recipe.origin else ())):
        yield from _heading("Notes")
        yield from (Line(note, lead="• ") for note in dict.fromkeys(notes))

    yield from _heading("Allergens")
    yield from _contents(recipe)


def _heading(text: str) -> tuple[Line, Line]:
    return Line(), Line(text, "heading")


def _contents(recipe: Recipe) -> Iterator[Line]:
    """What was found, in foods that only the steps name too. Never that a dish is safe."""
    contains, doubtful = (", ".join(tags).replace("_", " ") for tags in tags_in(recipe))
    yield Line(contains or "none that I track", lead="Contains: ")
    if doubtful:
        yield Line(doubtful, lead="May contain: ")
    if unchecked := dict.fromkeys(item.name for item in recipe.ingredients if not item.known):
        yield Line(", ".join(unchecked), "warning", "Unchecked: ")
    yield Line("Brands differ, so read the labels.", "quiet")
