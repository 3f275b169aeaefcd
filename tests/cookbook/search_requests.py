"""The requests in search_requests.txt, and a query in the form of their answers."""

from pathlib import Path

from tools.recipe.words import stems

REQUESTS = Path(__file__).with_name("search_requests.txt")


def cases(path=REQUESTS):
    for line in path.read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            request, _, answer = line.partition(" | ")
            parts = (part.strip().partition("=") for part in answer.split(";") if part.strip())
            yield request, {name: sorted(value.split(",")) for name, _, value in parts}


def as_answer(query):
    asked = query.conditions
    parts = {
        "avoid": [each.what for each in asked.avoid],
        "minutes": [str(asked.minutes)] * (asked.minutes is not None),
        "ingredients": [str(asked.ingredients)] * (asked.ingredients is not None),
        "kinds": ["/".join(group) for group in asked.kinds],
        "not_kinds": asked.not_kinds,
        "foods": ["/".join(food.name for food in group) for group in asked.foods],
        "uses": asked.uses,
        "lacks": asked.lacks,
        "own": [""] * asked.own,
        "dish": [" ".join(stems(query.dish))] * bool(query.dish),
        "at_hand": [food.name for food in query.at_hand],
        "pantry": [""] * (query.from_home and not query.at_hand),
        "ignored": query.ignored,
    }
    return {name: sorted(values) for name, values in parts.items() if values}
