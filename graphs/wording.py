"""How every front introduces a recipe."""

from collections.abc import Sequence

from tools.base.text import clock, joined
from tools.cookbook.album import StepPicture
from tools.generate.verdict import SURE
from tools.recipe.recipe import Recipe
from tools.recipe.timing import written_minutes
from tools.recognize.ingredients import Sighting

UNSURE = "I'm not sure that this is the dish; it is my best guess."
NO_LINKS = "I don't download videos. Save it as a file, with its subtitles if it has any, and give me that."


def headline(recipe: Recipe) -> str:
    total = recipe.times.total
    parts = (recipe.title, recipe.makes and str(recipe.makes).lower(), total and written_minutes(total))
    return " · ".join(str(part) for part in parts if part)


def provenance(recipe: Recipe) -> str:
    """Its sources, how far the candidates agreed, and what made it. Empty for a recipe that Sous did not make."""
    if not (origin := recipe.origin):
        return ""
    if origin.strategy == "cookbook":
        return "From the cookbook"
    if origin.strategy == "video":
        return f"From {origin.sources[0]}" + f" · read with {origin.model}" * bool(origin.model)
    votes = f"{origin.agreeing} of {origin.candidates} candidates agree"
    if origin.agreeing == 1:
        votes = f"best of {origin.candidates} different candidates"
    agreed = f"{votes} (mean agreement {origin.agreement:.2f})"
    made = f"{origin.strategy} with {origin.model}" if origin.model else origin.strategy
    parts = (
        f"Based on: {', '.join(origin.sources)}",
        agreed if origin.candidates > 1 else "1 candidate",
        made,
    )
    return " · ".join((*parts, f"confidence {origin.confidence:.0%}"))


def timed_steps(recipe: Recipe, pictures: Sequence[StepPicture]) -> list[str]:
    times = {each.step: f"[{clock(each.seconds)}] " for each in pictures if each.seconds is not None}
    return [f"{number}. {times.get(number, '')}{step}" for number, step in enumerate(recipe.steps, 1)]


def step_times(pictures: Sequence[StepPicture]) -> str:
    times = (f"step {each.step} at {clock(each.seconds)}" for each in pictures if each.seconds is not None)
    return f"In the video: {', '.join(times)}."


def is_unsure(recipe: Recipe) -> bool:
    return recipe.confidence is not None and recipe.confidence < SURE


def doubt(recipe: Recipe) -> str:
    if not (recipe.origin and is_unsure(recipe)):
        return ""
    others = joined(recipe.origin.alternatives, "or")
    return f"{UNSURE} It could also be {others}." if others else UNSURE


def foods_seen(sightings: Sequence[Sighting]) -> str:
    openings = {True: "I can see", False: "Dishes that look like it usually have"}
    lines = [
        f"{opening}: {names}."
        for seen, opening in openings.items()
        if (names := joined(each.name for each in sightings if each.seen == seen))
    ]
    return "\n".join(
        (*lines, "A photo cannot show all that is in a dish, so do not rely on this for allergies.")
    )
