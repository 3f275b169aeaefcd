"""Reading each action in the light of those before it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import takewhile

from tools.recipe.flow.lexicon import TOOL_KINDS
from tools.recipe.words import singular
from tools.video.actions import HAVE, SOON, Action, Phrase
from tools.video.script import SPEECH, word_set
from tools.video.terms import Term

_WHOLE = word_set("whole_verbs") | word_set("waits")
_INTO = ("in", "into", "to", "on", "onto")


def in_context(actions: Iterable[Action]) -> list[Action]:
    """Those that say something, with "it" and the pan that is meant filled in."""
    worktop = _Worktop()
    for action in actions:
        worktop.follow(action)
    return worktop.done


def is_vessel(term: Term) -> bool:
    return TOOL_KINDS.get(singular(term.text)) in ("stove", "mixing", "oven") and term.kind == "tool"


def _is_stuff(term: Term) -> bool:
    return term.kind == "food" or (term.kind == "noun" and not term.article)


def is_adding(action: Action) -> bool:
    return action.kind in ("add", "scatter") or (action.kind in ("move", "mix") and bool(action.foods))


@dataclass
class _Worktop:
    done: list[Action] = field(default_factory=list)
    vessel: Term | None = None
    has_begun: bool = False
    last_verb: Action | None = None

    def follow(self, action: Action) -> None:
        last = self.done[-1] if self.done and action.start - self.done[-1].end <= SOON else None
        if not action.verb:
            action.verb = self._unsaid_verb(action, last)
        else:
            self.last_verb = action
        self._respell(action)
        if last:
            self._resolve(action, last)
        if _says_something(action):
            self._place(action)
            self.has_begun |= action.kind not in (HAVE, "cut", "prepare")
            self.done.append(action)

    def _unsaid_verb(self, action: Action, last: Action | None) -> str:
        """Foods with no verb go on with the list before them. Measured ones stand alone too."""
        said = self.last_verb
        if said and not said.things and action.start - said.end <= SOON / 2 and said.verb in (HAVE, "add"):
            return said.verb
        if last and last.verb == HAVE:
            return HAVE
        if last and is_adding(last):
            return "add"
        if any(each.amount or each.article == "some" for each in action.foods) or len(action.foods) > 2:
            return "add" if self.has_begun else HAVE
        return ""

    @staticmethod
    def _respell(action: Action) -> None:
        if action.verb == "take" and not (
            action.particle or any(p.preposition in ("from", "off") for p in action.phrases)
        ):
            action.verb = HAVE
        if action.verb == "put" and action.foods and action.objects and not action.particle:
            goes_on = any(each.preposition in ("on", "onto", "over") for each in action.phrases)
            into_tool = any(each.kind == "tool" and not is_vessel(each) for each in action.things)
            action.verb = "put" if goes_on or into_tool else "add"
        first = action.phrases[0] if action.phrases else None
        is_inverted = (
            first and first.preposition in ("in", "over", "on") and not (action.objects or action.pronoun)
        )
        if first and is_inverted and action.kind in ("add", "scatter") and _is_stuff(first.things[0]):
            action.objects = action.phrases.pop(0).things  # "Pour over the sauce."
        if action.verb == "take":
            action.particle, action.pronoun = "", action.pronoun or "it"
        action.verb = SPEECH["written"].get(action.verb, action.verb)

    def _resolve(self, action: Action, last: Action) -> None:
        if action.objects or action.verb in ("", HAVE) or not last.objects:
            return
        is_handed_on = last.verb == HAVE or (
            last.kind == "cut" and action.kind in ("add", "move", "fry", "boil", "cook")
        )
        if is_handed_on and (action.pronoun or action.kind in ("add", "cut")):
            laid_out = list(takewhile(lambda each: each.verb == HAVE, reversed(self.done)))[::-1]
            sources = laid_out if laid_out and action.particle == "together" else [last]
            foods = [each for source in sources for each in source.objects if each.kind == "food"]
            meant = foods[-1:] if action.pronoun == "it" and action.kind == "cut" else foods
            action.objects = [replace(each, amount=None, article="the") for each in meant]

    def _place(self, action: Action) -> None:
        named = [each for each in action.things if is_vessel(each)]
        if named:
            self.vessel = None if action.verb in ("remove", "grease", "line") else named[-1]
        elif action.kind == "cut" or action.verb in (
            "remove",
            "drain",
            "set",
            "serve",
            "roll",
            "bake",
            "mix",
            "whisk",
            "beat",
        ):
            self.vessel = None
        elif self.vessel and action.verb == "add" and not any(p.preposition in _INTO for p in action.phrases):
            action.phrases.insert(0, Phrase("to", [replace(self.vessel, article="the", described="")]))


def _says_something(action: Action) -> bool:
    if action.verb in ("", "let", "allow") or (
        action.forbidden and (action.foods or action.verb not in _WHOLE)
    ):
        return False
    if action.verb == HAVE:
        return bool(action.foods) and not action.optional
    if action.kind == "add" and action.verb != "repeat":
        return bool(action.objects) or (bool(action.pronoun) and bool(action.phrases))
    if action.verb in ("bring", "turn", "set", "leave", "place"):
        return bool(action.things and (action.phrases or action.particle)) or action.particle in (
            "over",
            "aside",
        )
    if action.verb == "remove" and action.pronoun:
        return True
    return bool(action.things or action.until) or action.verb in _WHOLE
