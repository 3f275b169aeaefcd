"""The tools that `sous mcp` serves. Their docstrings and parameters are what a client's model reads.

None overwrites a file, deletes a recipe or forgets an allergy: those are for the cook to do.
"""

import io
import os
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from assistant.api import Assistant
from assistant.output import change_data, recipe_data
from graphs.wording import doubt, foods_seen, provenance, step_times
from tools.base.disk import using
from tools.base.errors import BadInput
from tools.cookbook.formats.choosing import is_recipe_file
from tools.cookbook.formats.sources import held_stream, read_only
from tools.recipe.change import Change
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Reason

_RECIPE = "A whole recipe as text, a title or id in the cookbook, or a file's absolute path."
Given = Annotated[str, Field(description=_RECIPE, min_length=1)]
Photo = Annotated[str, Field(description="A photo's absolute path.")]
Lines = Annotated[Sequence[str], Field(max_length=200)]


@dataclass(frozen=True)
class Outcome:
    text: str
    data: Mapping[str, Any] = field(default_factory=dict)
    recipe: Recipe | None = None
    """The one that it is about. The server adds its allergens, and the household's warnings."""
    remarks: Sequence[str] = ()
    warnings: Sequence[str] = ()


def _read(sous: Assistant, given: str) -> Recipe:
    if "\n" in (given := given.strip()) or given.startswith("{"):
        return read_only(held_stream(io.BytesIO(given.encode(errors="replace")), "the recipe")).recipe
    if "://" in given:
        raise BadInput("Only import_recipes fetches a page; then give the recipe's title.")
    if is_recipe_file(given) or os.path.isabs(os.path.expanduser(given)):  # noqa: PTH111, PTH117 - never raise
        return read_only(given).recipe
    return sous.cookbook.get(given).recipe


def _request(words: str, photo: str) -> tuple[Path | str, str]:
    return (Path(photo), words) if photo else (words, "")


def _whole(recipe: Recipe, *remarks: str) -> Outcome:
    told = (*recipe.origin.remarks, doubt(recipe), provenance(recipe)) if recipe.origin else ()
    return Outcome(recipe.to_text(), {"recipe": recipe_data(recipe)}, recipe, (*told, *remarks))


def _changed(change: Change) -> Outcome:
    recipe = change.recipe
    return Outcome(recipe.to_text(), change_data(change), recipe, [change.summary], change.warnings)


def recipe(sous: Assistant, words: str = "", photo: Photo = "") -> Outcome:
    """Make a recipe for the household from a photo, or from words: a dish's name, or the foods at hand."""
    return _whole(sous.recipe(*_request(words, photo)))


def video(sous: Assistant, path: str) -> Outcome:
    """Make a recipe from a cooking video or a voice note, given by its absolute path. It can take minutes."""
    made = sous.video(path)
    return _whole(made, step_times([each for each in sous.pictures(made) if each.seconds is not None]))


def ingredients(sous: Assistant, photo: Photo) -> Outcome:
    """Name the foods in a photo. A photo cannot show all that is in a dish, so this is no allergen check."""
    foods = sous.ingredients(Path(photo))
    return Outcome(foods_seen(foods), {"foods": list(map(asdict, foods))})


def search(
    sous: Assistant, words: str = "", photo: Photo = "", limit: Annotated[int, Field(ge=1, le=50)] = 5
) -> Outcome:
    """Search the cookbook by a photo, a dish, conditions ("vegetarian, under 30 minutes") or the foods at hand."""
    results = sous.cookbook.search(*_request(words, photo), limit=limit)
    found = [
        recipe_data(each.entry.recipe)
        | {"id": each.entry.id, "missing": each.missing, "read_labels": results.labels_to_read(each)}
        for each in results.found
    ]
    lines = "\n".join(f"{each.entry.id}: {results.line(each)}" for each in results.found)
    return Outcome(lines, {"recipes": found}, remarks=[results.heading, *results.notes])


def show(sous: Assistant, recipe: Given) -> Outcome:
    """Give a recipe as Markdown, with its allergens and what it has against the household's restrictions."""
    return _whole(_read(sous, recipe))


def customize(sous: Assistant, recipe: Given, wish: str) -> Outcome:
    """Change a recipe, such as "no eggs", "make it vegan", "tofu instead of chicken" or "in an air fryer"."""
    return _changed(sous.customize(_read(sous, recipe), wish))


def scale(sous: Assistant, recipe: Given, wish: str) -> Outcome:
    """Scale a recipe, such as "x2", "for 6", "a 20 cm round tin" or "I only have 2 eggs"."""
    return _changed(sous.scale(_read(sous, recipe), wish))


def convert(sous: Assistant, recipe: Given, wish: str) -> Outcome:
    """Convert a recipe's units, such as "metric", "us" or "the flour by weight"."""
    return _changed(sous.convert(_read(sous, recipe), wish))


