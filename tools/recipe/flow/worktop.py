"""What stands in the kitchen at one moment: the ingredients not yet used, and the bowls and pans in use."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from tools.recipe.flow.clauses import Phrase
from tools.recipe.flow.graph import Reason, Span
from tools.recipe.flow.lexicon import VESSELS, WORDS, word_set
from tools.recipe.foods import Food
from tools.recipe.recipe import Recipe

# No step refers further back than this many bowls without a name, and the limit keeps long recipes linear.
_REMEMBERED = 16
_FRESH, _KNOWN = word_set("fresh"), word_set("known")


@dataclass(eq=False)
class Node:
    """An item of the graph, before it has its name."""

    kind: Literal["ingredient", "unlisted", "made", "tool"]
    called: str = ""
    line: int | None = None
    food: Food | None = None
    contents: tuple["Node", ...] = ()
    vessel: str = ""
    done: str = ""

    def is_among(self, kinds: Iterable[str]) -> bool:
        food = self.food
        return food is not None and any(kind == food.group or kind in food.lineage for kind in kinds)

    @property
    def is_pantry(self) -> bool:
        return self.is_among(WORDS["pantry"])

    @property
    def is_medium(self) -> bool:
        return self.is_among(WORDS["media"])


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
    sentence: Span = (0, 0)
    on_stove: bool = False
    is_aside: bool = False
    is_cut: bool = False
    """It has only been washed or cut."""
    is_waiting: bool = False
    """A greased pan."""
    is_left: bool = False
    """What stayed in the pan when something was lifted out."""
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
        self._homes: dict[tuple[Node, str], Batch] = {}
        self._live: dict[Batch, None] = {}

    def recent(self) -> Iterator[Batch]:
        return islice(reversed(self._live), _REMEMBERED)

    @property
    def live(self) -> list[Batch]:
        return list(self._live)

    @property
    def in_hand(self) -> Batch | None:
        return next((batch for batch in self.recent() if not batch.is_waiting), None)

    def touch(self, batch: Batch) -> None:
        self._live.pop(batch, None)
        self._live[batch] = None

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

    def receiver(self, sentence: Span, besides: Iterable[Batch], *, may_be_empty: bool) -> Batch | None:
        """Where food goes when the clause does not say."""
        taken = set(besides)
        others = [each for each in self.recent() if each not in taken]
        if others and others[0].is_waiting and may_be_empty:
            return others[0]
        others = [each for each in others if not each.is_waiting]
        if not others:
            return None
        last = others[0]
        if last.is_aside or (last.is_cut and last.sentence != sentence):
            return next((each for each in others if each.on_stove and not each.is_aside), last)
        return last

    def holder(self, tool: Phrase, besides: Iterable[Batch]) -> Batch | None:
        """The batch in the vessel that the phrase means, if that is in use."""
        if is_fresh(tool):
            return None
        name, taken = tool.tokens[-1].key, set(besides)
        others = [each for each in self.recent() if each.vessel and each not in taken]
        noun = name.rpartition(" ")[2]
        is_prepared = bool(tool.participles)
        families = [
            names
            for names in VESSELS.values()
            if name in names
            and (is_prepared or names is not VESSELS["mixing"])
            and names is not VESSELS["resting"]
        ]
        alike = [
            each
            for each in others
            if each.vessel.endswith(noun) or any(each.vessel in names for names in families)
        ]
        if is_prepared:
            return next(
                (
                    each
                    for each in alike
                    if "grease" in each.operations or "line" in each.operations or each.is_waiting
                ),
                None,
            )
        if name == "pan":
            return next(iter(alike), None)
        exact = (each for each in alike if each.vessel.endswith(noun))
        return next(exact, None) or next((each for each in alike if " " not in name or each.is_waiting), None)


def is_fresh(tool: Phrase) -> bool:
    return (
        tool.led_by(_FRESH)
        and not tool.led_by(_KNOWN)
        and not any(each.key == "prepared" for each in tool.lead)
    )
