"""Video to recipe: probe, listen, watch, find the steps, choose their frames, describe them, assemble."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from graphs.events import Pictured
from graphs.kitchen import Kitchen
from graphs.running import run_graph
from tools.base.errors import BadInput, ModelError, NotFood
from tools.base.job import Progress, report
from tools.base.text import clock, joined
from tools.cookbook.album import StepPicture
from tools.models.detector import Detector
from tools.models.whisper import Whisper, default_whisper
from tools.recipe.recipe import Origin, Recipe
from tools.video import by_model
from tools.video.assembly import assemble, title_of
from tools.video.captions import captions_for
from tools.video.lines import Line
from tools.video.listening import listen
from tools.video.listing import Listing
from tools.video.media import Media, probe
from tools.video.phrasing import sentences_for
from tools.video.reel import Reel
from tools.video.scenes import Scene, confirmed, shown_scenes, spoken_scenes, with_frames
from tools.video.sights import Eyes
from tools.video.steps import Narration, grouped
from tools.video.subtitles import read_subtitles, subtitles_beside

Update = dict[str, Any]
MAX_STEPS = 150
_whisper, _detector = cache(Whisper), cache(Detector)
UNSPOKEN = (
    "No steps are spoken, so these are guesses from the picture. A picture shows no amounts, and not all that"
    " goes in: do not rely on this for allergies."
)


@dataclass
class State:
    media: Media
    reel: Reel
    lines: Sequence[Line] = ()
    heard_by: str = ""
    """The speech model, or the file of subtitles."""
    narration: Narration = field(default_factory=lambda: Narration.of(()))
    title: str = ""
    listing: Listing = field(default_factory=Listing)
    scenes: Sequence[Scene] = ()
    written_by: str = ""
    remarks: tuple[str, ...] = ()
    recipe: Recipe | None = None


def transcribe(state: State, runtime: Runtime[Kitchen]) -> Update:
    options = runtime.context.watching
    if (subtitles := subtitles_beside(state.media.path)) and (lines := read_subtitles(subtitles)):
        return {"lines": lines, "heard_by": subtitles.name}
    if not state.media.has_sound:
        return {}
    whisper = _whisper(options.speech_model or default_whisper(options.device), options.device)
    return {"lines": listen(state.media, whisper), "heard_by": whisper.name}


def watch(state: State) -> Update:
    if state.media.has_picture:
        state.reel.load(state.media)
    return {}


def understand(state: State) -> Update:
    narration = Narration.of(state.lines)
    if not narration.is_cooking:
        narration = replace(narration, actions=())
    return {"narration": narration, "title": title_of(narration, state.media)}


def find_steps(state: State, runtime: Runtime[Kitchen]) -> Update:
    media, narration, eyes = state.media, state.narration, _eyes(state, runtime.context)
    _within_limit(len(grouped(narration.orders)), media)
    narration = narration.with_orders(confirmed(narration.implied, eyes))
    said = spoken_scenes(grouped(narration.orders, state.reel.cuts), media.seconds)
    shown = shown_scenes(eyes, media.seconds, state.lines if said else ())
    scenes = sorted((*said, *shown), key=lambda scene: scene.start)
    _within_limit(len(scenes), media)
    if not scenes:
        raise NotFood(f"I {'see and hear' if media.has_picture else 'hear'} no cooking in {media.path}.")
    return {"narration": narration, "scenes": scenes, "listing": Listing.of(narration.actions, state.title)}


def choose_frames(state: State, runtime: Runtime[Kitchen]) -> Update:
    names = [food.name for food in state.listing.foods]
    return {"scenes": list(with_frames(state.scenes, _eyes(state, runtime.context), names))}


def _eyes(state: State, kitchen: Kitchen) -> Eyes:
    detector = _detector(kitchen.watching.detector, kitchen.watching.device)
    return Eyes(state.reel, kitchen.encoders.photo, kitchen.embed_captions, detector.objects_in)


def _within_limit(steps: int, media: Media) -> None:
    if steps > MAX_STEPS:
        raise BadInput(f"{media.path} has more than {MAX_STEPS} steps; cut it down to one recipe.")


def writer(state: State, runtime: Runtime[Kitchen]) -> Literal["describe", "write_up"]:
    return "describe" if runtime.context.strategy == "write" else "write_up"


def describe(state: State, runtime: Runtime[Kitchen]) -> Update:
    model, scenes, previous = runtime.context.model, list(state.scenes), ""
    foods = state.listing.foods if state.narration.orders else None
    for number, scene in enumerate(state.scenes):
        report(Progress("Describing the steps", number, len(scenes)))
        draft = scene.sight.step if scene.sight else sentences_for(scene.actions, state.listing.split_foods)
        speech = " ".join(
            line.text for line in state.lines if line.end > scene.start and line.start < scene.end
        )
        frame = state.reel.picture(scene.frame) if scene.frame else None
        try:
            caption = by_model.describe(model, frame, speech, previous, draft, foods)
        except ModelError as error:  # The drafts are a recipe already.
            return {"scenes": scenes, "remarks": (str(error),)}
        scenes[number], previous = replace(scene, caption=caption), caption or draft
    return {"scenes": scenes, "written_by": model.name if any(each.caption for each in scenes) else ""}


def write_up(state: State, runtime: Runtime[Kitchen]) -> Update:
    written = assemble(state.scenes, state.narration, state.listing, state.title)
    made_by = " and ".join(
        filter(None, (state.heard_by if state.narration.actions else "", state.written_by))
    )
    recipe = replace(
        written.recipe,
        notes=(*_caveats(state), *written.recipe.notes),
        origin=Origin("video", made_by, (state.media.path.name,), remarks=state.remarks),
    )
    captions = captions_for(recipe)
    pictures = tuple(
        StepPicture(
            number,
            state.reel.captioned(scene.frame, caption) if scene.frame else b"",
            False,
            round(scene.start, 1),
        )
        for number, (scene, caption) in enumerate(zip(written.scenes, captions, strict=True), 1)
        if scene
    )
    runtime.context.album.keep(recipe, pictures)
    report(Pictured(recipe, pictures))
    return {"recipe": recipe}


def _caveats(state: State) -> Iterator[str]:
    if not state.narration.orders:
        yield UNSPOKEN
    if state.narration.orders and (lost := [clock(line.start) for line in state.lines if not line.text]):
        yield f"I could not make out what is said at {joined(lost[:20])}, so a food or a step may be missing."
    if state.media.gap is not None:
        yield f"The file's sound breaks off at {clock(state.media.gap)}, so a step may be missing."


@cache
def video_graph() -> Any:
    graph = StateGraph(State, context_schema=Kitchen)
    nodes: list[Any] = [transcribe, watch, understand, find_steps, choose_frames]
    graph.add_sequence(nodes)
    graph.add_sequence([describe, write_up])
    graph.add_edge(START, "transcribe")
    graph.add_conditional_edges("choose_frames", writer)
    graph.add_edge("write_up", END)
    return graph.compile()


def recipe_from_video(kitchen: Kitchen, path: Path) -> Recipe:
    """Each step's time and frame go into the kitchen's album."""
    report(Progress("Opening the video"))
    media = probe(path)
    with TemporaryFile() as spool:
        recipe: Recipe = run_graph(video_graph(), State(media, Reel(spool)), kitchen)["recipe"]
    return recipe
