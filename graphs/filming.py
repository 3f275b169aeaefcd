"""Steps with frames, from a data set or from a cooking video."""

import os
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from graphs.attachments import Attachment
from graphs.kitchen import Kitchen
from tools.base.errors import BadInput
from tools.base.job import Progress, report
from tools.illustrate.procedures import Filmed, Procedure, read_procedures
from tools.models.photos import to_jpeg

_FRAMES_A_STEP = 8


def procedures_from(kitchen: Kitchen, sources: Iterable[str | Path], problems: list[str]) -> list[Procedure]:
    procedures = []
    for source in sources:
        path = Path(os.path.expanduser(source))  # noqa: PTH111 - never raises
        procedures += (
            [_filmed(kitchen, path)] if Attachment(path).kind == "video" else read_procedures(path, problems)
        )
    return procedures


def _filmed(kitchen: Kitchen, path: Path) -> Procedure:
    """Each step with frames from all through it, to choose its keyframe among."""
    from graphs.video_graph import recipe_from_video
    from tools.video.media import frames, probe

    if not (media := probe(path)).has_picture:
        raise BadInput(f"{path} has sound only, and so no frames.")
    recipe = recipe_from_video(kitchen, path)
    timed = sorted(
        (each.seconds, each.step)
        for each in kitchen.album.of(recipe, generated=False)
        if each.seconds is not None
    )
    starts = [*(seconds for seconds, _ in timed), media.seconds]
    found: dict[int, list[bytes]] = defaultdict(list)
    for seconds, frame in frames(media, every=1):
        report(Progress("Taking frames", int(seconds), int(media.seconds)))
        if 0 <= (place := bisect_right(starts, seconds) - 1) < len(timed):
            taken, share = (
                found[timed[place][1]],
                (seconds - starts[place]) / (starts[place + 1] - starts[place]),
            )
            if len(taken) <= share * _FRAMES_A_STEP:
                taken.append(to_jpeg(frame))
    return Procedure(
        tuple(Filmed(str(step), tuple(found[number])) for number, step in enumerate(recipe.steps, 1))
    )
