"""Make a recipe from the attached video or voice note."""

import os
from pathlib import Path

from graphs.turn import Turn
from graphs.wording import NO_LINKS, timed_steps
from tools.base.errors import BadInput, Declined, Unclear


def video(turn: Turn, request: str) -> None:
    """Make a recipe from the attached video or voice note."""
    from graphs.video_graph import recipe_from_video

    videos = [each.source for each in turn.attachments if each.kind == "video"]
    if len(videos) > 1:
        raise BadInput("Send one video at a time.")
    if not videos:
        if any(each.kind == "url" for each in turn.attachments):
            raise Declined(NO_LINKS)
        raise Unclear("Which video? Drag its file in, or type its path.")
    recipe = recipe_from_video(turn.kitchen, Path(os.path.expanduser(str(videos[0]))))  # noqa: PTH111
    turn.open(recipe)
    turn.introduce(recipe)
    turn.say(*timed_steps(recipe, turn.kitchen.album.of(recipe, generated=False)), *recipe.notes)
