"""Asking a capable model for the edits that the rules could not find."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pydantic import TypeAdapter, ValidationError

from prompts import render
from tools.base.errors import BadInput, Declined
from tools.base.text import one_line
from tools.recipe.change import Change, make_change
from tools.recipe.edits import Edit
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction

if TYPE_CHECKING:
    from tools.models.interfaces import ChatModel

_MAX_TOKENS = 1200
_TRIES = 2


@dataclass(frozen=True)
class Proposal:
    edits: list[Edit]
    remark: str = ""
    """What the change does to the dish or, with no edits, why there are none."""


def customize_by_model(
    recipe: Recipe, wish: str, restrictions: Sequence[Restriction], model: "ChatModel"
) -> Change:
    """The model's edits face the same checker as any. It sees their faults, and may try once more."""
    adapter, faults, problem = TypeAdapter(Proposal), "", ""
    for _ in range(_TRIES):
        prompt = render(
            "customize",
            recipe=recipe.to_text(),
            wish=one_line(wish),
            restrictions=", ".join(map(str, restrictions)) or "none",
            faults=faults,
        )
        [reply] = model.complete([prompt], max_tokens=_MAX_TOKENS, schema=adapter.json_schema())
        try:
            proposal = adapter.validate_json(reply)
            remark = one_line(proposal.remark)
            if not proposal.edits:
                break
            return make_change(
                recipe, proposal.edits, [*filter(None, [remark]), f"Proposed by {model.name}."], restrictions
            )
        except ValidationError:
            problem = "The model's reply was not a list of edits."
        except (BadInput, Declined) as error:
            problem = str(error)
        faults = render("customize_retry", reply=reply, problem=problem)
    else:
        raise Declined(problem)
    raise Declined(remark or "The model found no way to do that.")
