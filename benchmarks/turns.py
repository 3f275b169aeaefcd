"""How long a warm chat turn takes when it needs no generation, and whether that grows with the conversation."""

import statistics
import time
from itertools import cycle, islice
from tempfile import TemporaryDirectory

from assistant import Assistant

# Nine turns that leave the recipe as they found it, so that early and late rounds do the same work.
ROUND = (
    "make it for 6",
    "how long will it keep in the fridge?",
    "undo that",
    "leave out the parsley",
    "how many calories is that",
    "make it dairy free",
    "put it in cups and fahrenheit",
    "how much cumin goes in?",
    "back to the original",
)
TURNS = 540


def main() -> None:
    with TemporaryDirectory() as home, Assistant(home=home) as sous:
        (recipe,) = sous.search("shakshuka", limit=1)
        warm, chat = sous.conversation(), sous.conversation()
        warm.open(recipe)
        for message in ROUND:
            warm.send(message)
        chat.open(recipe)
        times = []
        for message in islice(cycle(ROUND), TURNS):
            start = time.perf_counter()
            chat.send(message)
            times.append(1000 * (time.perf_counter() - start))
    for place, message in enumerate(ROUND):
        print(f"{statistics.median(times[place :: len(ROUND)]):6.1f} ms  {message}")
    slowest = statistics.quantiles(times, n=100)[98]
    print(f"All {TURNS}: median {statistics.median(times):.1f} ms, 99th percentile {slowest:.1f} ms")
    for name, first in (("1–27", 0), ("487–513", 486)):
        print(f"Turns {name}: median {statistics.median(times[first : first + 27]):.1f} ms")


if __name__ == "__main__":
    main()
