"""The steps of a video, each with its time and its best frame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from tools.base.job import Progress, report
from tools.video.actions import Action
from tools.video.lines import Line
from tools.video.reel import Frame
from tools.video.sights import Eyes, Sight

# What is said is shown for about this long afterwards.
_SHOWN_SECONDS = 8
# In a narrated video, a picture makes a step only in a silence this long, and only if it is this clear.
_SILENCE_SECONDS, _CLEAR = 20, 0.6
_MOST_SHOTS = 80
_SHORTEST_SHOT, _LONGEST_SHOT = 1.5, 15


@dataclass(frozen=True)
class Scene:
    start: float
    end: float
    actions: Sequence[Action] = ()
    sight: Sight | None = None
    """For a step that is shown and not said."""
    frame: Frame | None = None
    caption: str = ""
    """A model's, in place of the one that the actions give."""


def spoken_scenes(steps: Sequence[Sequence[Action]], seconds: float) -> list[Scene]:
    ends = [*(step[0].start for step in steps[1:]), seconds]
    return [
        Scene(step[0].start, max(step[0].start + 1, min(end, step[-1].end + _SHOWN_SECONDS)), step)
        for step, end in zip(steps, ends, strict=False)
    ]


def with_frames(scenes: Sequence[Scene], eyes: Eyes, foods: Sequence[str]) -> Iterator[Scene]:
    """Where the cook says only "chop this", the frame tells which of the video's `foods` it is."""
    for number, scene in enumerate(scenes):
        report(Progress("Choosing frames", number, len(scenes)))
        if scene.sight:
            yield scene
            continue
        # The words come a moment before the picture. With few frames, a short step may have none of its own.
        seen = eyes.look(scene.start + 1, scene.end) or eyes.look(scene.start - 2, scene.end + 4, 1)
        if not (best := eyes.best_frame(seen)):
            yield scene
            continue
        first, *rest = scene.actions
        if first.kind == "cut" and not first.things and (name := eyes.food_among(foods, best[1])):
            first = replace(first, objects=[first.unsaid("food", name)])
        yield replace(scene, actions=[first, *rest], frame=best[0])


def confirmed(implied: Sequence[Action], eyes: Eyes) -> list[Action]:
    """ "Here is the cheese" adds the cheese, if the picture shows something being cooked just then."""
    seen = []
    for number, action in enumerate(implied[:_MOST_SHOTS]):
        report(Progress("Looking for steps", number, len(implied)))
        sight = eyes.sight([vector for _, vector in eyes.look(action.start, action.end + _SHOWN_SECONDS, 1)])
        if sight and sight.takes_more:
            seen.append(action)
    return seen


def shown_scenes(eyes: Eyes, seconds: float, speech: Sequence[Line]) -> list[Scene]:
    """Steps from the picture alone: in the long silences of `speech`, or throughout if there is none."""
    edges = [(0.0, 0.0), *((line.start, line.end) for line in speech), (seconds, seconds)]
    spans = [
        (start + _SHOWN_SECONDS * bool(start), end)
        for (_, start), (end, _) in pairwise(edges)
        if not speech or end - start >= _SILENCE_SECONDS
    ]
    shortest = max(_SHORTEST_SHOT, sum(end - start for start, end in spans) / _MOST_SHOTS)
    shots = [
        shot for span in spans for shot in eyes.reel.shots(*span, shortest, max(_LONGEST_SHOT, 2 * shortest))
    ]
    shots = shots[:: 1 + len(shots) // (2 * _MOST_SHOTS)]
    scenes: list[Scene] = []
    for number, (start, end) in enumerate(shots):
        report(Progress("Looking for steps", number, len(shots)))
        seen = eyes.look(start, end, 3 if len(shots) < 10 else 1)
        sight = eyes.sight([vector for _, vector in seen])
        if not sight or (speech and sight.chance < _CLEAR):
            continue
        last = scenes[-1].sight if scenes else None
        # The previous caption: the same action goes on, unless the food is plainly another.
        if (
            last
            and last.action == sight.action
            and not (last.food and sight.food and last.food != sight.food)
        ):
            scenes[-1] = replace(scenes[-1], end=end, sight=last if last.food else sight)
        else:
            scenes.append(Scene(start, end, sight=sight, frame=seen[0][0]))
    return scenes
