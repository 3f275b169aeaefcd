"""The step reader against the English Recipe Flow Graph Corpus (Yamakata, Mori and Carroll, 2020).

python benchmarks/flow_corpus.py dev.conllu

The corpus has no ingredient lists, so each recipe is read from its steps alone, and no tag of the corpus is used.

Scoring is micro-averaged F1 over every annotated item; each prediction can match one item at most.
- An action (tag Ac) is right if it starts on the same word: the verb, without its particles. Orders ("add"),
  gerunds ("stirring") and participles ("chopped onion") all count, as they do in the corpus.
- A food (tag F) is right if it ends on the same word: the head noun. Pronouns and parts ("it", "the top") count.
- A link is any edge, whatever its label, from a food to an action. It is right if both of its ends are.
The stricter rows ask for both the first and the last word.
"""

import argparse
import ast
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tools.recipe.flow.clauses import Clause
from tools.recipe.flow.reading import sentences_of
from tools.recipe.ingredient import Step
from tools.recipe.recipe import Recipe

Span = tuple[int, int]


@dataclass
class Marks:
    """In characters of the text."""

    actions: set[Span] = field(default_factory=set)
    foods: set[Span] = field(default_factory=set)
    links: set[tuple[Span, Span]] = field(default_factory=set)

    def keys(self) -> dict[str, set[object]]:
        return {
            "actions": {start for start, _ in self.actions},
            "foods": {end for _, end in self.foods},
            "links": {(food[1], action[0]) for food, action in self.links},
            "actions, whole span": set(self.actions),
            "foods, whole span": set(self.foods),
        }


def annotated(path: Path) -> Iterator[tuple[str, Marks]]:
    for block in path.read_text("utf-8").strip().split("\n\n"):
        text, entities = "", {}
        current: list = []
        for number, word, _, _, tag, _, head, _, more, _ in (line.split("\t") for line in block.splitlines()):
            text += "" if not text or re.match(r"[.,;:!?)]|n?'\w", word) or text.endswith("(") else " "
            start, text = len(text), text + word
            if tag.startswith("B-"):
                heads = (
                    [int(head), *(edge[0] for edge in ast.literal_eval(more))] if more != "_" else [int(head)]
                )
                entities[int(number)] = current = [tag[2:], (start, len(text)), heads]
            elif tag.startswith("I-") and current:
                current[1] = (current[1][0], len(text))
        marks = Marks()
        for tag, span, heads in entities.values():
            if tag == "Ac":
                marks.actions.add(span)
            elif tag == "F":
                marks.foods.add(span)
                marks.links |= {
                    (span, entities[h][1]) for h in heads if h in entities and entities[h][0] == "Ac"
                }
        yield text, marks


def predicted(text: str) -> Marks:
    marks = Marks()
    for sentence in sentences_of(Recipe("", (), (Step(text),))):
        for clause in sentence.clauses:
            _mark(clause, marks)
    return marks


def _mark(clause: Clause, marks: Marks) -> None:
    verbs = [verb for verb in (clause.light or clause.verb, *clause.gerunds) if verb]
    marks.actions |= {(verb.start, verb.end) for verb in verbs}
    for phrase in (*clause.foods, *clause.tools, *clause.products):
        marks.actions |= {(word.start, word.end) for word in phrase.participles}
    for food in clause.foods:
        if food.tokens[0].kind == "verb":
            continue
        span = (food.start, food.end)
        marks.foods.add(span)
        takers = food.participles[-1:] or (
            [food.verb] if food.part in ("main", "how") and not food.owner else []
        )
        marks.links |= {(span, (verb.start, verb.end)) for verb in takers if verb}


def scores(path: Path) -> dict[str, tuple[float, float, float, int]]:
    """Precision, recall, F1 and the number of annotated items."""
    counts: Counter[tuple[str, str]] = Counter()
    for text, gold in annotated(path):
        found = predicted(text).keys()
        for name, wanted in gold.keys().items():
            counts.update({(name, "right"): len(wanted & found[name]), (name, "found"): len(found[name])})
            counts[name, "wanted"] += len(wanted)
    rows = {}
    for name in Marks().keys():  # noqa: SIM118 - no dict
        right, given, total = (counts[name, what] for what in ("right", "found", "wanted"))
        rows[name] = (100 * right / given, 100 * right / total, 200 * right / (given + total), total)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    for name, (precision, recall, f1, total) in scores(parser.parse_args().corpus).items():
        print(f"{name:20} precision {precision:5.1f}  recall {recall:5.1f}  F1 {f1:5.1f}  of {total:,}")


if __name__ == "__main__":
    main()
