"""From scenes to a recipe that passes the checker, and says what the video left open."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from string import capwords

from tools.base.text import capitalized, clock, joined, one_line
from tools.recipe.checks import check
from tools.recipe.foods import find_foods
from tools.recipe.ingredient import Ingredient
from tools.recipe.links import first_uses, unlisted_foods
from tools.recipe.recipe import Recipe
from tools.recipe.yields import Yield
from tools.video.listing import Entry, Listing
from tools.video.media import Media
from tools.video.mentions import passing_mentions
from tools.video.numbers import UNCLEAR
from tools.video.phrasing import sentences_for, written_amount
from tools.video.scenes import Scene
from tools.video.script import PATTERNS
from tools.video.steps import Narration

_MAYBE = "Perhaps also (optional; check the video):"
_CAMERA_NAME = re.compile(r"\d{3}|^(?:video|vid|clip|movie|recording|audio|voice|note|memo|untitled)\b", re.I)


@dataclass(frozen=True)
class Written:
    recipe: Recipe
    scenes: Sequence[Scene | None]
    """One for each step. None for a step that is not in the video."""


def title_of(narration: Narration, media: Media) -> str:
    """The dish that the cook announces. A name with no food in it may be misheard, so the file's comes first."""
    script, begins = narration.script, narration.orders[0].start if narration.orders else media.seconds
    announced = [
        re.sub(r" (?:and|with)$", "", found["dish"].strip())
        for found in PATTERNS["title"].finditer(script.text)
        if script.moments[found.start()].seconds <= begins
    ]
    dishes = [capwords(each).replace(" And ", " and ").replace(" With ", " with ") for each in announced]
    name = one_line(media.title or re.sub(r"[_-]+", " ", media.path.stem))[:100]
    named = [capitalized(name)] if name and not _CAMERA_NAME.search(name) else []
    return next(iter((*filter(find_foods, dishes), *named, *dishes)), f"Recipe from {name}".strip())


def _makes(narration: Narration) -> Yield | None:
    found = PATTERNS["makes"].search(narration.script.text)
    if not found or narration.script.at(*found.span()).unsure:
        return None
    return Yield.read(f"Serves {found['people']}" if found["people"] else f"Makes {found['made']}")


def assemble(scenes: Sequence[Scene], narration: Narration, listing: Listing, title: str) -> Written:
    draft = _Draft(title, list(listing.entries), [entry.line() for entry in listing.entries], [], [], [])
    for scene in scenes:
        if scene.sight:
            draft.add_sight(scene, is_marked=bool(narration.orders))
        else:
            draft.add_step(scene.caption or sentences_for(scene.actions, listing.split_foods), scene)
    draft.list_what_steps_use()
    draft.lay_out_the_unused()
    draft.mend()
    notes = [*draft.notes, *_open_amounts(draft)]
    maybe, ruled_out = passing_mentions(narration, draft.recipe)
    if maybe:
        draft.lines += [_MAYBE, *(each.name for each in maybe)]
        notes.append(f"Mentioned, though I did not hear it go in: {joined(map(str, maybe))}.")
    if ruled_out:
        notes.append(f"Mentioned, but not as going in: {joined(map(str, ruled_out))}.")
    notes += [f"Check the video: {fault}" for fault in check(draft.recipe) if fault.kind != "empty"]
    return Written(replace(draft.recipe, makes=_makes(narration), notes=tuple(notes)), draft.scenes)


@dataclass
class _Draft:
    title: str
    entries: list[Entry]
    lines: list[str]
    """Those of the entries come first."""
    steps: list[str]
    scenes: list[Scene | None]
    notes: list[str]

    @property
    def recipe(self) -> Recipe:
        return Recipe.from_lines(self.title, self.lines, self.steps)

    def add_step(self, text: str, scene: Scene | None) -> None:
        if self.steps[-1:] == [text]:
            return
        # The checker takes a step that comes twice for a model's loop.
        if repeats := sum(each.startswith(text[:-1]) for each in self.steps) * (text in self.steps):
            text = f"{text[:-1]} {'again' if repeats == 1 else f'(round {repeats + 1})'}."
        self.steps.append(text)
        self.scenes.append(scene)

    def add_sight(self, scene: Scene, *, is_marked: bool) -> None:
        assert scene.sight
        step, food = scene.caption or scene.sight.step, scene.sight.food
        self.add_step(f"{step[:-1]} (seen, not said)." if is_marked else step, scene)
        known = Ingredient(food).food
        if known and not any(each.is_a(known.name) for line in self.lines for each in Ingredient(line).foods):
            self.lines.append(food)
            if is_marked:
                self.notes.append(f"The {food} is a guess from the picture at {clock(scene.start)}.")

    def list_what_steps_use(self) -> None:
        recipe = self.recipe
        self.lines += [
            self.steps[link.step][link.start : link.end].lower() for link in unlisted_foods(recipe)
        ]
        self.lines = self.lines or ["ingredients as shown in the video"]

    def lay_out_the_unused(self) -> None:
        """Foods that the cook laid out and no step names stay in the list: one may be an allergen."""
        recipe = self.recipe
        used = first_uses(recipe)
        unused = [
            place for place, item in enumerate(recipe.ingredients) if place not in used and not item.optional
        ]
        if entries := [self.entries[place].food for place in unused if place < len(self.entries)]:
            names = joined(dict.fromkeys(each.text for each in entries))
            at = entries[0].moment.seconds
            place = sum(bool(scene and scene.start < at) for scene in self.scenes)
            self.steps.insert(place, f"Have the {names} ready.")
            self.scenes.insert(place, Scene(at, at))
            self.notes.append(f"I did not catch when to add the {names}.")

    def mend(self) -> None:
        recipe = self.recipe
        for fault in check(recipe):
            if fault.kind == "amount":
                for place, entry in enumerate(self.entries):
                    if entry.amount and f'"{recipe.ingredients[place]}"' in fault.message:
                        self.entries[place] = replace(entry, food=entry.food.doubted())
                        self.lines[place] = self.entries[place].line()
            elif fault.kind == "temperature":
                self.steps = [
                    each.replace(fault.subject, f"{fault.subject} (probably misheard)") for each in self.steps
                ]
        raw = [each.subject for each in check(recipe) if each.message.startswith("No step cooks")]
        if raw:
            self.add_step(
                f"Not in the video: cook the {joined(dict.fromkeys(raw))} through before eating.", None
            )


def _open_amounts(draft: _Draft) -> Iterator[str]:
    unclear = [each for each in draft.entries if each.amount and each.amount.unclear]
    for entry in unclear:
        assert entry.amount
        heard = "" if UNCLEAR in entry.amount.text else f" It sounded like {written_amount(entry.amount)}."
        at = clock(entry.amount.moment.seconds)
        yield f"I am not sure of the amount of {entry.food.text}; listen at {at}.{heard}"
    said = {entry.line() for entry in draft.entries if entry.amount}
    if draft.entries and (names := [Ingredient(line).name for line in draft.lines if line not in said]):
        yield f"I caught no amount for the {joined(dict.fromkeys(names))}."
