"""What the chat does with each marked message: `python -m tests.graphs.measure_avoiding FILE`."""

import re
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant import Assistant, Recipe
from graphs.routing.examples import lines_in
from tests.support import OMELETTE


def outcome(sous, message):
    sous.household.clear()
    chat = sous.conversation()
    chat.open(Recipe.from_text(OMELETTE))
    text = chat.send(message).text
    if re.search("I'll remember|For this conversation", text):
        return "noted by the classifier" if "I read that as an allergy" in text else "noted by a pattern"
    return "asked" if re.search("Must someone avoid|I caught no new allergy", text) else "passed over"


def main(path):
    counts = Counter()
    with TemporaryDirectory() as home, Assistant(home=Path(home), starter_cookbook=False) as sous:
        for line in lines_in(Path(path)):
            result = outcome(sous, re.sub(r"[][]", "", line))
            counts["harm" if "[" in line else "harmless", result] += 1
            if ("[" in line) != result.startswith("noted") or result == "asked":
                print(f"{result}: {line}")
    print(*sorted(counts.items()), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1])
