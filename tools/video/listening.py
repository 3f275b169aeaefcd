"""From a sound track to timed sentences."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice, pairwise

import numpy as np

from tools.base.job import Progress, report
from tools.base.text import printable
from tools.models.interfaces import SAMPLE_RATE, Heard, Transcriber
from tools.models.voice import Utterance, utterances
from tools.models.whisper import WINDOW_SECONDS
from tools.recipe.words import blanked
from tools.video.lines import SOUNDS, Line
from tools.video.media import Media, sound
from tools.video.numbers import UNCLEAR, value_of

_WINDOWS_A_BATCH = 4
# Whisper's times are good to about this, and a pause is timed exactly.
_SNAP_SECONDS = 1.5
# The seconds of a whole utterance, and of the end of one, that are worth a second hearing.
_UNHEARD, _UNHEARD_TAIL = 1, 2
_LOOP = re.compile(r"(?<!\S)((?:\S+ ){1,12}?)\1{3,}")


def listen(media: Media, transcriber: Transcriber) -> list[Line]:
    """Only what holds a voice is transcribed, as Whisper would make up words for silence and music.

    Speech that could not be made out is a line with no text.
    """
    lines: list[Line] = []
    report(Progress("Listening", 0, round(media.seconds)))
    for batch in _batches(_packed(utterances(sound(media, SAMPLE_RATE)))):
        first, missed = _transcribed(batch, transcriber)
        lines += first
        # Each alone this time, so that one cannot take the others with it.
        for again in _batches([each] for each in missed):
            second, lost = _transcribed(again, transcriber)
            lines += (each for each in second if not any(_is_repeat(each, line) for line in first))
            lines += (Line(each.start, each.start + each.seconds, "") for each in lost)
        report(Progress("Listening", round(batch[-1][-1].start), round(media.seconds)))
    return sorted(lines, key=lambda line: line.start)


def _batches(windows: Iterator[list[Utterance]]) -> Iterator[list[list[Utterance]]]:
    while batch := list(islice(windows, _WINDOWS_A_BATCH)):
        yield batch


def _is_repeat(line: Line, earlier: Line) -> bool:
    return line.text in earlier.text and abs(line.start - earlier.start) < WINDOW_SECONDS


def _transcribed(
    windows: Sequence[Sequence[Utterance]], transcriber: Transcriber
) -> tuple[list[Line], list[Utterance]]:
    """And the speech that got no words: Whisper may skip a sentence, stop early or fall into a loop."""
    sounds = [np.concatenate([each.samples for each in window]) for window in windows]
    lines: list[Line] = []
    missed: list[Utterance] = []
    for window, heard in zip(windows, transcriber.transcribe(sounds), strict=True):
        words, begins = _real(heard), 0.0
        lines += _lines(words, window)
        for utterance in window:
            ends = [word.end - begins for word in words if word.start < begins + utterance.seconds]
            done = max([0, *ends])
            if utterance.seconds - done >= (_UNHEARD_TAIL if done else _UNHEARD):
                done *= done > _SNAP_SECONDS
                missed.append(
                    Utterance(utterance.start + done, utterance.samples[round(done * SAMPLE_RATE) :])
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
    """Without "[Music]", and without the repeats of a loop. A number that loops may have been any other."""
    text = "".join(f"{word.text} " for word in words)
    loops = list(_LOOP.finditer(text))
    kept = blanked(
        text, [*((each.end(1), each.end()) for each in loops), *map(re.Match.span, SOUNDS.finditer(text))]
    )
    stutters = {each.start() for each in loops if each[1].strip().isdigit()}
    starts = accumulate((len(word.text) + 1 for word in words), initial=0)
    return [
        replace(word, text=UNCLEAR) if start in stutters else word
        for word, start in zip(words, starts, strict=False)
        if kept[start] != " "
    ]


def _lines(words: Sequence[Heard], window: Sequence[Utterance]) -> Iterator[Line]:
    """A line begins with each sentence, and at the comma that is nearest to a pause."""
    joins = list(accumulate((each.seconds for each in window[:-1]), initial=0.0))
    breaks = [place for place in range(len(words)) if not place or words[place - 1].text[-1] in ".!?,;"]
    begins = {
        place: words[place].start for place in breaks if not place or words[place - 1].text[-1] in ".!?"
    }
    for join in joins if words else ():
        nearest = min(breaks, key=lambda place: abs(words[place].start - join))
        if abs(words[nearest].start - join) <= _SNAP_SECONDS:
            begins[nearest] = join
    for first, last in pairwise([*sorted(begins), len(words)]):
        said, place = words[first:last], bisect_right(joins, begins[first]) - 1
        start = window[place].start + begins[first] - joins[place]
        unsure = frozenset(index for index, each in enumerate(said) if is_unsure(each))
        yield Line(
            start,
            start + said[-1].end - said[0].start,
            printable(" ".join(each.text for each in said)),
            unsure,
        )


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
