"""Every change to a recipe is one of these edits, whether a rule or a model proposes it.

An edit names an ingredient by its line as shown, or by its food, and a step by its number from 1, both as
they stand when the edit's turn comes.
"""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Replace:
    """Another food in its place, in the steps and the title too."""

    ingredient: str
    line: str
    called: str = ""
    """What the steps call it, where that is not the name in `line`."""
    kind: Literal["replace"] = "replace"


@dataclass(frozen=True)
class Add:
    """A new line. `sentence` ends step number `step`; without one, a step must already name the food."""

    line: str
    step: int | None = None
    sentence: str = ""
    kind: Literal["add"] = "add"


@dataclass(frozen=True)
class Remove:
    ingredient: str
    kind: Literal["remove"] = "remove"


@dataclass(frozen=True)
class SetAmount:
    """More or less of one ingredient, such as "2 tbsp". Its amounts in the steps follow."""

    ingredient: str
    amount: str
    kind: Literal["set_amount"] = "set_amount"


@dataclass(frozen=True)
class Reword:
    """The same ingredient in other words or units. The steps stay."""

    ingredient: str
    line: str
    kind: Literal["reword"] = "reword"


@dataclass(frozen=True)
class Scale:
    factor: float
    kind: Literal["scale"] = "scale"


@dataclass(frozen=True)
class RewriteStep:
    step: int
    text: str
    kind: Literal["rewrite_step"] = "rewrite_step"


@dataclass(frozen=True)
class InsertStep:
    after: int
    """0 makes it the first step."""
    text: str
    kind: Literal["insert_step"] = "insert_step"


@dataclass(frozen=True)
class RemoveStep:
    step: int
    kind: Literal["remove_step"] = "remove_step"


@dataclass(frozen=True)
class SetTitle:
    title: str
    kind: Literal["set_title"] = "set_title"


@dataclass(frozen=True)
class SetTimes:
    """Minutes. None leaves a time as it is."""

    prep: int | None = None
    cook: int | None = None
    wait: int | None = None
    kind: Literal["set_times"] = "set_times"


@dataclass(frozen=True)
class SetYield:
    """Such as "Serves 4" or "Makes 12 muffins". No amount changes."""

    statement: str
    kind: Literal["set_yield"] = "set_yield"


Edit = (
    Replace
    | Add
    | Remove
    | SetAmount
    | Reword
    | Scale
    | RewriteStep
    | InsertStep
    | RemoveStep
    | SetTitle
    | SetTimes
    | SetYield
)
