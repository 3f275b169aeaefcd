"""Time, memory and accuracy from photo to recipe: python benchmarks/photos.py FOLDER [LIMIT]

FOLDER has a subfolder of .jpg photos for each dish, named as in Food-101. A recipe is right when its title has
every word of that name. SOUS_* variables choose the settings.
"""

import resource
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant import Assistant, Draft, Event, NotFood
from graphs.wording import is_unsure


def main(folder: Path, limit: int | None) -> None:
    photos = sorted(folder.glob("*/*.jpg"), key=lambda path: path.name)[:limit]
    drafts: list[float] = []
    finals, outcomes = [], []

    def hear(event: Event) -> None:
        if isinstance(event, Draft):
            drafts.append(time.perf_counter() - start)

    with TemporaryDirectory() as home, Assistant(home=home, on_event=hear) as sous:
        for photo in photos:
            start = time.perf_counter()
            try:
                recipe = sous.recipe(photo)
            except NotFood:
                outcomes.append("refused")
                continue
            finals.append(time.perf_counter() - start)
            is_right = all(
                word.removesuffix("s") in recipe.title.lower() for word in photo.parent.name.split("_")
            )
            outcomes.append(
                f"{'right' if is_right else 'wrong'} and {'unsure' if is_unsure(recipe) else 'sure'}"
            )
    print(f"First photo, with loading: draft {drafts[0]:.1f} s, recipe {finals[0]:.1f} s")
    print(
        f"Warm median: draft {statistics.median(drafts[1:]):.2f} s, recipe {statistics.median(finals[1:]):.2f} s"
    )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"Peak memory: {peak / 1e9:.2f} GB")
    for outcome in sorted(set(outcomes)):
        print(f"{outcome}: {outcomes.count(outcome)} of {len(photos)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else None)
