"""How often a spoken amount is right, left open or wrong: python -m benchmarks.video_amounts [WHISPER]

Piper says each amount, clean and in noise, and it goes through the voice detector, Whisper and the reader of speech.
"""

import sys
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.speed.usage import print_table
from tests.video.filming import RATE, film, spoken
from tests.video.hearing import recipe_of
from tools.models.whisper import Whisper
from tools.recipe.ingredient import Ingredient
from tools.video.lines import Line
from tools.video.listening import listen
from tools.video.media import probe

AMOUNTS = {
    "two and a half cups": "2½ cups",
    "a cup and a half": "1½ cups",
    "three quarters of a cup": "¾ cup",
    "two thirds of a cup": "⅔ cup",
    "a quarter cup": "¼ cup",
    "half a teaspoon": "½ tsp",
    "a couple of tablespoons": "2 tbsp",
    "two to three teaspoons": "2–3 tsp",
    "four tablespoons": "4 tbsp",
    "eight ounces": "8 oz",
    "fifteen grams": "15 g",
    "fifty grams": "50 g",
    "sixty milliliters": "60 ml",
    "three fifty grams": "350 g",
    "one and a quarter pounds": "1¼ lb",
}
CASES = list(product(("rice", "cream"), AMOUNTS))
SECONDS_EACH = 6


def outcome(lines: list[Line], food: str, written: str) -> str:
    amounts = [item.quantity for item in recipe_of(*lines).ingredients if item.quantity] if lines else []
    return (
        "open"
        if not amounts
        else "right"
        if amounts == [Ingredient(f"{written} {food}").quantity]
        else "wrong"
    )


def main(model: str = "openai/whisper-base") -> None:
    whisper, rows = Whisper(model), []
    clips = [spoken(f"Now add {amount} of {food}.", "john") for food, amount in CASES]
    voice = np.concatenate([np.pad(clip, (0, SECONDS_EACH * RATE - len(clip))) for clip in clips])
    noise = np.random.default_rng(0).normal(0, np.concatenate(clips).std(), len(voice))
    for name, share in (("clean", 0), ("10 dB", 10**-0.5), ("0 dB", 1)):
        with TemporaryDirectory() as folder:
            sound = (0.5 * (voice + share * noise)).astype(np.float32)
            lines = listen(probe(film(Path(folder, "said.wav"), sound=sound)), whisper)
        for doubts, heard in (
            ("heeded", lines),
            ("ignored", [replace(each, unsure=frozenset()) for each in lines]),
        ):
            counts = Counter(
                outcome(
                    [each for each in heard if (each.start + 1) // SECONDS_EACH == at], food, AMOUNTS[amount]
                )
                for at, (food, amount) in enumerate(CASES)
            )
            rows.append(
                {"Noise": name, "Doubts": doubts}
                | {key: str(counts[key]) for key in ("right", "open", "wrong")}
            )
    print_table(rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
