"""What stands in the kitchen at one moment: the ingredients not yet used, and the bowls and pans in use."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Literal

from tools.recipe.flow.graph import Reason, Span
from tools.recipe.flow.lexicon import VESSELS, WORDS
from tools.recipe.flow.phrases import Phrase
from tools.recipe.foods import Food
from tools.recipe.recipe import Recipe

# No step refers further back than this many bowls without a name, and the limit keeps long recipes linear.
_REMEMBERED = 16


@dataclass(eq=False)
class Node:
    """An item of the graph, before it has its name."""

    kind: Literal["ingredient", "unlisted", "made", "tool"]
    called: str = ""
    line: int = -1
    food: Food | None = None
    contents: tuple["Node", ...] = ()
    vessel: str = ""
    done: str = ""

    def __post_init__(self) -> None:
        self._kinds = frozenset((self.food.group, *self.food.lineage) if self.food else ())
        self.is_pantry = self.is_among(WORDS["pantry"])
        self.is_medium = self.is_among(WORDS["media"])

    def is_among(self, kinds: Iterable[str]) -> bool:
        """These are names of foods or of food groups."""
        return not self._kinds.isdisjoint(kinds)


@dataclass(eq=False)
class Batch:
    """What is in one bowl or pan, or on the board, as it changes."""

    node: Node
    contents: list[Node] = field(default_factory=list)
    vessel: str = ""
    """Its name in tools.toml."""
    vessel_words: str = ""
    names: set[str] = field(default_factory=set)
    operations: set[str] = field(default_factory=set)
    sentence: tuple[int, int] = (-1, 0)
    """The step and the start of the last one to handle it."""
    touched: int = 0
    on_stove: bool = False
    is_aside: bool = False
    is_cut: bool = False
    """It has only been washed or cut."""
    is_left: bool = False
    """It is what stayed in the pan when something was lifted out."""
    is_shared: bool = False
    """Some of it has been used, and the rest has not."""
    went_into: "Batch | None" = None

    @property
    def now(self) -> "Batch":
        batch = self
        while batch.went_into:
            batch = batch.went_into
        return batch

    @property
    def is_ready(self) -> bool:
        """It is hot fat, water or an empty pan, and waits for food."""
        return self.on_stove and all(each.is_medium for each in self.contents)

    @property
    def is_waiting(self) -> bool:
        """It is a greased or lined pan."""
        return self.node.kind == "tool" and not self.on_stove

    def holds(self, kinds: Iterable[str]) -> bool:
        return any(each.is_among(kinds) for each in self.contents)


@dataclass
class Source:
    """One input of a clause."""

    of: Node | Batch
    portion: Span | None = None
    is_partial: bool = False
    """More of it is left."""
    reason: Reason = "named"
    named: tuple[Node, ...] = ()
    """The ingredients by which a batch was called."""
    part: str = ""
    """The yolks of the eggs."""

    @property
    def node(self) -> Node:
        return self.of.node if isinstance(self.of, Batch) else self.of


def batches_in(sources: Iterable[Source]) -> list[Batch]:
    return [each.of for each in sources if isinstance(each.of, Batch)]


class Worktop:
    def __init__(self, recipe: Recipe) -> None:
        self.lines = [
            Node("ingredient", item.name, line, item.food) for line, item in enumerate(recipe.ingredients)
        ]
        self.unlisted: dict[str, Node] = {}
        self.taken: dict[Node, bool] = {}
        """Whether all of it has been."""
        self.companions: dict[Node, list[Node]] = {}
        """What each ingredient was with before it went into the pan."""
        self.called: dict[str, Batch] = {}
        self.appliances: dict[str, Node] = {}
        self.sentence = (0, 0)
        """The step and the start of the one being read."""
        self._homes: dict[tuple[Node, str], Batch] = {}
        self._live: dict[Batch, None] = {}
        self._clock = count(1)

    def recent(self, besides: Container[Batch] = ()) -> Iterator[Batch]:
        """The batches that still stand on their own, the last handled first."""
        return (each for each in islice(reversed(self._live), _REMEMBERED) if each not in besides)

    def foods(self, besides: Container[Batch] = ()) -> list[Batch]:
        """The same, without empty pans."""
        return [each for each in self.recent(besides) if each.contents and not each.is_waiting]

    @property
    def in_hand(self) -> Batch | None:
        return next(
            (each for each in self.recent() if not each.is_waiting or each.sentence == self.sentence), None
        )

    def touch(self, batch: Batch) -> None:
        self._live.pop(batch, None)
        self._live[batch] = None
        batch.touched, batch.sentence = next(self._clock), self.sentence

    def absorb(self, batch: Batch, into: Batch) -> None:
        self._live.pop(batch, None)
        batch.went_into = into

    def settle(self, node: Node, batch: Batch, part: str = "") -> None:
        self._homes[node, part] = batch

    def home(self, node: Node, part: str = "") -> Batch | None:
        """Where the ingredient last went."""
        if batch := self._homes.get((node, part)):
            self._homes[node, part] = batch = batch.now
        return batch

    def receiver(self, besides: Container[Batch], *, may_be_empty: bool = False) -> Batch | None:
        """Where food goes when the clause does not say."""
        others = [
            each
            for place, each in enumerate(self.recent(besides))
            if not each.is_waiting or (may_be_empty and not place)
        ]
        if not others:
            return None
        last = others[0]
        if last.is_aside or (last.is_cut and last.sentence != self.sentence):
            return next((each for each in others if each.on_stove and not each.is_aside), last)
        return last

    def hot_pan(self, besides: Container[Batch]) -> Batch | None:
        """One that waits for food."""
        return next(
            (each for each in self.recent(besides) if (each.is_ready or each.is_left) and not each.is_aside),
            None,
        )

    def holder(self, tool: Phrase, besides: Container[Batch]) -> Batch | None:
        """The batch in the vessel that the phrase means, if that is in use."""
        if tool.is_fresh:
            return None
        families = [VESSELS[kind] for kind in ("stove", "oven") if tool.key in VESSELS[kind]]
        others = [each for each in self.recent(besides) if each.vessel]
        same = [each for each in others if each.vessel.endswith(tool.noun)]
        alike = [each for each in others if each in same or any(each.vessel in names for names in families)]
        if tool.participles:
            return next(
                (each for each in alike if each.is_waiting or each.operations & {"grease", "line"}), None
            )
        if tool.key == "pan":
            return next(iter(alike), None)
        return next(
            (each for each in (*same, *alike) if each in same or " " not in tool.key or each.is_waiting), None
        )
