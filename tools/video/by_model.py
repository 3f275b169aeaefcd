"""A capable model describes a step from its frame, its speech and the previous caption. Code has the last word."""

import re
from collections.abc import Sequence

from PIL.Image import Image

from prompts import render
from tools.base.text import capitalized, one_line
from tools.models.interfaces import ChatModel
from tools.recipe.foods import Food
from tools.recipe.step_foods import foods_of_step
from tools.recipe.step_words import HEATS, VERBS
from tools.recipe.words import keys_in
from tools.video.lines import Line
from tools.video.numbers import RANGE, with_digits
from tools.video.script import Script

_MOST_WORDS = 60
_MOST_SPEECH = 1500
_FIGURE = re.compile(rf"{RANGE}(?: ?°[cf]| [a-z]{{3}})?")
_MARK = re.compile(r"\((?:optional|\w+ not heard clearly)\)|\bnot\b", re.I)


def describe(
    model: ChatModel,
    frame: Image | None,
    speech: str,
    previous: str,
    draft: str,
    foods: Sequence[Food] | None,
) -> str:
    """Empty if its caption cannot be trusted. `foods` are those that it may name, or None for any."""
    prompt = render(
        "video_step", speech=speech[:_MOST_SPEECH] or "(nothing)", previous=previous or "(none)", draft=draft
    )
    caption = capitalized(one_line(model.complete([prompt], photo=frame, max_tokens=100)[0]).strip('"'))
    return f"{caption.rstrip('.')}." if _is_faithful(caption, draft, foods) else ""


def _is_faithful(caption: str, draft: str, foods: Sequence[Food] | None) -> bool:
    words = keys_in(caption)
    if not (0 < len(words) <= _MOST_WORDS and VERBS.intersection(words[:5])) or re.search(
        r"[<>{}\[\]*#`]|://", caption
    ):
        return False
    if _figures(caption) != _figures(draft) or _MARK.findall(caption.lower()) != _MARK.findall(draft.lower()):
        return False
    if foods is None:
        return True
    named, drafted = ({each.food for each in foods_of_step(text)} for text in (caption, draft))
    return drafted <= named <= {*foods, *drafted} and bool(HEATS.search(caption) or not HEATS.search(draft))


def _figures(text: str) -> list[str]:
    """Each number, with the start of what it counts."""
    return _FIGURE.findall(with_digits(Script.of([Line(0, 1, text)])).text)