def nutrition(sous: Assistant, recipe: Given) -> Outcome:
    """Estimate a recipe's calories and nutrients."""
    found = sous.nutrition(read := _read(sous, recipe))
    return Outcome(str(found), {"nutrition": found.to_dict()}, read)


def ask(sous: Assistant, question: str, recipe: Annotated[str, Field(description=_RECIPE)] = "") -> Outcome:
    """Answer a question about cooking, or about a recipe, with the answer's source."""
    answer = sous.ask(question, read := _read(sous, recipe) if recipe else None)
    return Outcome(answer.text, asdict(answer), read, [answer.source and f"Source: {answer.source}."])


def code(
    sous: Assistant,
    recipe: Given,
    format: Literal["python", "triples", "json", "mermaid", "diagram"] = "python",
) -> Outcome:
    """Give a recipe's flow graph as a Python program, triples, JSON or a diagram."""
    found = sous.code(read := _read(sous, recipe))
    return Outcome(found.written(format), {"format": format}, read, [found.remark], found.warnings)


def timeline(sous: Assistant, recipe: Given, at: str = "") -> Outcome:
    """Plan what to do when, counted from the start, or back from a time to eat such as "19:00"."""
    found = sous.code(read := _read(sous, recipe))
    return Outcome(found.timeline(at or None), {"equipment": found.equipment}, read, warnings=found.warnings)


def cook(sous: Assistant, recipe: Given) -> Outcome:
    """Give each step with the amounts that it uses and the timers that it needs."""
    cards = sous.cook(read := _read(sous, recipe))
    text = "\n\n".join(card.written(len(cards)) for card in cards)
    return Outcome(text, {"cards": list(map(asdict, cards))}, read)


def household(sous: Assistant) -> Outcome:
    """Give the household's allergies, diets, dislikes, servings and units. Every tool obeys them."""
    profile = sous.household.profile
    return Outcome(str(profile), asdict(profile))


def remember(sous: Assistant, what: str, reason: Reason, person: str = "you") -> Outcome:
    """Remember an allergen, a food or a diet for someone in the household. "you" is the cook."""
    sous.household.remember(what, reason, person)
    return household(sous)


def shopping(
    sous: Assistant,
    recipes: Annotated[Lines, Field(description=f"To shop for. Each: {_RECIPE}")] = (),
    items: Annotated[Lines, Field(description='To add, such as "2 l milk".')] = (),
    bought: Annotated[Lines, Field(description="The names of items to tick off.")] = (),
) -> Outcome:
    """Give the shopping list, merged and by aisle, after adding to it or ticking things off."""
    wanted = [_read(sous, each) for each in recipes]
    with sous._database.transaction():
        if wanted or items:
            sous.shopping.add(*wanted, *items)
        found = sous.shopping.tick(*bought) if bought else sous.shopping.list
    warnings = [warning for item in found.items for warning in item.warnings]
    return Outcome(str(found), asdict(found), warnings=[*warnings, *found.warnings])


def save(sous: Assistant, recipe: Given) -> Outcome:
    """Keep a recipe in the cookbook. An earlier version that it replaces can be restored by the cook."""
    report = sous.cookbook.add(read := _read(sous, recipe))
    return Outcome(str(report), asdict(report), read)


def export(sous: Assistant, recipe: Given, path: str) -> Outcome:
    """Write a recipe to a new file, by absolute path: .md, .json, .cook, .html or .paprikarecipes."""
    files = list(map(str, sous.export(read := _read(sous, recipe), path)))
    return Outcome(f"Wrote {', '.join(files)}.", {"files": files}, read)


def images(sous: Assistant, recipe: Given, seed: int = 0) -> Outcome:
    """Draw a picture of each step, into a new folder. It can take minutes, and the first use downloads a model."""
    read = _read(sous, recipe)
    with using(parent := sous.settings.home / "pictures"):
        parent.mkdir(parents=True, exist_ok=True)
        folder = tempfile.mkdtemp(prefix="drawn-", dir=parent)
    pictures = sous.images(read, folder, seed=seed)
    paths = "\n".join(map(str, (*pictures.paths, pictures.sheet)))
    return Outcome(paths, pictures.to_dict(), read, [pictures.summary], pictures.warnings)


def import_recipes(sous: Assistant, source: str) -> Outcome:
    """Add the recipes of a URL, or of a file or folder by absolute path, to the cookbook."""
    report = sous.cookbook.add(source)
    return Outcome(str(report), asdict(report))


Tools = tuple[Callable[..., Outcome], ...]
READING: Tools = (
    *(recipe, video, ingredients, search, show, customize, scale, convert),
    *(nutrition, ask, code, timeline, cook, household),
)
ADDING: Tools = (remember, shopping, save, export, images)
FETCHING: Tools = (import_recipes,)
