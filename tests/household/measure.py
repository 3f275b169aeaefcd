"""Scores the reader on files of labelled messages: python -m tests.household.measure [FILE ...]."""

import sys
from pathlib import Path

from tools.household import statements
from tools.household.statements import Told, restrictions_told
from tools.recipe.restrictions import Restriction

FILES = sorted(Path(__file__).parent.glob("*.psv"))
REASONS = ("allergy", "diet", "dislike")


def cases(path):
    lines = path.read_text("utf-8").splitlines()
    return [line.split("|") for line in lines if line and not line.startswith("#")]


def labelled(label):
    """As (sign and person, reason, thing)."""
    found = set()
    for part in filter(None, label.split("; ")):
        reason = next((each for each in REASONS if f" {each} " in part), "")
        who, things = part.split(f" {reason} " if reason else " ", 1)
        found |= {(who, reason, thing) for thing in things.split(",")}
    return found


def read(message, context):
    earlier = None
    if "after " in context:
        [(who, reason, thing)] = labelled(context.partition("after ")[2])
        earlier = Told(Restriction(thing, reason, who[1:]), who[0] == "+")
    options = {"to_remember": context.startswith("R"), "just_told": "just after" in context}
    found = set()
    for told in restrictions_told(message, earlier, **options):
        each = told.restriction
        sign = "-" if told.withdrawn else "+" if told.lasting else "~"
        found.add(
            (sign + each.person if each.person else "dish", "" if told.withdrawn else each.reason, each.what)
        )
    return found


def read_defaults(message):
    forgotten = statements.forgotten_defaults(message)
    found = (
        statements.servings_told(message),
        statements.units_told(message),
        statements.asks_to_see(message) and "see",
        statements.asks_to_forget_all(message) and "forget all",
        *(f"forget {name}" for name in forgotten),
    )
    return set(map(str, filter(None, found)))


def outcome(message, *labels):
    """What was read, and what should have been."""
    if len(labels) == 1:
        return read_defaults(message), set(filter(None, labels[0].split("; ")))
    return read(message, labels[0]), labelled(labels[1])


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or FILES):
        results = [(case[0], *outcome(*case)) for case in cases(path)]
        for message, found, expected in results:
            if found != expected:
                print(f"{message}\n    read {sorted(found)}, not {sorted(expected)}")
        print(f"{path.name}: {sum(found == expected for _, found, expected in results)} of {len(results)}")
