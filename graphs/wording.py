"""How every front introduces a recipe."""

from collections.abc import Sequence

from tools.base.text import joined
from tools.generate.verdict import SURE
from tools.recipe.recipe import Recipe
from tools.recipe.timing import written_minutes
from tools.recognize.ingredients import Sighting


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
    agreed = (
        f"{origin.agreeing} of {origin.candidates} candidates agree (mean agreement {origin.agreement:.2f})"
    )
    made = f"{origin.strategy} with {origin.model}" if origin.model else f"{origin.strategy}, no model"
    parts = (
        f"Based on: {', '.join(origin.sources)}",
        agreed if origin.candidates > 1 else "1 candidate",
        made,
    )
    return " · ".join((*parts, f"confidence {origin.confidence:.0%}"))


def is_unsure(recipe: Recipe) -> bool:
    return recipe.confidence is not None and recipe.confidence < SURE


def doubt(recipe: Recipe) -> str:
    if not (recipe.origin and is_unsure(recipe)):
        return ""
    others = joined(recipe.origin.alternatives, "or")
    return f"I'm not sure that this is the dish you mean; it is my best guess.{f' It could also be {others}.' if others else ''}"


def foods_seen(sightings: Sequence[Sighting]) -> str:
    seen, inferred = ([each.name for each in sightings if each.seen == is_seen] for is_seen in (True, False))
    lines = (
        seen and f"I can see: {joined(seen)}.",
        inferred and f"Dishes that look like it usually have: {joined(inferred)}.",
    )
    return "\n".join(
        (
            *filter(None, lines),
            "A photo cannot show all that is in a dish, so do not rely on this for allergies.",
        )
    )
