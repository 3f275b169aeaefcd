"""Trying a change without making it. The tools that change a recipe store nothing, so each can be tried."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from graphs.routing.intents import Intent, Request
from tools.base.errors import BadInput, Declined, Unclear
from tools.customize.customize import customize
from tools.customize.hints import Hint, Hinter
from tools.measure.convert import convert
from tools.measure.scale import YieldUnknown, scale
from tools.recipe.change import Change
from tools.recipe.foods import find_foods
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction

CHANGES: dict[Intent, Callable[[Recipe, str, Sequence[Restriction]], Change]] = {
    Intent.CUSTOMIZE: customize,
    Intent.SCALE: scale,
    Intent.CONVERT: convert,
}


@dataclass
class Trials:
    """Outcomes are kept, so the change that was tried is the one that is applied."""

    recipe: Recipe
    restrictions: Sequence[Restriction] = ()
    hints: Hinter | None = None
    _outcomes: dict[Request, Change | BadInput | Declined | Unclear] = field(default_factory=dict)

    def change(self, request: Request) -> Change:
        if request not in self._outcomes:
            tools = CHANGES | {Intent.CUSTOMIZE: partial(customize, hints=self.hints)}
            try:
                self._outcomes[request] = tools[request.intent](self.recipe, request.text, self.restrictions)
            except (BadInput, Declined, Unclear) as error:
                self._outcomes[request] = error
        if isinstance(outcome := self._outcomes[request], Change):
            return outcome
        raise outcome

    def makes_sense(self, intent: Intent | None, text: str) -> bool:
        """Declining a request, or asking what the recipe serves, takes understanding it."""
        if intent is None or intent not in CHANGES:
            return False
        try:
            change = self.change(Request(intent, text))
        except (Declined, YieldUnknown):
            return True
        except (Unclear, BadInput):
            return False
        # Any unit in a message makes sense to the converter.
        return bool(change.edits) or intent is not Intent.CONVERT or not find_foods(text)

    def is_plain(self, intent: Intent | None, text: str) -> bool:
        """It makes sense without guessing at an indirect wish, which is too weak to overrule the router."""
        if not self.makes_sense(intent, text):
            return False
        try:
            if intent is Intent.CUSTOMIZE:
                customize(self.recipe, text, self.restrictions, hints=lambda _: Hint("", 0))
        except (Declined, Unclear) as error:
            return isinstance(error, Declined)
        return True
