"""From a sound track to timed sentences."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice

import numpy as np

from tools.base.job import Progress, report
from tools.base.text import printable
from tools.models.interfaces import SAMPLE_RATE, Heard, Transcriber
from tools.models.voice import Utterance, utterances
from tools.models.whisper import WINDOW_SECONDS
from tools.recipe.words import blanked
from tools.video.lines import SOUNDS, Line
from tools.video.media import Media, sound
from tools.video.numbers import value_of

_WINDOWS_A_BATCH = 4
# Whisper's times are good to about this, and a pause is timed exactly.
_SNAP_SECONDS = 1.2
# The seconds of a whole utterance, and of the end of one, that are worth a second hearing.
_UNHEARD, _UNHEARD_TAIL = 1, 2
_LOOP = re.compile(r"(?<!\S)((?:\S+ ){1,12}?)\1{3,}")


def listen(media: Media, transcriber: Transcriber) -> list[Line]:
    """Only what holds a voice is transcribed, as Whisper would make up words for silence and music."""
    lines: list[Line] = []
    report(Progress("Listening", 0, round(media.seconds)))
    windows = _packed(utterances(sound(media, SAMPLE_RATE)))
    while batch := list(islice(windows, _WINDOWS_A_BATCH)):
        first, missed = _transcribed(batch, transcriber)
        second, _ = _transcribed(list(_packed(missed)), transcriber)
        said = " ".join(line.text for line in first)
        lines += sorted(
            (*first, *(each for each in second if each.text not in said)), key=lambda each: each.start
        )
        report(Progress("Listening", round(batch[-1][-1].start), round(media.seconds)))
    return lines


def _transcribed(
    windows: Sequence[Sequence[Utterance]], transcriber: Transcriber
) -> tuple[list[Line], list[Utterance]]:
    """And the speech that got no words: Whisper may skip a sentence, or stop before a window's end."""
    sounds = [np.concatenate([each.samples for each in window]) for window in windows]
    lines: list[Line] = []
    missed: list[Utterance] = []
    for window, words in zip(windows, transcriber.transcribe(sounds) if sounds else (), strict=True):
        lines += _sentences(_real(words), window)
        begins = 0.0
        for utterance in window:
            ends = [word.end - begins for word in words if word.start < begins + utterance.seconds]
            heard = max([0, *ends])
            if utterance.seconds - heard >= (_UNHEARD_TAIL if heard else _UNHEARD):
                missed.append(
                    Utterance(utterance.start + heard, utterance.samples[round(heard * SAMPLE_RATE) :])
                )
            begins += utterance.seconds
    return lines, missed


def _packed(spoken: Iterable[Utterance]) -> Iterator[list[Utterance]]:
    """A window costs much the same however full it is."""
    window: list[Utterance] = []
    for utterance in spoken:
        if window and sum(each.seconds for each in window) + utterance.seconds > WINDOW_SECONDS - 1:
            yield window
            window = []
        window.append(utterance)
    if window:
        yield window


def _real(words: Sequence[Heard]) -> list[Heard]:
    """Without "[Music]", and without the repeats of a loop."""
    text = "".join(f"{word.text} " for word in words)
    loops = [(found.end(1), found.end()) for found in _LOOP.finditer(text)]
    kept = blanked(text, [*loops, *(found.span() for found in SOUNDS.finditer(text))])
    starts = accumulate((len(word.text) + 1 for word in words), initial=0)
    return [word for word, start in zip(words, starts, strict=False) if kept[start] != " "]


def _sentences(words: Sequence[Heard], window: Sequence[Utterance]) -> Iterator[Line]:
    joins = list(accumulate((each.seconds for each in window[:-1]), initial=0.0))
    first = 0
    for last, word in enumerate(words, 1):
        if last == len(words) or word.text[-1] in ".!?":
            said, first = words[first:last], last
            nearest = min(joins, key=lambda join: abs(join - said[0].start))
            at = nearest if abs(nearest - said[0].start) <= _SNAP_SECONDS else said[0].start
            place = bisect_right(joins, at) - 1
            start = window[place].start + at - joins[place]
            unsure = frozenset(index for index, each in enumerate(said) if is_unsure(each))
            text = printable(" ".join(each.text for each in said))
            yield Line(start, start + said[-1].end - said[0].start, text, unsure)


def is_unsure(word: Heard) -> bool:
    """Whether a number or a unit was nearly heard as another one, and not just spelled another way."""
    own = value_of(word.text)

    def differs(rival: str) -> bool:
        other = value_of(rival)
        if not (other and rival[-1].isalnum()) or other[0].isdigit() != own[0].isdigit():
            return False
        # "Three" may be the start of "three fifty", and "3" of "3/4".
        if not own[0].isdigit():
            return other != own
        if word.text[0].isdigit() != rival[0].isdigit():
            return other[0] != own[0]
        return any(
            one != two for one, two in zip(*(re.findall(r"\d+", each) for each in (own, other)), strict=False)
        )

    return bool(own) and any(map(differs, word.rivals))
