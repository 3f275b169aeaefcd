"""What an import costs beside its encoders: python benchmarks/importing.py RECIPES.jsonl

The whole file is imported with stand-in encoders, whose time is taken off. It is stopped half way through
indexing, resumed, and imported once more. The real encoders are timed on a sample of the same texts.
"""

import random
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from clock import Cost, cost_of
from stand_in import StandIn

from assistant.equipment import encoders
from assistant.settings import load_settings
from tools.base.errors import Cancelled
from tools.base.job import Event, Job, Progress
from tools.cookbook.cookbook import Cookbook
from tools.cookbook.schema import open_store
from tools.cookbook.shelf import Encoders
from tools.models.interfaces import Vectors

SAMPLE = 64


class Watched(StandIn):
    def __init__(self, real_encoder: str) -> None:
        super().__init__(real_encoder)
        self.texts: list[str] = []
        self.cost = Cost()

    def encode(self, texts: Sequence[str]) -> Vectors:
        made: list[Vectors] = []
        encode = super().encode
        self.texts += texts
        self.cost = self.cost.plus(cost_of(lambda: made.append(encode(texts))))
        return made[0]


def add(home: Path, with_encoders: Encoders, source: Path, stop_half_way: bool) -> None:
    def hear(event: Event) -> None:
        if stop_half_way and isinstance(event, Progress) and event.total and event.done > event.total / 2:
            job.stop.set()

    job, cookbook = Job(hear), Cookbook(open_store(home), with_encoders, None)
    with job.running(), suppress(Cancelled):
        print(str(cookbook.add(source)).partition("\n")[0])
    cookbook.close()


def main(source: Path, home: Path) -> None:
    settings = load_settings()
    watched = Watched(settings.photo_encoder), Watched(settings.text_encoder)

    def run(*, stop_half_way: bool = False) -> Cost:
        return cost_of(add, home, Encoders(*watched), source, stop_half_way)

    rest = run(stop_half_way=True).plus(run())
    for each in watched:
        rest = rest.plus(each.cost, -1)
    again = run()
    repeats = sum(len(each.texts) - len(set(each.texts)) for each in watched)
    print(f"All but the encoders, with a stop and a second reading of the file: {rest}")
    print(f"The same file again: {again}\nTexts encoded twice in the three runs: {repeats}")

    real, encoding = encoders(settings.photo_encoder, settings.text_encoder, settings.device), Cost()
    for encoder, each in zip((real.photo, real.text), watched, strict=True):
        sample = random.Random(0).sample(each.texts, min(SAMPLE, len(each.texts)))
        encoder.encode(["loading"])
        one = Cost().plus(cost_of(encoder.encode, sample), 1 / len(sample))
        encoding = encoding.plus(one, len(each.texts))
        print(f"{encoder.name}: {one} a text, for {len(each.texts):,} texts")
    print(f"The encoders, from the sample: {encoding}\nImport: {encoding.plus(rest).against(encoding)}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
