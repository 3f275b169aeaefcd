"""Right, wrong and "I don't know" on a file of questions: `python -m tests.answer.measure FILE [-v]`.

A row's `has` is a pattern for the answer or its source; null means that no answer is right.
"""

import json
import re
import statistics
import sys
import time
from collections import Counter
from functools import cache
from pathlib import Path

from tools.answer import Answerer
from tools.models.encoders import SentenceEncoder
from tools.recipe.recipe import Recipe

STARTER = Path(__file__).parents[2] / "tools/cookbook/starter"
ENCODER = SentenceEncoder("sentence-transformers/all-MiniLM-L6-v2")
_encode_once = cache(ENCODER.encode)


def embed_notes(texts):
    return _encode_once(tuple(texts))


@cache
def cookbook():
    return {path.stem: Recipe.from_text(path.read_text("utf-8")) for path in sorted(STARTER.rglob("*.md"))}


def real_answerer():
    recipes = list(cookbook().values())
    titles = ENCODER.encode([recipe.title for recipe in recipes])

    def find_recipes(text):
        return [recipes[index] for index in (-titles @ ENCODER.encode([text])[0]).argsort()[:5]]

    return Answerer(ENCODER, embed_notes, None, find_recipes)


def rows_of(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]


def ask(answerer, row):
    return answerer.answer(
        row["question"], row["recipe"] and cookbook()[row["recipe"]], row.get("earlier", "")
    )


def verdict(row, answer):
    if not answer.source:
        return "don't know" if row["has"] else "rightly don't know"
    return (
        "right" if row["has"] and re.search(row["has"], f"{answer.text} {answer.source}", re.S) else "wrong"
    )


def main():
    answerer, rows, counts, seconds = real_answerer(), rows_of(sys.argv[1]), Counter(), []
    for row in rows:
        answer = ask(answerer, row)
        counts[result := verdict(row, answer)] += 1
        if "-v" in sys.argv or "right" not in result:
            print(
                f"{result}: {row['question']}",
                *([f"-> {answer.text!r} [{answer.source}]"] * bool(answer.source)),
            )
    for row in rows:
        # Worded differently, so that its vector is not cached.
        start = time.perf_counter()
        ask(answerer, row | {"question": f"ok {row['question']}"})
        seconds.append(time.perf_counter() - start)
    print(dict(counts))
    slow = statistics.quantiles(seconds, n=20)[-1]
    print(f"warm: median {statistics.median(seconds):.3f} s, 95% {slow:.3f} s")


if __name__ == "__main__":
    main()
