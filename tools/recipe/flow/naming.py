"""Names for what is made on the way: "hot oil", "cooked onion and pepper", "dough"."""

from collections import Counter
from collections.abc import Iterable

from tools.recipe.flow.graph import Item
from tools.recipe.flow.lexicon import WORDS, word_set
from tools.recipe.flow.worktop import Node
from tools.recipe.recipe import Recipe
from tools.recipe.words import singular

_LONGEST_NAME = 4
_LONGEST_PAIR = 4
_NEEDLESS = word_set("needless")


class Names:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def unique(self, label: str) -> str:
        name = label
        while self._counts[name]:
            self._counts[label] += 1
            name = f"{label} {self._counts[label]}"
        self._counts[name] = 1
        return name


def items_of(recipe: Recipe, nodes: Iterable[Node], dish: Node | None) -> dict[Node, Item]:
    """Ingredients come first in `nodes`."""
    items: dict[Node, Item] = {}
    names, raw = Names(), set()
    for node in nodes:
        if node.kind in ("ingredient", "unlisted"):
            # A line that is not in the food table may be all name.
            label = " ".join(node.called.lower().split()[-_LONGEST_NAME:]) or "ingredient"
            raw.add(label)
        elif not (label := recipe.title.lower() if node is dish else ""):
            base = node.called or _base(recipe, node)
            label = base if node.done in ("", *base.split()) else f"{node.done} {base}"
            if label in raw:
                label = f"prepared {label}"
        contents = tuple(items[each].name for each in node.contents)
        items[node] = Item(
            names.unique(label), label, node.kind, None if node.line < 0 else node.line, contents, node.vessel
        )
    return items


def _short(node: Node) -> str:
    *words, last = node.called.lower().split()[-_LONGEST_NAME:] or ["food"]
    return " ".join((*(word for word in words if word not in _NEEDLESS), last))


def _base(recipe: Recipe, node: Node) -> str:
    if node.kind == "tool" or not node.contents:
        return " ".join(node.vessel.lower().split()[-2:]) or "pan"

    def grams(each: Node) -> float:
        return (recipe.ingredients[each.line].grams if each.line >= 0 else None) or 0

    foods = [each for each in node.contents if not each.is_medium] or list(node.contents)
    first = max(
        foods,
        key=lambda each: (each.is_among(WORDS["foremost"]), grams(each) * (0.3 if each.is_pantry else 1)),
    )
    # Chicken with oil and spices is still chicken; flour with an egg is no longer flour.
    others = [
        each
        for each in foods
        if each is not first and (not each.is_among(WORDS["seasonings"]) or first.is_pantry)
    ]
    if not others and (len(node.contents) == 1 or not first.is_pantry):
        return _short(first)
    both = node.contents if first.is_pantry else foods
    pair = " and ".join(dict.fromkeys(map(_short, both[:2])))
    if len(both) == 2 and len(pair.split()) <= _LONGEST_PAIR:
        return pair
    *words, last = _short(first).split()
    is_own_name = first.food and first.food.name.endswith(last)
    return " ".join((*words, last if is_own_name else singular(last), "mixture"))
