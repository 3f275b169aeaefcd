"""Reading each action in the light of those before it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import takewhile

from tools.recipe.flow.lexicon import TOOL_KINDS
from tools.recipe.words import singular
from tools.video.actions import SOON, Action, Phrase
from tools.video.grammar import HAVE
from tools.video.script import SPEECH, word_set
from tools.video.sense import is_order, made_sensible
from tools.video.terms import Term

_ECHO_SECONDS = 30
_INTO = ("in", "into", "to", "on", "onto", "over")
_LEAVE_THE_VESSEL = word_set("leave_the_vessel")


def in_context(actions: Iterable[Action]) -> list[Action]:
    """Those that say something, with "it" and the pan that is meant filled in."""
    worktop = _Worktop()
    for action in actions:
        worktop.follow(action)
    return worktop.done


def is_vessel(term: Term) -> bool:
    return term.kind == "tool" and TOOL_KINDS.get(singular(term.text)) in ("stove", "mixing", "oven")


def is_adding(action: Action) -> bool:
    return action.kind in ("add", "scatter") or (action.kind in ("move", "mix") and bool(action.foods))


@dataclass
class _Worktop:
    done: list[Action] = field(default_factory=list)
    vessel: str = ""
    """The one in use."""
    on_stove: str = ""
    has_begun: bool = False
    last_said: Action | None = None

    def follow(self, action: Action) -> None:
        last = self.done[-1] if self.done and action.start - self.done[-1].end <= SOON else None
        if action.verb:
            self.last_said = action
        else:
            action.verb = self._unsaid_verb(action, last)
        action = made_sensible(action)
        if last:
            self._resolve(action, last)
        if action.verb == "place" and action.foods and action.objects and self._goes_into_vessel(action):
            action.verb = "add"
        if action.verb == HAVE:
            self.has_begun |= self._note_vessel(action)
            action.phrases = [each for each in action.phrases if each.things[0].kind == "food"]
        if action.verb in ("", HAVE):
            if action.foods and not (action.optional or action.forbidden):
                self.done.append(replace(action, implied=self._as_added(action) if self.has_begun else None))
        elif is_order(action) and not self._is_echo(action):
            self._place(action)
            self.has_begun |= action.kind not in ("cut", "prepare")
            self.done += self._with_cooking(action)

    def _is_echo(self, action: Action) -> bool:
        """Cooks announce a step, do it, and sum it up. Only the first is kept, unless another adds something."""
        said = {
            (each.food or each.text)
            for earlier in self.done[-8:]
            if earlier.verb == action.verb and action.start - earlier.end <= _ECHO_SECONDS
            for each in earlier.things
        }
        is_new = action.until or any(each.amount or each.article == "more" for each in action.things)
        return bool(action.foods and not is_new) and all(
            (each.food or each.text) in said for each in action.things
        )

    def _with_cooking(self, action: Action) -> list[Action]:
        """ "Add the garlic for a minute" cooks it."""
        how = [each for each in action.phrases if each.things[0].kind in ("time", "heat")]
        if (
            action.verb != "add"
            or not (how or action.until)
            or not self.vessel
            or self.vessel != self.on_stove
        ):
            return [action]
        adding = replace(action, phrases=[each for each in action.phrases if each not in how], until="")
        return [
            adding,
            Action(
                "cook", action.end, action.end, phrases=how, until=action.until, lines={max(action.lines)}
            ),
        ]

    def _unsaid_verb(self, action: Action, last: Action | None) -> str:
        """Foods with no verb go on with the list before them. Measured ones stand alone too."""
        said = self.last_said
        if action.in_passing:
            return ""
        if said and not said.things and action.start - said.end <= SOON / 2 and said.verb in (HAVE, "add"):
            return said.verb
        if last and last.verb == HAVE:
            return HAVE
        if last and is_adding(last):
            return "add"
        articles = ("some", "the") if self.has_begun else ("some",)
        if len(action.foods) > 2 or any(each.amount or each.article in articles for each in action.foods):
            return "add" if self.has_begun else HAVE
        return ""

    @staticmethod
    def _goes_into_vessel(action: Action) -> bool:
        return not action.particle and all(
            phrase.preposition in ("in", "into", "to") and (is_vessel(thing) or thing.kind == "food")
            for phrase in action.phrases
            for thing in phrase.things
        )

    def _resolve(self, action: Action, last: Action) -> None:
        if action.objects or action.verb in ("", HAVE):
            return
        is_cut_for_it = last.kind == "cut" and action.kind in ("add", "move", "fry", "boil", "cook")
        if (last.verb in ("", HAVE) or is_cut_for_it) and (action.pronoun or action.kind in ("add", "cut")):
            laid_out = list(takewhile(lambda each: each.verb == HAVE, reversed(self.done[-30:])))[::-1]
            sources = laid_out if laid_out and action.particle == "together" else [last]
            foods = [each for source in sources for each in source.objects if each.kind == "food"]
            meant = foods[-1:] if action.pronoun == "it" and action.kind == "cut" else foods
            action.objects = [replace(each, amount=None, article="the") for each in meant]

    def _as_added(self, action: Action) -> Action:
        added = replace(action, verb="add", objects=action.foods, phrases=[])
        self._place(added)
        return added

    def _note_vessel(self, action: Action) -> bool:
        if named := [each.text for each in action.things if is_vessel(each)]:
            last_word = singular(named[-1].split()[-1])
            self.vessel = SPEECH["called_afterwards"].get(last_word, last_word)
            self.on_stove = self.vessel if TOOL_KINDS[singular(named[-1])] == "stove" else self.on_stove
        return bool(named)

    def _place(self, action: Action) -> None:
        is_named = self._note_vessel(action)
        if action.verb in _LEAVE_THE_VESSEL:
            self.vessel = ""
        elif is_named:
            return
        elif action.verb in SPEECH["on_the_stove"]:
            self.vessel = self.on_stove = self.on_stove or SPEECH["on_the_stove"][action.verb]
        elif action.kind == "mix" and action.verb != "stir" and len(action.foods) > 1:
            self.vessel = ""  # It may be a new bowl.
        elif (
            self.vessel
            and action.verb == "add"
            and not any(each.preposition in _INTO for each in action.phrases)
        ):
            action.phrases.insert(0, Phrase("to", [action.unsaid("tool", self.vessel)]))
