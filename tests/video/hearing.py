"""A recipe from words alone, with no file and no model."""

from pathlib import Path

from tools.video.assembly import assemble, title_of
from tools.video.lines import Line
from tools.video.listing import Listing
from tools.video.media import Media
from tools.video.scenes import spoken_scenes
from tools.video.steps import Narration, grouped


def recipe_of(*said, apart=15):
    """Each of `said` is a Line, or words that begin `apart` seconds after the last."""
    lines = [
        each if isinstance(each, Line) else Line(index * apart, index * apart + len(each.split()) / 3, each)
        for index, each in enumerate(said)
    ]
    narration, seconds = Narration.of(lines), lines[-1].end
    title = title_of(narration, Media(Path("dinner.mp4"), seconds, True, False))
    scenes = spoken_scenes(grouped(narration.orders), seconds)
    return assemble(scenes, narration, Listing.of(narration.actions, title), title).recipe


def listed(recipe):
    return list(map(str, recipe.ingredients))


def steps(recipe):
    return list(map(str, recipe.steps))
