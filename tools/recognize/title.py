"""FIRE's title step: a captioner names the dish."""

from PIL.Image import Image

from prompts import render
from tools.base.text import one_line, printable
from tools.models.interfaces import ChatModel

_MOST_TOKENS = 24
_LONGEST = 80
TITLE_OPENING = "The food is "


def title_by(model: ChatModel, photo: Image) -> str:
    """The question is the one that `sous train lora` teaches, which stands for the paper's fine-tuning."""
    (reply,) = model.complete([render("train_title")], photo=photo, max_tokens=_MOST_TOKENS)
    line = one_line(printable(reply.strip().partition("\n")[0]))
    return line.removeprefix(TITLE_OPENING)[:_LONGEST].strip(" .\"'*")
