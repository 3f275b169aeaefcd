"""The subtitles that lie beside a video."""

import io
import re
from pathlib import Path

from tools.base.errors import BadInput
from tools.base.text import one_line, printable, without_entities
from tools.recipe.reading import reading
from tools.video.lines import SOUNDS, Line
from tools.video.media import demuxed

MAX_BYTES = 5 * 10**6
_ENDING = re.compile(r"(?P<language>[._-](?:en|eng|english)(?:[-_.]\w+)?)?\.(?:srt|vtt)", re.I)
_MARKUP = re.compile(r"</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}")
_SPEAKER = re.compile(r"^(?:>>+|-(?!\d))? ?(?:[A-Z]{2,}: )?")


def subtitles_beside(video: Path) -> Path | None:
    """soup.srt, soup.vtt, soup.en.vtt or soup.mp4.srt for soup.mp4."""
    with reading(video.parent):
        beside = [
            path
            for path in video.parent.iterdir()
            for name in (video.stem, video.name)
            if path.name.startswith(name) and _ENDING.fullmatch(path.name, len(name)) and path.is_file()
        ]
    return min(beside, key=lambda path: (len(path.name), path.name), default=None)


def read_subtitles(path: Path) -> list[Line]:
    with reading(path):
        if path.stat().st_size > MAX_BYTES:
            raise BadInput(f"Subtitles can be at most {MAX_BYTES // 10**6} MB; {path} is larger.")
        if not (text := printable(path.read_text("utf-8-sig")).strip()):
            return []
    lines: list[Line] = []
    shown: list[str] = []
    shown_until = 0.0
    with demuxed(io.BytesIO(f"{text}\n".encode()), path, "srt,webvtt") as container:
        for cue in container.demux():
            if cue.pts is None:
                continue
            start, end = (float(at * cue.time_base) for at in (cue.pts, cue.pts + (cue.duration or 0)))
            rows = list(filter(None, map(_plain, bytes(cue).decode().splitlines())))
            # Automatic captions roll: each cue begins with the last row of the one before.
            new = rows[1:] if rows[:1] == shown[-1:] and start - shown_until < 0.1 else rows
            shown, shown_until = rows, end
            if said := one_line(SOUNDS.sub(" ", " ".join(new))):
                lines.append(Line(start, max(start, end), said))
    return lines


def _plain(row: str) -> str:
    return _SPEAKER.sub("", one_line(without_entities(_MARKUP.sub("", row))))
