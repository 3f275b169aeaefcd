"""Steps from YouCook2's transcripts, with no model: python -m benchmarks.video_captions FILE [tuning|test]

FILE is JSON Lines, gzipped: video, duration, steps [{start, end, caption}], transcript [{start, text, useful}].
Needs pycocoevalcap and Java. docs/video.md gives the scoring rule.
"""

import gzip
import json
import re
import sys
import zlib
from collections.abc import Iterator, Sequence
from typing import Any

from benchmarks.speed.usage import print_table
from tools.video.actions import Action
from tools.video.captions import captions_of
from tools.video.lines import Line
from tools.video.phrasing import sentences_for
from tools.video.steps import Narration, grouped

Video = dict[str, Any]
Span = tuple[float, float]


def half(path: str, name: str) -> list[Video]:
    with gzip.open(path) as file:
        videos = map(json.loads, file)
        return [each for each in videos if zlib.crc32(each["video"].encode()) % 2 == (name == "test")]


def lines_of(video: Video) -> list[Line]:
    starts = [line["start"] for line in video["transcript"]]
    ends = [*starts[1:], max(video["duration"], *starts)]
    return [
        Line(start, end, line["text"])
        for start, end, line in zip(starts, ends, video["transcript"], strict=True)
    ]


def lines_drawn_on(narration: Narration) -> set[int]:
    """Those that gave the recipe an order that is not optional, or an amount."""
    measured = [action for action in narration.actions if any(each.amount for each in action.foods)]
    return {line for action in (*narration.orders, *measured) if not action.optional for line in action.lines}


def f1(pairs: Sequence[tuple[bool, bool]]) -> str:
    right = sum(found and true for found, true in pairs)
    found, true = (sum(column) for column in zip(*pairs, strict=True))
    return f"F1 {2 * right / (found + true):.1%} (precision {right / found:.1%}, recall {right / true:.1%})"


def spans_of(video: Video) -> list[Span]:
    return [(step["start"], step["end"]) for step in video["steps"]]


def raw(video: Video, narration: Narration) -> Iterator[str]:
    for start, end in spans_of(video):
        yield " ".join(line["text"] for line in video["transcript"] if start <= line["start"] <= end)


def orders_within(video: Video, narration: Narration) -> Iterator[list[Action]]:
    """Those given within each reference step, or else the nearest. The step stands in for a frame that shows one."""
    orders = narration.with_orders(narration.implied).orders
    for start, end in spans_of(video):
        within = [each for each in orders if each.end >= start and each.start <= end - 1]
        yield within or sorted(orders, key=lambda each: max(start - each.end, each.start - end))[:1]


def given_boundaries(video: Video, narration: Narration) -> Iterator[str]:
    return map(sentences_for, orders_within(video, narration))


def given_boundaries_captions(video: Video, narration: Narration) -> list[str]:
    return captions_of(list(given_boundaries(video, narration)))


def own_boundaries(video: Video, narration: Narration) -> Iterator[str]:
    """For each reference step, the one of ours that overlaps it most. One that we miss scores nothing."""
    steps = grouped(narration.orders)
    ends = [*(step[0].start for step in steps[1:]), video["duration"]]
    for start, end in spans_of(video):
        overlaps = [
            min(end, until) - max(start, step[0].start) for step, until in zip(steps, ends, strict=False)
        ]
        yield sentences_for(steps[overlaps.index(max(overlaps))]) if max(overlaps, default=0) > 0 else ""


def own_boundaries_captions(video: Video, narration: Narration) -> list[str]:
    steps = [sentences_for(step) for step in grouped(narration.orders)]
    captions = dict(zip(steps, captions_of(steps), strict=True))
    return [captions.get(step, "") for step in own_boundaries(video, narration)]


def tokenized(captions: Sequence[str]) -> dict[int, list[str]]:
    return {index: [" ".join(re.findall(r"\w+", each.lower()))] for index, each in enumerate(captions)}


def main(path: str, name: str = "test") -> None:
    from pycocoevalcap.bleu.bleu import Bleu  # type: ignore[import-untyped]
    from pycocoevalcap.cider.cider import Cider  # type: ignore[import-untyped]
    from pycocoevalcap.meteor.meteor import Meteor  # type: ignore[import-untyped]

    videos = half(path, name)
    read = [(video, Narration.of(lines_of(video))) for video in videos]
    labels = [bool(line["useful"]) for video in videos for line in video["transcript"]]
    references = tokenized([step["caption"] for video in videos for step in video["steps"]])
    found = sum(len(grouped(narration.orders)) for _, narration in read)
    print(f"{len(videos)} videos, {len(labels)} lines, {len(references)} steps; Sous finds {found} steps")
    for title, chosen in (
        ("Lines that state a step", [narration.step_lines for _, narration in read]),
        ("Lines that the recipe draws on", [lines_drawn_on(narration) for _, narration in read]),
    ):
        marks = [
            index in lines
            for video, lines in zip(videos, chosen, strict=True)
            for index in range(len(video["transcript"]))
        ]
        print(f"{title}: {f1(list(zip(marks, labels, strict=True)))}")
    meteor, rows = Meteor(), []
    for caption in (
        raw,
        given_boundaries,
        given_boundaries_captions,
        own_boundaries,
        own_boundaries_captions,
    ):
        captions = tokenized([each for pair in read for each in caption(*pair)])
        scores = {
            "BLEU-4": Bleu(4).compute_score(references, captions, verbose=0)[0][3],
            "METEOR": meteor.compute_score(references, captions)[0],
            "CIDEr": Cider().compute_score(references, captions)[0],
        }
        rows.append({"Caption": caption.__name__} | {key: f"{value:.3f}" for key, value in scores.items()})
    print_table(rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
