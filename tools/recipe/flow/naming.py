"""Names for what is made on the way: "hot oil", "cooked onion and pepper", "dough"."""

from collections import Counter
from collections.abc import Iterable

from tools.recipe.flow.graph import Item
from tools.recipe.flow.lexicon import WORDS
from tools.recipe.flow.worktop import Node
from tools.recipe.recipe import Recipe
from tools.recipe.words import singular

_LONGEST_NAME = 4


def items_of(recipe: Recipe, nodes: Iterable[Node], dish: Node | None) -> dict[Node, Item]:
    """Ingredients come first in `nodes`."""
    items: dict[Node, Item] = {}
    names = Names()
    for node in nodes:
        if node.kind in ("ingredient", "unlisted"):
            label = short_name(node.called)
        else:
            label = (recipe.title.lower() if node is dish else "") or _label(recipe, node)
        contents = tuple(items[each].name for each in node.contents)
        items[node] = Item(names.unique(label), label, node.kind, node.line, contents, node.vessel)
    return items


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


def short_name(name: str) -> str:
    """A line that is not in the food table may be all name."""
    return " ".join(name.lower().split()[-_LONGEST_NAME:]) or "ingredient"


def _label(recipe: Recipe, node: Node) -> str:
    base = node.called or _base(recipe, node)
    return base if node.done in base else f"{node.done} {base}"


def _base(recipe: Recipe, node: Node) -> str:
    def weight(each: Node) -> tuple[bool, float]:
        grams = None if each.line is None else recipe.ingredients[each.line].grams
        return each.is_among(WORDS["foremost"]), grams or 0

    contents = node.contents
    solids = [each for each in contents if not each.is_pantry]
    foods = (
        solids or [each for each in contents if not each.is_among(["salt", "black pepper"])] or list(contents)
    )
    if not foods:
        return node.vessel or "pan"
    first = max(foods, key=weight)
    is_seasoned = len(foods) == 1 and not (
        solids and first.is_among(["egg", "sweet", "cheese"]) and len(contents) > 2
    )
    if is_seasoned and (
        len(contents) < 5 or first.is_among([*WORDS["foremost"], "vegetable", "pasta", "grain"])
    ):
        return short_name(first.called)
    if len(foods) == 2 and all(each in foods or each.is_medium for each in contents):
        return " and ".join(dict.fromkeys(short_name(each.called) for each in foods))
    *words, last = short_name(first.called).split()
    return " ".join((*words, singular(last), "mixture"))
